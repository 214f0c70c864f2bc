"""A duel through reloads, lost tabs and sleep, and against a page that misbehaves."""

import json
import re

from patience_duel.app.formats.records import parse_record
from patience_duel.app.net.messages import PROTOCOL
from playwright.sync_api import expect

from tests.browser.duelling import (
    asleep,
    button,
    expect_phase,
    expect_same_table,
    get_ready,
    invite,
    join,
    reload,
    start_duel,
)
from tests.browser.harness import axe_violations
from tests.browser.keeping import downloaded, open_history
from tests.browser.playing import Table, perform
from tests.browser.wiring import WIRE, meet, standstill, wired_duel

# Holds back the ticks of a duel, and keeps the one that was started last, which is the table's.
HOLD_TICKS = """{
  const every = setInterval;
  window.setInterval = (tick, ms) => {
    if (ms === 100) window.lastTick = tick;
    return every(() => (ms === 100 && window.isHeld) || tick(), ms);
  };
}"""
# In one call, since ticks that are held for two seconds would pause the other page too.
WAKE_WITHOUT_TICKS = """async () => {
  const table = document.querySelector(".table");
  window.isHeld = true;
  wire.skip(5000);
  // Until the other clock has followed this one's leap, a late beat pauses the round again.
  const wokenAt = performance.now();
  wire.rewrite = frame => {
    window.isCaughtUp ||= Number(frame.match(/"beat",[^,]+,[^,]+,(\\d+)/)?.[1]) >= wokenAt;
    return frame;
  };
  lastTick();
  const woken = table.dataset.phase;
  await new Promise(resolve => {
    new MutationObserver(resolve).observe(table, {attributeFilter: ["data-phase"]});
    setTimeout(resolve, 60000);
  });
  window.isHeld = false;
  return [woken, table.dataset.phase];
}"""


def draw(page, other):
    """Only on the direct route: the change to it is a short pause, which takes no play."""
    expect(page.locator(".table")).to_have_attribute("data-route", "direct")
    expect_phase("playing", page, other)
    waste = page.locator(".card[data-pile=waste][data-owner=me]")
    before = waste.count()
    perform(page, "draw")
    expect(waste).to_have_count(before + 3)
    expect_same_table(page, other)


def test_a_round_outlives_reloads_lagging_storage_sleep_and_closed_tabs(new_page, shared_server):
    anna, ben = wired_duel(new_page, shared_server.url)
    link, lagging = ben.url, ben.evaluate("({...localStorage})")
    draw(ben, anna)
    draw(anna, ben)
    cards = Table(ben).cards

    # The last listener: it undoes all that the page has stored since the start of the round.
    ben.evaluate("old => addEventListener('pagehide', () => Object.assign(localStorage, old))", lagging)
    ben.evaluate(
        "old => document.addEventListener('visibilitychange', () => Object.assign(localStorage, old))",
        lagging,
    )
    reload(ben)
    expect_phase("playing", ben, anna)
    assert Table(ben).cards == cards
    draw(ben, anna)

    with asleep(ben):
        expect_phase("paused", anna)
        expect(anna.get_by_role("alert")).to_contain_text("The connection with Ben is lost.")
        assert "Connected." not in anna.locator(".duel-panel").inner_text()
        assert axe_violations(anna) == []
    draw(anna, ben)

    second_tab = new_page(link, beside=ben)
    expect(ben.get_by_role("heading", name="Open in another tab")).to_be_visible()
    expect_phase("paused", ben)
    draw(second_tab, anna)

    cards = Table(anna).cards
    for page in anna, second_tab:
        page.close()
    anna = new_page(shared_server.url, beside=anna)
    button(anna, "Battle Patience: continue against Ben").click()
    expect_phase("paused", anna)
    assert Table(anna).cards == cards
    button(ben, "Play here instead").click()
    draw(anna, ben)


def test_a_pause_that_only_the_table_saw_ends_with_the_next_word(new_page, shared_server):
    anna, ben = start_duel(new_page, shared_server.url, scripts=[WIRE, HOLD_TICKS])
    draw(anna, ben)
    assert anna.evaluate(WAKE_WITHOUT_TICKS) == ["paused", "playing"]
    anna.wait_for_function("window.isCaughtUp")
    draw(anna, ben)


def test_a_closed_tab_is_announced_and_the_win_claimed_and_later_confirmed(new_page, shared_server):
    anna, ben = wired_duel(new_page, shared_server.url)
    link = ben.url
    draw(ben, anna)
    ben.close()
    expect_phase("paused", anna)
    expect(button(anna, "Claim the win")).to_be_disabled()
    expect(anna.get_by_text(re.compile("You can claim the win in under [3-6]0 seconds"))).to_be_visible()
    # In small steps, since a page that was asleep may not claim.
    anna.evaluate("window.hurrying = setInterval(() => wire.skip(500), 100)")
    expect(button(anna, "Claim the win")).to_be_enabled()
    anna.evaluate("clearInterval(hurrying)")
    button(anna, "Claim the win").click()
    expect(anna.get_by_role("heading", name="You claimed the win Unconfirmed")).to_be_visible()
    expect_phase("paused", anna)
    button(anna, "Leave").click()
    expect(open_history(anna)).to_contain_text(["Unconfirmed"])
    button(anna, "Back").click()

    ben = new_page(link.partition("#")[0], beside=ben)
    expect(ben.get_by_text("You lost your duel with Anna: 0 to 0.")).to_be_visible()
    expect(ben.get_by_role("button", name="continue against")).to_have_count(0)
    expect(anna.get_by_text("You won your duel with Ben: 0 to 0.")).to_be_visible()
    games = open_history(anna)
    expect(games).to_have_count(1)
    expect(games).not_to_contain_text("Unconfirmed")


def test_ready_is_taken_back_and_a_round_that_is_left_in_the_countdown_does_not_count(
    new_page, shared_server
):
    anna, ben = meet(new_page, shared_server.url)
    link, annas_seat = anna.url, ben.locator(".duel-seat.them")
    for way_back in "Not yet", "Back":
        button(anna, "Ready").click()
        expect(annas_seat).to_contain_text("Is ready")
        button(anna, way_back).click()
        expect(annas_seat).to_contain_text("Not ready yet")
    button(ben, "Ready").click()
    expect(ben.locator(".duel-seat.me")).to_contain_text("Is ready")
    expect(button(anna, "Play the computer")).to_be_visible()

    anna.goto(link)
    with standstill(anna):  # so that the countdown lasts
        ben.evaluate("wire.stop(wire.wallTime(), false)")
        button(anna, "Ready").click()
        expect_phase("countdown", anna, ben)
        ben.close()
    expect(anna.get_by_text("The round has not begun. If you leave, it does not count.")).to_be_visible()
    expect(button(anna, "Claim the win")).to_be_disabled()
    button(anna, "Leave").click()
    ben = new_page(link, beside=ben)
    expect(ben.get_by_role("heading", name="No result")).to_be_visible()
    expect(ben.get_by_text("This round does not count.")).to_be_visible()
    expect(open_history(anna)).to_have_count(0)


def test_a_call_from_another_table_asks_before_it_ends_the_round_in_play(new_page, shared_server):
    anna, first_link = invite(new_page, shared_server.url, name="Anna")
    button(anna, "Back").click()
    button(anna, "Invite a friend").click()
    ben = join(new_page, anna, anna.get_by_label("Invite link").input_value(), name="Ben")
    get_ready(anna, ben)
    cat = join(new_page, anna, first_link, name="Cat", seed="Cat")
    button(cat, "Ready").click()
    button(anna, "Go to the table").click()
    expect(anna.get_by_role("dialog")).to_contain_text("Leaving resigns the round")
    button(anna, "Cancel").click()
    draw(anna, ben)
    button(anna, "Go to the table").click()
    button(anna, "Leave").click()
    expect(ben.get_by_role("heading", name="You win")).to_be_visible()
    expect(anna.locator(".duel-seat.them")).to_contain_text("Cat")
    expect(anna.locator(".duel-seat.me")).to_contain_text("Not ready yet")


def test_two_versions_are_told_what_to_do_and_a_breach_leaves_a_message_and_a_record(new_page, shared_server):
    def hello_from(version):
        return f"wire.rewrite = frame => frame.replace('[\"hello\",{PROTOCOL},', '[\"hello\",{version},')"

    anna, link = invite(new_page, shared_server.url, scripts=[WIRE, hello_from(PROTOCOL - 1)])
    ben = join(new_page, anna, link, scripts=[WIRE, f"if (!window.name) {hello_from(PROTOCOL + 1)}"])
    expect(anna.get_by_role("alert")).to_contain_text("older version of the game. Ask them to reload")
    expect(ben.get_by_role("alert")).to_contain_text("newer version of the game. Reload this page")
    anna.evaluate("() => { wire.rewrite = frame => frame }")
    button(ben, "Reload").click()
    for page in anna, ben:
        button(page, "Ready").click()
    draw(ben, anna)

    anna.evaluate("wire.inject", json.dumps(["<img src=x onerror=alert(1)>"]))
    expect(anna.get_by_role("alert")).to_contain_text("A message could not be read: '[\"<img src=x")
    expect(ben.get_by_role("heading", name="The match has ended")).to_be_visible()
    record = parse_record(downloaded(anna, "Download the record"))
    assert [(entry.seat, str(entry.action)) for entry in record.entries] == [(1, "draw")]
    assert axe_violations(anna) == []


def test_tables_that_differ_end_the_match_on_both_pages(new_page, shared_server):
    anna, ben = wired_duel(new_page, shared_server.url)
    anna.evaluate("""() => { wire.rewrite = frame => frame.replace('["draw"]', '["stop"]') }""")
    perform(ben, "draw")
    for page, action in (anna, "stop"), (ben, "draw"):
        expect(page.get_by_role("alert")).to_contain_text("no longer show the same cards")
        assert downloaded(page, "Download the record")["actions"][0][2] == action
    button(ben, "Go to the start page").click()
    expect(open_history(ben)).to_have_count(0)
