import pytest
from playwright.sync_api import sync_playwright

from tests.browser.harness import Visitors, launch
from tests.browser.keepers import head_start_in
from tests.browser.profiles import ONE_PROCESS, Profiles
from tests.browser.thrift import FEW_HANDOVERS, NO_FACES_AHEAD, NO_PIXELS, NO_SPEAKER, QUICK_COMPILER
from tests.servers import SUB_PATH


# Playwright keeps an event loop running, so it ends with this package: other tests start their own loops.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def whole_browser(playwright):
    return launch(playwright, QUICK_COMPILER)


@pytest.fixture(scope="package")
def profiles(playwright, shared_server, usual_port, site, shared_folder):
    browser = launch(playwright, QUICK_COMPILER, NO_PIXELS, ONE_PROCESS, *FEW_HANDOVERS)
    head_start = head_start_in(shared_folder, browser, site, shared_server.url)
    return Profiles(browser, [shared_server.url, f"http://127.0.0.1:{usual_port}{SUB_PATH}"], head_start)


@pytest.fixture
def server(shared_server):
    """The shared server, started anew: pages start sooner at an address that the browser knows."""
    shared_server.restart()
    yield shared_server
    if shared_server.process.poll() is not None:
        shared_server.start()


@pytest.fixture
def new_page(request):
    """Without animations unless a test asks for them: they cost most of a page's processor time."""
    if request.node.get_closest_marker("seen_and_heard"):
        visitors = Visitors(request.getfixturevalue("whole_browser"), reduced_motion="reduce")
    else:
        profiles, scripts = request.getfixturevalue("profiles"), (NO_SPEAKER, NO_FACES_AHEAD)
        visitors = Visitors(profiles.browser, profiles, scripts, reduced_motion="reduce")
    yield visitors
    visitors.close()
