"""Fixtures for every kind of test: the built site and the servers for it."""

import contextlib
import gc
import importlib
import tempfile
from pathlib import Path

import patience_duel
import pytest
from filelock import FileLock
from hypothesis import settings
from patience_duel.app.net.carriers.site import BrokerAddress, SiteServers
from patience_duel.site.build import draft_site
from patience_duel.site.publish import configured, read_site, write_site

from tests.brokers import MOSQUITTO, Mosquitto
from tests.cases import ROOT
from tests.scheduling import FromBothEnds, give_way_if_spare, turn_of
from tests.servers import SUB_PATH, Server, StaticHost, free_port

# Repeatable, and free of time limits that a busy machine would break.
settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=["too_slow"]
)
settings.load_profile("repeatable")


def pytest_xdist_make_scheduler(config, log):
    return FromBothEnds(config, log) if config.getvalue("dist") == "load" else None


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: turn_of(item.nodeid))


def _import_all_that_runs_here():
    """Hypothesis draws on the constants of imported modules, which must not depend on earlier tests."""
    package = Path(patience_duel.__file__).parent
    for path in package.rglob("*.py"):
        parts = path.relative_to(package.parent).with_suffix("").parts
        if not {"browser", "main", "__main__", "__init__"} & set(parts):
            importlib.import_module(".".join(parts))


def pytest_collection_finish():
    give_way_if_spare()
    _import_all_that_runs_here()
    # Else each full collection of garbage would walk through all modules and tests again.
    gc.freeze()


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory, worker_id):
    """The same for all workers of a run."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(scope="session")
def site(shared_folder):
    """The folder of a site built from the checkout, without the compressed copies. All workers share it."""
    folder = shared_folder / "site"
    with FileLock(shared_folder / "site.lock"):
        if not folder.exists():
            write_site(draft_site(ROOT), folder)
    return folder


@pytest.fixture(scope="session")
def shared_server(site):
    """One server for all tests that neither stop it nor mind what others left in its lobby."""
    with Server("--site", site) as running:
        yield running


@pytest.fixture
def start_server(site):
    """Starts `patience-duel serve` with further arguments, for this test alone."""
    with contextlib.ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(Server("--site", site, *arguments))


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture(scope="session")
def usual_port():
    """Where one static host after another listens, so that the browser knows their address."""
    return free_port()


@pytest.fixture
def static_host(site, usual_port):
    with StaticHost(site, SUB_PATH, port=usual_port) as running:
        yield running


@pytest.fixture
def unknown_host(site):
    """A static host at a new address, for a test of the first visit or of a download."""
    with StaticHost(site, SUB_PATH) as running:
        yield running


@pytest.fixture
def start_broker(tmp_path):
    """Starts a mosquitto on loopback, with further lines for its configuration."""
    if not MOSQUITTO:
        pytest.skip("mosquitto is not installed")
    with contextlib.ExitStack() as stack:
        yield lambda *settings: stack.enter_context(Mosquitto(tmp_path, *settings))


@pytest.fixture
def broker(start_broker):
    return start_broker()


@pytest.fixture
def host_with_brokers(site, tmp_path, usual_port):
    """Starts a static host whose site was built with these brokers, and no public servers."""

    def start(*brokers, ice_servers=()):
        addresses = tuple(BrokerAddress(broker.url) for broker in brokers)
        servers = SiteServers(addresses, tuple(ice_servers), no_public_servers=True)
        folder = Path(tempfile.mkdtemp(dir=tmp_path))
        write_site(configured(read_site(site), servers=servers.as_text()), folder)
        return stack.enter_context(StaticHost(folder, SUB_PATH, port=usual_port))

    with contextlib.ExitStack() as stack:
        yield start
