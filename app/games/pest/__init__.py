"""Pest Patience: Battle Patience with tricks."""

from ...core.errors import N_
from ...core.game import Game, Offers, Option
from ..battle import BATTLE, SCORING

PEST = Game(
    __name__,
    title=N_("Pest Patience"),
    short_title=N_("Pest"),
    pitch=N_("Empty your reserve first. Eleven dirty tricks help."),
    options=(
        Option("pest_points", "start33", ("start33", "two_per_five", "one_per_one")),
        *(option for option in BATTLE.options if option is not SCORING),
    ),
    offers=Offers.STOP | Offers.TRICKS | Offers.LESSON | Offers.DRILLS,
    traditional=BATTLE.traditional,
)
