import ast
import json
from string import Formatter

import pytest
from patience_duel.dev.messages import LOCALES, template
from patience_duel.site.catalogues import translations, with_json_catalogues

from tests.cases import ROOT


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


@pytest.fixture(scope="module")
def messages():
    return {message.id for message in template(ROOT) if message.id}


@pytest.fixture(params=["nl", "el"])
def path(request):
    return ROOT / LOCALES / f"{request.param}.po"


def test_no_message_is_missing_and_none_is_unused(messages, path):
    assert {"Play the computer", "Columns build down, in alternating colours."} <= messages
    assert set(translations(path.read_bytes())) == messages


def test_translations_keep_their_placeholders_and_marks(path):
    for english, translated in translations(path.read_bytes()).items():
        assert fields(translated) == fields(english), english
        assert translated.count("◆") == english.count("◆"), english


def test_the_site_has_each_catalogue_as_json_only(site, path):
    (shipped,) = site.glob(f"*/locales/{path.stem}.*")
    assert json.loads(shipped.read_bytes()) == translations(path.read_bytes())


@pytest.mark.parametrize("content", [b'msgid "a"\nnonsense\n', b'msgid "a"\nmsgstr "\xe9"\n'])
def test_an_unreadable_catalogue_is_reported_and_left_out(content):
    faults = []
    assert with_json_catalogues({"nl.po": content, "a.css": b""}, faults.append) == {"a.css": b""}
    assert [fault.partition(":")[0] for fault in faults] == ["nl.po cannot be read"]


def test_wrapped_escaped_fuzzy_and_obsolete_entries():
    text = r"""
msgid ""
"Two "
"lines"
msgstr "Een \"regel\""

#, python-brace-format, fuzzy
msgid "Unsure"
msgstr "Onzeker"

#~ msgid "Gone"
#~ msgstr "Weg"
"""
    from_windows = "\ufeff" + text.replace("\n", "\r\n")
    assert translations(text.encode()) == translations(from_windows.encode()) == {"Two lines": 'Een "regel"'}


def test_no_text_is_put_together_before_it_is_translated():
    for path in (ROOT / "app").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_"):
                assert not isinstance(node.args[0], ast.JoinedStr | ast.BinOp), f"{path}:{node.lineno}"


def test_no_text_is_translated_on_import_which_a_snapshot_would_keep_in_english():
    def run_on_import(node):
        yield node
        is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        for part in [node.args] if is_function else ast.iter_child_nodes(node):
            yield from run_on_import(part)

    for path in (ROOT / "app").rglob("*.py"):
        for node in run_on_import(ast.parse(path.read_text("utf-8"))):
            assert not (isinstance(node, ast.Call) and getattr(node.func, "id", "") == "_"), path
