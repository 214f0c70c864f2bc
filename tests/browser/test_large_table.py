"""The table at three to six seats, and the tricks under a finger."""

from playwright.sync_api import expect

from tests.browser import deals
from tests.browser.harness import axe_violations
from tests.browser.layout_check import layout_problems, resize
from tests.browser.playing import (
    STILL_CLOCK,
    Table,
    carry,
    open_solo,
    perform,
    resume,
    score,
    timed,
    touch_drag,
)
from tests.browser.tables import dealt_table


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_six_play_pest_on_a_phone_and_by_keyboard_at_a_desk(new_page, shared_server):
    decks = [deals.QUICK_WIN, deals.SLOW, deals.SLOW, deals.QUICK_WIN, deals.SLOW, deals.SLOW]
    game = dealt_table("six", "pest", decks, timed("move AH f", seat=3))
    page = new_page(f"{shared_server.url}#game=six", scripts=[game, STILL_CLOCK], size=(360, 640), touch=True)
    resume(page)
    aimed, tray = page.locator(".plate[data-aimed]"), page.get_by_role("group", name="Your tricks")

    def plate(seat):
        return page.locator(f".plate[data-seat='{seat}']")

    def faces(seat):
        return page.locator(f".card[data-seat='{seat}'][data-pile^=t] img")

    table = Table(page)
    assert table.box("reserve")[2] >= 44
    touch_drag(page, table.point("reserve"), table.point("f24"))
    expect(score(page)).to_have_text("3")
    assert Table(page).cards["f24"] == ["AH"]
    expect(page.locator(".count.reserve", has_text="to go")).to_have_text("12 to go")

    # The leader is the target, until a tap opens another player's board.
    expect(aimed).to_have_attribute("data-seat", "3")
    expect(faces(2)).to_have_count(0)
    plate(2).get_by_role("button").tap()
    expect(faces(2)).to_have_count(4)
    expect(aimed).to_have_attribute("data-seat", "2")
    assert Table(page).box("t1") == table.box("t1")
    expect(tray).to_be_hidden()
    page.get_by_role("button", name="Tricks").tap()
    sizes = tray.get_by_role("button").evaluate_all("all => all.map(b => [b.offsetWidth, b.offsetHeight])")
    assert len(sizes) == 12 and min(map(min, sizes)) >= 44
    assert axe_violations(page) == []
    page.get_by_role("button", name="J: Freeze").tap()
    expect(tray).to_be_hidden()
    expect(plate(2).locator(".chip")).to_have_text(["Freeze5", "Resting15"])
    expect(aimed).to_have_attribute("data-seat", "3")
    assert layout_problems(page) == []

    resize(page, (1280, 800))
    expect(faces(5)).to_have_count(4)
    page.keyboard.press("x")
    perform(page, "pest H", "keys")
    expect(plate(4).locator(".chip[data-trick=H]")).to_be_visible()
    expect(page.locator(".messages")).to_contain_text(plate(4).locator(".name").inner_text())
    perform(page, "move 2H f", "keys")
    expect(score(page)).to_have_text("6")
    expect(page.get_by_role("img", name="Reserve")).to_have_count(5)
    assert axe_violations(page) + layout_problems(page) == []


def test_the_others_are_seen_to_play_on_while_a_card_is_held(new_page, shared_server):
    game = dealt_table("four", "battle", [deals.QUICK_WIN, *[deals.SLOW] * 3], timed("draw"))
    page = new_page(f"{shared_server.url}#game=four", scripts=[game])
    resume(page)
    table = Table(page)
    carry(page, table.point("reserve"), table.point("f16"))
    turned = page.locator(".card[data-owner=them][data-pile=waste]")
    expect(turned.nth(turned.count() + 5)).to_be_attached()
    expect(page.locator(".card.carried")).to_have_attribute("data-card", "AH")
    page.mouse.up()
    expect(page.locator(".card[data-pile=f16]")).to_have_attribute("data-card", "AH")
    expect(page.locator(".card")).to_have_count(4 * 52)


def test_letters_light_by_their_cost_and_a_drag_buys_none(new_page, shared_server):
    options = {"level": 1, "actions": timed("draw"), "scripts": [STILL_CLOCK], "touch": True}
    decks = [deals.QUICK_WIN, deals.SLOW]
    page = open_solo(new_page, shared_server.url, "pest", decks, size=(390, 844), **options)
    freeze, purse = page.get_by_role("button", name="J: Freeze"), page.locator("[data-side=me] .purse")
    lit = page.locator("button.letter[data-lit]")
    expect(lit).to_have_count(11)
    # No card has gone to a foundation, so there is none to put back.
    expect(page.get_by_role("button", name="K: Put cards back")).to_be_disabled()

    x, y = centre(freeze)
    touch_drag(page, Table(page).point("t4"), (x, y))
    page.mouse.move(x - 10, y)
    page.mouse.down()
    page.mouse.move(x + 10, y)
    page.mouse.up()
    page.get_by_role("button", name="H: Lock their deck").tap()
    expect(purse).to_have_text("Pest points23")
    touch_drag(page, (x, y), Table(page).point("t4"))
    for letter in "IF":
        perform(page, f"pest {letter}", "keys")
    expect(purse).to_have_text("Pest points3")
    expect(page.locator(".chip[data-trick=J]")).to_have_count(0)
    expect(lit).to_have_text(["Deal their cards", "Opponent one step back", "One step back"])
