"""What happened between two views, for whoever shows or tells it."""

from collections.abc import Iterator
from typing import NamedTuple

from ..core.cards import owner
from ..core.piles import RESERVE, SHARED, STOCK, WASTE, Spot
from ..core.race_state import RaceState
from ..core.state import State
from ..core.tricks import Fired, TrickState

_MOST_CHANGES_TOLD, _CHANGES_A_SEAT = 8, 4
_LONGEST_WAIT_MS = 600  # longer than most drags take


class Moved(NamedTuple):
    """Cards of this seat arrived on a pile."""

    seat: int
    spot: Spot


class Scored(NamedTuple):
    seat: int
    points: int
    spot: Spot | None


class Shifted(NamedTuple):
    seat: int


class Asked(NamedTuple):
    asker: int


class Refused(NamedTuple):
    asker: int


Change = Moved | Scored | Shifted | Asked | Refused | Fired


def changes(before: State, after: State) -> Iterator[Change]:
    touched = [spot for spot, pile in after.piles.items() if pile != before.piles[spot]]
    arrivals = [
        Moved(owner(after.piles[spot][-1]) if spot.is_foundation and spot.owner < 0 else spot.owner, spot)
        for spot in touched
        if len(after.piles[spot]) > len(before.piles[spot])
    ]
    # In a drill, the cards that lie on the foundations from the start are no seat's.
    yield from (moved for moved in arrivals if moved.seat < len(after.sides))
    for seat, (old, new) in enumerate(zip(before.scores, after.scores, strict=True)):
        if new != old:
            spots = [moved.spot for moved in arrivals if moved.seat == seat]
            spots.sort(key=lambda spot: spot.name in (STOCK, WASTE))
            yield Scored(seat, new - old, next(iter(spots or [s for s in touched if s.owner == seat]), None))
    yield from (
        Shifted(seat)
        for seat in range(len(after.sides))
        if after.stock_shifts(seat) > before.stock_shifts(seat)
    )
    if isinstance(before, RaceState) and isinstance(after, RaceState):
        for seat, side in enumerate(after.sides):
            if side.may_ask_from > before.sides[seat].may_ask_from:
                yield Refused(seat)
        if after.offer and not before.offer:
            yield Asked(after.offer.asker)
    if isinstance(before, TrickState) and isinstance(after, TrickState) and not after.result:
        yield from (fired for fired in after.fired if fired not in before.fired and after.is_news(fired))


def news(before: State, after: State) -> list[Change]:
    """The changes that are worth telling: none after a jump in a replay, or after catching up."""
    found, most = list(changes(before, after)), max(_MOST_CHANGES_TOLD, _CHANGES_A_SEAT * len(after.sides))
    return found if len(found) <= most and after.time >= before.time else []


def can_wait(shown: State, latest: State, seat: int) -> bool:
    """Whether drawing may be put off while this seat holds a card, so that letting go waits for no frame.

    That holds for what opponents do on their own piles, and not for long.
    """
    return (
        0 <= latest.time - shown.time < _LONGEST_WAIT_MS
        and all(
            pile == shown.piles[spot] for spot, pile in latest.piles.items() if spot.owner in (seat, SHARED)
        )
        and all(isinstance(each, Moved | Scored | Shifted) for each in changes(shown, latest))
    )


def sound_of(view: State, moved: Moved, listener: int) -> tuple[str, int] | None:
    """A sound's name and its step in pitch. Of an opponent's moves, only those to a foundation are heard."""
    spot = moved.spot
    if spot.is_foundation:
        return ("home", len(view.piles[spot])) if moved.seat == listener else ("theirs", 1)
    if moved.seat != listener or spot.name == RESERVE:
        return None
    return {STOCK: "gather", WASTE: "draw"}.get(spot.name, "place"), 1
