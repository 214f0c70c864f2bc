"""An empty page that stays open at a host, and spares the game's pages the slow parts of a first visit."""

import json
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin

from filelock import FileLock

from tests.browser.harness import Visitors, wait_for_snapshot

_LARGE_FILES = "python.wasm", "python.data", "app.data", "rest.data"
# The name is that in loader/snapshot.js.
_SAVE_SNAPSHOT = """async () => {
  const response = await caches.match("python-memory");
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), {href, download: "snapshot"}).click();
  return [...response.headers];
}"""
# The browser forgets compiled WebAssembly as soon as no page holds it.
_HOLD_FILES = """async snapshotHeaders => {
  const files = {};
  for (const file of document.querySelector("input").files) files[file.name] = await file.arrayBuffer();
  const interpreter = await WebAssembly.compile(files["python.wasm"]);
  const snapshotHash = await crypto.subtle.digest("SHA-256", files.snapshot);
  window.kept = {files, interpreter, snapshotHeaders, snapshotHash};
}"""
# These two spare each start the reading and checking of the same large files.
_BORROW_SNAPSHOT = """({files, snapshotHeaders, snapshotHash}) => {
  const {subtle} = crypto, digest = subtle.digest.bind(subtle);
  caches.match = async () => ({headers: new Headers(snapshotHeaders), arrayBuffer: () => files.snapshot});
  subtle.digest = async (kind, data) => (data.buffer === files.snapshot ? snapshotHash : digest(kind, data));
}"""
_BORROW_DOWNLOADS = """({files, interpreter}) => {
  const fetchReally = fetch;
  window.fetch = async (address, options) => {
    const file = files[String(address).split("/").pop()];
    if (!file) return fetchReally(address, options);
    const chunk = {length: file.byteLength};
    const body = new ReadableStream({start: stream => (stream.enqueue(chunk), stream.close())});
    return Object.assign(new Response(), {clone: () => ({body}), arrayBuffer: () => file});
  };
  WebAssembly.compileStreaming = async () => structuredClone(interpreter);
}"""


class HeadStart(NamedTuple):
    files: list[Path]
    snapshot_headers: list


def head_start_in(folder, browser, site, url):
    """The first worker that asks leaves the snapshot in `folder` for the others."""
    snapshot, headers = folder / "snapshot", folder / "snapshot-headers.json"
    with FileLock(folder / "snapshot.lock"):
        if not headers.exists():
            headers.write_text(json.dumps(_save_snapshot(browser, url, snapshot)))
    files = [next(site.glob(f"*/{name}")) for name in _LARGE_FILES]
    return HeadStart([*files, snapshot], json.loads(headers.read_text()))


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
        self._home = home
        self.page = page = context.new_page()
        page.route(
            "**", lambda route: route.fulfill(content_type="text/html", body="<input type=file multiple>")
        )
        page.goto(urljoin(home, "keeper"))
        page.set_input_files("input", head_start.files)
        page.evaluate(_HOLD_FILES, head_start.snapshot_headers)

    def new_page(self, with_downloads):
        """One that gets the snapshot from here, and perhaps the large files."""
        with self.page.expect_popup() as opened:
            self.page.evaluate("void open()")
        loans = [_BORROW_SNAPSHOT, *([_BORROW_DOWNLOADS] if with_downloads else [])]
        calls = "".join(f"({loan})(opener.kept);" for loan in loans)
        opened.value.add_init_script(f"if (location.href.startsWith({json.dumps(self._home)})) {{{calls}}}")
        return opened.value
