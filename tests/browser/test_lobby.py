from patience_duel.app.core.game import parse_options
from patience_duel.app.games import GAMES
from patience_duel.app.net.lobby import OpenTable, list_message
from patience_duel.signaling.process import allow_open_files
from playwright.sync_api import expect

from tests.browser.connecting import begin, both_play, wait_for
from tests.browser.duelling import button, expect_phase
from tests.browser.harness import axe_violations, wait_ready
from tests.browser.layout_check import layout_problems
from tests.browser.playing import stored
from tests.service.background import Background
from tests.service.nginx import BEHIND_NGINX, Nginx, needs_nginx
from tests.service.wire import counters

NAME = "<b>Ζωή</b>"
# As on a slow line: the list's changes have not arrived yet.
LAGGING = """
const listen = WebSocket.prototype.addEventListener;
WebSocket.prototype.addEventListener = function (name, handler) {
  const lagging = event => window.lagging && event.data.includes('"changes"') || handler(event);
  listen.call(this, name, name === "message" ? lagging : handler);
};
"""
# Before each message come one that is nested too deeply, and one that is not text.
NESTING = """
const listen = WebSocket.prototype.addEventListener;
WebSocket.prototype.addEventListener = function (name, handler) {
  if (name === "message") {
    for (const data of ["[".repeat(50000), new Blob()]) listen.call(this, name, () => handler({data}));
  }
  listen.call(this, name, handler);
};
"""


def visit(new_page, url, rating=1200, scripts=(), **options):
    standing = stored("rating", {"points": rating, "counted": "", "recent": []})
    page = new_page(url, scripts=[standing, stored("pref:hide_address", False), *scripts], **options)
    button(page, "Lobby").click()
    return page


def rows(page):
    return page.get_by_role("list", name="Open tables").get_by_role("listitem")


def open_table(page, game, max_level=10):
    button(page, "Open a table").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("radio", name=game).check()
    dialog.get_by_role("radio", name=str(max_level), exact=True).check()
    button(dialog, "Open the table").click()
    expect(page.get_by_text("Your table is listed in the lobby")).to_be_visible()


def test_three_visitors_and_a_level_limit(new_page, server):
    strong = visit(new_page, server.url, rating=1500)
    expect(strong.get_by_role("heading", name="Nobody is waiting right now")).to_be_visible()
    expect(strong.get_by_text("You are level 8. ")).to_contain_text("nobody verifies it")
    for offer in "Play the computer", "Invite a friend":
        expect(button(strong, offer)).to_be_visible()

    opener = visit(new_page, server.url)
    opener.get_by_label("Nickname").fill(NAME)
    open_table(opener, "Pest Patience", max_level=6)
    for text in NAME, "Level 5", "For level 6 or lower", "Pest Patience", "33 at the start":
        expect(rows(strong)).to_contain_text(text)
    button(strong, "Join").click(force=True)
    expect(strong.get_by_text("That table is for players of a lower level")).to_be_visible()

    button(opener, "Practise while waiting").click()
    expect_phase("playing", opener)
    equal = visit(new_page, server.url, rating=1300)
    button(equal, "Join").click()
    button(opener, "Go to the table").click()
    begin("direct", opener, equal)
    both_play(opener, equal)
    expect(strong.get_by_role("heading", name="Nobody is waiting right now")).to_be_visible()


def test_of_two_who_join_a_started_klondike_table_one_is_seated_and_one_is_told(new_page, server):
    opener = visit(new_page, server.url)
    open_table(opener, "Klondike Duel")
    quick, slow = visit(new_page, server.url), visit(new_page, server.url, scripts=[LAGGING])
    button(opener, "Start now").click()
    for page in quick, slow:
        expect(rows(page)).to_contain_text("Already playing")
    slow.evaluate("window.lagging = true")
    button(quick, "Join").click()
    expect(quick.get_by_text("Your opponent has already started.")).to_be_visible()
    button(slow, "Join").click()
    expect(slow.get_by_text("Somebody else has just taken that table")).to_be_visible()
    button(quick, "Ready").click()
    expect_phase("playing", opener, quick)


def test_a_message_from_the_service_that_is_nested_too_deeply_is_ignored(new_page, server):
    watcher = visit(new_page, server.url, scripts=[NESTING])
    expect(watcher.get_by_role("heading", name="Nobody is waiting right now")).to_be_visible()


@needs_nginx
def test_behind_nginx_a_table_outlives_the_lobbys_process_and_ends_with_its_page(
    new_page, start_server, tmp_path
):
    servers = [start_server(*BEHIND_NGINX) for _ in range(2)]
    with Nginx(tmp_path, [server.port for server in (*servers, servers[0])]) as nginx:
        opener, watcher = visit(new_page, nginx.url), visit(new_page, nginx.url)
        open_table(opener, "Battle Patience")
        expect(button(watcher, "Join")).to_be_visible()
        keeper, other = sorted(servers, key=lambda server: -counters(server)["lobby"]["tables"])
        keeper.kill()
        wait_for(
            lambda: counters(other)["lobby"] == {"tables": 1, "watchers": 1}, "the lobby on the other process"
        )
        expect(button(watcher, "Join")).to_be_visible()
        opener.goto("about:blank")
        expect(watcher.get_by_role("heading", name="Nobody is waiting right now")).to_be_visible()
        opener.goto(nginx.url)
        button(watcher, "Join").click()
        expect(button(watcher, "Ready")).to_be_visible()


async def list_tables(background, numbers):
    lines = []
    for number in numbers:
        game = list(GAMES)[number % 3]
        table = OpenTable(game, parse_options(game, {}), f"Player {number}", 5, 10 if number >= 500 else 4)
        lines.append(await background.caller.open("v1/lobby"))
        await lines[-1].socket.send_json(list_message(f"{number:032x}", table))
        await lines[-1].expect("listed")
        background.start(lines[-1].closed())  # Only a socket that is read answers the service's pings.
    return lines


def test_a_thousand_tables_come_a_page_at_a_time(new_page, start_server):
    allow_open_files(2000)
    limits = ("tables_per_address", "sockets_per_address", "connects_per_second", "idle_seconds")
    server = start_server(*[f"--limit={name}=2000" for name in limits])
    with Background(server.url) as background:
        openers = background.run(list_tables(background, range(1000)))
        page = visit(new_page, server.url, size=(360, 640))
        expect(page.get_by_text("Open tables: 1000")).to_be_visible()
        expect(rows(page)).to_have_count(25)
        expect(rows(page).first).to_contain_text("Player 500")
        assert layout_problems(page) == axe_violations(page) == []

        with Background(server.url, local_addr=("127.0.0.2", 0)) as elsewhere:
            elsewhere.run(list_tables(elsewhere, [1002]))
            expect(rows(page).last).to_contain_text("Player 1002")

        page.get_by_role("radio", name="Pest Patience").check()
        button(page, "Show more tables").press("Enter")
        expect(rows(page)).to_have_count(50)
        expect(page.get_by_text("Open tables: 333")).to_be_visible()
        background.run(openers[502].socket.close())
        expect(rows(page).first).to_contain_text("Player 505")
        page.keyboard.press("Enter")
        expect(page).to_have_url(f"{server.url}#join={502 + 3 * 25:032x}")


def test_without_a_service_neither_the_lobby_nor_the_search_is_offered(new_page, static_host):
    page = new_page(static_host.url, wait=False)
    with page.expect_event("websocket") as probe:
        wait_ready(page)
    wait_for(lambda: page.evaluate("1") and probe.value.is_closed(), "the page's look for a service")
    button(page, "New game").click()
    page.get_by_role("radio", name="A person").check()
    expect(button(page, "Open the table")).to_be_visible()
    expect(page.get_by_text("List in the lobby")).to_have_count(0)
    page.keyboard.press("Escape")
    for name in "Lobby", "Find an opponent":
        expect(button(page, name)).to_have_count(0)
    button(page, "Settings").click()
    expect(page.get_by_label("Nickname")).to_be_visible()
    expect(page.get_by_text("Hide my address")).to_have_count(0)
