"""Walks through every screen, in any language."""

from functools import partial

from patience_duel.site.catalogues import translations
from playwright.sync_api import expect

from tests.browser import deals
from tests.browser.keeping import follow
from tests.browser.playing import (
    STILL_CLOCK,
    perform,
    resume,
    saved_game,
    stored,
    timed,
    wait_phase,
)
from tests.browser.tables import busy_table
from tests.cases import ROOT
from tests.formats.formats import LINKS

SIZES = [(320, 480), (360, 640), (390, 844), (740, 360), (820, 1180), (1280, 800), (1920, 1080)]
LANGUAGES = ["en", "nl", "el"]

_TWO_LONG = [deals.LONG_COLUMN, deals.SLOW]
_TRICKS = [[50, 0, "pest H"], [51, 1, "pest D"], [52, 1, "pest F"]]
_GAMES = [
    saved_game(
        "battle", "battle", _TWO_LONG, 1, {"mark_last": True}, [*deals.LONG_COLUMN_ACTIONS, [50, 1, "stop"]]
    ),
    saved_game("pest", "pest", _TWO_LONG, 1, actions=deals.LONG_COLUMN_ACTIONS + _TRICKS),
    saved_game("klondike", "klondike", [deals.LONG_KLONDIKE], actions=deals.LONG_KLONDIKE_ACTIONS),
    saved_game("race", "klondike", [deals.EASY_KLONDIKE], 1, {"draw": 3}, timed("move AC f", "finish")),
    saved_game(
        "won",
        "battle",
        [deals.QUICK_WIN, deals.SLOW],
        1,
        actions=timed(*[f"move {card} f" for card in deals.HEARTS[:-1]]),
    ),
]
_BOTH_LONG = [[0, seat, action] for _, _, action in deals.LONG_COLUMN_ACTIONS for seat in (0, 1)]
_SIX_LONG = [[0, 1, action] for _, _, action in deals.LONG_COLUMN_ACTIONS[:5]]
_TWICE_LONG = [deals.LONG_COLUMN] * 2
_INCOME = {"pest_points": "start33"}
# The opponent's mirror will send the player's Freeze back. It is not the last action, since the clock
# stands still, and the Freeze would tie with it.
_BEFORE_FREEZE = [[1, 0, "pest H"], [2, 1, "pest G"], [3, 1, "pest I"], [4, 1, "pest H"]]
_WITH_NOTICES = [
    saved_game("offer", "pest", _TWICE_LONG, 1, _INCOME, [*_BOTH_LONG[:-1], [1, 1, "stop"]]),
    saved_game("frozen", "pest", _TWICE_LONG, 1, _INCOME, [*_SIX_LONG, *_BEFORE_FREEZE]),
    saved_game("asked", "battle", _TWICE_LONG, 1, actions=[*_BOTH_LONG[:-1], [1, 0, "stop"]]),
    saved_game("alone", "pest", [deals.LONG_COLUMN], actions=deals.LONG_COLUMN_ACTIONS),
    _GAMES[2],
]
# A message would otherwise be gone before the first look.
_LASTING_MESSAGES = """{
  const later = setTimeout;
  window.setTimeout = (call, ms, ...rest) => later(call, window.lasting && ms > 2000 ? 1e9 : ms, ...rest);
}"""

_LONG_NAME = stored("pref:nickname", "Wilhelmina Κωνσταντίνου")
_NO_SERVICE = "window.WebSocket = class extends WebSocket { constructor() { super('invalid://') } }"
_CAN_SHARE = "navigator.share = async () => {}"
_LEFT = (
    "They play the same deal whenever they like. "
    "You can close this page: the result will be on the first screen."
)
_RESULT_WAITS = "Your result is waiting for {name}. You can close this page."


def _finder(language):
    """Finds a control on a page by its English name. Without a role, it finds a text."""
    path = ROOT / f"app/static/locales/{language}.po"
    words = translations(path.read_bytes()) if language != "en" else {}

    def find(page, english, role="button", /, **fields):
        text = words.get(english, english).format(**fields)
        return (page.get_by_role(role, name=text, exact=True) if role else page.get_by_text(text)).last

    return find


def _shows(page, selector):
    expect(page.locator(selector).first).to_be_visible()
    return page


def _open_game(page, name):
    page.evaluate(f"location.hash = 'game={name}'")
    page.wait_for_function("!document.querySelector('.table[data-seen]')")
    if name != "race":  # There the player's own game is over, so nothing pauses.
        resume(page)
    wait_phase(page, "playing")
    page.evaluate("document.querySelector('.table').dataset.seen = ''")
    return page


def walk_notices(new_page, url, language="en"):
    """Yields tables with the longest columns and a long name, while notices and countdowns show."""
    large = [busy_table("three", "battle", 3), busy_table("six", "pest", 6)]
    scripts = [*_WITH_NOTICES, *large, _LONG_NAME, STILL_CLOCK, _LASTING_MESSAGES]
    page = new_page(url, scripts=scripts, locale=language, reduced_motion="reduce", seed=1)
    find = partial(_finder(language), page)
    page.evaluate("window.lasting = true")

    def with_hint():
        find("Hint").click()
        return _shows(page, ".messages .notice")

    find("Learn in a minute").click()
    perform(_shows(page, ".coach"), "move AH f")
    yield "lesson step", page
    find("Skip the lesson").click()
    yield "stop offer", _shows(_open_game(page, "offer"), ".standing .answers")
    yield "stop offer and hint", with_hint()
    perform(_open_game(page, "frozen"), "pest J", "keys")
    _shows(page, ".effect[data-trick=J][data-side=me]")
    yield "message during a freeze", _shows(page, ".notice.hit")
    for name in ("asked", "alone", "klondike", "three", "six"):
        _open_game(page, name)
        yield f"{name} with a hint", with_hint()


def walk(new_page, url, language="en"):
    """Yields the name of each screen that one player can reach, with the page that shows it."""
    page = new_page(url, scripts=[*_GAMES, STILL_CLOCK], locale=language, reduced_motion="reduce", seed=1)
    find = partial(_finder(language), page)
    shows = partial(_shows, page)
    open_game = partial(_open_game, page)

    def close():
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_have_count(0)

    yield "first screen", page
    page.locator("#opponent").click()
    yield "opponents", shows("dialog")
    close()
    find("New game").click()
    yield "new game", shows("dialog")
    find("Pest Patience", "radio").check()
    find("A person", "radio").check()
    page.locator("dialog [role=switch]").first.check()
    yield "new table", page
    close()
    find("Settings").click()
    page.locator("dialog summary").click()
    yield "settings", page
    close()
    find("Rules").click()
    for game in ("Battle Patience", "Pest Patience", "Klondike Duel"):
        find(game, "radio").check()
        yield f"rules of {game}", page
    close()
    find("Deal of the day").click()
    yield "deal of the day", shows(".spread")
    page.go_back()
    find("Learn in a minute").click()
    yield "lesson", shows(".coach")
    find("Skip the lesson").click()
    for game in ("battle", "pest", "klondike"):
        yield game, open_game(game)
    find("Menu").click()
    yield "menu", shows(".menu")
    find("Keys").click()
    yield "keys", shows("dialog table")
    close()
    find("Options").click()
    yield "options alone", shows("dialog .switch")
    close()
    find("Pause").click()
    yield "pause", shows(".pause")
    open_game("race")
    yield "own game over", shows(".result")
    find("Watch").click()
    yield "watching", shows(".card[data-owner=them]")
    open_game("won")
    perform(page, "move KH f", "keys")
    yield "result", shows(".result")
    find("Review").click()
    yield "review", shows(".score-chart")
    find("Watch the replay").click()
    yield "replay", shows(".replay-bar")
    page.evaluate("location.hash = 'game=gone'")
    find("History").click()
    yield "history", shows(".page")
    page.go_back()
    find("Drills").click()
    yield "drills", shows(".spread")
    find("Play").click()
    yield "a drill", shows(".drill-task")
    find("Leave").click()
    page.go_back()
    find("Lobby").click()
    yield "lobby", shows(".page")
    find("Find an opponent").click()
    yield "question about the address", shows("dialog")
    find("Hide my address").click()
    yield "search", shows(".search .line-status")
    find("Stop looking").click()


def walk_waiting(new_page, url, language="en"):
    """The waiting room and the welcome, and a round that is played one after the other."""
    find = _finder(language)

    def visitor(address, *scripts):
        scripts = [_CAN_SHARE, *scripts]
        return new_page(address, scripts=scripts, locale=language, reduced_motion="reduce")

    def finish(page):
        wait_phase(page, "playing")
        find(page, "Finish").click()
        find(page.locator("dialog"), "Finish").click()

    opener = visitor(url, stored("pref:game", "klondike"))
    find(opener, "Invite a friend").click()
    link = find(opener, "Invite link", "textbox").input_value()
    yield "waiting room", _shows(opener, ".qr svg")
    find(opener, "Nickname", "textbox").fill("Wilhelmina")
    find(opener, "More about this table").click()
    yield "more about the table", _shows(opener, ".duel-more")
    opener.goto("about:blank")
    guest = visitor(link)
    yield "welcome", _shows(guest, ".duel-score")
    guest.goto("about:blank")
    opener.goto(link)
    find(opener, "Start now").click()
    finish(opener)
    expect(find(opener, _LEFT, None)).to_be_visible()
    yield "run left", _shows(opener, ".qr svg")
    opener.goto("about:blank")
    guest.goto(link)
    yield "welcome to a run", _shows(guest, ".duel-score strong")
    find(guest, "Nickname", "textbox").fill("Κωνσταντίνος")
    find(guest, "Play their deal").click()
    finish(guest)
    expect(find(guest, _RESULT_WAITS, None, name="Wilhelmina")).to_be_visible()
    yield "result left", guest
    opener.goto(url)
    expect(opener.locator(".duel-tables")).to_contain_text("Κωνσταντίνος")
    yield "result on the first screen", opener
    opener.locator(".duel-tables .button").click()
    yield "waiting room with a result", _shows(opener, ".duel-results")
    for page in opener, guest:
        new_page.dismiss(page)


def walk_party(new_page, url, language="en"):
    """A table of several, for its opener and for a watcher."""
    find = _finder(language)

    def visitor(address, name):
        scripts = [_CAN_SHARE, stored("pref:nickname", name)]
        return new_page(address, scripts=scripts, locale=language, reduced_motion="reduce")

    opener = visitor(url, "Wilhelmina")
    find(opener, "Invite a friend").click()
    link = find(opener, "Invite link", "textbox").input_value()
    find(opener, "Add a computer").click()
    _shows(opener, ".party-seats")
    for _ in range(3):
        find(opener, "Add a computer").click()
    yield "six seats", _shows(opener, ".qr svg")
    find(opener, "Change game").click()
    find(opener, "{wins} wins", "radio", wins=2).check()
    yield "game and match", opener
    find(opener, "Play this").click()
    find(opener, "Add a computer").click()
    watcher = visitor(link, "Κωνσταντίνος")
    yield "full table", _shows(watcher, "[data-kind=full] .primary")
    find(watcher, "Watch").click()
    find(opener, "Ready").click()
    wait_phase(opener, "playing")
    find(opener, "Pause").click()
    yield "agreed pause", _shows(opener, "[data-kind=break]")
    find(opener, "Resume").click()
    wait_phase(opener, "playing")
    yield "watching six", _shows(watcher, ".party-watching")
    opener.locator(".party-badge").click()
    yield "the table's dialog", _shows(opener, ".party-menu")
    # Computers would play on for minutes, so the result is that of a table with one.
    find(opener, "Close table").click()
    find(opener.locator("dialog"), "Close table").click()
    yield "closed table", _shows(watcher, "[data-kind=ended]")
    find(opener, "Invite a friend").click()
    find(opener, "Add a computer").click()
    _shows(opener, ".party-seats")
    for label in "Ready", "Play with those here":
        find(opener, label).click()
    wait_phase(opener, "playing")
    for label in "Menu", "Resign", "Resign":
        find(opener, label).click()
    yield "a party's result", _shows(opener, ".result .party-change")
    for page in opener, watcher:
        new_page.dismiss(page)


def walk_together(new_page, url, language="en"):
    """The same for the screens of a duel and of a challenge."""
    find = _finder(language)

    def visitor(address, *scripts):
        return new_page(address, scripts=[_LONG_NAME, *scripts], locale=language, reduced_motion="reduce")

    def press(page, *names):
        for name in names:
            find(page, name).click()

    opener = visitor(url, stored("pref:game", "pest"), _GAMES[2])
    press(opener, "Invite a friend")
    link = find(opener, "Invite link", "textbox").input_value()
    yield "invitation", opener
    guest = visitor(link)
    expect(find(guest, "Ready")).to_be_enabled()
    yield "ready", guest
    for page in guest, opener:
        press(page, "Ready")
    wait_phase(opener, "playing")
    yield "duel", opener
    opener.locator(".duel-badge").click()
    yield "connection", _shows(opener, "dialog")
    opener.keyboard.press("Escape")
    guest.goto("about:blank")
    wait_phase(opener, "paused")
    yield "lost connection", opener
    guest.goto(link)
    wait_phase(opener, "playing")
    press(guest, "Menu", "Resign", "Resign")
    yield "duel result", _shows(opener, ".result")

    opener.evaluate("location.hash = 'game=klondike'")
    resume(opener)
    opener.keyboard.press("Space")
    press(opener, "Finish")
    press(opener.locator("dialog"), "Finish")
    press(opener, "Challenge a friend")
    link = find(opener, "Challenge link", "textbox").input_value()
    yield "sending a challenge", opener
    guest.goto(link)
    expect(find(guest, "Accept the challenge")).to_be_visible()
    yield "challenge", guest
    follow(guest, LINKS["result"])
    yield "challenge result", _shows(guest, ".contender")
    guest.goto(link[:-20])
    yield "damaged link", _shows(guest, "[role=alert]:not(:empty)")
    for page in opener, guest:
        new_page.dismiss(page)

    opener = visitor(url, _NO_SERVICE, stored("pref:public_brokers", False))
    press(opener, "Invite a friend")
    expect(find(opener, "Connect by exchanging links", "heading")).to_be_visible()
    link = find(opener, "Invite link", "textbox").input_value()
    yield "exchange of links", opener
    guest = visitor(link, _NO_SERVICE)
    expect(find(guest, "Reply link", "textbox")).to_be_visible()
    yield "reply link", guest
    press(opener, "Test my connection")
    yield "connection test", _shows(opener, ".verdict")
