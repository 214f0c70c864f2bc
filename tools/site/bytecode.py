"""The app and the part of the standard library that it uses, as archives of Pyodide's own bytecode."""

import base64
from pathlib import Path

import qrcodegen

from . import Report
from .archive import archive
from .cache import Cache, digest
from .checkout import files_under, python_files, read_files
from .library import trimmed_library
from .node import pyodide_version, run_in_pyodide
from .parts import all_logic, first_part

COMPILE = """
import ast, base64, importlib.util, marshal

def drop_signature_types(node):
    # Each annotated function carries a second one that gives its types, and the app never asks for them.
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
        node.returns = None
        for argument in ast.iter_child_nodes(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
    for block in ("body", "orelse"):
        for statement in getattr(node, block, ()):
            drop_signature_types(statement)

def drop_line_numbers(tree):
    # They are a seventh of the library. A traceback still names its files and functions, and the app's lines.
    for node in ast.walk(tree):
        if hasattr(node, "lineno"):
            node.lineno = node.end_lineno = 1
            node.col_offset = node.end_col_offset = 0

def compiled(name, text):
    try:
        tree = ast.parse(text, name)
        if name.startswith("patience_duel/"):
            drop_signature_types(tree)
        else:
            drop_line_numbers(tree)
        code = compile(tree, name, "exec", optimize=2)
    except SyntaxError as error:
        return {"error": f"{name}, line {error.lineno}: {error.msg}"}
    return {"code": base64.b64encode(importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)).decode()}

def main(sources):
    return {name: compiled(name, text) for name, text in sources.items()}
"""


class Compiler:
    """A file that does not compile is reported, and goes into its archive as source."""

    def __init__(self, root: Path, cache: Cache, report: Report) -> None:
        self.root = root
        self.cache = cache
        self.report = report
        self.version = digest(pyodide_version(root), COMPILE)

    def archives(self) -> list[bytes]:
        """The standard library with PyScript's own package, the app's first part, and the rest of it."""
        app = read_files(python_files(self.root))
        app["qrcodegen.py"] = Path(qrcodegen.__file__).read_bytes()
        package = files_under(self.root / "node_modules/@pyscript/core/src/stdlib")
        packages = read_files({name: path for name, path in package.items() if "/" in name})
        importers = [source for name, source in (app | packages).items() if name.endswith(".py")]
        library = trimmed_library(self.root, self.cache, importers) | packages
        app |= all_logic(app)
        self._compile(library | app)
        first = first_part(app)
        rest = {name: source for name, source in app.items() if name not in first}
        return [archive(self._compiled(files)) for files in (library, first, rest)]

    def _key(self, name: str, source: bytes) -> str:
        return digest(self.version, name, source)

    def _compile(self, files: dict[str, bytes]) -> None:
        missing = {
            name: source.decode("utf-8-sig", "replace")
            for name, source in files.items()
            if name.endswith(".py") and self._key(name, source) not in self.cache
        }
        results = run_in_pyodide(self.root, COMPILE, missing) if missing else {}
        for name, result in results.items():
            if "error" in result:
                self.report(result["error"])
            else:
                self.cache[self._key(name, files[name])] = base64.b64decode(result["code"])

    def _compiled(self, files: dict[str, bytes]) -> dict[str, bytes]:
        members = {}
        for name, source in files.items():
            if (key := self._key(name, source)) in self.cache:
                members[f"{name}c"] = self.cache[key]
            else:
                members[name] = source
        return members
