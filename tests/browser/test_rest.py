"""A page that waits keeps no fast timer and no animation going. The benchmarks measure what that costs."""

import pytest

from tests.browser.census import NOTE_TIMERS
from tests.browser.duelling import asleep, button, expect_phase, start_duel
from tests.browser.playing import wait_phase

pytestmark = pytest.mark.seen_and_heard

POLL_MS = 200  # by default, Playwright would ask for every frame
BUSY = "[...periods.values()].some(ms => ms < 1000)"
AT_REST = f"!{BUSY} && document.getAnimations().every(each => each.playState !== 'running')"


def test_the_first_screen_and_a_paused_game_are_at_rest(new_page, shared_server):
    page = new_page(shared_server.url, scripts=[NOTE_TIMERS])
    page.wait_for_function(AT_REST, polling=POLL_MS)
    button(page, "Play the computer").click()
    wait_phase(page, "playing")
    assert page.evaluate(BUSY)
    button(page, "Pause").click()
    page.wait_for_function(AT_REST, polling=POLL_MS)


def test_a_duel_rests_while_the_opponent_is_gone_and_wakes_when_they_return(new_page, shared_server):
    anna, ben = start_duel(new_page, shared_server.url, scripts=[NOTE_TIMERS])
    with asleep(ben):
        expect_phase("paused", anna)
        # The line still looks for a route, five times a second, but the room has slowed down.
        anna.wait_for_function("![...periods.values()].includes(100)", polling=POLL_MS)
    expect_phase("playing", anna, ben)
    assert 100 in anna.evaluate("[...periods.values()]")

    ben.context.close()
    anna.wait_for_function(AT_REST, polling=POLL_MS)
    # Only the room's tick is left.
    anna.wait_for_function("[...periods.values()].join() === '1000'", polling=POLL_MS)
