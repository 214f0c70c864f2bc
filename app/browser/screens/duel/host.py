"""A room at the table: one screen for the wait, and a new one for each round."""

from collections.abc import Callable

from ....core.errors import N_
from ....core.language import _
from ....core.race_state import RaceState
from ....core.setup import Setup
from ....formats.links import JOIN
from ....games import GAMES
from ....net.view import Leaving, Presence, RoomView, Stage, Topic
from ....play.round import Playable, Round
from ....words.duel import absence_text, leaving_text, their_name, version_text
from ....words.labels import seat_names
from ...kit.dom import Element, Shown, el, now
from ...kit.scope import Scope
from ...kit.shell import go_home
from ...kit.widgets import button, icon_button
from ...net.room import OpenRoom
from ...table.screen import TableScreen
from . import agreed_pause, own_run, rematch, trouble, waiting
from .badge import Badge, open_connection
from .hosts import Host
from .more_players import change_game_button, watchers_icon

# A change of route is over sooner than this, and needs no word.
_GONE_AFTER_MS = 800

_PANELS: dict[Topic, Callable[[Scope, OpenRoom], list[Element | None]]] = {
    Topic.MOVED: trouble.line,
    Topic.STRANDED: trouble.line,
    Topic.BROKEN: trouble.broken,
    Topic.VERSION: trouble.versions,
    Topic.UNCONFIRMED: trouble.unconfirmed,
    Topic.PAUSE: trouble.pause,
    Topic.BREAK: agreed_pause.duel_break,
    Topic.INVITATION: waiting.invitation,
    Topic.MEETING: waiting.meeting,
    Topic.RUN: own_run.own_run,
}


def show_room(room: OpenRoom) -> None:
    DuelHost(room).open()


class DuelHost(Host):
    def __init__(self, room: OpenRoom) -> None:
        super().__init__(room, room.round or Playable(_setup_of(room), room.view.seat))
        self._room = room
        self._seen_at = now()
        self._said = ""
        self._name_players()

    def _furnish(self, screen: TableScreen) -> None:
        self._show_panel, self._badge = Shown(self._build_panel), Badge(screen, self._room)
        screen.badge.append(self._badge.root)

    def reopen(self) -> None:
        show_room(self._room)

    @property
    def is_in_play(self) -> bool:
        round = self._shown
        return isinstance(round, Round) and not (round.has_ended or round.is_halted)

    def leave_warning(self) -> str:
        self._room.update()
        self._told_cost = self._room.view.leaving
        return leaving_text(self._room.view)

    def leave(self) -> None:
        if self._told_cost is Leaving.UNFINISHED and self._room.view.leaving is Leaving.RESIGNS:
            # The opponent came back while the player was told that leaving is free.
            self._screen.notify(_("{name} is back.", name=self.their_name))
            return
        # An invitation stays open: its link may be on its way.
        if isinstance(self._shown, Round) or self._room.view.stage is not Stage.INVITING:
            self._room.leave()
        go_home()

    def tools(self, scope: Scope) -> list[Element]:
        return [] if self._shown.setup.game.has_own_boards else [agreed_pause.duel_button(scope, self._room)]

    def shortcut(self, letter: str) -> None:
        if letter == "P":
            pause = self._room.view.pause
            self._room.set_wants_pause(not (pause.is_mine or pause.is_on))

    def waiting_actions(self, scope: Scope, watch: Callable[[], None]) -> list[Element]:
        invite = button(scope, _("Invite a friend"), lambda: open_connection(self._room), symbol="share")
        self._room.follow(scope, lambda view: setattr(invite, "hidden", view.is_bound))
        return [*super().waiting_actions(scope, watch), invite]

    def result_notes(self, scope: Scope) -> list[Element]:
        return rematch.notes(scope, self._room)

    def result_actions(self, scope: Scope) -> list[Element]:
        makers = rematch.rematch_button, rematch.not_yet_button, change_game_button, watchers_icon
        return [make(scope, self._room) for make in makers]

    def _name_players(self) -> None:
        view = self._room.view
        self.their_name = their_name(view)
        self.names = seat_names(self._shown.setup.players, self._shown.seat, view.me.name, self.their_name)
        self.avatars = {
            view.seat: view.me.avatar,
            1 - view.seat: view.opponent.avatar if view.opponent else "",
        }
        self.has_chat = view.has_chat

    def _facts(self) -> object:
        shown = self._shown
        counts = shown.log.counts if isinstance(shown, Round) else None
        return shown.phase, counts, shown.hands, self.names, self.avatars

    def _follow(self) -> None:
        view = self._room.view
        if self._shown.setup != _setup_of(self._room):
            show_room(self._room)
            return
        self._name_players()
        if self._facts() != self._drawn or self._shown.notices:
            self._screen.catch_up()
        self._show_route(view.route and view.route.value)
        self._show_address(f"{JOIN}={view.link_code}")
        self._badge.refresh()
        self._screen.draw_chat()
        self._tell_presence(view)
        has_left = view.presence is Presence.LEFT
        facts = view.topic, version_text(view), view.is_kept, has_left, view.they_are_away
        self._show_panel((facts, waiting.facts(view)))

    def _build_panel(self, _facts: object) -> None:
        screen, topic = self._screen, self._room.view.topic
        self._panel.close()
        self._panel = scope = screen.child()
        if not topic:
            screen.overlay(None)
            return
        node = el("div.paper.stack.duel-panel", *_PANELS[topic](scope, self._room), data_kind=topic)
        # The panel covers the table's own way out.
        if not isinstance(self._shown, Round) or topic in (Topic.MOVED, Topic.STRANDED):
            node.append(icon_button(scope, "close", _("Back"), self.leave))
        screen.overlay(node)
        if first := node.querySelector("[data-first]"):
            first.focus()

    def _tell_presence(self, view: RoomView) -> None:
        """Speaks of the opponent while play goes on: on separate boards, and during a claim."""
        round, state, text = self._shown, self._screen.view, self._said
        if not isinstance(round, Round) or round.result or round.is_halted or not view.is_bound:
            self._seen_at = now()
        elif isinstance(state, RaceState):
            if state.claim and state.claim.seat != round.seat:
                text = _("{name} claimed the win while the connection was lost.", name=self.their_name)
            elif round.is_left_unfinished and not view.is_leaving:
                text = _("{name} has left.", name=self.their_name)
        elif view.presence is Presence.PRESENT:
            self._seen_at, text = now(), ""
        elif view.presence is Presence.LEFT or now() - self._seen_at >= _GONE_AFTER_MS:
            text = absence_text(view, N_("{name} is not connected. You can play on."))
        if text != self._said:
            self._said = text
            self._screen.notify(text or _("{name} is back.", name=self.their_name))


def _setup_of(room: OpenRoom) -> Setup:
    """Before the first round: the game as far as it is known, with a deal that is never shown."""
    if not (match := room.match):
        welcome = room.view.welcome
        return Setup(welcome.game, welcome.options) if welcome else Setup(GAMES[0], GAMES[0].choose())
    return room.round.setup if room.round else Setup(match.game, match.options)
