"""The panel that a player sees until the other one is connected."""

from enum import Enum, auto
from typing import cast

from js import location

from ....core.errors import N_
from ....core.language import _
from ....formats.links import join_link
from ....net.view import Admission, Status
from ....words.duel import is_refused, refusal_texts
from ....words.runs import missing_run_text
from ...kit import router
from ...kit.dom import Element, Shown, el
from ...kit.local import prefs
from ...kit.scope import Scope
from ...kit.service_address import SERVICE_SETTING
from ...kit.shell import page_address
from ...kit.widgets import button
from ...net.by_hand import Step
from ...net.room import OpenRoom
from ..common.link_box import link_box, reach_notice, show_link_problem, warning
from .exchange_view import exchange_view
from .more_players import ask_to_watch
from .seat_controls import ask_for_seat
from .their_run import offered_run, play_button, run_terms
from .welcome import welcome_parts

__all__ = ["Role", "invitation_panel", "invite_link", "show_link_problem"]


class Role(Enum):
    INVITER = auto()
    GUEST = auto()
    RESUMING = auto()


_STATUS_TEXTS = {
    Status.CONNECTING: N_("Connecting…"),
    Status.JOINING: N_("The other player is here. Connecting…"),
    Status.CONNECTED: N_("Connected."),
    Status.RECONNECTING: N_("The connection was lost. Trying again…"),
    Status.BUSY: N_("It is too busy here right now. This page keeps trying."),
}
_WAITING_TEXTS = {
    Role.INVITER: N_("Waiting for your friend to open the link…"),
    Role.GUEST: N_(
        "The player who invited you is not here yet. Keep this page open: it connects when they come."
    ),
    Role.RESUMING: N_("Waiting for the other player to come back…"),
}
_NO_NOTE = N_(
    "The player who invited you is not here, and has left no word. Ask them to open the link too: "
    "this page connects when they do. If they had left a game for you, it has vanished: ask for its "
    "challenge link."
)


def invitation_panel(scope: Scope, room: OpenRoom, role: Role) -> Element:
    """Follows the line's status by itself until `scope` closes."""
    return _Panel(scope, room, role).root


def invite_link(scope: Scope, room: OpenRoom) -> list[Element | None]:
    elsewhere = _("You chose your own server in the settings. Your friend must choose the same one.")
    return [
        link_box(scope, _("Invite link"), join_link(page_address(), room.view.link_code)),
        reach_notice(),
        warning(elsewhere) if prefs.get(SERVICE_SETTING, "") else None,
    ]


class _Panel:
    """The body is rebuilt only when its kind changes, so that a new status takes nobody's focus."""

    def __init__(self, scope: Scope, room: OpenRoom, role: Role) -> None:
        self._scope, self._room, self._role = scope, room, role
        self._view = scope.child()
        self._kind: object = None
        self._body = el("div.stack")
        self._status = el("p.line-status", role="status")
        self._say = Shown(self._write_status)
        self.root = el("div.invitation.stack", self._body, self._status)
        room.watch(scope, self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        view = self._room.view
        status = view.status
        if status is Status.FULL:
            build = self._full
        elif status is Status.TAKEN_OVER:
            build = self._taken_over
        elif is_refused(view):
            build = self._refused
        elif status is Status.NO_SERVICE and self._room.hides_address:
            build, status = self._waiting, Status.RECONNECTING
        elif status is Status.NO_SERVICE or self._room.by_hand.step in (Step.REPLYING, Step.CONNECTING):
            build = self._exchange
        elif status is Status.CONNECTING and self._role is Role.INVITER:
            build = self._opening
        else:
            build = self._waiting
        if status is Status.CONNECTED and self._role is Role.RESUMING:
            status = Status.RECONNECTING  # play stops a little before the line is known to be silent
        text = ""
        if build in (self._opening, self._waiting):
            text = _(_STATUS_TEXTS.get(status) or _WAITING_TEXTS[self._role])
            if self._role is Role.GUEST and view.runs_note and view.runs_note.offered:
                text = ""
            elif self._role is Role.GUEST and status is Status.WAITING:
                text = _(_NO_NOTE) if view.admission is Admission.NO_NOTE else missing_run_text(view) or text
        self._say(text)
        # Without the date, which changes whenever the opener's page says the same again.
        welcome = view.welcome and view.welcome._replace(date=0)
        details = view.admission if build == self._refused else build == self._waiting and welcome
        if (
            kind := (build, view.link_code, details, view.runs_note and view.runs_note.offered)
        ) != self._kind:
            self._kind = kind
            self._view.close()
            self._view = self._scope.child()
            parts = [part for part in build() if part is not None]
            self._body.replaceChildren(*parts)
            self._body.hidden = not parts

    def _write_status(self, text: str) -> None:
        self._status.textContent, self._status.hidden = text, not text

    def _opening(self) -> list[Element]:
        """No link yet: without a service it would be one that cannot work."""
        return [el("h2", _("Opening a table"))]

    def _waiting(self) -> list[Element]:
        if self._role is Role.RESUMING:
            return []
        if self._role is Role.GUEST:
            return self._welcome()
        return [el("h2", _("Send this link to a friend")), *invite_link(self._view, self._room)]

    def _welcome(self) -> list[Element]:
        if welcome := self._room.view.welcome:
            return welcome_parts(self._view, self._room, welcome)
        run = offered_run(self._room.view)
        return [el("h2", _("Joining the table")), run and play_button(self._view, self._room, run)]

    def _refused(self) -> list[Element]:
        admission = cast(Admission, self._room.view.admission)
        heading, text = refusal_texts(admission)
        may_ask = admission in (Admission.OCCUPIED, Admission.FULL, Admission.MOVED)
        asking = ask_for_seat(self._view, self._room) if may_ask else None
        run = offered_run(self._room.view)
        instead = [run_terms(run), play_button(self._view, self._room, run)] if run else [self._own_table()]
        watching = ask_to_watch(self._view, self._room) if may_ask else None
        return [el("h2", heading), el("p", text, role="alert"), watching, asking, *instead]

    def _own_table(self) -> Element:
        press = button(self._view, _("Open a table of your own"), lambda: router.open("invite"))
        self._room.follow(self._view, lambda view: press.classList.toggle("primary", not view.can_watch))
        return el("div.row", press)

    def _exchange(self) -> list[Element]:
        return [exchange_view(self._view, self._room, resuming=self._role is Role.RESUMING)]

    def _full(self) -> list[Element]:
        text = _(
            "Two players already have its seats. If one of them is you, use the browser that you joined with."
        )
        return [el("h2", _("This table is full")), el("p", text, role="alert"), self._own_table()]

    def _taken_over(self) -> list[Element]:
        text = _("Your seat has moved to another tab, and the game goes on there. You can close this one.")
        # A reload, because the other tab has written the newer game to storage.
        back = button(self._view, _("Play here instead"), lambda: location.reload(), primary=True)
        return [el("h2", _("Open in another tab")), el("p", text, role="alert"), el("div.row", back)]
