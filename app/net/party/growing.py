"""How a duel's table becomes a party, at the same link, with its guest, its tally and its round.

A party plays a round of two people as a duel does. So each page brings its own log along, and the round goes
on as it would after a reload.
"""

from ...formats.players import Card
from ...play.match import Match
from ...play.round import Round
from ...play.score_sheet import MatchRules, is_rated_table, new_sheet
from ..messages import Player
from ..room import Room
from ..sealed.guest import GuestSeating
from ..sealed.opener import OpenerSeating
from . import seat_plan
from .journal import Journal
from .member import Memory, Progress
from .messages import Me
from .roster import Deal, People, Roster
from .saved import SavedParty
from .terms import Term
from .view import PersonView


def grown(room: Room) -> SavedParty:
    """For a room that `can_grow` or `has_grown`."""
    seating, duel, round = room.seating, room.duel, room.round
    assert seating
    seats, match = seating.seats, duel.match
    memory = Memory(duel.private, Me(watches=isinstance(seating, GuestSeating) and seating.wants_to_watch))
    if match and round and duel.deal and duel.can_hand_round_on and seats.guest:
        people = _people(room, seats.guest)
        is_rated = is_rated_table(MatchRules(), match.options, (True, True))
        deal = Deal(duel.deal.secrets, match.game, match.options, people, is_rated, is_duel=True)
        roster = _roster(room, match, people, match.earlier_tally)
        roster = seat_plan.counted(roster._replace(deal=deal, is_paused=round.is_resting), round)
        memory = memory._replace(roster=roster, progress=_progress(round), has_drawn=True, filed=match.filed)
    elif match and isinstance(seating, OpenerSeating):
        memory = memory._replace(roster=_roster(room, match, _people(room, seating.holder), match.tally))
    term = Term(0, seats.link.opener)
    return SavedParty(seats.link, seats.key, term, memory, former_links=tuple(seats.former_links))


def _people(room: Room, guest: str) -> People:
    """Both pages must arrive at the same two, or the guest's would begin the round anew."""
    assert room.seating
    duel, keys = room.duel, (room.seating.seats.link.opener, guest)
    known = {duel.seat: (duel.me, room.asides.me), 1 - duel.seat: (duel.opponent, duel.their_seat.card)}
    return tuple(_person(key, *known[seat]) for seat, key in enumerate(keys))


def _person(key: str, player: Player | None, card: Card) -> PersonView:
    if not (key and player):
        return PersonView(key)
    return PersonView(key, player.name, card.avatar, player.rating, is_here=True, player_id=card.player_id)


def _roster(room: Room, match: Match, people: People, tally: tuple[int, ...]) -> Roster:
    assert room.seating
    sheet = new_sheet(2)._replace(wins=tally[:2], rounds=sum(tally))
    return Roster(match.game, match.options, people, sheet, sent_away=tuple(room.seating.seats.sent_away))


def _progress(round: Round) -> Progress:
    journal, log = Journal(), round.log
    journal.collect(log)
    return Progress(journal.rows, log.promises[:], log.drafts[:], round.time, log.marks[1 - round.seat])
