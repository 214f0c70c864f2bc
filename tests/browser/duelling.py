"""Seats two visitors at one table, and reads what their pages hold."""

import itertools
import json
import os
import time
from contextlib import contextmanager
from random import Random

from patience_duel.app.core.setup import Setup
from patience_duel.app.core.state import start
from patience_duel.app.formats.links import is_secret
from patience_duel.app.formats.table_link import parse_link, read_code, table_id
from patience_duel.app.net.duel import GUEST, Duel
from patience_duel.app.net.peer import digest
from patience_duel.app.net.saved_table import SavedTable, parse_table, table_json
from patience_duel.app.net.sealed.seats import new_visitor
from patience_duel.app.store.documents import PREFIX
from playwright.sync_api import expect

from tests.browser.harness import TIMEOUT_MS, wait_ready
from tests.browser.playing import score, stored, wait_drawn, wait_phase
from tests.net.plain_crypto import PlainCrypto, finish

_CARDS = """() => JSON.stringify([...document.querySelectorAll(".card")]
  .map(({dataset}) => [dataset.owner, dataset.pile, dataset.index, dataset.card ?? ""]))"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_phase(phase, *pages):
    for page in pages:
        wait_phase(page, phase)


def invite(new_page, url, game="battle", options=None, name="", scripts=(), seed=None, **visitor):
    """The opener's page, waiting, and the link."""
    prefs = {"game": game, f"options.{game}.2": options or {}, "nickname": name}
    scripts = [*(stored(f"pref:{key}", value) for key, value in prefs.items()), *scripts]
    # The seed makes the room, and a shared server remembers who sat in it in an earlier test.
    seed = seed or os.environ.get("PYTEST_CURRENT_TEST", "opener")
    opener = new_page(url, seed=seed, scripts=scripts, **visitor)
    button(opener, "Invite a friend").click()
    return opener, opener.get_by_label("Invite link").input_value()


def join(new_page, opener, link, deal=None, name="", scripts=(), seed="guest", **visitor):
    """The guest's page. With `deal`, their secret makes a first deal whose state passes that test."""
    scripts = [stored("pref:nickname", name), *scripts]
    if deal:
        guest, code = Duel(GUEST, _private_for(saved_duel(opener, link), deal), 0), read_code(link)
        seats = finish(new_visitor(PlainCrypto(Random(seed)), parse_link(code), int(time.time() * 1000)))
        document = table_json(SavedTable(table_id(code), guest, None, seats), 0)
        scripts.append(stored(f"save:table:{table_id(code)}", document))
    return new_page(link, seed=seed, scripts=scripts, **visitor)


def get_ready(*pages, label="Ready"):
    for page in pages:
        button(page, label).click()
    expect_phase("playing", *pages)


def start_duel(new_page, url, game="battle", options=None, deal=None, **visitor):
    """Two pages in play, the opener's first. `visitor` goes to `new_page` for both."""
    opener, link = invite(new_page, url, game, options, **visitor)
    guest = join(new_page, opener, link, deal, **visitor)
    get_ready(opener, guest)
    return opener, guest


def expect_same_table(first, second):
    """Waits until both pages show the same cards and scores, each from its own side."""
    other = {"me": "them", "them": "me"}
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while True:
        cards = sorted([other[owner], *rest] for owner, *rest in json.loads(first.evaluate(_CARDS)))
        seen = sorted(json.loads(second.evaluate(_CARDS)))
        if cards == seen or time.monotonic() > deadline:
            break
        second.wait_for_timeout(50)
    assert cards == seen
    wait_drawn(first)
    wait_drawn(second)
    for side in other:
        expect(score(second, other[side])).to_have_text(score(first, side).text_content())


def reload(page):
    page.reload(wait_until="commit")
    wait_ready(page)


def saved_duel(page, link=None):
    """The table of this link, or of the page's address, as the page last stored it."""
    id = table_id(read_code(link or page.url))
    text = page.evaluate(
        "key => localStorage[key]", f"{PREFIX}save:{'duel' if is_secret(id) else 'table'}:{id}"
    )
    return parse_table(id, json.loads(text)["value"], 0, 0).duel


def _private_for(opener, deal):
    match = opener.match
    for number in itertools.count():
        private = digest(number)
        seed = digest(opener.dealer.secret(1), digest(private, "deal", 1))
        if deal(start(Setup(match.game, match.options, seed))):
            return private
    return None


@contextmanager
def asleep(page, first=""):
    """The page runs no code after `first`, and closes nothing, like a phone whose screen is off."""
    debugger = page.context.new_cdp_session(page)
    debugger.send("Debugger.enable")
    debugger.send("Runtime.evaluate", {"expression": f"setTimeout(() => {{ {first}; debugger; }})"})
    yield
    debugger.detach()
