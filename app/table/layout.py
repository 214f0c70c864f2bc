"""Fits a game to a window: tries each arrangement in its frame of controls, and takes the largest cards."""

from ..core.game import Offers
from ..core.piles import Spot
from ..core.setup import Setup
from .frames import Frame, frame_for_many, is_phone, suits
from .geometry import Layout, Rect, Slot
from .sketch import LARGEST_CARD, SIDES, TOP, Arrangement, Space


def lay_out(
    setup: Setup,
    seat: int,
    width: float,
    height: float,
    left_handed: bool = False,
    *,
    large: bool = False,
    plays: bool = True,
    opened: int | None = None,
) -> Layout:
    """The table with this seat in front.

    `large` is the setting for large cards. Somebody who only looks on does not `play`, and needs no room
    for tricks. Where the opponents are only plates, the board of the seat that is `opened` shows.
    """
    window = Rect(0, 0, max(width, 240), max(height, 200))
    if setup.players <= 2 or setup.game.has_own_boards:
        return _best_arrangement(setup, seat, window, left_handed, large)
    frame = Frame(frame_for_many(window), window, large, setup.players - 1)
    mirrored = left_handed == (frame.name == SIDES)
    has_tricks = plays and Offers.TRICKS in setup.game.offers
    space = Space(frame.name, frame.room(), frame.scale, frame.margin, is_phone(window), mirrored, large)
    sketch = setup.game.part("large_table").draw(setup, seat, space, has_tricks, opened)
    areas = frame.around_many(sketch.areas, mirrored, has_tricks) | sketch.areas
    card_width = max(slot.size for slot in sketch.slots.values())
    return Layout(card_width, _numbered_from_the_left(sketch.slots), areas, frame.name, frame.scale)


def _best_arrangement(setup: Setup, seat: int, window: Rect, left_handed: bool, large: bool) -> Layout:
    def frame_of(arrangement: Arrangement) -> Frame:
        return Frame(arrangement.frame, window, arrangement.for_large, setup.players - 1)

    def card_width(arrangement: Arrangement) -> float:
        sketch = tight[arrangement]
        room = frame_of(arrangement).room_for(sketch)
        return min(room.width / sketch.width, room.height / sketch.height, LARGEST_CARD)

    def merit(arrangement: Arrangement) -> float:
        width = card_width(arrangement)
        if width < arrangement.least_card:
            return 0
        # With large cards, the favour only settles a tie.
        return width + arrangement.favour if large else width * arrangement.favour

    arrangements = setup.game.part("layout").ARRANGEMENTS
    tight = {each: each.draw(setup, seat, 0) for each in arrangements if suits(each, window, large)}
    best = max(tight, key=merit)
    frame, tightest = frame_of(best), tight[best]
    unit, room = card_width(best), frame.room_for(tightest)
    sketch = best.draw(setup, seat, max(room.height / unit - tightest.height, 0))
    board = Rect(0, 0, sketch.width * unit, sketch.height * unit)
    board = board.moved(room.centre[0] - board.width / 2, room.y + (room.height - board.height) / 2)
    mirrored = left_handed == best.for_desk

    def placed(area: Rect) -> Rect:
        x = sketch.width - area.right if mirrored else area.x
        return Rect(board.x + x * unit, board.y + area.y * unit, area.width * unit, area.height * unit)

    slots = {
        spot: Slot(*placed(slot.lane)[:2], slot.size * unit, slot.fan, slot.room * unit)
        for spot, slot in sketch.slots.items()
    }
    areas = {name: placed(area) for name, area in sketch.areas.items()}
    for name in areas.keys() & set(best.stretched):
        areas[name] = _stretched(areas[name], best.frame, room, board)
    areas = frame.around(board, areas, mirrored) | areas
    return Layout(unit, _numbered_from_the_left(slots), areas, best.frame, frame.scale)


def _stretched(area: Rect, frame: str, room: Rect, board: Rect) -> Rect:
    if frame == TOP:
        return area._replace(y=room.y, height=room.height)
    factor, middle = min(room.width / board.width, 1.25), board.centre[0]
    return area._replace(x=middle + (area.x - middle) * factor, width=area.width * factor)


def _numbered_from_the_left(slots: dict[Spot, Slot]) -> dict[Spot, Slot]:
    """Mirroring must not reverse the columns, whose numbers are their keys."""
    ordered = dict(slots)
    for group in {(spot.owner, spot.name[0]) for spot in slots if spot.is_column or spot.is_foundation}:
        spots = [spot for spot in slots if (spot.owner, spot.name[0]) == group]
        places = sorted((slots[spot] for spot in spots), key=lambda slot: (round(slot.y), slot.x))
        ordered.update(zip(spots, places, strict=True))
    return ordered
