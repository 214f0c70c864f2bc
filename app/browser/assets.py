"""The files under app/static/."""

from js import AbortSignal, document, fetch
from pyodide.ffi import JsException

from .dom import js_object

_GIVE_UP_MS = 30_000


def static_url(name: str) -> str:
    return str(document.documentElement.dataset.static) + name


async def fetch_text(name: str) -> str:
    """Empty if the download fails or hangs."""
    try:
        response = await fetch(static_url(name), js_object(signal=AbortSignal.timeout(_GIVE_UP_MS)))
        return str(await response.text()) if response.ok else ""
    except JsException:
        return ""
