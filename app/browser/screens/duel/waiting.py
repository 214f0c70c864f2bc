"""The waiting room: the invitation until somebody comes, then the table's terms and Ready."""

from functools import partial
from typing import cast

from ....core.language import _
from ....net.view import PlayerView, Presence, RoomView, Topic
from ....play.match import Match
from ....words.duel import level_text, own_level_text, table_tally_text, their_name
from ....words.labels import game_name
from ....words.runs import run_trouble
from ...kit import router
from ...kit.avatars import avatar
from ...kit.dom import Element, Shown, el, icon
from ...kit.scope import Scope
from ...kit.widgets import button
from ...net.room import OpenRoom
from ..common.nickname_field import nickname_field
from .invitation import Role, invitation_panel
from .more_players import change_game_button, duel_adding
from .own_run import results
from .seat_controls import request_button
from .table_menu import more_button, name_prompt
from .their_run import is_taken_on, offered_run, play_button
from .welcome import terms


def invitation(scope: Scope, room: OpenRoom) -> list[Element | None]:
    view, match = room.view, room.match
    if view.presence is Presence.LEFT and not view.is_kept:
        text = _("{name} has left.", name=their_name(view))
        own_table = button(scope, _("Open a table of your own"), lambda: router.open("invite"), primary=True)
        return [el("h2", _("This table is closed")), el("p", text, role="alert"), el("div.row", own_table)]
    if not (view.is_opener and match):
        return [invitation_panel(scope, room, Role.GUEST), _tally(view)]

    # Only a table that is opened again can be a try at playing both seats in one browser.
    same_browser = _(
        "This is your own table. To try the other seat yourself, open the link in a private window."
    )
    can_start = match.game.has_own_boards and not view.is_kept
    start = button(scope, _("Start now"), room.start_alone, symbol="play") if can_start else None
    practise = button(scope, _("Practise while waiting"), lambda: router.open("practice"))
    play_first = _("Or start now: your friend plays the same deal later, unrated.")
    is_puzzled = room.was_kept and not (view.listed or view.is_kept or view.answers)
    return [
        el("p.duel-game", game_name(match.game)),
        results(scope, view, most=3),
        invitation_panel(scope, room, Role.INVITER),
        _listing_note(scope, room) if view.listed else None,
        _tally(view),
        el("p.note", same_browser) if is_puzzled else None,
        name_prompt(scope),
        request_button(scope, room),
        el("p.note.duel-hint", play_first) if can_start else None,
        el("div.duel-meanwhile", duel_adding(scope, room), start, practise, more_button(scope, room)),
    ]


def meeting(scope: Scope, room: OpenRoom) -> list[Element | None]:
    match, late = cast(Match, room.match), room.view.opener_has_started and not room.view.is_kept
    ready = button(scope, _("Ready"), room.get_ready, primary=True)
    ready.setAttribute("data-first", "")
    not_yet = button(scope, _("Not yet"), room.take_ready_back)
    seats = el("div.duel-seat.me"), el("div.duel-seat.them")
    mine, theirs = (Shown(partial(_show_player, node)) for node in seats)

    def refresh(view: RoomView) -> None:
        had_focus = not_yet.matches(":focus")
        ready.disabled, not_yet.hidden = view.me.is_ready, not view.me.is_ready
        if had_focus and not_yet.hidden:
            ready.focus()
        mine(view.me)
        if view.opponent:
            theirs(view.opponent._replace(is_ready=late or view.opponent.is_ready))

    room.follow(scope, refresh)
    late_text = _(
        "Your opponent has already started. You get the same deal and your own time. It is not rated."
    )
    run = offered_run(room.view)
    # Ready would deal the run's cards once more to somebody who has had their try at them.
    has_tried = ready.hidden = bool(late and run and is_taken_on(run))
    their_run = play_button(scope, room, run, primary=has_tried) if run and (has_tried or not late) else None
    may_send_away = (room.view.listed or room.view.can_replace_link) and not room.view.is_kept
    return [
        el("h2", game_name(match.game)),
        # A guest has not seen the first screen, which says this.
        None if room.view.is_opener or room.view.is_kept else el("p.note", _(match.game.pitch)),
        el("div.duel-seats", *seats, role="status"),
        _tally(room.view),
        results(scope, room.view, most=1),
        duel_adding(scope, room),
        el("div.party-terms", terms(match.game, match.options), change_game_button(scope, room)),
        el("p.note", late_text) if late else None,
        nickname_field(scope),
        el(
            "div.actions.duel-ready",
            button(scope, _("Send away"), room.send_away) if may_send_away else None,
            button(scope, _("Rules"), lambda: router.open("rules")),
            their_run,
            not_yet,
            ready,
        ),
    ]


def facts(view: RoomView) -> object:
    """What these panels show without following it. They are built again when it changes."""
    run = view.topic is Topic.MEETING and view.runs_note and view.runs_note.offered
    own_run = view.topic is Topic.RUN and (run_trouble(view), view.link_code)
    return view.opener_has_started, view.answers, run, own_run


def _tally(view: RoomView) -> Element | None:
    text = table_tally_text(view)
    return el("p.duel-tally", text) if text else None


def _show_player(node: Element, player: PlayerView) -> None:
    state = (
        el("span.is-ready", icon("check"), _("Is ready"))
        if player.is_ready
        else el("span", _("Not ready yet"))
    )
    level = el("small", (own_level_text if node.matches(".me") else level_text)(player.rating))
    node.replaceChildren(
        avatar(player.name, player.avatar), el("strong", el("bdi", player.name)), level, state
    )


def _listing_note(scope: Scope, room: OpenRoom) -> Element:
    node = el("p.note.listing", role="status")

    def show(view: RoomView) -> None:
        text = view.listed.value if view.listed and isinstance(view.listed.value, str) else ""
        node.textContent, node.hidden = text and _(text), not text

    room.follow(scope, show)
    return node
