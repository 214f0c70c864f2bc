"""What of a duel goes to storage, and when its round enters the history."""

from ..play.match import File, Save
from ..play.round import Round
from .duel import Duel
from .duel_stage import is_unconfirmed
from .view import News

Filed = Save | File | News


class Filing:
    def __init__(self) -> None:
        self._stand_in_for: Round | None = None

    def store(self, duel: Duel, now: float) -> list[Filed]:
        if not (match := duel.match):
            return []
        filed = match.filed
        events: list[Filed] = [*match.take_events(now)]
        if match.filed != filed:
            events.append(News.RESULT)
        if is_unconfirmed(duel) or not duel.bound:
            events += self.stand_in(duel)
        return events

    def stand_in(self, duel: Duel) -> list[File]:
        """The opponent may never come back, and the game should not be lost for that."""
        round = duel.round
        is_due = round and not (round.result or duel.fault) and self._stand_in_for is not round
        if is_due and duel.match and (game := duel.match.finished_game()):
            self._stand_in_for = round
            return [File(game)]
        return []


def has_unfiled_result(duel: Duel) -> bool:
    return bool(duel.match and duel.round and duel.round.result and duel.match.filed != duel.match.round_id)
