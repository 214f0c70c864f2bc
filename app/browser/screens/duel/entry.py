"""The ways into a duel: opening a table, following a link, and coming back to the site."""

from js import location

from ....core.errors import Problem
from ....core.game import Game, Options
from ....core.language import _
from ....formats.links import JOIN
from ....formats.table_link import read_code, table_id
from ....net.carriers.events import Kind
from ....net.saved_table import SavedTable
from ....net.sealed.visit import kind_of
from ...kit import router
from ...kit.scope import Scope, forever
from ...kit.shell import Panel, current_screen, go_home, open_page, set_address
from ...net.by_hand import arrived
from ...net.consent import allow_carrier, choose_carrier, may_use
from ...net.holding import hold, reopen_unless_held
from ...net.new_tables import carrier_of, openers_table, visitors_table
from ...net.room import OpenRoom, rooms, tables_that_wait
from ...net.runs import deliver_results
from ...net.strangers import before_strangers
from ...storage import chosen, duels, saves, table_index
from ..common.link_box import show_link_problem
from . import news
from .host import show_room
from .table_list import TableList, redraw_on_change

MOST_ROOMS = 12  # each holds a socket

_opening = Scope()


def invite() -> None:
    game = chosen.game()
    open_table(game, chosen.options(game))


def open_table(game: Game, options: Options, *, listed: bool = False, max_level: int = 10) -> None:
    async def open_on(kind: Kind | None) -> None:
        table = await openers_table(kind, game, options, max_level if listed else None)
        show_room(open_room(table, was_kept=False))

    def begin() -> None:
        scope = _begin_opening(current_screen() or forever)
        choose_carrier(scope, lambda kind: scope.spawn(open_on(kind)), needs_service=listed)

    if listed:
        before_strangers(begin)
    else:
        begin()


def _begin_opening(screen: Scope) -> Scope:
    """Opening a table takes a moment. It ends with the screen, and when the player asks for another."""
    global _opening
    _opening.close()
    _opening = screen.child()
    return _opening


def join_from_address(is_from_lobby: bool = False) -> None:
    try:
        code = read_code(location.href)
        kind, id = carrier_of(code), table_id(code)
        kept = is_kept(id)
    except Problem as problem:
        show_link_problem(problem)
        return
    # Who came by a swapped link needs no server.
    may_enter = may_use(kind) or code in arrived
    if kept and may_enter:
        _go_to_table(id, code, is_from_lobby)
        return

    async def enter() -> None:
        table = await visitors_table(code)
        if not is_kept(id):
            open_room(table, was_kept=False)
        _go_to_table(id, code, is_from_lobby)

    scope = _begin_opening(open_page(_("Joining the table")))
    set_address(f"{JOIN}={code}")
    if may_enter:
        scope.spawn(enter())
    else:
        allow_carrier(scope, kind, lambda is_agreed: scope.spawn(enter()) if is_agreed or kept else go_home())


def is_kept(id: str) -> bool:
    """Raises Problem if its save cannot be read."""
    is_open = id in rooms and rooms[id].is_usable
    return is_open or table_index.is_party(id) or duels.load(id) is not None


def _go_to_table(id: str, code: str = "", is_from_lobby: bool = False) -> None:
    if table_index.is_party(id):
        router.open("party", id, code)
    elif room := _room_of(id):
        if is_from_lobby:
            room.note_lobby()
        if code:
            room.open_link(code)
        show_room(room)


def _give_up(id: str) -> None:
    if table_index.is_party(id):
        router.open("give-up-party", id)
    elif room := _room_of(id):
        room.give_up()


def _room_of(id: str) -> OpenRoom | None:
    """None if another tab has closed the table meanwhile."""
    if id in rooms and rooms[id].is_usable:
        return rooms[id]
    try:
        table = duels.load(id)
    except Problem as problem:
        show_link_problem(problem)
        return None
    return open_room(table) if table else None


def open_room(table: SavedTable, was_kept: bool = True, is_provisional: bool = False) -> OpenRoom:
    if closing := rooms.get(table.id):
        closing.close()
    if len(rooms) >= MOST_ROOMS:
        next(room for room in rooms.values() if not room.is_shown).suspend()
    room = OpenRoom(table, news.tell, was_kept, is_provisional)
    hold(room, table.id, lambda: room.is_usable)
    redraw_on_change(room)
    room.watch(room, lambda: router.open("grow", room) if room.view.must_grow and room.is_usable else None)
    return room


def reopen_tables() -> None:
    """Opens the rooms that wait for a guest or a result, without a screen."""
    deliver_results()
    for table in tables_that_wait()[: MOST_ROOMS // 2]:
        if not table.seats or may_use(kind_of(table.seats.link.venue)):
            _reopen(table.id)
    if saves.exist(table_index.PARTY):
        router.open("reopen-parties")


def _reopen(id: str) -> None:
    def open_it() -> None:
        for table in tables_that_wait():
            if table.id == id:
                open_room(table)

    reopen_unless_held(id, lambda: id in rooms, open_it)


def list_tables(home: Panel) -> None:
    """For the first screen: a way back to each table that is not finished."""
    tables = TableList(home, _go_to_table, _give_up)
    home.body.prepend(tables.root)
