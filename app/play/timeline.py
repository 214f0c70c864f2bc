"""The rules folded over all seats' actions, which arrive out of order.

The state after each recent action is kept. A late action is put in its place, and only those behind it
are played again, so the cost does not depend on how long the game has lasted.
"""

from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from ..core.actions import Entry
from ..core.bounce import Bounce, Why
from ..core.state import State


class _Step(NamedTuple):
    entry: Entry
    state: State
    bounce: Bounce | None


def is_kept(bounce: Bounce | None) -> bool:
    """Whether a new action goes on the record. A lost race does though it bounces, for the review."""
    return not bounce or bounce.why is Why.BEATEN


class Timeline:
    def __init__(self, deal: State, order: Callable[[Entry], tuple[int, int, int]]) -> None:
        self._base, self._order = deal, order
        self._steps: list[_Step] = []
        self.kept_from = 0
        self._ahead = deal, deal.time, deal  # a tip, a later time, and the state then

    @property
    def tip(self) -> State:
        return self._before(len(self._steps))

    def tip_at(self, time: int) -> State:
        """The tip, with its clock run on to `time` if that is later."""
        tip = self.tip
        if tip.time >= time:
            return tip
        # One tick asks several times, and a state is slow to copy.
        if self._ahead[0] is not tip or self._ahead[1] != time:
            self._ahead = tip, time, tip.at(time)
        return self._ahead[2]

    def add(self, entry: Entry) -> list[tuple[Entry, Bounce]]:
        """Returns the later actions that were legal so far, and now bounce."""
        return self._insert(*self._try(entry))

    def attempt(self, entry: Entry) -> Bounce | None:
        """Adds a new action if it `is_kept`."""
        place, step = self._try(entry)
        if is_kept(step.bounce):
            self._insert(place, step)
        return step.bounce

    def remove(self, entry: Entry) -> None:
        """Takes out an action that turns out never to have counted."""
        place = bisect_left(self._steps, self._order(entry), key=lambda step: self._order(step.entry))
        later, self._steps[place:] = self._steps[place + 1 :], []
        for old in later:
            self._steps.append(_Step(old.entry, *self.tip.step(old.entry)))

    def below(self, time: int) -> State:
        """The state that all strictly below `time` makes. `time` is not before `kept_from`."""
        return self._before(self._count_below(time)).at(time - 1)

    def forget_below(self, time: int) -> None:
        """No action below `time` will come, and no state before it will be asked for."""
        count = self._count_below(time)
        self._base = self._before(count)
        del self._steps[:count]
        self.kept_from = max(self.kept_from, time)

    def _try(self, entry: Entry) -> tuple[int, _Step]:
        place = bisect_left(self._steps, self._order(entry), key=lambda step: self._order(step.entry))
        return place, _Step(entry, *self._before(place).step(entry))

    def _insert(self, place: int, new: _Step) -> list[tuple[Entry, Bounce]]:
        later, self._steps[place:] = self._steps[place:], [new]
        overtaken = []
        for old in later:
            state, bounce = self.tip.step(old.entry)
            self._steps.append(_Step(old.entry, state, bounce))
            if bounce and not old.bounce:
                overtaken.append((old.entry, bounce))
        return overtaken

    def _before(self, place: int) -> State:
        return self._steps[place - 1].state if place else self._base

    def _count_below(self, time: int) -> int:
        return bisect_left(self._steps, time, key=lambda step: step.entry.time)
