"""What a table of several says."""

import re

import pytest
from patience_duel.app.core.game import parse_options
from patience_duel.app.core.setup import Setup
from patience_duel.app.games import parse_game
from patience_duel.app.net.party.view import MAX_WATCHERS, Standing
from patience_duel.app.net.view import Status
from patience_duel.app.play.round import Phase
from patience_duel.app.play.score_sheet import Goal, MatchRules, new_sheet
from patience_duel.app.words import party as words
from patience_duel.app.words.party import Topic
from patience_duel.app.words.pause import vote_notice

from tests.words.parties import COMPUTER, EMPTY, party_view, person

ANNA, BEN, CLEO = person("Anna", is_hub=True), person("Ben"), person("Cleo")
FOR_GOOD = [each for each in Standing if each.value > Standing.FULL.value]


def me(someone):
    return someone._replace(is_me=True)


def ready(someone):
    return someone._replace(is_ready=True)


def away(someone):
    return someone._replace(is_here=False)


def playing(*seats, **facts):
    return party_view(*seats, is_between_rounds=False, **facts)


@pytest.mark.parametrize(
    ("facts", "phase", "shown"),
    [
        ({}, None, Topic.SEATS),
        ({}, Phase.COUNTDOWN, Topic.NONE),
        ({}, Phase.PLAYING, Topic.NONE),
        ({}, Phase.OVER, Topic.NONE),
        ({"plays": False}, Phase.OVER, Topic.WATCHED),
        ({}, Phase.PAUSED, Topic.PAUSE),
        ({"is_paused": True}, Phase.PAUSED, Topic.BREAK),
        ({"standing": Standing.KNOCKING}, None, Topic.JOINING),
        ({"standing": Standing.KNOCKING}, Phase.PLAYING, Topic.NONE),
        ({"standing": Standing.FULL}, None, Topic.FULL),
        ({"standing": Standing.SENT_AWAY}, Phase.PLAYING, Topic.ENDED),
    ],
)
def test_what_is_shown_in_place_of_the_cards(facts, phase, shown):
    assert words.topic(party_view(ANNA, me(BEN), CLEO, **facts), phase) is shown


@pytest.mark.parametrize("standing", FOR_GOOD)
def test_every_way_to_lose_ones_place_is_explained_in_a_players_words(standing):
    view = party_view(ANNA, me(BEN), standing=standing)
    heading, text = words.ending_texts(view)
    assert words.topic(view, None) is Topic.ENDED
    assert heading and text
    assert not re.search(r"\b(hub|term|service|relay|route)\b", heading + text)


@pytest.mark.parametrize(
    ("seats", "text"),
    [
        ((ANNA, me(BEN), COMPUTER), ""),
        ((ANNA, me(BEN), EMPTY, EMPTY), "Seats still empty: 2."),
        ((ANNA, me(ready(BEN)), CLEO, COMPUTER), "Not ready yet: Anna, Cleo."),
        ((ready(ANNA), me(BEN), COMPUTER), "The others are ready."),
        ((ANNA, me(ready(BEN)), away(CLEO)), "Not ready yet: Anna. Not connected: Cleo."),
        ((away(ANNA), me(ready(BEN)), CLEO), ""),
    ],
)
def test_what_the_deal_waits_for(seats, text):
    assert words.awaited_text(party_view(*seats)) == text


def test_only_the_opener_can_do_without_empty_seats_and_two_must_remain():
    assert words.spare_seats(party_view(me(ANNA), EMPTY, BEN, EMPTY)) == [3, 1]
    assert words.spare_seats(party_view(ANNA, EMPTY, me(BEN))) == []
    assert words.spare_seats(party_view(me(ANNA), EMPTY, EMPTY)) == []


def test_namesakes_are_told_apart_and_nobody_is_nameless():
    names = words.names_of([ANNA, person("Anna", key="other"), COMPUTER, COMPUTER, person("", key="shy")])
    assert names[:4] == ["Anna", "Anna 2", "Nora", "Nora 2"]
    assert len(names[4].split()) == 2


def test_a_lost_line_is_not_blamed_on_the_opener():
    gone = party_view(away(ANNA), me(BEN), CLEO, status=Status.WAITING)
    assert words.absence_text(gone) == "Anna runs this table, and is not connected."
    assert words.absence_text(gone._replace(status=Status.RECONNECTING)).startswith("The connection was lost")
    assert words.absence_text(gone._replace(status=Status.CONNECTING)) == "Connecting…"
    assert words.absence_text(party_view(ANNA, me(BEN))) == ""


def test_a_takeover_says_what_it_does_to_a_round_in_play():
    seats = away(ANNA), me(BEN), CLEO
    assert words.takeover_text(playing(*seats)) == ""
    assert "30 seconds" in words.takeover_text(playing(*seats, takeover_in=30))
    assert "unrated" in words.takeover_text(playing(*seats, takeover_in=0))
    assert "unrated" not in words.takeover_text(party_view(*seats, takeover_in=0))


def test_a_full_table_says_why_a_visitor_cannot_watch():
    crowd = tuple(person(f"Fan {number}") for number in range(MAX_WATCHERS))
    assert words.full_text(party_view(ANNA, BEN, can_watch=True)).startswith("You can watch")
    assert "not allowed" in words.full_text(party_view(ANNA, BEN, allows_watchers=False))
    assert "all the watchers" in words.full_text(party_view(ANNA, BEN, watchers=crowd))


def test_the_opener_is_led_to_an_absent_players_seat_only_while_somebody_could_take_it():
    seats, newcomer = (me(ANNA), away(BEN), CLEO), person("Dan")
    assert words.movable_seats(party_view(*seats, watchers=(newcomer,))) == [1]
    assert words.movable_seats(party_view(*seats)) == []
    assert words.movable_seats(party_view(*seats, watchers=(away(newcomer),))) == []
    assert words.movable_seats(playing(*seats, watchers=(newcomer,))) == []
    assert words.movable_seats(party_view(ANNA, away(BEN), me(CLEO), watchers=(newcomer,))) == []


def test_the_score_sheet_names_whoever_was_given_a_seat_at_once():
    heir = person("Benny", replaces=BEN.key)
    view = party_view(me(ANNA), heir, COMPUTER, players=(me(ANNA), away(BEN), COMPUTER))
    assert words.sheet_people(view) == (me(ANNA), heir, COMPUTER)
    assert words.sheet_people(party_view(me(ANNA), BEN, players=())) == (me(ANNA), BEN)


def test_before_a_link_is_replaced_the_opener_hears_who_will_need_the_new_one():
    assert words.replacing_text(party_view(me(ANNA), BEN, EMPTY)).endswith("score sheet.")
    assert words.replacing_text(party_view(me(ANNA), BEN, away(CLEO))).endswith("away: Cleo.")


def test_players_hear_once_of_who_goes_returns_and_comes_to_watch():
    before, gone = playing(ANNA, me(BEN), CLEO), playing(ANNA, me(BEN), away(CLEO))
    watched = playing(ANNA, me(BEN), CLEO, watchers=(person("Dan"),))
    met = words.keys_here(before)
    assert words.changes(gone, before, words.keys_here(gone)) == []
    assert words.changes(before, gone, met) == ["Cleo is away. You can play on."]
    assert words.changes(gone, watched, met) == ["Cleo is back.", "Dan is watching."]
    assert words.changes(watched, watched, met) == words.changes(gone, gone, met) == []
    assert words.badge_text(watched) == "This table · Watching: Dan"


def test_a_change_of_game_is_announced_under_the_result():
    view, pest = party_view(ANNA, me(BEN)), parse_game("pest")
    played = Setup(view.game, view.options)
    assert words.next_round_text(view, played) == ""
    changed = view._replace(game=pest, options=parse_options(pest, {"same_deal": True}))
    assert words.next_round_text(changed, played).startswith("Next round: Pest Patience · ")
    rotated = view._replace(players=(ANNA, CLEO))
    assert words.next_round_text(rotated, played) == "Next round: Anna, Ben"


def test_a_new_match_and_the_end_of_rating_are_announced_under_the_result():
    def told(rules, rounds, **facts):
        view = party_view(ANNA, me(BEN), sheet=new_sheet(2, rules)._replace(rounds=rounds), **facts)
        return words.next_round_text(view, Setup(view.game, view.options))

    points, unrated = MatchRules(Goal.POINTS, evens_out=True), MatchRules(is_unrated=True)
    assert told(points, 0) == "Next round: First to 100 points · Even it out"
    assert told(unrated, 1, is_rated=True) == "Next round: Unrated"
    assert told(points, 1) == told(unrated, 2) == ""


def test_the_next_handicap_says_whose_reserve_is_which():
    view = party_view(ANNA, me(BEN))
    played = Setup(view.game, view.options)
    evened = view._replace(options=parse_options(view.game, {"reserves": [14, 12]}, 2))
    assert words.next_handicap_text(evened, played) == "Reserves in the next round: Anna\xa0(14), Ben\xa0(12)"
    assert words.next_round_text(evened, played) == words.next_handicap_text(view, played) == ""


def test_a_pause_is_asked_of_the_people_who_are_here():
    def votes(*wishes):
        people = (
            each._replace(wants_pause=wish) for each, wish in zip((ANNA, me(BEN), CLEO), wishes, strict=True)
        )
        return words.party_votes(playing(*people, COMPUTER, away(person("Dan"))))

    nobody, anna, both = votes(False, False, False), votes(True, False, False), votes(True, True, False)
    assert [each.count_text for each in (nobody, anna, both)] == ["", "1/3", "2/3"]
    assert vote_notice(nobody, anna) == "Asking for a pause: Anna. Press Pause to agree."
    assert vote_notice(anna, both) == "The round pauses once everybody has pressed Pause."
    assert vote_notice(both, anna) == vote_notice(anna, anna) == ""
