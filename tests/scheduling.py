"""Shares the tests among workers so that no core rests.

Tests of pages and servers often wait. One spare worker of low priority fills those gaps with tests that
only compute, and the others join it when they have nothing else left.
"""

import os
from contextlib import suppress
from pathlib import Path

from xdist.scheduler import LoadScheduling

_WAITING = (
    "tests/browser/",
    "tests/service/",
    "tests/tools/",
    "tests/net/test_brokers.py",
)
_LOWEST = 19
_QUEUED = 2  # a worker begins a test only when it knows the next one


def only_computes(test_id):
    return not test_id.startswith(_WAITING)


def _is_spare(worker, count):
    return count > 2 and worker == f"gw{count - 1}"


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
        queue, is_spare = self.node2pending[node], _is_spare(node.gateway.id, self.numnodes)
        while self.pending and len(queue) < _QUEUED and not node.shutting_down:
            if is_spare and not only_computes(self.collection[self.pending[-1]]):
                node.shutdown()
            else:
                queue.append(self.pending.pop(-1 if is_spare else 0))
                node.send_runtest_some(queue[-1:])
