"""Tables of several, in whole sealed rooms."""

import pytest
from patience_duel.app.core.actions import CLAIM, DRAW
from patience_duel.app.core.bounce import Why
from patience_duel.app.core.errors import Problem
from patience_duel.app.formats.table_link import Venue
from patience_duel.app.games.battle import BATTLE
from patience_duel.app.games.klondike import KLONDIKE
from patience_duel.app.net.party import seat_plan
from patience_duel.app.net.party.view import MAX_WATCHERS, Standing
from patience_duel.app.net.peer import SILENT_MS
from patience_duel.app.net.sealed.invitation import HUB_KIND
from patience_duel.app.net.view import Claim, Status
from patience_duel.app.play.clock import LEAD_MS
from patience_duel.app.play.round import Reacted
from patience_duel.app.play.score_sheet import Goal, MatchRules

from tests.net.browsers import Internet
from tests.net.parties import PartyBrowser, all_draw, deal, names, seated, until_playing, watcher, win


@pytest.fixture
def net():
    return Internet(Venue.SERVICE)


@pytest.mark.parametrize("venue", Venue)
def test_a_match_is_played_to_its_champion_with_a_watcher_and_a_change_of_game(venue):
    net = Internet(venue)
    anna, ben, cleo = players = seated(net)
    wim = watcher(net, anna)
    anna.change(seat_plan.with_rules, MatchRules(Goal.TWO_WINS))
    net.run(500)
    deal(net, *players)
    all_draw(net, *players)
    win(net, ben, anna, cleo)
    anna.change(seat_plan.with_game, KLONDIKE, KLONDIKE.choose())
    net.run(500)
    deal(net, *players)
    all_draw(net, *players)
    win(net, anna, cleo, ben, anna)
    net.run(500)
    assert ben.view.sheet.rounds == 2 and ben.view.sheet.wins[1] >= 1
    for each in anna, cleo, wim:
        assert (each.view.sheet, each.round.record()) == (ben.view.sheet, ben.round.record())
    assert [len(each.history) for each in (*players, wim)] == [2, 2, 2, 0]
    assert ben.history[0].names == ("Anna", "Ben", "Cleo") and not ben.history[0].rated


def test_a_duel_grows_at_the_same_link_and_keeps_its_guest_and_its_tally(net):
    anna = PartyBrowser(net, "Anna").invite()
    ben = PartyBrowser(net, "Ben").open(anna.code)
    net.until_met(anna, ben)
    net.deal(anna, ben)
    net.win(ben, anna)
    assert anna.view.can_grow and not ben.view.can_grow
    ben.close()
    anna.grow().change(seat_plan.with_seat)
    cleo = PartyBrowser(net, "Cleo").open(anna.code).stands(Standing.SEATED)
    net.run(12_000)
    ben.open().stands(Standing.SEATED)
    assert names(cleo.view.seats) == ["Anna", "Ben", "Cleo"] and ben.view.sheet.wins == (0, 1)
    deal(net, anna, ben, cleo)
    assert cleo.view.sheet.wins == (0, 1, 0)


def test_a_guest_who_is_cut_off_stops_no_clock_and_on_returning_is_told_of_late_moves(net):
    _, ben, cleo = players = seated(net, computers=1)
    deal(net, *players)
    cleo.carriers[-1].cut(noticed_ms=3000, others_notice_ms=3000)
    start = ben.round.time
    assert cleo.play(DRAW) is None
    net.run(5000)
    assert ben.round.time - start > 4900 and ben.round.horizon > start + 4500
    assert cleo.round.paused and not ben.view.players[2].is_here
    cleo.carriers[-1].mend()
    until_playing(net, cleo)
    assert cleo.round.log.counts[2] == 0 and not cleo.round.log.drafts and cleo.round.log.counts[3] > 0
    all_draw(net, *players)
    told = [[notice.bounce.why for notice in each.round.notices] for each in players]
    assert told == [[], [], [Why.SLOW_LINE]]


@pytest.mark.parametrize("game", [BATTLE, KLONDIKE])
@pytest.mark.parametrize("people", [2, 3])
@pytest.mark.parametrize("who", [0, 1])
def test_a_reload_loses_nothing_though_storage_lags(net, game, people, who):
    players = seated(net, people, game=game)
    deal(net, *players)
    page, kept = players[who], len(players[who].saves)
    all_draw(net, *players)
    page.crash()
    del page.saves[kept:]
    page.open()
    net.until(
        lambda: page.round.log.counts == [1] * people and all(each.view.is_hub_here for each in players)
    )
    net.run(500)
    all_draw(net, *players)
    win(net, players[0], *players)
    assert len({each.round.record() for each in players}) == 1
    assert [each.history[0].rated for each in players] == [people == 2] * people


def test_a_hub_gets_back_a_whole_round_that_its_storage_has_lost(net):
    anna, ben, cleo = players = seated(net)
    kept = len(anna.saves)
    deal(net, *players)
    win(net, ben, anna, cleo)
    anna.crash()
    del anna.saves[kept:]
    anna.open()
    net.until(lambda: anna.round and anna.round.result)
    assert anna.view.sheet.wins == (0, 1, 0) and anna.round.record() == ben.round.record()


def test_who_arrives_in_mid_round_watches_and_plays_the_next(net):
    anna, ben, cleo = players = seated(net)
    deal(net, *players)
    all_draw(net, *players)
    anna.change(seat_plan.with_seat)
    dirk = PartyBrowser(net, "Dirk").open(anna.code).stands(Standing.SEATED)
    net.until(lambda: dirk.round.log.counts == [1, 1, 1])
    assert not dirk.view.plays and dirk.play(DRAW)
    win(net, anna, ben, cleo)
    deal(net, *players, dirk)
    assert dirk.view.plays and dirk.view.sheet.wins == (1, 0, 0, 0)


def test_ten_may_watch_until_the_opener_forbids_it(net):
    anna, ben = seated(net, 2)
    watchers = [watcher(net, anna, f"W{number}") for number in range(MAX_WATCHERS)]
    late = PartyBrowser(net, "Late").open(anna.code).stands(Standing.FULL).wish(watches=True)
    net.run(500)
    assert len(ben.view.watchers) == MAX_WATCHERS and not late.view.can_watch and not late.view.seats
    anna.change(lambda roster: roster._replace(allows_watchers=False))
    watchers[0].stands(Standing.FULL)
    assert not anna.view.watchers


def test_the_winner_stays_on(net):
    anna, ben = seated(net, 2)
    wim = watcher(net, anna)
    anna.change(lambda roster: roster._replace(winner_stays=True))
    deal(net, anna, ben)
    all_draw(net, anna, ben)
    win(net, ben, anna)
    net.until(lambda: wim.round.result)
    assert wim.round.record() == ben.round.record()
    assert names(anna.view.seats) == ["Wim", "Ben"] and anna.view.standing is Standing.WATCHING
    deal(net, wim, ben)
    win(net, wim, ben)
    assert names(anna.view.seats) == ["Wim", "Anna"]


@pytest.mark.parametrize("people", [2, 3])
def test_a_pause_needs_all_and_one_ends_it(net, people):
    *others, last = players = seated(net, people)
    deal(net, *players)
    for each in others:
        each.member.set_wants_pause(True)
    net.run(500)
    assert not last.view.is_paused and [each.wants_pause for each in last.view.players][-2:] == [True, False]
    last.member.set_wants_pause(True)
    net.run(500)
    times = [each.round.time for each in players]
    last.open()
    net.run(3000)
    assert last.view.is_paused and last.play(DRAW)
    assert all(abs(each.round.time - time) < 200 for each, time in zip(players, times, strict=True))
    last.member.set_wants_pause(False)
    net.until(lambda: others[0].view.is_resuming)
    until_playing(net, *players)
    all_draw(net, *players)


def test_a_wish_to_pause_from_between_two_rounds_does_not_pause_the_next(net):
    players = seated(net)
    for each in players:
        each.member.set_wants_pause(True)
    deal(net, *players)
    assert not any(each.wants_pause for each in players[0].view.players)


@pytest.mark.parametrize("game", [BATTLE, KLONDIKE])
@pytest.mark.parametrize("last", [0, 1])
def test_a_watcher_gets_the_last_action_of_a_duel(net, game, last):
    players = seated(net, 2, game=game)
    wim = watcher(net, players[0])
    deal(net, *players)
    for each in players[1 - last], players[last]:
        net.run(500)
        each.do(each.member.give_up)
    net.until(lambda: wim.round.result, 1000)
    assert wim.round.record() == players[0].round.record()


def test_chat_and_sayings_reach_everybody_and_are_not_stored(net):
    anna, ben, cleo = players = seated(net)
    deal(net, *players)
    ben.member.say("<b>hello</b>", net.now)
    ben.member.react("wow", net.now)
    net.run(500)
    for each in anna, cleo:
        assert [(line.speaker.name, line.text) for line in each.member.chat.lines] == [
            ("Ben", "<b>hello</b>")
        ]
        assert each.round.notices == [Reacted(1, "wow")]
        assert "hello" not in str(each.saves)
    anna.close()
    net.run(2500)
    with pytest.raises(Problem, match="not connected"):
        ben.member.say("anybody?", net.now)


@pytest.mark.parametrize("people", [2, 3])
def test_a_guest_who_breaks_the_protocol_is_removed_and_the_round_goes_on(net, people):
    anna, *_, last = players = seated(net, people)
    deal(net, *players)
    last.party.links.send(anna.party.key, '["presses",[1],["fly"],3]')
    last.stands(Standing.BROKEN)
    assert anna.round.state.has_ended(people - 1) and anna.view.seats[-1].is_empty
    win(net, anna, *players[1:-1])
    assert anna.view.sheet.wins[0] == 1
    last.open().stands(Standing.BROKEN)


def test_the_opener_sends_away_and_closes(net):
    anna, ben, cleo = seated(net)
    anna.change(seat_plan.sent_away, cleo.party.key)
    cleo.stands(Standing.SENT_AWAY).open().stands(Standing.SENT_AWAY)
    anna.do(anna.party.close_table, anna.party.hide)
    ben.stands(Standing.CLOSED).do(ben.party.hide)
    net.until(lambda: not (anna.party or ben.party))
    assert not (anna.saves or ben.saves)
    PartyBrowser(net, "Late").open(anna.code).stands(Standing.CLOSED)


def test_a_guest_who_leaves_resigns_and_frees_the_seat(net):
    anna, ben, cleo = players = seated(net)
    deal(net, *players)
    cleo.do(cleo.party.leave, cleo.party.hide)
    net.until(lambda: ben.view.seats[2].is_empty and ben.round.state.has_ended(2))
    win(net, anna, ben)
    net.until(lambda: not cleo.party)
    assert len(cleo.history) == 1


def test_a_guest_who_is_gone_for_good_holds_up_neither_the_boards_nor_the_next_deal(net):
    anna, ben, cleo = players = seated(net, game=KLONDIKE)
    deal(net, *players)
    cleo.close()
    for each in anna, ben:
        each.do(each.member.give_up)
    net.until(lambda: ben.round.result, 65_000)
    deal(net, anna, ben)


def test_the_hub_claims_a_duel_and_the_guest_learns_of_it_later(net):
    anna, ben = seated(net, 2)
    deal(net, anna, ben)
    all_draw(net, anna, ben)
    ben.close()
    net.until(lambda: anna.view.claim is Claim.OPEN, 65_000)
    assert anna.play(CLAIM) is None
    net.until(lambda: anna.view.is_between_rounds)
    ben.open()
    net.until(lambda: ben.round.result)
    assert ben.view.sheet.wins == (1, 0) and ben.round.record() == anna.round.record()


@pytest.mark.parametrize(("people", "game"), [(2, BATTLE), (3, BATTLE), (3, KLONDIKE)])
def test_the_lowest_seat_takes_over_and_the_opener_returns_as_a_guest(net, people, game):
    anna, ben, *others = players = seated(net, people, game=game)
    deal(net, *players)
    all_draw(net, *players)
    net.run(300)
    anna.carriers[-1].cut()
    net.run(58_000)
    ben.do(ben.party.take_over)
    assert not ben.view.is_hub and (ben.round.paused or game is KLONDIKE)
    assert anna.round.time < 500 + SILENT_MS + LEAD_MS or game is KLONDIKE
    net.until(lambda: ben.view.takeover_in == 0, 3000)
    assert all(each.view.takeover_in for each in others)
    ben.do(ben.party.take_over)
    late = PartyBrowser(net, "Late").open(anna.code).stands(Standing.FULL)
    anna.carriers[-1].mend()
    net.until(lambda: all(each.view.was_taken_over and each.round.is_void for each in players))
    assert len({each.round.record() for each in players}) == 1 and not anna.view.is_hub
    assert len(ben.round.record().entries) == people and ben.view.sheet.rounds == 0
    anna.open()
    net.until(lambda: anna.view.is_hub_here)
    deal(net, *players)
    assert late.party.term.hub == ben.party.key


def test_only_somebody_with_a_seat_can_begin_a_term(net):
    anna, ben, cleo = seated(net)
    wim = watcher(net, anna).wish(wants_seat=False)
    net.run(500)
    anna.change(seat_plan.sent_away, cleo.party.key)
    net.run(500)
    for each in wim, cleo:
        each.party.links.visit.notes.put(HUB_KIND, {"term": 9, "heirs": [], "closed": False})
    late = PartyBrowser(net, "Late").open(anna.code).stands(Standing.SEATED)
    assert {each.party.term[:2] for each in (anna, ben, late)} == {(0, anna.party.key)}


@pytest.mark.parametrize("game", [BATTLE, KLONDIKE])
def test_computers_hurry_to_the_result_once_no_person_plays(net, game):
    anna, ben = players = seated(net, 2, computers=2, game=game)
    deal(net, *players)
    anna.do(anna.member.give_up)
    start = anna.round.time
    net.run(1000)
    assert anna.round.time - start < 1200
    left_at = net.now
    win(net, anna, ben)
    assert net.now - left_at < 10_000 < anna.round.result.time
    assert anna.round.record() == ben.round.record() and anna.view.sheet == ben.view.sheet
    deal(net, *players)
    all_draw(net, *players)


def test_a_page_that_has_just_come_does_not_yet_call_the_hub_absent(net):
    anna, ben = seated(net, 2)
    anna.close()
    ben.open()
    net.run(3000)
    assert (ben.view.status, ben.view.takeover_in) == (Status.CONNECTING, None)
    net.run(8000)
    assert ben.view.status is Status.WAITING and ben.view.takeover_in
