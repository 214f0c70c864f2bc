import re

import pytest
import zxingcpp
from hypothesis import example, given, settings
from hypothesis import strategies as st
from patience_duel.app.formats.links import BadLink
from patience_duel.app.net import qr

# The standard's capacities in bytes at level L, versions 1 to 25.
CAPACITIES = (
    "17 32 53 78 106 134 154 192 230 271 321 367 425 458 520 586 644 718 792 858 929 1003 1091 1171 1273"
)
SCALE = 3


def scan(rows):
    """What zxing-cpp reads from the drawn SVG path. Nothing may need its error correction."""
    side = (len(rows) + 2 * qr.QUIET_ZONE) * SCALE
    pixels = bytearray(b"\xff" * side * side)
    for run in re.findall(r"M(\d+) (\d+)h(\d+)", qr.svg_path(rows)):
        x, y, width = (int(number) * SCALE for number in run)
        for line in range(y, y + SCALE):
            pixels[line * side + x : line * side + x + width] = bytes(width)
    image = memoryview(pixels).cast("B", (side, side))
    # Looking for the code as a camera does, zxing may misplace a corner of version 1 and so misread squares.
    (found,), (exact,) = (
        zxingcpp.read_barcodes(image, formats=zxingcpp.BarcodeFormat.QRCode, is_pure=pure)
        for pure in (False, True)
    )
    assert (exact.bytes, exact.extra["UEC"]) == (found.bytes, 1.0)
    assert found.extra["UEC"] == 1.0 or found.extra["Version"] == "1"
    return found.bytes.decode()


@pytest.mark.parametrize(("version", "capacity"), list(enumerate(map(int, CAPACITIES.split()), 1)))
def test_each_version_is_filled_to_its_capacity_and_scans(version, capacity):
    text = "".join(chr(33 + (index * index + version) % 90) for index in range(capacity))
    rows = qr.encode(text)
    assert len(rows) == 17 + 4 * version
    assert scan(rows) == text


@settings(max_examples=40, deadline=None)
@given(st.text(min_size=1, max_size=80))
@example("0000")
def test_any_text_scans(text):
    assert scan(qr.encode(text)) == text


def test_a_link_that_is_too_long_is_refused():
    with pytest.raises(BadLink, match="too long for a QR code"):
        qr.encode("x" * 1274)
