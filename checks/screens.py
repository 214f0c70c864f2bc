"""Every screen at every size in every language: overflow, overlap and axe. It can keep the screenshots.

Tables on which notices show are also resized in steps, from 320x480 to 1920x1080.
"""

import argparse
import sys
import tempfile
from itertools import chain, product
from pathlib import Path

from patience_duel.site.build import draft_site
from patience_duel.site.publish import write_site
from playwright.sync_api import sync_playwright

from tests.browser.harness import Visitors, axe_violations, launch
from tests.browser.layout_check import layout_problems, resize
from tests.browser.screens import (
    LANGUAGES,
    SIZES,
    walk,
    walk_notices,
    walk_party,
    walk_together,
    walk_waiting,
)
from tests.cases import ROOT
from tests.servers import Server

# The steps are finest among the phones, and lie on both sides of each change of layout.
STEPS = [
    *product((320, 344, 375, 414, 480, 539, 561), (480, 520, 560, 620, 700, 850)),
    *product((640, 799, 800, 1024, 1400, 1920), (480, 539, 540, 760, 1080)),
    *product((568, 667, 844), (320, 390)),
]


def sweep(visitors: Visitors, url: str, language: str) -> tuple[int, int]:
    looks = problems = 0
    for name, page in walk_notices(visitors, url, language):
        for size in STEPS:
            resize(page, size)
            found = layout_problems(page)
            for problem in found:
                print(f"{language}, {name}, {size[0]}x{size[1]}: {problem}", flush=True)
            looks, problems = looks + 1, problems + len(found)
    visitors.close()
    return looks, problems


def check(visitors: Visitors, url: str, language: str, pictures: Path | None, axe: bool) -> tuple[int, int]:
    looks = problems = 0
    walks = walk, walk_together, walk_waiting, walk_party
    for name, page in chain(*(each(visitors, url, language) for each in walks)):
        for size in SIZES:
            resize(page, size)
            found = layout_problems(page) + (axe_violations(page) if axe and size == SIZES[0] else [])
            for problem in found:
                print(f"{language}, {name}, {size[0]}x{size[1]}: {problem}", flush=True)
            if pictures:
                page.screenshot(path=pictures / f"{language}-{name.replace(' ', '-')}-{size[0]}.png")
            looks, problems = looks + 1, problems + len(found)
        resize(page, (1280, 800))
    visitors.close()
    return looks, problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=LANGUAGES)
    parser.add_argument("--pictures", type=Path, metavar="DIR", help="keep the screenshots here")
    parser.add_argument("--no-axe", action="store_true")
    parser.add_argument("--only", choices=["screens", "notices"], help="run one of the two parts")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as site, sync_playwright() as playwright:
        write_site(draft_site(ROOT), Path(site))
        with Server("--site", site) as server:
            browser = launch(playwright)
            results, axe = [], not arguments.no_axe
            for language in arguments.languages:
                if arguments.only != "notices":
                    results.append(check(Visitors(browser), server.url, language, arguments.pictures, axe))
                if arguments.only != "screens":
                    results.append(sweep(Visitors(browser), server.url, language))
    looks, problems = map(sum, zip(*results, strict=True))
    print(f"{looks} looks, {problems} problems")
    return int(problems > 0)


if __name__ == "__main__":
    sys.exit(main())
