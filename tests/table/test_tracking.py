import random

from hypothesis import given, settings
from hypothesis import strategies as st
from patience_duel.app.core.actions import DRAW, Action, Entry, Verb
from patience_duel.app.core.cards import HIDDEN, owner
from patience_duel.app.core.piles import Spot
from patience_duel.app.core.setup import Setup
from patience_duel.app.core.state import start
from patience_duel.app.games import GAMES
from patience_duel.app.table.tracking import Tracker, Unchanged

from tests.browser.deals import QUICK_WIN, SLOW
from tests.table.positions import position


@settings(max_examples=25)
@given(st.sampled_from(list(GAMES)), st.integers(0, 10**6))
def test_each_card_keeps_one_node_of_its_own_colour(game, seed):
    state, shown, tokens = start(Setup(game, game.choose(), str(seed))), {}, None
    dice, tracker = random.Random(seed), Tracker(state.piles)
    for step in range(120):
        seen = state.view(0)
        tracker.follow(seen.piles)
        lying = [
            pair for spot in seen.piles for pair in zip(tracker.tokens[spot], state.piles[spot], strict=True)
        ]
        tokens = tokens or {token for token, _ in lying}
        assert len(lying) == 104 and {token for token, _ in lying} == tokens
        assert all(token.owner == owner(card) for token, card in lying)
        now = {
            c: t
            for s, pile in seen.piles.items()
            for c, t in zip(pile, tracker.tokens[s], strict=True)
            if c != HIDDEN
        }
        assert all(shown[card] == now[card] for card in shown.keys() & now.keys())
        shown, seat = now, dice.randrange(2)
        others = [
            DRAW,
            Action(Verb.TRICK, dice.choice("ABCEGK")),
            Action(Verb.FLIP, f"t{dice.randint(1, 7)}"),
        ]
        action = dice.choice([move for *_, move in state.legal_moves(seat)] + others)
        state = state.step(Entry(step * 500, seat, step, action))[0]


def test_drawn_cards_come_from_the_top_of_the_stock_and_the_reserve_turns_in_place():
    decks = [QUICK_WIN, SLOW]
    tracker = Tracker(position("battle", decks).piles)
    tracker.follow(position("battle", decks).view(0).piles)
    stock, reserve = tracker.tokens[Spot(0, "stock")], tracker.tokens[Spot(0, "reserve")]
    assert tracker.follow(position("battle", decks, "draw").view(0).piles) == {
        Spot(0, "stock"): Unchanged(cards=32, tokens=32),
        Spot(0, "waste"): Unchanged(cards=0, tokens=0),
    }
    assert tracker.tokens[Spot(0, "waste")] == stock[:-4:-1]
    changed = tracker.follow(position("battle", decks, "draw", "move AH f").view(0).piles)
    assert changed[Spot(0, "reserve")] == Unchanged(cards=11, tokens=12)
    assert tracker.tokens[Spot(0, "reserve")] + tracker.tokens[Spot(-1, "f1")] == reserve


@settings(max_examples=25)
@given(st.sampled_from(list(GAMES)), st.integers(3, 6), st.integers(0, 10**6))
def test_drawing_one_seats_part_first_neither_loses_nor_doubles_a_card(game, players, seed):
    state, dice = start(Setup(game, game.choose(), str(seed), players)), random.Random(seed)
    tracker = Tracker(state.piles)
    tracker.follow(state.view(0).piles)
    tokens = {token for pile in tracker.tokens.values() for token in pile}
    for step in range(150):
        seat = dice.randrange(players)
        others = [DRAW, Action(Verb.TRICK, dice.choice("ABCEGK"))]
        action = dice.choice([move for *_, move in state.legal_moves(seat)] + others)
        state = state.step(Entry(step * 500, seat, step, action))[0]
        if seat == 0:
            seen = state.view(0).piles
            tracker.follow(tracker.part_of(0, seen) if dice.random() < 0.8 else seen)
            assert all(tracker.piles[spot] == seen[spot] for spot in seen if spot.owner <= 0)
            assert {token for pile in tracker.tokens.values() for token in pile} == tokens


def test_one_seats_part_leaves_out_another_seats_draw():
    dealt = position("battle", [QUICK_WIN] * 3, players=3).view(0)
    tracker = Tracker(dealt.piles)
    tracker.follow(dealt.piles)
    later = position("battle", [QUICK_WIN] * 3, (1, "draw"), "move AH f", players=3).view(0)
    assert set(tracker.follow(tracker.part_of(0, later.piles))) == {Spot(0, "reserve"), Spot(-1, "f1")}
