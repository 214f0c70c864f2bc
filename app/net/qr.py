"""A link as a QR code."""

import re

from qrcodegen import DataTooLongError, QrCode, QrSegment

from ..core.errors import N_
from ..formats.links import BadLink

QUIET_ZONE = 4
# Past this version, the squares get too small for a phone's screen.
_LARGEST_VERSION = 25
# Trying all eight masks stalls the page for a third of a second, and gains nothing: a link is mostly random.
_MASK = 2


def encode(text: str) -> list[str]:
    """The rows of the code for `text`, with "1" for a dark square and no quiet zone."""
    segments = [QrSegment.make_bytes(text.encode())]
    try:
        # A screen is never stained, so the least error correction, with the largest squares, scans best.
        code = QrCode.encode_segments(segments, QrCode.Ecc.LOW, maxversion=_LARGEST_VERSION, mask=_MASK)
    except DataTooLongError:
        raise BadLink(N_("This link is too long for a QR code.")) from None
    side = range(code.get_size())
    return ["".join("01"[code.get_module(x, y)] for x in side) for y in side]


def svg_path(rows: list[str]) -> str:
    """The dark squares as an SVG path, inside the quiet zone."""
    return "".join(
        f"M{run.start() + QUIET_ZONE} {y + QUIET_ZONE}h{len(run[0])}v1h-{len(run[0])}z"
        for y, row in enumerate(rows)
        for run in re.finditer("1+", row)
    )
