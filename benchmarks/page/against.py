"""The working tree beside another commit. The two take turns, so that both meet the machine's slow spells."""

import contextlib
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path
from statistics import median

from tests.browser.playing import perform, wait_phase
from tests.cases import ROOT
from tests.servers import Server

from . import release, start, traffic
from .bench import Figure, percentile
from .hooks import still_table

# The commit's own build makes its site, as in its setup.py.
BUILD = """
from pathlib import Path
import tools
tools.__path__.append(".")
from tools.site.build import release_site
from tools.site.node import install_runtimes
from tools.site.publish import write_site
install_runtimes(Path.cwd())
write_site(release_site(Path.cwd()), Path("site"))
"""
# The page presses the button itself, and notes when the first move can be made and how long it takes.
FIRST_MOVE = """
localStorage.clear();
const when = (test, attribute) => new Promise(resolve => new MutationObserver((_, observer) => {
  if (test()) resolve(performance.now()), observer.disconnect();
}).observe(document, {subtree: true, attributeFilter: [attribute]}));
const find = selector => document.querySelector(selector);
when(() => true, "data-ready").then(() => [...document.querySelectorAll("button")]
  .find(node => node.textContent.trim().startsWith("Play the computer")).click());
window.playable = when(() => find("[data-phase=playing]"), "data-phase");
window.moved = new Promise(resolve => addEventListener("pointerdown", ({timeStamp}) => when(
  () => find(".card[data-owner=me][data-pile=waste]"), "data-pile"
).then(time => resolve(time - timeStamp)), {capture: true, once: true}));
"""


def is_commit(name):
    command = ["git", "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, check=False).returncode == 0


def build_commit(commit, folder):
    """Puts its sources in the folder, and its site in `site` there."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=True)
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    if (folder / "package-lock.json").read_bytes() == (ROOT / "package-lock.json").read_bytes():
        (folder / "node_modules").symlink_to(ROOT / "node_modules", target_is_directory=True)
    subprocess.run([sys.executable, "-c", BUILD], cwd=folder, check=True)


@contextlib.contextmanager
def _served(commit):
    """The working tree's `serve` serves both sites."""
    print(f"Building {commit}.", flush=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        build_commit(commit, folder)
        with Server("--site", folder / "site") as server:
            yield Comparison(commit, folder / "site", server.url)


@contextlib.contextmanager
def comparison(commit):
    """The rows that compare with this commit."""
    with _served(commit) as other:
        yield {row: getattr(other, method) for row, method in ROWS.items()}


def first_visit(bench, new_page):
    with _served(FIRST_RELEASE) as other:
        yield from other.first_visit(bench, new_page)


FIRST_RELEASE = "fced809"
ROWS = {
    "start": "warm_start",
    "first-visit": "first_visit",
    "hosts": "first_game_bytes",
    "release": "release_time",
}


class Comparison:
    def __init__(self, commit, folder, url):
        self.commit, self.folder, self.url = commit, folder, url

    def warm_start(self, bench, new_page):
        with start.profile(bench) as ours, start.profile(bench) as theirs:
            sides = [(ours, bench.url), (theirs, self.url)]
            for turn in range(start.WARMING_VISITS):
                _in_turn(turn, sides, start.visit)
            pairs = [_in_turn(turn, sides, _visit_and_move) for turn in range(bench.samples(10))]
        for index, what in enumerate(["Warm start to data-ready", "  to the first move, with the countdown"]):
            times = [[visits[side][index] for visits in pairs] for side in (0, 1)]
            yield self._figure(what, *map(median, times), ".0f", " ms")

    def first_visit(self, bench, new_page):
        def visit(url):
            page = start.on_a_slow_line(new_page, url)
            taken = page.evaluate("ready")
            page.context.close()
            return taken

        pairs = [_in_turn(turn, [(bench.url,), (self.url,)], visit) for turn in range(bench.samples(7))]
        yield self._figure(
            "First visit at 10 Mbit/s and 40 ms", *map(median, zip(*pairs, strict=True)), ".0f", " ms"
        )
        if self.commit == FIRST_RELEASE:
            ratio = median(ours / theirs for ours, theirs in pairs)
            yield Figure("  as a share of the first release's", f"{ratio:.2f}", "0.9", ratio <= 0.9)

    def first_game_bytes(self, bench, new_page):
        ours = traffic.first_game_by_host(bench, bench.folder, bench.url)
        theirs = traffic.first_game_by_host(bench, self.folder, self.url)
        for (host, sizes), (_, others) in zip(ours, theirs, strict=True):
            yield self._figure(f"Bytes to the first move, {host}", sizes[0], others[0], ",")
            yield self._figure("  with the copy for offline play", sizes[1], others[1], ",")

    def release_time(self, bench, new_page):
        pages = [release.against_the_computer(new_page, url) for url in (bench.url, self.url)]
        sides = [(page, release.releases(page, page, still_table)) for page in pages]
        for slowdown in 1, 4:

            def take(page, releases, slowdown=slowdown):
                with release.slowed(page, slowdown):
                    return [since_event for since_event, _ in islice(releases, release.TURN)]

            count = bench.samples(release.RELEASES) // release.TURN
            turns = [_in_turn(turn, sides, take) for turn in range(count)]
            times = [[time for turn in turns for time in turn[side]] for side in (0, 1)]
            what = "Release to the card's change" + (f", CPU slowed {slowdown} times" if slowdown > 1 else "")
            yield self._figure(f"{what}, p95", *(percentile(each, 0.95) for each in times), ".1f", " ms")
            yield self._figure("  median", *map(median, times), ".1f", " ms")

    def _figure(self, what, ours, theirs, style, unit=""):
        value = f"{ours:{style}}{unit}; {self.commit} {theirs:{style}}{unit}"
        return Figure(what, f"{value} ({ours - theirs:+{style}}{unit}, {ours / theirs - 1:+.1%})")


def _in_turn(turn, sides, measure):
    """Each side's result. They go first alternately."""
    order = -1 if turn % 2 else 1
    return [measure(*side) for side in sides[::order]][::order]


def _visit_and_move(context, url):
    page = context.new_page()
    page.add_init_script(FIRST_MOVE)
    page.goto(url, wait_until="commit")
    wait_phase(page, "playing")
    perform(page, "draw", table=still_table(page))
    times = page.evaluate("async () => [await ready, await playable + await moved]")
    page.close()
    return times
