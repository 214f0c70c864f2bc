"""The panel at the end of a game, and the one for a player who is done before the others."""

from js import document

from ...core.language import _
from ...core.state import Result
from ...formats.challenge import obstacle
from ...play.round import Phase
from ...words.result import has_won, result_reason, result_title
from ..kit import router, sound
from ..kit.dom import Element, Shown, el
from ..kit.guard import guard
from ..kit.scope import Scope
from ..kit.shell import announce, has_dialog
from ..kit.widgets import button
from .finale import play_finale
from .table import Part, Table
from .tallies import Tallies

_CONFETTI = 36


class ResultPanel(Part):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._layer = table.root.appendChild(el("div.veil.ending", hidden=True))
        self._scope = self._extras = Scope()
        self._notes, self._actions = el("div.result-notes"), el("div.result-actions")
        self._stage = Shown[str](self._enter)
        # A table that opens on a round that is over, as after a change of language, celebrates nothing.
        self._is_news = not table.view.result
        # True until the end of the player's own game has been presented.
        self._is_finale_due = not table.view.has_ended(self.seat)

    def draw(self) -> None:
        table, view = self.table, self.table.view
        if table.match.phase is Phase.OVER and view.result:
            self._stage("result")
        elif view.has_ended(self.seat) and not view.result:
            self._stage("done" if table.shown_seat == self.seat else f"watching {table.shown_seat}")
        else:
            self._stage("")

    def redraw(self) -> None:
        """Asks the controller again for its notes and buttons."""
        if self._notes.isConnected:
            focused = self._actions.matches(":focus-within")
            self._extras.close()
            self._extras = self._scope.child()
            self._notes.replaceChildren(*self.table.controller.result_notes(self._extras))
            self._actions.replaceChildren(*self.table.controller.result_actions(self._extras))
            if focused:
                self._layer.querySelector("button:enabled").focus()

    def _enter(self, stage: str) -> None:
        table = self.table
        if self._layer.hidden and not stage:
            return
        self._scope.close()
        self._scope = table.child()
        self._layer.hidden = stage not in ("result", "done")
        self._layer.replaceChildren()
        table.update_cover()
        table.banner.pin()
        if stage.startswith("watching"):
            back = button(self._scope, _("Stop watching"), lambda: table.watch(self.seat))
            text = _("You are watching {name}.", name=table.controller.names[table.shown_seat])
            table.banner.pin(el("span", text), back)
            back.focus()
        elif stage == "done":
            self._show_done()
        elif table.view.result:
            self._show_result(table.view.result)

    def _show_done(self) -> None:
        table, controller, scope = self.table, self.table.controller, self._scope
        rival = next(seat for seat in table.match.setup.others(self.seat) if not table.view.has_ended(seat))
        new_game = button(scope, _("New game"), lambda: router.open("new-game"))
        tallies = Tallies(table, [self.seat])
        self._panel(
            _("Your game is over"),
            _("{name} is not done yet. The result comes when you both are.", name=controller.names[rival])
            if len(controller.names) == 2
            else _("The others are still playing. The result comes when they are done."),
            tallies.node,
            el("div.result-actions", *controller.waiting_actions(scope, lambda: table.watch(rival))),
            el("div.result-more", new_game, button(scope, _("Leave"), controller.leave)),
        )
        if self._is_finale_due:
            self._present(tallies, table.view.has_cleared(self.seat))

    def _show_result(self, result: Result) -> None:
        view, controller, scope, seat = self.table.view, self.table.controller, self._scope, self.seat
        record = self.table.match.record()
        rivals, is_large = record.setup.others(seat), record.setup.players > 2
        order = sorted((seat, *rivals), key=lambda each: result.places[each] * is_large)
        tallies = Tallies(self.table, order)

        def review() -> None:
            about = controller.names, controller.level, controller.tags, controller.challenger
            router.open("review-round", record, seat, *about)

        def challenge() -> None:
            router.open("send-challenge", record, seat)

        self._panel(
            result_title(view, result, seat, controller.names),
            result_reason(view, result, seat, controller.names),
            tallies.node,
            self._notes,
            self._actions,
            el(
                "div.result-more",
                button(scope, _("Review"), review, symbol="chart"),
                None
                if obstacle(record, seat)
                else button(scope, _("Challenge a friend"), challenge, symbol="share"),
                button(scope, _("Home"), controller.leave),
            ),
        )
        self.redraw()
        if self._is_news:
            self._present(tallies, has_won(view, result, seat))

    def _present(self, tallies: Tallies, won: bool) -> None:
        """First the finale, if somebody has just reached the goal. Then the panel, with its count."""
        table, scope, layer, hero = self.table, self._scope, self._layer, self._hero()
        # The result may follow at once on the end of the player's own game, and then only it is heard.
        scope.later(0, lambda: sound.play("win" if won else "end"))
        if not table.board.pace or document.hidden:
            self._is_finale_due = False
            return

        def reveal() -> None:
            if not layer.hasAttribute("data-held"):
                return
            self._is_finale_due = False
            layer.removeAttribute("data-held")
            guard(layer)  # a tap that was meant to skip must not press a button
            counting = scope.child()
            tallies.count_up(counting)
            for name in "pointerdown", "keydown":
                counting.listen(layer, name, lambda event: counting.close(), capture=True)
            if won and hero is None:
                self._throw_confetti()

        layer.toggleAttribute("data-held", True)
        scope.on_close(lambda: layer.removeAttribute("data-held"))
        if hero is None:
            reveal()
        else:
            layer.prepend(play_finale(scope, table, hero, reveal))

    def _hero(self) -> int | None:
        """The seat whose last move has just reached the goal, on the table that the player sees."""
        view = self.table.view
        seats = [self.seat] if view.game.has_own_boards else range(len(view.sides))
        return next(filter(view.has_cleared, seats), None) if self._is_finale_due else None

    def _throw_confetti(self) -> None:
        pieces = (el("i", "♠♥♣♦"[n % 4], style=f"--n:{n};--x:{n * 47 % 100}") for n in range(_CONFETTI))
        confetti = self._layer.appendChild(el("div.confetti", *pieces, aria_hidden="true"))
        self._scope.later(6000, lambda: confetti.remove())

    def _panel(self, title: str, reason: str, *content: Element) -> None:
        heading = el("h2", title, tabindex=-1)
        self._layer.append(
            el("section.result.paper", heading, el("p.reason", reason), *content, aria_label=_("Result"))
        )
        announce(reason)
        # Focus the heading and not a button, so that a last hasty Space does not start the next game.
        if not has_dialog():
            heading.focus()
