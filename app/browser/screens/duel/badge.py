"""How the pages are connected, on a button that explains it, or helps to connect."""

from ....core.language import _
from ....formats.links import join_link
from ....net.view import Route
from ...kit.dom import Shown, attribute_of, el, text_of
from ...kit.scope import Scope
from ...kit.shell import Panel, open_dialog, page_address
from ...net.room import OpenRoom
from ..common.link_box import link_box
from .invitation import Role, invitation_panel
from .more_players import watchers_button
from .seat_controls import replace_link_button, request_button


class Badge:
    def __init__(self, scope: Scope, room: OpenRoom) -> None:
        self.root = el("button.duel-badge", type="button")
        self._room = room
        self._text, self._state = text_of(self.root), attribute_of(self.root, "data-state")
        self._hidden = attribute_of(self.root, "hidden")
        self._is_connected = Shown[bool](lambda is_so: self.root.classList.toggle("is-connected", is_so))
        scope.listen(self.root, "click", lambda event: open_connection(room))

    def refresh(self) -> None:
        room = self._room
        route = room.view.route if room.view.is_heard else None
        self._text(self._words(route))
        self._state(route.value if route else "lost" if room.view.is_bound else "none")
        self._is_connected(bool(route))
        self._hidden(not (route or room.round))

    def _words(self, route: Route | None) -> str:
        if not route:
            return _("Not connected") if self._room.view.is_bound else _("Invite")
        return _("Direct") if route is Route.DIRECT else _("Indirect")


def open_connection(room: OpenRoom) -> None:
    dialog = open_dialog(
        _("Connection details") if room.view.is_bound or room.view.has_met else _("Invite a friend")
    )
    if not (room.view.route and room.view.has_met):
        role = Role.RESUMING if room.view.is_bound else Role.INVITER
        dialog.body.append(invitation_panel(dialog, room, role))
        room.close_when(dialog, lambda: room.view.has_met)
        _add_link_controls(dialog, room, with_link=room.view.is_bound)
        return
    if room.view.route is Route.DIRECT:
        route = _("Your moves go straight to the other browser.")
    elif room.hides_address:
        route = _("You have hidden your address, so a server passes your moves on.")
    else:
        route = _("There is no direct line, so a server passes your moves on.")
    if room.round_trip is not None:
        route += " " + _("A message takes {ms} ms there and back.", ms=round(room.round_trip))
    fair = _("A slow line costs no races: they go to whoever pressed first.")
    dialog.body.append(el("p", route), el("p", fair))
    _add_link_controls(dialog, room, with_link=True)


def _add_link_controls(dialog: Panel, room: OpenRoom, with_link: bool) -> None:
    if not (replace := replace_link_button(dialog, room)):
        return
    box, shown = el("div"), dialog.child()

    def show_link(code: str) -> None:
        nonlocal shown
        shown.close()
        shown = dialog.child()
        box.replaceChildren(link_box(shown, _("Invite link"), join_link(page_address(), code), with_qr=False))

    if with_link:
        show = Shown(show_link)
        room.follow(dialog, lambda view: show(view.link_code))
    dialog.body.append(
        box, el("div.row", watchers_button(dialog, room), replace, request_button(dialog, room))
    )
