"""A solo game at the table. It is saved at each move."""

from collections.abc import Callable
from typing import cast

from js import document, location, window

from ....core.game import RESERVES, Offers
from ....core.language import _
from ....formats.avatars import against_computers
from ....formats.tries import LATER_TRY
from ....play.match import File, Match
from ....play.round import Phase, Round
from ....play.solo import level_of, next_round, options_after
from ....stats.daily import day_of_tags, is_late
from ....store.match_saver import MatchSaver
from ....store.saves import SOLO
from ....store.solo_games import GameStore
from ....words.labels import seat_names, tally_text
from ....words.match import next_reserves_text, next_round_label
from ....words.opponents import opponent_name
from ...kit import lobby_offer, router, shell
from ...kit.dom import Element, Shown, attribute_of, el, now, random_hex
from ...kit.local import prefs
from ...kit.pacing import AfterHandler
from ...kit.scope import Scope
from ...kit.widgets import button, screen_button
from ...storage import saves
from ...storage.player import profile, solo_games
from ...table.controller import Controller
from ...table.hints import Hints
from ...table.screen import TableScreen
from ..common.score_sheet import score_sheet

_STEPS_AT_A_TIME = 12  # of the opponent's, between two frames, when skipping to the result


class SoloController(Controller):
    """Brings pause, hints and undo."""

    def __init__(self, match: Match, games: GameStore = solo_games) -> None:
        self._games, self._saver = games, MatchSaver(games, match)
        self._next: Match | None = None
        self.match, self.round, self.tags = match, cast(Round, match.round), match.tags
        self.level = level_of(match)
        self.can_undo = Offers.UNDO in match.game.offers and not match.opponent
        self._pause_panel: Scope | None = None
        self._only_in_play: list[Shown[object]] = []

    def open(self, *, paused: bool = False) -> None:
        """A game that comes back is opened `paused`, so that nothing runs before the player is ready."""
        prefs.set("has_played", True)
        paused = paused and not self.round.has_ended
        self.round.pause(now(), paused)
        self._show(paused)

    def _show(self, paused: bool) -> None:
        round = self.round
        self.renamed()
        self.screen = screen = TableScreen(round, self)
        if lobby_offer.sought_game():
            looking = screen.badge.appendChild(
                el("button.duel-badge.while-searching", _("Looking…"), type="button")
            )
            screen.listen(looking, "click", lambda event: router.open("search"))
        self.hints = Hints(screen, round)
        self._show_hints = Shown[int](lambda count: self.hints.played())
        # The switches must not do again what was undone just before a reload.
        screen.last_action = next((entry.action for entry in round.log.entries[round.seat][-1:]), None)
        shell.watch_dialogs(screen, self._follow_dialogs)
        screen.listen(document, "visibilitychange", lambda event: self.pause() if document.hidden else None)
        screen.listen(window, "pagehide", lambda event: self._save())
        screen.on_close(self._save)
        self._store_soon = AfterHandler(screen, self._store)
        self.match.note_change()
        self.furnish()
        screen.refresh()
        if paused:
            self.pause()
        elif shell.has_dialog():
            self._follow_dialogs()

    def furnish(self) -> None:
        """A subclass adds its own controls to a new table here."""

    def renamed(self) -> None:
        players, seat = self.round.setup.players, self.round.seat
        self.names = seat_names(players, seat, profile.nickname(), opponent_name(self.level))
        self.avatars = against_computers(players, seat, profile.avatar(), self.level)

    def reopen(self) -> None:
        paused, self._pause_panel = self._pause_panel is not None, None
        self._show(paused)

    def pause(self) -> None:
        if self._pause_panel or self.round.phase is Phase.OVER:
            return
        self.round.pause(now())
        if self.round.phase is Phase.PAUSED:
            self._save()
            scope = self._pause_panel = self.screen.child()
            root = self.screen.root
            root.toggleAttribute("data-covered", True)
            scope.on_close(lambda: root.removeAttribute("data-covered"))
            resume = button(scope, _("Resume"), self.resume, primary=True, symbol="play")
            leave = button(scope, _("Leave the table"), self.screen.ask_to_leave)
            sheet = self.match.earlier_sheet
            scores = score_sheet(sheet, self.names, self.match.seat) if sheet and sheet.rounds else None
            self.screen.overlay(el("div.paper.result.pause", el("h2", _("Paused")), scores, resume, leave))
            if not shell.has_dialog():
                resume.focus()
        self.screen.refresh()

    def resume(self) -> None:
        if self._pause_panel:
            self._pause_panel.close()
            self._pause_panel = None
            self.screen.overlay(None)
            self.round.pause(now(), False)
            self.screen.refresh()

    def leave_warning(self) -> str:
        return _("The game is saved. You can continue it from the first screen.") if self._has_begun() else ""

    def played(self) -> None:
        self._store_soon.ask()

    def refreshed(self) -> None:
        self._store()
        self._show_hints(self.round.log.counts[self.round.seat])
        for set_disabled in self._only_in_play:
            set_disabled(not self.screen.in_play)

    def tools(self, scope: Scope) -> list[Element]:
        undo = [button(scope, _("Undo"), lambda: self.screen.undo(), symbol="undo")] if self.can_undo else []
        hint = button(scope, _("Hint"), lambda: self.hints.show(), symbol="hint")
        self._only_in_play = [attribute_of(each, "disabled") for each in (*undo, hint)]
        return [*undo, hint, button(scope, _("Pause"), self.pause, symbol="pause")]

    def shortcut(self, letter: str) -> None:
        if letter == "P":
            (self.resume if self._pause_panel else self.pause)()
        elif letter == "T":
            self.hints.show()
        elif letter in "UZ":
            self.screen.undo()

    def result_notes(self, scope: Scope) -> list[Element]:
        sheet = self.match.sheet
        notes = [tally_text(*self.match.wins)] if self.level and not sheet else []
        if sheet and sheet.rules.evens_out:
            sizes = RESERVES.by_seat(options_after(self.match), len(self.names))
            notes.append(next_reserves_text(sizes, self.names))
        if self.round.assisted:
            notes.append(_("Played with undo or hints."))
        if LATER_TRY in self.tags:
            notes.append(_("Not the first try"))
        if is_late(self.tags):
            notes.append(_("Played late"))
        lines = [el("p.note" if sheet else "p", note) for note in notes]
        if self.match.filed:
            lines.append(holder := el("div"))
            setup = self.round.setup
            router.open("after-round", scope, holder, self.match.round_id, setup, offers_opponent=not sheet)
        # After one round without a goal, a sheet would only repeat the scores.
        if sheet and (sheet.rounds > 1 or sheet.rules.goal.target):
            lines.insert(0, score_sheet(sheet, self.names, self.match.seat))
        return lines

    def result_actions(self, scope: Scope) -> list[Element]:
        sheet = self.match.sheet
        label = next_round_label(sheet) if sheet else _("Rematch") if self.level else _("New deal")
        is_daily = day_of_tags(self.tags) is not None
        again = button(scope, label, self._rematch, primary=not is_daily, symbol="again")
        if not is_daily:
            return [again]
        share = "share-daily", self.round.record(), self.match.seat, self.tags
        return [screen_button(scope, _("Share your result"), "", *share, primary=True), again]

    def waiting_actions(self, scope: Scope, watch: Callable[[], None]) -> list[Element]:
        skip = button(scope, _("Skip to the result"), self._skip, primary=True, symbol="next")
        return [skip, button(scope, _("Watch"), watch, symbol="eye")]

    def _has_begun(self) -> bool:
        """A deal of the day is tried as soon as it is seen, so it is kept even without a move."""
        is_daily = day_of_tags(self.tags) is not None
        sheet = self.match.earlier_sheet
        return is_daily or bool(sheet and sheet.is_under_way) or bool(self.round.log.entries[self.round.seat])

    def _store(self) -> None:
        for event in self.match.take_events(now()):
            if isinstance(event, File):
                self._games.file(event.game)
                self._keep_next_round()
                self.screen.redraw_result()
            else:
                self._save(whole=False)

    def _keep_next_round(self) -> None:
        """So that a match can be continued also when it is left between two rounds."""
        sheet = self.match.sheet
        if sheet and sheet.is_under_way:
            self._next = self._deal_next_round()
            MatchSaver(self._games, self._next).save_whole()
        self._set_address(f"game={self._next.round_id}" if self._next else "")

    def _save(self, whole: bool = True) -> None:
        """Saves the clock too. A game that is left before the player's first move is not worth keeping."""
        if self.round.result:
            return
        if self.screen.closed and not self._has_begun():
            saves.delete(SOLO, self.match.round_id)
        else:
            (self._saver.save_whole if whole else self._saver.save_moves)()
            self.tags = self.match.tags
            self._set_address(f"game={self.match.round_id}")

    def _set_address(self, fragment: str) -> None:
        """So that a reload comes back to this game."""
        if shell.current_screen() is self.screen and not self.screen.closed and location.hash[1:] != fragment:
            shell.set_address(fragment)

    def _follow_dialogs(self) -> None:
        """The game stands still for as long as any dialog is open."""
        if shell.has_dialog():
            self.round.pause(now())
        elif self.round.phase is Phase.PAUSED and not self._pause_panel:
            self.round.pause(now(), False)
        self.screen.refresh()

    def _skip(self) -> None:
        if self.round.phase is Phase.PLAYING:
            self.round.skip_ahead(_STEPS_AT_A_TIME)
            self.screen.refresh()
            self.screen.later(0, self._skip)

    def _deal_next_round(self) -> Match:
        old = self.round.setup
        setup = solo_games.new_deal(old.game, options_after(self.match), old.players)
        return next_round(self.match, setup, random_hex(16), random_hex(8))

    def _rematch(self) -> None:
        SoloController(self._next or self._deal_next_round()).open()
