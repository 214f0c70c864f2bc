"""Two browsers at one Battle table, over a real data channel."""

import re

from playwright.sync_api import expect

from tests.browser.duelling import (
    button,
    expect_phase,
    expect_same_table,
    invite,
    join,
    reload,
    saved_duel,
)
from tests.browser.harness import DESKTOP, axe_violations
from tests.browser.keeping import open_history
from tests.browser.layout_check import layout_problems, resize
from tests.browser.playing import Table, card, carry, perform, score
from tests.browser.wiring import WIRE, deal_quickly, first_deal, hurry, moment, quick_win, run_of, wired_duel

# Notes for each button whether it takes a press at the moment that it first shows.
NOTE_NEW_BUTTONS = """() => {
  window.takesPress = {};
  new MutationObserver(() => {
    for (const node of document.querySelectorAll(".table button:not([hidden] *)"))
      takesPress[node.textContent.trim()] ??= getComputedStyle(node).pointerEvents !== "none";
  }).observe(document.body, {subtree: true, childList: true, attributeFilter: ["hidden"]});
}"""


def test_a_whole_round_and_a_rematch_outlive_the_service(new_page, server):
    anna, link = invite(new_page, server.url, options={"king_bonus": True}, scripts=[WIRE])
    expect_phase("waiting", anna)
    assert axe_violations(anna) == []
    ben = join(new_page, anna, link, quick_win, size=(360, 640))
    expect(ben.get_by_role("list", name="Table options")).to_contain_text("Full-deck bonus")
    expect(ben.locator(".duel-panel")).to_contain_text("Empty your reserve first.")
    expect(anna).to_have_title(re.compile(r"\w+ \w+ is here"))
    assert ben.locator("[data-card]").count() == 0
    button(ben, "Rules").click()
    button(ben.get_by_role("dialog", name="Rules"), "Close").click()
    ben.get_by_label("Nickname").fill("<b>Βεν</b>")
    button(ben, "Ready").click()
    expect(anna.locator(".duel-seat.them")).to_have_text("<b>Βεν</b>New playerIs ready")
    expect(anna.locator(".duel-seat.me small")).to_have_text("You")
    assert axe_violations(anna) == []
    button(anna, "Ready").click()
    expect(anna.locator(".countdown")).not_to_be_empty()
    expect_phase("playing", anna, ben)
    expect(anna).to_have_title("Battle Patience · Patience Duel")
    expect(ben.locator(".table")).to_have_attribute("data-route", "direct")
    button(ben, "Direct").click()
    expect(ben.get_by_role("dialog")).to_contain_text(re.compile(r"A message takes \d+ ms there and back"))
    ben.keyboard.press("Escape")

    actions = quick_win(first_deal(anna))
    for number, action in enumerate(actions):
        if number == len(actions) // 2:
            expect_same_table(anna, ben)
            server.kill()
        if number % 6 == 0:
            perform(ben, "draw")
        expect_phase("playing", anna)
        perform(anna, action)
    expect_phase("over", anna, ben)
    expect_same_table(anna, ben)
    expect(anna.get_by_label("Result")).to_contain_text("You emptied your reserve.")
    expect(anna.get_by_label("Result")).to_contain_text("Rating 1216 (+16)")
    expect(ben.get_by_label("Result")).to_contain_text("Rounds won: 0 – 1")
    expect(anna.locator(".tally bdi")).to_have_text(["You", "<b>Βεν</b>"])
    assert axe_violations(ben) == []

    first_cards = Table(ben).cards
    button(ben, "Rematch").click()
    expect(anna.get_by_text("<b>Βεν</b> wants a rematch.")).to_be_visible()
    button(anna, "Rematch").click()
    expect_phase("playing", anna, ben)
    expect_same_table(ben, anna)
    assert Table(ben).cards["t1"] != first_cards["t1"]
    button(anna, "Menu").click()
    button(anna, "Leave the table").click()
    button(anna, "Leave").click()
    expect(ben.get_by_label("Result")).to_contain_text("Rounds won: 1 – 1")
    expect(ben.get_by_text(re.compile(r"^\w+ \w+ has left\.$"))).to_be_visible()
    expect(button(ben, "Rematch")).to_be_disabled()

    server.start()
    reload(ben)
    expect(ben.get_by_label("Result")).to_contain_text("Rating 1201 (+17)")
    button(ben, "Home").click()
    expect(open_history(ben)).to_have_count(2)
    expect(open_history(anna)).to_have_count(2)


def test_a_press_50_ms_earlier_wins_from_either_seat_with_100_ms_added_each_way(new_page, shared_server):
    pages = wired_duel(
        new_page, shared_server.url, "battle", {"same_deal": True}, lambda state: run_of(state, 3), delay=100
    )
    ace, *contested = run_of(first_deal(pages[0]), 3)
    perform(pages[0], f"move {ace} f")
    for (winner, loser), code in zip((pages[::-1], pages), contested, strict=True):
        expect_same_table(loser, winner)
        home = card(loser, code).get_attribute("data-pile")
        with moment(winner, loser, lead=50):
            for page in loser, winner:
                perform(page, f"move {code} f")
                expect(card(page, code)).to_have_attribute("data-pile", "f1")
        expect(card(loser, code)).to_have_attribute("data-pile", home)
        expect(loser.locator(".notice.race")).to_contain_text(" s quicker")
        expect_same_table(loser, winner)
        expect(card(winner, code)).to_have_attribute("data-pile", "f1")


def test_stop_round_is_refused_accepted_and_left_unanswered(new_page, shared_server):
    anna, ben = wired_duel(new_page, shared_server.url, deal=lambda state: run_of(state, 1))
    perform(anna, f"move {run_of(first_deal(anna), 1)[0]} f")
    expect(score(ben, "them")).not_to_have_text("0")
    ben.evaluate(NOTE_NEW_BUTTONS)
    button(anna, "Stop round").click()
    expect(ben.get_by_text("Anna asks to stop on points. Silence means yes.")).to_be_visible()
    for size in (320, 480), DESKTOP:
        resize(ben, size)
        expect(button(ben, "Sound off")).to_be_visible()
        assert layout_problems(ben) == []
    button(ben, "Refuse").click()
    expect(button(anna, "Stop round")).to_have_attribute("data-wait", re.compile(r"\d+"))
    expect_phase("playing", anna, ben)
    for name in "Menu", "Settings":
        button(ben, name).click()
    ben.get_by_label("Nickname").fill("Benno")
    ben.keyboard.press("Escape")
    for page, side in (ben, "me"), (anna, "them"):
        expect(page.locator(f".plate[data-side={side}] .name")).to_have_text("Benno")
    button(ben, "Stop round").click()
    button(ben, "Stop and lose").click()
    button(anna, "Accept").click()
    expect(anna.get_by_role("heading", name="You win!")).to_be_visible()
    expect(ben.get_by_role("heading", name="Anna wins")).to_be_visible()
    takes_press = ben.evaluate("takesPress")
    assert [name for name in ("Accept", "Refuse", "Rematch", "Home") if takes_press[name]] == []

    deal_quickly(anna, ben, "Rematch")
    button(ben, "Stop round").click()
    expect(button(anna, "Accept")).to_be_visible()
    with hurry(anna):
        expect_phase("over", anna, ben)
    for page in anna, ben:
        expect(page.get_by_label("Result")).to_contain_text("The round was stopped")
    expect(anna.get_by_label("Result")).to_contain_text("Rounds won: 1 – 0 · Drawn: 1")


def test_the_opponent_sees_the_card_in_hand_and_a_reaction_and_neither_is_recorded(new_page, shared_server):
    anna, ben = wired_duel(new_page, shared_server.url, deal=lambda state: run_of(state, 1))
    table = Table(anna)
    ace = run_of(first_deal(anna), 1)[0]
    carry(anna, table.point(*table.find(ace)), table.point("f3"))
    expect(card(ben, ace, "them")).to_have_class(re.compile("held"))
    expect(ben.locator(".pile[data-pile=f3]")).to_have_class(re.compile("aimed"))
    anna.mouse.move(*table.point("stock"))
    anna.mouse.up()
    expect(card(ben, ace, "them")).not_to_have_class(re.compile("held"))
    button(anna, "React").click()
    button(anna, "Wow!").click()
    expect(ben.locator(".sparks")).to_contain_text("Wow!")
    reload(ben)
    assert saved_duel(ben).round.record().entries == ()
