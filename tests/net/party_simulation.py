"""A whole match from a seed, at three to six seats with watchers, and an audit of what each page showed.

`play_match` raises AssertionError for any divergence, and returns counts of what happened.
"""

import random
from collections import Counter, defaultdict

from patience_duel.app.core.actions import DRAW, FINISH, RESIGN, Action, Verb, move
from patience_duel.app.core.bounce import Why
from patience_duel.app.core.cards import DECK_SIZE
from patience_duel.app.core.game import for_seats
from patience_duel.app.core.records import replay
from patience_duel.app.games.pest import PEST
from patience_duel.app.games.pest.tricks import TRICKS
from patience_duel.app.net.party import seat_plan
from patience_duel.app.net.party.hub import Hub
from patience_duel.app.net.party.party_view import takeover_in
from patience_duel.app.net.party.star_race import StarRace

from tests.net.simulation import ACCEPT, REFUSE, STOP, goes_home, random_table
from tests.net.star import Star
from tests.net.world import Path

LIMIT_MS = 3_600_000
RECOVERY_MS = 4000  # after a mishap, until a page's clock must run again


def play_match(seed):
    dice = random.Random(seed)
    seats = dice.randint(3, 6)
    game, options = random_table(dice)
    # Computers that are left over play on for minutes, so such tables are rare.
    is_long = dice.random() < 0.01
    computers = seats - 2 if is_long else 0 if game.has_own_boards else dice.choice((0, 1))
    people = seats - computers
    paths = [
        [Path(dice.choice((1, 20, 80, 300)) * dice.random(), dice.choice((0, 10, 75))) for _ in "ud"]
        for _ in range(people + dice.choice((0, 1, 1, 2)))
    ]
    drift, tick_ms = dice.choice((0, 0.0001, 0.005)), 100 if dice.random() < 0.05 else 600
    star = Star(game, for_seats(game, options, seats), paths, people, computers, seed, drift, tick_ms)
    rounds = 2 if dice.random() < 0.1 else 1
    audit = Audit(star)
    audit.counts.update([f"{seats} seats", *["watchers"] * (len(paths) - people), *["computers"] * computers])
    mishaps = Mishaps(star, audit, rounds)
    for page in star.pages:
        Player(page, audit, rounds)

    def is_over():
        audit.look()
        hub = star.hub.member
        if mishaps.left or hub.is_recalling or not (hub.deal and hub.deal.outcome) or number_of(hub) < rounds:
            return False
        members = [
            page.member for page in star.pages if page.is_open and page.key not in hub.roster.sent_away
        ]
        return all(each.roster == hub.roster and each.round.result for each in members)

    star.run_until(is_over, LIMIT_MS, step=500)
    star.run(1500)
    return audit.close()


def number_of(member):
    """Of the latest round. Each deal raises the call, and so does each takeover."""
    return member.roster.call - 1 - member.roster.term


class Player:
    """Plays fast and at random, with a liking for foundations, so that races are common."""

    def __init__(self, page, audit, rounds):
        self._page, self._audit, self._rounds = page, audit, rounds
        self._dice = dice = page.star.dice
        self._gap, self._patience = dice.choice((250, 500, 800)), dice.uniform(1000, 4000)
        self._act()

    def _act(self):
        page, dice = self._page, self._dice
        page.star.later(0 if dice.random() < 0.05 else dice.expovariate(1 / self._gap), self._act)
        member, round = page.member, page.round
        if not (page.is_attended and member.roster):
            return
        if member.roster.is_between_rounds:
            member.set_ready(number_of(member) < self._rounds)
        elif member.roster.is_paused:
            member.set_wants_pause(False)
        elif round.plays and not (round.paused or round.time < 0 or round.has_ended):
            page.play(choose_action(round, dice, round.time > self._patience))
            lost = [notice for notice in round.notices if notice.bounce.why is not Why.SLOW_LINE]
            self._audit.counts.update({"lost races": len(lost), "came too late": round.dropped})
            round.notices.clear()
            round.dropped = 0


def choose_action(round, dice, tired):
    seat, state = round.seat, round.state
    if not isinstance(round, StarRace):
        if tired:
            return FINISH
    elif state.offer and state.offer.asker != seat and seat not in state.offer.accepted:
        return ACCEPT if tired or dice.random() < 0.95 else REFUSE
    elif tired and state.offer:
        return ACCEPT
    elif tired and dice.random() < 0.5:
        return RESIGN if dice.random() < 0.7 else STOP
    elif state.game is PEST and dice.random() < 0.15:
        aim = dice.choice((None, *range(round.setup.players)))
        return Action(Verb.TRICK, dice.choice(list(TRICKS)), aim=aim)
    for source in state.sources(seat):
        if state.piles[source] and not source.is_foundation and goes_home(state, source):
            return move(state.piles[source][-1], dice.choice(("f", "f1")))
    return DRAW


class Mishaps:
    """Each begins at a random time, so they overlap. All but a departure for good are over in the end."""

    def __init__(self, star, audit, rounds):
        self._star, self._audit, self._dice, self._rounds = star, audit, star.dice, rounds
        kinds = self.cut, self.change_route, self.stall, self.hide, self.sleep, self.reload, self.reload
        rare = self.pause, self.break_protocol, self.go_for_good, self.lose_all, self.lose_hub, self.send_away
        self.left = self._dice.choice((0, 2, 4, 6))
        for _ in range(self.left):
            kind = self._dice.choice(rare if self._dice.random() < 0.1 else kinds)
            # Most fall in the play that follows the countdown.
            earliest = self._dice.choice((0, 3000, 4000))
            self._after_deal(self._dice.uniform(earliest, 7000 * rounds), self._begin, kind)
        for page in star.pages:
            if not page.member.me.wants_seat and self._dice.random() < 0.5:
                self.arrive_late(page)
        self._save()

    def _after_deal(self, ms, *call):
        if self._star.hub.member.deal:
            self._star.later(ms, *call)
        else:
            self._star.later(250, self._after_deal, ms, *call)

    def arrive_late(self, page):
        self._audit.counts["watchers who came in mid-round"] += 1
        self.left += 1
        page.close()
        self._audit.disturb(page, +1)
        self._after_deal(self._dice.uniform(3000, 6000), self._finish, page, page.reopen)

    def _begin(self, mishap):
        star, dice = self._star, self._dice
        page = star.hub if dice.random() < 0.3 else dice.choice(star.pages)
        self.left -= 1
        if page.is_open:
            who = "hub" if page is star.hub else "guest"
            name = mishap.__name__.replace("_", " ")
            if mishap(page, dice.uniform(0, dice.choice((500, 5000)))) is not False:
                self._audit.counts.update([name, f"mishaps of a {who}"])

    def _for(self, page, ms, end):
        self.left += 1
        self._audit.disturb(page, +1)
        self._star.later(ms, self._finish, page, end)

    def _finish(self, page, end):
        self.left -= 1
        self._audit.disturb(page, -1)
        end()

    def _save(self):
        for page in self._star.pages:
            if page.is_open:
                page.save()
        self._star.later(self._dice.uniform(0, 3000), self._save)

    def cut(self, page, ms):
        def mend():
            page.cuts -= 1
            self._star.mend()

        page.cuts += 1
        page.cut_links()
        self._for(page, ms, mend)

    def change_route(self, page, ms):
        self.cut(page, 0)

    def stall(self, page, ms):
        for way in self._dice.choice(((0,), (1,), (0, 1))):
            page.stalled_until[way] = max(page.stalled_until[way], self._star.now + ms)
        self._for(page, ms, lambda: None)

    def hide(self, page, ms):
        """No excuse for a stopped clock."""
        page.hide()
        self._star.later(ms, lambda: page.is_open and page.show())

    def sleep(self, page, ms):
        page.sleep()
        self._for(page, ms, page.wake)

    def reload(self, page, ms):
        self._audit.note_crash(page)
        page.close(lag=self._dice.choice((0, 300, 3000)))
        self._for(page, ms, page.reopen)

    def lose_all(self, page, ms):
        for each in self._star.pages:
            if each.is_open:
                self.reload(each, ms * self._dice.random())

    def lose_hub(self, page, ms):
        """For long enough that a guest takes over."""
        star, hub = self._star, self._star.hub
        if not hub.is_open:
            return False

        def take_over():
            heirs = [each for each in star.pages if each.is_online and each.is_attended and each is not hub]
            due = [each for each in heirs if star.hub is hub and takeover_in(each.member, 61_000) == 0]
            if due:
                self._audit.note_takeover(due[0])
                due[0].take_over()

        self._dice.choice((self.cut, self.reload))(hub, 61_000 + ms)
        star.later(61_000, take_over)
        return True

    def pause(self, page, ms):
        for each in self._star.pages:
            each.member.set_wants_pause(True)

    def break_protocol(self, page, ms):
        if self._can_lose(page) and page.member.wire.is_met:
            self._audit.offenders.add(page.key)
            page.member.wire.outbox.append('["presses",[1],["fly"]]')
            return True
        return False

    def send_away(self, page, ms):
        if self._can_lose(page):
            self._audit.offenders.add(page.key)
            self._star.hub.member.change(seat_plan.sent_away, page.key)
            return True
        return False

    def go_for_good(self, page, ms):
        if self._can_lose(page):
            self._audit.disturb(page, +1)
            page.close()
            return True
        return False

    def _can_lose(self, page):
        """Only in the last round, since the next would wait for the seat to be filled."""
        hub = self._star.hub
        return page is not hub and hub.is_open and number_of(hub.member) >= self._rounds


class Audit:
    """Remembers all that a page ever held to be final, and holds it against how the rounds ended."""

    def __init__(self, star):
        self.counts, self.offenders = Counter(matches=1), set()
        self._star = star
        self._final = defaultdict(dict)  # by page and round: what lay below the promises
        self._ended = {}  # by seed: the hub's round
        self._mishaps, self._calm_since = Counter(), defaultdict(float)
        self._is_recalling = False

    def disturb(self, page, change):
        self._mishaps[page] += change
        self._calm_since[page] = self._star.now
        self._excuse()

    def note_crash(self, page):
        """What only the lost storage held is beyond any protocol. What a guest can hand back must stay."""
        self.look()
        self._final.pop(page, None)
        self._is_recalling |= page is self._star.hub

    def note_takeover(self, page):
        """What is final for the new hub stays."""
        self._final = defaultdict(dict, {page: self._final[page]})
        self._is_recalling = False
        self.counts["takeovers"] += 1
        for each in self._star.pages:
            self._calm_since[each] = self._star.now

    def look(self):
        star, hub = self._star, self._star.hub
        self._excuse()
        if not hub.is_open or hub.member.is_recalling:
            self._calm_since[hub] = star.now
            return
        self._is_recalling = False
        assert set(hub.member.roster.sent_away) <= self.offenders, "somebody was removed for nothing"
        if not (led := hub.round):
            return
        self._ended[led.setup.seed] = led
        if hub.member.roster.is_paused:
            self._calm_since[hub] = star.now
        for page in star.pages:
            assert not page.member.fault, page.member.fault
            round, link = page.round, page.links.get(hub.key)
            is_linked = link and page.opened.get(hub.key) is link and page.member._is_caught_up
            if page is hub or is_linked:
                self._look_at(page, round)

    def _look_at(self, page, round):
        promises, is_race = round.log.promises, isinstance(round, StarRace)
        if not round.is_void:
            times = (min(promises),) * len(promises) if is_race else tuple(promises)
            self._final[page][round] = times, _below(round, times), round.result
        if is_race and not round.has_ended and self._is_calm(page) and self._is_calm(self._star.hub):
            assert not round.paused, "a clock was stopped by a guest"

    def _is_calm(self, page):
        return not self._mishaps[page] and self._star.now - self._calm_since[page] > RECOVERY_MS

    def _excuse(self):
        """A guest who cannot be reached while the hub recalls cannot hand anything back."""
        hub = self._star.hub
        for page in self._star.pages if self._is_recalling else ():
            is_hub_troubled = hub.is_open and self._mishaps[hub]
            if self._mishaps[page] or is_hub_troubled or (page.round and not page.round.plays):
                self._final.pop(page, None)

    def close(self):
        self.look()
        star, hub = self._star, self._star.hub.member
        for page in star.pages:
            assert isinstance(page.member, Hub) == (page is star.hub) or not page.is_open
            if page.is_open and page.key not in hub.roster.sent_away:
                assert page.member.roster.sheet == hub.roster.sheet, "the tallies differ"
                assert page.round.record() == hub.round.record(), "the records differ"
                assert page.round.result == hub.round.result
        ended = {seed: round for seed, round in self._ended.items() if round.result}
        for shown, (times, entries, result) in (
            item for seen in self._final.values() for item in seen.items()
        ):
            round = ended.get(shown.setup.seed)
            assert round, "a round was lost"
            assert _below(round, times) == entries, "what was final has changed"
            assert result in (None, round.result), "a result was taken back"
        for round in ended.values():
            self._check_round(round)
        return self.counts

    def _check_round(self, round):
        record = round.record()
        state, bounced = replay(record)
        assert round.is_void or state.result == round.result
        assert (state.piles, state.scores) == (round.state.piles, round.state.scores)
        cards = [card for pile in state.piles.values() for card in pile]
        assert len(cards) == len(set(cards)) == round.setup.players * DECK_SIZE
        self.counts.update([str(state.game), f"ended: {round.result.reason}"])
        self.counts.update(actions=len(record.entries), bounced=len(bounced))


def _below(round, times):
    return [
        [entry for entry in own if entry.time < time]
        for own, time in zip(round.log.entries, times, strict=True)
    ]
