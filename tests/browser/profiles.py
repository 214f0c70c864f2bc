"""Browser contexts that outlast a test, since a new one spends most of a page's start on compiling."""

from urllib.parse import urlsplit

from tests.browser.keepers import Keeper

# With this, all pages of a context share the process of its first page, and so the code compiled there.
ONE_PROCESS = "--process-per-site"
_NO_SERVICE_WORKER = "if (window.ServiceWorker) ServiceWorkerContainer.prototype.register = async () => {};"
_MOST_IDLE = 7  # each takes about 400 MB


def origin_of(url):
    return urlsplit(url)._replace(path="", query="", fragment="").geturl()


class Profile:
    """A context. Only `touch` is fixed: what else a visitor asks of one is given to each of their pages."""

    def __init__(self, browser, homes, head_start, viewport, touch):
        self.touch, self.has_crashed = touch, False
        self.context = browser.new_context(viewport=viewport, has_touch=touch, is_mobile=touch)
        self._homes, self._head_start = {origin_of(url): url for url in homes}, head_start
        self._keepers, self._origins = {}, set()
        self._first = self._keeper_at(origin_of(homes[0])).page
        self._devtools = self.context.new_cdp_session(self._first)

    @property
    def pages(self):
        keepers = [keeper.page for keeper in self._keepers.values()]
        return [page for page in self.context.pages if page not in keepers]

    def lend(self, locale, service_workers, reduced_motion=None, timezone_id="", permissions=None):
        self._wipe()
        self._locale, self._reduced_motion = locale, reduced_motion
        self._has_worker = service_workers == "allow"
        # These two hold for the whole process.
        self._devtools.send("Emulation.setTimezoneOverride", {"timezoneId": timezone_id})
        self._devtools.send("Emulation.setLocaleOverride", {"locale": locale})
        if permissions:
            self.context.grant_permissions(permissions)

    def new_page(self, url):
        # A crash takes the keepers with it, since they share the process.
        keeper = None if self.has_crashed else self._keeper_at(origin_of(url))
        # A service worker must show that it has the files itself.
        page = keeper.new_page(with_downloads=not self._has_worker) if keeper else self.context.new_page()
        page.on("framenavigated", self._note_origin)
        page.on("crash", lambda page: setattr(self, "has_crashed", True))
        languages = {"userAgent": "", "acceptLanguage": self._locale}
        self.context.new_cdp_session(page).send("Emulation.setUserAgentOverride", languages)
        page.emulate_media(reduced_motion=self._reduced_motion)
        if not self._has_worker:
            page.add_init_script(_NO_SERVICE_WORKER)
        return page

    def _keeper_at(self, origin):
        if origin in self._homes and origin not in self._keepers:
            self._keepers[origin] = Keeper(self.context, self._homes[origin], self._head_start)
        return self._keepers.get(origin)

    def _wipe(self):
        for origin in self._origins:
            self._devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        if self._origins - {origin_of(self._first.url)}:
            self._devtools.send("Network.clearBrowserCache")  # another host may get the same port
        self._origins.clear()

    def _note_origin(self, frame):
        if frame.url.startswith("http"):
            self._origins.add(origin_of(frame.url))


class Profiles:
    """Lends contexts that hold nothing of a player, but have a head start at each address of `homes`."""

    def __init__(self, browser, homes, head_start):
        self.browser, self._homes, self._head_start = browser, homes, head_start
        self._idle = []

    def take(self, viewport, touch, **wishes):
        profile = next((idle for idle in reversed(self._idle) if idle.touch == touch), None)
        if profile:
            self._idle.remove(profile)
        else:
            profile = Profile(self.browser, self._homes, self._head_start, viewport, touch)
        # Wiped only now, since a page that closes may store something as its last act.
        profile.lend(**wishes)
        return profile

    def give_back(self, profile):
        if profile.has_crashed:
            profile.context.close()
            return
        for page in profile.pages:
            page.close()
        profile.context.set_offline(False)
        profile.context.clear_permissions()
        self._idle.append(profile)
        if len(self._idle) > _MOST_IDLE:
            self._idle.pop(0).context.close()
