import pytest
from patience_duel.app.core.piles import Spot
from patience_duel.app.table.changes import Asked, Moved, Refused, Scored, can_wait, changes, news

from tests.browser.deals import QUICK_WIN
from tests.table.positions import position


def last_changes(*actions):
    before, after = (position("pest", [QUICK_WIN] * 2, *played).view(0) for played in (actions[:-1], actions))
    return list(changes(before, after))


def test_points_are_told_where_they_were_scored():
    foundation = Spot(-1, "f1")
    assert last_changes((1, "move AH f")) == [Moved(1, foundation), Scored(1, 3, foundation)]


def test_an_offer_and_its_refusal_are_told():
    assert last_changes("stop") == [Asked(0)]
    assert last_changes("stop", (1, "refuse")) == [Refused(0)]


def test_the_opponents_mirror_is_told_only_when_it_fires():
    assert last_changes((1, "pest I")) == []
    (fired,) = last_changes((1, "pest I"), "pest J")
    assert (fired.letter, fired.target, fired.mirrored) == ("J", 0, True)


def at_six(*actions):
    return position("pest", [QUICK_WIN] * 6, *actions, players=6).view(0)


def test_a_held_card_lets_the_opponents_own_piles_wait_but_not_for_long():
    latest = at_six((1, "draw"), (2, "move 8D t1"))
    assert can_wait(at_six(), latest.at(599), 0)
    assert not can_wait(at_six(), latest.at(600), 0)


@pytest.mark.parametrize("action", [(1, "move AH f"), (1, "stop"), (5, "pest J 0"), "draw"])
def test_what_the_player_must_see_never_waits(action):
    assert not can_wait(at_six(), at_six(action), 0)


def test_all_that_six_did_during_such_a_wait_is_told():
    assert len(news(at_six(), at_six(*((seat, "move AH f") for seat in range(6))))) == 12
