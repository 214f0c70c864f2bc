"""A seat in a room: it joins a duel to its line, to the lobby and to storage.

A room needs no screen. It stays open behind others while it waits for a guest or for a result.
After each call, carry out what `take_events` returns. Screens read `view`, and nothing else.
"""

from collections.abc import Callable
from enum import Enum, auto
from math import inf

from ..formats.links import room_id
from ..play.match import File, Save
from ..play.race import Race
from ..play.round import Round
from .asides import Asides
from .duel import Duel
from .duel_stage import stage_of
from .events import Command, Do, Machine, ToService
from .filing import Filing, has_unfiled_result
from .free_seat import FreeSeat, lobby_table
from .line import Line
from .listing import Listing
from .lobby import OpenTable
from .peer import PeerState, digest
from .room_news import NewsWatcher
from .room_view import can_grow, room_view, topic_of
from .routes import Aside, Closed, Identity, Opened, Received
from .runs.side import RunEvent
from .runs.sides import runs_for
from .sealed.guest import GuestSeating
from .sealed.opener import OpenerSeating
from .sealed.seating import CarrierLost, Change, Seating, ToLine
from .view import News, RoomView, Route, Stage, Status, Topic, Welcome

_TICK_MS, _RESTING_MS = 100, 1000
_AT_REST_AFTER_MS = 1000
_LAST_WORDS_MS = 1000  # for them to leave the browser before the line closes
_REUNION_AFTER_MS = 3_600_000
_HICCUP_MS = 300  # a change of route pauses the round too, but is over before anybody could read why


class RoomState(Enum):
    UNSEEN = auto()
    SHOWN = auto()
    MOVED = auto()  # shown, but another tab has taken the seat
    CLOSING = auto()
    CLOSED = auto()


# By state, where each thing that can happen leads. All else leaves the state as it is.
_TRANSITIONS = {
    RoomState.UNSEEN: {"show": RoomState.SHOWN, "discard": RoomState.CLOSING, "move": RoomState.CLOSED},
    RoomState.SHOWN: {"hide": RoomState.UNSEEN, "discard": RoomState.CLOSING, "move": RoomState.MOVED},
    RoomState.MOVED: {"hide": RoomState.CLOSED, "discard": RoomState.CLOSED},
    RoomState.CLOSING: {},
    RoomState.CLOSED: {},
}

RoomEvent = Command | Save | File | News | RunEvent


class Room(Machine[RoomEvent]):
    """`max_level` is None for a private table. `random()` returns 32 random hexadecimal digits.

    Without `seating`, `code` is a bare secret, and the service keeps the seats.
    """

    def __init__(
        self,
        code: str,
        duel: Duel,
        max_level: int | None,
        webrtc: bool,
        random: Callable[[], str],
        now: float,
        seating: Seating | None = None,
    ) -> None:
        super().__init__()
        self.state = RoomState.UNSEEN
        self.duel, self.max_level, self._random = duel, max_level, random
        self.seating, self._code = seating, code
        token = digest(duel.private, "token")
        self.seat_name = seating.seats.key.fingerprint if seating else room_id(code + token)[:16]
        self.line = Line(Identity(random()[:16], self.seat_name, webrtc), token)
        self.asides = Asides(is_private=max_level is None)
        self._runs = runs_for(seating, is_public=max_level is not None)
        table = self._lobby_table()
        self.listing = Listing(code, table) if table else None
        self._free_seat = FreeSeat(self.line, seating, self.listing, now)
        # Friends who meet again begin in the waiting room, and not at their last result.
        is_reunion = duel.leaving or (seating and seating.unused_for() > _REUNION_AFTER_MS)
        self._past_round = duel.round if is_reunion and duel.round and duel.round.result else None
        duel.they_left &= not (self._past_round or (seating and not duel.round))
        self._is_forgotten = False
        self._news, self._filing = NewsWatcher(), Filing()
        self._close_at, self._played_at = inf, -inf

    @property
    def code(self) -> str:
        return self.seating.code if self.seating else self._code

    @property
    def round(self) -> Round | None:
        """The round to show."""
        return None if self.duel.round is self._past_round else self.duel.round

    @property
    def is_kept(self) -> bool:
        return self.duel.bound or bool(self.seating and self.seating.seats.guest)

    @property
    def is_usable(self) -> bool:
        return self.state in (RoomState.UNSEEN, RoomState.SHOWN)

    @property
    def tick_ms(self) -> int:
        """How often `tick` must be called. A page that only waits should cost no power."""
        duel, round = self.duel, self.duel.round
        has_stopped = isinstance(round, Race) and round.stopped_for > _AT_REST_AFTER_MS
        plays = (
            self.state is RoomState.SHOWN and round and not (round.result or round.is_halted or has_stopped)
        )
        is_talking = self.line.route and not duel.peer.is_silent
        seeks_route = self.line.status in (Status.JOINING, Status.CONNECTED, Status.RECONNECTING)
        return _TICK_MS if plays or is_talking else 2 * _TICK_MS if seeks_route else _RESTING_MS

    def tick(self, now: float) -> None:
        self.line.tick(now)
        self.duel.tick(now)
        self._watch_opponent(now)
        if self.duel.peer.is_silent:
            self.line.report_silence(now)
        if self.seating:
            self.seating.tick(now)
        if now >= self._close_at and (not self.seating or self.seating.has_left(now)):
            if self._is_forgotten:
                self.line.leave()
            self._follow_line(now)
            self._enter(RoomState.CLOSED, now)
        # Storage is slow, so it is written here, and not between a move and its drawing.
        self._store(now)
        if self.state is RoomState.UNSEEN and self._is_done():
            self._put_away(now)

    def witness_since(self, now: float) -> float | None:
        """Since when a server has seen the opponent gone, or None."""
        return (self.seating or self.line).witness_since(now)

    def take_events_at(self, now: float) -> list[RoomEvent]:
        """Lets the line, the duel and the lobby act on each other, and returns what is left to do."""
        self._follow_line(now)
        if self.is_usable:
            self._follow_runs(now)
            self._follow_free_seat(now)
            self._inform_seating()
            self._tell_news(now)
            self._follow_line(now)
        return self.take_events()

    def take_texts(self, now: float) -> list[RoomEvent]:
        """As `take_events_at`, but only what sends the player's latest actions on their way."""
        self._follow_line(now)
        return self.take_events()

    # What the player and the page do

    def show(self, now: float) -> None:
        self.duel.set_attended(True)
        self._happen("show", now)
        if self.seating:
            self.save(now)

    def hide(self, now: float) -> None:
        if self.seating:
            self.save(now)
        self._happen("hide", now)
        self.duel.set_attended(False)
        if stage_of(self.duel) is Stage.JOINING or self._is_done():
            self._put_away(now)

    def save(self, now: float) -> None:
        if self.seating and self.state is RoomState.SHOWN:
            self.seating.note_use()
        if self.duel.match:
            self.duel.match.note_change()
        elif self.is_usable:
            self._events.append(Save())
        self._store(now)

    def leave(self, now: float) -> None:
        """Resigns, if need be. The room closes once neither player needs anything from it."""
        self.duel.leave(now)
        self._store(now)

    def give_up(self, now: float) -> None:
        """Leaves for good. Only a resignation is still delivered."""
        if isinstance(self.seating, OpenerSeating):
            self.seating.close_table()
        (self.leave if stage_of(self.duel) is Stage.PLAYING else self.discard)(now)

    def suspend(self, now: float) -> None:
        """Closes the room as a closed tab would. The table stays in storage."""
        if self.is_usable:
            self.save(now)
            self._enter(RoomState.CLOSED, now)

    def discard(self, now: float) -> None:
        """Gives the table up, whatever it still waits for."""
        if self.is_usable:
            self.duel.leave(now)
            self._events += self._filing.stand_in(self.duel)
            if isinstance(self.seating, OpenerSeating):
                self.seating.close_table()
                self._follow_runs(now)
            self._is_forgotten = True
            self._events.append(Do.FORGET)
        self._happen("discard", now)

    def send_away(self, now: float) -> None:
        if isinstance(self.seating, OpenerSeating):
            self.seating.send_away()
        else:
            self._free_seat.dismiss(self.duel, now)

    def replace_link(self, now: float) -> None:
        if isinstance(self.seating, OpenerSeating):
            self.seating.replace_link()

    def answer_request(self, key: str, gives_seat: bool, now: float) -> None:
        """Giving a seat that was kept leaves a round in play unfinished."""
        if isinstance(self.seating, OpenerSeating) and self.duel.match:
            if gives_seat:
                self.seating.give_seat(key, self.duel.match.tally)
            else:
                self.seating.refuse(key)

    def ask_for_seat(self, now: float) -> None:
        if isinstance(self.seating, GuestSeating):
            self.seating.ask_for_seat(self.duel.me.name)

    def ask_to_watch(self, now: float) -> None:
        if isinstance(self.seating, GuestSeating):
            self.seating.ask_to_watch()

    def view(self, now: float) -> RoomView:
        topic, listed = self._topic(now), self.listing.state if self.listing else None
        view = room_view(
            self.duel,
            self.line,
            self.seating,
            topic=topic,
            listed=listed,
            code=self.code,
            is_kept=self.is_kept,
            asides=self.asides,
        )._replace(partner_code=self.listing.partner_code if self.listing else "")
        return self._runs.add_to(view, now)

    def _put_away(self, now: float) -> None:
        """Closes the room. The table stays in storage if its link can still seat this player."""
        seats = self.seating.seats if self.seating else None
        is_visitor = seats and not seats.is_opener  # its key says whether it was sent away
        if self.duel.fault or (seats and seats.is_closed) or not (self.is_kept or is_visitor):
            self.discard(now)
        elif self.is_usable:
            self.duel.leave(now)
            self.save(now)
            self._happen("discard", now)

    def _watch_opponent(self, now: float) -> None:
        # Asking for a witness makes the page ping its servers, so it asks only while that can bring a claim.
        duel, race = self.duel, self.duel.round
        asks = isinstance(race, Race) and race.paused and duel.witness.has_stayed and not race.has_ended
        duel.watch(self.line.is_in_room, self.witness_since(now) if asks else None, now)
        if asks and not self.line.route:
            self.line.report_silence(now)  # the channel may have closed because this page was cut off

    def _topic(self, now: float) -> Topic:
        if self.state is RoomState.MOVED:
            return Topic.MOVED
        topic = topic_of(self.duel, self.round, self.line.status)
        if topic is Topic.NONE:
            self._played_at = now
        is_hiccup = topic in (Topic.PAUSE, Topic.UNCONFIRMED) and now - self._played_at < _HICCUP_MS
        return Topic.NONE if is_hiccup else topic

    def _happen(self, cause: str, now: float) -> None:
        self._enter(_TRANSITIONS[self.state].get(cause, self.state), now)

    def _enter(self, state: RoomState, now: float) -> None:
        if state is not self.state:
            self.state = state
            if not self.is_usable:
                self._free_seat.unlist(self.duel)
                self._events += self._free_seat.take_events()
            self._close_at = now + _LAST_WORDS_MS if state is RoomState.CLOSING else inf
            if self.seating and state is RoomState.CLOSING:
                self.seating.leave(now)
            if state is RoomState.CLOSED:
                self._events.append(Do.CLOSE)

    def _follow_line(self, now: float) -> None:
        self._hear_seating(now)
        self._hear_line(now)
        self._send_texts(now)
        self._hear_line(now)
        if not self.line.is_in_room:
            self.duel.watch(False, None, now)
        if self.line.status is Status.TAKEN_OVER and self.is_usable:
            self._happen("move", now)
            self.duel.halt()

    def _hear_line(self, now: float) -> None:
        duel = self.duel
        for event in self.line.take_events():
            match event:
                case Opened():
                    duel.set_attended(self.state is RoomState.SHOWN)
                    duel.connect(self._random(), now)
                    self.asides.connect()
                case Aside(text):
                    self.asides.hear(text, duel, now)
                case Closed():
                    duel.disconnect()
                case Received(text) if duel.peer.is_open:
                    duel.receive(text, now)
                    if duel.peer.state is PeerState.STRANGER:
                        self._send_texts(now)
                        self.line.dismiss(now)
                case ToService(message) if self.seating:
                    self.seating.send(message)
                case Do.CHECK_SERVICE if self.seating:
                    self.seating.check()
                case Do.ENTER_ROOM if self.seating:
                    pass  # it has entered by itself
                case Do.EXIT_ROOM if self.seating:
                    self.seating.close()
                case _ if not isinstance(event, Received):
                    self._events.append(event)

    def _hear_seating(self, now: float) -> None:
        for event in self.seating.take_events() if self.seating else ():
            match event:
                case _ if self.state in (RoomState.MOVED, RoomState.CLOSED):
                    return
                case ToLine(message):
                    self.line.hear_service(message, now)
                case CarrierLost(is_missing):
                    self.line.service_lost(is_missing, now)
                case Change.SEATS:
                    self.save(now)
                case Change.SEAT_LOST:
                    self.duel.unseat()
                    self.line.drop_channel(now)
                case Change.DUEL:
                    self._begin_new_duel(now)
                case Change.SEAT_WANTED:
                    self._events.append(News.SEAT_WANTED)
            # So that what one visitor has said is dealt with before the next one sits down.
            self._hear_line(now)

    def _inform_seating(self) -> None:
        duel, match, seating = self.duel, self.duel.match, self.seating
        if seating and match and not duel.round:
            match.earlier_tally = seating.seats.tally
        if isinstance(seating, GuestSeating):
            seating.follow(duel.bound)
        elif isinstance(seating, OpenerSeating) and match:
            has_started = duel.round is not None and not duel.bound
            welcome = Welcome(duel.me.name, duel.me.rating, match.game, match.options, has_started)
            is_direct = self.line.route is Route.DIRECT
            seating.follow(welcome, self.line.router.their_seat if is_direct else None, duel.bound)
            seating.offer_watching(can_grow(duel, seating, self.asides))

    def _follow_runs(self, now: float) -> None:
        events = self._runs.follow(self.duel, now)
        if self._runs.is_round_spent(self.duel):
            self._begin_new_duel(now)
            self.line.reconnect(now)
        self._events += events

    def _begin_new_duel(self, now: float) -> None:
        """For a seat's new browser, which has none of the old one's secrets, and after a run's result."""
        old = self.duel
        self._events += self._filing.stand_in(old)
        old.halt()
        self.duel = duel = Duel(old.seat, self._random(), now)
        duel.me = duel.me._replace(name=old.me.name, rating=old.me.rating)
        duel.set_visible(old.peer.is_visible, now)
        duel.set_attended(old.is_attended)
        if old.match:
            duel.set_table(old.match.game, old.match.options)
        self._past_round = None

    def _send_texts(self, now: float) -> None:
        for text in self.duel.take_texts():
            self.line.send(text)
        self.asides.follow(self.duel, now)
        for text in self.asides.take_events():
            self.line.router.send_aside(text)

    def _follow_free_seat(self, now: float) -> None:
        is_free = not self.is_kept and stage_of(self.duel) is Stage.INVITING
        self._free_seat.follow(self.duel, is_free, self.code, self._lobby_table(), now)
        self._events += self._free_seat.take_events()

    def _lobby_table(self) -> OpenTable | None:
        if self.max_level is None or self._runs.is_answered:
            return None
        return lobby_table(self.duel, self.max_level, self._runs.is_listed, self.asides.me.avatar)

    def _tell_news(self, now: float) -> None:
        if has_unfiled_result(self.duel):
            self._store(now)
        self._events += self._news.look(self.duel)

    def _store(self, now: float) -> None:
        if self.is_usable and self.duel.match:
            self._inform_seating()  # a duel must not be stored as bound without the key that it is bound to
            self._events += self._filing.store(self.duel, now)

    def _is_done(self) -> bool:
        duel = self.duel
        is_refused = self.line.status is Status.FULL and not duel.bound
        is_abandoned = duel.leaving or duel.they_left or duel.fault
        return is_refused or bool(is_abandoned and stage_of(duel) is Stage.SETTLED)
