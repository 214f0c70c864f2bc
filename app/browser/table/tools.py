"""The buttons beside the board."""

from functools import partial

from ...core.actions import FINISH, Action, Verb
from ...core.game import Offers
from ...core.language import _
from ...core.race_state import RaceState
from ...play.round import Phase
from ...table.gestures import stop_would_lose
from ...words.table import REACTION_TEXTS, seconds_left
from ..kit.dom import Element, attribute_of, el, set_attribute
from ..kit.widgets import button
from .narrator import Narrator
from .table import Part, Table


class Tools(Part):
    def __init__(self, table: Table, narrator: Narrator) -> None:
        super().__init__(table)
        self._stops = Offers.STOP in table.view.game.offers and table.match.setup.players > 1
        if self._stops:
            end = button(table, _("Stop round"), self._stop, symbol="stop")
        else:
            end = button(table, _("Finish"), self._finish, symbol="flag")
        tools = el("div.tools", *table.controller.tools(table), end if table.controller.can_finish else None)
        if table.controller.social:
            tools.prepend(*self._reactions(narrator))
        table.place("tools", tools)
        self._disabled, self._wait = attribute_of(end, "disabled"), attribute_of(end, "data-wait")
        self._inert = attribute_of(tools, "inert")

    def draw(self) -> None:
        view, wait, asking = self.table.view, 0, False
        if isinstance(view, RaceState):
            wait = seconds_left(view.sides[self.seat].may_ask_from, view.time)
            asking = view.offer is not None and view.offer.asker == self.seat
        self._disabled(not self.table.in_play or asking or wait > 0)
        self._wait(wait or None)
        self._inert(self.table.match.phase is Phase.WAITING)

    def take_key(self, name: str) -> bool:
        if not (self._stops and self.table.controller.can_finish) or name not in ("S", "N"):
            return False
        if name == "S":
            self._stop()
        else:
            self.table.play(Action(Verb.REFUSE))
        return True

    def _finish(self) -> None:
        self.table.play_if_sure(
            FINISH, _("Finish your game?"), _("You stop here, and your score stands as it is."), _("Finish")
        )

    def _stop(self) -> None:
        table, stop = self.table, Action(Verb.STOP)
        if stop_would_lose(table.view, self.seat):
            name = table.controller.names[table.view.scores.index(max(table.view.scores))]
            text = _("{name} has more points. If the round stops now, you lose.", name=name)
            table.play_if_sure(stop, _("Stop the round?"), text, _("Stop and lose"))
        else:
            table.play(stop)

    def _reactions(self, narrator: Narrator) -> list[Element]:
        table = self.table

        def show(shown: bool) -> None:
            set_attribute(sayings, "hidden", not shown)
            opener.setAttribute("aria-expanded", str(shown).lower())

        def say(reaction: str) -> None:
            table.controller.react(reaction)
            narrator.show_reaction(self.seat, reaction)
            show(False)
            table.root.focus()

        opener = button(table, _("React"), lambda: show(bool(sayings.hidden)), symbol="smile")
        choices = (button(table, _(text), partial(say, key)) for key, text in REACTION_TEXTS.items())
        sayings = el("div.sayings.paper", *choices)
        show(False)
        return [opener, sayings]
