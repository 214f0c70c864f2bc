"""What a visitor sees while the opener is away: who invites, to what, and the run that they have left."""

from collections.abc import Sequence

from ....core.game import Game, Options
from ....core.language import _
from ....core.records import replay
from ....formats.challenge import CHALLENGER
from ....net.view import Welcome
from ....words.duel import level_text, welcome_text
from ....words.labels import option_summary
from ....words.runs import run_score
from ...kit import router
from ...kit.dates import date_text
from ...kit.dom import Element, el
from ...kit.scope import Scope
from ...kit.widgets import button
from ...net.room import OpenRoom
from .table_menu import name_prompt
from .their_run import offered_run, play_button, run_terms


def welcome_parts(scope: Scope, room: OpenRoom, welcome: Welcome) -> list[Element | None]:
    run = offered_run(room.view)
    level = level_text(welcome.rating)
    doing = (
        el("strong", run_score(replay(run.record())[0], CHALLENGER)) if run else el("span", _("Not here yet"))
    )
    opener = el("p.duel-score", el("span", level), doing)
    rules = button(scope, _("Rules"), lambda: router.open("rules", welcome.game))
    return [
        el(
            "p.duel-game",
            _("Invitation of {date}", date=date_text(welcome.date, day="numeric", month="long")),
        ),
        el("h2", welcome_text(welcome)),
        opener,
        run_terms(run) if run else None,
        terms(welcome.game, welcome.options),
        name_prompt(scope),
        el("div.actions.duel-ready", rules, play_button(scope, room, run)) if run else None,
    ]


def terms(game: Game, options: Options, match: Sequence[tuple[str, str]] = ()) -> Element:
    lines = [*match, *option_summary(game, options)]
    if not lines:
        return el("p.note", _("Standard rules."))
    items = [el("li", el("strong", name), " ", el("small", explanation)) for name, explanation in lines]
    return el("ul.duel-terms", *items, aria_label=_("Table options"))
