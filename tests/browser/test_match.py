"""A match against several computers, from the dialog to the history."""

from playwright.sync_api import expect

from tests.browser.harness import axe_violations
from tests.browser.playing import Table, greedy, perform, resume, wait_phase
from tests.browser.test_solo import press

ALL_CARDS = """() => [...document.querySelectorAll(".card")]
  .map(({dataset: {owner, pile, card}}) => `${owner} ${pile} ${card}`).sort()"""


def choose(page, group, value):
    page.get_by_role("dialog").get_by_role("group", name=group, exact=True).get_by_label(
        value, exact=True
    ).check()


def resign_and_skip(page):
    for name in ("Menu", "Resign", "Resign", "Skip to the result"):
        press(page, name)
    wait_phase(page, "over")


def test_a_match_against_three_computers_outlasts_reloads_and_ends_with_a_champion(new_page, shared_server):
    page = new_page(shared_server.url, seed=1)
    page.locator("[data-do=new-game]").click()
    for group, value in {
        "Strength": "Astra",
        "Computers": "3",
        "Match": "2 wins",
        "Scoring": "Racing Demon",
    }.items():
        choose(page, group, value)
    for name, size in {"Astra 1": "21", "Astra 2": "5", "Astra 3": "21"}.items():
        page.get_by_role("combobox", name=name).select_option(size)
    page.get_by_role("switch", name="Even it out").check()
    page.get_by_role("switch", name="Traditional rules").check()
    expect(page.get_by_role("switch", name="Stock shift").first).not_to_be_checked()
    page.get_by_role("switch", name="Stock shift").first.check()
    expect(page.get_by_role("switch", name="Traditional rules")).not_to_be_checked()
    press(page, "Deal the cards")
    wait_phase(page, "playing")
    for _ in range(3):
        table = Table(page)
        perform(page, greedy(table), table=table)
    press(page, "Pause")
    before = page.evaluate(ALL_CARDS)
    page.reload()
    wait_phase(page, "paused")
    assert page.evaluate(ALL_CARDS) == before
    resume(page)
    resign_and_skip(page)
    result, sheet = page.locator(".result"), page.get_by_role("table", name="Score sheet")
    expect(result).to_contain_text("Astra 2 wins")
    expect(result).to_contain_text("You (12), Astra 1 (21), Astra 2 (6), Astra 3 (21)")

    press(page, "Home")
    expect(page.locator(".saved-game")).to_contain_text("Table of 4 · First to 2 wins · Round 2")
    page.locator(".saved-game").click()
    expect(sheet.get_by_role("rowheader").first).to_have_text("Astra 2")
    press(page, "Resume")
    wait_phase(page, "playing")
    assert len(Table(page).cards["reserve"]) == 12
    resign_and_skip(page)
    expect(result).to_contain_text("Astra 2 is the champion!")
    expect(result.get_by_role("button", name="New match")).to_be_visible()
    assert not axe_violations(page)

    press(page, "Home")
    expect(page.locator(".saved-game")).to_have_count(0)
    press(page, "History")
    expect(page.locator(".game-list .outcome")).to_have_text(["4 of 4"] * 2)
    page.locator(".game-list button").first.click()
    expect(page.locator(".score-chart .curve")).to_have_count(4)
    press(page, "Watch the replay")
    press(page, "Watch from the next seat")
    page.get_by_role("slider", name="Position").press("End")
    expect(page.locator(".replay-caption")).to_contain_text("Winner: Astra 2")
