"""A game on one device: alone, or against an opponent that is a program."""

from collections.abc import Iterable
from typing import Protocol

from ..rules.actions import Action, Entry, Verb
from ..rules.bounce import Bounce, Why
from ..rules.piles import Spot
from ..rules.records import MAX_ACTIONS, Record
from ..rules.setup import Setup
from ..rules.state import State
from ..rules.view import view
from .base import COUNTDOWN_MS, Hand, Match, Phase


class Opponent(Protocol):
    """`step` is called with its view when the clock shows `wake_at`, and must move `wake_at` on."""

    wake_at: int

    @property
    def hand(self) -> tuple[Spot, int, Spot | None] | None: ...

    def step(self, view: State) -> Action | None: ...


class SoloMatch(Match):
    """With `entries` and `time` it goes on from a saved game. The clock starts at the first tick."""

    def __init__(
        self,
        setup: Setup,
        seat: int = 0,
        opponent: Opponent | None = None,
        entries: Iterable[Entry] = (),
        time: int | None = None,
    ) -> None:
        super().__init__(setup, seat)
        self.opponent = opponent
        self.assisted = False
        self.entries = sorted(entries, key=Entry.order)
        for entry in self.entries:
            self.state = self.state.step(entry)[0]
        fresh = time is None and not self.entries
        self._clock = float(-COUNTDOWN_MS if fresh and opponent else max(time or 0, self.state.time))
        self._ticked_at: float | None = None
        self._settle()

    def tick(self, now: float) -> None:
        if self.phase not in (Phase.COUNTDOWN, Phase.PLAYING):
            return
        if self._ticked_at is not None:
            self._clock += max(now - self._ticked_at, 0)
        self._ticked_at = now
        while self._opponent_is_playing() and self.opponent and self.opponent.wake_at <= self._clock:
            self._wake(self.opponent)
        self._settle()

    def play(self, action: Action, now: float) -> Bounce | None:
        self.tick(now)
        if self.phase is not Phase.PLAYING:
            return Bounce(Why.OVER)
        bounce = self._log(self.time, self.seat, action)
        self.assisted |= action.verb is Verb.UNDO and not bounce
        self._settle()
        return bounce

    def pause(self, now: float) -> None:
        self.tick(now)
        if self.phase is not Phase.OVER:
            self.phase, self._ticked_at = Phase.PAUSED, None

    def resume(self, now: float) -> None:
        self._ticked_at = now
        self._settle()

    def skip_ahead(self, steps: int = MAX_ACTIONS) -> None:
        """Lets the opponent play on without waiting for the clock, for at most this many steps."""
        while steps and self._opponent_is_playing() and self.opponent:
            self._clock = max(self._clock, self.opponent.wake_at)
            self._wake(self.opponent)
            steps -= 1
        self._settle()

    def record(self) -> Record:
        return Record(self.setup, tuple(self.entries), max(self.time, 0), self.assisted)

    def _opponent_is_playing(self) -> bool:
        return self.opponent is not None and not self.state.has_ended(1 - self.seat)

    def _wake(self, opponent: Opponent) -> None:
        seat, time = 1 - self.seat, max(opponent.wake_at, self.state.time)
        self.state = self.state.at(time)
        if action := opponent.step(view(self.state, seat)):
            self._log(time, seat, action)

    def _log(self, time: int, seat: int, action: Action) -> Bounce | None:
        last = self.entries[-1] if self.entries else None
        if last and not self.setup.game.has_own_boards:
            # Within one millisecond, a replay could put the two seats in the other order.
            time = max(time, last.time + (last.seat != seat))
        entry = Entry(time, seat, len(self.entries), action)
        self.state, bounce = self.state.step(entry)
        self._clock = max(self._clock, time)
        if not bounce or bounce.why is Why.BEATEN:
            self.entries.append(entry)
        return bounce

    def _settle(self) -> None:
        self.time = int(self._clock // 1)
        if self.time > self.state.time:
            self.state = self.state.at(self.time)
        if self.state.result:
            self.phase, self.time = Phase.OVER, self.state.result.time
        else:
            self.phase = Phase.COUNTDOWN if self.time < 0 else Phase.PLAYING
        opponent = self.opponent if self._opponent_is_playing() else None
        hand = opponent and opponent.hand
        self.their_hand = Hand(*hand) if hand else None
        self.due = opponent.wake_at if opponent else None
