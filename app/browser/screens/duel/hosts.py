"""Which table with other people is on the screen, and how to get away from it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ....core.language import _
from ....net.view import Leaving
from ....play.round import Playable
from ....play.seats import Hand
from ...kit.dom import Shown, attribute_of
from ...kit.scope import Scope
from ...kit.shell import confirm, set_address
from ...table.controller import Controller
from ...table.screen import TableScreen

if TYPE_CHECKING:
    from ...net.party import OpenParty
    from ...net.room import OpenRoom


class Host(Controller):
    """Shows a duel's room, or a table of several."""

    social = True

    def __init__(self, table: "OpenRoom | OpenParty", shown: Playable) -> None:
        super().__init__()
        self._table, self._shown, self.chat = table, shown, table.chat
        shown.notices.clear()  # they are of a time when nobody was at the table
        self._drawn: object = None
        self._panel = Scope()
        self._told_cost: Leaving | None = None

    def open(self) -> None:
        hosts[self._table.id] = self
        self._screen = screen = TableScreen(self._shown, self)
        self._show_address, self._show_route = Shown(set_address), attribute_of(screen.root, "data-route")
        self._furnish(screen)
        screen.on_close(self._step_away)
        self._table.watch(screen, self._follow)
        self._table.show()

    @property
    def is_in_play(self) -> bool:
        raise NotImplementedError

    def played(self) -> None:
        self._table.send_moves()

    def hold(self, hand: Hand | None) -> None:
        self._table.hold(hand)

    def react(self, reaction: str) -> None:
        self._table.react(reaction)

    def say(self, text: str) -> None:
        self._table.say(text)

    def renamed(self) -> None:
        self._table.introduce()

    def refreshed(self) -> None:
        # Noted here, since the table also refreshes by itself, and may see a pause that the room never does.
        self._drawn = self._facts()

    def _furnish(self, screen: TableScreen) -> None:
        """Adds what this kind of table has beside the cards."""
        raise NotImplementedError

    def _follow(self) -> None:
        """Brings the screen up to date with the table."""
        raise NotImplementedError

    def _facts(self) -> object:
        """All that the cards and plates show. They are drawn again when it changes."""
        raise NotImplementedError

    def _step_away(self) -> None:
        # Else the next round's screen has taken over.
        if hosts.get(self._table.id) is self:
            del hosts[self._table.id]
            self._table.hide()


# By the table's id.
hosts: dict[str, Host] = {}


def when_free(then: Callable[[], object]) -> None:
    """Calls `then`, which opens another screen. From a round in play it asks first, and leaves that."""
    host = next(iter(hosts.values()), None)
    if not (host and host.is_in_play):
        then()
        return

    def leave() -> None:
        host.leave()
        if not hosts:
            then()

    if warning := host.leave_warning():
        confirm(_("Leave this round?"), warning, _("Leave"), leave)
    else:
        leave()
