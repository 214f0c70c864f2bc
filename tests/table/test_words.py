import pytest
from patience_duel.app.core.actions import DRAW, RESIGN, Action, Verb, parse_action
from patience_duel.app.core.bounce import Bounce, Why
from patience_duel.app.core.piles import Spot
from patience_duel.app.core.setup import Setup
from patience_duel.app.core.state import start
from patience_duel.app.games import parse_game
from patience_duel.app.table.changes import news
from patience_duel.app.table.gestures import without_secret
from patience_duel.app.words.result import has_won, result_reason, result_title, tally_detail
from patience_duel.app.words.table import (
    Message,
    change_message,
    clock_face,
    ending_note,
    hint_text,
    key_list,
    no_undo_text,
    refusal,
    spoken_table,
)

from tests.browser.deals import QUICK_WIN
from tests.table.positions import position

NAMES = ("Ann", "Bob", "Cas")


def pest(*actions):
    return position("pest", [QUICK_WIN] * 2, *actions)


def deal(name, players=2, **options):
    game = parse_game(name)
    return start(Setup(game, game.choose(**options), "seed", players))


def ending(state, seat):
    words = state.view(seat), state.result, seat, NAMES[: len(state.sides)]
    return result_title(*words), result_reason(*words), has_won(*words[:3])


def test_each_player_reads_the_result_from_their_own_side():
    state = pest((1, "resign"))
    assert ending(state, 0) == ("You win!", "Bob resigned.", True)
    assert ending(state, 1) == ("Ann wins", "You resigned.", False)
    assert ending(pest("stop", (1, "accept")), 0)[0] == "A draw"


def test_a_table_of_three_names_the_asker_and_the_winner():
    asked = deal("battle", 3).after(0, 2, Action(Verb.STOP)).after(0, 0, Action(Verb.ACCEPT))
    assert ending_note(asked, 1, NAMES) == ("Cas asks to stop on points. Silence means yes.", "20", True)
    played_on = asked.after(0, 1, Action(Verb.DRAW))
    assert ending_note(played_on, 1, NAMES) == ("Cas asks to end the round on points.", "20", True)
    assert ending_note(asked, 0, NAMES) == ("Cas asks to end the round on points.", "20", False)
    assert ending(deal("battle", 3).after(0, 0, RESIGN).after(0, 1, RESIGN), 0)[0] == "Cas wins"


def test_who_resigned_at_a_table_of_three_reads_that_however_the_others_ended():
    two_left = deal("battle", 3).after(0, 0, RESIGN)
    stopped = two_left.after(0, 1, Action(Verb.STOP)).after(0, 2, Action(Verb.ACCEPT))
    assert ending(stopped, 0)[1] == "You resigned. The round was stopped, so the scores decide."
    assert ending(stopped, 1)[1] == "The round was stopped, so the scores decide."
    one_left = two_left.after(0, 1, RESIGN)
    assert [ending(one_left, seat)[1] for seat in (0, 2)] == ["You resigned.", "All the others resigned."]


def test_a_game_alone_is_not_won_by_finishing_it():
    state = deal("klondike", 1).after(65_000, 0, Action(Verb.FINISH))
    assert ending(state, 0) == ("Game over", "You stopped before the end.", False)
    assert tally_detail(state, 0) == "Done: 0/52 · 1:05"


def test_the_idle_end_is_announced_for_its_last_twenty_seconds():
    assert ending_note(deal("battle").at(99_999), 0, NAMES) == ("", "", False)
    note = ending_note(deal("battle").at(100_000), 0, NAMES)
    assert note == ("The round ends unless somebody scores.", "20", False)


def test_the_clock_counts_down_to_a_limit_and_else_up():
    assert clock_face(deal("battle"), 0, 0, 61_500) == ("1:01", False)
    assert clock_face(deal("klondike", minutes=3), 0, 0, -2000) == ("3:00", False)
    assert clock_face(deal("klondike", minutes=3), 0, 0, 150_500) == ("0:30", True)


def test_only_a_close_race_is_told_as_one():
    assert refusal(Bounce(Why.BEATEN, 40), "Bob").text == "Too late! Bob was 0.04 s quicker."
    assert refusal(Bounce(Why.BEATEN, 1996), "Bob").text == "Too late! Bob was 2.00 s quicker."
    assert refusal(Bounce(Why.BEATEN, 2), "Bob").text == "Too late! Bob was 0.01 s quicker."
    assert refusal(Bounce(Why.BEATEN, 2501), "Bob") == Message(Why.NO_FIT_FOUNDATION.value, sound="refuse")


@pytest.mark.parametrize("why", [Why.BEATEN, Why.FOUNDATION_LOCKED])
def test_a_refusal_does_not_give_a_face_down_card_away(why):
    assert without_secret(Bounce(why, 40)).why is Why.NO_FIT_FOUNDATION


def test_a_trick_is_a_hit_only_for_its_target():
    before, after = pest(), pest((1, "pest J"))
    (fired,) = news(before, after)
    assert change_message(after, fired, 0, NAMES) == ("Bob fires “Freeze”!", "hit", "snow", "hit")
    assert change_message(after, fired, 1, NAMES) == ("You fire “Freeze”.", "trick", "snow", "fire")
    assert not news(after.at(10), before)


def test_hints_and_spoken_piles():
    view = pest().view(0)
    assert hint_text(view, 0, parse_action("move AH f")) == "Move ace of hearts to Foundation 1."
    assert hint_text(view, 0, DRAW) == "Turn the stock."
    spoken = spoken_table(view, NAMES, Spot(0, "reserve"), 1)
    assert spoken == "Reserve: ace of hearts, 12 more. Bob: score 0, Reserve 13"
    assert no_undo_text() == "Undo is only for Klondike played alone."


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("battle", {"R", "1–4", "S", "N"}),
        ("pest", {"R", "1–4", "S", "N", "A–K"}),
        ("klondike", {"1–7", "U, Ctrl+Z", "Y, Ctrl+Y", "N"}),
    ],
)
def test_the_list_of_keys_follows_the_games_piles_and_offers(game, keys):
    common = {"Space", "W", "0", "Twice", "↑ ↓", "Esc", "V", "T", "P", "M", "Tab"}
    assert {key for key, _use in key_list(deal(game), 0)} == common | keys


def test_a_trick_that_is_named_after_the_opponent_is_told_from_the_targets_side():
    after = pest((1, "pest H"))
    (fired,) = news(pest(), after)
    assert change_message(after, fired, 0, NAMES).text == "Bob locks your deck!"
    assert change_message(after, fired, 1, NAMES).text == "You fire “Lock their deck”."
