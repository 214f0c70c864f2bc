import pytest
from playwright.sync_api import sync_playwright

from tests.browser.harness import THRIFTY, Visitors, launch
from tests.browser.profiles import ONE_PROCESS, Profiles


# Playwright keeps an event loop running, so it ends with this package: other tests start their own loops.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, THRIFTY, ONE_PROCESS)


@pytest.fixture(scope="package")
def profiles(browser, shared_server):
    return Profiles(browser, shared_server.url)


@pytest.fixture
def new_page(browser, profiles):
    """Without animations unless a test asks for them: they cost most of a page's processor time."""
    visitors = Visitors(browser, profiles, reduced_motion="reduce")
    yield visitors
    visitors.close()
