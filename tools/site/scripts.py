"""Joins a JavaScript module with all that it imports, so that the browser asks for one file."""

import re

_IMPORT = re.compile(r'^import \{[\w, ]+\} from "\./(.+)";\n', re.MULTILINE)
_COMMENT = re.compile(r"^ *//.*\n", re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def joined_module(name: str, files: dict[str, bytes]) -> bytes:
    """It exports what any of its modules does. No two of them may use the same name at their top level."""
    return _text_with_imports(name, files, set()).encode()


def joined_script(name: str, files: dict[str, bytes]) -> bytes:
    """The same without exports, which only a module may have."""
    return _EXPORT.sub("", _text_with_imports(name, files, set())).encode()


def _text_with_imports(name: str, files: dict[str, bytes], taken: set[str]) -> str:
    if name in taken:
        return ""
    taken.add(name)
    folder = name[: name.rfind("/") + 1]
    text = _COMMENT.sub("", files[name].decode().replace("\r\n", "\n"))
    return _IMPORT.sub(lambda found: _text_with_imports(folder + found[1], files, taken), text)
