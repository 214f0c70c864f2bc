"""A reply that is carried for five minutes, within one network: python -m pytest checks/test_slow_reply.py"""

from tests.browser.connecting import begin, both_play, click, link_in
from tests.browser.harness import Visitors, launch
from tests.browser.playing import stored
from tests.browser.thrift import QUICK_COMPILER
from tests.servers import StaticHost

# Chromium gives a DTLS handshake up after 222 s.
HELD_MS = 300_000


def test_a_reply_that_is_held_for_five_minutes_still_connects(playwright, site):
    with StaticHost(site) as host, launch(playwright, QUICK_COMPILER) as browser:
        new_page = Visitors(browser, reduced_motion="reduce")
        opener = new_page(host.url, scripts=[stored("pref:public_brokers", False)])
        click(opener, "Invite a friend")
        guest = new_page(link_in(opener))
        reply = link_in(guest, "Reply link")
        guest.wait_for_timeout(HELD_MS)
        opener.goto(reply)
        begin("direct", opener, guest)
        both_play(opener, guest)
        new_page.close()
