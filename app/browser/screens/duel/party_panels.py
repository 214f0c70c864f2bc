"""What a table of several puts over and beside the cards. `party_host` asks for each piece."""

from collections.abc import Callable

from ....core.language import _
from ....net.party.view import PartyView
from ....words.party import Topic, badge_text, changes, keys_here, party_votes, topic, watching
from ...kit.dom import Element, Shown, el, icon, set_attribute
from ...kit.scope import Scope
from ...kit.shell import go_home, toast
from ...kit.widgets import icon_button
from ...net.party import OpenParty
from . import party_room, party_trouble
from .agreed_pause import Follow, break_panel, notify, pause_button
from .party_menu import open_table_menu


def _break(scope: Scope, party: OpenParty) -> list[Element | None]:
    resume = (lambda: party.set_wants_pause(False)) if party.view.plays else None
    return [*break_panel(scope, _votes(scope, party), resume), *party_trouble.absence(scope, party)]


_PANELS: dict[Topic, Callable[[Scope, OpenParty], list[Element | None]]] = {
    Topic.ENDED: party_trouble.ended,
    Topic.JOINING: party_trouble.joining,
    Topic.FULL: party_trouble.full,
    Topic.SEATS: party_room.waiting_room,
    Topic.WATCHED: party_room.watched_result,
    Topic.BREAK: _break,
    Topic.PAUSE: party_trouble.stalled,
}


def panel_key(party: OpenParty) -> tuple[Topic, object] | None:
    """The panel is built anew when this changes. It follows all else by itself."""
    view, shown = party.view, _topic(party)
    return (shown, view.standing if shown is Topic.ENDED else view.is_hub) if shown else None


def panel(scope: Scope, party: OpenParty) -> list[Element | None]:
    shown = _topic(party)
    # The panel covers the table's own way out.
    back = None if shown in (Topic.BREAK, Topic.PAUSE) else icon_button(scope, "close", _("Back"), go_home)
    return [*_PANELS[shown](scope, party), back]


def tools(scope: Scope, party: OpenParty) -> list[Element]:
    if not party.round or party.round.setup.game.has_own_boards:
        return []
    return [pause_button(scope, _votes(scope, party), party.set_wants_pause)]


def badge(scope: Scope, party: OpenParty) -> Element:
    """Shows how many watch, and opens the table's dialog. Whoever comes or goes in mid-round is announced."""
    node, last = el("button.party-badge", type="button"), party.view
    met = keys_here(last)
    scope.listen(node, "click", lambda event: open_table_menu(party))

    def draw(facts: tuple[str, int]) -> None:
        label, watchers = facts
        node.title = node.ariaLabel = label
        node.replaceChildren(icon("people"), *([icon("eye")] if watchers else []))
        set_attribute(node, "data-watchers", str(watchers) if watchers else None)

    def refresh(view: PartyView) -> None:
        nonlocal last
        show((badge_text(view), len(watching(view))))
        if not view.is_between_rounds and not _topic(party):
            notify(" ".join(changes(last, view, met)))
        if view.link_code != last.link_code and not view.is_hub:
            toast(_("The table has a new link."))
        last = view
        met.update(keys_here(view))

    show = Shown(draw)
    party.follow(scope, refresh)
    return node


def _topic(party: OpenParty) -> Topic:
    return topic(party.view, party.round.phase if party.round else None)


def _votes(scope: Scope, party: OpenParty) -> Follow:
    return lambda show: party.follow(scope, lambda view: show(party_votes(view)))
