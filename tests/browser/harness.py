"""Opens pages in Chromium as separate visitors, and collects all that goes wrong in them."""

import json
from contextlib import ExitStack
from functools import partial
from urllib.parse import urlsplit

from patience_duel.app.net.carriers import public_servers
from patience_duel.app.net.carriers.site import host_of
from patience_duel.dev.programs import chromium_path
from playwright.sync_api import expect

from tests.browser.clock import CLOCK
from tests.cases import ROOT

DESKTOP = 1280, 800
TIMEOUT_MS = 60_000
READY_TIMEOUT_MS = 180_000
AXE = ROOT / "node_modules/axe-core/axe.min.js"

expect.set_options(timeout=TIMEOUT_MS)

# A name for loopback that browsers do not trust, as they do not trust an address on a home network.
LAN_HOST = "lan.test"

# A test that agrees to the public servers must still never reach one.
PUBLIC_HOSTS = [host_of(url) for url in (*public_servers.BROKERS, public_servers.STUN)]

# Names in .local as WebRTC candidates, which would need multicast. Only the last --disable-features counts.
HIDDEN_ADDRESSES = "WebRtcHideLocalIpsWithMdns"

BROWSER_ARGUMENTS = (
    "--disable-quic",
    f"--disable-features={HIDDEN_ADDRESSES}",
    "--allow-loopback-in-peer-connection",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1"
    + "".join(f", MAP {host} ~NOTFOUND" for host in PUBLIC_HOSTS),
)

# The browser's own reports of a server that is gone, which many tests bring about.
NETWORK_REPORTS = ("Failed to load resource: net::", "WebSocket connection to")

# Describing all that passed would take axe and Playwright longer than the check itself.
_AXE_VIOLATIONS = """axe.run({preload: false, resultTypes: ["violations"]})
  .then(({violations}) => violations.flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html}`)))"""

SEEDED_RANDOMNESS = """
(seed => {
  let state;
  const restart = text => {
    state = 2166136261;
    for (const letter of text) state = Math.imul(state ^ letter.codePointAt(0), 16777619);
  };
  const nextByte = () => {
    let mixed = (state = (state + 0x9e3779b9) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return mixed >>> 24;
  };
  restart(seed);
  // Begins anew with the app, whatever the interpreter drew, and differently after each reload.
  addEventListener("py:ready", () => {
    const load = Number(window.name);
    window.name = load + 1;
    restart(`${seed}/${load}`);
  }, true);
  crypto.getRandomValues = array => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.forEach((_, index) => (bytes[index] = nextByte()));
    return array;
  };
})
"""


def launch(playwright, *arguments):
    return playwright.chromium.launch(executable_path=chromium_path(), args=[*BROWSER_ARGUMENTS, *arguments])


def wait_ready(page):
    started_or_failed = page.locator("html[data-ready], #loading[data-state=failed]").first
    started_or_failed.wait_for(state="attached", timeout=READY_TIMEOUT_MS)
    assert page.locator("html[data-ready]").count(), "the page did not start"
    return page


def wait_for_snapshot(page):
    page.wait_for_function("performance.getEntriesByName('python-stored').length")


def axe_violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    return page.evaluate(_AXE_VIOLATIONS)


def _viewport(size):
    return {"width": size[0], "height": size[1]}


class Visitors:
    """The `new_page` fixture: each call is a new visitor, with storage of their own.

    With `profiles`, visitors borrow a context from there. Every page begins with `scripts`.
    """

    def __init__(self, browser, profiles=None, scripts=(), **defaults):
        self.browser = browser
        self.defaults = defaults
        self.problems = []
        self.expected = list(NETWORK_REPORTS)
        self.hosts = {"127.0.0.1", "localhost", LAN_HOST}
        self._profiles, self._scripts = profiles, scripts
        self._farewells, self._borrowed = {}, {}

    def __call__(
        self, url, *, beside=None, size=DESKTOP, seed=None, scripts=(), clock=False, wait=True, **options
    ):
        """Opens `url`; with `beside`, in another tab of that visitor. `options` go to `_new_context`."""
        context = beside.context if beside else self._new_context(size, **options)
        page = self._borrowed[context].new_page(url) if context in self._borrowed else context.new_page()
        if page.viewport_size != (viewport := beside.viewport_size if beside else _viewport(size)):
            page.set_viewport_size(viewport)
        seeding = [] if seed is None else [f"{SEEDED_RANDOMNESS}({json.dumps(str(seed))})"]
        scripts = *seeding, *([CLOCK] if clock else []), *self._scripts, *scripts
        page.add_init_script("".join(f"{{ {script}\n}}" for script in scripts))
        page.goto(url, wait_until="commit")
        return wait_ready(page) if wait else page

    def expect_error(self, text):
        """Lets errors that contain this text pass, in a test that provokes them."""
        self.expected.append(text)

    def dismiss(self, page):
        """Closes all pages of a visitor who will not come back."""
        self._farewells.pop(page.context).close()

    def close(self):
        while self._farewells:
            self._farewells.popitem()[1].close()
        unexpected = [text for text in self.problems if not any(known in text for known in self.expected)]
        assert not unexpected, "errors in the page:\n" + "\n".join(unexpected)

    def _new_context(self, size, touch=False, service_workers=False, **options):
        options = {"locale": "en-US", **self.defaults, **options}
        options["service_workers"] = "allow" if service_workers else "block"
        if self._profiles:
            profile = self._profiles.take(_viewport(DESKTOP), touch, **options)
            self._borrowed[profile.context] = profile
            context, close = profile.context, partial(self._profiles.give_back, profile)
        else:
            context = self.browser.new_context(
                viewport=_viewport(size), has_touch=touch, is_mobile=touch, **options
            )
            close = context.close
        context.set_default_timeout(TIMEOUT_MS)
        listeners = {
            "weberror": lambda event: self.problems.append(event.error.stack or event.error.message),
            "console": self._check_message,
            "request": lambda request: self._check_host(request.url),
            "page": lambda page: page.on("websocket", lambda socket: self._check_host(socket.url)),
        }
        farewell = self._farewells[context] = ExitStack()
        for name, listener in listeners.items():
            context.on(name, listener)
            farewell.callback(context.remove_listener, name, listener)
        farewell.callback(close)
        return context

    def _check_message(self, message):
        if message.type == "error":
            self.problems.append(f"{message.text} {message.location['url']}")

    def _check_host(self, url):
        host = urlsplit(url).hostname
        if host and host not in self.hosts:
            self.problems.append(f"a request to another host: {url}")
