"""What the table says when play cannot go on: a pause, an unconfirmed result, or a broken match."""

import json
from math import ceil

from js import location

from ...rules.actions import Verb
from ...rules.records import record_json
from ...rules.replay import replay
from ...sync.greeting import Verdict
from ...sync.messages import Parting
from ...sync.race import CLAIM, CLAIM_AFTER_MS, Race
from ...sync.round import Round
from ...sync.session import Fault
from .. import offline
from ..dom import Element, el, now
from ..i18n import _, explain
from ..labels import points_text
from ..net.invitation import Role, invitation_panel
from ..scope import Scope
from ..shell import confirm, go_home
from ..widgets import button, download
from .room import Room
from .words import their_name, version_text

# Painting a frame each second would be most of what a paused page costs.
_STEP_SECONDS = 10


def leave_button(scope: Scope, room: Room, label: str) -> Element:
    def leave() -> None:
        room.leave()
        go_home()

    return button(scope, label, leave)


def other_version(scope: Scope, room: Room) -> list[Element | None]:
    parts = [el("p.problem", version_text(room.session), role="alert")]
    if room.session.verdict is Verdict.THEY_ARE_NEWER:
        offline.watch(scope)  # a reload alone would bring the stored build again
        parts.append(el("div.row", button(scope, _("Reload"), lambda: location.reload(), primary=True)))
    return parts


def pause(scope: Scope, room: Room, race: Race) -> list[Element | None]:
    def claim_win() -> None:
        race.play(CLAIM, now())
        room.update()

    def resign() -> None:
        room.leave()
        go_home()

    def ask() -> None:
        confirm(_("Leave this round?"), _("Leaving resigns the round, and you lose it."), _("Leave"), resign)

    claim = button(scope, _("Claim the win"), claim_win, primary=True, symbol="flag")
    wait = el("p.note")
    shown: object = None

    def refresh() -> None:
        nonlocal shown
        seconds = ceil(max(CLAIM_AFTER_MS - race.stopped_for, 0) / 1000 / _STEP_SECONDS) * _STEP_SECONDS
        if shown != (seconds, race.can_claim):
            shown = seconds, race.can_claim
            claim.disabled = not race.can_claim
            wait.hidden = not (seconds or race.can_claim) or race.time < 0
            wait.textContent = (
                _("You can claim the win in under {count} seconds.", count=seconds)
                if seconds
                else _("You can claim the win now, or wait on.")
            )

    room.follow(scope, refresh)
    why = _(
        "The connection with {name} is lost. The clock waits, and so do the cards.",
        name=their_name(room.session),
    )
    return [
        el("h2", _("Paused")),
        el("p", why, role="alert"),
        *_whereabouts(scope, room),
        wait,
        el("div.actions", button(scope, _("Leave"), ask), claim),
    ]


def unconfirmed(scope: Scope, room: Room, round: Round) -> list[Element | None]:
    state, seat, name = replay(round.record())[0], round.seat, their_name(room.session)
    winner = state.result.winner if state.result else None
    if isinstance(round, Race) and round.ending is Verb.CLAIM and winner == seat:
        heading = _("You claimed the win")
    else:
        heading = {seat: _("You win"), None: _("A draw")}.get(winner) or _("{name} wins", name=name)
    scores = _(
        "You {mine}, {name} {theirs}",
        mine=points_text(state.scores[seat]),
        theirs=points_text(state.scores[1 - seat]),
        name=name,
    )
    why = _(
        "This result stands once {name}’s browser confirms it. You can leave: "
        "that happens when you both have this site open again.",
        name=name,
    )
    return [
        el("h2", heading, " ", el("span.duel-tag", _("Unconfirmed"))),
        el("p", el("strong", scores)),
        el("p", why, role="alert"),
        *_whereabouts(scope, room),
        el("div.actions", leave_button(scope, room, _("Leave"))),
    ]


def _whereabouts(scope: Scope, room: Room) -> list[Element | None]:
    if version_text(room.session):
        return other_version(scope, room)
    return [invitation_panel(scope, room.line, Role.RESUMING)]


def broken(scope: Scope, room: Room, fault: Fault) -> list[Element | None]:
    home = leave_button(scope, room, _("Go to the start page"))
    if fault.parting is Parting.FULL:
        text = _("Two other players have its seats.")
        return [el("h2", _("This table is full")), el("p", text, role="alert"), el("div.actions", home)]
    if fault.parting is Parting.MISMATCH:
        text = _("The two tables no longer show the same cards. That is a fault in the game, not yours.")
    elif fault.cause:
        text = _(
            "The other page did not keep to the rules of the connection. {cause}", cause=explain(fault.cause)
        )
    else:
        text = _("One of the two pages did not keep to the rules of the connection.")
    round = room.session.round

    def save_record(round: Round) -> None:
        download(f"patience-duel-{round.setup.seed[:8]}.json", json.dumps(record_json(round.record())))

    record = round and button(
        scope, _("Download the record"), lambda: save_record(round), primary=True, symbol="download"
    )
    return [
        el("h2", _("The match has ended")),
        el("p.problem", text, role="alert"),
        el("p", _("This round does not count.")) if round and not round.result else None,
        el("div.actions", home, record),
    ]
