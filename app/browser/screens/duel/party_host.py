"""A table of several on the screen: one screen for the wait, and a new one for each round."""

from collections.abc import Callable

from ....core.language import _
from ....core.setup import Setup
from ....formats.links import JOIN
from ....games import GAMES
from ....net.party.view import PartyView
from ....net.view import Leaving
from ....play.round import Playable, Round
from ....words.party import face_name, leaving_text, names_of, party_votes
from ...kit.dom import Element, Shown, el
from ...kit.scope import Scope
from ...kit.shell import go_home
from ...net.party import OpenParty
from ...table.screen import TableScreen
from . import party_panels, party_room
from .hosts import Host
from .party_watching import watching_bar


def show_party(party: OpenParty) -> None:
    PartyHost(party).open()


class PartyHost(Host):
    def __init__(self, party: OpenParty) -> None:
        super().__init__(party, party.round or Playable(_waiting_setup(party.view)))
        self._party, self._round = party, party.round
        self.spectator = bool(party.round) and not party.view.plays
        self.is_seated = not self.spectator
        self._named: PartyView | None = None
        self._name_players()

    def _furnish(self, screen: TableScreen) -> None:
        self._show_panel = Shown(self._build_panel)
        screen.badge.append(party_panels.badge(screen, self._party))
        if self.spectator:
            screen.footer.prepend(watching_bar(screen, self._party))

    def reopen(self) -> None:
        show_party(self._party)

    @property
    def is_in_play(self) -> bool:
        return self._party.view.leaving is not Leaving.FREE

    def leave_warning(self) -> str:
        self._party.update()
        self._told_cost = self._party.view.leaving
        return leaving_text(self._party.view)

    def leave(self) -> None:
        if self._told_cost is Leaving.UNFINISHED and self._party.view.leaving is Leaving.RESIGNS:
            # Play went on while the player was told that leaving is free.
            self._told_cost = None
            self._screen.notify(_("Connected."))
            return
        self._party.step_out()
        go_home()

    def tools(self, scope: Scope) -> list[Element]:
        return party_panels.tools(scope, self._party)

    def shortcut(self, letter: str) -> None:
        if letter == "P":
            self._party.set_wants_pause(not party_votes(self._party.view).is_mine)

    def waiting_actions(self, scope: Scope, watch: Callable[[], None]) -> list[Element]:
        return [*super().waiting_actions(scope, watch), party_room.more_button(scope, self._party)]

    def result_notes(self, scope: Scope) -> list[Element]:
        self._party.file_result()  # the table may see the result before the party does
        return party_room.result_notes(scope, self._party)

    def result_actions(self, scope: Scope) -> list[Element]:
        return party_room.result_actions(scope, self._party)

    def _name_players(self) -> None:
        view = self._party.view
        if view == self._named:
            return
        self._named, self.has_chat = view, view.has_chat
        if self._round:
            self.names = names_of(view.players)
            self.avatars = dict(enumerate(map(face_name, view.players)))
            self.away = frozenset(seat for seat, each in enumerate(view.players) if not each.is_here)
        else:
            self.names = [""] * self._shown.setup.players

    def _facts(self) -> object:
        shown = self._shown
        counts = (shown.log.counts, len(shown.log.drafts)) if isinstance(shown, Round) else None
        return shown.phase, counts, shown.hands, self.names, self.avatars, self.away

    def _follow(self) -> None:
        party, view = self._party, self._party.view
        if party.round is not self._round:
            show_party(party)
            return
        self._name_players()
        if self._facts() != self._drawn or self._shown.notices:
            self._screen.catch_up()
        self._show_route(view.route and view.route.value)
        self._show_address(f"{JOIN}={view.link_code}")
        self._screen.draw_chat()
        self._show_panel(party_panels.panel_key(party))

    def _build_panel(self, key: tuple[str, object] | None) -> None:
        screen = self._screen
        self._panel.close()
        self._panel = scope = screen.child()
        parts = party_panels.panel(scope, self._party) if key else []
        node = el("div.paper.stack.duel-panel", *parts, data_kind=key[0]) if key else None
        screen.overlay(node)
        if first := node and node.querySelector("[data-first]:not([hidden])"):
            first.focus()


def _waiting_setup(view: PartyView) -> Setup:
    """The cards behind the waiting room. They stay as they are while seats and options change."""
    game = view.game or GAMES[0]
    return Setup(game, game.choose())
