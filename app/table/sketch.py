"""What a game's `layout` part is written with.

That part has `ARRANGEMENTS`: the ways in which the game's piles can lie. Each draws a `Sketch`, measured
in the width of the player's own cards, and `layout.py` picks the one that suits the window.

The part also has the table's few words for the game: `progress(view, seat)` for a player's plate,
`SOLVED` if a player can end by `Reason.SOLVED`, and `TRICK_POINTS` if the game has tricks.

With shared piles, three seats or more need a part `large_table`. Its `draw(setup, seat, space, has_tricks,
opened)` fills a `Space` with a sketch in pixels, which also has each opponent's plate.
"""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from ..core.piles import COLUMNS, Spot
from ..core.setup import Setup
from .geometry import HEIGHT, Rect, Slot

# Where the controls are: beside the cards, in bars above and below them, or in one bar above them.
SIDES, BARS, TOP = "sides", "bars", "top"
LARGEST_CARD = 190  # pixels
PLATE = 54  # the height of an opponent's plate among several, in pixels at a scale of 1


class Sketch:
    """A slot for each pile that shows, and named areas.

    Every sketch has the areas "my-mat", behind the player's columns, and "middle", for the countdown.
    Notices go in "banner", which must not cover the player's cards. SIDES and BARS make room for
    a banner if the sketch has none. A game with tricks has "my-letters" for their buttons. If it also has
    a "tray", the buttons are in there, and "my-letters" is the handle that opens it.
    A "shared-mat" is drawn on top of "my-mat".
    """

    def __init__(self, width: float) -> None:
        self.width = width
        self.height = 0.0
        self.slots: dict[Spot, Slot] = {}
        self.areas: dict[str, Rect] = {}

    def band(self, name: str, height: float, gap: float = 0) -> Rect:
        """Adds an area of the full width below all that is there."""
        area = self.areas[name] = Rect(0, self.height + (gap if self.height else 0), self.width, height)
        self.height = area.bottom
        return area

    def foundations(self, owner: int, area: Rect, count: int, across: int, size: float, pitch: float) -> None:
        """Rows of `across`, in the middle of the area."""
        rows, gap = ceil(count / across), pitch - size
        x = area.centre[0] - (across * pitch - gap) / 2
        y = area.centre[1] - (rows * (size * HEIGHT + gap) - gap) / 2
        for number in range(count):
            row, cell = divmod(number, across)
            indent = max((row + 1) * across - count, 0) / 2  # of a last row that is short
            slot = Slot(x + (cell + indent) * pitch, y + row * (size * HEIGHT + gap), size)
            self.slots[Spot(owner, f"f{number + 1}")] = slot

    def columns(self, seat: int, count: int, first: Slot, pitch: float) -> None:
        for number, name in enumerate(COLUMNS[:count]):
            self.slots[Spot(seat, name)] = first._replace(x=first.x + number * pitch)


class Arrangement(NamedTuple):
    """`draw(setup, seat, spare)` sketches the table as that seat sees it, and may be `spare` higher than
    it must be. The arrangement with the largest cards wins, after they are multiplied by its `favour`.
    """

    draw: Callable[[Setup, int, float], Sketch]
    frame: str
    favour: float = 1
    # On a desk the stock lies on the left, as tradition has it. In the hand it lies under the thumb.
    for_desk: bool = False
    # The areas that also take the room that the cards leave beside them.
    stretched: tuple[str, ...] = ()
    # Only for players who have asked for large cards.
    for_large: bool = False
    # Only if the cards get at least this wide, in pixels.
    least_card: float = 0


class Space(NamedTuple):
    """What a large table has to fill. In SIDES it keeps `margin` free on each side of the player's cards."""

    frame: str
    room: Rect
    scale: float
    margin: float
    is_phone: bool
    mirrored: bool
    is_large: bool


def seat_area(kind: str, turn: int) -> str:
    """The name of a seat's "plate", "mat" or "letters". `turn` counts round the table from the player."""
    return f"my-{kind}" if turn == 0 else f"their-{kind}" if turn == 1 else f"their-{kind}-{turn}"


def share_out(area: Rect, kind: str, count: int, across: int, gap: float) -> dict[str, Rect]:
    """Divides an area among `count` opponents, in rows of `across`."""
    step_x, step_y = (area.width + gap) / across, (area.height + gap) / ceil(count / across)
    first = Rect(area.x, area.y, step_x - gap, step_y - gap)
    cells = (first.moved(n % across * step_x, n // across * step_y) for n in range(count))
    return {seat_area(kind, turn): cell for turn, cell in enumerate(cells, 1)}
