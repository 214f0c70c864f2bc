"""The table's time: it ticks the match, counts down to the start, and shows the clock."""

from js import document, navigator
from pyodide.ffi import JsException

from ...core.language import _
from ...play.round import Phase
from ...words.table import clock_face, seconds_left
from ..kit import shell, sound
from ..kit.dom import Element, Shown, attribute_of, el, now, text_of
from ..kit.scope import Scope, forever
from ..kit.volume import mute_button
from .table import Part, Table

_TICK_MS = 100
_RUNNING = (Phase.COUNTDOWN, Phase.PLAYING)


class Clock(Part):
    def __init__(self, table: Table, badge: Element) -> None:
        super().__init__(table)
        self.countdown = el("div.countdown", role="status")
        clock = el("span.clock", role="timer", aria_label=_("Time"))
        table.place("status", el("div.status", clock, badge, mute_button(table)))
        self._text, self._hurry = text_of(clock), attribute_of(clock, "data-hurry")
        self._seconds_to_start = Shown[int](self._count_down)
        self._due = Shown[int | None](self._tick_at)
        self._phase: Phase | None = None
        self._running: Scope | None = None

    def draw(self) -> None:
        table, match = self.table, self.table.match
        if match.phase is not self._phase:
            self._enter(match.phase)
        self._seconds_to_start(seconds_left(0, match.time) if match.phase is Phase.COUNTDOWN else 0)
        self._follow_due()
        text, is_urgent = clock_face(table.view, self.seat, table.shown_seat, match.time)
        self._text(text)
        self._hurry(is_urgent)

    def _enter(self, phase: Phase) -> None:
        table, before, self._phase = self.table, self._phase, phase
        if before in (None, Phase.WAITING) and phase in _RUNNING and table.match.time <= 0:
            table.board.deal()
            sound.play("deal")
        if before is Phase.COUNTDOWN and phase is Phase.PLAYING:
            sound.play("go")
            table.flash(el("div.go", el("span", _("Go!"))), table.board.layout.areas["middle"], 700)
            shell.announce(_("Go!"))
        if self._running and phase not in _RUNNING:
            self._running.close()
            self._running = None
        elif not self._running and phase in _RUNNING:
            self._running = table.child()
            self._running.every(_TICK_MS, self._tick)
            _keep_screen_on(self._running)

    def _tick(self) -> None:
        self.table.match.tick(now())
        self.table.keep_up()
        if not self.table.closed:
            self._follow_due()  # also when the drawing waits

    def _follow_due(self) -> None:
        match = self.table.match
        self._due(match.due if match.phase is Phase.PLAYING else None)

    def _tick_at(self, time: int | None) -> None:
        if time is not None and self._running:
            self._running.later(time - self.table.match.time + 1, self._tick)

    def _count_down(self, seconds: int) -> None:
        self.countdown.replaceChildren(*([el("span", str(seconds))] if seconds else []))
        if seconds:
            sound.play("tick")
            # A regular tick could come up to 100 ms late, and give the opponent a head start.
            self._tick_at((1 - seconds) * 1000)


def _keep_screen_on(scope: Scope) -> None:
    """Until the scope closes. The browser lets go of the lock whenever the page is hidden."""

    async def lock() -> None:
        try:
            held = await navigator.wakeLock.request("screen")
        except JsException:
            return  # The page is hidden, or the device is saving power.
        scope.on_close(lambda: held.release())

    # A request cannot be withdrawn. Its task outlasts the scope, so that a late lock is still released.
    if getattr(navigator, "wakeLock", None):
        forever.spawn(lock())
        scope.listen(document, "visibilitychange", lambda event: document.hidden or forever.spawn(lock()))
