"""A game as plain data: its name, its options and what it offers.

The rest of a game is in the modules of its folder, its *parts*. Each is imported when it is first
needed, so a screen that only names games loads no rules. docs/adding-a-game.md lists the parts.
"""

from collections.abc import Mapping, Sequence
from enum import Flag, auto
from functools import cache
from importlib import import_module
from types import SimpleNamespace
from typing import Any, NamedTuple, Self

from .errors import N_, Malformed, quoted
from .fields import as_number

MAX_SEATS = 6
_SWITCH_WORDS = {"on": True, "true": True, "off": False, "false": False}
# The table asks for a part at each refresh, and the import system is slow even about one that it has.
_imported = cache(import_module)


class Offers(Flag):
    """What a game has besides its cards."""

    STOP = auto()  # Stop round, resigning and claiming
    UNDO = auto()  # for a player alone
    ONE_CLICK_MOVES = auto()
    CHALLENGES = auto()  # one game at most, since a challenge link does not name its game
    DAILY_DEAL = auto()
    # Each of these needs the part that is named beside it.
    TRICKS = auto()  # tricks
    WINNABLE_DEALS = auto()  # deals
    AUTOMATIC_MOVES = auto()  # assist
    LESSON = auto()  # lesson
    DRILLS = auto()  # drills


class Option(NamedTuple):
    """If `values` is a range, None means no limit. `duel_default` is the default for two or more seats.

    An option with `per_seat` has a tuple of a value for each seat, which is empty if all have that usual one.
    One that `is_later` is unknown to pages that write only record format 1.
    """

    name: str
    default: object = False
    values: Sequence[object] = (False, True)
    duel_default: object = None
    per_seat: int | None = None
    is_later: bool = False

    @property
    def is_limit(self) -> bool:
        return isinstance(self.values, range) and self.per_seat is None

    def by_seat(self, options: "Options", players: int) -> tuple[int, ...]:
        """A value for each of this many seats. A seat that the options leave out has the usual one."""
        return (*getattr(options, self.name, ()), *(self.per_seat or 0,) * players)[:players]

    def checked_by_seat(self, given: object, players: int) -> tuple[object, ...]:
        if given is None:
            return ()
        if not isinstance(given, list | tuple) or len(given) not in (0, players):
            raise Malformed(
                N_("The option {name} must list a number for each of the {players} seats, not {value}."),
                name=self.name,
                players=players,
                value=quoted(given),
            )
        values = tuple(map(self.checked, given))
        return () if all(value == self.per_seat for value in values) else values

    def checked(self, given: object) -> object:
        """The value, also if it was typed by hand, as "3" or "On". Raises Malformed."""
        value = as_number(given)
        if isinstance(value, str):
            word = value.strip().lower()
            value = _SWITCH_WORDS.get(word, word)
        values, is_limit = self.values, self.is_limit
        if (value is None and is_limit) or (type(value) is type(values[0]) and value in values):
            return value
        allowed = f"{values[0]}–{values[-1]}" if isinstance(values, range) else ", ".join(map(str, values))
        raise Malformed(
            N_("The option {name} cannot be {value}. Its values are: {allowed}."),
            name=self.name,
            value=quoted(given),
            allowed=f"{allowed}, null" if is_limit else allowed.lower(),
        )


# A game on separate boards needs a time limit, or a duel would not end when one player walks away.
MINUTES = Option("minutes", None, range(1, 1441), duel_default=10)
# In a race for shared piles, this gives every seat's deck the same order.
SAME_DEAL = Option("same_deal")
# Whether a race ends when nobody has scored for a while.
IDLE_END = Option("idle_end", True, is_later=True)
# The handicap: how many cards each seat has in its reserve.
RESERVES = Option("reserves", (), range(5, 22), per_seat=13, is_later=True)


class Options(SimpleNamespace):
    """The chosen value of each of a game's options, as an attribute. It is never changed."""

    _later: tuple[tuple[str, object], ...] = ()  # the name and default of each option that `is_later`

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(vars(self).items()))

    def _replace(self, **values: object) -> "Options":
        return Options(**vars(self) | values)

    def as_json(self) -> dict[str, Any]:
        """Without the later options that have their default, so that older pages find only what they know."""
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in vars(self).items()
            if name != "_later" and (name, value) not in self._later
        }

    @property
    def are_later(self) -> bool:
        """Whether an older page would play by other rules, as it ignores options that it does not know."""
        return any(getattr(self, name) != default for name, default in self._later)


class Game(str):
    """A game equals the name of its folder, which is also its name in records, saves and messages.

    With `own_boards`, each seat plays the same deal on a board and a clock of its own.
    Without, the seats race for shared piles. `traditional` has the switches that undo our house rules.
    """

    def __new__(cls, package: str, **_fields: object) -> Self:
        return super().__new__(cls, package.rpartition(".")[2])

    def __init__(
        self,
        package: str,
        *,
        title: str,
        short_title: str,
        pitch: str,
        options: tuple[Option, ...],
        offers: Offers,
        own_boards: bool = False,
        seats: range = range(1, MAX_SEATS + 1),
        traditional: Mapping[str, bool] = {},
    ) -> None:
        self.package, self.options, self.offers, self.seats = package, options, offers, seats
        self.long_title, self.short_title, self.pitch = title, short_title, pitch
        self.has_own_boards, self.traditional = own_boards, traditional

    def is_traditional(self, options: Options) -> bool:
        return bool(self.traditional) and self.traditional.items() <= vars(options).items()

    def part(self, name: str) -> Any:
        return _imported(f"{self.package}.{name}")

    def choose(self, **values: object) -> Options:
        """These options, and for the others the defaults of a game alone."""
        return parse_options(self, values, players=1)


def parse_options(game: Game, given: object, players: int = 2) -> Options:
    """Checked options. A missing one has its default, and one that the game lacks is ignored."""
    if not isinstance(given, Mapping):
        raise Malformed(N_("The options must be an object, not {value}."), value=quoted(given))
    values: dict[str, object] = {}
    for option in game.options:
        default = option.duel_default or option.default if players > 1 else option.default
        if option.name not in given:
            values[option.name] = default
        elif option.per_seat:
            values[option.name] = option.checked_by_seat(given[option.name], players)
        else:
            values[option.name] = option.checked(given[option.name])
    return Options(
        **values, _later=tuple((each.name, each.default) for each in game.options if each.is_later)
    )


def with_reserves(game: Game, options: Options, sizes: Sequence[int]) -> Options:
    """The options for a table with a seat for each of these sizes. A game without reserves ignores them."""
    return parse_options(game, options.as_json() | {RESERVES.name: tuple(sizes)}, len(sizes))


def for_seats(game: Game, options: Options, players: int) -> Options:
    """The options once seats have been added or taken away at the end."""
    return with_reserves(game, options, RESERVES.by_seat(options, players))
