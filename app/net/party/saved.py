"""A party as one JSON document. While only its round goes on, a small patch is added to that."""

from typing import NamedTuple

from ...core.actions import Action
from ...core.errors import N_, Problem
from ...core.fields import field, hex_text, listed, optional, whole, wrong
from ...core.game import Game
from ...core.setup import RULES_VERSION
from ...formats.nickname import clean_nickname
from ...formats.table_link import TableLink, parse_link
from ...play.log import START, Log
from ..events import Json
from ..messages import MAX_SENT_TIME
from ..saved_table import KEPT_MS, key_json, parse_key
from ..sealed.crypto import KeyPair, is_fingerprint
from .journal import parse_row
from .member import Memory, Progress
from .messages import FIELDS, Me
from .roster import Deal, checked, parse_roster, place_of, roster_json
from .terms import Term, read_term

FORMAT = 1
_DAY_MS = 86_400_000


class SavedParty(NamedTuple):
    """`own_term` is the last in which this page was the hub. Its note leads others on to the next."""

    link: TableLink
    key: KeyPair
    term: Term
    memory: Memory
    own_term: Term | None = None
    is_stored: bool = False
    former_links: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return self.link.table_id

    @property
    def is_hub(self) -> bool:
        return self.term.hub == self.key.fingerprint

    @property
    def unfinished(self) -> Game | None:
        """The game, if the first screen should offer a way back to this table."""
        roster, me = self.memory.roster, self.key.fingerprint
        if not roster or self.term.is_closed or self.memory.me.is_leaving:
            return None
        return roster.game if self.is_hub or place_of(me, roster.seats) is not None else None


def party_json(party: SavedParty, date: int) -> Json:
    """`date` is in ms since 1970."""
    memory = party.memory
    return {
        "format": FORMAT,
        "rules": RULES_VERSION,
        "link": party.link.code,
        "former_links": list(party.former_links),
        "key": key_json(party.key),
        "term": _term_json(party.term),
        "own_term": party.own_term and _term_json(party.own_term),
        "private": memory.private,
        "me": memory.me._asdict(),
        "roster": memory.roster and roster_json(memory.roster),
        "roster_mark": memory.roster_mark,
        "has_drawn": memory.has_drawn,
        "filed": memory.filed,
        "round": memory.progress and progress_json(memory.progress, date),
        "expires": date + (KEPT_MS if memory.roster else _DAY_MS),
        "at_rest": not party.unfinished,
        "rests_from": date + _DAY_MS,
    }


def progress_json(progress: Progress, date: int) -> Json:
    """Only the rows are a list, since a patch adds to a list, and replaces a text."""
    return {
        "rows": progress.rows,
        "promises": " ".join(map(str, progress.promises)),
        "drafts": ",".join(f"0 {time} {action}" for time, action in progress.drafts),
        "time": progress.time,
        "mark": progress.mark,
        "date": date,
    }


def parse_party(data: Json, date: int = 0) -> SavedParty:
    """Raises Problem for a document that is damaged, or that a newer release has written."""
    if (field(data, "format", int), field(data, "rules", int)) != (FORMAT, RULES_VERSION):
        raise Problem(N_("This table was saved by another version of the game."))
    roster = parse_roster(found) if (found := optional(data, "roster", dict)) else None
    round = optional(data, "round", dict)
    me = Me(**checked(field(data, "me", dict), {name: FIELDS[name] for name in Me._fields}))
    memory = Memory(
        field(data, "private", str, hex_text(32)),
        me._replace(name=clean_nickname(me.name)),
        roster,
        field(data, "roster_mark", str, FIELDS["mark"]),
        _parse_progress(round, roster.deal, date) if round and roster and roster.deal else None,
        field(data, "has_drawn", bool),
        field(data, "filed", str, str.isprintable),
    )
    party = SavedParty(
        parse_link(field(data, "link", str)),
        parse_key(listed(data, "key", str)),
        _parse_term(field(data, "term", dict)),
        memory,
        _parse_term(own) if (own := optional(data, "own_term", dict)) else None,
        is_stored=True,
        former_links=tuple(listed(data, "former_links", str) if "former_links" in data else ()),
    )
    if party.is_hub and not roster:
        raise wrong("roster", None)
    return party


def _term_json(term: Term) -> Json:
    return term.body | {"hub": term.hub}


def _parse_term(data: Json) -> Term:
    if term := read_term(field(data, "hub", str, is_fingerprint), data):
        return term
    raise wrong("term", data.get("term"))


def _parse_progress(data: Json, deal: Deal, date: int) -> Progress:
    players, rows, text = len(deal.players), list(listed(data, "rows", str)), field(data, "promises", str)
    try:
        promises = [int(each) for each in text.split()]
    except ValueError:
        promises = []
    if len(promises) != players or not FIELDS["promises"](promises):
        raise wrong("promises", text)
    log = Log(players)
    for row in rows:
        log.append(*parse_row(row, players))
    for seat, promise in enumerate(promises):
        log.promise(seat, promise)
    drafted = [row for row in field(data, "drafts", str).split(",") if row][: log.limit]
    drafts: list[tuple[int, Action]] = [parse_row(row, players)[1:] for row in drafted]
    time = field(data, "time", int, whole(START))
    if deal.game.has_own_boards:  # its clock runs on while the page is closed
        time += max(date - field(data, "date", int), 0)
    mark = field(data, "mark", str, FIELDS["mark"])
    return Progress(rows, promises, drafts, min(time, MAX_SENT_TIME // 2), mark)
