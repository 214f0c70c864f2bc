"""What lies around the cards: mats, counts, each pile's key and spoken name, and the last-card mark."""

from collections.abc import Iterator
from functools import partial

from ...core.cards import Pile
from ...core.language import _
from ...core.piles import RESERVE, STOCK, WASTE, Spot
from ...play.round import Phase
from ...table.geometry import Fan, Layout
from ...table.gestures import PILE_KEYS, Grip
from ...table.styles import box_style, label_style
from ...words.labels import pile_name
from ...words.table import pile_text
from ..kit.dom import Element, Shown, attribute_of, el
from .table import Part, Table

_KEYS = {pile: key for key, pile in PILE_KEYS.items()}


class Piles(Part):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._nodes: list[Element] = []

    def fit(self, layout: Layout) -> None:
        table, board = self.table, self.table.board
        below, above = list(self._mats(layout)), []
        self._drawn: dict[Spot, Pile | None] = {}
        self._named = Shown[tuple[object, bool]](lambda shown: self._name_and_count(shown[1]))
        self._counts: dict[Spot, Shown[int]] = {}
        self._spent: dict[int, Shown[object]] = {}
        for spot, slot in layout.slots.items():
            if spot.name == STOCK:
                self._spent[spot.owner] = attribute_of(board.slots[spot], "data-spent")
            is_goal = spot == (table.front, RESERVE)
            if is_goal:
                below.append(el("div.goal-frame", style=box_style(slot.base.grown(slot.size * 0.08))))
            if spot.name in (STOCK, RESERVE) and slot.fan is not Fan.FOLDED:
                style = label_style(slot.base, slot.base.bottom)
                above.append(el(f"span.count.{spot.name}", aria_hidden="true", style=style))
                self._counts[spot] = Shown(partial(_write_count, above[-1], is_goal))
            if spot in board.own_piles and (key := _KEYS.get(spot.name)):
                style = label_style(slot.base, slot.y)
                above.append(el("kbd.cap", key.replace("Space", "␣"), aria_hidden="true", style=style))
                board.slots[spot].setAttribute("aria-keyshortcuts", key)
            if spot.owner == table.front and spot.name in (STOCK, WASTE, RESERVE):
                style = box_style(slot.lane.moved(0, slot.lane.height))
                below.append(el("span.caption", pile_name(spot), aria_hidden="true", style=style))
        for node in self._nodes:
            node.remove()
        self._nodes = below + above
        board.node.prepend(*below)
        board.node.append(*above)

    def draw(self) -> None:
        board, view = self.table.board, self.table.view
        is_dealt = self.table.match.phase is not Phase.WAITING
        self._named((view.piles, is_dealt))
        for seat, spent in self._spent.items():
            spent(not view.can_turn_over(seat))
        marked = view.marked_pile()
        board.mark("last", [Grip(marked)] if marked else ())

    def _name_and_count(self, is_dealt: bool) -> None:
        view = self.table.view
        for spot, node in self.table.board.slots.items():
            pile = view.piles[spot] if is_dealt else None
            if spot not in self._drawn or self._drawn[spot] != pile:
                self._drawn[spot] = pile
                text = pile_text(view, spot) if is_dealt else pile_name(spot)
                node.setAttribute("aria-label", self._with_owner(spot, text))
        for spot, count in self._counts.items():
            count(len(view.piles[spot]))

    def _mats(self, layout: Layout) -> Iterator[Element]:
        table = self.table
        yield el("div.mat.my-mat", style=box_style(layout.areas["my-mat"]))
        if shared := layout.areas.get("shared-mat"):
            yield el("div.mat.shared-mat", style=box_style(shared))
        for seat in table.match.setup.others(table.front):
            if area := layout.areas.get(table.area_name("mat", seat)):
                yield el("div.mat.their-mat", style=box_style(area), **table.look(seat))

    def _with_owner(self, spot: Spot, text: str) -> str:
        table = self.table
        if spot in table.board.own_piles:
            return text
        if table.is_many or table.viewer is None:
            return f"{table.controller.names[spot.owner]}, {text}"
        return _("Opponent's {pile}", pile=text)


def _write_count(node: Element, is_goal: bool, count: int) -> None:
    node.textContent = "" if not count else _("{count} to go", count=count) if is_goal else str(count)
