"""A table of several in words: who is there, who is awaited, and what must be shown in place of the cards."""

from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum

from ..computer.levels import LEVELS
from ..core.errors import N_
from ..core.game import RESERVES, Game, Options
from ..core.language import _, explain
from ..core.setup import Setup
from ..core.state import Reason, Result
from ..formats.avatars import COMPUTER_FACES, name_or_default, told_apart
from ..net.party.view import MAX_WATCHERS, PartyView, PersonView, Standing
from ..net.view import Claim, Leaving, Status
from ..play.round import Phase
from .labels import game_name, isolated, option_summary
from .match import next_reserves_text, next_round_label, rules_summary
from .opponents import opponent_name
from .pause import Votes


class Topic(StrEnum):
    NONE = ""
    ENDED = "ended"  # this page has no place at the table any more
    JOINING = "joining"
    FULL = "full"
    SEATS = "seats"  # the waiting room
    WATCHED = "watched"  # the result, for somebody who did not play
    BREAK = "break"  # a pause that all agreed to
    PAUSE = "pause"  # one that nobody chose


_ENDINGS = {
    Standing.SENT_AWAY: (
        N_("This seat is not for you"),
        N_("The player who opened the table has sent you away."),
    ),
    Standing.CLOSED: (
        N_("This table is closed"),
        N_("The player who opened it has closed it. Ask for a new link."),
    ),
    Standing.REPLACED: (
        N_("This link has been replaced"),
        N_("Ask the player who invited you for the new one. If you had a seat, it is still yours."),
    ),
    Standing.OLDER: (
        N_("Two versions of the game"),
        N_("This table has a newer version of the game. Reload this page to update yours."),
    ),
    Standing.NEWER: (
        N_("Two versions of the game"),
        N_(
            "The player who opened the table has an older version of the game. Ask them to reload their page."
        ),
    ),
    Standing.BROKEN: (N_("You are no longer at the table"), N_("This page and the table no longer agree.")),
    Standing.MOVED: (
        N_("Open in another tab"),
        N_("Your seat has moved to another tab, and the game goes on there. You can close this one."),
    ),
}
_LEAVING = {
    Leaving.UNFINISHED: N_("Your seat is kept. You can come back to it from the first screen."),
    Leaving.RESIGNS: N_("Leaving resigns the round, and you lose it."),
    Leaving.FINISHES: N_("Your game ends with the score that you have now."),
}


def topic(view: PartyView, phase: Phase | None) -> Topic:
    """`phase` is that of the round that is shown, if any."""
    if view.standing in _ENDINGS:
        return Topic.ENDED
    if view.standing is Standing.FULL:
        return Topic.FULL
    if view.game is None or (view.standing is Standing.KNOCKING and not phase):
        return Topic.JOINING
    if phase is None:
        return Topic.SEATS
    if phase is Phase.OVER:
        return Topic.NONE if view.plays else Topic.WATCHED
    if view.is_paused:
        return Topic.BREAK
    return Topic.PAUSE if phase is Phase.PAUSED else Topic.NONE


def ending_texts(view: PartyView) -> tuple[str, str]:
    """A heading, and what is true and what to do."""
    heading, text = _ENDINGS[view.standing]
    return _(heading), _(text) + (f" {explain(view.fault)}" if view.fault else "")


def names_of(people: Iterable[PersonView]) -> list[str]:
    return told_apart([name_of(person) for person in people])


def name_of(person: PersonView) -> str:
    if person.level is not None:
        return opponent_name(person.level)
    return _("Empty seat") if person.is_empty else name_or_default(person.name, person.key)


def face_name(person: PersonView) -> str:
    return person.avatar if person.level is None else COMPUTER_FACES[person.level]


def sheet_people(view: PartyView) -> tuple[PersonView, ...]:
    """Whose lines the score sheet has: those who played last, or before the first round those who sit."""
    heirs = {each.replaces: each for each in view.seats if each.replaces}
    return tuple(heirs.get(each.key, each) for each in view.players) or view.seats


def name_list(people: Iterable[PersonView]) -> str:
    return ", ".join(map(isolated, names_of(people)))


def seat_state(person: PersonView, is_between_rounds: bool) -> tuple[str, str]:
    """A word for the stylesheet, and the line under the name."""
    if person.is_empty:
        return "empty", ""
    if person.level is not None:
        return "computer", f"{_('Computer')} · {_(LEVELS[person.level].strength)}"
    if not person.is_here:
        return "away", _("Away")
    if not is_between_rounds:
        return "here", ""
    return ("ready", _("Is ready")) if person.is_ready else ("here", _("Not ready yet"))


def me_in(view: PartyView) -> PersonView:
    return next((each for each in (*view.seats, *view.watchers) if each.is_me), PersonView(is_me=True))


def opener_name(view: PartyView) -> str:
    """Of whoever runs the table now."""
    found = next((each for each in (*view.seats, *view.watchers) if each.is_hub), None)
    return isolated(name_of(found)) if found else _("The player who invited you")


def room_heading(view: PartyView) -> str:
    if not view.is_hub:
        return _("At the table of {name}", name=opener_name(view))
    empty = sum(person.is_empty for person in view.seats)
    if empty > 1:
        return _("Send this link to your friends")
    return _("Send this link to a friend") if empty else _("Your table")


def next_round_text(view: PartyView, played: Setup) -> str:
    """Empty if the next round is like the one that was played."""
    parts: list[str] = []
    if view.game and view.options:
        terms = _terms(view.game, view.options)
        parts += terms if terms != _terms(played.game, played.options) else ()
    rules = view.sheet.rules
    if not view.sheet.rounds or (view.is_rated and rules.is_unrated):
        parts += (name for name, _explanation in rules_summary(rules))
    seated = [each for each in view.seats if not each.is_empty]
    if view.players and names_of(seated) != names_of(view.players):
        parts.append(name_list(seated))
    return _("Next round: {game}", game=" · ".join(parts)) if parts else ""


def _terms(game: Game, options: Options) -> list[str]:
    """Without the handicap, which needs the players' names."""
    if RESERVES in game.options:
        options = options._replace(**{RESERVES.name: RESERVES.default})
    return [game_name(game), *(name for name, _explanation in option_summary(game, options))]


def ready_label(view: PartyView) -> str:
    """Under a result. Against other people, it is no rematch."""
    is_same_company = [each.key for each in view.seats] == [each.key for each in view.players]
    return (
        next_round_label(view.sheet)
        if is_same_company or view.sheet.champion is not None
        else _("Next round")
    )


def next_handicap_text(view: PartyView, played: Setup) -> str:
    """Empty if the next round has the reserves of the one that was played."""
    if not (view.game and view.options and RESERVES in view.game.options):
        return ""
    if getattr(view.options, RESERVES.name) == getattr(played.options, RESERVES.name, RESERVES.default):
        return ""
    return next_reserves_text(RESERVES.by_seat(view.options, len(view.seats)), names_of(view.seats))


def watched_title(result: Result | None, names: Sequence[str]) -> str:
    if result and result.winner is not None:
        return _("{name} wins", name=isolated(names[result.winner]))
    return _("A draw") if result and result.reason is not Reason.VOID else _("No result")


def awaited_text(view: PartyView) -> str:
    """What the next deal waits for, and whom it will not wait for."""
    if not view.is_between_rounds or absence_text(view):
        return ""
    if view.is_dealing:
        return _("Dealing…")
    people = [each for each in view.seats if each.is_person]
    slow = [each for each in people if each.is_here and not each.is_ready]
    texts = []
    if empty := sum(person.is_empty for person in view.seats):
        texts.append(_("Seats still empty: {count}.", count=empty))
    elif any(each.is_ready for each in people) and slow:
        others = [each for each in slow if not each.is_me]
        texts.append(
            _("Not ready yet: {names}.", names=name_list(others)) if others else _("The others are ready.")
        )
    if gone := [each for each in people if each.is_away]:
        texts.append(_("Not connected: {names}.", names=name_list(gone)))
    return " ".join(texts)


def is_awaited(view: PartyView) -> bool:
    """Whether another player is ready for the next deal, and this one is not."""
    return not me_in(view).is_ready and any(each.is_ready for each in _others(view.seats))


def company_text(view: PartyView) -> str:
    """Empty if nobody else has sat down."""
    here = [each for each in _others(view.seats) if each.is_here]
    if len(here) > 1:
        return _("At your table: {names}", names=name_list(here))
    return _("{name} is here", name=name_list(here)) if here else ""


def spare_seats(view: PartyView) -> list[int]:
    """The empty seats, last first, if the opener could play on without them."""
    empty = [seat for seat, person in enumerate(view.seats) if person.is_empty]
    return empty[::-1] if view.is_hub and len(view.seats) - len(empty) >= 2 else []


def newcomers(view: PartyView) -> list[PersonView]:
    """Those who might be an absent player in a new browser: they are here, and hold no seat with a score."""
    played = {each.key for each in view.players}
    fresh = [each for each in view.seats if (each.replaces or each.key) not in played]
    return [each for each in _others((*fresh, *view.watchers)) if each.is_here]


def movable_seats(view: PartyView) -> list[int]:
    """The seats of absent players, while the opener could give one to a newcomer."""
    if not (view.is_hub and view.is_between_rounds and newcomers(view)):
        return []
    return [seat for seat, each in enumerate(view.seats) if each.is_away]


def replacing_text(view: PartyView) -> str:
    text = _("The old link stops working. All who are at the table now stay, and so does the score sheet.")
    if gone := [each for each in view.seats if each.is_away]:
        text += " " + _("Send the new one to those who are away: {names}.", names=name_list(gone))
    return text


def absence_text(view: PartyView) -> str:
    """Why this page cannot hear the table. Empty while it can."""
    if view.status in (Status.RECONNECTING, Status.NO_SERVICE) and (view.is_hub or not view.is_hub_here):
        return _("The connection was lost. Trying again…")
    if view.is_hub or view.is_hub_here:
        return ""
    if view.status is Status.CONNECTING:
        return _("Connecting…")
    return _("{name} runs this table, and is not connected.", name=opener_name(view))


def takeover_text(view: PartyView) -> str:
    if view.takeover_in is None:
        return ""
    if view.takeover_in:
        return _("You can take the table over in under {count} seconds.", count=view.takeover_in)
    if view.is_between_rounds:
        return _("You can take the table over, and play on at the same link.")
    return _("You can take the table over, and play on at the same link. This round then ends, unrated.")


def claim_text(view: PartyView) -> str:
    if view.claim is Claim.COUNTING:
        return _("You can claim the win in under {count} seconds.", count=view.claim_in_seconds)
    return _("You can claim the win now, or wait on.") if view.claim is Claim.OPEN else ""


def stall_text(view: PartyView) -> str:
    """Why the clock has stopped, when nobody asked for that."""
    gone = [each for each in view.players if each.is_away]
    why = absence_text(view) or (_("Not connected: {names}.", names=name_list(gone)) if gone else "")
    return f"{why} {_('The clock waits, and so do the cards.')}".strip()


def leaving_text(view: PartyView) -> str:
    """Empty if the player need not be asked."""
    return _(_LEAVING[view.leaving]) if view.leaving in _LEAVING else ""


def party_votes(view: PartyView) -> Votes:
    voters = [each for each in view.players if each.is_person and each.is_here]
    agreed = [each for each in voters if each.wants_pause]
    askers = name_list(each for each in agreed if not each.is_me)
    is_mine = any(each.is_me for each in agreed)
    return Votes(view.can_pause, is_mine, askers, len(agreed), len(voters), view.is_paused, view.is_resuming)


def full_text(view: PartyView) -> str:
    if view.can_watch:
        return _("You can watch the game. If a seat comes free, it is yours.")
    if view.allows_watchers and len(view.watchers) >= MAX_WATCHERS:
        why = _("It also has all the watchers that it can take.")
    else:
        why = _("Watching is not allowed here.")
    return why + " " + _("Keep this page open, and you get the first seat that comes free.")


def watchers_text(view: PartyView) -> str:
    here = watching(view)
    return _("Watching: {names}", names=name_list(here)) if here else ""


def badge_text(view: PartyView) -> str:
    return " · ".join(filter(None, (_("This table"), watchers_text(view))))


def watching(view: PartyView) -> list[PersonView]:
    return [each for each in view.watchers if each.is_here]


def own_place_text(view: PartyView) -> str:
    """For somebody who has no seat in the round that is being played, or none in the next."""
    if view.seat is not None:
        return "" if view.plays or view.is_between_rounds else _("You have a seat for the next round.")
    if not me_in(view).wants_seat:
        return _("You are watching.")
    return _("You are watching, and are in line for a seat.")


def keys_here(view: PartyView) -> set[str]:
    return {each.key for each in (*view.seats, *view.watchers, *view.players) if each.is_here}


def changes(before: PartyView, after: PartyView, met: Collection[str]) -> list[str]:
    """What the others have done that the cards do not show. Only those `met` before can be back."""
    if absence_text(before) or absence_text(after):
        lost, found = absence_text(after), not absence_text(after)
        if lost == absence_text(before):
            return []
        return [_("Connected.") if found else lost]
    was_here, texts = keys_here(before), []
    gone = N_("{name} is away. You can play on.") if after.plays else N_("{name} is not connected.")
    for person in _others(after.players):
        if person.key in met and person.is_here != (person.key in was_here):
            texts.append(_(N_("{name} is back.") if person.is_here else gone, name=isolated(name_of(person))))
    known = was_here | {each.key for each in after.players}
    for person in _others((*after.seats, *after.watchers)):
        if person.is_here and person.key not in known:
            texts.append(_("{name} is watching.", name=isolated(name_of(person))))
    return texts


def _others(people: Sequence[PersonView]) -> list[PersonView]:
    return [each for each in people if each.is_person and not each.is_me]
