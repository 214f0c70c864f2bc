"""What a new table says before the first move. The game goes on meanwhile, so it costs no press."""

from ....core.game import Offers
from ....core.language import _
from ....words.opponents import introduction
from ....words.table import Message
from ...kit.dom import Element, el
from ...kit.widgets import screen_button
from ...storage import chosen
from ...table.table import Part
from .controller import SoloController


def welcome(controller: SoloController) -> None:
    table, game = controller.screen, controller.match.game
    # A game with tags is a deal of the day, and leaving that would spend the player's first try.
    if Offers.LESSON in game.offers and not (chosen.knows(game) or controller.tags):
        table.parts.append(_LessonOffer(controller))
    elif controller.level:  # two notices would cover the opponent's cards on a phone
        table.banner.say(Message(introduction(controller.level)))


class _LessonOffer(Part):
    """Goes away at the first move."""

    def __init__(self, controller: SoloController) -> None:
        super().__init__(controller.screen)
        self._round, game = controller.round, controller.match.game
        back = "computer" if controller.level else "practice"
        learn = screen_button(self.table, _("Show me how"), "", "lesson", game, back, primary=True)
        self._question: Element = el("span.lesson-offer", _("New to {game}?", game=_(game.short_title)))
        self.table.banner.pin(self._question, learn)

    def draw(self) -> None:
        if self._question and self._round.log.counts[self.seat]:
            chosen.set_known(self._round.setup.game)
            if self._question.isConnected:
                self.table.banner.pin()
            self._question = None
