"""The one way by which a screen opens another: by name.

So no screen imports another, and each is loaded only when it is first needed, which keeps the start short.
"""

from importlib import import_module

from js import location

from ...archives import has_rest
from . import rest_of_app
from .scope import Scope, Watchers, forever

# Each names a function in `screens`. On the first screen, a button's `data-do` attribute is such a name.
SCREENS = {
    "home": "menus.home:show_home",
    "new-game": "menus.new_game:open_new_game",
    "rules": "menus.rules:open_rules",
    "settings": "menus.settings:open_settings",
    "computer": "solo.entry:play_computer",
    "practice": "solo.entry:practise",
    "new-deal": "solo.entry:start_new_deal",
    "solo": "solo.entry:start_solo",
    "deal-options": "solo.options:open_options",
    "try-position": "solo.second_try:try_position",
    "answer": "solo.challenge:play_challenge",
    "lesson": "solo.lesson:open_lesson",
    "ladder": "solo.ladder:open_ladder",
    "cascade": "common.cascade:Cascade",
    "after-round": "solo.after_round:add_to_result",
    "invite": "duel.entry:invite",
    "table": "duel.entry:open_table",
    "party": "duel.party_entry:go_to_party",
    "give-up-party": "duel.party_entry:give_up_party",
    "grow": "duel.party_entry:grow_room",
    "change-duel": "duel.party_entry:change_duel",
    "duel-seats": "duel.party_entry:open_duel_seats",
    "reopen-parties": "duel.party_entry:reopen_parties",
    "open-tables": "duel.entry:list_tables",
    "reopen-tables": "duel.entry:reopen_tables",
    "deliver-results": "duel.their_run:deliver_results",
    "show-delivery": "duel.their_run:show_delivery",
    "test-connection": "duel.checkup:open_checkup",
    "join": "duel.entry:join_from_address",
    "find": "duel.finding:find",
    "search": "duel.finding:show_search",
    "resume-search": "duel.finding:resume",
    "search-panel": "duel.finding:fill_panel",
    "search-row": "duel.finding:add_row",
    "lobby": "lobby.page:open_lobby",
    "daily": "challenge.daily:open_daily",
    "share-daily": "challenge.daily:share_daily",
    "send-challenge": "challenge.offer:offer_challenge",
    "send-result": "challenge.offer:offer_result",
    "continue-answer": "challenge.arrival:resume",
    "watch-challenge": "challenge.arrival:watch_game",
    "drills": "drills.page:open_drills",
    "history": "history.page:open_history",
    "review-stored": "history.games:open_stored",
    "open-file": "history.files:open_dropped",
    "review": "review.page:review_game",
    "review-round": "review.page:open_review",
    "replay": "review.replay:open_replay",
}

# By the key of the address's fragment, as in `#join=…`. The function reads the address itself.
LINKS = {
    "game": "solo.entry:resume_from_address",
    "join": "duel.entry:join_from_address",
    "invite": "duel.arrivals:open_invitation",
    "reply": "duel.arrivals:open_reply",
    "drills": "drills.page:open_drills_link",
    "challenge": "challenge.arrival:open_challenge",
    "result": "challenge.arrival:open_result",
    "daily": "challenge.daily:open_daily_link",
}

# These are opened without a press, beside whatever the player does.
_UNASKED = {
    SCREENS[name]
    for name in ("open-tables", "reopen-tables", "deliver-results", "after-round", "cascade", "resume-search")
}

# The calls that wait for the rest of the app to arrive. None is one that is no longer wanted.
_waiting: dict[str, tuple[tuple[object, ...], dict[str, object]] | None] = {}
# They are told when a screen that the player asked for could not be fetched.
failure_watchers = Watchers()


def open(name: str, *arguments: object, **named: object) -> None:
    _call(SCREENS[name], *arguments, **named)


def follow_address() -> bool:
    """Opens what the address names. False if it names nothing."""
    if not (location.hash or location.search):
        return False
    from ...formats.links import find_key

    key = find_key(location.href, tuple(LINKS))
    if key:
        _call(LINKS[key])
    return key is not None


def _call(target: str, *arguments: object, **named: object) -> None:
    module, _colon, function = target.partition(":")
    try:
        screen = import_module(f"..screens.{module}", __package__)
    except ModuleNotFoundError:
        if has_rest():
            raise
        if not _waiting:
            forever.spawn(_fetch_and_go_on())
        _waiting[target] = arguments, named
        return
    # The player has gone on to something else, and must not be pulled away from it.
    for overtaken in _waiting.keys() - _UNASKED:
        _waiting[overtaken] = None
    getattr(screen, function)(*arguments, **named)


async def _fetch_and_go_on() -> None:
    has_come = await rest_of_app.fetch()
    calls = {target: call for target, call in _waiting.items() if call}
    _waiting.clear()
    for target, (arguments, named) in calls.items():
        if has_come and not any(isinstance(each, Scope) and each.closed for each in arguments):
            _call(target, *arguments, **named)
    if not has_come and calls.keys() - _UNASKED:
        failure_watchers.tell()
