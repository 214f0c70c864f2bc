"""A party in this page. It does the I/O that `net.party` asks for, and is all that screens see of it."""

from collections import deque
from collections.abc import Callable
from functools import partial

from js import document, window

from ...core.actions import CLAIM
from ...core.game import Game, Options
from ...formats.table_link import parse_link
from ...net.events import Do
from ...net.party import seat_plan
from ...net.party.growing import grown
from ...net.party.hub import Hub
from ...net.party.links import OnLink
from ...net.party.party import Party, PartyEvent, Store
from ...net.party.roster import Roster
from ...net.party.saved import SavedParty
from ...net.party.view import PartyNews, PartyView, PersonView
from ...net.sealed.visit import Platform
from ...play.match import File
from ...play.round import Round
from ...play.score_sheet import MatchRules
from ...play.seats import Hand
from ..kit.dom import Shown, now, random_hex
from ..kit.local import prefs
from ..kit.pacing import Ticker
from ..kit.scope import Scope, Watchers
from ..storage import duels
from ..storage import parties as stored
from ..storage.player import history, profile
from .channel import has_webrtc
from .holding import hold
from .party_channels import PartyChannels
from .room import OpenRoom
from .seating import Runner
from .tabs import join_tabs

OnNews = Callable[["OpenParty", PartyNews], object]

# The open parties of this page, by their tables' ids.
parties: dict[str, "OpenParty"] = {}


class OpenParty(Scope):
    """It closes by itself once it is hidden and nobody needs it. A hub's stays open."""

    def __init__(self, saved: SavedParty, on_news: OnNews) -> None:
        super().__init__()
        self.id, self._on_news, self._watchers = saved.id, on_news, Watchers()
        self._pending: deque[PartyEvent] = deque()
        self._is_updating = False

        def make(platform: Platform) -> Party:
            return Party(saved, platform, has_webrtc(), lambda: random_hex(16))

        self._runner = Runner(self, saved.link.venue, make, self._pass_on)
        self._party = party = self._runner.worker
        self._channels = PartyChannels(self, party.links, self._pass_on)
        self.chat = party.member.chat
        self.chat.is_muted = not prefs.get("chat", True)
        self._ticker = Ticker(self, lambda: self._do(party.tick))
        if closing := parties.get(self.id):
            closing.close()
        parties[self.id] = self
        self.on_close(lambda: parties.pop(self.id))
        self.listen(document, "visibilitychange", lambda event: self._follow_visibility())
        self.listen(
            window, "pagehide", lambda event: self._do(party.save, lambda _: self._channels.hang_up())
        )
        join_tabs(self, f"seat/{party.key}", lambda text: self._do(party.step_aside))("mine")
        hold(self, self.id, lambda: party.is_usable)
        self._introduce()
        party.hide(now())
        self._follow_visibility()

    @property
    def round(self) -> Round | None:
        return self._party.member.round

    @property
    def is_shown(self) -> bool:
        return self._party.is_shown

    @property
    def is_usable(self) -> bool:
        return self._party.is_usable

    @property
    def unfinished(self) -> Game | None:
        return self._party.saved().unfinished if self.is_usable else None

    def watch(self, scope: Scope, on_change: Callable[[], object]) -> None:
        """Calls `on_change` after each tick and all news, whether or not anything has changed."""
        self._watchers.add(scope, on_change)

    def follow(self, scope: Scope, show: Callable[[PartyView], object]) -> None:
        """Calls `show` now, and whenever the view has changed."""
        shown = Shown(show)
        self.watch(scope, lambda: shown(self.view))
        shown(self.view)

    # What anybody does

    def show(self) -> None:
        self._introduce()
        self._do(self._party.show)

    def hide(self) -> None:
        self._do(self._party.hide)

    def open_link(self, code: str) -> None:
        self._do(partial(self._party.open_link, parse_link(code)))

    def introduce(self) -> None:
        self._introduce()
        self.update()

    def set_ready(self, is_ready: bool) -> None:
        self._party.member.set_ready(is_ready)
        self.introduce()

    def set_wants_seat(self, wants_seat: bool) -> None:
        self._party.member.wish(wants_seat=wants_seat, watches=True)
        self.update()

    def start_watching(self) -> None:
        self._party.member.wish(watches=True)
        self.update()

    def set_wants_pause(self, wants_pause: bool) -> None:
        self._party.member.set_wants_pause(wants_pause)
        self.update()

    def hold(self, hand: Hand | None) -> None:
        self._party.member.hold(hand, now())
        self.send_moves()

    def react(self, reaction: str) -> None:
        self._do(partial(self._party.member.react, reaction))

    def say(self, text: str) -> None:
        """Raises Problem."""
        self._do(partial(self._party.member.say, text))

    def claim(self) -> None:
        if self.round:
            self._do(partial(self.round.play, CLAIM))

    def take_over(self) -> None:
        self._do(self._party.take_over)

    def step_out(self) -> None:
        """Gives up a round in play, and keeps the seat."""
        self._do(self._party.member.give_up, self._party.save)

    def leave(self) -> None:
        """For good. A hub closes the table instead."""
        self._do(self._party.close_table if self.view.is_hub else self._party.leave, self._party.save)

    # What the hub's player does

    def add_seat(self) -> None:
        self._change(seat_plan.with_seat)

    def add_computer(self, level: int) -> None:
        self._change(seat_plan.with_seat, PersonView(random_hex(15), level=level, is_here=True))

    def set_level(self, seat: int, level: int) -> None:
        self._change(seat_plan.with_level, seat, level)

    def remove_seat(self, seat: int) -> None:
        self._change(seat_plan.without_seat, seat)

    def send_away(self, key: str) -> None:
        if key != self._party.key:
            self._change(seat_plan.sent_away, key)

    def hand_seat_over(self, old_key: str, new_key: str) -> None:
        self._change(seat_plan.handed_over, old_key, new_key)

    def replace_link(self) -> None:
        self._do(self._party.replace_link)

    def set_game(self, game: Game, options: Options) -> None:
        self._change(seat_plan.with_game, game, options)

    def set_terms(self, terms: MatchRules) -> None:
        self._change(seat_plan.with_rules, terms)

    def new_match(self) -> None:
        self._change(seat_plan.with_new_match)

    def allow_watchers(self, is_allowed: bool) -> None:
        self._change(lambda roster: roster._replace(allows_watchers=is_allowed))

    def set_winner_stays(self, winner_stays: bool) -> None:
        self._change(lambda roster: roster._replace(winner_stays=winner_stays))

    def close_table(self) -> None:
        self._do(self._party.close_table, self._party.save)

    # Carrying out

    def file_result(self) -> None:
        self._party.file_result(now())
        self._pending += self._party.take_events_at(now())
        while self._pending and not isinstance(self._pending[0], PartyNews):
            self._carry_out(self._pending.popleft())

    def send_moves(self) -> None:
        """The quick part of `update`, for between a move and its drawing."""
        self._pending += self._party.take_texts(now())
        while self._pending and isinstance(self._pending[0], OnLink):
            self._carry_out(self._pending.popleft())
        self._runner.wake()

    def update(self) -> None:
        """Carries out what the party asks for, and tells the screens. They may call back meanwhile."""
        self._pending += self._party.take_events_at(now())
        self.view = self._party.view(now())
        if self._is_updating:
            return
        self._is_updating = True
        try:
            while self._pending and not self.closed:
                self._carry_out(self._pending.popleft())
        finally:
            self._is_updating = False
        self._runner.wake()
        self._ticker.set_pace(self._party.tick_ms)
        self._watchers.tell()

    def _pass_on(self) -> None:
        """Most messages are beats, of which no screen needs to hear. But a hidden tab has few ticks."""
        self.send_moves()
        if self._party.member.has_news or document.hidden:
            self.update()

    def _do(self, *steps: Callable[[float], object]) -> None:
        for step in steps:
            step(now())
        self.update()

    def _change(self, how: Callable[..., Roster], *arguments: object) -> None:
        if isinstance(hub := self._party.member, Hub):
            hub.change(how, *arguments)
            self.update()

    def _introduce(self) -> None:
        self._party.member.wish(
            name=profile.name(),
            avatar=profile.avatar(),
            player_id=profile.player_id(),
            rating=profile.rating(),
        )

    def _follow_visibility(self) -> None:
        self._party.member.is_visible = not document.hidden
        self._do(self._party.save)  # a phone may end a hidden page without another word

    def _carry_out(self, event: PartyEvent) -> None:
        match event:
            case OnLink():
                self._channels.carry_out(event)
            case Store():
                if not stored.store(self.id, event) and event.is_patch:
                    self._party.save(now(), is_whole=True)
            case File(game):
                history.add(game)
            case PartyNews():
                self._on_news(self, event)
            case Do.FORGET:
                stored.forget(self.id)
            case Do.CLOSE:
                self.close()


def open_party(id: str, on_news: OnNews) -> OpenParty | None:
    """The one that is open, or else the stored one. Raises Problem if that cannot be read."""
    if id in parties and parties[id].is_usable:
        return parties[id]
    saved = stored.load(id)
    return OpenParty(saved, on_news) if saved else None


def grow(room: OpenRoom, on_news: OnNews) -> OpenParty:
    """Closes a room that `can_grow` or `has_grown`, and goes on at the same link."""
    room.file_result()
    saved, old_chat = grown(room.machine), room.chat
    room.suspend()
    party = OpenParty(saved, on_news)
    party.chat.lines, party.chat.count = old_chat.lines, old_chat.count
    duels.forget(room.id)
    return party


def unfinished_parties() -> list[tuple[str, Game]]:
    """By id, newest first."""
    return [(each.id, game) for each in stored.unsettled_parties() if (game := each.unfinished)]
