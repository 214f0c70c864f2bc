"""Input at six seats beside two, on the hub's page and on a guest's, while the others play at top pace."""

from collections import defaultdict
from contextlib import contextmanager
from statistics import median

from patience_duel.app.computer.levels import LEVELS, MINUTE_MS
from playwright.sync_api import expect

from tests.browser.duelling import button, get_ready, invite, join
from tests.browser.playing import Table, greedy, perform, phase, stored

from .bench import Figure, percentile
from .dragging import BARE, RECORDER, drag_about, share_on_time
from .release import RELEASES, STALLED_AFTER_DRAWS, TURN, WATCH, timed_move

TOP = max(LEVELS)
# The person who is not being timed turns the stock as often as the top computer level acts.
KEEP_PLAYING = f"""setInterval(() => window.timed || document.body.dispatchEvent(
  new KeyboardEvent("keydown", {{key: " ", code: "Space", bubbles: true}})),
  {MINUTE_MS / LEVELS[TOP].pace})"""
# That person has a device of their own. Here their page plays on without drawing, or it would take the cores.
SET_TIMED = """is => {
  window.timed = is;
  document.documentElement.style.cssText = is ? "" : "visibility: hidden; --pace: 0 !important";
  document.querySelector(".board").style.display = is ? "" : "none";
}"""
REDRAW_MS = 400
ROLES = "hub", "guest"
MOST_RATIO = 1.5
# A ratio of two p95s swings more than one p95 does, so it needs more samples.
SAMPLES = 2 * RELEASES
DRAG_TABLES, DRAGS_AT_A_TABLE = 5, 3


def beside_two(bench, new_page):
    times, tables = defaultdict(list), 0
    # The sizes take turns, a table at a time, so that both meet the machine's slow spells.
    while min(len(times[seats, role]) for seats in (2, 6) for role in ROLES) < bench.samples(SAMPLES):
        tables += 1
        seats = min((2, 6), key=lambda seats: min(len(times[seats, role]) for role in ROLES))
        pages = _table(new_page, bench.url, seats, tables, WATCH)
        for role, taken in _releases(pages):
            times[seats, role].append(taken)
        _close(pages)
    for role in ROLES:
        two, six = (percentile(times[seats, role], 0.95) for seats in (2, 6))
        value = f"{six / two:.2f}; {six:.1f} ms and {two:.1f} ms"
        yield Figure(f"Release at six seats over two, p95, {role}", value, "1.5", six <= MOST_RATIO * two)
        two, six = times[2, role], times[6, role]
        yield Figure("  medians", f"{median(six):.1f} ms of {len(six)}, {median(two):.1f} ms of {len(two)}")


def dragging(bench, new_page):
    bare = new_page(BARE, scripts=[RECORDER], wait=False)
    gaps = defaultdict(list)
    for number in range(bench.samples(DRAG_TABLES)):
        pages = _table(new_page, bench.url, 6, f"dragging {number}", RECORDER)
        for _ in range(DRAGS_AT_A_TABLE):
            for page in pages.values():
                _drag(page)
            drag_about(bare, (400, 400))
        for role, page in pages.items():
            gaps[role] += page.evaluate("gaps")
        _close(pages)
    for role in ROLES:
        on_time, baseline = share_on_time(gaps[role]), share_on_time(bare.evaluate("gaps"))
        value = f"{on_time:.1%}; a bare page {baseline:.1%}"
        yield Figure(f"Frames on time while dragging at six seats, {role}", value, "99%", on_time >= 0.99)


def _drag(page):
    with _timed(page):
        table = Table(page)
        column = next(name for name in table.own if name[0] == "t" and table.cards[name])
        drag_about(page, table.point(column))
    assert phase(page) == "playing", "the round ended, so the others did not play throughout"


def _table(new_page, url, seats, seed, script):
    """Two people in play, by role. Computers have the other seats."""
    hub, link = invite(new_page, url, scripts=[script, stored("pref:level", TOP)], seed=f"hub {seed}")
    guest = join(new_page, hub, link, scripts=[script], seed=f"guest {seed}")
    button(guest, "Ready").wait_for()
    for count in range(3, seats + 1):
        button(hub, "Add a computer").click()
        for page in hub, guest:
            expect(page.get_by_role("group", name="Seats").locator("bdi")).to_have_count(count)
    get_ready(hub, guest)
    for page in hub, guest:
        page.evaluate(SET_TIMED, False)
        page.evaluate(KEEP_PLAYING)
    return dict(zip(ROLES, (hub, guest), strict=True))


@contextmanager
def _timed(page):
    page.evaluate(SET_TIMED, True)
    page.wait_for_timeout(REDRAW_MS)
    yield
    page.evaluate(SET_TIMED, False)


def _releases(pages):
    """The two people play in turns, until the round is over or neither finds a move."""
    found = True
    while found:
        found = False
        for role, page in pages.items():
            with _timed(page):
                for taken in _turn(page):
                    found = True
                    yield role, taken


def _turn(page):
    moves = draws = 0
    while moves < TURN and draws <= STALLED_AFTER_DRAWS and phase(page) == "playing":
        table = Table(page)
        action = greedy(table)
        if action == "draw":
            draws += 1
            perform(page, action, table=table)
            continue
        moves, draws = moves + 1, 0
        if taken := timed_move(page, page, table, *action.split()[1:]):
            yield taken[0]


def _close(pages):
    for page in pages.values():
        page.context.close()
