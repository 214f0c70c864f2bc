"""Finished games. They live in a database, which the start of the page never opens.

The database answers later, and a page may close first. So a game waits as a document until it has arrived.
"""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any, NamedTuple, Protocol

from ..core.errors import N_, Problem
from ..core.fields import field
from ..core.records import Record
from ..formats.finished import (
    RATING_SCORES,
    UNCONFIRMED,
    FinishedGame,
    Summary,
    is_superseded,
    parse_summary,
    summarise,
    summary_json,
)
from ..formats.json_text import compact, parse_json
from ..formats.records import read_record, record_json
from ..stats.rating import Rating
from .documents import Documents, Prefs, StorageFailed, Trouble
from .profile import Profile

FORMAT = 2
WAITING = "finished:"
SUMMARIES, RECORDS = "summaries", "records"  # the database's tables


class StoredGame(NamedTuple):
    """The record stays text until somebody opens it."""

    summary: Summary
    record: str


def to_store(game: FinishedGame, ended: int) -> StoredGame:
    return StoredGame(summarise(game, ended), compact(record_json(game.record)))


def summary_text(summary: Summary) -> str:
    return compact({"format": FORMAT if summary.is_later else 1} | summary_json(summary))


def read_summary(text: object) -> Summary | None:
    """None for a row that is damaged, or was written by a newer release."""
    try:
        data = parse_json(text) if isinstance(text, str) else None
        return parse_summary(data) if field(data, "format", int) in (1, FORMAT) else None
    except (ValueError, Problem):
        return None


def stored_json(game: StoredGame) -> dict[str, Any]:
    return {"summary": summary_json(game.summary), "record": game.record}


def parse_stored(data: object) -> StoredGame:
    return StoredGame(parse_summary(field(data, "summary", dict)), field(data, "record", str))


def counted(rating: Rating, games: Iterable[Summary]) -> Rating:
    """The rating after those of these games that are rated, oldest first."""
    return rating.after_all(
        (game.id, game.opponent_rating, RATING_SCORES[game.outcome])
        for game in sorted(games, key=lambda game: (game.ended, game.id))
        if game.rated and game.opponent_rating is not None
    )


class Database(Protocol):
    """Two tables of texts by game id. Each method may raise StorageFailed."""

    async def rows(self, table: str, span: tuple[str, str] | None = None) -> list[tuple[Any, Any]]: ...
    async def add(self, games: Iterable[tuple[str, str, str]]) -> None: ...
    async def remove(self, ids: Iterable[Any]) -> None: ...


class Contents(NamedTuple):
    games: list[Summary]  # newest first
    unreadable: dict[Any, Any]  # rows by key


class History:
    """`spawn` runs a coroutine in the background."""

    def __init__(
        self, documents: Documents, database: Database, spawn: Callable[[Coroutine[Any, Any, None]], object]
    ) -> None:
        self._documents, self._database, self._spawn = documents, database, spawn
        self._prefs, self._profile = Prefs(documents), Profile(documents)
        # Reading every record would take too long, so one is known to be damaged only once it was needed.
        self.damaged_records: set[str] = set()

    def add(self, game: FinishedGame, in_place_of: str = "") -> None:
        """Keeps the game and moves the rating, once for each id. On return its save can be deleted."""
        stored = to_store(game, self._documents.clock())
        self._profile.set_standing(counted(self._profile.standing(), [stored.summary]))
        if not self._documents.get(WAITING + game.id, parse_stored):
            # The page may close before the database has answered, so what is left to do is written down.
            task = {"replaces": in_place_of} if in_place_of else {}
            self._documents.put(WAITING + game.id, stored_json(stored) | task, parse_stored)
        self._prefs.set("has_history", True)
        self._spawn(self._store_waiting())

    async def store(self, games: list[StoredGame]) -> None:
        """Raises StorageFailed, and then has stored none of them."""
        await self._database.add((game.summary.id, summary_text(game.summary), game.record) for game in games)

    async def load(self) -> Contents:
        await self._store_waiting()
        games, unreadable = {game.summary.id: game.summary for game in self._waiting()}, {}
        for key, text in await self._rows(SUMMARIES):
            if (summary := read_summary(text)) and key not in self.damaged_records:
                games[summary.id] = summary
            elif isinstance(key, str | int):
                unreadable[key] = text
                self._documents.report(Trouble.DAMAGED)
        if games and not self._prefs.get("has_history", False):
            self._prefs.set("has_history", True)
        standing = (game for id, game in games.items() if not is_superseded(id, games))
        return Contents(sorted(standing, key=lambda game: (-game.ended, game.id)), unreadable)

    async def record_texts(self, ids: list[str]) -> dict[str, str]:
        """The stored records from the lowest of these ids to the highest, and those that still wait."""
        texts = {game.summary.id: game.record for game in self._waiting()}
        if missing := [id for id in ids if id not in texts]:
            for key, text in await self._rows(RECORDS, (min(missing), max(missing))):
                if isinstance(key, str):
                    texts[key] = text if isinstance(text, str) else compact(text)
        return texts

    async def record(self, id: str) -> Record:
        """Raises Problem if it cannot be read."""
        text = (await self.record_texts([id])).get(id)
        if text is None:
            raise Problem(N_("The moves of this game could not be read from storage."))
        try:
            return read_record(text.encode(errors="replace"))
        except Problem:
            self.damaged_records.add(id)
            self._documents.report(Trouble.DAMAGED)
            raise

    async def remove(self, ids: list[Any]) -> None:
        """Raises StorageFailed."""
        for id in set(ids) & set(self._documents.names(WAITING)):
            self._documents.delete(WAITING + id, parse_stored)
        await self._database.remove([*ids, *(f"{id}{UNCONFIRMED}" for id in ids)])
        self.damaged_records.difference_update(ids)

    def _waiting_values(self) -> list[dict[str, Any]]:
        found = [self._documents.get(WAITING + id, parse_stored) for id in self._documents.names(WAITING)]
        return [document.value for document in found if document]

    def _waiting(self) -> list[StoredGame]:
        return [*map(parse_stored, self._waiting_values())]

    async def _store_waiting(self) -> None:
        if values := self._waiting_values():
            games = [*map(parse_stored, values)]
            replaced = [str(value["replaces"]) for value in values if "replaces" in value]
            try:
                await self.store(games)
                if replaced:
                    await self.remove(replaced)
            except StorageFailed as failed:
                self._documents.report(failed.trouble)
                return
            for game in games:
                self._documents.delete(WAITING + game.summary.id, parse_stored)

    async def _rows(self, table: str, span: tuple[str, str] | None = None) -> list[tuple[Any, Any]]:
        try:
            return await self._database.rows(table, span)
        except StorageFailed as failed:
            self._documents.report(failed.trouble)
            return []
