from playwright.sync_api import expect

from tests.browser.duelling import button, expect_phase, get_ready, invite, join
from tests.browser.harness import axe_violations
from tests.browser.layout_check import layout_problems, resize
from tests.browser.playing import Table

_COVERED = """() => {
  const chat = document.querySelector(".chat").getBoundingClientRect();
  return [...document.querySelectorAll(".pile, .card, .plate, .tools")].filter(node => {
    const box = node.getBoundingClientRect();
    return box.right > chat.left + 1 && box.bottom > chat.top + 1;
  }).length;
}"""


def say(page, text):
    field = page.get_by_role("textbox", name="Message")
    field.fill(text)
    field.press("Enter")


def said(page):
    return page.get_by_role("log").locator(".said")


def test_two_friends_with_default_names_chat_through_an_evening(new_page, shared_server):
    anna, link = invite(new_page, shared_server.url)
    ben = join(new_page, anna, link, size=(360, 640), touch=True)
    name = anna.get_by_label("Nickname").get_attribute("placeholder")
    expect(ben.locator(".duel-seat.them strong")).to_have_text(name)
    button(anna, "Chat").last.click()
    say(anna, "<b>walrus</b>\u202e & co")
    expect(ben.locator(".chat-bar")).to_contain_text(f"{name}: <b>walrus</b> & co")
    assert layout_problems(ben) == layout_problems(anna) == axe_violations(anna) == []

    get_ready(anna, ben)
    say(anna, "Good luck, and may the quickest of the two of us win")
    expect(ben.locator(".notice").first).to_contain_text("Good luck")
    assert layout_problems(ben) == []
    ben.locator(".tools [data-unread='2']").tap()
    before = Table(ben).cards
    ben.keyboard.type("s 1 n שלום")
    button(ben, "Send").tap()
    expect(said(anna).last).to_have_text("s 1 n שלום")
    assert Table(ben).cards == before
    for page, size in (anna, (1280, 800)), (ben, (740, 360)), (ben, (320, 480)), (ben, (360, 640)):
        resize(page, size)
        page.wait_for_function(f"({_COVERED})() === 0")
        assert layout_problems(page) == []
    ben.keyboard.press("Escape")
    ben.keyboard.press("Space")
    expect(ben.locator(".card[data-owner=me][data-pile=waste]")).not_to_have_count(0)

    say(anna, "x" * 141)
    expect(anna.get_by_text("A message has at most 140 characters.")).to_be_visible()
    button(anna, "Mute").click()
    button(ben, "Chat").first.tap()
    say(ben, "unheard")
    button(ben, "Menu").tap()
    button(ben, "Settings").tap()
    ben.get_by_role("radio", name="Owl").check()
    ben.get_by_label("Nickname").fill("Ben")
    assert layout_problems(ben) == []
    plate = anna.locator(".plate[data-side=them]")
    expect(plate).to_contain_text("Ben")
    expect(plate.locator(".avatar")).to_have_attribute("data-avatar", "owl")
    expect(said(anna)).to_have_count(3)
    ben.keyboard.press("Escape")

    for label in "Menu", "Resign", "Resign":
        button(anna, label).last.click()
    expect_phase("over", anna, ben)
    assert layout_problems(ben) == []
    assert "walrus" not in anna.evaluate("JSON.stringify(localStorage)")
