"""Frames and tasks while a card is dragged about and the top computer level plays."""

import math
import time

from patience_duel.app.computer.levels import LEVELS

from tests.browser.duelling import button
from tests.browser.playing import Table, phase, stored, wait_phase

from .bench import Figure

RECORDER = """
window.gaps = [], window.tasks = [], window.recording = false;
// It asks for frames only while it records, since pages that wait share the cores.
window.record = () => {
  let last;
  const frame = time => {
    if (!recording) return;
    if (last) gaps.push(time - last);
    last = time;
    requestAnimationFrame(frame);
  };
  recording = true;
  requestAnimationFrame(frame);
};
new PerformanceObserver(list => recording && tasks.push(...list.getEntries().map(task => task.duration)))
  .observe({type: "longtask"});
"""
# The least that a page can do for a drag. It shows how many frames the machine itself drops.
BARE = """data:text/html,<div style="width:90px;height:126px;background:red;will-change:transform"></div>
<script>onpointermove = e => document.body.firstChild.style.translate = `${e.x}px ${e.y}px`</script>"""
FRAME_S = 1 / 60
LATE_MS = 1.5 * 1000 * FRAME_S
DRAG_S = 3


def against_the_computer(bench, new_page):
    for game in "battle", "pest", "klondike":
        scripts = [RECORDER, stored("pref:game", game), stored("pref:level", max(LEVELS))]
        page = new_page(bench.url, seed="dragging", scripts=scripts)
        bare = new_page(BARE, scripts=[RECORDER], wait=False)
        button(page, "Play the computer").click()
        wait_phase(page, "playing")
        for _ in range(bench.samples(5)):
            table = Table(page)
            column = next(name for name in table.own if name[0] == "t" and table.cards[name])
            drag_about(page, table.point(column))
            assert phase(page) == "playing", "the round ended, so the computer did not play throughout"
            drag_about(bare, (400, 400))
        on_time, baseline = (share_on_time(each.evaluate("gaps")) for each in (page, bare))
        longest = max(page.evaluate("tasks"), default=0)
        value = f"{on_time:.1%}; a bare page {baseline:.1%}"
        yield Figure(f"Frames on time while dragging, {game}", value, "99%", on_time >= 0.99)
        yield Figure(
            "  longest task", f"{longest:.0f} ms" if longest else "under 50 ms", "50 ms", not longest
        )
        for each in page, bare:
            each.context.close()


def share_on_time(gaps):
    """Of the frames that were due, not of those that came."""
    return sum(gap <= LATE_MS for gap in gaps) / sum(max(1, round(gap / 1000 / FRAME_S)) for gap in gaps)


def drag_about(page, start):
    """A wide loop that ends where it began."""
    page.mouse.move(*start)
    page.mouse.down()
    page.evaluate("record()")
    began = time.monotonic()
    while (share := (time.monotonic() - began) / DRAG_S) < 1:
        angle = share * math.tau
        page.mouse.move(start[0] + 200 * math.sin(angle), start[1] - 120 * (1 - math.cos(angle)))
    page.evaluate("recording = false")
    page.mouse.move(*start)
    page.mouse.up()
