"""Card faces as images. Inline, their hundreds of shapes would be styled at each showing."""

import asyncio

from js import document, encodeURIComponent, window

from ...core.cards import DECK_SIZE, Card, code
from ...store.choices import setting
from ...table.faces import PREPARE_GAP_MS, Style, face_svg, sprite_parts
from .appearance import language
from .assets import fetch_text
from .dom import Element, Event, el
from .local import prefs
from .scope import Scope, forever

_COMPACT_BELOW = 70
_RETRY_SECONDS = 2

_parts: dict[str, str] = {}
# A browser shows a copy of a loaded image at once.
_originals: dict[tuple[str, Style], Element] = {}
_blanks: list[tuple[Element, str, Style]] = []
# Chromium takes an image of a page that is being left for a beacon, which the security policy forbids.
_may_be_leaving = False


def face_style(card_width: float) -> Style:
    settings = (setting(prefs, name, language()) for name in ("dutch_letters", "four_colours", "contrast"))
    return Style(card_width < _COMPACT_BELOW or prefs.get("large", False), *settings)


def face_image(card: Card, style: Style) -> Element:
    if _parts and not _may_be_leaving:
        return _original(code(card), style).cloneNode()
    image = _blank_image()
    _blanks.append((image, code(card), style))
    return image


def prepare_faces(scope: Scope, *styles: Style) -> None:
    """Loads the faces one by one, before they are needed, and forgets those of other styles."""
    for key in [key for key in _originals if key[1] not in styles]:
        del _originals[key]
    wanted = [(code(card), style) for style in set(styles) for card in range(DECK_SIZE)]
    missing = [key for key in wanted if key not in _originals]

    def prepare_one() -> None:
        if not missing:
            stop()
        elif _parts:
            _original(*missing.pop())

    stop = scope.every(PREPARE_GAP_MS, prepare_one)


def load_sprite() -> None:
    """Once, at the start."""
    forever.spawn(_load_sprite())
    for target, name in (window, "pagehide"), (window, "pageshow"), (document, "visibilitychange"):
        forever.listen(target, name, _follow_presence, capture=True)


def _follow_presence(event: Event) -> None:
    global _may_be_leaving
    _may_be_leaving = event.type == "pagehide" or document.hidden
    _fill_blanks()


async def _load_sprite() -> None:
    while not (sprite := await fetch_text("art/cards.svg")):
        await asyncio.sleep(_RETRY_SECONDS)
    _parts.update(sprite_parts(sprite))
    _fill_blanks()


def _fill_blanks() -> None:
    while _blanks and _parts and not _may_be_leaving:
        image, name, style = _blanks.pop()
        image.src = _original(name, style).src


def _blank_image() -> Element:
    return el("img", alt="", draggable="false", decoding="sync")


def _original(name: str, style: Style) -> Element:
    if (name, style) not in _originals:
        image = _originals[name, style] = _blank_image()
        image.src = "data:image/svg+xml," + encodeURIComponent(face_svg(name, style, _parts))
    return _originals[name, style]
