"""A race at a party. The hub's clock waits for no guest: it promises for one who falls behind."""

from collections.abc import Sequence
from itertools import count

from ...core.actions import CLAIM, RESIGN, Action, Entry
from ...core.bounce import Bounce, Why
from ...core.records import Record
from ...core.setup import Setup
from ...core.state import Result, State
from ...play.clock import LEAD_MS
from ...play.round import Bounced
from ...play.seats import Seat
from ...play.timeline import Timeline, is_kept
from .star_round import StarRound

# A guest whose promise is this far behind the hub's clock is away.
AWAY_MS = 2000
# The hub's clock follows a guest's that is ahead: this far at once, and in the long run this much faster.
_MOST_PULL_MS, _PULL_RATE = 2500, 0.02


class StarRace(StarRound):
    ending = RESIGN

    def __init__(self, setup: Setup, seats: Sequence[Seat], seat: int | None, now: float) -> None:
        super().__init__(setup, seats, seat, now)
        self.timeline = Timeline(self._deal, setup.order)
        self.away: set[int] = set()
        # A draft keeps its place in the timeline, though one before it may be dropped. So the timeline
        # has numbers of its own for this seat's actions.
        self._numbers = count()
        self._drafted: list[Entry] = []
        self._pull, self._pulled_at = float(_MOST_PULL_MS), now

    @property
    def state(self) -> State:
        if self._void:
            return self._void[1]
        return self.timeline.tip_at(self.time)

    @property
    def paused(self) -> bool:
        return self._clock.is_paused or self._clock.stopped or (self.time >= 0 and not self.is_in_step)

    @property
    def horizon(self) -> int:
        return min(self.log.promises)

    @property
    def has_guests(self) -> bool:
        return bool(self._peers)

    def record(self) -> Record:
        record = super().record()
        if not self.result or self._void:
            return record
        end = self.result.time
        return record._replace(entries=tuple(e for e in record.entries if e.time <= end), until=end)

    def run_on(self, now: float) -> None:
        """The hub's clock stops, as its guests' clocks do, two seconds after the last call."""
        self._clock.hear(self.time, 0, now)

    def accept(self, seat: int, time: int, action: Action) -> None:
        if action != CLAIM:  # nobody waits here, so nobody has anything to claim
            super().accept(seat, time, action)

    def hear_clock(self, seat: int, time: int, transit: float, now: float) -> None:
        self.away.discard(seat)
        self._pull = min(self._pull + (now - self._pulled_at) * _PULL_RATE, _MOST_PULL_MS)
        self._pulled_at, before = now, self.time
        if not self.paused:
            self._clock.move_up(min(time + transit, before + self._pull))
            self._pull -= self.time - before

    def settle(self) -> None:
        promises, time = self.log.promises, self.time
        for seat in self._peers if self.leads and not self.result else ():
            if seat in self.away or promises[seat] < time - AWAY_MS:
                self.away.add(seat)
                promises[seat] = max(promises[seat], time)
        super().settle()

    @property
    def _latest(self) -> State:
        return self.timeline.tip

    def _is_in_time(self, seat: int, time: int) -> bool:
        return self.log.promises[seat] <= time <= self.time + LEAD_MS

    def _play_own(self, action: Action) -> Bounce | None:
        return Bounce(Why.NOT_PLAYABLE) if action == CLAIM else super()._play_own(action)

    def _numbered(self, entry: Entry) -> Entry:
        return entry._replace(sequence=next(self._numbers)) if entry.seat == self.seat else entry

    def _attempt(self, entry: Entry) -> tuple[Bounce | None, bool]:
        entry = self._numbered(entry)
        bounce = self.timeline.attempt(entry)
        if is_kept(bounce) and not self.leads:
            self._drafted.append(entry)
        return bounce, is_kept(bounce)

    def _fold(self, entries: list[Entry], horizon: int) -> None:
        kept_from = min(horizon, self._drafted[0].time) if self._drafted else horizon
        for entry in sorted(entries, key=self.setup.order):
            overtaken = self.timeline.add(self._numbered(entry))
            self.notices += [Bounced(*pair) for pair in overtaken if self.plays and pair[0].seat == self.seat]
            self.timeline.forget_below(min(entry.time, kept_from))

    def _confirm(self, entry: Entry) -> None:
        del self._drafted[0]

    def _unfold(self, number: int) -> None:
        for entry in self._drafted[:number]:
            self.timeline.remove(entry)
        del self._drafted[:number]

    def _doubt_drafts(self) -> None:
        self._drop_drafts(len(self.log.drafts))

    def _final_result(self) -> Result | None:
        horizon = self.horizon
        self.timeline.forget_below(horizon)
        return self.timeline.below(horizon).result if horizon > 0 else None
