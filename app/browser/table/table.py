"""A match on the screen: its cards and notices, and the way of a move to the match and back.

All else on the table is a `Part`. The table knows none of them by name; `screen.py` puts them together.
"""

from typing import Any

from ...core.actions import Action
from ...core.bounce import Bounce, Why
from ...core.cards import HIDDEN
from ...core.language import _
from ...core.piles import Spot
from ...play.round import Phase, Playable
from ...play.seats import Hand
from ...table.changes import can_wait
from ...table.geometry import Layout, Rect
from ...table.gestures import Grip, Intent, Send, card_at, grips_used, without_secret
from ...table.layout import lay_out
from ...table.selection import Selection
from ...table.sketch import seat_area
from ...table.styles import box_style, colour_of
from ...words.labels import game_name
from ...words.table import Message, refusal, rival_name
from ..kit import shell
from ..kit.dom import Element, attribute_of, el, now, random_hex
from ..kit.faces import prepare_faces
from ..kit.local import prefs
from ..kit.pacing import Afterwards, BeforeFrame
from ..kit.scope import Scope
from .banner import Banner
from .board import Board
from .controller import Controller


class Table(shell.Panel):
    """Call `refresh` when the match has changed. `footer` takes its room from the cards."""

    def __init__(self, match: Playable, controller: Controller) -> None:
        game = match.setup.game
        self.felt, self.footer = el("div.felt"), el("div.table-footer")
        self.sparks, self._overlay = el("div.sparks", aria_hidden="true"), el("div.veil", hidden=True)
        content = el("h1.unseen", game_name(game)), self.felt, self.footer
        root = el("section.table", *content, tabindex=-1, data_game=game, data_own_boards=game.has_own_boards)
        self.is_many = match.setup.players > 2
        root.toggleAttribute("data-many", self.is_many)
        super().__init__(root, self.felt)
        self.match, self.controller, self.view = match, controller, match.view()
        self.seat = self.shown_seat = match.seat
        self.viewer = self.seat if controller.is_seated else None
        self.opened: int | None = None  # the opponent whose board shows, where the others are only plates
        self.picked: int | None = None  # the opponent whom the player wants their next trick to hit
        self.last_action: Action | None = None
        self.selection = Selection(self, lambda count: int(random_hex(2), 16) % count)
        self._hand: Hand | None = None
        self.parts: list[Part] = []
        self.placed: dict[str, Element] = {}
        self.seated: dict[tuple[str, int], Element] = {}
        self.show_keys = attribute_of(root, "data-keys")
        self.on_back = self.ask_to_leave
        self._phase: Phase | None = None
        self._preparing = Scope()
        self._question = Scope()
        self._refresh_soon = BeforeFrame(self, self.refresh)
        self._refresh_apart = Afterwards(self, self.keep_up)
        shell.show(self, game_name(game))
        self._build_board()
        self.banner = Banner(self, self.play)
        self.place("banner", self.banner.node)

    @property
    def in_play(self) -> bool:
        playing = self.match.phase is Phase.PLAYING and not self.controller.spectator
        return playing and not self.view.has_ended(self.seat)

    @property
    def front(self) -> int:
        """The seat that has the player's place."""
        return self.shown_seat if self.viewer is None else self.seat

    def side(self, seat: int) -> str:
        return "me" if seat == self.viewer else "them"

    def look(self, seat: int) -> dict[str, Any]:
        """The attributes by which the stylesheet gives a node this seat's colour and mark."""
        return {"data_side": self.side(seat), "data_seat": seat, "data_colour": colour_of(seat, self.viewer)}

    def area_name(self, kind: str, seat: int) -> str:
        return seat_area(kind, (seat - self.front) % self.match.setup.players)

    def place(self, area: str, node: Element) -> None:
        """Keeps the node in this area of the layout."""
        self.placed[area] = self.felt.appendChild(node)

    def place_for(self, seat: int, kind: str, node: Element) -> None:
        """Keeps the node in that seat's "plate" or "letters"."""
        self.seated[kind, seat] = self.felt.appendChild(node)

    def flash(self, node: Element, rect: Rect, ms: float) -> None:
        """Shows a decoration for a moment."""
        node.setAttribute("style", box_style(rect))
        self.sparks.append(node)
        self.later(ms, lambda: node.remove())

    def overlay(self, node: Element | None) -> None:
        """Shows a node in the middle, above all else. None takes it away."""
        had_focus = self._overlay.matches(":focus-within")
        self._overlay.replaceChildren(*([node] if node else []))
        self._overlay.hidden = not node
        self.update_cover()
        if had_focus and not shell.has_dialog():
            self.root.focus()

    def update_cover(self) -> None:
        """Puts what lies under a panel out of reach, for the keyboard too."""
        self.felt.inert = bool(self.root.querySelector(".veil:not([hidden])"))

    def ask_to_leave(self) -> None:
        if warning := self.controller.leave_warning() if self.match.phase is not Phase.OVER else "":
            shell.confirm(_("Leave the table?"), warning, _("Leave"), self.controller.leave)
        else:
            self.controller.leave()

    # Playing

    def play(self, action: Action, grip: Grip | None = None) -> None:
        """`grip` is what shakes if the action is illegal."""
        self._played(self.match.play(action, now()), grip, action, dropped=False)

    def play_if_sure(self, action: Action, title: str, text: str, label: str) -> None:
        """Asks first. The question goes away if the game ends meanwhile."""
        self._question = shell.confirm(title, text, label, lambda: self.play(action))

    def perform(self, intent: Intent, dropped: bool = False) -> None:
        if isinstance(intent, Send):
            unseen = card_at(self.view, intent.grip) == HIDDEN
            bounce = self.match.play_from_memory(*intent.grip, intent.target, now())
            self._played(without_secret(bounce) if unseen else bounce, intent.grip, None, dropped)
        elif isinstance(intent, Action):
            self.play(intent, grips_used(self.view, self.seat, intent)[0])
        elif intent:
            self.refuse(intent.grip, intent.why and Bounce(intent.why))
            if not intent.why and card_at(self.view, intent.grip) == HIDDEN:
                text = _("While your cards are face down, you must choose the pile yourself.")
                self.banner.say(Message(text))

    def share_hand(self, grip: Grip | None, target: Spot | None = None) -> None:
        if (hand := Hand(*grip, target) if grip else None) != self._hand:
            self._hand = hand
            self.controller.hold(hand)

    def _played(self, bounce: Bounce | None, grip: Grip | None, action: Action | None, dropped: bool) -> None:
        """Shows what became of the player's move. The cards move now, and the rest before the next frame."""
        if not bounce:
            self.last_action = action
        self._draw_cards(dropped and not bounce, only=self.seat if self.is_many else None)
        self._refresh_soon.ask()
        self.controller.played()
        if bounce:
            self.refuse(grip, bounce)

    def refuse(self, grip: Grip | None, bounce: Bounce | None) -> None:
        if bounce and bounce.why is Why.OVER:
            return
        if grip and grip.spot in self.board.slots:
            self.board.shake(grip)
        self.banner.say(refusal(bounce, rival_name(self.controller.names, self.seat)))

    # Drawing

    def refresh(self) -> None:
        if self.closed:
            return
        self._draw_cards()
        if self.match.phase is not self._phase:
            self.root.dataset.phase = self._phase = self.match.phase
            if self._phase is Phase.OVER:
                self._question.close()
        for card, cover in self.board.settle():
            card.paint(self.board.face, cover)
        self.selection.mark()
        # Among several opponents, the cards in their hands would only distract.
        hands = () if self.is_many else self.match.hands
        hand = next((hand for hand in hands if hand.source.owner != self.viewer), None)
        self.board.show_hand(hand and Grip(hand.source, hand.depth), hand and hand.target)
        for part in self.parts:
            part.draw()

    def keep_up(self) -> None:
        """Like `refresh`, for what time and the other seats have changed. A card in the hand comes first."""
        match = self.match
        is_calm = self.is_many and self.selection.press and match.phase is self._phase and not match.notices
        if not (is_calm and can_wait(self.view, match.view(), self.seat)):
            self.refresh()

    def catch_up(self) -> None:
        """Like `refresh`, for news that comes in bursts: most of the drawing waits, and is done once."""
        if self.match.phase is not self._phase:
            self.refresh()  # A hidden page gets no frames, and must still start and end its round.
        elif self.is_many:
            # With so many cards the frame is long enough, and a press can get in only between two tasks.
            self._refresh_apart.ask()
        else:
            self._draw_cards()
            self._refresh_soon.ask()

    def watch(self, seat: int) -> None:
        """Shows that seat's board. With shared piles, a player's own cards stay in front."""
        self.shown_seat = seat
        if self.view.game.has_own_boards:
            self.renew_board()
        else:
            self.fit()

    def renew_board(self) -> None:
        """For other cards than those that lie there."""
        self.board.node.remove()
        self._build_board()
        self.fit()

    def open_board(self, seat: int | None) -> None:
        self.opened = seat
        self.fit()

    def fit(self) -> None:
        self.selection.cancel_press()
        layout = self._layout()
        self.root.dataset.frame = layout.frame
        self.felt.style.fontSize = f"{16 * layout.scale:.1f}px"
        self.felt.style.setProperty("--card", f"{layout.card_width:.2f}px")
        for area, node in self.placed.items():
            node.setAttribute("style", box_style(layout.areas[area]))
        for (kind, seat), node in self.seated.items():
            node.setAttribute("style", box_style(layout.areas[self.area_name(kind, seat)]))
        for part in self.parts:
            part.fit(layout)
        self.board.fit(layout)
        self._preparing.close()
        self._preparing = self.child()
        face = self.board.face
        prepare_faces(self._preparing, face, face._replace(compact=face.compact or self.is_many))
        self.banner.check_room()
        self.refresh()

    def _layout(self) -> Layout:
        self._size = self.felt.clientWidth, self.felt.clientHeight
        return lay_out(
            self.match.setup,
            self.shown_seat if self.view.game.has_own_boards else self.front,
            *self._size,
            prefs.get("left_handed", False),
            large=prefs.get("large", False),
            plays=not self.controller.spectator,
            opened=self.opened,
        )

    def _build_board(self) -> None:
        self.board = Board(self.viewer, self._layout())
        self.felt.prepend(self.board.node)

    def _draw_cards(self, dropped: bool = False, only: int | None = None) -> None:
        if not self.closed:
            self.view, is_dealt = self.match.view(), self.match.phase is not Phase.WAITING
            self.board.draw(self.view, faces=is_dealt, dropped=dropped, only=only)
            self.selection.check()


class Part:
    """Something on the table beside the cards. It puts its nodes there with `table.place`."""

    def __init__(self, table: Table) -> None:
        self.table, self.seat = table, table.seat

    def fit(self, layout: Layout) -> None:
        """The window or the settings have changed."""

    def draw(self) -> None:
        """Shows `table.view`. In play this is called ten times a second."""

    def take_key(self, name: str) -> bool:
        return False
