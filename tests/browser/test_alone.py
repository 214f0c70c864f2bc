"""Klondike alone at its table, and the calendar of daily deals, with no network."""

from datetime import UTC, datetime

from patience_duel.app.core.cards import code
from patience_duel.app.formats import links
from patience_duel.app.games.klondike import KLONDIKE
from patience_duel.app.stats import daily
from patience_duel.app.words.challenge import hardness_text
from playwright.sync_api import expect

from tests.browser import deals
from tests.browser.clock import set_date
from tests.browser.harness import axe_violations
from tests.browser.keeping import finish, follow, open_history, overflows, press, reload
from tests.browser.playing import Table, card, perform, resume, saved_game, score, wait_phase
from tests.formats.daily_deals import DEALS


def offline_page(new_page, host, **options):
    page = new_page(host.url, service_workers=True, **options)
    # The advice to export a saved game takes this line's place on the screen.
    expect(page.locator("#offline")).to_have_text("Ready to play offline")
    page.context.set_offline(True)
    return page


def expect_moves(page, count):
    expect(page.locator(".status")).to_contain_text(f"Moves: {count}")


def test_redo_restart_new_deal_and_the_options_at_the_table(new_page, static_host):
    deal = deals.klondike_deck({2: "9H AS"}, "7C")
    page = offline_page(new_page, static_host, scripts=[saved_game("test", "klondike", [deal])])
    follow(page, "#game=test")
    resume(page)
    dealt, redo = Table(page).cards, page.get_by_role("button", name="Redo")
    perform(page, "move AS f")
    expect(card(page, "9H")).to_be_visible()
    perform(page, "draw")
    expect_moves(page, 2)
    expect(redo).to_be_disabled()
    played = Table(page).cards
    press(page, "Undo")
    press(page, "Undo")
    expect_moves(page, 0)
    resume(reload(page))
    redo.click()
    expect(score(page)).to_have_text("20")
    page.keyboard.press("Control+Shift+Z")
    expect(redo).to_be_disabled()
    assert Table(page).cards == played

    press(page, "Restart")
    expect_moves(page, 0)
    assert Table(page).cards == dealt
    press(page, "New deal")
    assert Table(page).cards != dealt
    page.get_by_role("button", name="Back to the last game").press("Enter")
    resume(page)
    assert Table(page).cards == played

    press(page, "Options")
    page.get_by_role("group", name="Cards per turn").get_by_role("radio", name="3").check()
    page.get_by_role("switch", name="Winnable deals").check()
    page.get_by_role("switch", name="Show the clock").uncheck()
    press(page, "Deal the cards")
    perform(page, "draw")
    expect(page.locator(".pinned")).to_be_empty()
    resume(reload(page))
    expect(page.get_by_role("timer")).to_be_hidden()
    assert axe_violations(page) == []
    press(page, "New deal")
    assert len(Table(page).cards["waste"]) == 3
    assert page.evaluate("localStorage[`patience-duel:save:solo:${location.hash.slice(6)}`]").count(
        "winnable-"
    )
    perform(page, "draw")
    finish(page)
    expect(page.locator(".result")).to_contain_text("Moves: 1")
    press(page, "Home")
    expect(page.get_by_role("button", name="Continue")).to_have_count(0)
    expect(open_history(page)).to_have_count(3)


def test_the_calendar_plays_past_days_late_on_both_sides_of_the_new_list(new_page, static_host):
    page = offline_page(new_page, static_host, size=(360, 640), touch=True, clock=True, timezone_id="UTC")
    set_date(page, datetime(2027, 3, 2, 9, tzinfo=UTC))
    klondike, calendar = (
        page.get_by_role("region", name="Klondike"),
        page.get_by_role("group", name="Calendar"),
    )

    def play(day):
        expect(klondike).to_contain_text(" ".join(hardness_text(daily.computer_wins(day, DEALS))))
        press(klondike, "Play")
        wait_phase(page, "playing")
        deck, cards = daily.setup_of(day, KLONDIKE, DEALS).deck(0), Table(page).cards
        assert [cards[pile][-1] for pile in ("t1", "t2", "t7")] == [code(deck[place]) for place in (0, 7, 27)]

    press(page, "Deal of the day")
    expect(calendar.get_by_role("button", name="March 3", exact=True)).to_be_disabled()
    play(daily.LIST_BEGINS + 1)
    perform(page, "draw", "taps")
    press(page, "Restart")
    press(page.get_by_role("dialog", name="Restart this deal?"), "Restart")
    finish(page)
    expect(page.locator(".result")).to_contain_text("Not the first try")
    press(page, "Home")

    press(page, "Deal of the day")
    expect(page.locator(".daily-result")).not_to_contain_text("·")
    press(calendar, "Previous month")
    press(calendar, "February 28")
    play(daily.LIST_BEGINS - 1)
    finish(page)
    expect(page.locator(".result")).to_contain_text("Played late")
    follow(page, links.pack("", daily.KEY, 1, daily.LIST_BEGINS.to_bytes(2)))
    expect(page.get_by_role("alert")).to_contain_text("older version of the game, with other cards")
    expect(calendar.get_by_role("button", name="March 2 · Day played")).to_be_visible()
    press(calendar, "Previous month")
    press(calendar, "February 28 · Played late")
    expect(page.locator(".daily-result")).to_contain_text("Played late")
    expect(page.get_by_text("Days in a row: 1")).to_be_visible()
    assert (axe_violations(page), overflows(page)) == ([], False)
