"""Find an opponent, and Hide my address."""

from playwright.sync_api import expect

from tests.browser.connecting import begin, both_play, wait_for, wait_playing
from tests.browser.duelling import button, expect_phase, reload
from tests.browser.harness import axe_violations
from tests.browser.keeping import open_history
from tests.browser.layout_check import layout_problems
from tests.browser.playing import stored
from tests.service.wire import counters

# Counted in the tab's storage, so that a reload loses none.
COUNT_CONNECTIONS = """window.RTCPeerConnection = class extends RTCPeerConnection {
  constructor(...given) {
    super(...given);
    sessionStorage.connections = Number(sessionStorage.connections ?? 0) + 1;
  }
}"""


def seeker(new_page, url, name, rating=1200, **options):
    standing = stored("rating", {"points": rating, "counted": "", "recent": []})
    page = new_page(url, scripts=[standing, stored("pref:nickname", name), COUNT_CONNECTIONS], **options)
    button(page, "Find an opponent").click()
    expect(page.get_by_role("dialog")).to_contain_text("shows the other player your internet address")
    return page


def connections(page):
    return page.evaluate("+(sessionStorage.connections ?? 0)")


def test_two_who_press_at_once_get_each_other_and_a_hidden_address_stays_hidden(new_page, server):
    anna, ben = seeker(new_page, server.url, "Anna", size=(320, 480)), seeker(new_page, server.url, "Ben")
    assert layout_problems(anna) == axe_violations(anna) == []
    button(ben, "Use a direct line").click()
    button(anna, "Hide my address").click()
    expect(anna.locator(".duel-seat.them strong")).to_have_text("Ben")
    begin("relay", anna, ben)
    both_play(anna, ben)
    expect(button(ben, "Chat")).to_have_count(0)
    assert counters(server)["lobby"]["tables"] == 0

    reload(anna)
    wait_playing("relay", anna, ben)
    assert connections(anna) == connections(ben) == 0
    for label in "Menu", "Resign", "Resign":
        button(anna, label).last.click()
    expect_phase("over", anna, ben)
    button(ben, "Home").click()
    expect(open_history(ben)).to_contain_text("Anna")
    expect(ben.get_by_role("heading", name="Friends")).to_have_count(0)


def test_a_seeker_plays_the_computer_until_somebody_within_the_limit_comes(new_page, server):
    anna = seeker(new_page, server.url, "Anna", size=(360, 640), touch=True)
    button(anna, "Use a direct line").click()
    expect(anna.get_by_text("Nobody else is waiting right now.")).to_be_visible()
    anna.get_by_label("Highest level of opponent").select_option("6")
    expect(anna.get_by_text("You get the first player of level 6 or lower who comes.")).to_be_visible()

    strong = seeker(new_page, server.url, "Strong", rating=1500)
    button(strong, "Use a direct line").click()
    expect(anna.get_by_text("Others waiting: 1. For this game: 1.")).to_be_visible()
    assert layout_problems(anna) == axe_violations(anna) == []
    button(anna, "Play the computer meanwhile").click()
    expect_phase("playing", anna)
    assert layout_problems(anna) == []
    expect(strong.get_by_text("You get the first player who comes.")).to_be_visible()
    button(strong, "Stop looking").click()
    wait_for(lambda: counters(server)["lobby"]["tables"] == 1, "only Anna in the lobby")

    # The same visitor comes back weaker, and is not asked about the address again.
    strong.evaluate("localStorage.removeItem('patience-duel:rating')")
    reload(strong)
    button(strong, "Find an opponent").click()
    expect(anna.get_by_text("Strong is here")).to_be_visible()
    strong.go_back()
    expect(anna.get_by_text("Strong has left. Looking for somebody else.")).to_be_visible()

    button(strong, "Find an opponent").click()
    button(anna, "Go to the table").click()
    begin("direct", anna, strong)
    assert connections(anna) and not anna.locator("html[data-searching]").count()
