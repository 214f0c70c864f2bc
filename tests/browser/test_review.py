import json

from patience_duel.app.formats import challenge_link
from playwright.sync_api import expect

from tests.browser.clock import skip
from tests.browser.harness import axe_violations
from tests.browser.keeping import (
    downloaded,
    finish,
    follow,
    open_history,
    overflows,
    pick_file,
    press,
    reload,
)
from tests.browser.playing import Table, card, deck, perform, score, wait_phase
from tests.formats.formats import LINKS

# Seat 0 wins the race for the two of hearts by 40 ms, and leaves the ace of spades on its reserve.
RECORD = {
    "format": 1,
    "game": "pest",
    "decks": [deck("AH 2H 9C 9S AS"), deck("2H KC KS KD QH")],
    "actions": [
        [2000, 0, "move AH f"],
        [4000, 0, "move 2H f"],
        [4040, 1, "move 2H f"],
        [6000, 1, "pest A"],
        [9000, 0, "draw"],
        [600_000, 1, "draw"],
    ],
}
DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "game.json"));
  for (const kind of ["dragover", "drop"]) {
    document.body.dispatchEvent(new DragEvent(kind, {dataTransfer, bubbles: true, cancelable: true}));
  }
}"""


def test_a_dropped_record_is_replayed_reviewed_and_played_again(new_page, shared_server):
    page = new_page(shared_server.url, size=(360, 640), clock=True)
    page.evaluate(DROP, json.dumps(RECORD | {"actions": [[0, 0, "dance"]]}))
    expect(page.get_by_role("dialog")).to_contain_text("'dance' is not an action")
    press(page, "OK")
    page.evaluate(DROP, json.dumps(RECORD))
    slider, caption = page.get_by_role("slider", name="Position"), page.locator(".replay-caption")
    page.get_by_label("Speed").select_option("8×")
    skip(page, 16_000)
    expect(caption).to_have_text("Winner: Player 1")
    page.get_by_label("Speed").select_option("0.5×")
    press(page, "Play the replay")
    press(page, "Pause")
    slider.click()
    assert 55_000 < int(slider.input_value()) < 70_000
    expect(score(page)).to_have_text("2")
    slider.press("Home")
    expect(caption).to_have_text("The deal")
    press(page, "Step forward")
    expect(card(page, "AH")).to_have_attribute("data-pile", "f1")
    page.keyboard.press("n")
    expect(caption).to_have_text("Player 1: 2 of hearts to a foundation")
    press(page, "Step back")
    expect(card(page, "2H")).to_have_attribute("data-pile", "t2")
    assert (axe_violations(page), overflows(page)) == ([], False)

    press(page, "Review")
    review = page.get_by_role("dialog", name="Review")
    expect(review.locator(".figures > div").last).to_have_text("Races won1Lost: 0")
    expect(review.locator(".plot .mark")).to_have_text(["A", ""])
    expect(review.get_by_role("button", name="Won the race with the 2 of hearts by 0.04 s")).to_be_visible()
    expect(review.locator(".advice")).to_contain_text("reserve")
    expect(review).to_contain_text("play-outs")
    assert (axe_violations(page), overflows(page)) == ([], False)
    record = downloaded(page, "Download the record", review)
    assert (record["decks"], record["actions"]) == (RECORD["decks"], RECORD["actions"])
    review.get_by_role("button", name="Ace of spades to a foundation").click()
    expect(page.locator(".replay-clock")).to_have_text("0:00 / 2:04")
    expect(card(page, "AS")).to_have_attribute("data-pile", "reserve")
    expect(caption).to_have_text("Missed: Ace of spades to a foundation")
    expect(page.locator(".card.hinted")).to_have_attribute("data-card", "AS")

    press(page, "Close the replay")
    open_history(page)
    pick_file(page, "Open a record", json.dumps(record).encode("utf-16"))
    press(page, "Review")
    press(review, "Play from the other seat")
    wait_phase(page, "playing")
    assert [Table(page).cards[name][-1] for name in ("t1", "t2", "reserve")] == ["2H", "KC", "QH"]
    expect(page.get_by_role("button", name="Stop round")).to_be_enabled()


def test_what_the_result_offers_is_offered_after_the_replay_and_from_the_history(new_page, static_host):
    page = new_page(static_host.url, size=(320, 640), touch=True)
    review = page.get_by_role("dialog", name="Review")

    def offered(name, selector):
        press(review, name)
        dialog = page.get_by_role("dialog", name=name)
        text = dialog.locator(selector).first.evaluate("node => node.value ?? node.textContent")
        press(dialog, "Close")
        return text

    press(page, "Deal of the day")
    press(page.get_by_role("region", name="Klondike"), "Play")
    wait_phase(page, "playing")
    perform(page, "draw", "taps")
    finish(page)
    press(page, "Review")
    press(review, "Watch the replay")
    press(page, "Review")
    challenge = offered("Challenge a friend", "[readonly]")
    shared = offered("Share your result", ".share-text")
    assert [
        str(action) for _, action in challenge_link.read_link(challenge, "challenge").runs[0].actions
    ] == ["draw", "finish"]
    assert "Klondike: Stopped at" in shared
    expect(review.get_by_role("button", name="Send the result")).to_have_count(0)
    expect(review).to_contain_text("of the cards home")
    assert (axe_violations(page), overflows(page)) == ([], False)

    follow(page, LINKS["challenge"])
    press(page, "Accept the challenge")
    wait_phase(page, "playing")
    finish(page)
    press(page, "Send the result")
    reply = page.get_by_label("Result link").input_value()
    page.keyboard.press("Escape")
    press(page, "Review")
    assert offered("Send the result", "[readonly]") == reply
    press(review, "Close")
    press(page, "Watch their game")
    press(page, "Review")
    assert offered("Send the result", "[readonly]") == reply
    press(review, "Close")
    press(page, "Close the replay")
    press(page, "Back")
    games = open_history(reload(page))
    games.last.click()
    assert offered("Challenge a friend", "[readonly]") == challenge
    assert offered("Share your result", ".share-text") == shared
    press(review, "Close")
    games.first.click()
    press(review, "Watch the replay")
    press(page, "Watch from the other seat")
    press(page, "Review")
    assert offered("Send the result", "[readonly]") == reply
