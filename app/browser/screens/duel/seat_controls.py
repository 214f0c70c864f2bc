"""What an opener can do about the link and the guest's seat, and how a visitor asks for that seat."""

from collections.abc import Callable

from ....core.language import _
from ....net.view import RoomView, SeatRequest, Stage
from ...kit.dom import Element, el
from ...kit.scope import Scope
from ...kit.shell import confirm, open_dialog, toast
from ...kit.widgets import button
from ...net.room import OpenRoom


def ask_to_replace_link(effect: str, replace_link: Callable[[], object]) -> None:
    def replace() -> None:
        replace_link()
        toast(_("The table has a new link."))

    confirm(_("Replace the link?"), effect, _("Replace link"), replace)


def replace_link_button(scope: Scope, room: OpenRoom) -> Element | None:
    def ask() -> None:
        text = _("The old link stops working. Your opponent keeps their seat, and the tally stays.")
        if not room.view.is_kept:
            text = _("The old link stops working, also for whoever has opened it already.")
        ask_to_replace_link(text, room.replace_link)

    return button(scope, _("Replace link"), ask) if room.view.can_replace_link else None


def request_text(request: SeatRequest) -> str:
    return _("{name} asks for the other seat.", name=request.name or _("A visitor"))


def request_button(scope: Scope, room: OpenRoom) -> Element:
    """It shows only while a visitor asks for the seat."""
    node = button(scope, "", lambda: answer_request(room), primary=True)

    def refresh(view: RoomView) -> None:
        node.hidden, node.textContent = not view.request, request_text(view.request) if view.request else ""

    room.follow(scope, refresh)
    return node


def answer_request(room: OpenRoom) -> None:
    view = room.view
    if not (request := view.request):
        return
    dialog = open_dialog(_("Move the seat?"))
    room.close_when(dialog, lambda: room.view.request != request)
    check = _(
        "Their page shows the code {code}. Anybody with the link can ask, so check it with your friend.",
        code=request.code,
    )
    effects = [_("The browser that has the seat now loses it. The tally stays.")]
    if view.stage in (Stage.PLAYING, Stage.AWAITING_RESULT):
        effects.append(_("The round in play ends unfinished, and is not rated."))
    dialog.body.append(
        el("p", el("strong", request_text(request)), " ", check),
        el("p.note", " ".join(effects)),
        el(
            "div.actions",
            button(dialog, _("Send away"), lambda: room.answer_request(request.key, False)),
            button(dialog, _("Give the seat"), lambda: room.answer_request(request.key, True), primary=True),
        ),
    )


def ask_for_seat(scope: Scope, room: OpenRoom) -> Element:
    ask = button(scope, _("Ask for the seat"), room.ask_for_seat)
    asked = el("p.line-status", role="status")

    def refresh(view: RoomView) -> None:
        ask.hidden, asked.hidden = bool(view.asking_code), not view.asking_code
        asked.textContent = _(
            "Tell your friend the code {code}, and keep this page open until they give you the seat.",
            code=view.asking_code,
        )

    room.follow(scope, refresh)
    return el("div.stack", asked, el("div.row", ask))
