"""Moves the time of a page that was opened with `clock=True`."""

from pathlib import Path

from tests.browser.playing import wait_drawn

CLOCK = Path(__file__).with_name("clock.js").read_text("utf-8")
_STEP_MS = 100


def set_date(page, moment):
    """Only the date changes, and no timer fires for it."""
    page.evaluate("time => clock.setDate(time)", round(1000 * moment.timestamp()))


def skip(page, ms):
    page.evaluate("ms => clock.skip(ms)", ms)
    wait_drawn(page)


def run_for(page, ms):
    """In steps, so that what one timer or frame starts can follow within that time."""
    for _ in range(ms // _STEP_MS):
        skip(page, _STEP_MS)


def stop_clock(page):
    """Until `resume_clock`, time passes only by `skip` and `run_for`."""
    page.evaluate("clock.stop()")


def resume_clock(page):
    page.evaluate("clock.resume()")
