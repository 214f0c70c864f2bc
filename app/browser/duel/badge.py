"""The route and the round trip, on a button that explains them, or helps to connect."""

from ...sync.routing import Route
from ..dom import el, now, set_attribute
from ..i18n import _
from ..net.invitation import Role, invitation_panel
from ..scope import Scope
from ..shell import open_dialog
from .room import Room

_MEASURE_EVERY_MS = 2000


class Badge:
    def __init__(self, scope: Scope, room: Room) -> None:
        self.root = el("button.duel-badge", type="button")
        self._room = room
        self._shown: object = None
        self._round_trip: int | None = None
        self._stale_at = 0.0
        scope.listen(self.root, "click", lambda event: open_connection(room))

    def refresh(self) -> None:
        session = self._room.session
        route = self._room.line.route if session.met and not session.silent else None
        if not route:
            self._round_trip = None
        elif self._round_trip is None or now() >= self._stale_at:
            typical = session.round.trips.typical if session.round else None
            self._round_trip = None if typical is None else round(typical)
            self._stale_at = now() + _MEASURE_EVERY_MS
        facts = route, self._round_trip, session.bound, session.they_left, session.round is None
        if facts != self._shown:
            self._shown = facts
            self.root.textContent, self.root.hidden = self._text(route), not (route or session.round)
            set_attribute(self.root, "data-state", route.value if route else "none")

    def _text(self, route: Route | None) -> str:
        session = self._room.session
        if not route:
            return _("Not connected") if session.bound else _("Invite")
        name = _("Direct") if route is Route.DIRECT else _("Relay")
        return name if self._round_trip is None else _("{route} · {ms} ms", route=name, ms=self._round_trip)


def open_connection(room: Room) -> None:
    dialog = open_dialog(_("Connection"))
    if not (room.line.route and room.session.met):
        role = Role.RESUMING if room.session.bound else Role.INVITER
        dialog.body.append(invitation_panel(dialog, room.line, role))
        room.close_when(dialog, lambda: room.session.met)
        return
    if room.line.route is Route.DIRECT:
        route = _("Your moves go straight to the other browser.")
    else:
        route = _("The two browsers cannot reach each other, so the service passes your moves on.")
    fair = _(
        "The time shown is a message's trip there and back. A slow line costs no races: "
        "they go to whoever pressed first."
    )
    dialog.body.append(el("p", route), el("p", fair))
