"""Challenges and the deal of the day, on a static host with no service."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from patience_duel.app.core.actions import parse_action
from patience_duel.app.formats import challenge_link
from patience_duel.app.formats.challenge import Run
from patience_duel.app.stats import daily
from playwright.sync_api import expect

from tests.browser.clock import set_date
from tests.browser.harness import axe_violations, wait_ready
from tests.browser.keeping import finish, follow, open_history, overflows, press, reload, storage_of
from tests.browser.playing import Table, deck, open_solo, perform, resume, score, wait_phase
from tests.formats.formats import LINKS

# Klondike deals row by row: the first two columns show the 1st and the 8th card.
DECK = deck("AS KH QH JH TH 9H 8H AH")
NAME = "<i>Zoë</i>"
PHONE = {"size": (360, 640), "touch": True}


def link_in(page, label):
    return page.get_by_label(label).input_value()


def delete_history(page):
    open_history(page)
    press(page, "Delete the history")
    press(page.get_by_role("dialog"), "Delete")
    expect(page.locator(".nothing-yet")).to_be_visible()


def play(page, label="Play"):
    press(page.get_by_role("region", name="Klondike"), label)
    if label == "Continue":
        resume(page)
    wait_phase(page, "playing")
    return Table(page).cards


def draw(page, count):
    """`count` is the size of the waste afterwards. The deal itself makes the first turn."""
    perform(page, "draw")
    expect(page.locator(".card[data-pile=waste][data-owner=me]")).to_have_count(count)


def test_a_challenge_and_its_reply(new_page, static_host):
    zoe = open_solo(new_page, static_host.url, "klondike", [DECK], actions=[[1500, 0, "move AS f"]])
    dealt = Table(zoe).cards | {"t1": ["AS"], "f1": []}
    finish(zoe)
    press(zoe, "Challenge a friend")
    zoe.get_by_label("Nickname").fill(NAME)
    challenge = link_in(zoe, "Challenge link")
    assert challenge.startswith(f"{static_host.url}#challenge=") and axe_violations(zoe) == []

    friend = new_page(challenge.replace("#", "?fbclid=x#") + ".", **PHONE)
    expect(friend.get_by_role("heading", level=2)).to_contain_text([NAME])
    assert (axe_violations(friend), overflows(friend)) == ([], False)
    press(friend, "Accept the challenge")
    wait_phase(friend, "playing")
    assert Table(friend).cards == dealt
    expect(friend.get_by_role("button", name="Hint")).to_have_count(0)
    expect(score(friend, "them")).to_have_text("10")
    perform(friend, "move AS f", "touch")
    expect(score(friend)).to_have_text("10")
    press(reload(friend), "Back")
    expect(friend.locator(".saved-game small")).to_contain_text(f"{NAME}\u2069 · 10 : 10")
    assert (axe_violations(friend), overflows(friend)) == ([], False)
    press(friend, "Continue Klondike Duel")
    resume(friend)
    perform(friend, "move AH f", "touch")
    finish(friend)
    expect(friend.get_by_role("heading", name="You win!")).to_be_visible()
    press(friend, "Send the result")
    friend.get_by_label("Nickname").fill("Bo")
    reply = link_in(friend, "Result link")
    friend.keyboard.press("Escape")
    press(friend, "Watch their game")
    expect(friend.locator(".card[data-pile=f1]")).to_have_attribute("data-card", "AS")

    # There is one try: from now on the challenge shows its result, even without the history.
    follow(friend, challenge)
    press(friend, "Back")
    delete_history(friend)
    follow(friend, challenge)
    expect(friend.locator(".felt-panel h2")).to_have_text("You win!")
    assert link_in(friend, "Result link") == reply
    assert (axe_violations(friend), overflows(friend)) == ([], False)
    assert not [key for key in storage_of(friend)["localStorage"] if ":save:" in key]

    follow(zoe, reply)
    expect(zoe.locator(".felt-panel h2")).to_have_text("Bo wins")
    expect(zoe.locator(".contender bdi")).to_have_text(["You", "Bo"])
    expect(zoe.locator(".contender.mine strong")).to_have_text("10")
    press(zoe, "Back")
    expect(open_history(zoe).locator(".outcome")).to_have_text(["Lost", "Not solved"])
    expect(zoe.locator(".figure").first).to_have_text("1")

    # The result of other people's challenge is shown, and not filed.
    follow(zoe, LINKS["result"])
    expect(zoe.locator(".contender")).to_contain_text(["Zoë75points in 1:13", "Άννα120points in 0:29"])
    for link, message in ((challenge[:-20], "cut short"), (challenge + "A" * 100_000, "too long")):
        follow(zoe, link)
        expect(zoe.get_by_role("alert")).to_contain_text(message)
    press(zoe, "Go to the start page")
    expect(open_history(zoe)).to_have_count(2)
    assert [run.name for run in challenge_link.read_link(reply, "result").runs] == [NAME, "Bo"]


def test_the_results_of_a_group_are_ranked_and_count_against_each_friend(new_page, static_host):
    zoe = open_solo(new_page, static_host.url, "klondike", [DECK], actions=[[1500, 0, "move AS f"]], **PHONE)
    finish(zoe)
    press(zoe, "Challenge a friend")
    link = link_in(zoe, "Challenge link")
    challenge = challenge_link.read_link(link, "challenge")
    ace, both = ["move AS f", "finish"], ["move AS f", "move AH f", "finish"]
    for name, pace, texts in ("Cy", 90_000, ace), (NAME, 2000, both), ("Bo", 100, ace), ("Bo", 100, ace):
        actions = tuple((pace * number, parse_action(text)) for number, text in enumerate(texts, 1))
        result = challenge._replace(runs=(*challenge.runs, Run(name, actions)))
        follow(zoe, challenge_link.write_link("", result))
        expect(zoe.locator(".contender.theirs bdi")).to_have_text(name)
    lines = zoe.get_by_role("list", name="Ranking").get_by_role("listitem")
    ranked = [f"1{NAME}200:06", "2Bo100:00", "You10", "4Cy103:00"]
    expect(lines).to_contain_text(ranked)
    assert (axe_violations(zoe), overflows(zoe)) == ([], False)
    follow(zoe, link)
    expect(zoe.get_by_role("heading", name="This is your own challenge")).to_be_visible()
    lines.last.get_by_role("button").click()
    expect(zoe.locator(".score-chart")).to_be_visible()

    zoe.go_back()
    expect(lines).to_contain_text(ranked)
    zoe.go_back()
    open_history(zoe)
    friends = ["BoWon 0, lost 1", f"{NAME}Won 0, lost 1", "CyWon 1, lost 0"]
    expect(zoe.locator(".friends li")).to_contain_text(friends)
    assert (axe_violations(zoe), overflows(zoe)) == ([], False)
    zoe.get_by_role("button", name="Results: 3").click()
    expect(lines).to_contain_text(ranked)


def test_the_deal_of_the_day_is_the_same_around_the_world_and_can_be_shared(new_page, static_host):
    def visitor(zone, **options):
        page = new_page(static_host.url, clock=True, timezone_id=zone, **options)
        set_date(page, datetime(2026, 9, 22, 9, tzinfo=UTC))
        return page

    page = visitor("Pacific/Auckland", permissions=["clipboard-read", "clipboard-write"], **PHONE)
    press(page, "Deal of the day")
    dealt = play(page)
    perform(page, "draw", "taps")
    expect(page.locator(".card[data-pile=waste]")).to_have_count(2)
    follow(page, LINKS["daily"])
    assert len(play(page, "Continue")["waste"]) == 2
    finish(page)
    press(page, "Share your result")
    press(page, "Copy")
    expect(page.get_by_text("Copied.")).to_be_visible()
    title, result, bar, link = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert (title, bar) == ("Patience Duel · Deal of the day · 2026-09-22", "⬜" * 10)
    assert result.startswith("Klondike: Stopped at ") and daily.date_of(daily.read_link(link)) == "2026-09-22"
    follow(page, link)
    expect(page.locator(".daily-result")).to_have_text(result.removeprefix("Klondike: "))
    expect(page.get_by_text("Days in a row: 1")).to_be_visible()
    assert (axe_violations(page), overflows(page)) == ([], False)

    friend = visitor("Pacific/Honolulu")
    follow(friend, link)
    expect(friend.get_by_text("This day has not begun for you yet.")).to_be_visible()
    assert play(friend) == dealt


def test_of_two_tabs_in_one_challenge_the_first_to_move_has_the_try(new_page, static_host):
    first = new_page(f"{static_host.url}#{LINKS['challenge'].partition('#')[2]}")
    second = new_page(first.url, beside=first)
    expect(second.get_by_role("button", name="Accept the challenge")).to_be_visible()
    press(first, "Accept the challenge")
    wait_phase(first, "playing")
    press(second, "Accept the challenge")
    resume(second)  # It finds the game that the first tab has begun.
    draw(first, 6)
    finish(second)
    press(second, "Send the result")
    expect(second.get_by_role("alert")).to_contain_text("Your first try was in another tab")
    first.close()
    second.keyboard.press("Escape")
    press(second, "Home")
    press(second, "Discard")
    press(second.get_by_role("dialog"), "Discard")
    follow(second, LINKS["challenge"])
    answer = challenge_link.read_link(link_in(second, "Result link"), "result").runs[1]
    assert [str(action) for _, action in answer.actions] == ["draw", "finish"]


def test_the_deal_of_the_day_follows_the_players_calendar_and_the_first_try_stands(new_page, static_host):
    zone = "America/Los_Angeles"
    page = new_page(static_host.url, clock=True, timezone_id=zone)

    def set_time(month, day, hour, minute=0):
        set_date(page, datetime(2026, month, day, hour, minute, tzinfo=ZoneInfo(zone)))

    set_time(10, 30, 23)
    press(page, "Deal of the day")
    expect(page.locator(".felt-panel h2")).to_have_text("Friday, October 30")
    set_time(10, 31, 9)
    dealt = play(page)
    press(page, "Hint")
    draw(page, 2)
    page.goto(static_host.url)
    press(wait_ready(page), "Discard")
    press(page.get_by_role("dialog"), "Discard")
    press(page, "Deal of the day")
    expect(page.locator(".felt-panel h2")).to_have_text("Saturday, October 31")
    expect(page.locator(".daily-result")).to_contain_text("With undo or hints")

    # The clocks go back in this night, so the day has 25 hours.
    set_time(11, 1, 0, 10)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_text("New deals come within 25 h.")).to_be_visible()
    set_time(11, 1, 19)
    assert play(page) != dealt
    finish(page)
    press(page, "Home")
    press(page, "Deal of the day")
    expect(page.locator(".daily-date")).to_contain_text("Days in a row: 2")

    set_time(11, 3, 9)
    follow(
        page, daily.write_link("", daily.day_at(int(datetime(2026, 11, 2, tzinfo=UTC).timestamp() * 1000)))
    )
    expect(page.locator(".felt-panel h2")).to_have_text("Monday, November 2")

    press(page, "Back")
    delete_history(page)
    press(page, "Back")
    set_time(10, 31, 10)
    press(page, "Deal of the day")
    assert play(page, "Play again") == dealt
