"""How the cards answer a mouse and a finger."""

from playwright.sync_api import expect

from tests.browser import deals
from tests.browser.clock import run_for, stop_clock
from tests.browser.layout_check import resize
from tests.browser.playing import (
    Table,
    card,
    carry,
    clicks,
    deck,
    drag,
    open_solo,
    perform,
    play_on,
    score,
    timed,
    touch_drag,
    wait_phase,
)

RUNS = deck("9C 8D 7S 9S AH 2H 3H 4H 5H 6H KD")
PUT_AT = """(node, [x, y]) => {
  Object.assign(node.style, {position: "fixed", left: `${x - 20}px`, top: `${y - 20}px`});
}"""
MOVING = {"reduced_motion": "no-preference"}


def where(page, code):
    return Table(page).find(code)[0]


def assert_all_cards_lie_still(page, count=52):
    page.wait_for_function("document.getAnimations().every(each => each.playState !== 'running')")
    assert page.locator(".carried").count() == 0
    table = Table(page)
    assert sum(map(len, table.cards.values())) == count == page.locator(".card").count()
    for pile in ("reserve", "f1", "t1", "t4"):
        if table.cards[pile]:
            box = card(page, table.cards[pile][-1]).bounding_box()
            assert abs(box["x"] - table.box(pile)[0]) < 1
            assert abs(box["x"] - page.locator(f"button.pile[data-pile={pile}]").bounding_box()["x"]) < 1


def test_drags_land_return_and_say_why(new_page, shared_server):
    page = open_solo(new_page, shared_server.url, "battle", [RUNS], **MOVING)
    table = Table(page)
    x, y, width, height = table.box("t1")
    assert width >= 80
    # The card half covers the nine, and the pointer is outside that pile.
    left, top, *_ = table.box("t2")
    drag(page, (left + width - 4, top + 20), (x + 1.5 * width - 4, y + 20))
    assert where(page, "8D") == "t1"
    perform(page, "move 7S t1")
    perform(page, "move 8D t4")
    assert Table(page).cards["t4"] == ["9S", "8D", "7S"]
    perform(page, "move AH t1")
    expect(page.locator(".notice", has_text="Columns build down")).to_be_visible()
    assert where(page, "AH") == "reserve"
    drag(page, Table(page).point("reserve"), (x, y + 2 * height))
    assert where(page, "AH") == "reserve"
    drag(page, Table(page).point("reserve"), table.point("f5"))
    assert where(page, "AH") == "f5"
    drag(page, Table(page).point("reserve"), table.point("f8"))
    assert where(page, "2H") == "f5"
    expect(score(page)).to_have_text("6")
    assert_all_cards_lie_still(page)


def test_clicks_play_one_card_each_also_while_cards_glide(new_page, shared_server):
    page = open_solo(new_page, shared_server.url, "battle", [RUNS], prefs={"speed": "slow"}, **MOVING)
    table = Table(page)
    page.mouse.dblclick(*table.point("reserve"))
    assert Table(page).cards["f1"] == ["AH"]
    page.mouse.click(*table.point("reserve"), click_count=5)
    assert Table(page).cards["f1"] == ["AH", "2H", "3H"]
    page.mouse.click(*table.point("f1"))
    assert Table(page).cards["f1"] == ["AH", "2H", "3H", "4H"]
    page.mouse.click(*table.point("t2"))
    expect(page.locator(".takes")).to_have_count(2)
    page.mouse.click(*table.point("t1"))
    assert where(page, "8D") == "t1"
    assert_all_cards_lie_still(page)


def test_a_gliding_card_can_be_grabbed_and_a_win_in_flight_counts_once(new_page, shared_server):
    page = open_solo(new_page, shared_server.url, "battle", [deals.QUICK_WIN, deals.SLOW], level=1)
    page.add_style_tag(content=".card { transition: translate 600s linear !important }")
    table = Table(page)
    for pile in ("t2", "t1"):
        page.mouse.click(*table.point(pile))
    # The eight belongs to column 1 now, and still hangs over column 2.
    carry(page, table.point("t2"), table.point("f8"))
    expect(page.locator(".carried")).to_have_attribute("data-card", "8D")
    page.keyboard.press("Escape")
    page.mouse.up()
    for _ in deals.HEARTS:
        page.mouse.dblclick(*table.point("reserve"))
    wait_phase(page, "over")
    expect(page.locator(".result")).to_contain_text("Rounds won: 1 – 0")
    expect(score(page)).to_have_text("64")


def test_a_round_by_touch_alone(new_page, shared_server):
    decks = [deck("9C 5S QD KD AH 8D 2H 3H JS 4H 5H 7S 6H 7H 8H 9H JH", "2C 3C TH"), deals.SLOW]
    page = open_solo(new_page, shared_server.url, "battle", decks, level=1, size=(390, 844), touch=True)
    perform(page, "move AH f", "taps")
    perform(page, "move 8D t1", "taps")
    assert where(page, "8D") == "t1"
    play_on(page, "touch")
    expect(page.get_by_role("heading", name="You win!")).to_be_visible()
    assert page.evaluate("[visualViewport.scale, scrollY, getSelection().toString()]") == [1, 0, ""]
    page.get_by_role("button", name="Rematch").tap()
    wait_phase(page, "playing")


def test_the_result_takes_no_tap_from_a_finger_that_plays_on(new_page, shared_server):
    actions = timed(*[f"move {code} f" for code in deals.HEARTS[:-1]])
    # The computer's own king of hearts lies deep in its reserve, so it cannot take that place first.
    theirs = deck("KS 5C KD KC 9S 9H 9D 9C 7S 7H 7D 7C 5S 5H 5D KH AS")
    decks, phone = [deals.QUICK_WIN, theirs], {"size": (390, 664), "touch": True, "clock": True}
    page = open_solo(new_page, shared_server.url, "battle", decks, level=1, actions=actions, **phone)
    stop_clock(page)
    point = Table(page).point("reserve")
    # The first tap selects the last card, so the double tap begins on a selected one.
    clicks(page, point, 0, 1000, 1300, touch=True)
    run_for(page, 100)
    home = page.get_by_role("button", name="Home")
    home.evaluate(PUT_AT, point)
    for _ in range(4):
        page.touchscreen.tap(*point)
        run_for(page, 700)
        assert page.locator(".result").count() == 1
    run_for(page, 400)
    page.touchscreen.tap(*point)
    expect(page.locator("#home")).to_be_visible()


def test_a_notice_lets_a_playing_finger_through_and_takes_the_keyboard_at_once(new_page, shared_server):
    deal = deals.klondike_deck({1: "3S", 2: "3C", 3: "5S", 4: "5C", 5: "7S", 6: "7C", 7: "9S"}, "9C").split()
    deal = " ".join([*deal[:28], *deal[29:], deal[28]])
    saved = {"options": {"redeals": 0}, "actions": timed(*["draw"] * 22), "clock": True}
    page = open_solo(new_page, shared_server.url, "klondike", [deal], **saved)
    stop_clock(page)
    perform(page, "draw")
    run_for(page, 400)
    finish = page.locator(".pinned").get_by_role("button", name="Finish")
    x, y, width, height = finish.bounding_box().values()
    page.mouse.click(x + width / 2, y + height / 2)
    run_for(page, 100)
    assert page.locator(".result").count() == 0
    finish.press("Enter")
    run_for(page, 100)
    wait_phase(page, "over")


def test_the_tap_after_a_flick_counts(new_page, shared_server):
    page = open_solo(new_page, shared_server.url, "battle", [RUNS], size=(390, 844), touch=True)
    x, y, width, height = page.get_by_role("button", name="Pause").bounding_box().values()
    table = Table(page)
    for start in table.point("reserve"), table.point("f8"), (x + width / 2, y - 4 * height):
        touch_drag(page, start, (table.point("f1")[0], 10))
        page.touchscreen.tap(x + width / 2, y + height / 2)
        wait_phase(page, "paused")
        page.get_by_role("button", name="Resume").tap()
        wait_phase(page, "playing")


def test_a_second_finger_or_a_rotation_ends_a_drag_safely(new_page, shared_server):
    page = open_solo(new_page, shared_server.url, "battle", [RUNS], size=(390, 844), touch=True)
    session = page.context.new_cdp_session(page)

    def touch(kind, *points):
        touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})

    for interrupt in (
        lambda target: touch("Start", target, (20, 300)),
        lambda target: resize(page, (844, 390)),
    ):
        table = Table(page)
        touch("Start", table.point("reserve"))
        touch("Move", table.point("f1"))
        expect(page.locator(".carried")).to_have_count(1)
        interrupt(table.point("f1"))
        expect(page.locator(".carried")).to_have_count(0)
        touch("End")
        assert where(page, "AH") == "reserve"
    assert_all_cards_lie_still(page)
    perform(page, "move AH f", "touch")
    assert where(page, "AH") == "f1"
