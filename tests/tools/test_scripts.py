"""The build joins the loader's modules, and the service worker with what it imports."""

from patience_duel.site.scripts import joined_module, joined_script

FILES = {
    "top.js": b'import { one } from "./lib/one.js";\r\nimport { two } from "./lib/two.js";\r\none(two);\r\n',
    "lib/one.js": b'// Why.\nimport { two } from "./two.js";\nexport const one = () => `https://${two}`;\n',
    "lib/two.js": b"export const two = 2;\n",
}


def test_each_module_comes_once_before_its_users_without_its_comments():
    joined = b"export const two = 2;\nexport const one = () => `https://${two}`;\none(two);\n"
    assert joined_module("top.js", FILES) == joined
    assert joined_script("top.js", FILES) == joined.replace(b"export ", b"")


def test_the_site_has_one_loader_and_one_worker_with_nothing_left_to_import(site):
    (loader,) = site.glob("static-*/**/*.js")
    for script in loader, site / "sw.js":
        assert 'from "./' not in script.read_text("utf-8")
