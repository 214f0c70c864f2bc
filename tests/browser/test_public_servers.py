"""A site built with no flags, and the servers of others. One local broker plays all the public ones."""

import json

from patience_duel.app.net.carriers import public_servers
from playwright.sync_api import expect

from tests.browser.census import run_python
from tests.browser.connecting import (
    begin,
    both_play,
    click,
    link_in,
    open_connection_test,
    play_once,
    wait_for,
)
from tests.browser.duelling import button, reload
from tests.browser.harness import PUBLIC_HOSTS, axe_violations
from tests.browser.playing import stored

# Notes each outside server that the page asks for, and keeps the page from reaching it.
INTERCEPT = """(broker => {
  window.outside = [];
  window.brokerSockets = [];
  window.WebSocket = class extends WebSocket {
    constructor(url, ...rest) {
      const isOutside = new URL(url).hostname !== "127.0.0.1";
      super(isOutside ? broker : url, ...rest);
      if (isOutside) outside.push(url), brokerSockets.push(this);
    }
  };
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor({iceServers}) { super(); outside.push(...iceServers.map(server => server.urls)); }
  };
})"""
PUBLIC = {*public_servers.BROKERS, public_servers.STUN}


def intercepted(broker):
    return [f"{INTERCEPT}({json.dumps(broker.url)})"]


def outside(page):
    return set(page.evaluate("outside"))


def test_nothing_outside_is_contacted_until_each_player_has_agreed(new_page, unknown_host, broker):
    opener = new_page(unknown_host.url, scripts=intercepted(broker))
    click(opener, "Play the computer")
    play_once(opener)
    assert run_python(opener, "import sys; ' '.join(name for name in sys.modules if '.net' in name)") == ""
    opener.goto(unknown_host.url)
    click(opener, "Invite a friend")
    expect(opener.get_by_role("dialog").get_by_role("listitem")).to_have_text(PUBLIC_HOSTS)
    assert not outside(opener) and not axe_violations(opener)
    click(opener, "Agree and connect")

    # This guest had switched the STUN server off.
    scripts = [*intercepted(broker), stored("pref:public_stun", False)]
    guest = new_page(link_in(opener), scripts=scripts)
    expect(guest.get_by_role("dialog").get_by_role("listitem")).to_have_text(PUBLIC_HOSTS[:3])
    assert not outside(guest)
    click(guest, "Agree and connect")
    begin("direct", opener, guest)
    both_play(opener, guest)
    assert outside(opener) == PUBLIC and outside(guest) == set(public_servers.BROKERS)

    reload(guest)
    wait_for(lambda: outside(guest), "the brokers again, without a question")


def test_a_player_who_swaps_links_is_asked_once_and_settings_can_change_it(new_page, static_host, broker):
    page = new_page(static_host.url, scripts=intercepted(broker), size=(320, 480))
    click(page, "Invite a friend")
    for answer in "Swap links instead", "Agree and connect":
        expect(button(page, answer)).to_be_in_viewport(ratio=1)
    click(page, "Swap links instead")
    assert "#invite=" in link_in(page) and not outside(page)

    tab = new_page(static_host.url, beside=page, scripts=intercepted(broker))
    expect(open_connection_test(tab)).to_contain_text("exchanging two links")
    assert not outside(tab)
    consent = tab.get_by_role("dialog", name="Test my connection").get_by_role("switch").first
    consent.click()
    expect(tab.get_by_text("answers. Round trip")).to_have_count(3)
    expect(tab.locator(".verdict")).to_contain_text("You can play. Games between two networks")
    assert outside(tab) == PUBLIC

    # Taking it back closes a waiting room's connections, also in another tab.
    page.goto(static_host.url)
    click(page, "Invite a friend")
    assert "#join=" in link_in(page)
    states = "brokerSockets.map(socket => socket.readyState)"
    wait_for(lambda: page.evaluate(states) == [1, 1, 1], "three open sockets")
    button(tab, "Close").last.click()
    tab.get_by_role("switch", name="Connect through public servers").uncheck()
    wait_for(lambda: page.evaluate(states) == [3, 3, 3], "three closed sockets")


def test_a_site_with_a_service_asks_nothing_and_contacts_nobody_else(new_page, shared_server, broker):
    scripts = [*intercepted(broker), stored("pref:public_brokers", True), stored("pref:public_stun", True)]
    opener = new_page(shared_server.url, scripts=scripts)
    click(opener, "Invite a friend")
    guest = new_page(link_in(opener), scripts=intercepted(broker))
    begin("direct", opener, guest)
    assert not outside(opener) and not outside(guest)


def test_the_connection_test_reports_on_each_broker(new_page, host_with_brokers, start_broker):
    brokers = _, dead, silent = [start_broker() for _ in range(3)]
    dead.kill()
    silent.silence()
    page = new_page(host_with_brokers(*brokers).url)
    expect(open_connection_test(page)).to_contain_text("You can play.")
    findings = ["can make direct", "127.0.0.1 answers", *["127.0.0.1 does not answer"] * 2]
    expect(page.locator(".findings li")).to_contain_text(findings)
    expect(page.get_by_role("switch", name="public")).to_have_count(0)
