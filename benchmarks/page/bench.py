"""What every row needs: the site and its baseline on a server, a browser, and a way to state a figure."""

import contextlib
import json
import math
import tempfile
from pathlib import Path
from typing import NamedTuple

from patience_duel.site.build import release_site
from patience_duel.site.cache import Cache
from patience_duel.site.compress import with_compressed_copies
from playwright.sync_api import sync_playwright

from tests.browser.harness import Visitors, launch
from tests.cases import ROOT
from tests.servers import Server

# Named like the build's own folders, so that the server lets browsers cache it just as well.
STOCK = "runtime-000000000000/"
STOCK_PAGE = f"""<!doctype html><title>Empty</title><link rel="icon" href="data:,">
<script type="module" src="core.js"></script>
<script type="py" config='{json.dumps({"interpreter": "./pyodide.mjs"})}'>
import js; js.document.documentElement.setAttribute("data-ready", "")
</script>"""


class Figure(NamedTuple):
    """`met` is None for a figure without a target."""

    what: str
    value: str
    target: str = ""
    met: bool | None = None

    def __str__(self):
        verdict = "" if self.met is None else f"  [{'meets' if self.met else 'MISSES'} {self.target}]"
        return f"{self.what:<56}{self.value}{verdict}"


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]


class Bench:
    def __init__(self, playwright, site, folder, url, quick):
        self.playwright, self.site, self.folder, self.url = playwright, site, folder, url
        self.stock_url = f"{url}{STOCK}index.html"
        self.browser = launch(playwright)
        self._quick = quick

    def samples(self, count):
        return math.ceil(count / 5) if self._quick else count

    @contextlib.contextmanager
    def visitors(self):
        """As the tests' `new_page`: a figure from a page with errors is worth nothing."""
        visitors = Visitors(self.browser)
        try:
            yield visitors
        finally:
            visitors.close()


@contextlib.contextmanager
def open_bench(quick):
    print("Building the site. Only the first time is slow.", flush=True)
    site = release_site(ROOT) | with_compressed_copies(_stock_site(), Cache(ROOT))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        for name, content in site.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        with Server("--site", folder) as server:
            yield Bench(playwright, site, folder, server.url, quick)


def _stock_site():
    """An empty page on both runtimes as npm delivers them."""
    paths = list((ROOT / "node_modules/@pyscript/core/dist").glob("*.js"))
    names = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"
    paths += [ROOT / "node_modules/pyodide" / name for name in names]
    return {STOCK + path.name: path.read_bytes() for path in paths} | {
        STOCK + "index.html": STOCK_PAGE.encode()
    }
