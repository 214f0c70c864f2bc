"""The links of the star: one ordered pipe to each page at the other end, direct or by the carrier."""

from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from math import inf
from typing import NamedTuple

from ...core.errors import Problem
from ...formats.table_link import SECRET_BYTES, TableLink, parse_link
from ..carriers import events as told
from ..events import Do, Json, Machine, ToChannel, ToDialler
from ..routes import Closed, Identity, Opened, Received, Router, Transmit
from ..sealed import invitation
from ..sealed.connection import Connection
from ..sealed.greetings import Connected, Disconnected, Said
from ..sealed.lines import read_line, write_line
from ..sealed.seats import remember
from ..sealed.signals import DESCRIPTIONS_KEPT, SIGNALS, read_signal, send_signal
from ..sealed.visit import Platform, Visit
from ..view import Route, Status
from .saved import SavedParty

# A visitor's page begins as a duel's. One that knows no parties sits down, and hears that it is out of date.
_WELCOME = write_line({"type": "seat", "answer": "seated", "moves": 0, "tally": [0, 0, 0], "party": True})
_DEAD_AFTER_MS = 15_000
_CHECK_GAP_MS = 3000


class OnLink(NamedTuple):
    """`Do.CLOSE` says that the link is gone, with its channel."""

    key: str
    event: Opened | Received | Closed | ToChannel | ToDialler | Do


class _Link:
    def __init__(self, me: Identity, now: float) -> None:
        self.router = Router(me)
        # The latest is in use. After a reload there may be two for a while.
        self.connections: list[Connection] = []
        self.descriptions: deque[str] = deque(maxlen=DESCRIPTIONS_KEPT)
        self.heard_at = now


class Links(Machine[OnLink]):
    """Await `work` whenever `due_at` has come, and never twice at once."""

    def __init__(
        self, platform: Platform, saved: SavedParty, webrtc: bool, random: Callable[[], str]
    ) -> None:
        super().__init__()
        self._platform, self._key, self._webrtc, self._random = platform, saved.key, webrtc, random
        self.table_link, self.code = saved.link, saved.link.code
        self.former_codes = list(saved.former_links)
        self._former_visits: list[Visit] = []  # they stay until their last frames and notes are out
        self._links: dict[str, _Link] = {}
        self.ice_servers: list[Json] = []
        self._checked_at = -inf
        self._enter(saved.term.hub)

    @property
    def due_at(self) -> float:
        due_at = self.visit.due_at
        return min(due_at, *(each.due_at for each in self._former_visits)) if self._former_visits else due_at

    async def work(self) -> None:
        for visit in *self._former_visits, self.visit:
            await visit.work()

    def close(self) -> None:
        for visit in *self._former_visits, self.visit:
            visit.close()

    @property
    def is_replaced(self) -> bool:
        """Whether the hub has left word that the table has another invite link now."""
        note = self.visit.notes.found.get((invitation.KIND, self._hub))
        return note is not None and note.body == invitation.REPLACED

    @property
    def keys(self) -> list[str]:
        return list(self._links)

    def route(self, key: str) -> Route | None:
        current = self._links[key].router.current if key in self._links else None
        return current.route if current else None

    def gone_since(self, key: str, now: float) -> float | None:
        """Since when the carrier has seen that page gone."""
        carrier, visitor = self.visit.carrier, self._last_met.get(key)
        if not (carrier and visitor) or (key in self._links and self._links[key].connections):
            return None
        return carrier.witness_since(visitor, now)

    def missed_since(self, key: str, now: float) -> float | None:
        """As `gone_since`, but also for a page that has not been here since this one was loaded."""
        return self.gone_since(key, now) if key in self._last_met else self._reached_at

    def change_hub(self, hub: str) -> None:
        self.visit.close()
        for key in self.keys:
            self._drop(key)
        self._enter(hub)

    def replace_table_link(self, staying: Collection[str], now: float) -> None:
        """For the hub. Only the pages with these keys are told the new one, if they are here."""
        new = self.table_link._replace(secret=self._platform.crypto.random(SECRET_BYTES))
        for key, link in list(self._links.items()):
            if key not in staying:
                self._drop(key)
            elif link.connections:
                link.connections[-1].send(write_line({"type": "link", "code": new.code}))
        self.visit.notes.put(invitation.KIND, invitation.REPLACED)
        self.move_to(new, now, for_good=True)

    def move_to(self, new: TableLink, now: float, for_good: bool) -> None:
        """Direct channels stay open meanwhile. A link that is known to have been replaced leads nowhere."""
        if new.table_id != self.table_link.table_id or new.code in (self.code, *self.former_codes):
            return
        if for_good:
            remember(self.former_codes, self.code)
        self.visit.leave(now)
        self._former_visits.append(self.visit)
        self.table_link, self.code = new, new.code
        for key, link in self._links.items():
            link.connections = []
            self._use_latest(key, link, now)
        self._enter(self._hub)

    def tick(self, now: float) -> None:
        for visit in [visit for visit in self._former_visits if visit.has_left(now)]:
            self._former_visits.remove(visit)
            visit.close()
        for key, link in list(self._links.items()):
            link.router.tick(now)
            if not link.connections and now - link.heard_at >= _DEAD_AFTER_MS:
                self._drop(key)

    def send(self, key: str, text: str) -> None:
        if link := self._links.get(key):
            link.router.send(text)

    def signal(self, key: str, message: Json) -> None:
        link, carrier = self._links.get(key), self.visit.carrier
        if link and link.connections and carrier:
            send_signal(message, link.connections[-1], carrier)

    def report_silence(self, key: str, now: float) -> None:
        """Looks for a route that still works. Call it as often as you like while the silence lasts."""
        link, carrier = self._links[key], self.visit.carrier
        link.router.doubt(now)
        if carrier and link.connections and now - self._checked_at >= _CHECK_GAP_MS:
            self._checked_at = now
            carrier.check()

    def channel_changed(self, key: str, is_up: bool, now: float) -> None:
        if link := self._links.get(key):
            (link.router.path_up if is_up else link.router.path_down)(Route.DIRECT, now)

    def hear_channel(self, key: str, frame: str, now: float) -> None:
        if link := self._links.get(key):
            link.heard_at = now
            link.router.receive(Route.DIRECT, frame, now)

    def take_events_at(self, now: float) -> list[OnLink]:
        visit = self.visit
        for event in visit.take_events():
            if visit is self.visit:
                self._hear_visit(event, now)
        for key, link in self._links.items():
            self._follow_router(key, link)
        return self.take_events()

    def _enter(self, hub: str) -> None:
        # To a visit, the page that greets the others is the opener.
        self.visit = Visit(self._platform, self.table_link._replace(opener=hub), self._key)
        self.status = Status.CONNECTING  # of the carrier
        self._hub, self._is_hub = hub, hub == self._key.fingerprint
        self._last_met: dict[str, str] = {}  # visitor ids, by key
        self._reached_at: float | None = None

    def _drop(self, key: str) -> None:
        del self._links[key]
        self._events += OnLink(key, Closed()), OnLink(key, Do.CLOSE)

    def _hear_visit(self, event: object, now: float) -> None:
        match event:
            case Said(connection, line) if link := self._links.get(connection.key):
                if link.connections[-1:] == [connection]:
                    self._hear_line(connection.key, link, read_line(line), now)
            case Connected(connection):
                self._connected(connection, now)
            case Disconnected(connection) if link := self._links.get(connection.key):
                was_in_use = link.connections[-1:] == [connection]
                link.connections = [each for each in link.connections if each is not connection]
                if was_in_use:
                    self._use_latest(connection.key, link, now)
            case told.Described(visitor, _, sdp):
                for link in self._links.values():
                    if link.connections and link.connections[-1].visitor == visitor:
                        link.descriptions.append(sdp)
            case told.Reached(ice_servers):
                self.status, self.ice_servers, self._reached_at = Status.CONNECTED, ice_servers, now
            case told.Unreachable(for_good):
                self.status, self._reached_at = Status.NO_SERVICE if for_good else Status.RECONNECTING, None
            case told.Busy():
                self.status, self._reached_at = Status.BUSY, None

    def _connected(self, connection: Connection, now: float) -> None:
        key = connection.key
        if key not in self._links:
            self._links[key] = _Link(Identity(self._random()[:16], self._key.fingerprint, self._webrtc), now)
        if self._is_hub:
            connection.send(_WELCOME)
        self._links[key].connections.append(connection)
        self._use_latest(key, self._links[key], now)

    def _use_latest(self, key: str, link: _Link, now: float) -> None:
        link.heard_at = now
        link.router.path_down(Route.RELAY, now)
        if link.connections:
            self._last_met[key] = link.connections[-1].visitor
            link.router.path_up(Route.RELAY, now)

    def _hear_line(self, key: str, link: _Link, message: Json, now: float) -> None:
        kind = message.get("type")
        if kind == "relay" and isinstance(frame := message.get("data"), str):
            link.router.receive(Route.RELAY, frame, now)
        elif kind in SIGNALS and self._webrtc and (signal := read_signal(message, link.descriptions)):
            self._follow_router(key, link)
            self._events.append(OnLink(key, ToDialler(signal)))
        elif kind == "link" and not self._is_hub and isinstance(code := message.get("code"), str):
            with suppress(Problem):
                self.move_to(parse_link(code), now, for_good=True)

    def _follow_router(self, key: str, link: _Link) -> None:
        for event in link.router.take_events():
            match event:
                case Transmit(Route.DIRECT, frame):
                    self._events.append(OnLink(key, ToChannel(frame)))
                case Transmit(_, frame):
                    if link.connections:
                        link.connections[-1].send(write_line({"type": "relay", "data": frame}))
                case Received() | Opened() | Closed() | Do():
                    self._events.append(OnLink(key, event))
                    if isinstance(event, Opened) and self.visit.carrier:
                        self.visit.carrier.count_route(event.route.value)
