"""Where the piles of Battle Patience lie, alone and in a duel. `large_table.py` is for more seats."""

from functools import partial

from ...core.game import Offers
from ...core.language import _
from ...core.piles import RESERVE, SHARED, Spot
from ...core.setup import Setup
from ...core.state import State
from ...table.geometry import HEIGHT, Fan, Rect
from ...table.sketch import BARS, SIDES, TOP, Arrangement, Sketch
from . import sides
from .rules import foundation_count

_SMALL_BLOCK_WIDTH = 4.13
# A finger needs 44 px. That is a tray's handle at the smallest cards, or a row of tricks from `_ROOMY` on.
_HANDLE, _TRICK_ROW, _ROOMY = 1.075, 0.94, 50


def _rows(setup: Setup, seat: int, spare: float) -> Sketch:
    """For a desk: three rows on one grid."""
    sketch = Sketch(sides.ROW_WIDTH)
    _their_row(sketch, setup, seat, 0.78, (1.66 if _has_letters(setup) else 2.0) + min(spare / 2, 1))
    middle = sketch.band("middle", HEIGHT + 0.24, 0.03)
    sketch.foundations(SHARED, middle, foundation_count(setup.players), 8, 1, sides.ROW_PITCH)
    if _has_letters(setup):
        sketch.band("my-letters", 1.02)
    mine = sketch.band("my-mat", sides.ROW_HEIGHT + min(spare / 2, 1.2), 0.06)
    sides.in_a_row(sketch, seat, mine, 1, sides.ROW_PITCH, Fan.COLUMN)
    sketch.areas["banner"] = Rect(0.16, mine.y + 2, 4.3, 2.8)
    return sketch


def _corner(setup: Setup, seat: int, spare: float) -> Sketch:
    """For large cards on a desk: the foundations beside the columns, and above the stock."""
    sketch = Sketch(sides.TIGHT_ROW_WIDTH)
    _their_row(sketch, setup, seat, 0.7, 1.5 + min(spare, 1))
    if _has_letters(setup):
        sketch.band("my-letters", 0.9, 0.05)
    mine = sketch.band("my-mat", sides.ROW_HEIGHT, 0.08)
    middle = sketch.areas["middle"] = Rect(0.06, mine.y + 0.08, 3.94, 2.72)
    # The foundations lie on the player's mat here, and must not seem to be the player's own.
    sketch.areas["shared-mat"] = middle
    sketch.foundations(SHARED, middle, foundation_count(setup.players), 4, 0.92, 0.98)
    sides.in_a_tight_row(sketch, seat, mine, drop=3.02)
    return sketch


def _their_row(sketch: Sketch, setup: Setup, seat: int, size: float, height: float) -> None:
    for rival in setup.others(seat):
        pitch = sides.ROW_PITCH * sketch.width / sides.ROW_WIDTH
        sides.in_a_row(sketch, rival, sketch.band("their-mat", height), size, pitch, Fan.CROPPED)
        if _has_letters(setup):
            sketch.band("their-letters", 0.28, 0.04)


def _upright(setup: Setup, seat: int, spare: float, across: int = 4, has_tray: bool = True) -> Sketch:
    """For a phone held upright: the foundations in rows of `across`."""
    sketch, size = Sketch(sides.BLOCK_WIDTH), 0.86 if across == 4 else 0.7
    count = foundation_count(setup.players)
    banner = sketch.band("banner", 1.66 + min(spare * 0.4, 1.2 if setup.players > 1 else 0.5))
    for rival in setup.others(seat):
        sketch.areas["their-mat"] = banner
        sides.in_a_row(sketch, rival, banner, 0.69, 0.765, Fan.CROPPED)
        if _has_letters(setup):
            sketch.band("their-letters", 0.32, 0.02)
    depth = count // across * (size * HEIGHT + 0.1) + 0.04 + min(spare * 0.15, 0.3)
    sketch.foundations(SHARED, sketch.band("middle", depth), count, across, size, size + 0.5 / across)
    if _has_letters(setup):
        sketch.band("my-letters", _HANDLE if has_tray else 2 * _TRICK_ROW)
    gap = 0.04 if has_tray else 0.14
    mine = sketch.band("my-mat", sides.BLOCK_HEIGHT + min(spare * 0.4, 1.2), gap)
    sides.in_a_block(sketch, seat, mine)
    if _has_letters(setup) and has_tray:
        sketch.areas["tray"] = mine._replace(height=sides.BLOCK_HEIGHT + 0.2)
    return sketch


def _facing(setup: Setup, seat: int, spare: float) -> Sketch:
    """For a phone lying down: the players side by side, and the foundations between them."""
    sketch, count = Sketch(0), foundation_count(setup.players)
    sketch.height = sides.BLOCK_HEIGHT + min(spare, 1.2)

    def strip(name: str, width: float, gap: float = 0.03) -> Rect:
        area = sketch.areas[name] = Rect(sketch.width and sketch.width + gap, 0, width, sketch.height)
        sketch.width = area.right
        return area

    sides.in_a_block(sketch, seat, strip("my-mat", sides.BLOCK_WIDTH))
    if _has_letters(setup):
        strip("my-letters", _HANDLE)
        sketch.areas["tray"] = sketch.areas["my-mat"]
    sketch.foundations(SHARED, strip("middle", count // 4 * 0.88 + 0.08), count, count // 4, 0.8, 0.88)
    if setup.players > 1 and _has_letters(setup):
        strip("their-letters", 0.33)
    banner = strip("banner", _SMALL_BLOCK_WIDTH)
    for rival in setup.others(seat):
        sketch.areas["their-mat"] = banner._replace(height=3.4)
        sides.in_a_block(sketch, rival, sketch.areas["their-mat"])
    return sketch


def _has_letters(setup: Setup) -> bool:
    return Offers.TRICKS in setup.game.offers


_STRETCHED = ("my-letters", "their-letters", "banner", "tray")
ARRANGEMENTS = (
    Arrangement(_rows, SIDES, for_desk=True),
    Arrangement(_corner, SIDES, for_desk=True, for_large=True),
    Arrangement(_rows, BARS, 0.86, for_desk=True),
    Arrangement(_upright, BARS, 0.72, stretched=_STRETCHED),
    Arrangement(partial(_upright, across=8), BARS, 0.66, stretched=_STRETCHED),
    Arrangement(_facing, TOP, 0.66, stretched=_STRETCHED),
)
# A game with tricks adds these, so that a phone with the room for it needs no tray.
WITHOUT_A_TRAY = tuple(
    Arrangement(draw, BARS, favour, stretched=_STRETCHED, least_card=_ROOMY)
    for draw, favour in (
        (partial(_upright, has_tray=False), 0.82),
        (partial(_upright, across=8, has_tray=False), 0.78),
    )
)


def progress(view: State, seat: int) -> str:
    return _("Reserve {count}", count=len(view.piles[Spot(seat, RESERVE)]))
