"""Games against the computer and alone, and the dialogs that start them."""

import re

from playwright.sync_api import expect

from tests.browser import deals
from tests.browser.clock import resume_clock, skip, stop_clock
from tests.browser.playing import (
    STILL_CLOCK,
    Table,
    card,
    clicks,
    covered,
    deck,
    faces_drawn,
    greedy,
    open_solo,
    perform,
    phase,
    resume,
    score,
    timed,
    wait_phase,
)

# Notes each phase that a table has had, however briefly.
NOTE_PHASES = """() => {
  window.phases = [];
  new MutationObserver(changes => phases.push(...changes.map(change => change.oldValue)))
    .observe(document.body, {subtree: true, attributeFilter: ["data-phase"], attributeOldValue: true});
}"""
# The computer holds a card for a moment only, so the clock goes in steps that are shorter.
SEES_A_CARD_IN_HAND = """async () => {
  for (let step = 0; step < 900; step++) {
    await clock.skip(100);
    if (document.querySelector(".card.held[data-owner=them]")) return true;
  }
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def test_a_round_against_the_computer_reaches_its_result(new_page, shared_server):
    page = new_page(shared_server.url, seed=1, clock=True)
    press(page, "Play the computer")
    wait_phase(page, "playing")
    for _ in range(8):
        table = Table(page)
        perform(page, greedy(table), table=table)
    expect(score(page)).not_to_have_text("0")
    assert page.evaluate(SEES_A_CARD_IN_HAND)
    for _ in range(30):
        skip(page, 120_000)
        if phase(page) == "over":
            break
    expect(page.locator(".result")).to_contain_text("Rounds won:")
    assert int(score(page, "them").inner_text()) > 0
    press(page, "Rematch")
    wait_phase(page, "countdown")
    assert covered(page, ".countdown", ".pile[data-owner=me]") == []
    expect(score(page)).to_have_text("0")


def test_a_lost_race_is_shown_as_one_and_an_option_says_why(new_page, shared_server):
    page = open_solo(
        new_page,
        shared_server.url,
        "battle",
        [deck("9C 8D 5S KD 2H"), deals.QUICK_WIN],
        level=1,
        actions=[[0, 1, "move AH f"], [500, 1, "move 2H f"], [620, 0, "draw"]],
        options={"pounce": "middle", "mark_last": True},
        scripts=[STILL_CLOCK],
    )
    expect(page.locator(".card.last")).to_have_attribute("data-card", "2H")
    perform(page, "move 2H f")
    expect(page.locator(".notice.race")).to_have_text("Too late! Pip was 0.12 s quicker.")
    perform(page, "move 2H t1")
    expect(page.locator(".messages")).to_contain_text("reserve cards go only to the foundations")
    assert Table(page).find("2H")[0] == "reserve"


def test_pause_hint_back_and_reload_keep_the_game(new_page, shared_server):
    page = open_solo(new_page, shared_server.url, "battle", [deals.QUICK_WIN], clock=True)
    press(page, "Hint")
    expect(card(page, "AH")).to_have_class(re.compile("hinted"))
    perform(page, "move AH f")
    expect(page.locator(".hinted")).to_have_count(0)
    press(page, "Pause")
    shown = page.get_by_role("timer").inner_text()
    skip(page, 600_000)
    expect(card(page, "2H").locator("img")).to_be_hidden()
    press(page, "Resume")
    expect(card(page, "2H").locator("img")).to_be_visible()
    assert page.get_by_role("timer").inner_text()[:2] == shown[:2]
    page.go_back()
    expect(page.get_by_role("dialog", name="Leave the table?")).to_be_visible()
    press(page, "Cancel")
    before = Table(page).cards
    page.reload()
    wait_phase(page, "paused")
    resume(page)
    assert Table(page).cards == before
    press(page, "Finish")
    press(page, "Finish")
    expect(page.locator(".result")).to_contain_text("Played with undo or hints.")


def test_stop_round_asks_first_and_no_time_passes_between_two_dialogs(new_page, shared_server):
    decks, actions = [deals.SLOW, deck("KS KH KD KC AH")], timed("move AH f", seat=1)
    page = open_solo(new_page, shared_server.url, "battle", decks, level=1, actions=actions, clock=True)
    press(page, "Menu")
    wait_phase(page, "paused")
    page.evaluate(NOTE_PHASES)
    press(page, "Settings")
    page.get_by_role("textbox", name="Nickname").press_sequentially("Bo")
    expect(page.locator(".plate[data-side=me] .name")).to_have_text("Bo")
    page.get_by_role("radio", name="Nederlands").click()
    expect(page.get_by_role("dialog", name="Instellingen")).to_be_visible()
    page.get_by_role("radio", name="English").click()
    expect(page.get_by_role("dialog", name="Settings")).to_be_visible()
    assert "playing" not in page.evaluate("phases")
    page.keyboard.press("Escape")

    question = page.get_by_role("dialog", name="Stop the round?")
    page.keyboard.press("s")
    expect(question).to_contain_text("Pip has more points.")
    stop_clock(page)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Stop round").dblclick()
    assert question.count() == 1
    resume_clock(page)
    press(page, "Stop and lose")
    expect(page.get_by_role("heading", name="Pip wins")).to_be_visible()


def test_typed_text_is_kept_and_a_control_that_can_do_nothing_says_why(new_page, shared_server):
    page = new_page(shared_server.url, scripts=["delete Navigator.prototype.vibrate"])
    name, address = (page.get_by_role("textbox", name=each) for each in ("Nickname", "Service address"))

    def reopen():
        press(page, "Settings")
        page.locator("dialog summary").click()

    reopen()
    ways_out = lambda: page.keyboard.press("Escape"), lambda: page.mouse.click(2, 2)
    for number, leave in enumerate(ways_out):
        for field, text in (name, f"Bo {number}"), (address, f"ws://localhost:1/{number}"):
            field.fill(text)
            leave()
            reopen()
            expect(field).to_have_value(text)
    name.fill("Wilhelmina van Oranje-Nassau")
    expect(page.get_by_text("Yours is “Wilhelmina van Oranje-Na”.")).to_be_visible()
    for control in page.get_by_role("switch", name="cannot vibrate"), page.get_by_role("radio", name="Fast"):
        expect(control).to_be_disabled()
    for on in True, False:
        page.get_by_role("switch", name="High contrast").set_checked(on)
        expect(page.get_by_role("radio", name="Wine")).to_be_enabled(enabled=not on)
    address.fill("ftp://localhost")
    page.keyboard.press("Escape")
    expect(page.locator("#toasts")).to_contain_text("The service address was not changed.")

    press(page, "New game")
    page.get_by_role("dialog").get_by_role("radio", name="Klondike Duel").check()
    winnable, redeals = page.get_by_role("switch", name="Winnable"), page.get_by_role("group", name="Redeals")
    winnable.check()
    for label, possible in ("0", False), ("No limit", True):
        redeals.get_by_role("radio", name=label).check()
        expect(winnable).to_be_enabled(enabled=possible)
        expect(winnable).to_be_checked(checked=possible)


def test_new_game_and_settings_are_remembered_and_take_effect(new_page, shared_server):
    page = new_page(shared_server.url)
    press(page, "Settings")
    for name in ("Four-colour deck", "Left-handed layout", "Dutch court letters"):
        page.get_by_role("switch", name=name).check()
    page.get_by_role("textbox", name="Nickname").fill("<b>Åsa</b>")
    press(page, "Close")
    press(page, "New game")
    for name in ("Klondike Duel", "Nobody"):
        page.get_by_role("dialog").get_by_role("radio", name=name).check()
    page.get_by_role("group", name="Cards per turn").get_by_role("radio", name="3").check()
    page.get_by_role("switch", name="Winnable deals").check()
    page.reload()
    press(page, "Practise alone")
    wait_phase(page, "playing")
    table = Table(page)
    assert len(table.cards["waste"]) == 3
    assert table.box("stock")[0] > table.box("f4")[0]
    expect(page.locator(".plate .name")).to_have_text("<b>Åsa</b>")
    press(page, "Menu")
    press(page, "Settings")
    drawings = "".join(faces_drawn(page.locator(".sample")))
    assert drawings.count('id="rank-H"') == 1
    assert len(set(re.findall(r'<g color="(.*?)"', drawings))) == 4


def test_a_double_click_under_face_down_says_why_it_does_nothing(new_page, shared_server):
    saved = {"level": 1, "actions": timed("pest G", seat=1), "scripts": [STILL_CLOCK]}
    page = open_solo(new_page, shared_server.url, "pest", [deals.QUICK_WIN, deals.SLOW], **saved)
    clicks(page, Table(page).point("reserve"), 0, 200)
    expect(page.locator(".messages")).to_contain_text("you must choose the pile yourself")


def test_letters_explain_themselves_and_a_long_press_never_buys(new_page, shared_server):
    decks = [deals.QUICK_WIN, deals.SLOW]
    page = open_solo(new_page, shared_server.url, "pest", decks, level=1, actions=timed("draw"), touch=True)
    freeze, purse = page.get_by_role("button", name="J: Freeze"), page.locator("[data-side=me] .purse")
    box, session = freeze.bounding_box(), page.context.new_cdp_session(page)
    point = {"x": box["x"] + 9, "y": box["y"] + 9}
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    expect(page.get_by_role("tooltip")).to_contain_text(
        "For 5 seconds your opponent can neither move nor draw"
    )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    freeze.click(delay=600)
    page.keyboard.press("c")
    expect(purse).to_have_text("Pest points30")
    assert Table(page).cards["waste"] == []
    freeze.tap()
    expect(purse).to_have_text("Pest points20")


def test_the_language_follows_the_browser_and_changes_in_mid_game(new_page, shared_server):
    page = open_solo(
        new_page, shared_server.url, "battle", [deals.QUICK_WIN, deals.SLOW], level=1, locale="nl-BE"
    )
    perform(page, "move AH f")
    expect(page.get_by_role("button", name="Stop ronde")).to_be_visible()
    press(page, "Menu")
    press(page, "Instellingen")
    page.get_by_role("radio", name="English").click()
    press(page, "Close")
    wait_phase(page, "playing")
    expect(page.get_by_role("button", name="Stop round")).to_be_enabled()
    perform(page, "move 2H f")
    expect(score(page)).to_have_text("6")
