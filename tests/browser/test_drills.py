"""Drills, a second try at a missed chance, and progress, all with the network gone."""

from datetime import UTC, datetime

import pytest
from patience_duel.app.formats.drills import read_link
from patience_duel.app.formats.records import parse_record
from patience_duel.app.play.drills import DrillRun
from patience_duel.app.stats.rating import Rating
from patience_duel.app.store.history import counted
from playwright.sync_api import expect

from tests.browser.clock import set_date, skip
from tests.browser.harness import axe_violations
from tests.browser.keeping import (
    follow,
    open_history,
    overflows,
    pick_file,
    press,
    reload,
    storage_of,
)
from tests.browser.layout_check import layout_problems
from tests.browser.playing import Table, card, deck, perform, score, wait_phase
from tests.formats.games import NOON, archive_text, stored
from tests.play.test_drills import FIXTURE


@pytest.fixture
def offline_page(new_page, static_host):
    def visit(**options):
        page = new_page(static_host.url, service_workers=True, clock=True, timezone_id="UTC", **options)
        expect(page.get_by_text("Ready to play offline")).to_be_visible()
        set_date(page, datetime.fromtimestamp(NOON / 1000, UTC))
        page.context.set_offline(True)
        return reload(page)

    return visit


def drill_on(page):
    """The position on the screen, as a drill's text."""
    piles = Table(page).cards
    homes = [pile[-1] for name, pile in piles.items() if name[0] == "f" and pile]
    parts = piles["reserve"][-1:], piles["waste"], homes, *(piles[f"t{number}"] for number in range(1, 5))
    return "/".join([str(len(piles["reserve"])), *map(" ".join, parts)])


def solve(page, how):
    for action in DrillRun([drill_on(page)], 0).way:
        perform(page, str(action), how)
    expect(page.locator(".drill-task")).to_have_attribute("data-mark", "+")


def move_on(page):
    """Skips the waits between two drills."""
    while page.locator(".drill-task[data-mark]").count():
        skip(page, 1500)


def test_a_rush_the_daily_set_and_the_misses_of_both(offline_page):
    page = offline_page(size=(320, 568), touch=True, seed=1)
    result, task = page.get_by_role("region", name="Result"), page.locator(".drill-task")
    press(page, "Drills")
    press(page.get_by_role("region", name="Rush"), "Play")
    for how in "taps", "keys", "touch":
        solve(page, how)
        move_on(page)
    expect(score(page)).to_have_text("3")
    expect(task).to_contain_text("2 moves will do")
    expect(page.get_by_role("timer")).to_be_visible()
    assert (axe_violations(page), layout_problems(page)) == ([], [])
    skip(page, 180_000)
    expect(result).to_contain_text("Time is upScore3A new best score!")
    skip(page, 1000)
    press(result, "All drills")

    daily = page.get_by_role("region", name="Daily set")
    press(daily, "Play")
    assert drill_on(page) == FIXTURE["set"][0]
    solve(page, "touch")
    move_on(page)
    perform(page, f"move {Table(page).cards['reserve'][-1]} t1", "touch")
    expect(task).to_contain_text("That card does not fit there.")
    expect(page.get_by_role("img", name="Mistakes: 1 of 3")).to_be_visible()
    reload(page)
    expect(page.get_by_role("region", name="Rush")).to_contain_text("Your best: 3")
    press(daily, "Continue")
    for drill in FIXTURE["set"][2:4]:
        assert drill_on(page) == drill
        press(page, "Show me")
        expect(page.locator(".card.hinted").first).to_be_visible()
        move_on(page)
    expect(result).to_contain_text("Three mistakes")
    skip(page, 1000)
    press(result, "Share your result")
    *_, squares, link = page.locator(".share-text").text_content().splitlines()
    assert (squares, read_link(link)) == ("🟩🟥🟥🟥" + "⬜" * 6, FIXTURE["day"])

    skip(page, 24 * 3600 * 1000)
    follow(page, "#" + link.partition("#")[2][:-2])
    expect(page.get_by_role("alert")).to_be_visible()
    follow(page, link)
    expect(daily).to_contain_text("Solved 1 of 10")
    misses = page.get_by_role("region", name="Your misses")
    expect(misses).to_contain_text("Waiting for you: 3")
    assert (axe_violations(page), layout_problems(page)) == ([], [])
    press(daily, "Today’s set")
    expect(daily).to_contain_text("September 23Ten positions")
    press(misses, "Practise")
    assert drill_on(page) == FIXTURE["set"][3]
    solve(page, "touch")
    press(page, "Leave")
    expect(misses).to_contain_text("Waiting for you: 2")


def careless_game(number):
    """Seat 0 plays its ace of hearts, and turns the stock past the reserve's ace of spades.

    In the second game it goes on for longer, and also passes an ace in the waste.
    """
    draws = [[3000 * turn, 0, "draw"] for turn in range(1, 10 * number)]
    actions = [[1000, 0, "move AH f"], *draws, [90_000, 0, "resign"]]
    decks = [deck("AH KC KS KD AS", "QC JC QS JS TS TC " + "9C 9S 8C 8S 7C 7S"), deck("KH KC KS KD QH")]
    return stored(number, parse_record({"format": 1, "game": "battle", "decks": decks, "actions": actions}))


def test_progress_leads_to_a_second_try_and_to_the_misses_of_a_game(offline_page):
    page = offline_page()
    games = [careless_game(1), careless_game(2)]
    rating = counted(Rating(), [game.summary for game in games])
    rows = open_history(page)
    pick_file(page, "Import", archive_text("", rating, games).encode())
    press(page, "OK")
    advice = page.locator(".to-work-on")
    expect(advice).to_contain_text("Look at your reserve after every move")
    expect(advice).to_contain_text("in 2 of your last 2 games")
    assert page.locator(".trend .plot").evaluate_all("all => all.map(plot => plot.ariaLabel)") == [
        "Moves a minute over time: from 7 to 10.",
        "Chances taken over time: from 50% to 42%.",
        f"Rating over time: from 1200 to {rating.points}.",
    ]
    assert (axe_violations(page), overflows(page)) == ([], False)

    before = storage_of(page)
    rows.first.click()
    review = page.get_by_role("dialog", name="Review")
    missed = review.get_by_role("listitem").filter(has_text="Ace of spades")
    press(missed, "Try this position")
    wait_phase(page, "playing")
    skip(page, 30_000)
    expect(page.get_by_role("timer")).to_have_text("0:00")
    expect(page.get_by_text("The clock waits for your first move.")).to_be_visible()
    perform(page, "move AS f")
    expect(card(page, "AS")).to_have_attribute("data-pile", "f1")
    skip(page, 10_000)
    expect(page.locator(".card[data-owner=them][data-pile=waste]").first).to_be_attached()
    press(page, "Menu")
    press(page, "Resign")
    skip(page, 1000)
    press(page.get_by_role("dialog"), "Resign")
    expect(page.get_by_role("region", name="Result")).to_contain_text("Score in the real game: 1")
    skip(page, 1000)
    press(page, "Back to the real game")
    expect(missed).to_be_visible()
    press(review, "Close")
    after = storage_of(page)
    assert after["localStorage"].pop("patience-duel:pref:has_played") and after == before

    press(advice, "Practise your misses")
    press(page.get_by_role("region", name="Your misses"), "Practise")
    expect(page.locator(".drill-task")).to_contain_text("Play the ace of spades from your reserve.")
    solve(page, "mouse")
