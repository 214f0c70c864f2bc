"""The roster: all that the hub decides about a table, as one value that is sent and stored whole."""

from typing import Any, NamedTuple

from ...computer.levels import LEVELS
from ...core.fields import Test, field, flag, hex_text, list_of, whole, wrong
from ...core.game import MAX_SEATS, Game, Options, parse_options
from ...core.setup import Setup
from ...formats.nickname import clean_nickname
from ...games import parse_game
from ...play.score_sheet import ScoreSheet, parse_sheet, sheet_json
from ..events import Json
from ..messages import MAX_SENT_TIME
from ..peer import digest
from ..sealed.crypto import is_fingerprint
from ..sealed.seats import MAX_REMEMBERED
from .messages import FIELDS
from .view import MAX_WATCHERS, PersonView

People = tuple[PersonView, ...]


class Deal(NamedTuple):
    """A round. Its `players` stay as they were dealt in, whatever happens to the seats meanwhile."""

    secrets: tuple[str, ...]
    game: Game
    options: Options
    players: People
    is_rated: bool
    is_duel: bool  # two people, of whom one was the hub: their pages play it as a duel
    outcome: str = ""  # the fingerprint of its end, once the score sheet has it
    cut: int | None = None  # where it was broken off, if it is void
    was_taken_over: bool = False

    @property
    def seed(self) -> str:
        return digest(*self.secrets)

    @property
    def setup(self) -> Setup:
        return Setup(self.game, self.options, self.seed, len(self.players))


class Roster(NamedTuple):
    game: Game
    options: Options
    seats: People
    sheet: ScoreSheet  # by seat in the deal, or before the first in `seats`
    watchers: People = ()  # in their order for a seat
    deal: Deal | None = None
    term: int = 0
    version: int = 0
    # A Ready names the `call`, and a wish to pause the `pause`. Raising the number withdraws them all.
    call: int = 1
    pause: int = 1
    is_paused: bool = False
    is_resuming: bool = False
    is_dealing: bool = False
    allows_watchers: bool = True
    winner_stays: bool = False
    sent_away: tuple[str, ...] = ()

    @property
    def is_between_rounds(self) -> bool:
        return not self.deal or bool(self.deal.outcome)

    def person(self, key: str) -> PersonView | None:
        """Anybody who is at the table: in a seat, watching, or still playing a round after standing up."""
        playing = self.deal.players if self.deal and not self.deal.outcome else ()
        found = (each for each in (*self.seats, *self.watchers, *playing) if each.key == key)
        return None if key in self.sent_away else next(found, None)

    def has_played(self, person: PersonView) -> bool:
        """Whether the score sheet has a line for somebody who is seated."""
        if self.deal:
            return place_of(person.replaces or person.key, self.deal.players) is not None
        return self.sheet.rounds > 0


def place_of(key: str, people: People) -> int | None:
    return next((place for place, each in enumerate(people) if key and each.key == key), None)


_count = whole(0, 10**9)
_PERSON: dict[str, Test] = {
    **dict.fromkeys(("key", "replaces"), lambda key: key == "" or is_fingerprint(key)),
    "name": FIELDS["name"],
    "avatar": FIELDS["avatar"],
    "player_id": hex_text(0, 16),
    "rating": FIELDS["rating"],
    "level": lambda level: level is None or (type(level) is int and level in LEVELS),
    **dict.fromkeys(("is_here", "is_ready", "wants_pause", "wants_seat"), flag),
}
_PLAIN: dict[str, Test] = {
    **dict.fromkeys(("term", "version", "call", "pause"), _count),
    **dict.fromkeys(("is_paused", "is_resuming", "is_dealing"), flag),
    **dict.fromkeys(("allows_watchers", "winner_stays"), flag),
}
_PLAIN_IN_DEAL: dict[str, Test] = {
    **dict.fromkeys(("is_rated", "is_duel", "was_taken_over"), flag),
    "outcome": hex_text(0, 16),
    "cut": lambda time: time is None or whole(0, MAX_SENT_TIME)(time),
}


def roster_json(roster: Roster) -> Json:
    deal = roster.deal
    return {
        **{name: getattr(roster, name) for name in _PLAIN},
        **_terms_json(roster.game, roster.options, roster.seats),
        "watchers": _people_json(roster.watchers),
        "sheet": sheet_json(roster.sheet),
        "sent_away": list(roster.sent_away),
        "deal": deal
        and {
            **{name: getattr(deal, name) for name in _PLAIN_IN_DEAL},
            **_terms_json(deal.game, deal.options, deal.players),
            "secrets": list(deal.secrets),
        },
    }


def parse_roster(data: Json) -> Roster:
    """Raises Malformed."""
    game, options, seats = _parse_terms(data)
    deal = None if data.get("deal") is None else _parse_deal(field(data, "deal", dict))
    return Roster(
        game,
        options,
        seats,
        parse_sheet(field(data, "sheet", dict), len(deal.players if deal else seats)),
        _parse_people(data, "watchers", 0, MAX_WATCHERS + MAX_SEATS + 1),
        deal,
        sent_away=tuple(field(data, "sent_away", list, list_of(is_fingerprint, 0, MAX_REMEMBERED))),
        **checked(data, _PLAIN),
    )


def checked(data: Json, tests: dict[str, Test]) -> dict[str, Any]:
    """The values of these names. Raises Malformed for one that fails its test."""
    for name, test in tests.items():
        if not test(data.get(name)):
            raise wrong(name, data.get(name))
    return {name: data.get(name) for name in tests}


def _parse_deal(data: Json) -> Deal:
    secrets = field(data, "secrets", list, list_of(hex_text(0, 32), 1, MAX_SEATS + 1))
    deal = Deal(tuple(secrets), *_parse_terms(data), **checked(data, _PLAIN_IN_DEAL))
    if deal.is_duel and [each.is_person for each in deal.players] != [True, True]:
        raise wrong("is_duel", True)
    return deal


def _terms_json(game: Game, options: Options, seats: People) -> Json:
    return {"game": str(game), "options": options.as_json(), "seats": _people_json(seats)}


def _parse_terms(data: Json) -> tuple[Game, Options, People]:
    game, seats = parse_game(field(data, "game", str)), _parse_people(data, "seats", 2, MAX_SEATS)
    if len(seats) not in game.seats:
        raise wrong("seats", len(seats))
    return game, parse_options(game, field(data, "options", dict), len(seats)), seats


def _people_json(people: People) -> list[Json]:
    """Without the fields that have their default, since a roster is sent at every change."""
    usual = PersonView()
    return [
        {name: getattr(each, name) for name in _PERSON if getattr(each, name) != getattr(usual, name)}
        for each in people
    ]


def _parse_people(data: Json, name: str, fewest: int, most: int) -> People:
    rows = field(data, name, list, list_of(lambda row: type(row) is dict, fewest, most))
    return tuple(map(_parse_person, rows))


def _parse_person(row: Json) -> PersonView:
    found = checked(row, {name: _PERSON[name] for name in row if name in _PERSON})
    if "name" in found:
        found["name"] = clean_nickname(found["name"])
    return PersonView(**found)
