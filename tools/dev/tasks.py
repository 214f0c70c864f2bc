"""run.py's commands."""

import ctypes
import os
import platform
import struct
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from ..errors import CommandError
from ..site.checkout import update_pyscript_toml
from ..site.node import install_runtimes
from .environment import Environment
from .programs import install_browser, install_servers

ROOT = Path(__file__).resolve().parents[2]
LINTERS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))
# Python has no sched_setattr, and Linux numbers its calls by processor.
SCHED_SETATTR = {"x86_64": 314, "aarch64": 274}
TURN_NS = 12_000_000


def main(arguments: list[str], usage: str) -> int:
    name = arguments[0] if arguments else "serve"
    if name in ("-h", "--help", "help"):
        print(usage)
        return 0
    try:
        if name in TASKS:
            return TASKS[name](arguments[1:])
        if name in ("serve", "build", "replay"):
            return _command(name, arguments[1:])
        if name.startswith("-"):
            return _command("serve", arguments)
        raise CommandError(f"There is no command {name!r}.\n\n{usage}")
    except CommandError as error:
        print(f"run.py: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _set_up(*, develop: bool, browser: bool = False) -> Environment:
    environment = Environment(ROOT)
    install_runtimes(ROOT)
    environment.prepare(develop=develop)
    if browser:
        install_browser(environment)
    return environment


def _command(name: str, arguments: list[str]) -> int:
    """Becomes `patience-duel`, so that signals reach it, and stays in the caller's directory."""
    environment = _set_up(develop=False)
    command = [environment.python, "-P", "-m", "patience_duel", name, *arguments]
    if os.name != "nt":
        os.execve(command[0], command, environment.variables)
    return subprocess.run(command, env=environment.variables, check=False).returncode


def _test(arguments: list[str]) -> int:
    environment = _set_up(develop=True, browser=True)
    install_servers()
    # One worker more than cores, since tests also wait. Each has a browser, so more than four do not help.
    # A spare one and its relief come on top: see tests/scheduling.py.
    workers = min((os.cpu_count() or 1) + 1, 4) + 2
    _take_long_turns()
    # Else each of the servers that tests start would compile its sources again.
    environment.variables.pop("PYTHONDONTWRITEBYTECODE", None)
    return environment.run("pytest", f"-n{workers}", *arguments)


def _take_long_turns() -> None:
    """The browsers' many threads then interrupt each other less. If Linux refuses, tests are only slower."""
    if sys.platform == "linux" and (call := SCHED_SETATTR.get(platform.machine())):
        layout = struct.Struct("IIQiIQQQ")  # size, policy, flags, nice, priority, turn, deadline, period
        wishes = layout.pack(layout.size, os.SCHED_BATCH, 0, os.nice(0), 0, TURN_NS, 0, 0)
        ctypes.CDLL(None).syscall(call, 0, wishes, 0)


def _lint(_: list[str]) -> int:
    environment = _set_up(develop=True)
    return max([environment.run(*linter) for linter in LINTERS])


def _bench(arguments: list[str]) -> int:
    return _set_up(develop=True, browser=True).run("python", "-m", "benchmarks.page", *arguments)


def _art(_: list[str]) -> int:
    return _set_up(develop=True, browser=True).run("python", "-m", "patience_duel.dev.art")


def _pictures(_: list[str]) -> int:
    return _set_up(develop=True, browser=True).run("python", "-m", "docs.pictures.remake")


def _files(_: list[str]) -> int:
    update_pyscript_toml(ROOT)
    return 0


TASKS: dict[str, Callable[[list[str]], int]] = {
    "test": _test,
    "lint": _lint,
    "bench": _bench,
    "art": _art,
    "pictures": _pictures,
    "files": _files,
}
