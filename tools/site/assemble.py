"""Puts a site together from a checkout.

All but a few entry files live in folders named after their content. So a host may cache them for
ever, an update fetches only the folders that changed, and a page can never meet a file of another build.
"""

import json
import re
import tomllib
from pathlib import Path

from ..errors import CommandError
from . import Report, Site
from .bytecode import Compiler
from .cache import Cache, digest
from .catalogues import with_json_catalogues
from .checkout import files_under, python_files, read_files
from .node import pyodide_version
from .notices import notices
from .page import replace_once, with_data, with_games
from .parts import snapshot_modules
from .publish import NOT_FOUND
from .scripts import joined_module, joined_script

STATIC = "app/static/"
LOADER = "loader/main.js"
MANIFEST = "manifest.webmanifest"
PYSCRIPT = "node_modules/@pyscript/core/dist/"
# Renamed, because many hosts do not know .mjs for JavaScript.
PYODIDE_FILES = {
    "pyodide.js": "pyodide.mjs",
    "module.js": "pyodide.asm.mjs",
    "python.wasm": "pyodide.asm.wasm",
}
# The editor, the terminal and PyScript's other plug-ins are switched off in pyscript.toml.
PYSCRIPT_FILES = ("core.js", "core-*.js", "error-*.js")
STYLESHEET = re.compile(r'[ \t]*<link rel="stylesheet" href="app/static/(css/[^"]+)"\s*/?>\n?')
CSS_COMMENT = re.compile(rb"/\*.*?\*/", re.DOTALL)
# What a host does with these shows whether it compresses their types: see loader/compressed.js.
# They are longer than the least that hosts think worth compressing.
SAMPLES = {"sample.wasm": bytes(2048), "sample.data": bytes(2048)}


def assemble(root: Path, cache: Cache, report: Report, *, gzip_copies: bool = False) -> Site:
    """With `gzip_copies`, the page counts on a compressed copy being written beside each large file."""
    if not (root / PYSCRIPT).is_dir():
        raise CommandError("The runtimes are not installed. Run `npm ci`, or start with `python3 run.py`.")
    site: Site = {}
    library, first, rest = Compiler(root, cache, report).archives()
    static_files = with_json_catalogues(read_files(files_under(root / STATIC)), report)
    page = _merge_stylesheets((root / "index.html").read_text("utf-8"), static_files, report)
    page = with_games(page, root, report)
    site["sw.js"], loader = joined_script("sw.js", static_files), joined_module(LOADER, static_files)
    static_files = {name: file for name, file in static_files.items() if not name.endswith(".js")}

    runtime = _add_folder(site, "runtime", _runtime_files(root) | (SAMPLES if gzip_copies else {}))
    static = _add_folder(site, "static", static_files | {LOADER: loader})
    # Not named .zip, which hosts take for compressed already.
    app = _add_folder(site, "app", {"app.data": first, "rest.data": rest})
    downloads = {
        "wasm": runtime + "python.wasm",
        "library": _add_folder(site, "library", {"python.data": library}) + "python.data",
        "app": app + "app.data",
    }
    plan = {
        "runtime": runtime,
        "pyodide": pyodide_version(root),
        "packages": _empty_package_index(root),
        "languages": [Path(name).stem for name in static_files if name.startswith("locales/")],
        "downloads": {role: _download(site, path, runtime) for role, path in downloads.items()},
        "snapshot": snapshot_modules(read_files(python_files(root))),
        "rest": _download(site, app + "rest.data", runtime),
        "modules": [path for path in site if path.startswith(runtime) and path.endswith("js")],
    }
    page = page.replace(STATIC, static).replace(f"./{PYSCRIPT}", f"./{runtime}")
    page = _configure_pyscript(page, root, static)
    site["index.html"] = with_data(page, "plan", plan).encode()
    site[MANIFEST] = (root / MANIFEST).read_text("utf-8").replace(STATIC, static).encode()
    site[NOT_FOUND] = (root / NOT_FOUND).read_bytes()
    site["NOTICES.txt"] = notices(root)
    return site


def _add_folder(site: Site, kind: str, files: dict[str, bytes]) -> str:
    folder = f"{kind}-{digest(*(part for item in sorted(files.items()) for part in item))[:12]}/"
    site.update({folder + name: content for name, content in files.items()})
    return folder


def _download(site: Site, path: str, runtime: str) -> dict[str, object]:
    sample = f"{runtime}sample{Path(path).suffix}"
    return {"url": path, "size": len(site[path]), "sample": sample if sample in site else None}


def _runtime_files(root: Path) -> dict[str, bytes]:
    paths = {name: root / "node_modules/pyodide" / source for name, source in PYODIDE_FILES.items()}
    paths |= {
        path.name: path for pattern in PYSCRIPT_FILES for path in sorted((root / PYSCRIPT).glob(pattern))
    }
    return {name: path.read_bytes() for name, path in paths.items()}


def _empty_package_index(root: Path) -> dict[str, object]:
    """Pyodide insists on one, though the game installs no package."""
    index = json.loads((root / "node_modules/pyodide/pyodide-lock.json").read_bytes())
    return {"info": index["info"], "packages": {}}


def _merge_stylesheets(page: str, static_files: dict[str, bytes], report: Report) -> str:
    names = dict.fromkeys(STYLESHEET.findall(page))
    for name in names.keys() - static_files.keys():
        report(f"index.html links to {STATIC}{name}, which does not exist.")
    merged = CSS_COMMENT.sub(b"", b"\n".join(static_files.pop(name, b"") for name in names))
    # By the last rule, the loader knows that all of it arrived.
    static_files["css/site.css"] = merged + b":root { --whole: 1; }\n"
    links = iter([f'  <link rel="stylesheet" href="{STATIC}css/site.css">\n'])
    return STYLESHEET.sub(lambda _: next(links, ""), page)


def _configure_pyscript(page: str, root: Path, static: str) -> str:
    """Writes pyscript.toml into the page as JSON, which spares it a request and the TOML parser."""
    config = tomllib.loads((root / "pyscript.toml").read_text("utf-8"))
    del config["files"]
    config["interpreter"] = f"./{static}{LOADER}"
    page = replace_once(page, 'config="pyscript.toml"', f"config='{json.dumps(config)}'")
    # PyScript fetches its plug-ins for MicroPython too, unless they are switched off there as well.
    unused = json.dumps({"plugins": config["plugins"]})
    return replace_once(page, "</body>", f"  <mpy-config hidden>{unused}</mpy-config>\n</body>")
