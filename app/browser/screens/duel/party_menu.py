"""The dialog with all about a table of several. It can be opened at any time, also in mid-round."""

from functools import partial

from ....core.language import _
from ....formats.links import join_link
from ....net.party.view import PartyView, PersonView
from ....net.view import Status
from ....words.labels import game_name
from ....words.party import names_of, own_place_text, replacing_text, watching
from ...kit import router
from ...kit.dom import Element, el
from ...kit.local import prefs
from ...kit.scope import Scope
from ...kit.service_address import SERVICE_SETTING
from ...kit.shell import confirm, go_home, open_dialog, page_address
from ...kit.widgets import button, icon_button, switch
from ...net.party import OpenParty
from ..common.link_box import link_box, reach_notice, warning
from ..common.parts import section
from .party_parts import live, live_text, sheet, table_terms
from .party_seats import ask_to_send_away, face_of, party_adding, seat_list, seat_wish_button
from .party_trouble import absence
from .seat_controls import ask_to_replace_link
from .table_form import open_table_form


def invite_box(scope: Scope, party: OpenParty) -> list[Element | None]:
    elsewhere = _("You chose your own server in the settings. Your friend must choose the same one.")
    return [
        link_box(scope, _("Invite link"), join_link(page_address(), party.view.link_code)),
        reach_notice(),
        warning(elsewhere) if prefs.get(SERVICE_SETTING, "") else None,
    ]


def change_button(scope: Scope, party: OpenParty) -> Element:
    def open_form() -> None:
        view = party.view
        if view.game and view.options:
            open_table_form(
                view.game, view.options, view.sheet, names_of(view.seats), lambda then: then(party)
            )

    node = button(scope, _("Change game"), open_form)
    node.classList.add("party-change")
    party.follow(scope, lambda view: setattr(node, "hidden", not (view.is_hub and view.is_between_rounds)))
    return node


def open_table_menu(party: OpenParty) -> None:
    dialog, view = open_dialog(_("This table"), wide=True), party.view
    party.follow(dialog, lambda now: dialog.close() if now.is_hub != view.is_hub else None)
    rules = button(dialog, _("Rules"), lambda: router.open("rules", party.view.game))
    people = el(
        "div.stack",
        *absence(dialog, party),
        section(_("Seats"), seat_list(dialog, party), party_adding(dialog, party)),
        section(
            _("Watchers"),
            live(dialog, party, watching, partial(_watchers, party)),
            live_text(dialog, party, el("p.note", role="status"), own_place_text),
            el("div.row.party-row", seat_wish_button(dialog, party)),
            *(_watching_switches(dialog, party) if view.is_hub else ()),
        ),
    )
    game = el(
        "div.stack",
        live(dialog, party, lambda view: view.link_code, lambda inner, _code: invite_box(inner, party)),
        el(
            "section.part",
            live_text(dialog, party, el("h3"), lambda view: game_name(view.game) if view.game else ""),
            table_terms(dialog, party),
            sheet(dialog, party),
            el("div.row", change_button(dialog, party), _new_match_button(dialog, party), rules),
        ),
        el("div.row", _replacing_button(dialog, party), _closing_button(dialog, party)),
    )
    dialog.body.append(el("div.two-columns.party-menu", people, game))


def _watchers(party: OpenParty, scope: Scope, people: list[PersonView]) -> list[Element | None]:
    def row(person: PersonView, name: str) -> Element:
        label, may_send = _("Send away: {name}", name=name), party.view.is_hub and not person.is_me
        return el(
            "li",
            face_of(person),
            el(
                "span.party-name",
                el("bdi", name),
                el("small", _("In line for a seat")) if person.wants_seat else None,
            ),
            icon_button(scope, "close", label, lambda: ask_to_send_away(party, person)) if may_send else None,
        )

    if not people:
        return [el("p.note", _("Nobody is watching."))]
    return [el("ul.party-watchers", *map(row, people, names_of(people)))]


def _watching_switches(scope: Scope, party: OpenParty) -> list[Element]:
    view = party.view
    allowed = switch(
        scope,
        _("Allow watchers"),
        view.allows_watchers,
        party.allow_watchers,
        _("When the table is full, up to ten more people can watch."),
    )
    how = _("With two seats, the loser gives theirs to the watcher who has waited longest.")
    stays = switch(scope, _("Winner stays on"), view.winner_stays, party.set_winner_stays, how)

    def refresh(view: PartyView) -> None:
        allowed.control.checked, stays.control.checked = view.allows_watchers, view.winner_stays
        stays.control.disabled = len(view.seats) != 2 or not view.allows_watchers

    party.follow(scope, refresh)
    return [allowed, stays]


def _new_match_button(scope: Scope, party: OpenParty) -> Element:
    def ask() -> None:
        confirm(_("Start a new match?"), _("The score sheet is wiped."), _("New match"), party.new_match)

    def refresh(view: PartyView) -> None:
        node.hidden = not (view.is_hub and view.is_between_rounds and view.sheet.rounds)

    node = button(scope, _("New match"), ask)
    party.follow(scope, refresh)
    return node


def _replacing_button(scope: Scope, party: OpenParty) -> Element:
    def refresh(view: PartyView) -> None:
        # Without a connection, nobody could be told the new one.
        node.hidden, node.disabled = not view.is_hub, view.status is not Status.CONNECTED

    def ask() -> None:
        ask_to_replace_link(replacing_text(party.view), party.replace_link)

    node = button(scope, _("Replace link"), ask)
    party.follow(scope, refresh)
    return node


def _closing_button(scope: Scope, party: OpenParty) -> Element:
    if party.view.is_hub:
        label, title, end = _("Close table"), _("Close this table?"), party.close_table
        text = _("The game ends for everybody, its link stops working, and the score sheet is gone.")
    else:
        label, title, end = _("Leave the table"), _("Leave the table?"), party.leave
        text = _("You give up your place, and resign a round that you are playing.")

    def leave() -> None:
        end()
        go_home()

    return button(scope, label, lambda: confirm(title, text, label, leave))
