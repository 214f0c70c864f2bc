"""The computer opponents and the lessons, with the host stopped."""

import pytest
from patience_duel.app.games import GAMES
from playwright.sync_api import expect

from tests.browser import deals
from tests.browser.layout_check import resize
from tests.browser.playing import covered, perform, resume, saved_game, stored, timed, wait_phase
from tests.browser.test_solo import press

ALL_BUT_THE_KING = timed(*[f"move {card} f" for card in deals.HEARTS[:-1]])
REMATCH_WITH_AND_WITHOUT_THE_LATE_PART = """() => {
  const place = () => document.querySelector(".result-actions button").getBoundingClientRect().toJSON();
  const late = document.querySelector(".postscript"), holder = late.parentNode, before = place();
  late.remove();
  const after = place();
  holder.append(late);
  return [before, after];
}"""


@pytest.fixture
def offline_page(new_page, static_host):
    """It has a saved game against Pip, one move from the win."""
    game = saved_game("test", "battle", [deals.QUICK_WIN, deals.SLOW], level=1, actions=ALL_BUT_THE_KING)
    page = new_page(static_host.url, service_workers=True, scripts=[game])
    # The advice to keep a copy of the saved game shows in this line's place.
    expect(page.locator("#offline")).to_have_text("Ready to play offline")
    page.context.set_offline(True)
    return page


def test_a_clear_win_leads_up_the_ladder(offline_page):
    page = offline_page
    opponent = page.locator("#opponent")
    expect(opponent).to_contain_text("Milo (Casual) Takes its time")
    opponent.click()
    page.get_by_role("button", name="Astra (Master)").click()
    expect(opponent).to_contain_text("Astra (Master)")

    page.locator(".saved-game").click()
    resume(page)
    perform(page, "move KH f")
    offer = page.get_by_role("button", name="Ready for more? Play Milo")
    offer.click(trial=True)
    with_it, without_it = page.evaluate(REMATCH_WITH_AND_WITHOUT_THE_LATE_PART)
    assert with_it == without_it
    offer.click()
    plate = page.locator(".plate[data-side=them]")
    expect(plate).to_contain_text("Milo")
    expect(plate.locator(".avatar")).to_have_attribute("data-avatar", "robot-2")
    press(page, "Menu")
    expect(page.get_by_role("dialog")).to_contain_text("Milo (Casual) Takes its time")
    press(page, "Leave the table")

    expect(opponent).to_contain_text("Milo (Casual)")
    opponent.click()
    expect(page.get_by_role("button", name="Beaten")).to_contain_text(["Pip"])
    press(page, "Close")
    press(page, "History")
    expect(page.locator(".ladder tbody tr")).to_have_text(["BattleBeaten––––", "Pest–––––", "Klondike–––––"])


def test_each_first_game_offers_its_lesson_once(offline_page):
    page = offline_page
    offer = page.get_by_role("button", name="Show me how")
    for game in GAMES:
        page.get_by_role("radio", name=game.long_title).check()
        press(page, "Play the computer")
        expect(offer).to_be_visible()
        assert page.locator(".messages").text_content() == ""
        if page.locator(".switches").count():
            desk = tuple(page.viewport_size.values())
            for size in (320, 480), (568, 320), (390, 664), desk:
                resize(page, size)
                assert covered(page, ".pinned .notice", ".switch, .card") == [], size
        offer.click()
        for step in game.part("lesson").STEPS:
            expect(page.locator(".coach")).to_contain_text(step.text.format(name="Milo"))
            expect(page.locator(".hinted").first).to_be_visible()
            perform(page, step.action)
            if step.is_lost:
                expect(page.locator(".notice.race")).to_contain_text("Too late! Milo")
        expect(page.get_by_role("heading", name="That is all it takes")).to_be_visible()
        page.locator(".result .primary").first.press("Enter")
        expect(page.get_by_role("button", name="Hint")).to_be_visible()
        expect(page.locator(".table")).to_have_attribute("data-game", game)
        assert offer.count() == 0
        page.go_back()


def test_the_offer_of_a_lesson_costs_no_press(new_page, shared_server):
    page = new_page(shared_server.url)
    press(page, "Practise alone")
    wait_phase(page, "playing")
    offer = page.get_by_role("button", name="Show me how")
    expect(offer).to_be_visible()
    perform(page, "draw")
    expect(offer).to_have_count(0)
    page.go_back()
    press(page, "Leave")

    press(page, "Learn in a minute")
    expect(page.locator(".coach")).to_contain_text("1/")
    perform(page, "draw")
    expect(page.locator(".messages")).to_contain_text("try the one that lights up")
    press(page, "Skip the lesson")
    expect(page.locator("#home")).to_be_visible()


def test_a_tricks_notice_leaves_the_lesson_readable_on_a_small_phone(new_page, shared_server):
    page = new_page(shared_server.url, size=(320, 480), scripts=[stored("pref:game", "pest")])
    press(page, "Learn in a minute")
    expect(page.locator(".coach")).to_contain_text("1/")
    expect(page.get_by_text("Open Tricks first.")).to_be_visible()
    page.locator(".handle").click()
    expect(page.get_by_text("Open Tricks first.")).to_be_hidden()
    perform(page, "pest J")
    widths = page.wait_for_function(
        """document.querySelector(".notice.trick")
           && [".pinned", ".messages"].map(name => document.querySelector(name).offsetWidth)"""
    )
    lesson, notice = widths.json_value()
    assert lesson > 250 and notice == 1
