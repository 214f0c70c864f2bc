"""What can be wrong with a screen's layout: overflow, overlap, and notices over cards."""

from tests.browser.playing import wait_drawn

_PROBLEMS = """() => {
  const top = [...document.querySelectorAll("dialog[open]")].pop()
    ?? [...document.querySelectorAll(":is(.tray, .veil):not([hidden])")].pop() ?? document.body;
  const found = [];
  const name = node => (node.ariaLabel || node.textContent || node.className).trim().match(/.{0,40}/)[0];
  const page = document.documentElement, table = document.querySelector(".table");
  for (const node of [page, top, ...top.querySelectorAll(".dialog-body")]) {
    if (node.scrollWidth > node.clientWidth + 1) found.push(`${node.tagName} scrolls sideways`);
  }
  if (table && page.scrollHeight > innerHeight) found.push("the table scrolls");
  // What is only spoken is clipped to nothing.
  const seen = node => !node || getComputedStyle(node).clipPath !== "inset(50%)" && seen(node.parentElement);
  const shown = selector => [...top.querySelectorAll(selector)]
    .filter(node => node.checkVisibility({visibilityProperty: true}) && seen(node))
    .map(node => [node, node.getBoundingClientRect()]);
  // A plate's button lies over all of that plate.
  const controls = shown("button:not(.press), input, select, .plate, .clock, .letter, .purse");
  for (const [node, box] of [...controls, ...shown(".card, .notice, .chip")]) {
    const below = table && top === document.body && (box.top < -1 || box.bottom > innerHeight + 1);
    // The saved games lie in a strip that scrolls sideways.
    const { left, right } = node.closest("#saved-games")?.getBoundingClientRect() ?? box;
    if (left < -1 || right > innerWidth + 1 || below) found.push(`outside the window: ${name(node)}`);
  }
  const texts = ".brand, .button, .segments span, .switch, .tally small, .duel-seat strong, bdi";
  for (const [node] of shown(`${texts}, .plate, .goal, .notice, .letter`)) {
    const tooTall = node.matches(".name, .plate") && node.scrollHeight > node.clientHeight + 2;
    if (node.scrollWidth > node.clientWidth + 1 || tooTall) found.push(`text overflows: ${name(node)}`);
  }
  const overlap = (one, two) => Math.min(one.right, two.right) - Math.max(one.left, two.left) > 1
    && Math.min(one.bottom, two.bottom) - Math.max(one.top, two.top) > 1;
  const notices = shown(".notice"), chips = shown(".chip");
  const playable = shown("button.pile, .card[data-owner=me], .card[data-pile^=f]");
  const beside = shown(".plate, .clock, .letter, .purse, .tools > .button, .felt > .icon-button");
  for (const [a, one] of notices) {
    for (const [b, two] of [...playable, ...beside, ...chips, ...notices]) {
      if (a !== b && overlap(one, two)) found.push(`the notice ${name(a)} covers ${name(b)}`);
    }
  }
  for (const [a, one] of chips) {
    for (const [b, two] of [...chips, ...beside]) {
      if (!b.contains(a) && overlap(one, two)) found.push(`the countdown ${name(a)} overlaps ${name(b)}`);
    }
  }
  for (const node of top.querySelectorAll(".standing .seconds:not(:empty), .standing .button")) {
    if (node.checkVisibility() && !seen(node)) found.push(`hidden by a message: ${name(node)}`);
  }
  const scroller = node => node.closest(".dialog-body, .party-room");
  const scrollsApart = (a, b) => !scroller(a) !== !scroller(b);
  const cards = shown(".card[data-owner=me]");
  controls.forEach(([a, one], index) => {
    for (const [b, two] of [...controls.slice(index + 1), ...(a.matches(".pile") ? [] : cards)]) {
      // Klondike's notices may lie over its switches, for want of other room.
      const apart = a.contains(b) || scrollsApart(a, b) || (a.closest(".notice") && b.closest(".switches"));
      if (overlap(one, two) && !apart) found.push(`${name(a)} overlaps ${name(b)}`);
    }
  });
  return found;
}"""


def layout_problems(page):
    return page.evaluate(_PROBLEMS)


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    wait_drawn(page)
