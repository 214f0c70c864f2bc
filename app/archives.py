"""Imports from the built site's two archives, between which tools/site/parts.py has split the app."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import Any
from zipimport import ZipImportError, zipimporter

_FIRST, _REST = "/lib/app.zip", "/lib/rest.zip"
_importer: Callable[[str], Any] = cache(zipimporter)  # its stubs do not say that it is a loader


def has_rest() -> bool:
    return Path(_REST).exists()


class Finder:
    """Python looks for a package's modules in one archive, and some packages are spread over both.

    The importer's own `find_spec` would unpack each module once more, only to learn its file's name.
    """

    @staticmethod
    def find_spec(name: str, *_ignored: object) -> ModuleSpec | None:
        # A snapshot remembers what the rest holds, also in a visit that has not fetched it.
        return _find_in(_FIRST, name) or (_find_in(_REST, name) if has_rest() else None)


def _find_in(archive: str, name: str) -> ModuleSpec | None:
    with suppress(ZipImportError):
        importer = _importer("/".join([archive, *name.split(".")[:-1]]))
        return ModuleSpec(name, importer, is_package=importer.is_package(name))
    return None
