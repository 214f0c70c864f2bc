"""How a round ended, in words for the player at `seat`. `names` is by seat."""

from collections.abc import Sequence

from ..core.errors import N_
from ..core.language import _
from ..core.race_state import RaceState
from ..core.state import Reason, Result, State
from .labels import clock_text
from .match import place_text
from .table import progress_text, rival_name

_REASONS = {
    Reason.STOPPED: N_("The round was stopped, so the scores decide."),
    Reason.IDLE: N_("Nobody scored for two minutes, so the scores decide."),
    Reason.CLAIMED: N_("The round was claimed after a lost connection."),
    Reason.FINISHED: N_("You stopped before the end."),
    Reason.TIME_LIMIT: N_("The time is up."),
    Reason.SCORE: N_("The higher score wins."),
    Reason.VOID: N_("The round was left unfinished, or both players claimed it."),
    Reason.FASTER: N_("The scores are equal, so the shorter time wins."),
}


def has_won(view: State, result: Result, seat: int) -> bool:
    return view.has_cleared(seat) if len(view.sides) == 1 else result.winner == seat


def result_title(view: State, result: Result, seat: int, names: Sequence[str]) -> str:
    if len(view.sides) == 1:
        return _("You did it!") if view.has_cleared(seat) else _("Game over")
    if result.reason is Reason.VOID:
        return _("No result")
    if result.winner is None:
        return _("A draw") if result.places[seat] == 1 else place_text(result.places[seat])
    return _("You win!") if result.winner == seat else _("{name} wins", name=names[result.winner])


def result_reason(view: State, result: Result, seat: int, names: Sequence[str]) -> str:
    if not (isinstance(view, RaceState) and seat in view.resigned):
        return _cause(view, result, seat, names)
    if result.reason is Reason.RESIGNED:
        return _("You resigned.")
    # The others played on, and their ending does not explain this player's place.
    return f"{_('You resigned.')} {_cause(view, result, seat, names)}"


def _cause(view: State, result: Result, seat: int, names: Sequence[str]) -> str:
    match result.reason:
        case Reason.RESERVE:
            return _emptied(view, result, seat, names)
        case Reason.RESIGNED if len(names) > 2:
            return _("All the others resigned.")
        case Reason.RESIGNED:
            return _("{name} resigned.", name=rival_name(names, seat))
        case Reason.SOLVED:
            return _(view.game.part("layout").SOLVED)
    return _(_REASONS[result.reason])


def _emptied(view: State, result: Result, seat: int, names: Sequence[str]) -> str:
    first = next(filter(view.has_cleared, range(len(names))))
    text = (
        _("You emptied your reserve.")
        if first == seat
        else _("{name} emptied their reserve.", name=names[first])
    )
    return text if result.winner == first or len(names) == 1 else f"{text} {_('The highest score wins.')}"


def cleared_text(view: State, hero: int, seat: int, names: Sequence[str]) -> str:
    """For the moment at which `hero` has reached the game's goal."""
    if view.game.has_own_boards:
        return _("Solved!")
    return _("Reserve cleared!") if hero == seat else _("{name} emptied their reserve.", name=names[hero])


def score_rows(view: State, seats: Sequence[int]) -> dict[str, list[int]]:
    """Each part of the score that one of these seats has, with its points for each of them."""
    parts = [view.game.part("words").score_parts(view, seat) for seat in seats]
    rows = {label: [each[label] for each in parts] for label in parts[0]}
    return {label: points for label, points in rows.items() if any(points)}


def tally_detail(view: State, seat: int) -> str:
    """The seat's progress, and its time unless all seats share one clock."""
    has_own_clock = view.game.has_own_boards or len(view.sides) == 1
    return progress_text(view, seat) + (f" · {clock_text(view.clock(seat))}" if has_own_clock else "")
