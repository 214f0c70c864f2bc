"""What a seat may know. Bots and the table get their states from here, and from nowhere else."""

from typing import TypeVar

from .cards import HIDDEN
from .klondike import Klondike, Past
from .pest import Pest, Step
from .piles import STOCK, Spot
from .state import State
from .tricks import MIRROR, TRICKS

S = TypeVar("S", bound=State)

_STOCKS = [Spot(seat, STOCK) for seat in (0, 1)]


def view(state: S, seat: int) -> S:
    """The state with HIDDEN for each card that the seat cannot see, and without the other secrets.

    The whole waste is known: each of its cards was shown when it was turned.
    """
    seen = state.copy()
    seen.seed = ""
    for spot, covered in _covered(state, seat).items():
        seen.piles[spot] = (HIDDEN,) * covered + state.piles[spot][covered:]
    if isinstance(seen, Pest):
        _hide_pest_secrets(seen, seat)
    elif isinstance(seen, Klondike):
        _hide_klondike_secrets(seen, seat)
    return seen


def _covered(state: State, seat: int) -> dict[Spot, int]:
    """How many cards, from the bottom, the seat cannot see."""
    piles = state.piles
    covered: dict[Spot, int] = {}
    for number in range(len(state.sides)):
        if _hides_all(state, seat, number):
            covered |= {spot: len(pile) for spot, pile in piles.items() if spot.owner == number}
            continue
        covered[_STOCKS[number]] = len(piles[_STOCKS[number]])
        for spot in state.face_down_piles(number):
            covered[spot] = state.first_movable(spot)
    return covered


def _hides_all(state: State, seat: int, owner: int) -> bool:
    if state.game.has_own_boards:
        # The other board is the same deal, so it would give this seat's own hidden cards away.
        return owner != seat and not state.has_ended(seat)
    return isinstance(state, Pest) and owner == seat and not state.result and state.is_blind(seat)


def _hide_pest_secrets(seen: Pest, seat: int) -> None:
    for number, side in enumerate(seen.sides):
        if side.step:
            before = {spot: (HIDDEN,) * len(pile) for spot, pile in side.step.before.items()}
            side.step = Step(before, side.step.points)
        if number != seat and MIRROR in side.effects and not seen.result:
            bought_at = side.effects[MIRROR].until - TRICKS[MIRROR].lasts
            side.end_effect(MIRROR)
            side.spent -= TRICKS[MIRROR].cost
            seen.fired = tuple(fired for fired in seen.fired if fired[:3] != (bought_at, number, MIRROR))


def _hide_klondike_secrets(seen: Klondike, seat: int) -> None:
    if seen.past:
        # That there is something to undo is known; the cards in it are not.
        seen.past = None
        seen.past = Past(seen.copy())
    for number, board in enumerate(seen.sides):
        if number != seat and not seen.has_ended(seat):
            board.been_home = frozenset()
