"""Fetches the modules that a first game does not need. tools/site/parts.py gives them their own archive."""

from js import document
from pyodide.ffi import JsException


async def fetch() -> bool:
    """Whether it has arrived."""
    from loader import fetchRest

    document.body.setAttribute("aria-busy", "true")
    try:
        await fetchRest()
    except JsException:
        return False
    finally:
        document.body.removeAttribute("aria-busy")
    return True
