"""The modules that a first game does not need. tools/site/parts.py gives them their own archive."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import Any
from zipimport import ZipImportError, zipimporter

from js import document
from pyodide.ffi import JsException

_FIRST, _REST = "/lib/app.zip", "/lib/rest.zip"
_importer: Callable[[str], Any] = cache(zipimporter)  # its stubs do not say that it is a loader


class _Finder:
    """Python looks for a package's modules in one archive, and some packages are spread over both.

    The importer's own `find_spec` would unpack each module once more, only to learn its file's name.
    """

    @staticmethod
    def find_spec(name: str, *_ignored: object) -> ModuleSpec | None:
        for archive in _FIRST, _REST:
            # The archive may not have come yet, and a page that runs from source has neither.
            with suppress(ZipImportError):
                importer = _importer("/".join([archive, *name.split(".")[:-1]]))
                return ModuleSpec(name, importer, is_package=importer.is_package(name))
        return None


def start() -> None:
    sys.meta_path.insert(0, _Finder())


def is_here() -> bool:
    return Path(_REST).exists()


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
