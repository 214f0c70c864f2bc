"""The invitation, and what each visitor is told on the way to a seat."""

import io

import pytest
import zxingcpp
from patience_duel.app.formats import links
from PIL import Image
from playwright.sync_api import expect

from tests.browser.connecting import begin, both_play, cards_of, wait_playing, wait_same_cards
from tests.browser.duelling import button, invite
from tests.browser.harness import LAN_HOST, axe_violations, wait_ready
from tests.browser.layout_check import layout_problems

SHARE_SHEET = "navigator.share = async data => { window.shared = data.url; }"
# A screen reader would read a status out again each time that it is written.
WRITES_IN_TWO_TICKS = """async node => {
  let writes = 0;
  new MutationObserver(() => writes++).observe(node, {childList: true, attributes: true});
  await new Promise(resolve => setTimeout(resolve, 2100));
  return writes;
}"""


@pytest.mark.seen_and_heard
def test_the_link_can_be_copied_shared_and_scanned(new_page, shared_server):
    clipboard = ["clipboard-read", "clipboard-write"]
    page, link = invite(new_page, shared_server.url, scripts=[SHARE_SHEET], permissions=clipboard)
    assert link == page.url
    expect(page.get_by_text("This link only works on this computer.")).to_be_visible()
    expect(page.get_by_text("--host 0.0.0.0")).to_be_visible()
    button(page, "Share").click()
    page.wait_for_function("link => window.shared === link", arg=link)
    button(page, "Copy link").click()
    expect(page.get_by_text("Link copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == link
    picture = page.get_by_role("img", name="QR code of the link").screenshot()
    assert zxingcpp.read_barcode(Image.open(io.BytesIO(picture))).text == link
    for width, height in (360, 640), (740, 360):
        page.set_viewport_size({"width": width, "height": height})
        assert layout_problems(page) == []
    assert axe_violations(page) == []
    assert page.locator(".invitation > .line-status").evaluate(WRITES_IN_TWO_TICKS) == 0


def test_on_plain_http_the_link_is_copied_and_the_duel_is_played(new_page, shared_server):
    opener, link = invite(new_page, shared_server.url.replace("127.0.0.1", LAN_HOST))
    assert opener.evaluate("[isSecureContext, navigator.clipboard, crypto.subtle]") == [False, None, None]
    button(opener, "Copy link").click()
    expect(opener.get_by_text("Link copied.")).to_be_visible()
    guest = new_page(link)
    name = opener.get_by_label("Nickname")
    name.press("ControlOrMeta+v")
    expect(name).to_have_value(link)
    name.fill("")
    begin("direct", opener, guest)
    both_play(opener, guest)


def test_a_damaged_link_names_its_fault(new_page, shared_server):
    page = new_page(f"{shared_server.url}#join=0123456789")
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    for fragment, cause in {
        "join=" + "z" * 32: "damaged",
        "invite=zqBo1eSrLvAr1Y3WgpMUi3": "cut short",
        "reply=" + "z" * 200: "damaged",
        "join=" + "0" * 200_000: "too long",
    }.items():
        page.goto(f"{shared_server.url}#{fragment}")
        expect(page.get_by_role("alert")).to_contain_text(cause)
    newer = links.pack(shared_server.url, "invite", 3, b"")
    page.goto(newer)
    expect(page.get_by_role("alert")).to_contain_text("newer version")
    assert page.url == newer
    assert axe_violations(page) == []
    button(page, "Go to the start page").click()
    expect(button(page, "Invite a friend")).to_be_visible()


def test_an_invitation_outlives_its_inviters_absence_and_a_restart_and_seats_only_two(new_page, server):
    opener, link = invite(new_page, server.url)
    opener.goto("about:blank")
    guest = new_page(f"{link}).")
    expect(guest.get_by_text("The player who invited you is not here yet.")).to_be_visible()
    server.restart()
    opener.goto(link)
    begin("direct", wait_ready(opener), guest)

    third = new_page(link)
    expect(third.get_by_role("heading", name="This table is full")).to_be_visible()
    both_play(opener, guest)
    assert link.rpartition("=")[2] not in server.output()

    cards = cards_of(guest, "me")
    second_tab = new_page(link, beside=guest)
    expect(guest.get_by_role("heading", name="Open in another tab")).to_be_visible()
    wait_playing("direct", opener, second_tab)
    assert cards_of(second_tab, "me") == cards
    both_play(opener, second_tab)
    button(guest, "Play here instead").click()
    expect(second_tab.get_by_role("heading", name="Open in another tab")).to_be_visible()
    wait_playing("direct", opener, wait_ready(guest))
    wait_same_cards(opener, guest)
