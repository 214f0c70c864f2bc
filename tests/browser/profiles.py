"""Browser contexts that outlast a test, since a new one spends most of a page's start on compiling."""

from urllib.parse import urlsplit

# With this, all pages of a context share the process of its first page, and so the code compiled there.
ONE_PROCESS = "--process-per-site"
# The browser forgets compiled WebAssembly as soon as no page holds it.
_HOLD_INTERPRETER = """async () => {
  const page = new DOMParser().parseFromString(await (await fetch("/")).text(), "text/html");
  const {url} = JSON.parse(page.getElementById("plan").textContent).downloads.wasm;
  window.interpreter = await WebAssembly.compileStreaming(fetch(url));
}"""
# The file is too large for a context's cache, and passing it through the page again is a fifth of a start.
_BORROW_INTERPRETER = """if (opener?.interpreter) {
  const interpreter = structuredClone(opener.interpreter), fetchReally = fetch;
  window.opener = null;
  window.fetch = async (address, options) => {
    const {url, size} = JSON.parse(document.getElementById("plan").textContent).downloads.wasm;
    if (address !== url) return fetchReally(address, options);
    const body = new ReadableStream({start: stream => (stream.enqueue({length: size}), stream.close())});
    return Object.assign(new Response(), {clone: () => ({body})});
  };
  WebAssembly.compileStreaming = async () => interpreter;
}"""
_NO_SERVICE_WORKER = "if (window.ServiceWorker) ServiceWorkerContainer.prototype.register = async () => {};"
# All but the cache storage, which without a service worker has only the snapshot of Python.
_PLAYERS_STORAGE = "cookies,local_storage,indexeddb"
_MOST_IDLE = 7  # each takes about 400 MB


def origin_of(url):
    return urlsplit(url)._replace(path="", query="", fragment="").geturl()


class Profile:
    """A context, and a page in it that only keeps its process alive.

    Only `touch` is fixed. What else a visitor asks of a context is given to each of their pages.
    """

    def __init__(self, browser, familiar, viewport, touch):
        self.touch = touch
        self._origins, self._familiar = set(), [origin_of(url) for url in familiar]
        self.context = browser.new_context(viewport=viewport, has_touch=touch, is_mobile=touch)
        self._keeper = self.context.new_page()
        self._keeper.goto(familiar[0] + "healthz")
        self._keeper.evaluate(_HOLD_INTERPRETER)
        self._keeper.on("crash", lambda keeper: keeper.close())
        self._devtools = self.context.new_cdp_session(self._keeper)
        self.context.on("page", lambda page: page.on("framenavigated", self._note_origin))

    @property
    def pages(self):
        return [page for page in self.context.pages if page is not self._keeper]

    @property
    def is_alive(self):
        """A test may crash the process, or close the whole context to make a visitor vanish."""
        return not self._keeper.is_closed()

    @property
    def has_fake_clock(self):
        """A context never gives one back."""
        return self._keeper.evaluate("!Date.now.toString().includes('[native code]')")

    def lend(self, locale, service_workers, reduced_motion=None, timezone_id="", permissions=None):
        self._wipe()
        self._locale, self._service_workers, self._reduced_motion = locale, service_workers, reduced_motion
        # These two hold for the whole process.
        self._devtools.send("Emulation.setTimezoneOverride", {"timezoneId": timezone_id})
        self._devtools.send("Emulation.setLocaleOverride", {"locale": locale})
        if permissions:
            self.context.grant_permissions(permissions)

    def new_page(self, url):
        # Only for a visitor's first tab: before a later one, the process may have been crashed.
        can_borrow = not self._origins and origin_of(url) == self._familiar[0]
        page = self._open_from_keeper() if can_borrow else self.context.new_page()
        languages = {"userAgent": "", "acceptLanguage": self._locale}
        self.context.new_cdp_session(page).send("Emulation.setUserAgentOverride", languages)
        page.emulate_media(reduced_motion=self._reduced_motion)
        if self._service_workers == "block":
            page.add_init_script(_NO_SERVICE_WORKER)
        return page

    def _open_from_keeper(self):
        with self._keeper.expect_popup() as opened:
            self._keeper.evaluate("void open()")
        opened.value.add_init_script(_BORROW_INTERPRETER)
        return opened.value

    def _wipe(self):
        for origin in self._origins:
            keeps_snapshot = origin in self._familiar and self._service_workers == "block"
            kinds = _PLAYERS_STORAGE if keeps_snapshot else "all"
            self._devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": kinds})
        if self._origins - {self._familiar[0]}:
            self._devtools.send("Network.clearBrowserCache")  # another host may get the same port
        self._origins.clear()

    def _note_origin(self, frame):
        if frame.url.startswith("http"):
            self._origins.add(origin_of(frame.url))


class Profiles:
    """Lends contexts that know the game at the `familiar` addresses, but hold nothing of a player.

    The first address must be a running server.
    """

    def __init__(self, browser, *familiar):
        self.browser, self._familiar = browser, familiar
        self._idle = []

    def take(self, viewport, touch, **wishes):
        profile = next((idle for idle in reversed(self._idle) if idle.touch == touch), None)
        if profile:
            self._idle.remove(profile)
        else:
            profile = Profile(self.browser, self._familiar, viewport, touch)
        # Wiped only now, since a page that closes may store something as its last act.
        profile.lend(**wishes)
        return profile

    def give_back(self, profile):
        if profile.is_alive and not profile.has_fake_clock:
            for page in profile.pages:
                page.close()
            profile.context.set_offline(False)
            profile.context.clear_permissions()
            self._idle.append(profile)
        else:
            profile.context.close()
        if len(self._idle) > _MOST_IDLE:
            self._idle.pop(0).context.close()
