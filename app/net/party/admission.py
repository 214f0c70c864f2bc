"""What follows for the roster from who is here, and from what each wishes."""

from collections.abc import Mapping

from ...formats.nickname import clean_nickname
from . import seat_plan
from .messages import Me
from .roster import People, Roster, place_of
from .seat_plan import EMPTY
from .view import PersonView

# For a reload. That long a place is kept for somebody who has not played yet, and a deal waits for anybody.
GRACE_MS = 10_000

Wishes = Mapping[str, Me]  # by key, of those who are heard, in their order of arrival
Absences = Mapping[str, float]  # by key, in ms


def arranged(roster: Roster, hub: str, wishes: Wishes, absences: Absences) -> Roster:
    roster = roster._replace(
        seats=_updated(roster.seats, roster, wishes), watchers=_updated(roster.watchers, roster, wishes)
    )
    for person in *roster.seats, *roster.watchers:
        if person.is_person:
            roster = _keep_or_move(roster, person, hub, wishes.get(person.key), absences.get(person.key, 0))
    for person in roster.watchers:
        if person.wants_seat and person.is_here:
            roster = seat_plan.seated(roster, person)
    for key, me in wishes.items():
        is_new = place_of(key, roster.seats + roster.watchers) is None
        if is_new and me.is_attended and not me.is_leaving and key not in roster.sent_away:
            roster = _admitted(roster, _as_wished(PersonView(key), roster, me), me, hub)
    return roster


def refusal(roster: Roster, key: str, hub: str) -> str:
    """Empty for somebody who is at the table."""
    if roster.person(key):
        return ""
    if key in roster.sent_away:
        return "sent_away"
    return "watchable" if seat_plan.has_room_to_watch(roster, hub) else "full"


def can_deal(roster: Roster, absences: Absences) -> bool:
    """Somebody who stays away is dealt in all the same, and may join when they are back."""
    seats = roster.seats
    people = [each for each in seats if each.is_person]
    is_agreed = all(each.is_ready or absences.get(each.key, 0) >= GRACE_MS for each in people)
    has_players = any(each.is_ready for each in people) and sum(each.is_here for each in seats) >= 2
    return roster.is_between_rounds and EMPTY not in seats and is_agreed and has_players


def _keep_or_move(roster: Roster, person: PersonView, hub: str, me: Me | None, absence: float) -> Roster:
    key = person.key
    is_seated = place_of(key, roster.seats) is not None
    if key != hub:
        is_kept = (is_seated and roster.has_played(person)) or absence < GRACE_MS
        if not is_kept or (me and me.is_leaving) or not (is_seated or roster.allows_watchers):
            return seat_plan.gone(roster, key)
    if is_seated and me and not me.wants_seat:
        may_watch = key == hub or seat_plan.has_room_to_watch(roster, hub)
        return (seat_plan.stood_up if may_watch else seat_plan.gone)(roster, key)
    return roster


def _admitted(roster: Roster, person: PersonView, me: Me, hub: str) -> Roster:
    if me.wants_seat and EMPTY in roster.seats:
        return seat_plan.seated(roster, person)
    if person.key == hub or (me.watches and seat_plan.has_room_to_watch(roster, hub)):
        return roster._replace(watchers=(*roster.watchers, person))
    return roster


def _updated(people: People, roster: Roster, wishes: Wishes) -> People:
    return tuple(
        _as_wished(each, roster, wishes.get(each.key)) if each.is_person else each for each in people
    )


def _as_wished(person: PersonView, roster: Roster, me: Me | None) -> PersonView:
    if not (me and me.is_attended):
        return person._replace(is_here=False, is_ready=False, wants_pause=False)
    return person._replace(
        name=person.name if person.name == me.name else clean_nickname(me.name),
        avatar=me.avatar,
        player_id=me.player_id,
        rating=me.rating,
        is_here=True,
        is_ready=me.call == roster.call and roster.is_between_rounds,
        wants_pause=roster.is_paused != (me.pause == roster.pause),
        wants_seat=me.wants_seat,
    )
