"""An empty page that stays open at a host, and spares the game's pages the slow parts of a first visit."""

import json
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin

from filelock import FileLock

from tests.browser.harness import Visitors, wait_for_snapshot

# The names are those of loader/snapshot.js.
_SAVE_SNAPSHOT = """async () => {
  const response = await caches.match("python-memory");
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), {href, download: "snapshot"}).click();
  return [...response.headers];
}"""
_STORE_SNAPSHOT = """async headers => {
  const cache = await caches.open(`patience-duel-python ${new URL(".", location)}`);
  await cache.put("python-memory", new Response(document.querySelector("input").files[1], {headers}));
}"""
# The browser forgets compiled WebAssembly as soon as no page holds it.
_HOLD_INTERPRETER = """async () => {
  const [file] = document.querySelector("input").files;
  window.interpreter = await WebAssembly.compile(await file.arrayBuffer());
}"""
# Stands in for the interpreter's download.
# The file is too large for a context's cache, and passing it through the page again is a fifth of a start.
_BORROW_INTERPRETER = """(home => {
  if (!location.href.startsWith(home)) return;
  const interpreter = structuredClone(opener.interpreter), fetchReally = fetch;
  window.fetch = async (address, options) => {
    const {url, size} = JSON.parse(document.getElementById("plan").textContent).downloads.wasm;
    if (address !== url) return fetchReally(address, options);
    const body = new ReadableStream({start: stream => (stream.enqueue({length: size}), stream.close())});
    return Object.assign(new Response(), {clone: () => ({body})});
  };
  WebAssembly.compileStreaming = async () => interpreter;
})"""


class HeadStart(NamedTuple):
    interpreter: Path
    snapshot: Path
    snapshot_headers: list


def head_start_in(folder, browser, site, url):
    """The first worker that asks leaves the snapshot in `folder` for the others."""
    snapshot, headers = folder / "snapshot", folder / "snapshot-headers.json"
    with FileLock(folder / "snapshot.lock"):
        if not headers.exists():
            headers.write_text(json.dumps(_save_snapshot(browser, url, snapshot)))
    return HeadStart(next(site.glob("*/python.wasm")), snapshot, json.loads(headers.read_text()))


def _save_snapshot(browser, url, path):
    """Visits the game twice, after which its snapshot holds all that it can. Returns its headers."""
    with closing(Visitors(browser)) as new_page:
        page = new_page(f"{url}?first")
        wait_for_snapshot(page)
        page.goto(f"{url}?second")
        wait_for_snapshot(page)
        with page.expect_download() as download:
            headers = page.evaluate(_SAVE_SNAPSHOT)
        download.value.save_as(path)
    return headers


class Keeper:
    """It asks nothing of the host at `home`, which need not be running."""

    def __init__(self, context, home, head_start):
        self._home, self._head_start = home, head_start
        self.page = page = context.new_page()
        page.on("crash", lambda page: page.close())
        page.route(
            "**", lambda route: route.fulfill(content_type="text/html", body="<input type=file multiple>")
        )
        page.goto(urljoin(home, "keeper"))
        page.set_input_files("input", [head_start.interpreter, head_start.snapshot])
        page.evaluate(_HOLD_INTERPRETER)
        self.store_snapshot()

    def store_snapshot(self):
        self.page.evaluate(_STORE_SNAPSHOT, self._head_start.snapshot_headers)

    def new_page(self):
        """One that gets the compiled interpreter from here."""
        with self.page.expect_popup() as opened:
            self.page.evaluate("void open()")
        opened.value.add_init_script(f"{_BORROW_INTERPRETER}({json.dumps(self._home)})")
        return opened.value
