"""What the table needs from a game in progress, whoever the opponent is."""

from enum import StrEnum
from typing import NamedTuple

from ..rules.actions import Action, Entry, move
from ..rules.bounce import Bounce, Why
from ..rules.games import start
from ..rules.piles import Spot
from ..rules.records import Record
from ..rules.setup import Setup
from ..rules.state import State
from ..rules.view import view

COUNTDOWN_MS = 3000
REACTIONS = ("hello", "nice", "oops", "wow", "good-game")


class Phase(StrEnum):
    WAITING = "waiting"
    COUNTDOWN = "countdown"
    PLAYING = "playing"
    PAUSED = "paused"
    OVER = "over"


class Hand(NamedTuple):
    """The card that a player holds, and the pile it is heading for. Cosmetic: never in the record."""

    source: Spot
    depth: int  # the card's index in its pile
    target: Spot | None = None


class Bounced(NamedTuple):
    """An own action was shown as made, and then an earlier one of the opponent's made it illegal."""

    entry: Entry
    bounce: Bounce


class Reacted(NamedTuple):
    """The opponent sent one of REACTIONS."""

    reaction: str


Notice = Bounced | Reacted


class Match:
    """`now` is always the caller's monotonic clock, in ms.

    The table calls `tick` about ten times a second while the phase is COUNTDOWN or PLAYING, and reads the
    attributes after each call. `phase` is OVER only once the result is final.
    """

    def __init__(self, setup: Setup, seat: int = 0) -> None:
        self.setup = setup
        self.seat = seat
        self.state: State = start(setup)  # as predicted, with every secret: show only `view()`
        self.phase = Phase.WAITING
        self.time = 0  # this seat's match clock; below 0 in a countdown
        self.their_hand: Hand | None = None
        self.due: int | None = None  # a time at which the match wants a tick of its own
        self.notices: list[Notice] = []  # the table takes them out

    def tick(self, now: float) -> None:
        raise NotImplementedError

    def play(self, action: Action, now: float) -> Bounce | None:
        """Makes the player's action, or says why not. A lost race is logged though it bounces."""
        raise NotImplementedError

    def record(self) -> Record:
        raise NotImplementedError

    def hold(self, hand: Hand | None, now: float) -> None:
        """The player has picked a card up, aimed it elsewhere or let it go."""

    def react(self, reaction: str, now: float) -> None:
        """The player sends one of REACTIONS."""

    def view(self) -> State:
        return view(self.state, self.seat)

    def play_from_memory(self, source: Spot, index: int, target: str, now: float) -> Bounce | None:
        """A move by a player who sees the card face down: only the match can name it."""
        pile = self.state.piles[source]
        return self.play(move(pile[index], target), now) if index < len(pile) else Bounce(Why.NOT_PLAYABLE)
