"""How the game reaches a browser: from source, from an installed package, from a static host."""

import os
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from patience_duel.site.cache import Cache
from playwright.sync_api import expect

from tests.browser.duelling import button, start_duel
from tests.browser.playing import perform, wait_phase
from tests.cases import ROOT
from tests.checkout import copy_checkout
from tests.servers import Server, StaticHost

# Each is refused before any request is made; the address is this machine's own, under another name.
BREACHES = """async port => {
  const refused = [], other = `http://localhost:${port}/`;
  const all = new Promise(resolve => addEventListener("securitypolicyviolation", event => {
    if (refused.push(event.effectiveDirective) === 4) resolve();
  }));
  const add = (tag, fields) => document.body.append(Object.assign(document.createElement(tag), fields));
  add("script", {textContent: "window.breached = true"});
  add("script", {src: other + "script.js"});
  add("img", {src: other + "picture.png"});
  fetch(other).catch(() => {});
  await all;
  return [window.breached ?? false, refused.sort()];
}"""


def waste(page, owner):
    return page.locator(f".card[data-owner={owner}][data-pile=waste]")


def play_a_duel(new_page, url):
    pages = start_duel(new_page, url)
    for page, other in pages, pages[::-1]:
        perform(page, "draw")
        expect(waste(other, "them")).to_have_count(3)
    expect(pages[0].locator("[data-route]")).to_have_attribute("data-route", "direct")
    for page in pages:
        page.close()


def test_a_move_is_played_from_the_checkouts_own_files(new_page):
    with StaticHost(ROOT) as host:
        # Only a build has catalogues that the page can read, so a Dutch visitor gets English.
        new_page.expect_error("locales/nl.json")
        page = new_page(host.url, locale="nl")
        button(page, "Practise alone").click()
        wait_phase(page, "playing")
        perform(page, "draw")
        expect(waste(page, "me")).to_have_count(3)
        assert {"/pyscript.toml", "/app/main.py"} <= set(host.requests)


@pytest.mark.parametrize("error_page", ["404.html", "index.html"])
def test_a_static_host_mends_a_link_whose_hash_sign_was_escaped(new_page, unknown_host, error_page):
    new_page.expect_error("status of 404")
    new_page.expect_error("Failed to fetch")
    unknown_host.error_page = error_page
    unknown_host.held.add(".wasm")
    for sent, mended in {
        "%23join=abc": "#join=abc",
        "index.html%23join%3Dabc?from=chat": "index.html?from=chat#join%3Dabc",
    }.items():
        page = new_page(unknown_host.url + sent, wait=False)
        expect(page).to_have_url(unknown_host.url + mended)
        expect(page.get_by_text("A friend has invited you")).to_be_visible()
        page.close()


def test_the_policy_holds_on_a_static_host(new_page, unknown_host):
    new_page.expect_error("Content Security Policy")
    unknown_host.held.add(".wasm")
    page = new_page(unknown_host.url, wait=False)
    expect(page.get_by_role("progressbar")).to_be_visible()
    refused = ["connect-src", "img-src", "script-src-elem", "script-src-elem"]
    assert page.evaluate(BREACHES, unknown_host.port) == [False, refused]
    page.close()


@pytest.fixture
def installed(tmp_path):
    """The environment of a package installed from a git URL, on a machine without Node. pip makes a wheel."""
    repository, target = copy_checkout(tmp_path / "repository", runtimes=False), tmp_path / "installed"
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=test"]:
        subprocess.run([*git, *step, "--quiet"] if step[0] != "add" else [*git, *step], check=True)
    # npm's own cache and the build's spare this test the network and a second compilation.
    shortcuts = {"npm_config_prefer_offline": "true", "PATIENCE_DUEL_CACHE": str(Cache(ROOT).folder)}
    shortcuts["PATIENCE_DUEL_QUICK"] = "1"
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-index",
        "--no-deps",
        "--no-build-isolation",
    ]
    subprocess.run(
        [*pip, "--target", target, f"git+{repository.as_uri()}"], env=os.environ | shortcuts, check=True
    )
    assert {path.name.partition("-")[0] for path in target.iterdir()} == {"bin", "patience_duel"}
    return {"env": os.environ | {"PYTHONPATH": str(target), "PATH": ""}, "cwd": tmp_path}


def test_the_installed_package_serves_a_duel_and_builds_one_for_another_origin(new_page, installed, tmp_path):
    command = [tmp_path / "installed/bin/patience-duel"]
    with Server(command=command, **installed) as server:
        play_a_duel(new_page, server.url)

        build = ["build", "--out", "site", "--signaling", server.url]
        subprocess.run([*command, *build], check=True, **installed)
        with StaticHost(tmp_path / "site", "/games/duel/") as host:
            play_a_duel(new_page, host.url.replace("127.0.0.1", "localhost"))
            assert all(urlsplit(path).path.startswith(host.prefix) for path in host.requests)
