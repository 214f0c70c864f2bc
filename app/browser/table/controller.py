"""What differs at the table between a game alone, a duel, the lesson and a replay."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

from ...core.language import _
from ...play.seats import Hand
from ..kit.dom import Element
from ..kit.scope import Scope
from ..kit.shell import go_home
from ..kit.widgets import button

if TYPE_CHECKING:
    from ...net.chat import Chat


class Controller:
    """Whoever opens a table gives it a subclass of this."""

    # By seat. The table reads them at every refresh, so they may change.
    names: Sequence[str]
    # By seat, the faces that are known. Any other seat gets the face that goes with its name.
    avatars: Mapping[int, str] = MappingProxyType({})
    # A spectator makes no moves, and gets neither tools nor a result panel.
    spectator = False
    # A spectator who is none of the players has no seat, and can bring any player to the front.
    is_seated = True
    # The seats whose players have lost their connection.
    away: frozenset[int] = frozenset()
    # Whether somebody on the other side can see reactions.
    social = False
    # The chat, if this table can have one, and whether it is offered. After a change, call `draw_chat`.
    chat: "Chat | None" = None
    has_chat = True
    # Whether the table offers Stop round or Finish.
    can_finish = True
    # A lesson makes every move itself or asks for it, and has an ending of its own.
    is_lesson = False
    # Whether moves can be taken back.
    can_undo = False
    # The computer's level, if it is the opponent.
    level: int | None = None
    # The tags that the game gets in the history.
    tags: tuple[str, ...] = ()
    # If the game answers a challenge, the name that came with it, which may be empty.
    challenger: str | None = None

    def leave_warning(self) -> str:
        """What leaving an unfinished game would mean. With a text, the player is asked first."""
        return ""

    def leave(self) -> None:
        go_home()

    def reopen(self) -> None:
        """Shows the same game on a new table, as the language has changed."""

    def renamed(self) -> None:
        """The player has changed their name or face."""

    def played(self) -> None:
        """Called right after the player's move. `refreshed` follows before the next frame."""

    def hold(self, hand: Hand | None) -> None:
        """The player has taken a card, aimed it, or let it go."""

    def react(self, reaction: str) -> None:
        """The player has picked a saying."""

    def say(self, text: str) -> None:
        """The player has written a line of chat. Raises Problem if it cannot be sent."""

    def refreshed(self) -> None:
        """Called each time the table has drawn the match."""

    def tools(self, scope: Scope) -> list[Element]:
        """Buttons beside Stop round or Finish."""
        return []

    def shortcut(self, letter: str) -> None:
        """A letter key that the table itself has no use for."""

    def result_notes(self, scope: Scope) -> list[Element]:
        """Lines under the final scores, such as a tally or a change of rating."""
        return []

    def result_actions(self, scope: Scope) -> list[Element]:
        """The result panel's first buttons, such as Rematch."""
        return []

    def waiting_actions(self, scope: Scope, watch: Callable[[], None]) -> list[Element]:
        """The buttons for a player who is done before the others. `watch` shows one of those."""
        return [button(scope, _("Watch"), watch, primary=True, symbol="eye")]
