"""The build: what a site holds, and how it is written."""

import base64
import gzip
import hashlib
import io
import json
import re
import zipfile

import pytest
from patience_duel.cli import main
from patience_duel.errors import CommandError
from patience_duel.site import PERMANENT
from patience_duel.site.build import draft_site, release_site
from patience_duel.site.checkout import current_pyscript_toml, python_files
from patience_duel.site.page import meta
from patience_duel.site.publish import configured, read_site, write_site

from tests.cases import ROOT
from tests.checkout import append, copy_checkout


@pytest.fixture(scope="module")
def files(site):
    return read_site(site)


@pytest.fixture
def checkout(tmp_path):
    return copy_checkout(tmp_path / "checkout")


def folders(files):
    return {found[1]: found[0] for name in files if (found := PERMANENT.match(name))}


def stored_offline(files):
    return json.loads(re.search(r"const BUILD = (.*);", files["sw.js"].decode())[1])


def test_pyscript_toml_lists_every_file_of_the_app():
    listed = (ROOT / "pyscript.toml").read_text("utf-8")
    assert listed == current_pyscript_toml(ROOT), "run `python3 run.py files`"


def test_the_page_and_the_manifest_name_only_files_of_the_site(files):
    page, manifest = files["index.html"].decode(), json.loads(files["manifest.webmanifest"])
    named = {
        *re.findall(r'(?:src|href)="(?!data:)([^"]+)"', page),
        *(icon["src"] for icon in manifest["icons"]),
    }
    assert {name.rpartition(".")[2] for name in named} == {"css", "js", "png", "svg", "webmanifest"}
    assert page.count('<img src="data:image/svg+xml,') == page.count('name="game"') > 0
    assert named | {meta(page, "og:image")} <= set(files)


def test_the_service_worker_knows_every_file_by_its_hash(files):
    build = stored_offline(files)
    assert build["name"] == meta(files["index.html"].decode(), "build")
    left_out = {name.rpartition("/")[2] for name in files.keys() - build["files"].keys()}
    assert left_out == {"index.html", "404.html", "sw.js", "preview.jpg"}
    for name, integrity in build["files"].items():
        assert base64.b64decode(integrity.removeprefix("sha256-")) == hashlib.sha256(files[name]).digest()


def test_python_ships_as_bytecode_and_within_the_budget(files):
    for name in files:
        if name.endswith(".data"):
            members = zipfile.ZipFile(io.BytesIO(files[name])).namelist()
            assert len(members) > 50 and not [member for member in members if member.endswith(".py")]
    assert sum(len(gzip.compress(files[name], 6)) for name in stored_offline(files)["files"]) < 5_500_000


def test_a_first_game_fetches_no_duel_review_or_drill_and_the_rest_holds_all_else(files):
    first, rest = (
        {member.removeprefix("patience_duel/app/") for member in zipfile.ZipFile(io.BytesIO(data)).namelist()}
        for name, data in sorted(files.items())
        if name.endswith(("/app.data", "/rest.data"))
    )
    assert {"main.pyc", "games/pest/computer.pyc", "browser/table/screen.pyc"} < first
    later = ("browser/net/", "browser/screens/duel/", "browser/screens/drills/", "review/", "qrcodegen")
    assert not [member for member in first if member.startswith(later)]
    assert (
        len(first) + len(rest)
        == len(first | rest)
        == len(python_files(ROOT)) + len(["qrcodegen", "all_logic"])
    )


def test_the_policy_allows_the_pages_own_script_and_old_browsers_can_read_it(files):
    page = files["index.html"].decode()
    (script,) = re.findall(r"<script>(.*?)</script>", page, re.DOTALL)
    allowed = f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
    assert allowed in meta(page, "Content-Security-Policy"), f"put {allowed} in the policy"
    code = re.sub(r'//.*|"[^"]*"', "", script)
    assert not re.findall(r"=>|`|\?\.|\?\?|\.\.\.|catch {|\b(?:const|let|class|async|await|of)\b", code)


def test_the_notices_carry_each_licence(files):
    notices = files["NOTICES.txt"].decode()
    for licence in "MIT License", "Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "Apache License":
        assert licence in notices
    assert "@pyscript/core" in notices
    assert "Copyright (c) Project Nayuki" in notices and "The above copyright notice and this" in notices


def test_an_edit_renames_only_its_own_folder(checkout):
    files = draft_site(checkout)
    assert draft_site(checkout) == files
    append(checkout / "app/main.py", "EDITED = True\n")
    after = draft_site(checkout)
    assert {kind for kind, name in folders(after).items() if name != folders(files)[kind]} == {"app"}
    assert stored_offline(after)["name"] != stored_offline(files)["name"]


def test_a_broken_file_warns_in_a_draft_and_stops_a_release(checkout, capsys):
    (checkout / "app/unfinished.py").write_text("\ndef half(:\n")
    assert "index.html" in draft_site(checkout)
    assert "unfinished.py, line 2" in capsys.readouterr().err
    with pytest.raises(CommandError, match=r"unfinished\.py, line 2"):
        release_site(checkout)


def test_a_public_address_makes_the_preview_absolute(files):
    page = configured(files, url="https://example.org/duel")["index.html"].decode()
    assert meta(page, "og:image").removeprefix("https://example.org/duel/") in files
    assert meta(page, "og:image").startswith("https://")
    assert "Patience Duel" in meta(page, "og:title")
    assert meta(page, "build") != meta(files["index.html"].decode(), "build")


def test_writing_keeps_the_previous_build_and_the_hosts_own_files(tmp_path):
    def build(digit):
        name = f"app-{digit * 12}/app.data"
        worker = f"const BUILD = {json.dumps({'name': digit, 'files': {name: ''}})};"
        return {name: b"", "index.html": digit.encode(), "sw.js": worker.encode()}

    (tmp_path / "CNAME").write_text("example.org")
    for digit in "123":
        write_site(build(digit), tmp_path)
    assert set(read_site(tmp_path)) == {"CNAME", *build("2"), *build("3")}
    assert (tmp_path / "index.html").read_text() == "3"


def test_writing_replaces_only_our_own_page_for_missing_files(files, tmp_path):
    page = tmp_path / "404.html"
    page.write_bytes(files["404.html"] + b"of an earlier build")
    entries = {name: files[name] for name in ("index.html", "sw.js", "404.html")}
    write_site(entries, tmp_path)
    assert page.read_bytes() == files["404.html"]
    page.write_text("mine")
    write_site(entries | {"404.html.gz": b""}, tmp_path)
    assert [path.read_text() for path in tmp_path.glob("404*")] == ["mine"]


def test_writing_never_replaces_someone_elses_page(files, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(CommandError, match="Choose another folder"):
        write_site(files, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    "address", ["duel.example.org", "ftp://example.org", "https://", "http://a.org:port"]
)
def test_a_bad_service_address_is_refused(address, tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["build", "--out", str(tmp_path), "--signaling", address])
    assert "is not an address like" in capsys.readouterr().err
