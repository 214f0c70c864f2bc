"""A sample of `python -m checks.screens`, which takes every screen at every size in every language."""

from itertools import chain, islice

import pytest
from playwright.sync_api import expect

from tests.browser import deals
from tests.browser.duelling import button
from tests.browser.harness import axe_violations
from tests.browser.layout_check import layout_problems, resize
from tests.browser.playing import Table, faces_drawn, open_solo, wait_phase
from tests.browser.screens import SIZES, walk, walk_notices, walk_together


def walk_up_to_a_duel(*arguments):
    return chain(walk(*arguments), islice(walk_together(*arguments), 2))


def test_axe_finds_nothing_on_any_screen(new_page, shared_server):
    found = {
        name: axe_violations(page) + layout_problems(page)
        for name, page in walk_up_to_a_duel(new_page, shared_server.url)
    }
    assert len(found) > 20
    assert {name: problems for name, problems in found.items() if problems} == {}


def test_greek_fits_the_smallest_phones(new_page, shared_server):
    found = []
    for name, page in walk_up_to_a_duel(new_page, shared_server.url, "el"):
        assert page.locator("html").get_attribute("lang") == "el"
        for size in ((740, 360), (320, 480)):
            resize(page, size)
            found += [(name, size, problem) for problem in layout_problems(page)]
    assert found == []


def test_notices_cover_no_pile_and_no_countdown_in_greek(new_page, shared_server):
    found = []
    for name, page in walk_notices(new_page, shared_server.url, "el"):
        for size in ((320, 480), (568, 320), (800, 540)):
            resize(page, size)
            found += [(name, size, problem) for problem in layout_problems(page)]
    assert found == []


@pytest.mark.seen_and_heard
def test_cards_keep_their_colours_in_the_browsers_dark_mode_and_in_forced_colours(new_page, shared_server):
    page = open_solo(new_page, shared_server.url, "battle", [deals.QUICK_WIN], size=(390, 664))
    faces_drawn(page.locator(".board"))
    x, y, width, height = Table(page).box("t1")

    def nine_of_clubs():
        clip = {"x": x + 4, "y": y + 4, "width": width - 8, "height": height - 8}
        return page.screenshot(clip=clip)

    designed = nine_of_clubs()
    page.emulate_media(color_scheme="dark")
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert nine_of_clubs() == designed
    page.emulate_media(forced_colors="active")
    assert nine_of_clubs() == designed


def test_duels_and_challenges_fit_a_small_phone_in_dutch_and_axe_finds_nothing(new_page, shared_server):
    found = {}
    for name, page in walk_together(new_page, shared_server.url, "nl"):
        resize(page, SIZES[0])
        found[name] = axe_violations(page) + layout_problems(page)
    assert len(found) > 10
    assert {name: problems for name, problems in found.items() if problems} == {}


def test_what_a_newcomer_sees_fits_every_size_in_a_wide_font(new_page, shared_server):
    page = new_page(shared_server.url, reduced_motion="reduce")
    page.add_style_tag(content=":root { --serif: 'DejaVu Serif', serif; --sans: 'DejaVu Sans', sans-serif }")

    def problems():
        return [(size, each) for size in SIZES for each in resize(page, size) or layout_problems(page)]

    assert problems() == []
    button(page, "Learn in a minute").click()
    wait_phase(page, "playing")
    assert problems() == []


def test_large_text_keeps_the_clock_and_the_ways_to_play_on_their_lines(new_page, shared_server):
    decks, prefs = [deals.QUICK_WIN, deals.SLOW], {"large": True}
    page = open_solo(new_page, shared_server.url, "battle", decks, level=1, prefs=prefs)
    assert layout_problems(page) == []
    expect(page.locator(".shared-mat")).to_have_count(1)
    (nine,) = faces_drawn(page.locator(".card[data-owner=me][data-pile=t1]"))
    assert nine.count("#suit-C") == 3  # two beside the rank and a large one, in place of nine small ones
    for name in "Menu", "Leave the table":
        button(page, name).click()
    page.locator("#home").wait_for()
    assert max(way.bounding_box()["height"] for way in page.locator(".way:visible").all()) == 72


def test_the_layout_check_notices_overlap_and_overflow(new_page, shared_server):
    page = new_page(shared_server.url, size=(360, 640))
    page.add_style_tag(content="[data-do=invite] { margin-top: -40px } [data-do=rules] { min-width: 500px }")
    problems = layout_problems(page)
    assert "Play the computer overlaps Invite a friend" in problems
    assert "outside the window: Rules" in problems
