"""Whole parties in simulated browsers, which begin as duels and meet on a carrier in memory."""

import json
from functools import partial

from patience_duel.app.core.actions import DRAW
from patience_duel.app.formats.table_link import parse_link, table_id
from patience_duel.app.games.battle import BATTLE
from patience_duel.app.net.events import Do
from patience_duel.app.net.party import seat_plan
from patience_duel.app.net.party.growing import grown
from patience_duel.app.net.party.party import Party, Store
from patience_duel.app.net.party.saved import parse_party
from patience_duel.app.net.party.view import PersonView, Standing
from patience_duel.app.net.sealed.visit import Platform
from patience_duel.app.play.match import File
from patience_duel.app.store.saves import patched

from tests.net.browsers import Browser
from tests.net.plain_crypto import finish


class PartyBrowser(Browser):
    """`saves` has its party's document as it was after each write."""

    def __init__(self, internet, name):
        super().__init__(internet, name)
        self.party, self.saves = None, []

    @property
    def view(self):
        return self.party.view(self.internet.now) if self.party else super().view

    @property
    def member(self):
        return self.party.member

    @property
    def round(self):
        return self.member.round

    def stands(self, standing):
        self.internet.until(lambda: self.party and self.view.standing is standing)
        return self

    def grow(self):
        saved = grown(self.room)
        self.do(self.room.suspend)
        del self.storage[table_id(self.code)]
        return self._open_party(saved)

    def open(self, code=None, shown=True):
        if not self.saves:
            return super().open(code, shown)
        self.close()
        self._open_party(parse_party(self.saves[-1], self.internet.date()))
        if code:
            self.do(partial(self.party.open_link, parse_link(code)))
        return self

    def close(self):
        if self.party:
            self.do(self.party.save)
            self.crash()
        super().close()

    def crash(self):
        self.party.links.close()
        self.party = None

    def change(self, how, *arguments):
        self.member.change(how, *arguments)
        self.do()

    def add_computer(self, level=5):
        self.change(seat_plan.with_seat, PersonView(self.internet.token()[:30], level=level, is_here=True))

    def wish(self, **wishes):
        self.member.wish(**wishes)
        self.do()
        return self

    def play(self, action):
        if not self.party:
            return super().play(action)
        bounce = self.round.play(action, self.internet.now)
        self.do()
        return bounce

    def step(self):
        now = self.internet.now
        if not self.party:
            super().step()
            if self.room and self.view.must_grow:
                self.grow()
        elif now >= self._tick_at:
            self._tick_at = now + self.party.tick_ms
            self.do(self.party.tick)
        elif now >= self.party.due_at:
            self.do()

    def do(self, *steps):
        if not self.party:
            super().do(*steps)
            return
        now = self.internet.now
        for step in steps:
            step(now)
        self._carry_out_party()
        while self.party and now >= self.party.due_at:
            finish(self.party.work())
            self._carry_out_party()

    def store(self, change):
        document = json.loads(json.dumps(change.document))
        self.saves.append(patched(self.saves[-1], document) if change.is_patch else document)

    def _open_party(self, saved):
        net = self.internet
        platform = Platform(net.crypto, self._open_carrier, lambda: net.now, net.date, lambda: None)
        self.party, self._tick_at = Party(saved, platform, False, net.token), net.now
        self.member.wish(name=self.name, rating=1200)
        self.do(self.party.show, self.party.save)
        return self

    def _carry_out_party(self):
        for event in self.party.take_events_at(self.internet.now):
            self.events.append(event)
            if isinstance(event, File):
                self.history.append(event.game)
            elif isinstance(event, Store):
                self.store(event)
            elif event is Do.FORGET:
                self.saves.clear()
            elif event is Do.CLOSE:
                self.party = None


def names(people):
    return [each.name for each in people]


def seated(net, people=3, computers=0, game=BATTLE):
    """The first has opened the table."""
    hub = PartyBrowser(net, "Anna").invite(game).grow()
    for _ in range(people - 2):
        hub.change(seat_plan.with_seat)
    names = ["Ben", "Cleo", "Dirk", "Eva", "Finn"][: people - 1]
    guests = [PartyBrowser(net, name).open(hub.code).stands(Standing.SEATED) for name in names]
    for _ in range(computers):
        hub.add_computer()
    net.run(500)
    return hub, *guests


def watcher(net, hub, name="Wim"):
    visitor = PartyBrowser(net, name).open(hub.code).stands(Standing.FULL)
    return visitor.wish(watches=True).stands(Standing.WATCHING)


def deal(net, *browsers):
    before = [each.round for each in browsers]
    net.until(lambda: all(each.view.is_between_rounds for each in browsers))
    for each in browsers:
        each.member.set_ready(True)
    net.until(lambda: all(each.round not in before for each in browsers))
    until_playing(net, *browsers)


def until_playing(net, *browsers):
    net.until(lambda: all(each.round and each.round.phase == "playing" for each in browsers))


def all_draw(net, *browsers):
    """Each makes a move, which all must get."""
    before = browsers[0].round.log.counts
    for each in browsers:
        assert each.play(DRAW) is None
    seats = [each.round.seat for each in browsers]
    net.until(lambda: all(each.round.log.counts[seat] > before[seat] for each in browsers for seat in seats))


def win(net, winner, *losers):
    for each in losers:
        each.do(each.member.give_up)
    net.until(lambda: all(each.round.result and each.view.is_between_rounds for each in (winner, *losers)))
