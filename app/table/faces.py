"""Card faces as SVG, put together from the sprite in static/art/cards.svg.

A face is 100 by 140 units and has no paper or edge of its own. A card in a column shows at least its
top 28 units and one in the waste its left 32, so each of those strips holds both rank and suit.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

PREPARE_GAP_MS = 25  # between two faces that are loaded ahead

_COLOURS = {"S": "#1c2230", "H": "#c8283a", "D": "#c8283a", "C": "#1c2230"}
_CONTRAST = {"S": "#000", "H": "#c00016", "D": "#c00016", "C": "#000"}
_FOUR_COLOURS = {"D": "#1558c4", "C": "#12742f"}
_COURTS = ("J", "Q", "K")
_DUTCH_LETTERS = {"J": "B", "Q": "V", "K": "H"}

# Pips as (column, row), each from -1 to 1 around the card's centre.
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SIX = (*_CORNERS, (-1, 0), (1, 0))
_EIGHT = (*_CORNERS, (-1, -1 / 3), (1, -1 / 3), (-1, 1 / 3), (1, 1 / 3))
_PIPS: dict[str, tuple[tuple[float, float], ...]] = {
    "2": ((0, -0.8), (0, 0.8)),
    "3": ((0, -1), (0, 0), (0, 1)),
    "4": _CORNERS,
    "5": (*_CORNERS, (0, 0)),
    "6": _SIX,
    "7": (*_SIX, (0, -0.5)),
    "8": (*_SIX, (0, -0.5), (0, 0.5)),
    "9": (*_EIGHT, (0, 0)),
    "T": (*_EIGHT, (0, -2 / 3), (0, 2 / 3)),
}
_PIP_SCALES = {"2": 1.4, "3": 1.25, "4": 1.1, "5": 1.1, "6": 1.1, "7": 0.98, "8": 0.98, "9": 0.88, "T": 0.88}


class Style(NamedTuple):
    """`compact` has a larger rank and suit: for small cards, and for the setting of large ones."""

    compact: bool = False
    dutch_letters: bool = False
    four_colours: bool = False
    contrast: bool = False


def sprite_parts(sprite: str) -> dict[str, str]:
    """Each drawing of the sprite by its id. Each stands on one line."""
    return {name: line for line, name in re.findall(r'^(<\w+ id="([^"]+)".*)', sprite, re.MULTILINE)}


def face_svg(code: str, style: Style, parts: Mapping[str, str]) -> str:
    """The face of a card such as "9H" or "TS", with those of the `sprite_parts` that it needs."""
    rank, suit = code[0], code[1]
    letter = _DUTCH_LETTERS.get(rank, rank) if style.dutch_letters else rank
    drawing = (_compact_face if style.compact else _full_face)(rank, suit, letter)
    colours = _COLOURS | (_CONTRAST if style.contrast else {}) | (_FOUR_COLOURS if style.four_colours else {})
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140">'
        f"<defs>{_needed(drawing, parts)}</defs>"
        f'<g color="{colours[suit]}" fill="currentColor" stroke-linecap="round" stroke-linejoin="round">'
        f"{drawing}</g></svg>"
    )


def _needed(drawing: str, parts: Mapping[str, str]) -> str:
    found: dict[str, str] = {}
    unread = [drawing]
    while unread:
        for name in re.findall(r'href="#([^"]+)"', unread.pop()):
            if name not in found:
                found[name] = parts[name]
                unread.append(parts[name])
    return "".join(found.values())


def _full_face(rank: str, suit: str, letter: str) -> str:
    pip = f"suit-{suit}"
    index = _letter(letter, 8, 7, 0.97, 4.3) + _use(pip, 15.5, 39.5, 0.66) + _use(pip, 83, 16.5, 1.05)
    foot = _letter(letter, 7.5, 7.5, 0.62, 4.6) + _use(pip, 13, 29.5, 0.5)
    return _centre(rank, suit) + index + _upside_down(foot)


def _centre(rank: str, suit: str) -> str:
    pip = f"suit-{suit}"
    if rank == "A":
        return _use("ace-wreath", 50, 74, 0.92) + _use(pip, 50, 74, 1.8)
    if rank in _COURTS:
        half = _use("court-halo", 50, 70) + _use(f"court-{rank}{suit}", 50, 70)
        return half + _upside_down(half) + _use("court-belt", 50, 70)
    return "".join(
        _use(pip, 50 + 14.5 * column, 74 + 31 * row, _PIP_SCALES[rank] * (-1 if row > 0 else 1))
        for column, row in _PIPS[rank]
    )


def _compact_face(rank: str, suit: str, letter: str) -> str:
    pip = f"suit-{suit}"
    index = _letter(letter, 7, 5.5, 1.05, 4.7) + _use(pip, 16, 44, 1.05) + _use(pip, 82, 16, 1.22)
    if rank in _COURTS:
        return _use(f"court-{rank}{suit}", 52, 132, 1.16) + _use("court-belt", 52, 132, 1.16) + index
    return _use(pip, 56, 96, 3.2) + index


def _letter(letter: str, x: float, y: float, scale: float, weight: float) -> str:
    pen = f'fill="none" stroke="currentColor" stroke-width="{weight}"'
    return f'<use href="#rank-{letter}" transform="translate({x} {y})scale({scale})" {pen}/>'


def _use(name: str, x: float, y: float, scale: float = 1) -> str:
    """A part of the sprite with its origin at x, y. A negative scale stands it on its head."""
    return f'<use href="#{name}" transform="translate({x:.4g} {y:.4g})scale({scale})"/>'


def _upside_down(drawing: str) -> str:
    return f'<g transform="rotate(180 50 70)">{drawing}</g>'
