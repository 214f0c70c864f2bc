"""States and layouts for the table's tests."""

from patience_duel.app.core.records import replay
from patience_duel.app.core.setup import Setup
from patience_duel.app.formats.records import parse_record
from patience_duel.app.games import parse_game
from patience_duel.app.table.layout import lay_out


def position(game, decks, *actions, players=2, **options):
    """An action is a text of seat 0's, or a seat and a text."""
    rows = [[n, *((0, action) if isinstance(action, str) else action)] for n, action in enumerate(actions)]
    record = {"game": game, "decks": decks, "players": players, "options": options, "actions": rows}
    state, bounced = replay(parse_record(record | {"format": 2 if players > 2 else 1}))
    assert not bounced
    return state


def layout_of(name, size=(1280, 800), players=2, left_handed=False, draw=3, **wishes):
    game = parse_game(name)
    return lay_out(Setup(game, game.choose(draw=draw), players=players), 0, *size, left_handed, **wishes)
