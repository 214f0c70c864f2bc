"""An evening from a seed, in whole sealed rooms: people come, go and press whatever their page offers.

Then all lines are mended and everybody returns. `play_match` raises AssertionError unless they agree on the
table, and can play one more round. It returns counts of what happened.
"""

from collections import Counter
from functools import partial

from patience_duel.app.core.actions import DRAW
from patience_duel.app.formats.table_link import Venue, parse_link
from patience_duel.app.games import GAMES
from patience_duel.app.net.party import seat_plan
from patience_duel.app.net.party.view import Standing

from tests.net.browsers import Internet
from tests.net.parties import all_draw, deal, seated, watcher, win

EVENTS = 14


def play_match(seed):
    venue = Venue.BROKERS if seed % 2 else Venue.SERVICE
    net = Internet(venue, seed, delay_ms=40, jitter_ms=30)
    dice = net.dice
    players = seated(net, dice.choice((2, 3)), game=dice.choice(list(GAMES)))
    evening = Evening(net, [*players, watcher(net, players[0])])
    evening.hub.change(lambda roster: roster._replace(winner_stays=dice.random() < 0.5))
    deal(net, *players)
    net.server.loss = net.server.repeats = dice.choice((0, 0.05))
    for _ in range(EVENTS):
        evening.happen()
        net.run(dice.choice((20, 200, 2500)))
    net.server.loss = 0
    evening.gather()
    return evening.counts


class Evening:
    def __init__(self, net, pages):
        self._net, self._pages, self._dice = net, pages, net.dice
        self._code = pages[0].view.link_code
        self.counts = Counter(matches=1)

    @property
    def hub(self):
        hubs = (page for page in self._pages if page.party and page.view.is_hub)
        return max(hubs, key=lambda page: page.party.term[:2], default=None)

    def happen(self):
        page = self._dice.choice(self._pages)
        often = self.play, self.give_up, self.get_ready, self.get_ready, self.come_back, self.crash, self.cut
        seldom = self.go_home, self.change_place, self.pause, self.change_table, self.restart_server
        event = self._dice.choice(
            self._dice.choice((often, often, (*seldom, self.lose_hub, self.replace_link)))
        )
        event = event if page.party else self.come_back
        self.counts[event.__name__.replace("_", " ")] += 1
        event(page)
        for each in self._open_pages():
            assert not each.view.fault and each.view.standing is not Standing.BROKEN, each.view.fault

    def play(self, page):
        for each in self._open_pages():
            if each.round:
                each.play(DRAW)

    def give_up(self, page):
        for each in self._open_pages():
            if each is not page:
                each.do(each.member.give_up)

    def get_ready(self, page):
        for each in self._open_pages():
            each.member.set_ready(each.party.is_shown)

    def pause(self, page):
        for each in self._open_pages():
            each.member.set_wants_pause(not each.view.is_paused)

    def come_back(self, page):
        if not page.party or not page.party.is_usable:
            page.open()
        elif not page.carriers[-1].is_up:
            page.carriers[-1].mend()
        page.do(partial(page.party.open_link, parse_link(self._code)), page.party.show)

    def crash(self, page):
        page.crash()

    def cut(self, page):
        if page.carriers[-1].is_up:
            page.carriers[-1].cut()

    def go_home(self, page):
        page.do(page.member.give_up, page.party.save, page.party.hide)

    def change_place(self, page):
        page.wish(wants_seat=not page.member.me.wants_seat, watches=True)

    def change_table(self, page):
        if hub := self.hub:
            game = self._dice.choice(list(GAMES))
            changes = (
                (seat_plan.with_game, game, game.choose()),
                (seat_plan.without_seat, 1),
                (seat_plan.with_seat,),
            )
            hub.change(*self._dice.choice(changes))

    def replace_link(self, page):
        if (hub := self.hub) and hub.view.link_code == self._code:
            hub.do(hub.party.replace_link)
            self._code = hub.view.link_code

    def restart_server(self, page):
        self._net.server.restart()

    def lose_hub(self, page):
        if hub := self.hub:
            self._dice.choice((self.crash, self.cut))(hub)
        self._net.run(self._dice.choice((62_000, 72_000)))
        for each in self._open_pages():
            self.counts["takeovers"] += each.view.takeover_in == 0
            each.do(each.party.take_over)

    def gather(self):
        net, pages = self._net, self._pages
        for page in self._dice.sample(pages, len(pages)):
            self.come_back(page)
            page.wish(wants_seat=True, watches=True, call=0)
            net.run(self._dice.choice((0, 1000)))
        net.until(self._all_agree)
        hub = self.hub
        if not hub.view.is_between_rounds:
            for page in pages:
                page.member.set_wants_pause(False)
            net.until(lambda: self._all_agree() and not hub.view.is_paused)
            win(net, hub, *pages)
        while len(hub.view.seats) != len(pages):
            empty = [seat for seat, each in enumerate(hub.view.seats) if each.is_empty]
            hub.change(*((seat_plan.without_seat, empty[0]) if empty else (seat_plan.with_seat,)))
        net.until(self._all_agree)
        deal(net, *pages)
        all_draw(net, *pages)
        win(net, hub, *pages)
        net.until(self._all_agree)
        assert len({(page.view.sheet, page.round.record()) for page in pages}) == 1

    def _all_agree(self):
        hub = self.hub
        return (
            hub
            and all(page.member.roster == hub.member.roster and page.view.is_hub_here for page in self._pages)
            and sum(each.is_here for each in hub.view.seats + hub.view.watchers) == len(self._pages)
            and sum(page.view.is_hub for page in self._pages) == 1
        )

    def _open_pages(self):
        return [page for page in self._pages if page.party]
