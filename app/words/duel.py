"""The opponent and their page, in words."""

from ..core.errors import N_
from ..core.language import _
from ..net.view import Admission, Claim, Leaving, Presence, RoomView, Status, Welcome
from ..stats.rating import START, level_of
from .labels import game_name, tally_text

_CLAIMS = {
    Claim.NOT_BEGUN: N_("The round has not begun. If you leave, it does not count."),
    Claim.RULED_OUT: N_(
        "You cannot claim the win, because nothing shows that it was {name} who dropped out."
    ),
    Claim.UNWITNESSED: N_("You can claim the win once {name} is known to have been gone for a minute."),
    Claim.COUNTING: N_("You can claim the win in under {count} seconds."),
    Claim.OPEN: N_("You can claim the win now, or wait on."),
}
_LEAVING = {
    Leaving.UNFINISHED: N_(
        "The round stays unfinished and does not count, unless {name} has already claimed it."
    ),
    Leaving.RESIGNS: N_("Leaving resigns the round, and you lose it."),
    Leaving.FINISHES: N_("Your game ends with the score that you have now."),
}


def their_name(view: RoomView) -> str:
    player = view.opponent or view.welcome
    return (player and player.name) or _("The other player")


def version_text(view: RoomView) -> str:
    """Empty unless the other page is of a version that cannot play with this one."""
    if view.presence is Presence.NEWER:
        return _("The other player has a newer version of the game. Reload this page to update yours.")
    if view.presence is Presence.OLDER:
        return _("The other player has an older version of the game. Ask them to reload their page.")
    return ""


def is_coming_back(view: RoomView) -> bool:
    """In the first seconds after this page was reloaded or cut off. Play is likely to go on by itself."""
    has_just_dropped_out = view.claim is Claim.RULED_OUT and view.leaving is Leaving.RESIGNS
    return has_just_dropped_out and not view.they_are_away and view.status is not Status.NO_SERVICE


def pause_text(view: RoomView) -> str:
    if is_coming_back(view):
        return _("Connecting to {name} again. The clock waits, and so do the cards.", name=their_name(view))
    if view.they_are_away:
        return _("{name} is not at the table. The clock waits, and so do the cards.", name=their_name(view))
    return _(
        "The connection with {name} is lost. The clock waits, and so do the cards.", name=their_name(view)
    )


def claim_text(view: RoomView) -> str:
    """What a player in a paused race can do."""
    if not view.claim:
        return ""
    if is_coming_back(view):
        return _("In a few seconds you can leave at no cost.")
    text = _(_CLAIMS[view.claim], name=their_name(view), count=view.claim_in_seconds)
    if view.leaving is Leaving.UNFINISHED:
        return text + " " + _("You can leave the round unfinished, at no cost.")
    if view.leaving is Leaving.RESIGNS:
        return text + " " + _("In a few seconds you can leave at no cost.")
    return text


def leaving_text(view: RoomView) -> str:
    """Empty if the player need not be asked."""
    return _(_LEAVING[view.leaving], name=their_name(view)) if view.leaving in _LEAVING else ""


def absence_text(view: RoomView, silent: str) -> str:
    """Why the opponent cannot answer, or nothing if they can. `silent` is the template for a lost line."""
    if view.presence is Presence.LEFT:
        return _("{name} has left.", name=their_name(view))
    return "" if view.presence is Presence.PRESENT else version_text(view) or _(silent, name=their_name(view))


_REFUSALS = {
    Admission.OCCUPIED: (
        N_("Somebody else has the seat"),
        N_("If they leave before the game starts, it is yours. Keep this page open, or ask for it."),
    ),
    Admission.FULL: (
        N_("This table is full"),
        N_("Two players have its seats. If you are one, use the same browser, or ask for the seat here."),
    ),
    Admission.MOVED: (
        N_("Your seat has moved"),
        N_("It is in another browser now. To play here again, ask for it."),
    ),
    Admission.SENT_AWAY: (
        N_("This seat is not for you"),
        N_("The player who opened the table has sent you away."),
    ),
    Admission.CLOSED: (
        N_("This table is closed"),
        N_("The player who opened it has closed it. Ask for a new link."),
    ),
    Admission.REPLACED: (
        N_("This link has been replaced"),
        N_("Ask the player who invited you for the new one. If you had a seat, it is still yours."),
    ),
}


def is_refused(view: RoomView) -> bool:
    return view.admission in _REFUSALS and not view.is_heard


def refusal_texts(admission: Admission) -> tuple[str, str]:
    """A heading, and what is true and what to do."""
    heading, text = _REFUSALS[admission]
    return _(heading), _(text)


def welcome_text(welcome: Welcome) -> str:
    game = game_name(welcome.game)
    if welcome.name:
        return _("{name} invites you to {game}", name=welcome.name, game=game)
    return _("You are invited to {game}", game=game)


def table_tally_text(view: RoomView) -> str:
    """Empty before the first result."""
    *wins, draws = view.tally
    text = tally_text(wins.pop(view.seat), *wins) if any(view.tally) else ""
    return text + (" · " + _("Drawn: {draws}", draws=draws) if draws else "")


def level_text(rating: int) -> str:
    """The level that everybody starts at would seem earned."""
    return _("New player") if rating == START else _("Level {level}", level=level_of(rating))


def own_level_text(rating: int) -> str:
    return _("You") if rating == START else f"{_('You')} · {level_text(rating)}"
