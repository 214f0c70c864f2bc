import argparse
import os
import sys
import time
import traceback

from . import dragging, idle, memory, release, rollback, start
from .bench import open_bench
from .host import StolenTime

ROWS = {
    "start": start.warm_and_cold,
    "bytes": start.download,
    "first-screen": start.first_screen,
    "release": release.own_page,
    "opponent": release.opponents_page,
    "dragging": dragging.against_the_computer,
    "rollback": rollback.early_and_late,
    "memory": memory.against_the_computer,
    "idle": idle.waiting,
    "duel-memory": memory.in_a_duel,
}
# It sits through fifty real countdowns.
ONLY_BY_NAME = {"duel-memory"}
# Counts and processor time do not grow while the host keeps the machine waiting.
UNTIMED = {"bytes", "memory", "idle", "duel-memory"}


def main():
    parser = argparse.ArgumentParser(prog="run.py bench", description="Measures the built site in Chromium.")
    parser.add_argument(
        "rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)} (default: all but the last)"
    )
    parser.add_argument("--quick", action="store_true", help="take a fifth of the samples")
    args = parser.parse_args()
    if unknown := set(args.rows) - set(ROWS):
        parser.error(f"there is no row {min(unknown)!r}; the rows are {', '.join(ROWS)}")
    load = f", load average {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    with open_bench(quick=args.quick) as bench:
        print(f"Chromium {bench.browser.version}, {os.cpu_count()} cores{load}")
        names = args.rows or [name for name in ROWS if name not in ONLY_BY_NAME]
        broken = [name for name in names if not measure(bench, name)]
    return f"These rows broke off: {', '.join(broken)}" if broken else 0


def measure(bench, name):
    began, stolen = time.monotonic(), StolenTime()
    try:
        with bench.visitors() as new_page:
            for figure in ROWS[name](bench, new_page):
                print(figure, flush=True)
    except Exception:
        traceback.print_exc()
        return False
    remark = "" if name in UNTIMED else stolen.remark()
    print(f"({name} took {time.monotonic() - began:.0f} s{remark})\n", flush=True)
    return True


sys.exit(main())
