"""What a table of several says to somebody who cannot play: it is full or closed, or its opener is gone."""

from js import location

from ....core.language import _
from ....net.party.view import PartyView, Standing
from ....net.view import Claim
from ....words.labels import game_name
from ....words.party import absence_text, claim_text, ending_texts, full_text, stall_text, takeover_text
from ...kit import offline, router
from ...kit.dom import Element, el
from ...kit.scope import Scope
from ...kit.shell import current_screen
from ...kit.widgets import button
from ...net.party import OpenParty
from .party_parts import live_text
from .party_seats import seat_list


def ended(scope: Scope, party: OpenParty) -> list[Element | None]:
    (heading, text), standing = ending_texts(party.view), party.view.standing
    if standing is Standing.OLDER:
        offline.watch(scope)  # a reload alone would bring the stored build again
    if standing in (Standing.SENT_AWAY, Standing.CLOSED, Standing.REPLACED):
        way_on = _own_table(scope, primary=standing is not Standing.REPLACED)
    else:
        label = _("Play here instead") if standing is Standing.MOVED else _("Reload")
        way_on = button(scope, label, lambda: location.reload(), primary=True)
    return [el("h2", heading), el("p", text, role="alert"), el("div.row", way_on)]


def joining(scope: Scope, party: OpenParty) -> list[Element | None]:
    def status(view: PartyView) -> str:
        return absence_text(view) or _("Connecting…")

    line = live_text(scope, party, el("p.line-status", role="status"), status)
    return [el("h2", _("Joining the table")), line, takeover(scope, party)]


def full(scope: Scope, party: OpenParty) -> list[Element | None]:
    view = party.view
    watch = button(scope, _("Watch"), party.start_watching, primary=True, symbol="eye")
    watch.setAttribute("data-first", "")
    way_back = el("p.note", _("Is your seat in another browser? Watch, and ask for it between rounds."))

    def refresh(view: PartyView) -> None:
        watch.hidden = way_back.hidden = not view.can_watch

    party.follow(scope, refresh)
    return [
        el("p.duel-game", game_name(view.game)) if view.game else None,
        el("h2", _("This table is full")),
        seat_list(scope, party) if view.seats else None,
        live_text(scope, party, el("p", role="alert"), full_text),
        way_back,
        el("div.actions.duel-ready", _own_table(scope), watch),
    ]


def stalled(scope: Scope, party: OpenParty) -> list[Element | None]:
    claim = button(scope, _("Claim the win"), party.claim, primary=True, symbol="flag")

    def refresh(view: PartyView) -> None:
        claim.hidden, claim.disabled = not claim_text(view), view.claim is not Claim.OPEN

    party.follow(scope, refresh)
    return [
        el("h2", _("Paused")),
        live_text(scope, party, el("p", role="alert"), stall_text),
        live_text(scope, party, el("p.note"), claim_text),
        takeover(scope, party),
        el("div.actions", leave_button(scope), claim),
    ]


def absence(scope: Scope, party: OpenParty) -> list[Element]:
    """Shows only while the table cannot be heard."""
    return [live_text(scope, party, el("p.line-status", role="status"), absence_text), takeover(scope, party)]


def takeover(scope: Scope, party: OpenParty) -> Element:
    take = button(scope, _("Take over the table"), party.take_over, primary=True)
    node = el("div.party-takeover", live_text(scope, party, el("p.note", role="status"), takeover_text), take)

    def refresh(view: PartyView) -> None:
        node.hidden, take.disabled = view.takeover_in is None, view.takeover_in != 0

    party.follow(scope, refresh)
    return node


def leave_button(scope: Scope) -> Element:
    """Does what Back does, which asks first if that would cost the round."""
    return button(scope, _("Leave"), lambda: (screen := current_screen()) and screen.on_back())


def _own_table(scope: Scope, primary: bool = False) -> Element:
    return button(scope, _("Open a table of your own"), lambda: router.open("invite"), primary=primary)
