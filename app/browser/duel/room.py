"""A seat at a table, connected: it joins the session to the line, the clock, storage and the lobby.

A room does not need a screen. It stays open behind others while it waits for a guest or for a result.
"""

from collections.abc import Callable
from enum import Enum, auto

from js import document, window

from ...match.duel_status import Stage, is_unconfirmed, stage_of
from ...rules.setup import Game, Options
from ...sync.greeting import Verdict, digest
from ...sync.race import Race
from ...sync.routing import Route, Status
from ...sync.session import GUEST, OPENER, Session
from ..dom import now, random_hex
from ..net.line import Line
from ..pacing import RESTING_MS, Ticker
from ..scope import Scope, Watchers, forever
from ..storage import profile
from . import keeping
from .vacancy import Vacancy

_TICK_MS = 100
_AT_REST_AFTER_MS = 1000
_LAST_WORDS_MS = 1000  # for them to leave the browser before the line closes

# The open rooms of this page, by their secrets.
rooms: dict[str, "Room"] = {}


class News(Enum):
    ARRIVED = auto()
    DEALT = auto()
    RESULT = auto()
    REMATCH_WANTED = auto()


class Room(Scope):
    """Raises Problem if the table is in storage and cannot be read. With `table`, this seat opens it."""

    def __init__(
        self,
        secret: str,
        on_news: Callable[["Room", News], object],
        table: tuple[Game, Options] | None = None,
        max_level: int | None = None,
    ) -> None:
        super().__init__()
        kept = keeping.load(secret, self._transmit)
        self.was_kept = kept is not None
        if not kept:
            session = Session(OPENER if table else GUEST, random_hex(16), self._transmit, now())
            if table:
                session.set_table(*table)
            kept = keeping.Kept(secret, session, max_level)
        self.secret, self.session = secret, kept.session
        self.is_shown = False
        self._keeper = keeping.Keeper(kept)
        self._on_news = on_news
        self._watchers = Watchers()
        self._round = self.session.round
        self._known_visitor = self._known_wish = ""
        self._ticker = Ticker(self, self._tick)
        self._is_closing = False
        self.session.visible = not document.hidden
        self.session.me = self.session.me._replace(name=profile.nickname(), rating=profile.rating())
        self._keeper.save_changes()
        self.line = Line(
            self,
            secret,
            digest(self.session.private, "token"),
            on_open=self._connect,
            on_message=self._receive,
            on_close=self._disconnect,
        )
        self.vacancy = Vacancy(self, self.line, self.session, kept.max_level)
        rooms[secret] = self
        self.on_close(lambda: rooms.pop(secret))
        self.line.watch(self, self.update)
        self.listen(document, "visibilitychange", lambda event: self._follow_visibility())
        self.listen(window, "pagehide", lambda event: self._save())
        self._set_pace()

    @property
    def is_taken_over(self) -> bool:
        return self.line.status is Status.TAKEN_OVER

    @property
    def is_usable(self) -> bool:
        return not (self.closed or self._is_closing or self.is_taken_over)

    def watch(self, scope: Scope, on_change: Callable[[], object]) -> None:
        """Calls `on_change` after each event, whether or not it changed anything."""
        self._watchers.add(scope, on_change)

    def follow(self, scope: Scope, refresh: Callable[[], object]) -> None:
        """As `watch`, and once at the start."""
        self.watch(scope, refresh)
        refresh()

    def close_when(self, scope: Scope, is_due: Callable[[], bool]) -> None:
        self.watch(scope, lambda: scope.close() if is_due() else None)

    # What the player does

    def introduce(self) -> None:
        self.session.introduce(profile.nickname(), profile.rating())

    def get_ready(self) -> None:
        self.introduce()
        self.session.get_ready(now())
        self.update()

    def start_alone(self) -> None:
        self.session.start_alone(now())
        self.update()

    def leave(self) -> None:
        """Resigns, if need be. The room closes once neither player needs anything from it."""
        self.session.leave(now())
        self._save()
        self._file_unconfirmed()
        self.update()

    def give_up(self) -> None:
        """Leaves for good. Only a resignation is still delivered."""
        if stage_of(self.session) is Stage.PLAYING:
            self.leave()
        else:
            self.discard()

    def suspend(self) -> None:
        """Closes the room as a closed tab would. The table stays in storage."""
        self._save()
        self.close()

    def discard(self) -> None:
        """Gives the table up, whatever it still waits for."""
        if not (self._is_closing or self.closed):
            self.session.leave(now())
            if not self.is_taken_over:
                self._keeper.file_unconfirmed()
                keeping.forget(self.secret)
            self._is_closing = True
            self.vacancy.close()
            forever.later(_LAST_WORDS_MS, self._hang_up)

    def file_result(self) -> None:
        if self.is_usable and self._keeper.file_result():
            self._save()
            self._on_news(self, News.RESULT)

    def update(self) -> None:
        session = self.session
        if self.closed or self._is_closing:
            return
        if self.is_taken_over:
            session.stop()
        else:
            self.vacancy.follow()
            self._tell_news()
        self._watchers.tell()
        if not self.is_shown:
            self._close_if_done()
        self._set_pace()

    # What the line and the clock do

    def _transmit(self, text: str) -> None:
        self.line.send(text)

    def _connect(self, route: Route) -> None:
        self.session.connect(random_hex(16), now())
        self.update()

    def _receive(self, text: str) -> None:
        was_stranger = self.session.verdict is Verdict.STRANGER
        self.session.receive(text, now())
        if self.session.verdict is Verdict.STRANGER and not was_stranger:
            self.later(0, self.line.dismiss)
        self.update()

    def _disconnect(self) -> None:
        self.session.disconnect()
        self.update()

    def _follow_visibility(self) -> None:
        self.session.set_visible(not document.hidden, now())
        self._save()  # a phone may end a hidden page without another word

    def _tick(self) -> None:
        session = self.session
        session.tick(now())
        if session.silent:
            self.line.report_silence()
        self.update()
        # Storage is slow, so it is written here and not between a move and its drawing.
        if self.is_usable:
            self._keeper.save_changes()
        self._file_unconfirmed()

    def _file_unconfirmed(self) -> None:
        session = self.session
        if self.is_usable and (is_unconfirmed(session) or (not session.bound and session.round)):
            self._keeper.file_unconfirmed()

    def _set_pace(self) -> None:
        session, round = self.session, self.session.round
        stopped = isinstance(round, Race) and round.stopped_for > _AT_REST_AFTER_MS
        at_rest = not round or round.result or stopped or session.halted
        playing = self.is_shown and not at_rest
        is_busy = playing or (self.line.route and not session.silent)
        self._ticker.set_pace(_TICK_MS if is_busy else RESTING_MS)

    def _save(self) -> None:
        if self.is_usable:
            self._keeper.save()

    def _tell_news(self) -> None:
        session, series = self.session, self.session.series
        if not series:
            return
        self.file_result()
        if session.round is not self._round:
            self._round = session.round
            self._on_news(self, News.DEALT)
        if not session.opponent:
            self._known_visitor = ""
        elif session.met and not session.bound and self._known_visitor != session.opponent.key:
            self._known_visitor = session.opponent.key
            self._on_news(self, News.ARRIVED)
        wish = series.dealer.their_commit
        if session.round and wish and wish != self._known_wish and not session.leaving:
            self._known_wish = wish
            self._on_news(self, News.REMATCH_WANTED)

    def _close_if_done(self) -> None:
        session = self.session
        abandoned = session.leaving or session.they_left or session.fault
        refused = self.line.status is Status.FULL and not session.bound
        if self.is_taken_over:
            self.close()
        elif refused or (abandoned and stage_of(session) is Stage.SETTLED):
            self.discard()

    def _hang_up(self) -> None:
        if not self.closed:
            self.line.leave()
            self.close()
