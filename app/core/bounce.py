"""Why a well-formed action is illegal at its place."""

from enum import Enum

from .errors import N_


class AnyWhy(Enum):
    """Each value is the explanation for a player. A game adds its own reasons in a subclass."""


class Why(AnyWhy):
    OVER = N_("The game has ended.")
    NOT_IN_THIS_GAME = N_("That is not part of this game.")
    NOT_PLAYABLE = N_("That card cannot be moved now.")
    COVERED = N_("Only a top card goes to a foundation.")
    SAME_PILE = N_("The card is there already.")
    NO_FIT_COLUMN = N_("Columns build down, in alternating colours.")
    NO_FIT_FOUNDATION = N_("Foundations build up in suit, from the ace.")
    BEATEN = N_("Too late: your opponent got there first.")
    SLOW_LINE = N_("Your connection was too slow, so that move did not count.")
    NOTHING_TO_DRAW = N_("There are no cards left to turn.")
    NOTHING_TO_UNDO = N_("There is nothing to undo.")
    ALREADY_ASKED = N_("You have asked already.")
    ASKED_TOO_SOON = N_("After a refusal you must wait before you ask again.")
    NO_OFFER = N_("Nobody has asked to stop.")
    FOUNDATION_LOCKED = N_("That foundation is locked for you.")
    NOT_THE_LESSON = N_("A fine move, but try the one that lights up.")


class Bounce(Exception):
    """The action changes nothing. `margin` is by how many ms a race was lost."""

    def __init__(self, why: AnyWhy, margin: int = 0) -> None:
        super().__init__(why)
        self.why = why
        self.margin = margin
