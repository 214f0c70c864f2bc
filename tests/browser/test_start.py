"""The first screen before Python is up, and the ways in which Python comes up."""

import re

import pytest
from patience_duel.site.build import draft_site
from patience_duel.site.publish import write_site
from playwright.sync_api import expect

from tests.browser.clock import skip
from tests.browser.connecting import wait_for
from tests.browser.duelling import button, reload
from tests.browser.harness import axe_violations, wait_for_snapshot, wait_ready
from tests.browser.playing import Table, faces_drawn, perform, stored, wait_phase
from tests.checkout import append, copy_checkout
from tests.servers import StaticHost

SECRET = "0123456789abcdef" * 2

# Keeps the entry's headers, and with them its checksum, but changes one byte.
DAMAGE_SNAPSHOT = """async () => {
  const cache = await caches.open((await caches.keys()).find(name => name.includes("python")));
  const [request] = await cache.keys(), response = await cache.match(request);
  const bytes = new Uint8Array(await response.arrayBuffer());
  bytes[bytes.length >> 1] ^= 1;
  await cache.put(request, new Response(bytes, {headers: response.headers}));
}"""
FAIL_TO_RESUME = """
if (sessionStorage.sabotage) {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = (module, imports) => {
    if (!imports?.env || !sessionStorage.sabotage) return instantiate(module, imports);
    delete sessionStorage.sabotage;
    return Promise.reject(new RangeError("out of memory"));
  };
}"""
NO_STORAGE = """
const blocked = {get() { throw new DOMException("blocked", "SecurityError"); }};
Object.defineProperties(window, {localStorage: blocked, indexedDB: blocked, caches: blocked});
Object.defineProperty(navigator, "serviceWorker", blocked);"""

WITHOUT_STATIC_BLOCKS = """
window.Function = new Proxy(Function, {apply(real, _, [source]) {
  if (/static\\s*{/.test(source)) throw new SyntaxError("Unexpected token '{'");
  return real(source);
}});"""
# Pyodide does not survive an overflow of the browser's own stack.
OVERFLOW_ON_DEMAND = """
addEventListener("py:ready", () => (window.overflow = async () => {
  const { start } = await import(`./${document.documentElement.dataset.static}loader/main.js`);
  const python = await start();
  setTimeout(() => python.runPython("import json; json.loads('[' * 100_000)"));
}), true);"""
HAS_IMPORTED = """async name => {
  const { start } = await import(`./${document.documentElement.dataset.static}loader/main.js`);
  return (await start()).runPython(`import sys; "patience_duel.app.${name}" in sys.modules`);
}"""


def marked(page, name):
    return page.evaluate("name => performance.getEntriesByName(name).length > 0", name)


def new_deal(page):
    button(page, "Practise alone").click()
    wait_phase(page, "playing")
    cards = Table(page).cards
    page.evaluate("history.replaceState(null, '', location.pathname)")
    return cards


def test_the_wait_shows_true_progress_and_keeps_a_press(new_page, unknown_host):
    unknown_host.held.add(".wasm")
    page = new_page(unknown_host.url, wait=False)
    names = "python.wasm", "python.data", "app.data"
    sizes = [next(unknown_host.folder.glob(f"*/{name}")).stat().st_size for name in names]
    total, arrived = sum(sizes), sizes[0] // 2 + sizes[1]
    expect(page.get_by_role("progressbar")).to_have_js_property("value", arrived / total)
    assert axe_violations(page) == []

    page.get_by_label("Klondike Duel").check()
    button(page, "Practise alone").click()
    unknown_host.held.clear()
    wait_phase(wait_ready(page), "playing")
    assert len(Table(page).cards["t7"]) == 7


def test_the_rest_of_the_app_comes_when_it_is_opened_and_pulls_nobody_out_of_a_game(new_page, unknown_host):
    page = new_page(unknown_host.url)
    unknown_host.broken = {"/rest.data"}
    expect_failed_downloads(new_page)
    button(page, "Settings").click()
    expect(page.get_by_text("That could not be loaded.")).to_be_visible()

    unknown_host.broken, unknown_host.held = set(), {"rest.data"}
    button(page, "Settings").click()
    expect(page.locator("body")).to_have_attribute("aria-busy", "true")
    button(page, "Play the computer").click()
    wait_phase(page, "playing")
    perform(page, "draw")
    unknown_host.held.clear()
    expect(page.locator("body[aria-busy]")).to_have_count(0)
    expect(page.get_by_role("dialog")).to_have_count(0)

    unknown_host.kill()
    button(page, "Menu").click()
    button(page, "Settings").click()
    expect(page.get_by_role("switch", name="Four-colour deck")).to_be_visible()


def try_again(page):
    page.wait_for_load_state("load")
    with page.expect_event("load"):
        button(page, "Try again").click()
    wait_ready(page)


def expect_failed_downloads(new_page):
    for error in "The game did not start", "Failed to fetch", "network error":
        new_page.expect_error(error)


def test_whichever_download_fails_the_page_says_so(new_page, unknown_host):
    expect_failed_downloads(new_page)
    new_page.dismiss(new_page(unknown_host.url))
    # The page does without pictures, and without an answer from a lobby.
    spared = "/", ".svg", "/lobby"
    needed = {path.rpartition("/")[2] for path in unknown_host.requests if not path.endswith(spared)}
    assert {"site.css", "main.js", "core.js", "python.wasm"} < needed
    for file in sorted(needed):
        unknown_host.broken = {f"/{file}"}
        page = new_page(unknown_host.url, wait=False)
        expect(page.get_by_text("The game could not be loaded"), file).to_be_in_viewport()
        expect(page.get_by_role("progressbar")).to_have_count(0)
        expect(page.get_by_role("button")).to_have_text(["Try again"])
        new_page.dismiss(page)


@pytest.mark.parametrize("files", ["python.wasm app.data module.js core.js", "main.js", "site.css"])
def test_a_retry_gets_past_a_cached_half_of_a_file_and_keeps_the_link(new_page, unknown_host, files):
    expect_failed_downloads(new_page)
    for error in "SyntaxError", "Unexpected":
        new_page.expect_error(error)
    unknown_host.halved.update(files.split())
    link = f"{unknown_host.url}?from=chat#join={SECRET}"
    page = new_page(link, wait=False)
    expect(button(page, "Try again")).to_be_focused()
    unknown_host.halved.clear()
    try_again(page)
    assert page.url == link


def test_half_a_catalogue_or_half_the_card_faces_is_fetched_again(new_page, unknown_host):
    unknown_host.halved = {"nl.json", "cards.svg"}
    page = new_page(unknown_host.url, locale="nl")
    expect(button(page, "Play the computer")).to_be_visible()
    wait_for(lambda: sum(path.endswith("cards.svg") for path in unknown_host.requests) > 1, "a second try")
    unknown_host.halved.clear()
    reload(page)
    expect(page.locator("html")).to_have_attribute("lang", "nl")
    page.locator("[data-do=practice]").click()
    wait_phase(page, "playing")
    assert faces_drawn(page.locator(".card[data-pile=t1]"))


def wait_out(page, locator):
    """Lets half a minute pass until it shows: a time limit begins only with its download."""
    for _ in range(200):
        skip(page, 31_000)
        if locator.is_visible():
            break
    expect(locator).to_be_visible()


@pytest.mark.parametrize("file", ["python.wasm", "module.js", "core.js"])
def test_a_download_that_hangs_says_so_until_it_moves_again(new_page, unknown_host, file):
    unknown_host.held.add(file)
    page = new_page(unknown_host.url, clock=True, wait=False)
    expect(page.get_by_text("Fetching the cards")).to_be_visible()
    if file != "python.wasm":
        expect(page.get_by_role("progressbar")).to_have_js_property("value", 1)
    wait_out(page, button(page, "Try again"))
    unknown_host.held.clear()
    page.wait_for_selector("html[data-ready]", state="attached")


def test_a_catalogue_that_hangs_does_not_keep_the_game_from_starting(new_page, unknown_host):
    unknown_host.held.add("nl.json")
    page = new_page(unknown_host.url, clock=True, locale="nl", wait=False)
    wait_for(lambda: any(path.endswith("cards.svg") for path in unknown_host.requests), "Python")
    wait_out(page, page.locator("html[data-ready]"))
    expect(button(page, "Play the computer")).to_be_visible()


def test_an_unfit_browser_is_told_so_before_any_large_download(new_page, unknown_host):
    too_old = "This browser is too old"
    for script, message in {
        "delete window.WebAssembly": "This browser cannot run the game",
        "WebAssembly.validate = () => false": too_old,
        "CSS.supports = () => false": too_old,
        "delete window.DecompressionStream": too_old,
        WITHOUT_STATIC_BLOCKS: too_old,
    }.items():
        page = new_page(unknown_host.url, scripts=[script], wait=False)
        page.wait_for_load_state("load")
        expect(page.get_by_text(message), script).to_be_in_viewport()
        expect(page.get_by_role("button")).to_have_count(0)
        new_page.dismiss(page)
    assert not [path for path in unknown_host.requests if re.search("/(runtime|library|app)-", path)]


def test_when_python_dies_the_page_says_so_above_any_dialog(new_page, unknown_host):
    for error in "fatal error", "Maximum call stack", "Stack (most recent call first)", "File ":
        new_page.expect_error(error)
    page = new_page(unknown_host.url, scripts=[OVERFLOW_ON_DEMAND], size=(320, 480))
    button(page, "Settings").click()
    page.evaluate("overflow()")
    notice = page.get_by_role("alertdialog", name="The game has stopped working")
    expect(notice).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    with page.expect_navigation():
        notice.get_by_role("button", name="Reload").click()
    assert new_deal(wait_ready(page))["reserve"]


def test_a_guest_reads_what_the_game_is_in_their_language(new_page, tmp_path):
    checkout = copy_checkout(tmp_path / "checkout")
    (checkout / "app/static/locales").mkdir(exist_ok=True)
    catalogue = 'msgid ""\n"A friend has "\n"invited you"\nmsgstr "Je bent \\"uitgenodigd\\""\n'
    (checkout / "app/static/locales/nl.po").write_text(catalogue)
    write_site(draft_site(checkout), tmp_path / "site")
    with StaticHost(tmp_path / "site") as host:
        host.held.add(".wasm")
        scripts = [stored("pref:felt", "wine")]
        page = new_page(f"{host.url}#join={SECRET}", locale="nl-BE", scripts=scripts, wait=False)
        expect(page.get_by_role("heading", name='Je bent "uitgenodigd"')).to_be_visible()
        expect(page.get_by_text("without turns")).to_be_visible()
        expect(page.locator("[data-do=invite]")).to_be_hidden()
        expect(page.locator("html")).to_have_attribute("data-felt", "wine")
        page.close()


def test_an_error_in_python_shows_as_a_failed_start(new_page, tmp_path):
    new_page.expect_error("ZeroDivisionError")
    append(copy_checkout(tmp_path / "checkout") / "app/main.py", "1 / 0\n")
    write_site(draft_site(tmp_path / "checkout"), tmp_path / "site")
    with StaticHost(tmp_path / "site") as host:
        expect(button(new_page(host.url, wait=False), "Try again")).to_be_visible()


def test_it_starts_with_all_storage_blocked(new_page, unknown_host):
    assert new_deal(new_page(unknown_host.url, scripts=[NO_STORAGE], service_workers=True))["reserve"]


def test_later_starts_resume_from_a_sound_snapshot_with_new_deals(new_page, unknown_host):
    page = new_page(unknown_host.url, scripts=[FAIL_TO_RESUME])
    wait_for_snapshot(page)
    deals = []
    for _ in range(2):
        reload(page)
        assert marked(page, "python-resumed")
        deals.append(new_deal(page))
    assert deals[0] != deals[1]

    for fault in DAMAGE_SNAPSHOT, "sessionStorage.sabotage = 1":
        page.evaluate(fault)
        reload(page)
        assert not marked(page, "python-resumed")
        wait_for_snapshot(page)


def test_the_first_resumed_start_with_the_whole_app_adds_all_logic_to_the_snapshot(new_page, unknown_host):
    expect_failed_downloads(new_page)
    page = new_page(f"{unknown_host.url}?from=chat")
    wait_for_snapshot(page)
    assert not page.evaluate(HAS_IMPORTED, "net.party.hub")
    reload(page)
    wait_for_snapshot(page)

    unknown_host.broken = {"/rest.data"}
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page = new_page(unknown_host.url, beside=page)
    assert page.evaluate(HAS_IMPORTED, "net.party.hub")
    button(page, "Settings").click()
    expect(page.get_by_text("That could not be loaded.")).to_be_visible()
    unknown_host.broken.clear()
    button(page, "Settings").click()
    expect(page.get_by_role("switch", name="Four-colour deck")).to_be_visible()
    assert not marked(page, "python-stored")
