"""The final scores, with the parts that they are made of."""

from collections.abc import Sequence
from functools import partial

from ...core.language import _
from ...words.labels import points_text
from ...words.result import score_rows, tally_detail
from ..kit import sound
from ..kit.dom import Element, el
from ..kit.scope import Scope
from .table import Table

_PART_MS = 420


class Tallies:
    """A box for each of `seats`. Among more than two, only the player's own score is taken apart."""

    def __init__(self, table: Table, seats: Sequence[int]) -> None:
        self._table, is_large = table, len(seats) > 2
        self._counters = {seat: el("span.counter", aria_hidden="true") for seat in seats}
        self._explained = [table.seat] if is_large else seats
        self._parts = score_rows(table.view, self._explained)
        self._rows = [self._row(label, points) for label, points in self._parts.items()]
        parts = el("table.score-parts", el("tbody", *self._rows), aria_label=_("Score"))
        boxes = el("div.tallies", *map(self._box, seats), data_many=is_large)
        self.node = el("div.final-scores", boxes, parts if self._rows else None)
        self._show(len(self._rows))

    def count_up(self, scope: Scope) -> None:
        """Adds the parts one by one. Closing the scope shows them all."""

        def add_part(count: int) -> None:
            self._show(count)
            sound.play("count", count)

        self._show(0)
        self.node.getBoundingClientRect()  # lays the zeros out, so that they are not counted down to
        self.node.toggleAttribute("data-counting", True)
        for count in range(1, len(self._rows) + 1):
            scope.later(count * _PART_MS * self._table.board.pace, partial(add_part, count))
        scope.on_close(self._stop_counting)

    def _stop_counting(self) -> None:
        self.node.removeAttribute("data-counting")
        self._show(len(self._rows))

    def _show(self, count: int) -> None:
        scores = list(self._table.view.scores)
        for points in list(self._parts.values())[count:]:
            for seat, part in zip(self._explained, points, strict=True):
                scores[seat] -= part
        for seat, counter in self._counters.items():
            counter.style.setProperty("--count", scores[seat])
        for number, row in enumerate(self._rows):
            row.toggleAttribute("data-due", number >= count)

    def _row(self, label: str, points: Sequence[int]) -> Element:
        """In a duel each number stands under its player's box, with the label between them."""
        cells = [el("td", points_text(part, signed=True) if part else "–") for part in points]
        return el("tr", *cells[:-1], el("th", label, scope="row"), cells[-1])

    def _box(self, seat: int) -> Element:
        table, view = self._table, self._table.view
        name = _("You") if seat == table.viewer else table.controller.names[seat]
        return el(
            "div.tally",
            el("bdi", name, data_place=view.result and view.result.places[seat]),
            el("strong", el("span.unseen", points_text(view.scores[seat])), self._counters[seat]),
            el("small", tally_detail(view, seat)),
            data_winner=bool(view.result and view.result.winner == seat),
            **table.look(seat),
        )
