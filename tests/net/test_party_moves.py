"""A table of several gets a new link, and a seat moves to its owner's new browser."""

import pytest
from patience_duel.app.core.game import RESERVES, with_reserves
from patience_duel.app.formats.table_link import Venue
from patience_duel.app.games.battle import BATTLE
from patience_duel.app.net.party import seat_plan
from patience_duel.app.net.party.view import Standing
from patience_duel.app.net.view import Status
from patience_duel.app.words.party import newcomers, ready_label

from tests.net.browsers import Internet
from tests.net.parties import PartyBrowser, all_draw, deal, names, seated, until_playing, watcher, win


@pytest.fixture
def net():
    return Internet(Venue.SERVICE)


@pytest.mark.parametrize("venue", Venue)
def test_all_at_the_table_follow_a_new_link_in_mid_round_and_nobody_else_does(venue):
    net = Internet(venue)
    anna, ben, cleo = players = seated(net)
    wim, old = watcher(net, anna), anna.view.link_code
    stranger = PartyBrowser(net, "Stranger").open(old).stands(Standing.FULL)
    deal(net, *players)
    all_draw(net, *players)
    anna.do(anna.party.replace_link)
    new = anna.view.link_code
    stranger.stands(Standing.REPLACED)
    PartyBrowser(net, "Late").open(old).stands(Standing.REPLACED)
    assert {each.view.link_code for each in (ben, cleo, wim)} == {new} != {old} == {stranger.view.link_code}
    for each in anna, ben:
        each.open(old)
    net.run(1000)
    until_playing(net, *players)
    all_draw(net, *players)
    assert ben.view.link_code == anna.view.link_code == new and cleo.round.log.counts == [2, 2, 2]


def test_an_absent_player_cannot_take_the_old_link_over_and_has_their_seat_at_the_new_one(net):
    anna, ben, cleo = players = seated(net)
    deal(net, *players)
    win(net, ben, anna, cleo)
    ben.close()
    anna.do(anna.party.replace_link)
    ben.open().stands(Standing.REPLACED)
    net.run(75_000)
    assert ben.view.takeover_in is None
    ben.open(anna.view.link_code)
    net.until(lambda: ben.view.is_hub_here)
    deal(net, *players)
    assert ben.view.sheet.wins == (0, 1, 0)


def test_only_a_hub_that_can_tell_the_others_replaces_the_link(net):
    anna, ben = seated(net, 2)
    old = anna.view.link_code
    ben.do(ben.party.replace_link)
    anna.carriers[-1].cut()
    net.until(lambda: anna.view.status is not Status.CONNECTED)
    anna.do(anna.party.replace_link)
    assert anna.view.link_code == ben.view.link_code == old


@pytest.mark.parametrize("has_empty_seat", [False, True])
def test_a_seat_moves_with_its_score_and_its_handicap(net, has_empty_seat):
    anna, ben, cleo = players = seated(net)
    anna.change(seat_plan.with_game, BATTLE, with_reserves(BATTLE, BATTLE.choose(), [13, 9, 13]))
    net.run(500)
    deal(net, *players)
    win(net, ben, anna, cleo)
    old_key = ben.party.key
    ben.close()
    assert ready_label(anna.view) == "Rematch"
    if has_empty_seat:
        anna.change(seat_plan.with_seat)
        phone = PartyBrowser(net, "Phone").open(anna.code).stands(Standing.SEATED)
    else:
        phone = watcher(net, anna, "Phone")
    assert names(newcomers(anna.view)) == ["Phone"]
    anna.change(seat_plan.handed_over, old_key, phone.party.key)
    anna.change(seat_plan.without_seat, 3)
    phone.close()
    net.run(15_000)  # it is kept now, as a seat that has been played in
    anna.open()
    phone.open()
    net.until(lambda: phone.view.seat == 1 and phone.view.is_hub_here and cleo.view.is_hub_here)
    assert not newcomers(anna.view) and ready_label(anna.view) == "Next round"
    deal(net, anna, phone, cleo)
    assert phone.view.sheet.wins == (0, 1, 0) and RESERVES.by_seat(phone.view.options, 3) == (13, 9, 13)
    assert len(phone.history) == 0


def test_the_old_browser_comes_back_without_the_score_that_has_moved(net):
    anna, ben = players = seated(net, 2)
    for winner, loser in players, players[::-1]:
        deal(net, *players)
        all_draw(net, *players)
        win(net, winner, loser)
    phone = watcher(net, anna, "Phone")
    anna.change(seat_plan.handed_over, ben.party.key, phone.party.key)
    anna.change(seat_plan.with_seat)
    net.until(lambda: names(ben.view.seats) == ["Anna", "Phone", "Ben"] == names(phone.view.seats))
    deal(net, anna, phone, ben)
    assert anna.view.sheet.wins == (1, 1, 0)


def test_no_seat_moves_in_mid_round(net):
    anna, ben = players = seated(net, 2)
    phone = watcher(net, anna, "Phone")
    deal(net, *players)
    anna.change(seat_plan.handed_over, ben.party.key, phone.party.key)
    assert names(anna.view.seats) == ["Anna", "Ben"]
