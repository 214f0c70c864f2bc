"""Shares the tests among workers so that no core rests.

Tests of pages and servers often wait. One spare worker of low priority fills those gaps with tests that
only compute. When those run out, a relief worker takes its place, with pages that seldom wait.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

from xdist.scheduler import LoadScheduling

_WAITING = (
    "tests/browser/",
    "tests/service/",
    "tests/tools/",
    "tests/net/test_brokers.py",
)
_SELDOM_WAITING = re.compile(
    r"tests/browser/test_(alone|drawing|drills|history|keyboard|klondike|ladder|offline|start|storage)"
)
_LOWEST = 19
_QUEUED = 2  # a worker begins a test only when it knows the next one


def only_computes(test_id):
    return not test_id.startswith(_WAITING)


def turn_of(test_id):
    """Sorts first what waits most, while the spare worker still has work."""
    return only_computes(test_id), bool(_SELDOM_WAITING.match(test_id)), test_id.startswith("tests/browser/")


def _is_spare(worker, count):
    return count > 2 and worker == f"gw{count - 1}"


def _is_relief(worker, count):
    """A worker of its own, since a process cannot get its priority back."""
    return count > 4 and worker == f"gw{count - 2}"


def give_way_if_spare():
    worker, count = os.environ.get("PYTEST_XDIST_WORKER"), os.environ.get("PYTEST_XDIST_WORKER_COUNT", 0)
    if _is_spare(worker, int(count)) and hasattr(os, "nice"):
        os.nice(_LOWEST)
        # Linux may share the processor among sessions first, and each browser has its own.
        os.setsid()
        with suppress(OSError):
            Path("/proc/self/autogroup").write_text(str(_LOWEST))


class FromBothEnds(LoadScheduling):
    """Counts on the tests that only compute being last."""

    def _send_tests(self, node, num):
        for each in self.nodes:
            self._fill(each)

    def _fill(self, node):
        queue, worker = self.node2pending[node], (node.gateway.id, self.numnodes)
        is_spare, is_relief = _is_spare(*worker), _is_relief(*worker)
        while self.pending and len(queue) < _QUEUED and not node.shutting_down:
            last_computes = only_computes(self.collection[self.pending[-1]])
            if is_spare and not last_computes:
                node.shutdown()
            elif is_relief and last_computes:
                return
            else:
                place = -1 if is_spare else self._first_that_seldom_waits() if is_relief else 0
                queue.append(self.pending.pop(place))
                node.send_runtest_some(queue[-1:])

    def _first_that_seldom_waits(self):
        tests = (self.collection[index] for index in self.pending)
        return next((place for place, test in enumerate(tests) if _SELDOM_WAITING.match(test)), 0)
