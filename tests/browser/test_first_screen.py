"""The first screen: it fits, it holds still, and each saved game can be reached."""

from playwright.sync_api import expect

from tests.browser import deals
from tests.browser.duelling import button
from tests.browser.harness import axe_violations, wait_ready
from tests.browser.layout_check import layout_problems, resize
from tests.browser.playing import saved_game, wait_phase

SAVED = [
    saved_game(name, game, [deals.SLOW] * 2, 1)
    for name, game in (("a", "battle"), ("b", "pest"), ("c", "klondike"))
]


def test_it_does_not_scroll_with_saved_games_and_the_advice_in_the_longest_language(new_page, shared_server):
    refuse = "navigator.storage.persist = async () => false"
    page = new_page(
        shared_server.url, scripts=[*SAVED, refuse], locale="el", size=(360, 640), service_workers=True
    )
    for line in "#advice", "#offline":
        expect(page.locator(line)).not_to_be_empty()
    expect(page.locator("[data-do=find]")).to_be_visible()
    expect(page.locator(".saved-game")).to_have_count(len(SAVED))
    for size in (1280, 720), (390, 664), (360, 640):
        resize(page, size)
        assert page.evaluate("document.documentElement.scrollHeight") == size[1]
        assert layout_problems(page) == []
    assert axe_violations(page) == []
    page.locator(".saved-game").last.click()
    expect(page.locator(".table")).to_be_visible()


def test_the_pictures_show_before_python_and_the_buttons_then_stay_in_place(new_page, unknown_host):
    unknown_host.held.add("python.wasm")
    page = new_page(unknown_host.url, scripts=SAVED, size=(360, 640), touch=True, wait=False)
    page.get_by_role("radio", name="Klondike Duel").tap()
    drawn = "pictures => pictures.map(each => each.naturalWidth > 0)"
    assert page.locator("#games img").evaluate_all(drawn) == [True] * 3
    before = button(page, "Play the computer").bounding_box()
    unknown_host.held.clear()
    expect(button(wait_ready(page), "Continue Pest Patience")).to_be_attached()
    assert button(page, "Play the computer").bounding_box() == before
    button(page, "Play the computer").tap()
    wait_phase(page, "playing")
    expect(page).to_have_title("Klondike Duel · Patience Duel")
