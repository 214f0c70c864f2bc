"""The ways into a table of several: from a link or a save, and from a duel that grows into one."""

from collections.abc import Callable
from functools import partial
from operator import contains

from js import document

from ....core.errors import Problem
from ....core.language import _
from ....net.party.view import PartyNews
from ....net.sealed.visit import kind_of
from ....play.score_sheet import new_sheet
from ....words.duel import their_name
from ....words.party import company_text, is_awaited
from ...kit import sound
from ...kit.shell import toast
from ...net.consent import may_use
from ...net.holding import reopen_unless_held
from ...net.party import OpenParty, grow, open_party, parties
from ...net.room import OpenRoom
from ...storage.parties import unsettled_parties
from ..common.link_box import show_link_problem
from .callouts import call
from .party_host import show_party
from .party_menu import open_table_menu
from .table_form import open_table_form

_MOST_REOPENED = 3  # each holds a socket


def go_to_party(id: str, code: str = "") -> None:
    if party := _party_of(id):
        if code:
            party.open_link(code)
        show_party(party)


def give_up_party(id: str) -> None:
    if party := _party_of(id):
        party.leave()


def reopen_parties() -> None:
    """The guests of a table that this browser runs need it, also while its player is on another screen."""
    for saved in list(unsettled_parties())[:_MOST_REOPENED]:
        if saved.is_hub and saved.unfinished and may_use(kind_of(saved.link.venue)):
            reopen_unless_held(saved.id, partial(contains, parties, saved.id), partial(_party_of, saved.id))


def grow_room(room: OpenRoom, then: Callable[[OpenParty], object] | None = None) -> None:
    """`then` gives the command for which the opener has made the table grow."""
    if not (room.is_usable and (room.view.can_grow or room.view.has_grown)):
        toast(_("This table cannot be changed any more."))
        return
    was_shown, party = room.is_shown, grow(room, _tell)
    if was_shown:
        show_party(party)
    if then:
        then(party)


def change_duel(room: OpenRoom) -> None:
    if match := room.match:
        names = room.view.me.name, their_name(room.view) if room.view.opponent else _("Your friend")
        open_table_form(match.game, match.options, new_sheet(2), names, partial(grow_room, room))


def open_duel_seats(room: OpenRoom) -> None:
    grow_room(room, open_table_menu)


def _party_of(id: str) -> OpenParty | None:
    """None if another tab has closed the table meanwhile."""
    try:
        return open_party(id, _tell)
    except Problem as problem:
        show_link_problem(problem)
        return None


def _tell(party: OpenParty, news: PartyNews) -> None:
    def is_unseen() -> bool:
        return bool(document.hidden) or not party.is_shown

    show = partial(show_party, party)
    if news is PartyNews.ARRIVED and is_unseen():
        call(party, company_text(party.view), lambda: is_unseen() and bool(company_text(party.view)), show)
    elif news is PartyNews.ARRIVED:
        sound.play("arrive")
    elif news is PartyNews.AWAITED and is_unseen():
        call(party, _("The others are ready."), lambda: is_unseen() and is_awaited(party.view), show)
