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
# All but the cache storage, which has the snapshot of Python and nothing of a player.
_PLAYERS_STORAGE = "cookies,local_storage,indexeddb"
_MOST_IDLE = 6  # each takes about 400 MB


def origin_of(url):
    return urlsplit(url)._replace(path="", query="", fragment="").geturl()


class Profile:
    """A context, and a page in it that only keeps its process alive."""

    def __init__(self, browser, home, options):
        self.options = options
        self._origins, self._home = set(), origin_of(home)
        self.context = browser.new_context(**options)
        self._keeper = self.context.new_page()
        self._keeper.goto(home + "healthz")
        self._keeper.evaluate(_HOLD_INTERPRETER)
        self._devtools = self.context.new_cdp_session(self._keeper)
        self.context.on("page", lambda page: page.on("framenavigated", self._note_origin))

    @property
    def pages(self):
        return [page for page in self.context.pages if page is not self._keeper]

    @property
    def is_alive(self):
        """A test may close a whole context, for a visitor who vanishes without a word."""
        return not self._keeper.is_closed()

    def wipe(self):
        for origin in self._origins:
            keeps_snapshot = origin == self._home and self.options["service_workers"] == "block"
            kinds = _PLAYERS_STORAGE if keeps_snapshot else "all"
            self._devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": kinds})
        if self._origins - {self._home}:
            self._devtools.send("Network.clearBrowserCache")  # another host may get the same port
        self._origins.clear()

    def _note_origin(self, frame):
        if frame.url.startswith("http"):
            self._origins.add(origin_of(frame.url))


class Profiles:
    """Lends contexts that have been to the game at `home` before, but hold nothing of any player."""

    def __init__(self, browser, home):
        self.browser, self._home = browser, home
        self._idle = []

    def take(self, options):
        profile = next((idle for idle in reversed(self._idle) if idle.options == options), None)
        if not profile:
            return Profile(self.browser, self._home, options)
        self._idle.remove(profile)
        # Only now, since a page that closes may store something as its last act.
        profile.wipe()
        return profile

    def give_back(self, profile):
        if profile.is_alive:
            for page in profile.pages:
                page.close()
            profile.context.set_offline(False)
            profile.context.clear_permissions()
            self._idle.append(profile)
        if len(self._idle) > _MOST_IDLE:
            self._idle.pop(0).context.close()
