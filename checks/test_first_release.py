"""Today's page and service against those of the first release, in real browsers. Needs the git history.

python -m pytest checks/test_first_release.py
"""

import os
import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.page.against import build_commit
from tests.browser.connecting import begin, both_play, cards_of, click, link_in, wait_playing
from tests.browser.duelling import reload
from tests.browser.harness import Visitors, launch
from tests.browser.playing import stored
from tests.browser.thrift import QUICK_COMPILER
from tests.servers import Server, StaticHost

FIRST_RELEASE = "fced809"


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """A folder with its `site`, and its package."""
    folder = tmp_path_factory.mktemp("release")
    build_commit(FIRST_RELEASE, folder)
    shutil.copytree(folder / "tools", folder / "patience_duel")
    for name in "app", "signaling":
        shutil.copytree(folder / name, folder / "patience_duel" / name)
    os.utime(folder / "site/index.html", (0, 0))  # or a reload would be told that nothing has changed
    return folder


@pytest.fixture
def old_service(release):
    with Server("--site", release / "site", cwd=release) as server:
        yield server


@pytest.fixture
def hosts(release, site):
    with StaticHost(release / "site") as old, StaticHost(site) as new:
        yield old, new


@pytest.fixture
def new_page(playwright):
    with launch(playwright, QUICK_COMPILER) as browser:
        visitors = Visitors(browser, reduced_motion="reduce")
        visitors.expect_error("404")  # the first service has no /v2/room
        yield visitors
        visitors.close()


def invite(new_page, opener_host, guest_host, service):
    """The opener's page and the guest's, each from a host of its own."""
    scripts = [stored("pref:service", service.url)]
    opener = new_page(opener_host.url, scripts=scripts)
    click(opener, "Invite a friend")
    return opener, new_page(link_in(opener).replace(opener_host.url, guest_host.url), scripts=scripts)


def press_reload(page):
    with page.expect_navigation():
        click(page, "Reload")


def expect_told_who_must_reload(old, new):
    expect(old.get_by_text("newer version of the game. Reload this page")).to_be_visible()
    expect(new.get_by_text("older version of the game. Ask them to reload")).to_be_visible()


@pytest.mark.parametrize("old_seat", [0, 1], ids=["it opens", "it joins"])
def test_its_page_is_told_to_reload_and_then_plays_over_its_service(new_page, hosts, old_service, old_seat):
    pages = invite(new_page, hosts[old_seat], hosts[1 - old_seat], old_service)
    expect_told_who_must_reload(pages[old_seat], pages[1 - old_seat])
    hosts[0].folder = hosts[1].folder
    press_reload(pages[old_seat])
    begin("direct", *pages)
    both_play(*pages)


def test_its_page_refuses_a_new_link_which_works_once_the_page_is_new(new_page, hosts, site):
    old, new = hosts
    with Server("--site", site) as service:
        opener, guest = invite(new_page, new, old, service)
        expect(guest.get_by_role("heading", name="This link does not work")).to_be_visible()
        old.folder = site
        reload(guest)
        guest.goto(link_in(opener).replace(new.url, old.url))
        begin("direct", opener, guest)


@pytest.mark.parametrize("first", [0, 1], ids=["the opener first", "the guest first"])
def test_an_upgrade_of_service_and_pages_in_mid_round_loses_nothing(
    new_page, hosts, old_service, site, first
):
    pages = invite(new_page, hosts[0], hosts[0], old_service)
    begin("direct", *pages)
    both_play(*pages)
    cards = [cards_of(page, "me") for page in pages]
    old_service.kill()
    hosts[0].folder = site
    with Server("--site", site, port=old_service.port):
        reload(pages[first])
        expect_told_who_must_reload(pages[1 - first], pages[first])
        press_reload(pages[1 - first])
        wait_playing("direct", *pages)
        assert [cards_of(page, "me") for page in pages] == cards
        both_play(*pages)


@pytest.mark.parametrize("old_seat", [0, 1], ids=["it invites", "it replies"])
def test_links_swapped_with_its_page_connect(new_page, hosts, old_seat):
    scripts = [stored("pref:public_brokers", False)]
    here, there = hosts[old_seat], hosts[1 - old_seat]
    opener = new_page(here.url, scripts=scripts)
    click(opener, "Invite a friend")
    guest = new_page(link_in(opener).replace(here.url, there.url), scripts=scripts)
    opener.goto(link_in(guest, "Reply link").replace(there.url, here.url))
    expect_told_who_must_reload(*(opener, guest)[:: -1 if old_seat else 1])
