"""What the table says during a round, to the player at `seat`. `names` is by seat."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.actions import Action, Verb
from ..core.bounce import Bounce, Why
from ..core.cards import HIDDEN
from ..core.errors import N_
from ..core.game import Offers
from ..core.language import _
from ..core.piles import RESERVE, WASTE, Spot
from ..core.race_state import IDLE_WARNING_MS, RaceState
from ..core.state import State
from ..core.tricks import Fired, tricks_of
from ..games import offering
from ..play.round import REACTIONS
from ..table.changes import Asked, Change, Refused, Shifted
from ..table.gestures import grips_used
from .labels import card_name, clock_text, margin_text, pile_name, trick_name

_RACE_MS = 2500  # A card that comes later than this lost no race: it just does not fit.
_HURRY_MS = 30_000
_SAYINGS = (N_("Hello!"), N_("Nice one!"), N_("Oops!"), N_("Wow!"), N_("Good game!"))
REACTION_TEXTS = dict(zip(REACTIONS, _SAYINGS, strict=True))


class Message(NamedTuple):
    """A passing notice, a sound, or both. `kind` is a class in the stylesheet, and `symbol` an icon."""

    text: str = ""
    kind: str = "plain"
    symbol: str = ""
    sound: str = ""


def rival_name(names: Sequence[str], seat: int) -> str:
    """For a text that cannot know which opponent it is about. Only a single one gets named."""
    rivals = [name for other, name in enumerate(names) if other != seat]
    return rivals[0] if len(rivals) == 1 else _("Another player")


def seconds_left(until: int, time: int) -> int:
    return max(-((time - until) // 1000), 0)


def clock_face(view: State, seat: int, shown_seat: int, match_time: int) -> tuple[str, bool]:
    """The time on the board that shows, and whether it is running out."""
    is_own_play, limit = shown_seat == seat and not view.has_ended(seat), view.time_limit
    time = max(match_time, 0) if is_own_play else view.clock(shown_seat)
    if not limit:
        return clock_text(time), False
    return clock_text(limit - time + 999), limit - time <= _HURRY_MS and not view.result


def progress_text(view: State, seat: int) -> str:
    return str(view.game.part("layout").progress(view, seat))


def pile_text(view: State, spot: Spot) -> str:
    pile = view.piles[spot]
    if not pile:
        return _("{pile}: empty", pile=pile_name(spot))
    shown = [card for card in (pile if spot.is_column else pile[-1:]) if card != HIDDEN]
    parts = [card_name(card) for card in reversed(shown)]
    if not spot.is_foundation and (rest := len(pile) - len(shown)):
        parts.append(_("{count} more", count=rest) if shown else _("{count} face down", count=rest))
    return f"{pile_name(spot)}: {', '.join(parts)}"


def spoken_table(view: State, names: Sequence[str], *subjects: Spot | int) -> str:
    """A sentence on each of these piles and seats, for a screen reader."""

    def standing(seat: int) -> str:
        score, progress = view.scores[seat], progress_text(view, seat)
        return _("{name}: score {score}, {progress}", name=names[seat], score=score, progress=progress)

    return ". ".join(pile_text(view, each) if isinstance(each, Spot) else standing(each) for each in subjects)


def refusal(bounce: Bounce | None, rival: str) -> Message:
    if bounce and bounce.why is Why.BEATEN and bounce.margin <= _RACE_MS:
        text = _("Too late! {name} was {margin} quicker.", name=rival, margin=margin_text(bounce.margin))
        return Message(text, "race", "clock", "beaten")
    why = bounce and (Why.NO_FIT_FOUNDATION if bounce.why is Why.BEATEN else bounce.why)
    return Message(_(why.value) if why else "", sound="refuse")


def change_message(view: State, change: Change, seat: int | None, names: Sequence[str]) -> Message:
    match change:
        case Shifted() if change.seat == seat:
            return Message(_("Stock shift: other cards come up this time."), symbol="shuffle")
        case Refused() if change.asker == seat:
            name = rival_name(names, change.asker)
            return Message(_("{name} wants to play on. You can resign in the menu.", name=name))
        case Asked() if change.asker != seat:
            return Message(sound="ask")
        case Fired():
            return _trick_message(view, change, seat, names)
    return Message()


def _trick_message(view: State, fired: Fired, seat: int | None, names: Sequence[str]) -> Message:
    trick, mine = tricks_of(view.game)[fired.letter], fired.buyer == seat
    is_hit, is_duel = fired.target == seat and trick.aimed, len(view.sides) <= 2 and seat is not None
    if fired.mirrored and mine:
        template = N_("Mirrored! Your “{trick}” comes back at you.")
    elif fired.mirrored and is_duel:
        template = N_("Your mirror sends “{trick}” back to {name}.")
    elif fired.mirrored:
        template = N_("A mirror sends “{trick}” back to {name}.")
    elif is_hit and trick.told_to_target:
        template = trick.told_to_target
    elif is_duel or is_hit or not trick.aimed:
        template = N_("You fire “{trick}”.") if mine else N_("{name} fires “{trick}”!")
    else:
        template = (
            N_("You fire “{trick}” at {target}.") if mine else N_("{name} fires “{trick}” at {target}.")
        )
    text = _(template, name=names[fired.buyer], target=names[fired.target], trick=_(trick.name))
    symbol = "mirror" if fired.mirrored else trick.icon
    return Message(text, "hit", symbol, "hit") if is_hit else Message(text, "trick", symbol, "fire")


def ending_note(view: State, seat: int | None, names: Sequence[str]) -> tuple[str, str, bool]:
    """How a race may end soon, the seconds until then, and whether this seat is asked for an answer."""
    if not isinstance(view, RaceState) or view.result or view.claim or len(view.sides) == 1:
        return "", "", False
    idle = view.idle_deadline
    seconds = str(
        seconds_left(min(filter(None, (view.offer and view.offer.deadline, idle)), default=0), view.time)
    )
    if view.offer and view.offer.asker == seat:
        return _("You asked to stop the round. Play goes on meanwhile."), seconds, False
    if view.offer:
        is_asked = seat is not None and seat not in view.offer.accepted and not view.has_ended(seat)
        text = N_("{name} asks to end the round on points.")
        if is_asked and seat not in view.offer.played_on:
            text = N_("{name} asks to stop on points. Silence means yes.")
        return _(text, name=names[view.offer.asker]), seconds, is_asked
    if idle and idle - view.time <= IDLE_WARNING_MS:
        return _("The round ends unless somebody scores."), seconds, False
    both = N_("You both seem stuck. Stop round ends it on points.")
    everybody = N_("Everybody seems stuck. Stop round ends it on points.")
    return (
        _(both if len(view.sides) == 2 and seat is not None else everybody) if view.seems_stuck else "",
        "",
        False,
    )


def hint_text(view: State, seat: int, action: Action | None) -> str:
    match action:
        case Action(Verb.MOVE):
            target = grips_used(view, seat, action)[-1].spot
            return _("Move {card} to {pile}.", card=card_name(action.card), pile=pile_name(target))
        case Action(Verb.DRAW):
            return _("Turn the stock.")
        case Action(Verb.FLIP):
            return _("Turn that card up first.")
        case Action(Verb.TRICK):
            return _("Fire “{trick}”.", trick=trick_name(view.game, action.target))
    return _("Nothing to play right now.")


def no_undo_text() -> str:
    games = ", ".join(_(game.short_title) for game in offering(Offers.UNDO))
    return _("Undo is only for {games} played alone.", games=games)


def key_list(view: State, seat: int) -> list[tuple[str, str]]:
    """Each key that this game has a use for, and what it does."""
    offers, sources = view.game.offers, {spot.name for spot in view.sources(seat)}
    letters = sorted(tricks_of(view.game)) if Offers.TRICKS in offers else []
    rows = [
        (_("Space"), _("Turn the stock")),
        ("W", _("Pick up the waste card")) if WASTE in sources else None,
        ("R", _("Pick up the reserve card")) if RESERVE in sources else None,
        (f"1–{len(view.columns(seat))}", _("Pick up a column, or put the cards there")),
        ("0", _("Put the card on a foundation")),
        (_("Twice"), _("The same pile's key again plays its card where it fits")),
        ("↑ ↓", _("Take more or fewer cards of the column")),
        ("Esc", _("Put the cards down")),
        (f"{letters[0]}–{letters[-1]}", _("Fire that trick")) if letters else None,
        ("X", _("Aim at the next player")) if letters and len(view.sides) > 2 else None,
        ("S", _("Ask to stop the round, or accept")) if Offers.STOP in offers else None,
        ("N", _("Refuse to stop")) if Offers.STOP in offers else None,
        ("V", _("Read the table aloud, with a screen reader")),
        ("T", _("Hint, in a game without a friend")),
        ("P", _("Pause, or ask the others for a pause")),
        ("U, Ctrl+Z", _("Undo, when you play alone")) if Offers.UNDO in offers else None,
        ("Y, Ctrl+Y", _("Redo, when you play alone")) if Offers.UNDO in offers else None,
        ("N", _("New deal, when you play alone")) if Offers.UNDO in offers else None,
        ("M", _("Sound off or on")),
        ("Tab", _("Go through piles and buttons; Enter presses one")),
    ]
    return [row for row in rows if row]
