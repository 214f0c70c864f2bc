"""Between the rounds at a table of several: the waiting room, and the table's part of the result."""

from ....core.language import _
from ....net.party.view import PartyView
from ....words.history import rating_change_text
from ....words.labels import game_name
from ....words.party import (
    awaited_text,
    me_in,
    names_of,
    next_handicap_text,
    next_round_text,
    own_place_text,
    ready_label,
    room_heading,
    spare_seats,
    watched_title,
    watchers_text,
)
from ...kit import router
from ...kit.dom import Element, el
from ...kit.scope import Scope
from ...kit.widgets import button, icon_button
from ...net.party import OpenParty
from ...storage.player import profile
from .party_menu import change_button, invite_box, open_table_menu
from .party_parts import live, live_text, sheet, table_terms
from .party_seats import moving_offers, party_adding, seat_list, seat_wish_button
from .party_trouble import absence
from .table_menu import name_prompt


def waiting_room(scope: Scope, party: OpenParty) -> list[Element | None]:
    def invites(view: PartyView) -> str:
        return view.link_code if view.is_hub and any(each.is_empty for each in view.seats) else ""

    middle = el(
        "div.stack.party-room",
        live(scope, party, invites, lambda inner, code: invite_box(inner, party) if code else []),
        seat_list(scope, party),
        party_adding(scope, party),
        el("div.party-terms", table_terms(scope, party), change_button(scope, party)),
        sheet(scope, party),
        None if party.view.is_hub else name_prompt(scope),
        *_status(scope, party),
    )
    return [
        live_text(scope, party, el("p.duel-game"), lambda view: game_name(view.game) if view.game else ""),
        live_text(scope, party, el("h2"), room_heading),
        middle,
        el("div.actions.duel-ready.party-actions", *_actions(scope, party, _("Ready"))),
    ]


def watched_result(scope: Scope, party: OpenParty) -> list[Element | None]:
    round = party.round
    title = watched_title(round.result if round else None, names_of(party.view.players))
    return [
        el("h2", title),
        *result_notes(scope, party),
        el(
            "div.actions.duel-ready.party-actions",
            change_button(scope, party),
            *_actions(scope, party, _("Ready")),
        ),
    ]


def result_notes(scope: Scope, party: OpenParty) -> list[Element]:
    round = party.round

    def rating(view: PartyView) -> str:
        if view.was_taken_over:
            return _("The table was taken over, so this round ended early. It is not rated.")
        return rating_change_text(profile.standing(), view.round_id) if view.is_rated and view.plays else ""

    def next_round(view: PartyView) -> str:
        return next_round_text(view, round.setup) if round else ""

    def next_handicap(view: PartyView) -> str:
        return next_handicap_text(view, round.setup) if round else ""

    feats = el("div")
    if round and party.view.plays:
        router.open("after-round", scope, feats, party.view.round_id, round.setup)
    return [
        sheet(scope, party, repeats_scores=party.view.plays),
        feats,
        live_text(scope, party, el("p.note"), rating),
        live_text(scope, party, el("p.party-next", role="status"), next_round),
        live_text(scope, party, el("p.party-next", role="status"), next_handicap),
        *_status(scope, party),
        moving_offers(scope, party),
    ]


def result_actions(scope: Scope, party: OpenParty) -> list[Element]:
    more, *others = _actions(scope, party, "")
    return [*reversed(others), change_button(scope, party), more]


def more_button(scope: Scope, party: OpenParty) -> Element:
    return icon_button(scope, "more", _("More about this table"), lambda: open_table_menu(party))


def _status(scope: Scope, party: OpenParty) -> list[Element]:
    def watchers(view: PartyView) -> str:
        return own_place_text(view) or watchers_text(view)

    return [
        live_text(scope, party, el("p.note"), watchers),
        live_text(scope, party, el("p.party-awaited", role="status"), awaited_text),
        *absence(scope, party),
    ]


def _actions(scope: Scope, party: OpenParty, label: str) -> list[Element]:
    """The most important comes last. Without a `label`, Ready is named after the round that it asks for."""

    def remove_spare_seats() -> None:
        for seat in spare_seats(party.view):
            party.remove_seat(seat)

    ready = button(scope, "", lambda: party.set_ready(True), primary=True)
    ready.setAttribute("data-first", "")
    not_yet = button(scope, _("Not yet"), lambda: party.set_ready(False))
    without = button(scope, _("Play with those here"), remove_spare_seats, primary=True)

    def refresh(view: PartyView) -> None:
        is_ready, has_seat = me_in(view).is_ready, view.seat is not None
        had_focus = ready.matches(":focus") or not_yet.matches(":focus")
        ready.lastChild.textContent = label or ready_label(view)
        without.hidden = not (spare_seats(view) and (is_ready or not has_seat))
        ready.hidden, not_yet.hidden = not (has_seat and without.hidden), not (is_ready and has_seat)
        ready.disabled = is_ready or not (view.is_hub or view.is_hub_here)
        if had_focus:
            (not_yet if is_ready else ready).focus()

    party.follow(scope, refresh)
    return [more_button(scope, party), seat_wish_button(scope, party), not_yet, without, ready]
