"""One page at a party: it joins the hub or the guest to its links, to the room's notes and to storage.

After each call, carry out what `take_events_at` returns. Screens read `view`, and nothing else.
"""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from ...formats.table_link import TableLink
from ...play.match import File
from ...play.race import Race
from ..events import Do, Json, Machine
from ..routes import Closed, Opened, Received
from ..sealed import invitation
from ..sealed.visit import Platform
from ..view import Status
from .guest import Guest
from .hub import Hub
from .leader import taken_over
from .links import Links, OnLink
from .member import Memory
from .party_view import party_view, standing_of, takeover_in
from .saved import SavedParty, party_json, progress_json
from .terms import Term, latest_term
from .view import PartyNews, PartyView, Standing

_TICK_MS, _RESTING_MS = 100, 500
_SAVE_CLOCK_MS = 2000
_LAST_WORDS_MS = 1000
_MEETING_MS = 10_000  # a page that has just come waits this long before it calls the hub absent


class Store(NamedTuple):
    """The whole save, or a patch that is laid over it."""

    document: Json
    is_patch: bool = False


PartyEvent = OnLink | Store | File | PartyNews | Do


class Party(Machine[PartyEvent]):
    """`random()` returns 32 random hexadecimal digits."""

    def __init__(
        self, saved: SavedParty, platform: Platform, webrtc: bool, random: Callable[[], str]
    ) -> None:
        super().__init__()
        self._saved, self._platform, self._random = saved, platform, random
        self.key, self.term, self._own_term = saved.key.fingerprint, saved.term, saved.own_term
        self.links = Links(platform, saved, webrtc, random)
        self.member = self._new_member(saved.memory, platform.now(), recalls=saved.is_stored)
        self.is_shown = self.has_moved = self.is_closed = False
        self._close_at, self._stored_at = inf, -inf
        self._stored: object = None
        self._stored_rows, self._stored_drafts = 0, 0
        self._noted: object = None
        self._read: object = None
        self._opened_at = platform.now()
        self._company: set[str] = set()
        self._is_awaited = False
        self._missed_since: float | None = None

    @property
    def is_usable(self) -> bool:
        return not (self.has_moved or self.is_closed) and self._close_at == inf

    @property
    def due_at(self) -> float:
        return self.links.due_at

    async def work(self) -> None:
        """Await it whenever `due_at` has come, and never twice at once."""
        await self.links.work()

    @property
    def tick_ms(self) -> int:
        round = self.member.round
        is_busy = (round and not round.result and not round.is_halted) or self.links.keys
        return _TICK_MS if is_busy else _RESTING_MS

    def saved(self) -> SavedParty:
        return self._saved._replace(
            link=self.links.table_link,
            former_links=tuple(self.links.former_codes),
            term=self.term,
            own_term=self._own_term,
            memory=self.member.memory(),
        )

    def tick(self, now: float) -> None:
        if self.has_moved or self.is_closed:
            return
        member, links = self.member, self.links
        links.tick(now)
        member.tick(now)
        for key in links.keys:
            if member.is_silent(key):
                links.report_silence(key, now)
        self._watch(now)
        # Storage is slow, so it is written here, and not between a move and its drawing.
        self._store(now)
        if self.is_usable and not self.is_shown and self._is_done():
            self._put_away(now)
        if now >= self._close_at and links.visit.has_left(now):
            self._close()

    def file_result(self, now: float) -> None:
        """A screen asks for this before it is shown, when a whole `tick` would put the table away."""
        if not (self.has_moved or self.is_closed):
            self.member.tick(now)

    def take_texts(self, now: float) -> list[PartyEvent]:
        """As `take_events_at`, but only what keeps the round's messages moving."""
        if not (self.has_moved or self.is_closed):
            self._hear_links(now)
            for key, text in self.member.take_texts(now):
                self.links.send(key, text)
            self._hear_links(now)
        return self.take_events()

    def take_events_at(self, now: float) -> list[PartyEvent]:
        if self.has_moved or self.is_closed:
            return self.take_events()
        self._follow_terms(now)
        events = self.take_texts(now)
        self._follow_terms(now)
        self._tell_news()
        self.member.has_news = False
        return events + self.take_events()

    def view(self, now: float) -> PartyView:
        member, links, hub = self.member, self.links, self.term.hub
        standing = Standing.CLOSED if self.term.is_closed else standing_of(member)
        view = PartyView(
            Standing.MOVED if self.has_moved else standing, links.status, None, links.code, True, True
        )
        if isinstance(member, Guest):
            is_heard, since = member.wire.is_heard(now), self._missed_since
            waiting = Status.WAITING if links.status is Status.CONNECTED else links.status
            is_meeting = member.wire.heard_at == -inf and now - self._opened_at < _MEETING_MS
            if is_meeting and waiting is Status.WAITING:
                waiting, since = Status.CONNECTING, None
            if not (is_heard or self.has_moved) and links.is_replaced:
                view, since = view._replace(standing=Standing.REPLACED), None
            view = view._replace(
                status=Status.CONNECTED if is_heard else waiting,
                route=links.route(hub),
                is_hub=False,
                is_hub_here=is_heard,
                takeover_in=None if since is None or is_heard else takeover_in(member, now - since),
            )
        return party_view(view, member, hub)

    # What the player and the page do

    def show(self, now: float) -> None:
        self.is_shown = True
        self.member.set_attended(True)
        if self.member.me.is_leaving:
            self.member.wish(is_leaving=False, wants_seat=True)

    def hide(self, now: float) -> None:
        self.is_shown = False
        self.member.set_attended(False)
        if self.has_moved:
            self._close()

    def leave(self, now: float) -> None:
        """Gives up a round in play, and the place at the table."""
        self.member.give_up(now)
        self.member.wish(is_leaving=True, wants_seat=False, watches=False, call=0)

    def close_table(self, now: float) -> None:
        if isinstance(self.member, Hub):
            self.member.close_table()
            self.term = self.term._replace(is_closed=True)

    def replace_link(self, now: float) -> None:
        if isinstance(hub := self.member, Hub) and self.links.status is Status.CONNECTED:
            self.links.replace_table_link([key for key in self.links.keys if hub.roster.person(key)], now)
            self._store(now)

    def open_link(self, link: TableLink, now: float) -> None:
        """The player has opened a link to this table, which may be a newer one."""
        self.links.move_to(link, now, for_good=self.links.is_replaced)

    def take_over(self, now: float) -> None:
        if self.is_usable and not self.term.is_closed and self.view(now).takeover_in == 0:
            number = self.term.number + 1
            self._change_term(
                self.term._replace(number=number, hub=self.key), taken_over(self.member, number), now
            )

    def step_aside(self, now: float) -> None:
        """Another tab has opened this table."""
        self.has_moved = True
        self.links.close()
        self._events += [OnLink(key, Do.CLOSE) for key in self.links.keys]
        if self.member.round:
            self.member.round.is_halted = True
        if not self.is_shown:
            self._close()

    def save(self, now: float, is_whole: bool = False) -> None:
        self._stored_at = -inf
        self._stored = None if is_whole else self._stored
        self._store(now)

    def _new_member(self, memory: Memory, now: float, recalls: bool = False) -> Hub | Guest:
        if self.term.hub == self.key:
            return Hub(self.key, memory, self._random, now, recalls)
        return Guest(self.key, self.term.hub, memory, self._random, now)

    def _hear_links(self, now: float) -> None:
        member = self.member
        for each in self.links.take_events_at(now):
            match each.event:
                case Received(text):
                    member.receive(each.key, text, now)
                case Opened():
                    member.connect(each.key, now)
                case Closed():
                    member.disconnect(each.key)
                case _:
                    self._events.append(each)
        member.is_reached = self.links.status is Status.CONNECTED

    def _follow_terms(self, now: float) -> None:
        member, notes = self.member, self.links.visit.notes
        found = [note for note in notes.found.values() if note.kind == invitation.HUB_KIND]
        if self.links.visit.is_reached and found != self._read:
            self._read, term = found, latest_term(self.term, found, self.key)
            if term.hub != self.term.hub:
                # What this page led or followed was the old hub's. The new one says what stands.
                self._change_term(term, member.memory()._replace(roster_mark=""), now)
                return
            self.term = term
        facts = member.roster, self.term, notes
        if facts == self._noted:
            return
        if member.roster:
            self.term = self.term.with_heirs_of(member.roster)
        self._noted = member.roster, self.term, notes
        if isinstance(member, Hub):
            self._own_term = self.term
            notes.put(invitation.KIND, None)
        if self._own_term:
            notes.put(invitation.HUB_KIND, self._own_term.body)

    def _change_term(self, term: Term, memory: Memory, now: float) -> None:
        old, self.term = self.member, term
        self.links.change_hub(term.hub)
        self._hear_links(now)
        self.member = member = self._new_member(memory, now)
        member.chat, member.is_visible, member.finished = old.chat, old.is_visible, old.finished
        self._missed_since = None
        self._store(now)

    def _watch(self, now: float) -> None:
        # Asking for a witness makes the page ping its servers, so it asks only while somebody is missed.
        member, race = self.member, self.member.round
        if isinstance(race, Race) and member.partner:
            asks = race.paused and member.witness.has_stayed and not race.has_ended
            member.watch(self.links.gone_since(member.partner, now) if asks else None, now)
        is_missed = isinstance(member, Guest) and self.is_shown and not member.wire.is_heard(now)
        self._missed_since = self.links.missed_since(self.term.hub, now) if is_missed else None

    def _tell_news(self) -> None:
        member, roster = self.member, self.member.roster
        if member.finished:
            self._events += [*map(File, member.finished), PartyNews.RESULT]
            member.finished.clear()
        others = [each for each in roster.seats if each.is_person and each.key != self.key] if roster else []
        company = {each.key for each in others if each.is_here}
        if roster and roster.is_between_rounds and company - self._company:
            self._events.append(PartyNews.ARRIVED)
        is_seated = standing_of(member) is Standing.SEATED
        is_late = roster is not None and is_seated and member.me.call != roster.call
        is_awaited = is_late and bool(company) and all(each.is_ready for each in others if each.is_here)
        if is_awaited and not self._is_awaited:
            self._events.append(PartyNews.AWAITED)
        self._company, self._is_awaited = company, is_awaited

    def _store(self, now: float) -> None:
        member, round, date = self.member, self.member.round, self._platform.date()
        if not self.is_usable:
            return
        facts = self.links.code, self.term, member.roster, member.me, member.filed, member.fault, round
        rows, drafts = len(member.journal), len(round.log.drafts) if round else 0
        is_due = (round and not (round.result or round.paused)) or self._stored_at == -inf
        has_moved = (rows, drafts) != (self._stored_rows, self._stored_drafts)
        if facts != self._stored:
            self._events.append(Store(party_json(self.saved(), date)))
        elif not (has_moved or (is_due and now - self._stored_at >= _SAVE_CLOCK_MS)):
            return
        elif not member.fault and (progress := member.progress(self._stored_rows)):
            self._events.append(Store({"round": progress_json(progress, date)}, is_patch=True))
        self._stored, self._stored_at = facts, now
        self._stored_rows, self._stored_drafts = len(member.journal), drafts

    def _is_done(self) -> bool:
        """Whether nobody needs this page any more, now that its player is elsewhere."""
        member, round = self.member, self.member.round
        if self.term.is_closed or standing_of(member) not in (Standing.SEATED, Standing.WATCHING):
            return True
        return isinstance(member, Guest) and (member.seat is None or not round or round.result is not None)

    def _put_away(self, now: float) -> None:
        if self.term.is_closed or standing_of(self.member) is Standing.CLOSED:
            self._events.append(Do.FORGET)
        self._close_at = now + _LAST_WORDS_MS
        self.links.visit.leave(now)

    def _close(self) -> None:
        self.is_closed = True
        self.links.close()
        self._events.append(Do.CLOSE)
