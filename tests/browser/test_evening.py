"""A table for more than two: a match to its champion, and a table that outlives its opener."""

import pytest
from playwright.sync_api import expect

from tests.browser.census import resign
from tests.browser.connecting import play_until
from tests.browser.duelling import button, expect_phase, get_ready, invite, join, reload
from tests.browser.playing import Table

_WASTES = """() => [...document.querySelectorAll(".card[data-pile=waste]")]
  .filter(card => card.dataset.card).map(card => card.dataset.seat + card.dataset.card)"""

# A page is a witness only while its server answers in time, so its clock leaps only just after an answer.
_HURRY = """let leap, skipped = 0;
const realNow = performance.now.bind(performance);
performance.now = () => realNow() + skipped;
const hurry = () => {
  if (window.hurries && !document.querySelector(".party-takeover :enabled")) skipped += 20000;
};
window.WebSocket = class extends WebSocket {
  send(data) {
    clearTimeout(leap);
    this.addEventListener("message", () => (leap = setTimeout(hurry, 400)), {once: true});
    super.send(data);
  }
};"""


@pytest.fixture(params=["service", "broker"])
def site_url(request):
    if request.param == "service":
        return request.getfixturevalue("shared_server").url
    return request.getfixturevalue("host_with_brokers")(request.getfixturevalue("broker")).url


def press(page, *names):
    for name in names:
        button(page, name).last.click()


def seats(page):
    return page.get_by_role("group", name="Seats").last.locator("bdi")


def open_table_dialog(page):
    page.get_by_role("button", name="This table").click()
    return page.get_by_role("dialog", name="This table")


def give_up(page):
    press(page, "Menu", "Resign", "Resign")


def turn_and_be_seen(page, seat, *others):
    """Turns the stock, and waits until the others see the card that came up."""
    before = Table(page).cards["waste"]

    def is_seen():
        waste = Table(page).cards["waste"]
        return waste != before and all(f"{seat}{waste[-1]}" in other.evaluate(_WASTES) for other in others)

    play_until(page, lambda table: "draw", is_seen)


def test_three_people_a_computer_and_a_watcher_play_a_match_to_its_champion(new_page, site_url):
    anna, link = invite(new_page, site_url, name="Anna")
    press(anna, "Add a seat")
    expect(seats(anna)).to_have_count(3)
    press(anna, "Add a computer", "Change game")
    anna.get_by_role("radio", name="2 wins").check()
    press(anna, "Play this")
    assert anna.get_by_label("Invite link").input_value() == link
    ben, cleo, dan = (join(new_page, anna, link, name=name, seed=name) for name in ("Ben", "Cleo", "Dan"))
    expect(dan.get_by_role("heading", name="This table is full")).to_be_visible()
    press(dan, "Watch")
    for page in anna, ben, cleo, dan:
        expect(seats(page)).to_have_text(["Anna", "Ben", "Cleo", "Milo"])
        expect(page.get_by_text("First to 2 wins")).to_be_visible()
    expect(ben.get_by_text("Watching: Dan")).to_be_visible()
    get_ready(anna, ben, cleo)
    expect_phase("playing", dan)
    turn_and_be_seen(ben, 1, anna, cleo, dan)
    press(dan, "Watch Ben")
    expect(dan.locator(".plate.full .name")).to_have_text("Ben")
    assert Table(dan).box("them1 reserve")[2] > Table(dan).box("them0 reserve")[2]

    # One guest reloads and another goes for good. Neither stops the others.
    waste = Table(ben).cards["waste"]
    reload(ben)
    expect_phase("playing", ben)
    assert Table(ben).cards["waste"] == waste
    new_page.dismiss(cleo)
    expect(anna.locator(".plate[data-absent] .name")).to_have_text("Cleo")
    table = open_table_dialog(anna)
    table.get_by_role("button", name="Cleo Away").wait_for()
    turn_and_be_seen(ben, 1, anna, dan)
    table.get_by_role("button", name="Cleo Away").click()
    press(anna, "Send away", "Send away")
    expect(seats(anna)).to_have_text(["Anna", "Ben", "Dan", "Milo"])
    press(anna, "Close")

    press(ben, "Pause")
    expect(button(anna, "Pause")).to_have_attribute("data-wait", "1/2")
    press(anna, "Pause")
    expect(dan.get_by_text("Everybody agreed to a pause.")).to_be_visible()
    press(ben, "Resume")
    expect_phase("playing", anna, ben, dan)
    give_up(ben)
    resign(anna)
    for page in anna, ben, dan:
        expect(page.get_by_role("heading", name="Milo wins")).to_be_visible()

    press(anna, "Change game")
    anna.get_by_role("radio", name="Pest Patience").check()
    press(anna, "Play this")
    expect(ben.get_by_text("Next round: Pest Patience")).to_be_visible()
    press(dan, "Ready")
    get_ready(anna, ben, label="Next round")
    expect_phase("playing", dan)
    expect(dan.locator(".table")).to_have_attribute("data-game", "pest")
    turn_and_be_seen(dan, 2, anna, ben)
    for page in anna, ben, dan:
        give_up(page)
    for page in anna, ben, dan:
        expect(page.get_by_text("Milo is the champion!")).to_be_visible()
        expect(page.locator(".score-sheet td.total")).to_have_text(["2", "0", "0", "0"])
        assert page.url == link


def test_a_duel_gets_a_watcher_and_a_seat_and_is_taken_over_from_its_opener(new_page, shared_server):
    anna, link = invite(new_page, shared_server.url, name="Anna")
    ben = join(new_page, anna, link, name="Ben", seed="Ben", scripts=[_HURRY])
    get_ready(anna, ben)
    turn_and_be_seen(ben, 1, anna)
    cleo = join(new_page, anna, link, name="Cleo", seed="Cleo")
    press(cleo, "Watch")
    expect_phase("playing", cleo, anna, ben)
    turn_and_be_seen(ben, 1, anna, cleo)
    expect(ben.get_by_role("button", name="Watching: Cleo")).to_be_visible()
    open_table_dialog(anna)
    press(anna, "Add a seat")
    expect(cleo.get_by_text("You have a seat for the next round.")).to_be_visible()

    anna.close()
    for page in ben, cleo:
        expect(page.get_by_text("Anna runs this table, and is not connected.")).to_be_visible()
    expect(button(ben, "Take over the table")).to_be_disabled()
    ben.evaluate("window.hurries = true")
    expect(button(ben, "Take over the table")).to_be_enabled()
    ben.evaluate("window.hurries = false")
    press(ben, "Take over the table")
    for page in ben, cleo:
        expect(page.get_by_text("The table was taken over, so this round ended early.")).to_be_visible()

    anna = new_page(link, beside=anna)
    expect(anna.get_by_text("The table was taken over")).to_be_visible()
    reload(anna)  # a guest who comes back to a result must stay at the table
    expect(button(ben, "Change game")).to_be_visible()
    expect(button(anna, "Change game")).to_be_hidden()

    # The link is replaced while Cleo is away, and she comes back to her seat in a new browser.
    new_page.dismiss(cleo)
    press(ben, "More about this table", "Replace link", "Replace link")
    expect(anna.get_by_text("The table has a new link.")).to_be_visible()
    expect(anna).not_to_have_url(link)
    expect(ben.get_by_label("Invite link")).to_have_value(anna.url)
    cleo = join(new_page, ben, link, name="Cleopatra", seed="phone")
    expect(cleo.get_by_role("heading", name="This link has been replaced")).to_be_visible()
    cleo.goto(anna.url)
    expect(seats(ben)).to_have_text(["Anna", "Ben", "Cleopatra"])
    new_page.dismiss(anna)
    anna = join(new_page, ben, ben.url, name="Annie", seed="tablet")
    press(anna, "Watch")
    expect(anna.get_by_role("button", name="Chat")).to_have_count(1)
    press(ben, "Close", "Move the seat of Anna", "Give the seat to Annie", "More about this table")
    expect(seats(ben)).to_have_text(["Annie", "Ben", "Cleopatra"])
    press(ben, "Close")
    press(cleo, "Ready")
    press(anna, "Ready")
    get_ready(ben, label="Next round")
    expect_phase("playing", anna, cleo)
    turn_and_be_seen(anna, 0, ben, cleo)
