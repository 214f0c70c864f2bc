"""A round whose log the hub decides.

On the hub's page the round *leads*: it runs the computers and takes the guests' actions. Elsewhere it
follows: its log is a start of the hub's, and its player's actions are drafts until the hub sends them back.
"""

from collections.abc import Sequence
from math import inf

from ...core.actions import Action, Entry
from ...core.bounce import Bounce, Why
from ...core.errors import N_
from ...core.setup import Setup
from ...core.state import Result, State
from ...play.clock import MatchClock
from ...play.log import START, Log, Violation
from ...play.round import Bounced, Round
from ...play.seats import Seat
from .journal import Journal, Row


class StarRound(Round):
    """A watcher has no `seat`, and sees the table from seat 0."""

    ending: Action  # what takes a seat out of play

    def __init__(self, setup: Setup, seats: Sequence[Seat], seat: int | None, now: float) -> None:
        clock = MatchClock(START, inf if setup.game.has_own_boards else START, now)
        super().__init__(setup, seats, seat or 0, Log(setup.players), clock)
        self.plays = seat is not None
        self.journal = Journal()
        self.leads = self.is_in_step = False
        self.cut: int | None = None
        self.sent = 0  # how many of the drafts the hub has been given on this connection
        self.dropped = 0  # how many own actions came too late for the hub
        self._wants_out = False

    @property
    def has_ended(self) -> bool:
        return super().has_ended if self.plays else self.result is not None

    @property
    def is_left_to_computers(self) -> bool:
        """People were dealt in, and all of them have resigned or finished."""
        people = [seat for seat in range(len(self.seats)) if seat not in self._programs]
        is_running = not (self.result or self.paused) and self.cut is None
        return is_running and bool(people) and all(map(self._latest.has_ended, people))

    def view(self) -> State:
        return self.state.view(self.seat if self.plays else None)

    def give_up(self, now: float) -> None:
        self.play(self.ending, now)

    def break_off(self, time: int) -> None:
        self.cut = time
        if self.leads:
            self.log.promises = [max(promise, time) for promise in self.log.promises]
        self.settle()

    def settle(self) -> None:
        promises = self.log.promises
        for seat in range(len(promises)) if self.leads and not self.result else ():
            if seat not in self._peers:
                promises[seat] = max(promises[seat], self.time)
        if self.cut is not None:
            if not self._void and min(promises) >= self.cut:
                self._make_void(self.cut)
        elif not self.result:
            self.result = self._final_result()
        if self.result:
            self.log.drafts.clear()

    # Following

    def follow(self, rows: list[Row], promises: list[int]) -> None:
        """Takes the next part of the hub's journal. Raises Violation."""
        log, unseen = self.log, []
        if len(promises) != len(log.promises):
            raise Violation(N_("A “{kind}” message held a wrong value."), kind="pulse")
        for seat, time, action in rows:
            entry = self._enter(seat, time, action)
            if not self._was_drafted(entry):
                unseen.append(entry)
        self._fold(unseen, min(promises))
        for seat, promise in enumerate(promises):
            log.promise(seat, promise)
        self._drop_drafts(sum(time < promises[self.seat] for time, _ in log.drafts))
        if self.setup.game.has_own_boards and self.plays:
            self._clock.move_up(promises[self.seat])

    def restore(self, drafts: list[tuple[int, Action]], time: int, now: float) -> None:
        """Takes what a save has beside the journal."""
        self._wants_out = any(action == self.ending for _, action in drafts)
        self.keep_up(time, 0, now)

    def insist(self) -> None:
        """Gives up once more, if that came too late for the hub. Any other action is simply lost."""
        if self._wants_out and not self.has_ended:
            self._play_own(self.ending)

    def keep_up(self, time: int, transit: float, now: float) -> None:
        """The hub's clock showed `time` that long ago."""
        self._clock.hear(time, transit, now)

    def take_unsent(self) -> list[tuple[int, Action]]:
        unsent, self.sent = self.log.drafts[self.sent :], len(self.log.drafts)
        return unsent

    # Leading

    def lead(self, now: float) -> None:
        self.advance(now)
        drafts = self.log.drafts[:]
        self.leads = self.is_in_step = True
        self._drop_drafts(len(drafts))
        self.dropped = 0
        for time, action in drafts:
            self.accept(self.seat, time, action)
        self.insist()
        self.settle()

    def accept(self, seat: int, time: int, action: Action) -> None:
        """Logs a guest's action, unless it comes too late. Raises Violation if the seat's log is full."""
        if self._is_in_time(seat, time) and not self.result:
            self._fold([self._enter(seat, time, action)], min(self.log.promises))

    def hear_promise(self, seat: int, time: int) -> None:
        if self._is_in_time(seat, time) and not self.result:
            self.log.promises[seat] = time

    def end_seat(self, seat: int) -> None:
        """For a player who has left or was sent away."""
        if not (self.result or self._latest.has_ended(seat)) and self.log.has_room(seat, self.ending):
            time = max(self.log.promises[seat], self.time, 0)
            self._fold([self._enter(seat, time, self.ending)], min(self.log.promises))

    # Both

    def _is_in_time(self, seat: int, time: int) -> bool:
        return time >= self.log.promises[seat]

    def _enter(self, seat: int, time: int, action: Action) -> Entry:
        entry = self.log.append(seat, time, action)
        self.journal.add(entry)
        return entry

    def _was_drafted(self, entry: Entry) -> bool:
        drafts = self.log.drafts
        if entry.seat != self.seat or not drafts:
            return False
        if (entry.time, entry.action) not in drafts:
            self._doubt_drafts()
            return False
        self._drop_drafts(drafts.index((entry.time, entry.action)))
        del drafts[0]
        self.sent = max(self.sent - 1, 0)
        self._confirm(entry)
        return True

    def _drop_drafts(self, number: int) -> None:
        if number:
            # A page that begins to lead makes its drafts again, as any page does a resignation.
            if not (self.leads or self._wants_out):
                entry = self.log.next_entry(self.seat, *self.log.drafts[0])
                self.notices.append(Bounced(entry, Bounce(Why.SLOW_LINE)))
            del self.log.drafts[:number]
            self.sent, self.dropped = max(self.sent - number, 0), self.dropped + number
            self._unfold(number)

    def _next_program(self) -> int | None:
        return super()._next_program() if self.leads and not self.result else None

    def _run_clock(self, now: float) -> None:
        self._clock.advance(now)

    def _play_own(self, action: Action) -> Bounce | None:
        if not self.plays or self.result or self.cut is not None:
            return Bounce(Why.OVER if self.plays else Why.NOT_PLAYABLE)
        time = max(self.time, self.log.promises[self.seat])
        if action == self.ending and self.log.has_room(self.seat, action):
            self._wants_out = True
            return self._make(self.seat, max(time, 0), action)  # also while play rests
        if time > self.time:
            return Bounce(Why.NOT_PLAYABLE)
        return super()._play_own(action)

    def _make(self, seat: int, time: int, action: Action) -> Bounce | None:
        bounce, is_taken = self._attempt(self.log.next_entry(seat, time, action))
        if is_taken and self.leads:
            self._enter(seat, time, action)
        elif is_taken:
            self.log.drafts.append((time, action))
        return bounce

    def _attempt(self, entry: Entry) -> tuple[Bounce | None, bool]:
        """Folds a new action of this page in, and says whether it goes on the record."""
        raise NotImplementedError

    def _fold(self, entries: list[Entry], horizon: int) -> None:
        raise NotImplementedError

    def _confirm(self, entry: Entry) -> None:
        """The first draft has come back from the hub."""
        raise NotImplementedError

    def _unfold(self, number: int) -> None:
        """This many drafts, the earliest, have been dropped."""
        raise NotImplementedError

    def _doubt_drafts(self) -> None:
        """The hub has an action of this seat that this page does not know."""

    def _final_result(self) -> Result | None:
        raise NotImplementedError
