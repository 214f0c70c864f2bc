"""Steps of a duel that need only `evaluate` and `mouse`, so that the checks can take them in any browser."""

import time

from patience_duel.app.core.bounce import Why

from tests.browser.harness import READY_TIMEOUT_MS
from tests.browser.playing import Table, greedy, perform

_BUTTON = """name => {
  const spoken = node => [...node.childNodes]
    .filter(child => child.getAttribute?.("aria-hidden") !== "true").map(child => child.textContent).join("");
  const found = [...document.querySelectorAll("button")].find(node =>
    node.offsetParent && !node.disabled && (node.ariaLabel ?? spoken(node).trim()) === name);
  if (!found || !document.documentElement.hasAttribute("data-ready")) return null;
  found.scrollIntoView({block: "nearest"});
  const box = found.getBoundingClientRect(), point = [box.x + box.width / 2, box.y + box.height / 2];
  return found.contains(document.elementFromPoint(...point)) ? point : null;
}"""
_WATCH_FOR_DELAY = """tooSlow => {
  const table = document.querySelector(".table"), messages = table.querySelector(".messages");
  window.wasHeldUp = false;
  window.delays ??= new MutationObserver(changes => {
    window.wasHeldUp ||= changes.some(({oldValue, addedNodes}) =>
      oldValue === "paused" || addedNodes[0]?.textContent === tooSlow);
  });
  window.delays.observe(table, {attributeFilter: ["data-phase"], attributeOldValue: true});
  window.delays.observe(messages, {childList: true});
  return table.dataset.phase === "playing";
}"""
_FIELD = """name => [...document.querySelectorAll("label")]
  .find(label => label.textContent.trim() === name)?.control.value"""


def wait_for(look, what):
    deadline = time.monotonic() + READY_TIMEOUT_MS / 1000
    while not (found := look()):
        assert time.monotonic() < deadline, f"never saw {what}"
        time.sleep(0.1)
    return found


def click(page, name):
    """As Playwright does, it waits for the button to stand still."""
    places = [None]

    def still_place():
        places.append(page.evaluate(_BUTTON, name))
        return places[-1] == places[-2] and places[-1]

    page.mouse.click(*wait_for(still_place, f"the button {name}"))


def link_in(page, label="Invite link"):
    return wait_for(lambda: page.evaluate(_FIELD, label), f"the field {label}")


def open_connection_test(page):
    """From the first screen, by Playwright only. Returns the verdict's locator."""
    click(page, "Settings")
    page.get_by_text("Connection details", exact=True).click()
    click(page, "Test my connection")
    return page.locator(".verdict")


def table_is(page):
    """The table's phase and route."""
    return page.evaluate(
        "(({phase, route}) => [phase, route ?? null])(document.querySelector('.table')?.dataset ?? {})"
    )


def wait_playing(route, *pages):
    wait_for(
        lambda: all(table_is(page) == ["playing", route] for page in pages), f"play on the {route} route"
    )


def begin(route, *pages):
    for page in pages:
        click(page, "Ready")
    wait_playing(route, *pages)


def cards_of(page, side):
    """One player's piles, and the foundations."""
    piles = Table(page).cards.items()
    wanted = {
        name: cards for name, cards in piles if name[0] == "f" or name.startswith("them ") == (side == "them")
    }
    return {name.removeprefix("them "): cards for name, cards in wanted.items()}


def wait_same_cards(one, other):
    def agree():
        return all(cards_of(a, "me") == cards_of(b, "them") for a, b in ((one, other), (other, one)))

    wait_for(agree, "the same cards on both pages")


def play_until(page, choose, has_counted):
    """Makes the move that `choose(table)` gives, and waits for `has_counted()`.

    A page that gets no processor for two seconds pauses, or says that the move came too late.
    Only then does the player move once more.
    """
    wait_for(lambda: page.evaluate(_WATCH_FOR_DELAY, Why.SLOW_LINE.value), "play")
    table = Table(page)
    perform(page, action := choose(table), table=table)
    wait_for(lambda: has_counted() or page.evaluate("window.wasHeldUp"), action)
    if not has_counted():
        play_until(page, choose, has_counted)


def play_once(page):
    before = cards_of(page, "me")
    play_until(page, greedy, lambda: cards_of(page, "me") != before)


def both_play(one, other, turns=1):
    for page in (one, other) * turns:
        play_once(page)
        wait_same_cards(one, other)
