"""One after the other: the opener plays and closes the page, and others play against that run later."""

from patience_duel.app.store.documents import PREFIX
from playwright.sync_api import expect

from tests.browser.duelling import button, expect_phase, reload
from tests.browser.harness import axe_violations, wait_ready
from tests.browser.keeping import open_history
from tests.browser.layout_check import layout_problems, resize
from tests.browser.playing import Table, perform, resume, stored
from tests.browser.screens import SIZES, walk_waiting
from tests.browser.test_duel_klondike import finish
from tests.browser.test_lobby import open_table, rows, visit
from tests.browser.test_public_servers import intercepted, outside

CONSENT = f"{PREFIX}pref:public_brokers"
OWES = "Object.keys(localStorage).some(key => key.includes(':owed:'))"
OVERFLOW = "(veil => veil.scrollHeight - veil.clientHeight)(document.querySelector('.duel-panel').parentNode)"


def play_first(opener):
    button(opener, "Start now").click()
    expect_phase("playing", opener)
    deal = Table(opener).cards
    perform(opener, "draw")
    finish(opener)
    return deal


def go(page, url):
    page.goto("about:blank")
    page.goto(url)
    wait_ready(page)


def test_a_friend_plays_a_run_at_the_same_link_by_a_broker_that_forgets_it_once(
    new_page, static_host, broker
):
    def agreeing(url, name, *scripts):
        page = new_page(url, scripts=[*intercepted(broker), stored("pref:nickname", name), *scripts])
        if url == static_host.url:
            button(page, "Invite a friend").click()
        button(page, "Agree and connect").click()
        return page

    anna = agreeing(static_host.url, "Anna", stored("pref:game", "klondike"))
    link = anna.get_by_label("Invite link").input_value()
    deal = play_first(anna)
    expect(anna.get_by_text("You can close this page")).to_be_visible()
    anna.goto("about:blank")

    broker.restart()
    ben = agreeing(link, "Ben")
    expect(ben.get_by_text("it has vanished: ask for its challenge link")).to_be_visible()
    ben.goto("about:blank")
    go(anna, static_host.url)
    button(anna, "Go to the table").click()
    expect(anna.get_by_text("Your game had vanished from this link")).to_be_visible()
    button(anna, "Challenge link").click()
    assert "#challenge=" in anna.get_by_role("textbox", name="Challenge link").input_value()
    anna.goto("about:blank")

    go(ben, link)
    expect(ben.get_by_role("heading", name="Anna invites you to Klondike Duel")).to_be_visible()
    button(ben, "Play their deal").click()
    expect_phase("playing", ben)
    assert Table(ben).cards == deal
    perform(ben, "draw")
    go(ben, link)
    button(ben, "Continue").click()
    resume(ben)
    finish(ben)
    expect(ben.get_by_text("Your result is waiting for Anna.")).to_be_visible()
    expect(button(ben, "Send the result")).to_be_hidden()
    go(ben, link)
    expect(ben.get_by_text("You have both played this deal.")).to_be_visible()
    button(ben, "See the result").click()
    result_link = ben.get_by_label("Result link").input_value()
    ben.evaluate("key => localStorage[key] = localStorage[key].replace('true', 'false')", CONSENT)
    ben.goto("about:blank")

    go(anna, static_host.url)
    expect(anna.locator(".duel-tables")).to_contain_text("Ben played your deal.")
    go(anna, result_link)
    button(anna, "Back").click()
    games = open_history(anna)
    expect(games).to_have_count(1)
    expect(games).to_contain_text("Ben")

    # Ben's page learns that the result was read, but not while his consent is taken back.
    go(ben, static_host.url)
    button(ben, "Practise alone").click()
    expect_phase("playing", ben)
    assert ben.evaluate(OWES) and not outside(ben)
    ben.evaluate("key => localStorage[key] = localStorage[key].replace('false', 'true')", CONSENT)
    reload(ben)
    ben.wait_for_function(f"!({OWES})")


def test_a_stranger_takes_a_run_from_the_lobby_which_then_lists_it_no_more(new_page, server):
    anna = visit(new_page, server.url, scripts=[stored("pref:nickname", "Anna")])
    open_table(anna, "Klondike Duel")
    stranger = visit(new_page, server.url)
    play_first(anna)
    expect(rows(stranger)).to_contain_text("Played earlier")
    anna.goto("about:blank")
    button(stranger, "Join").click()
    stranger.get_by_label("Nickname").fill("Zoe")
    button(stranger, "Play their deal").click()
    expect_phase("playing", stranger)
    finish(stranger)
    expect(stranger.get_by_text("Your result is waiting for Anna.")).to_be_visible()
    button(stranger, "Home").click()
    button(stranger, "Lobby").click()
    expect(stranger.get_by_role("heading", name="Nobody is waiting right now")).to_be_visible()

    go(anna, server.url)
    anna.get_by_role("button", name="Zoe played your deal.").click()
    anna.get_by_role("list", name="Results").get_by_role("button").click()
    expect(anna.locator("dialog .score-chart")).to_be_visible()
    anna.keyboard.press("Escape")
    play_first(anna)
    expect(anna.get_by_text("They play the same deal whenever they like.")).to_be_visible()
    expect(rows(stranger)).to_have_count(0)


def test_the_waiting_room_and_the_welcome_fit_a_small_phone_in_greek(new_page, shared_server):
    found = {}
    for name, page in walk_waiting(new_page, shared_server.url, "el"):
        # Only a page on this very computer has the warning about its link.
        page.evaluate("document.querySelector('.link-warning')?.remove()")
        resize(page, SIZES[0])
        found[name] = axe_violations(page) + layout_problems(page)
        if name in ("waiting room", "welcome", "run left", "welcome to a run"):
            found[name] += ["it scrolls"] if page.evaluate(OVERFLOW) else []
    assert len(found) == 8
    assert {name: problems for name, problems in found.items() if problems} == {}
