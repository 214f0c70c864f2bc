"""Which of the app's modules a first game needs. The page fetches the others when one of them is opened."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator

APP = "patience_duel/app/"
# The first screen, and a game alone or against the computer.
FIRST = ("main", "browser/screens/solo/entry")
_GAME_ENTRY = re.compile(rf"({APP}games/\w+)/__init__\.py")
# How the app asks a game for one of its modules.
_GAME_PART = re.compile(rb'\.part\(\s*"(\w+)"')


def first_part(app: dict[str, bytes]) -> dict[str, bytes]:
    """The modules of `FIRST` and each game's entry, with all that they can import, also inside functions."""
    games = [entry[1] for name in app if (entry := _GAME_ENTRY.fullmatch(name))]

    def may_import(name: str) -> Iterator[str]:
        yield from _relative_imports(name, ast.walk(_parsed(app[name])))
        for part in _GAME_PART.findall(app[name]):
            yield from (f"{game}/{part.decode()}" for game in games)

    return {name: app[name] for name in _reached(app, [*(APP + name for name in FIRST), *games], may_import)}


def snapshot_modules(app: dict[str, bytes]) -> list[str]:
    """What every start imports, as far as it leaves the browser alone and so can be kept in a snapshot."""
    return _logic(
        _reached(app, [APP + "main"], lambda name: _relative_imports(name, _parsed(app[name]).body))
    )


def all_logic(app: dict[str, bytes]) -> dict[str, bytes]:
    """A module that imports all that a snapshot can keep. loader/interpreter.js knows its name."""
    modules = _logic(name for name in app if name.startswith(APP) and name.endswith(".py"))
    return {f"{APP}all_logic.py": f"import {', '.join(modules)}\n".encode()}


def _logic(names: Iterable[str]) -> list[str]:
    paths = [name.removesuffix(".py").removesuffix("/__init__") for name in sorted(names)]
    return [path.replace("/", ".") for path in paths if not path.startswith((APP + "browser", APP + "main"))]


def _reached(app: dict[str, bytes], wanted: list[str], imports: Callable[[str], Iterable[str]]) -> set[str]:
    found = set[str]()
    while wanted:
        module = wanted.pop()
        for name in f"{module}.py", f"{module}/__init__.py":
            if name in app and name not in found:
                found.add(name)
                wanted += [module.rpartition("/")[0], *imports(name)]
    return found


def _parsed(source: bytes) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError:
        return ast.parse("")  # compiling it will say so


def _relative_imports(name: str, nodes: Iterable[ast.AST]) -> Iterator[str]:
    """Paths without an ending. Some name a function or a class, and so no file."""
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.level:
            folders = name.split("/")[: -node.level]
            module = "/".join([*folders, *(node.module.split(".") if node.module else ())])
            yield module
            yield from (f"{module}/{alias.name}" for alias in node.names)
