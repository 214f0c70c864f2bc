"""Connecting on a static host, by an invitation and a reply."""

from playwright.sync_api import expect

from tests.browser.connecting import begin, both_play, cards_of, link_in, wait_playing
from tests.browser.duelling import button, invite, reload
from tests.browser.harness import axe_violations
from tests.browser.layout_check import layout_problems
from tests.browser.playing import stored

NO_BROKERS = stored("pref:public_brokers", False)
# Records the ICE servers of each connection, and keeps them from being asked.
NOTE_ICE_SERVERS = """
window.iceServers = [];
window.RTCPeerConnection = class extends RTCPeerConnection {
  constructor(settings) { super(); iceServers.push(settings.iceServers.map(server => server.urls)); }
};
"""


def paste(page, text):
    """Text of several lines, as a chat app copies it."""
    field = page.get_by_label("Your friend's link")
    field.focus()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    field.press("ControlOrMeta+v")


def test_two_links_start_a_duel_and_two_more_resume_it(new_page, static_host):
    opener, invitation = invite(new_page, static_host.url, scripts=[NO_BROKERS], size=(360, 640))
    expect(opener.get_by_role("heading", name="Connect by exchanging links")).to_be_visible()
    guest = new_page(invitation.replace("#invite=", "?utm_source=chat#invite%3D") + ".")
    new_tab = new_page(link_in(guest, "Reply link"), beside=opener)
    expect(new_tab.get_by_text("The reply has reached your game.")).to_be_visible()
    new_tab.close()
    begin("direct", opener, guest)
    both_play(opener, guest)

    cards = cards_of(guest, "me")
    reload(guest)
    for page in opener, guest:
        expect(page.get_by_role("heading", name="Reconnect by exchanging links")).to_be_visible()
    for name in "Leave", "Claim the win":
        expect(button(opener, name)).to_be_in_viewport(ratio=1)
    expect(opener.get_by_text("You cannot claim the win")).to_be_visible()
    expect(guest.get_by_text("is asked to send you a link")).to_be_visible()
    expect(guest.get_by_label("Invite link")).to_have_count(0)

    # Both send one all the same, and each opens the other's in a tab that knows nothing of the own.
    button(guest, "Send a link myself").click()
    links = link_in(guest), link_in(opener)
    opener, guest = (new_page(link, beside=page) for link, page in zip(links, (opener, guest), strict=True))
    replies = link_in(guest, "Reply link"), link_in(opener, "Reply link")
    for page, reply, advice in zip((opener, guest), replies, ("Send this new one", "Ask your"), strict=True):
        paste(page, reply)
        expect(page.get_by_role("alert").filter(has_text="You have both sent")).to_contain_text(advice)
    guest.goto(link_in(opener))
    reply = link_in(guest, "Reply link")
    paste(opener, f"Here it is:\n> {reply[:70]}\n> {reply[70:140]}\n> {reply[140:]}.\nSee you")
    wait_playing("direct", opener, guest)
    assert cards_of(guest, "me") == cards
    both_play(opener, guest)


def test_a_wrong_link_is_explained_and_stun_is_off_until_asked_for(new_page, static_host):
    scripts = [NO_BROKERS, NOTE_ICE_SERVERS]
    opener, invitation = invite(new_page, static_host.url, scripts=scripts, size=(360, 640))
    guest = new_page(invitation)
    reply = link_in(guest, "Reply link")
    for text, cause in {
        reply[:-20]: "cut short",
        invitation: "your own invitation",
        "hello": "not a reply or an invitation",
    }.items():
        paste(opener, text)
        expect(opener.get_by_role("alert")).to_contain_text(cause)
    # The message stays while other things happen to the table.
    opener.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(opener.get_by_role("alert")).to_contain_text("not a reply or an invitation")
    expect(new_page(invitation, beside=opener).get_by_role("alert")).to_contain_text("your own invitation")
    assert layout_problems(opener) == []
    assert axe_violations(opener) == axe_violations(guest) == []

    expect(opener.get_by_text("stun.cloudflare.com learns your internet address")).to_be_visible()
    opener.get_by_role("switch", name="Connect across networks").click()
    expect(opener.get_by_role("alert")).to_contain_text("The public server did not answer")
    assert opener.evaluate("iceServers") == [[], ["stun:stun.cloudflare.com:3478"]]
    paste(opener, reply)
    expect(opener.get_by_role("alert")).to_contain_text("belongs to another invitation")
