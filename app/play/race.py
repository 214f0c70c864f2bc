"""A round on shared piles: all seats have one clock, and their actions one order.

Between pages, `finish` says that its seat has left the round unfinished. The rules let it bounce. The round
is then void, unless it had ended before, or the other seat has claimed or resigned without knowing of it.
"""

from collections.abc import Sequence
from math import inf

from ..core.actions import CLAIM, FINISH, RESIGN, Action, Entry
from ..core.bounce import Bounce, Why
from ..core.errors import N_
from ..core.race_state import CLAIM_MS
from ..core.records import Record
from ..core.setup import Setup
from ..core.state import Reason, Result, State
from .clock import LEAD_MS, MatchClock
from .log import Log, Violation
from .round import Bounced, Phase, Round
from .seats import Hand, Remote, Seat
from .timeline import Timeline, is_kept

CLAIM_AFTER_MS = 60_000
# Longer than it takes to reconnect, or a reload would be a free way out of a lost game.
LEAVE_AFTER_MS = 10_000
# A peer's checks name times that are at most two leads behind what is final here.
KEPT_MS = 3 * LEAD_MS


class Race(Round):
    def __init__(self, setup: Setup, seats: Sequence[Seat], seat: int, log: Log, now: float) -> None:
        promises = [log.promises[number] for number, each in enumerate(seats) if isinstance(each, Remote)]
        super().__init__(
            setup, seats, seat, log, MatchClock(max(log.promises), min(promises, default=inf), now)
        )
        self.stopped_for = 0.0  # how long the clock has waited for a peer, while the page was visible
        self.witnessed_for = 0.0  # how long the peer is known to have been gone
        self.contests_claims = False  # the peer's page has seen this player wait, and may claim all the same
        self._departures: dict[tuple[int, Action], int] = {}  # when a seat first claimed, or left
        self.timeline = Timeline(self._deal, setup.order)
        self._settled = 0
        self._fold(sorted(log.all_entries(), key=setup.order))
        self.settle()

    @property
    def state(self) -> State:
        if self._void:
            return self._void[1]
        return self.timeline.tip_at(self.time)

    @property
    def paused(self) -> bool:
        # A round that has only just been dealt counts down while it waits for the first beat.
        is_apart = self.time >= 0 and not all(peer.in_step for peer in self._peers.values())
        return self._clock.is_paused or self._clock.stopped or is_apart

    @property
    def horizon(self) -> int:
        """All that is strictly below this time is final."""
        return (
            min(self.log.promises[seat] for seat in (self.seat, *self._peers)) if self._peers else self.time
        )

    @property
    def ending(self) -> Action | None:
        """This seat's claim, resignation or leaving, final or not."""
        if self.log.drafts:
            return self.log.drafts[0][1]
        own = self.log.entries[self.seat]
        return own[-1].action if own and own[-1].action in (CLAIM, RESIGN, FINISH) else None

    @property
    def has_ended(self) -> bool:
        return bool(self.ending or self._departures) or super().has_ended

    @property
    def is_in_countdown(self) -> bool:
        """Also while a peer is not known to have come out of it."""
        return min([self.time, *(self.log.promises[peer] for peer in self._peers)]) < 0

    @property
    def waited_for(self) -> float:
        return min(self.stopped_for, self.witnessed_for) if self._clock.stopped else 0

    @property
    def can_claim(self) -> bool:
        return self.waited_for >= CLAIM_AFTER_MS and not (self.is_in_countdown or self.has_ended)

    @property
    def can_call_off(self) -> bool:
        return bool(self._peers) and self.is_in_countdown

    @property
    def can_leave_unfinished(self) -> bool:
        keeps_them_waiting = not self.is_attended and any(peer.in_step for peer in self._peers.values())
        return self.can_call_off or (self.stopped_for >= LEAVE_AFTER_MS and not keeps_them_waiting)

    @property
    def is_left_unfinished(self) -> bool:
        if self.result or not self._peers:
            return self.is_void
        if self.log.drafts:
            return self.ending == FINISH and not self._departures_by(CLAIM)
        return self._void_from(self.state.result, inf) is not None

    @property
    def hands(self) -> list[Hand]:
        """Without a card that its seat cannot hold: a peer's word may be stale or false."""
        state = self._latest
        return [
            hand._replace(target=hand.target if hand.target in state.piles else None)
            for seat, each in enumerate(self.seats)
            if (hand := each.hand)
            and self.phase is Phase.PLAYING
            and hand.source in state.sources(seat)
            and state.first_movable(hand.source) <= hand.depth < len(state.piles[hand.source])
        ]

    def give_up(self, now: float) -> None:
        if not self.state.why_not(self.seat, RESIGN):
            self.advance(now)
            self.play(FINISH if self.can_leave_unfinished else RESIGN, now)

    def record(self) -> Record:
        record = super().record()
        if self._peers and not self.result and self.is_left_unfinished:
            return self._record_below(min(self._departures.values(), default=max(self.time, 0)))
        if not self.result:
            is_claimed = any(entry.action == CLAIM for entry in record.entries)
            return record._replace(until=record.until + CLAIM_MS) if is_claimed else record
        # Of the actions after the end, two pages may have heard different ones.
        end = self.result.time
        return record._replace(entries=tuple(e for e in record.entries if e.time <= end), until=end)

    def settle(self) -> None:
        horizon = self.horizon
        if not self._peers:
            self.result = self.state.result
            self.timeline.forget_below(horizon)
        elif horizon > self._settled:
            self._settled = horizon
            if not self.result:
                self.result = self.timeline.below(horizon).result
                if (time := self._void_from(self.result, horizon)) is not None:
                    self._make_void(time)
            self.timeline.forget_below(horizon - KEPT_MS)

    def hear(self, seat: int, entries: list[Entry], transit: float, now: float) -> None:
        if self.log.promises[seat] > self.log.promises[self.seat] + LEAD_MS:
            raise Violation(N_("The other clock ran ahead."))
        self._clock.hear(min(self.log.promises[peer] for peer in self._peers), transit, now)
        if not self._clock.stopped:
            self.stopped_for = 0
        self._fold(entries)

    def resume(self, seat: int, entries: list[Entry], now: float) -> None:
        self.hear(seat, entries, 0, now)
        self._clock.move_up(self.log.promises[self.seat])
        if self.contests_claims and not self.ending and any(entry.action == CLAIM for entry in entries):
            self.log.drafts.append((self.time, CLAIM))
        self.contests_claims = False
        self._log_ending()

    @property
    def _latest(self) -> State:
        return self.timeline.tip

    def _departures_by(self, action: Action) -> list[int]:
        return [time for (_, each), time in self._departures.items() if each == action]

    def _void_from(self, result: Result | None, horizon: float) -> int | None:
        """When play broke off, if the round is void. `result` is what the rules make of all below `horizon`.

        A seat that has not heard of the other's departure can be at most LEAD_MS past it.
        """
        left, claims = min(self._departures_by(FINISH), default=inf), self._departures_by(CLAIM)
        is_claimed = bool(claims) and min(claims) <= left + LEAD_MS
        if not result:
            is_void = horizon > left + LEAD_MS and not is_claimed
        elif result.reason is Reason.CLAIMED:
            is_void = not is_claimed or sum(time <= result.time for time in claims) > 1
        else:
            is_void = result.time > left + (LEAD_MS if result.reason is Reason.RESIGNED else 0)
        return min(self._departures.values()) if is_void else None

    def _run_clock(self, now: float) -> None:
        before = self.time
        dropped = self._clock.advance(now)
        if self.time > before:
            self.stopped_for = 0
        if self.is_visible:
            self.stopped_for += dropped
        self._log_ending()

    def _play_own(self, action: Action) -> Bounce | None:
        if self.ending or self._departures:
            return Bounce(Why.OVER)
        # A player can end the round also while it is paused, and then it may have to wait as a draft.
        if self._peers and not self.is_halted and self._may_end_with(action):
            self.log.drafts.append((max(self.time, 0), action))
            self._log_ending()
            return None
        return Bounce(Why.NOT_PLAYABLE) if action == CLAIM else super()._play_own(action)

    def _may_end_with(self, action: Action) -> bool:
        if action == CLAIM:
            return self.can_claim
        return action == RESIGN or (action == FINISH and self.can_leave_unfinished and not self.has_ended)

    def _make(self, seat: int, time: int, action: Action) -> Bounce | None:
        bounce = self.timeline.attempt(self.log.next_entry(seat, time, action))
        if is_kept(bounce):
            self.log.append(seat, time, action)
        return bounce

    def _log_ending(self) -> None:
        if self.log.drafts and self.log.whole and self.time >= 0:
            action = self.log.drafts.pop()[1]
            if not self.ending:
                entry = self.log.append(self.seat, self.time, action)
                self._note_departure(entry)
                self.timeline.add(entry)

    def _note_departure(self, entry: Entry) -> None:
        if self._peers and entry.action in (CLAIM, FINISH):
            self._departures.setdefault((entry.seat, entry.action), entry.time)

    def _fold(self, entries: list[Entry]) -> None:
        for entry in entries:
            self._note_departure(entry)
            self.notices += [Bounced(*pair) for pair in self.timeline.add(entry) if pair[0].seat == self.seat]
            self.timeline.forget_below(min(entry.time, self.horizon - KEPT_MS))
