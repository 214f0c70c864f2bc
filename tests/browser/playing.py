"""Reads the table from the page, and plays it with real input."""

import json
import time

from patience_duel.app.core.cards import code, parse_card
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

ALL_CARDS = [code(card) for card in range(52)]
_KEYS = {"stock": "Space", "waste": "w", "reserve": "r", "f": "0"}
# An init script under which the game's time stands still, while timers and animations run.
STILL_CLOCK = "addEventListener('py:ready', () => { performance.now = () => 1; }, true)"

# Where each card is going to lie, so that a glide in progress does not matter.
_READ = """() => {
  const felt = document.querySelector(".felt").getBoundingClientRect(), piles = {};
  const many = document.querySelector("[data-many]");
  const key = ({dataset: {pile, owner, seat}}) =>
    pile[0] === "f" ? pile : `${owner}${many && owner === "them" ? seat : ""} ${pile}`;
  for (const node of document.querySelectorAll(".pile")) {
    const box = node.getBoundingClientRect();
    piles[key(node)] = {box: [box.x, box.y, box.width, box.height], cards: []};
  }
  for (const node of document.querySelectorAll(".card")) {
    const [x, y = 0] = node.style.translate.split(" ").map(parseFloat), scale = parseFloat(node.style.scale);
    const [width, height] = [node.offsetWidth, node.offsetHeight];
    const inset = (1 - scale) / 2;
    piles[key(node)].cards[node.dataset.index] = {
      code: node.dataset.card ?? null,
      box: [felt.x + x + width * inset, felt.y + y + height * inset, width * scale, height * scale],
    };
  }
  return piles;
}"""


class Table:
    """One look at the table. A pile is named "waste", "t2", "f3" or "them reserve".

    Among several opponents, that is "them2 reserve" for seat 2.
    """

    def __init__(self, page, read=_READ):
        # As text, since Playwright is slow to hand over nested objects.
        piles = json.loads(page.evaluate(f"async () => JSON.stringify(await ({read})())"))
        self._piles = {name.removeprefix("me "): pile for name, pile in piles.items()}
        self.cards = {name: [card["code"] for card in pile["cards"]] for name, pile in self._piles.items()}
        self.own = [name for name in self.cards if not name.startswith("them")]

    def find(self, card):
        """The own pile and index of a card; a foundation only if no other pile has it."""
        pile = min((name for name in self.own if card in self.cards[name]), key=lambda name: name[0] == "f")
        return pile, self.cards[pile].index(card)

    def box(self, pile, index=-1):
        cards = self._piles[pile]["cards"]
        return cards[index]["box"] if cards else self._piles[pile]["box"]

    def point(self, pile, index=-1):
        """A point in the strip of the card that always shows."""
        x, y, width, _ = self.box(pile, index)
        return x + width / 2, y + width * 0.13

    def foundation_for(self, card):
        rank, homes = parse_card(card) % 13, (name for name in self.own if name[0] == "f")
        fitting = (name for name in homes if len(self.cards[name]) == rank)
        return next((name for name in fitting if not rank or self.cards[name][0][1] == card[1]), None)

    def column_for(self, card, empty=True):
        def takes(pile):
            if not pile or not pile[-1]:
                return empty and not pile
            return parse_card(pile[-1]) % 13 == parse_card(card) % 13 + 1 and (pile[-1][1] in "DH") != (
                card[1] in "DH"
            )

        return next((name for name in self.own if name[0] == "t" and takes(self.cards[name])), None)


def phase(page):
    return page.locator(".table").get_attribute("data-phase")


def wait_phase(page, wanted):
    # `expect` would describe the whole table anew at each look that fails.
    try:
        page.locator(f".table[data-phase={wanted}]").wait_for(state="attached")
    except PlaywrightTimeout as error:
        found = page.evaluate("document.querySelector('.table')?.dataset.phase ?? 'no table'")
        raise AssertionError(f"waited for the phase {wanted}, and found {found}") from error


def resume(page):
    """A saved game comes back paused. The keyboard needs no wait for the panel to take presses."""
    page.locator(".pause .primary").press("Enter")
    wait_phase(page, "playing")


def clicks(page, point, *times, touch=False):
    """Clicks or taps that are stamped at these times in ms, however slow the machine is."""
    session, began, (x, y) = page.context.new_cdp_session(page), time.time(), point
    for ms in times:
        stamp = {"timestamp": began + ms / 1000}
        if touch:
            for kind, points in ("touchStart", [{"x": x, "y": y}]), ("touchEnd", []):
                session.send("Input.dispatchTouchEvent", stamp | {"type": kind, "touchPoints": points})
        else:
            for kind in "mousePressed", "mouseReleased":
                event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
                session.send("Input.dispatchMouseEvent", stamp | event)
    session.detach()


def score(page, side="me"):
    """A locator, for `expect`."""
    return page.locator(f".plate[data-side={side}] .score > span:last-child")


def card(page, code, owner="me"):
    return page.locator(f".card[data-owner={owner}][data-card='{code}']")


def faces_drawn(within):
    """The SVG of each face in there, once the browser has decoded them all."""
    expect(within.locator("img").first).to_be_attached()  # its screen may still be on its way
    expect(within.locator("img:not([src])")).to_have_count(0)
    read = "all => Promise.all(all.map(image => image.decode().then(() => decodeURIComponent(image.src))))"
    return within.locator("img").evaluate_all(read)


def wait_drawn(page):
    """Cards move at once, and all else follows before the next frame."""
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def carry(page, start, end):
    """Presses and drags, and does not let go."""
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)


def drag(page, start, end):
    carry(page, start, end)
    page.mouse.up()


def touch_drag(page, start, end):
    """A flick: the events are stamped 8 ms apart, however slow the machine is."""
    session, began = page.context.new_cdp_session(page), time.time()
    middle = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
    steps = ("Start", [start]), ("Move", [middle]), ("Move", [end]), ("End", [])
    for number, (kind, points) in enumerate(steps):
        touches = [{"x": x, "y": y} for x, y in points]
        event = {"type": f"touch{kind}", "touchPoints": touches, "timestamp": began + 0.008 * number}
        session.send("Input.dispatchTouchEvent", event)
    session.detach()


def perform(page, action, how="mouse", table=None):
    """Plays an action such as "move 9H t3", by "mouse" (a drag), "touch" (a drag), "taps" or "keys"."""
    verb, *words = action.split()
    click = page.mouse.click if how == "mouse" else page.touchscreen.tap
    if verb == "pest":
        letter = page.locator(f"button.letter[data-letter={words[0]}]")
        return page.keyboard.press(words[0].lower()) if how == "keys" else letter.click()
    if verb in ("draw", "flip"):
        pile = words[0] if words else "stock"
        return _press_pile(page, pile) if how == "keys" else click(*(table or Table(page)).point(pile))
    table = table or Table(page)
    source, index = table.find(words[0])
    if how == "keys":
        _press_pile(page, source)
        return _press_pile(page, words[1])
    target = (table.foundation_for(words[0]) or "f1") if words[1] == "f" else words[1]
    start, end = table.point(source, index), table.point(target)
    if how == "taps":
        click(*start)
        return click(*end)
    return (drag if how == "mouse" else touch_drag)(page, start, end)


_COVERED = """([upper, lower]) => {
  const top = document.querySelector(upper);
  top.getAnimations().forEach(animation => animation.finish());
  const one = top.getBoundingClientRect();
  return [...document.querySelectorAll(lower)].filter(node => {
    const two = node.getBoundingClientRect();
    return one.left < two.right && two.left < one.right && one.top < two.bottom && two.top < one.bottom;
  }).map(node => node.outerHTML);
}"""


def covered(page, upper, lower):
    """The nodes of the selector `lower` that the first one of `upper` overlaps."""
    return page.evaluate(_COVERED, [upper, lower])


def _press_pile(page, pile):
    page.keyboard.press(_KEYS.get(pile) or ("0" if pile[0] == "f" else pile[1]))


def greedy(table):
    """A fair action in Battle or Pest."""
    tops = {name: table.cards[name][-1] for name in table.own if name[0] in "rwt" and table.cards[name]}
    for name in sorted(tops, key=lambda name: name != "reserve"):
        if tops[name] and table.foundation_for(tops[name]):
            return f"move {tops[name]} f"
    wanted = [
        (tops.get("reserve"), True),
        *[(table.cards[name][0], False) for name in tops if name[0] == "t"],
    ]
    for card, empty in [*wanted, (tops.get("waste"), False)]:
        if card and (column := table.column_for(card, empty)):
            return f"move {card} {column}"
    return "draw"


def play_on(page, how="mouse", most=400):
    """Plays greedily until the round is over."""
    for _ in range(most):
        if phase(page) == "over":
            return
        table = Table(page)
        perform(page, greedy(table), how, table)
    raise AssertionError(f"the round did not end within {most} actions")


def deck(first="", stock=""):
    """A deck that begins with these cards, and has `stock` from its 18th on, where Battle's stock begins."""
    first, stock = first.split(), stock.split()
    rest = [card for card in reversed(ALL_CARDS) if card not in first + stock]
    filler = max(17 - len(first), 0)
    return " ".join(first + rest[:filler] + stock + rest[filler:])


def stored(name, value):
    """An init script that stores a document such as "pref:speed", unless the page has done so since."""
    key, text = (
        json.dumps(f"patience-duel:{name}"),
        json.dumps(json.dumps({"format": 1, "saved": 0, "value": value})),
    )
    store = f"sessionStorage[{key}] = 1; localStorage[{key}] = {text};"
    return f"if (location.host && !sessionStorage[{key}]) {{ {store} }}"


def saved_game(name, game, decks, level=None, options=None, actions=(), until=0):
    """An init script that stores a game, which then opens at `#game=name`."""
    record = {
        "format": 1,
        "game": game,
        "players": 2 if level else 1,
        "decks": decks,
        "actions": list(actions),
        "until": until,
    }
    save = {"game": game, "seat": 0, "level": level, "tags": [], "wins": [0, 0]}
    return stored(f"save:solo:{name}", save | {"record": record | {"options": options or {}}})


def timed(*actions, seat=0):
    return [[number, seat, action] for number, action in enumerate(actions)]


def open_solo(
    new_page, url, game, decks, *, level=None, options=None, actions=(), prefs=None, **page_options
):
    """A page in play in a saved game with these decks: alone, or against the computer at `level`."""
    # A game against the computer whose clock has not run yet would begin with its countdown.
    saved = saved_game("test", game, decks, level, options, actions, until=1 if level else 0)
    scripts = [saved, *page_options.pop("scripts", ())]
    scripts += [stored(f"pref:{name}", value) for name, value in (prefs or {}).items()]
    page = new_page(f"{url}#game=test", scripts=scripts, **page_options)
    resume(page)
    return page
