"""All that a screen may know of a party, as one value."""

from enum import Enum, auto
from typing import NamedTuple

from ...core.errors import Problem
from ...core.game import Game, Options
from ...play.score_sheet import MatchRules, ScoreSheet, new_sheet
from ..view import Claim, Leaving, Route, Status

MAX_WATCHERS = 10


class Standing(Enum):
    """How this page stands at the table."""

    KNOCKING = auto()  # the hub has not answered yet
    SEATED = auto()
    WATCHING = auto()  # also a hub that holds no seat
    FULL = auto()  # no seat is free. The visitor gets the first that is, and may watch if `can_watch`
    # The rest are for good.
    SENT_AWAY = auto()
    CLOSED = auto()
    REPLACED = auto()  # the table has another link, with which this page gets its place back
    OLDER = auto()  # this page must reload
    NEWER = auto()  # the hub's page must
    BROKEN = auto()  # see `fault`
    MOVED = auto()  # to another tab


class PersonView(NamedTuple):
    """A seat or a watcher. Commands name a person by `key`. In a view, only people have one."""

    key: str = ""
    name: str = ""
    avatar: str = ""
    rating: int = 0
    level: int | None = None  # a computer's
    is_here: bool = False
    is_ready: bool = False
    wants_pause: bool = False
    wants_seat: bool = False  # a watcher who is in line for one
    is_me: bool = False
    is_hub: bool = False
    player_id: str = ""
    replaces: str = ""  # until the next deal: the key whose score came with this seat

    @property
    def is_empty(self) -> bool:
        return not self.key and self.level is None

    @property
    def is_person(self) -> bool:
        return bool(self.key) and self.level is None

    @property
    def is_away(self) -> bool:
        return self.is_person and not self.is_here


class PartyNews(Enum):
    ARRIVED = auto()
    AWAITED = auto()  # all the others are ready
    RESULT = auto()


class PartyView(NamedTuple):
    standing: Standing
    status: Status  # of the line to the hub; for the hub, of its carrier
    route: Route | None
    link_code: str  # what follows `#join=`
    is_hub: bool  # this page runs the table, and may use the opener's commands
    is_hub_here: bool = False
    game: Game | None = None  # of the next round. None until the hub has said
    options: Options | None = None
    seats: tuple[PersonView, ...] = ()  # for the next round
    watchers: tuple[PersonView, ...] = ()
    seat: int | None = None  # this page's place in `seats`
    players: tuple[PersonView, ...] = ()  # by seat in the round that is shown
    sheet: ScoreSheet = new_sheet(0)  # by place in `players`, or before the first round in `seats`
    plays: bool = False  # this page has a seat in the round that is shown
    round_id: str = ""  # in the history
    is_between_rounds: bool = True
    is_dealing: bool = False  # all are ready, and the seed is being agreed
    is_rated: bool = False  # the round that is shown
    allows_watchers: bool = False
    can_watch: bool = False
    winner_stays: bool = False
    can_pause: bool = False
    is_paused: bool = False  # by agreement
    is_resuming: bool = False  # for the last 3 s of that
    takeover_in: int | None = None  # seconds, in steps of ten; 0 once it can be done
    was_taken_over: bool = False  # the round that is shown ended for that reason
    claim: Claim | None = None  # as in a duel, when the round is one
    claim_in_seconds: int = 0
    leaving: Leaving = Leaving.FREE
    fault: Problem | None = None

    @property
    def has_chat(self) -> bool:
        return self.standing in (Standing.SEATED, Standing.WATCHING)

    @property
    def terms(self) -> MatchRules:
        return self.sheet.rules
