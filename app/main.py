"""Wires the page together."""

from js import document

from .browser.kit import appearance, faces, lobby_offer, router, shell
from .browser.kit.scope import forever
from .browser.screens.history import drop
from .browser.screens.menus import home
from .browser.storage import saves, table_index
from .store.saves import OWED


def start() -> None:
    appearance.apply_styles()
    faces.load_sprite()
    if appearance.wanted_language() == "en":
        _take_input()
    else:
        forever.spawn(_translate_first())


async def _translate_first() -> None:
    await appearance.load_language(appearance.wanted_language())
    _take_input()


def _take_input() -> None:
    shell.start()
    drop.watch(forever)
    home.start()
    document.documentElement.setAttribute("data-ready", "")
    forever.later(0, _reopen_tables)


def _reopen_tables() -> None:
    lobby_offer.look_for_service()
    if lobby_offer.sought_game():
        router.open("resume-search")
    if table_index.unsettled() or saves.exist(OWED):
        router.open("reopen-tables")
