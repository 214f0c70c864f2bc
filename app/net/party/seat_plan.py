"""Who sits where, and what a round does to the seats and the score. Each function returns a new roster."""

from collections.abc import Sequence

from ...core.game import MAX_SEATS, RESERVES, Game, Options, for_seats, with_reserves
from ...play.round import Round
from ...play.score_sheet import Goal, MatchRules, Row, is_rated_table, new_sheet, next_options
from ..sealed.seats import MAX_REMEMBERED
from .roster import Deal, People, Roster, place_of
from .view import MAX_WATCHERS, PersonView

EMPTY = PersonView()


def with_seat(roster: Roster, newcomer: PersonView = EMPTY) -> Roster:
    """At a table that cannot grow, a computer takes an empty seat."""
    if len(roster.seats) < min(MAX_SEATS, max(roster.game.seats)):
        return _with_seats(roster, (*roster.seats, newcomer))
    return seated(roster, newcomer)


def without_seat(roster: Roster, seat: int) -> Roster:
    """Its person becomes a watcher. Of the last two seats, one can only be emptied."""
    if seat not in range(len(roster.seats)):
        return roster
    roster = stood_up(roster, roster.seats[seat].key)
    if len(roster.seats) == 2:
        return roster
    return _with_seats(roster, roster.seats[:seat] + roster.seats[seat + 1 :])


def with_level(roster: Roster, seat: int, level: int) -> Roster:
    seats = list(roster.seats)
    if seat in range(len(seats)) and seats[seat].level:
        seats[seat] = seats[seat]._replace(level=level)
    return roster._replace(seats=tuple(seats))


def seated(roster: Roster, person: PersonView) -> Roster:
    """In the first empty seat, if there is one."""
    if EMPTY not in roster.seats:
        return roster
    seat = roster.seats.index(EMPTY)
    seats = (*roster.seats[:seat], person, *roster.seats[seat + 1 :])
    return roster._replace(seats=seats, watchers=_without(roster.watchers, person.key))


def stood_up(roster: Roster, key: str) -> Roster:
    seat = place_of(key, roster.seats)
    if seat is None:
        return roster
    person, roster = roster.seats[seat], gone(roster, key)
    return roster._replace(watchers=(*roster.watchers, person)) if person.is_person else roster


def gone(roster: Roster, key: str) -> Roster:
    seats = tuple(EMPTY if each.key == key else each for each in roster.seats)
    return _with_seats(roster, seats)._replace(watchers=_without(roster.watchers, key))


def sent_away(roster: Roster, key: str) -> Roster:
    return gone(roster, key)._replace(sent_away=(*roster.sent_away, key)[-MAX_REMEMBERED:])


def handed_over(roster: Roster, old_key: str, new_key: str) -> Roster:
    """Gives a seat, with its score and its handicap, to its owner's new browser."""
    seat, heir = place_of(old_key, roster.seats), roster.person(new_key)
    if seat is None or not heir or old_key == new_key or not roster.is_between_rounds:
        return roster
    roster, owner = gone(roster, new_key), roster.seats[seat].replaces or old_key
    heir = heir._replace(replaces="" if owner == new_key else owner)
    return roster._replace(seats=(*roster.seats[:seat], heir, *roster.seats[seat + 1 :]))


def has_room_to_watch(roster: Roster, hub: str) -> bool:
    return roster.allows_watchers and len(_without(roster.watchers, hub)) < MAX_WATCHERS


def with_game(roster: Roster, game: Game, options: Options) -> Roster:
    """Those who were ready must agree again."""
    if not roster.is_between_rounds or len(roster.seats) not in game.seats:
        return roster
    options = for_seats(game, options, len(roster.seats))
    if (game, options) == (roster.game, roster.options):
        return roster
    return roster._replace(game=game, options=options, call=roster.call + 1)


def with_rules(roster: Roster, rules: MatchRules) -> Roster:
    """Another goal begins a new match."""
    sheet = roster.sheet
    if not roster.is_between_rounds or rules == sheet.rules:
        return roster
    sheet = (
        sheet._replace(rules=rules) if rules.goal is sheet.rules.goal else new_sheet(len(sheet.wins), rules)
    )
    return roster._replace(sheet=sheet, call=roster.call + 1)


def with_new_match(roster: Roster) -> Roster:
    sheet = new_sheet(len(roster.sheet.wins), roster.sheet.rules)
    return roster._replace(sheet=sheet, call=roster.call + 1) if roster.is_between_rounds else roster


def is_duel(seats: People, hub: str) -> bool:
    return [each.is_person for each in seats] == [True, True] and place_of(hub, seats) is not None


def dealt(roster: Roster, secrets: Sequence[str], hub: str) -> Roster:
    seats, sheet = roster.seats, roster.sheet.for_next_round()
    if roster.deal:
        replaced = {each.replaces for each in seats}
        keys = ["" if each.key in replaced else each.replaces or each.key for each in seats]
        sheet = sheet.reseated([place_of(key, roster.deal.players) for key in keys])
    seats = tuple(each._replace(replaces="") for each in seats)
    players = tuple(each._replace(is_ready=False, wants_pause=False) for each in seats)
    # Only a duel waits for a player whose line fails, and so only a duel may cost rating.
    as_duel = is_duel(seats, hub)
    is_rated = as_duel and is_rated_table(sheet.rules, roster.options, (True, True))
    deal = Deal(tuple(secrets), roster.game, roster.options, players, is_rated, as_duel)
    return roster._replace(
        seats=seats, deal=deal, sheet=sheet, call=roster.call + 1, pause=roster.pause + 1, is_dealing=False
    )


def counted(roster: Roster, round: Round) -> Roster:
    """Once the round has its result."""
    deal, result = roster.deal, round.result
    if not (deal and result) or deal.outcome:
        return roster
    cut = max(result.time, 0) if round.is_void else None
    roster = roster._replace(deal=deal._replace(outcome=round.state.fingerprint(), cut=cut))
    roster = roster._replace(is_paused=False, is_resuming=False, pause=roster.pause + 1)
    if round.is_void:
        return roster
    sheet = roster.sheet.with_round(Row(deal.game, round.state.scores, result.places))
    roster = roster._replace(sheet=sheet)
    if sheet.rules.evens_out:
        evened = next_options(sheet.rules, round.setup, result)
        roster = roster._replace(options=_reserves_for(roster.seats, roster, evened, deal.players))
    winner = result.winner if sheet.rules.goal is Goal.OPEN else sheet.champion
    is_over_at_two = winner is not None and len(deal.players) == len(roster.seats) == 2
    return _rotated(roster, deal.players[1 - (winner or 0)]) if is_over_at_two else roster


def _rotated(roster: Roster, loser: PersonView) -> Roster:
    """Winner stays on: the loser goes to the end of the line."""
    in_line = [each for each in roster.watchers if each.wants_seat and each.is_here]
    if not (roster.winner_stays and in_line and loser.is_person):
        return roster
    return seated(stood_up(roster, loser.key), in_line[0])


def _with_seats(roster: Roster, seats: People) -> Roster:
    sheet = roster.sheet
    if not roster.deal:
        sheet = sheet.reseated([place_of(each.key, roster.seats) for each in seats])
    options = _reserves_for(seats, roster, roster.options, roster.seats)
    return roster._replace(seats=seats, sheet=sheet, options=options)


def _reserves_for(seats: People, roster: Roster, options: Options, before: People) -> Options:
    """A handicap belongs to a player, and moves with them."""
    sizes = RESERVES.by_seat(options, len(before) + 1)  # the last is the usual one
    places = [place_of(each.key, before) for each in seats]
    return with_reserves(roster.game, roster.options, [sizes[-1 if at is None else at] for at in places])


def _without(people: People, key: str) -> People:
    return tuple(each for each in people if each.key != key)
