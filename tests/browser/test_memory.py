"""Rounds leave nothing behind. The benchmarks count the same over fifty rounds."""

import pytest

from tests.browser.census import FASTER, census, rematch, short_round, start_counting
from tests.browser.duelling import button


@pytest.mark.seen_and_heard
def test_rounds_leave_no_listeners_proxies_or_tables_behind(new_page, shared_server):
    page = new_page(shared_server.url, seed="memory", scripts=[f"{FASTER}(4)"])
    start_counting(page)
    page.get_by_label("Pest Patience").check()
    button(page, "Play the computer").click()
    short_round(page, actions=1)

    def count_after(rounds):
        for _ in range(rounds):
            rematch(page)
            short_round(page, actions=1)
        # From the third loss on, each result has this button, and its listener.
        page.get_by_role("button", name="An easier game? Play Pip").wait_for()
        return census(page)

    before, after = count_after(2), count_after(3)
    for name in "listeners", "proxies of Python objects":
        assert after[name] == before[name], name
    # These vary with the cards that show. Three tables that stayed would multiply them.
    for name in "proxies of JavaScript objects", "DOM nodes":
        assert after[name] < 1.5 * before[name], name
