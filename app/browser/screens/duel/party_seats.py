"""The seats of a table of several, and what can be done about each."""

from collections.abc import Callable
from functools import partial

from ....core.game import MAX_SEATS, RESERVES
from ....core.language import _
from ....net.party.view import PartyView, PersonView
from ....words.duel import level_text
from ....words.opponents import strength_text
from ....words.party import face_name, me_in, movable_seats, name_of, names_of, newcomers, seat_state
from ...kit.avatars import avatar
from ...kit.dom import Element, Shown, el, icon, set_attribute
from ...kit.scope import Scope
from ...kit.shell import confirm, open_dialog, replace_dialog
from ...kit.widgets import button, choice
from ...net.party import OpenParty
from ...storage import chosen
from ..common.nickname_field import nickname_field
from ..common.parts import section
from .more_players import adding_buttons
from .party_parts import live


def face_of(person: PersonView) -> Element:
    if person.is_empty:
        return el("span.empty-face")
    return avatar(name_of(person), face_name(person))


def seat_list(scope: Scope, party: OpenParty) -> Element:
    """A seat keeps its button while people come and go, so that the keyboard keeps its place."""
    root, draws = el("div.party-seats", role="group", aria_label=_("Seats")), []
    for seat in range(MAX_SEATS):
        node = root.appendChild(el("button.party-seat", type="button"))
        scope.listen(node, "click", partial(lambda seat, event: _open_seat(party, seat), seat))
        draws.append(Shown(partial(_draw_seat, node)))

    def refresh(view: PartyView) -> None:
        count = len(view.seats)
        reserves = RESERVES.by_seat(view.options, count) if view.options else (0,) * count
        shown = [
            (
                person,
                name,
                seat_state(person, view.is_between_rounds),
                size if len(set(reserves)) > 1 else 0,
                view.is_hub or person.is_me,
            )
            for person, name, size in zip(view.seats, names_of(view.seats), reserves, strict=True)
        ]
        for seat, draw in enumerate(draws):
            draw(shown[seat] if seat < count else None)

    party.follow(scope, refresh)
    return root


def _draw_seat(node: Element, shown: tuple[PersonView, str, tuple[str, str], int, bool] | None) -> None:
    node.hidden = not shown
    if not shown:
        return
    person, name, (state, text), reserve, can_open = shown
    node.disabled = not can_open
    set_attribute(node, "data-state", state)
    set_attribute(node, "data-me", person.is_me)
    face = el("span.party-face", face_of(person), icon("check") if state == "ready" else None)
    lines = el(
        "span.party-name",
        el("bdi", _("Empty seat") if person.is_empty else name),
        el("small.state", text) if text else None,
        el("small", _("Reserve: {count}", count=reserve)) if reserve else None,
    )
    node.replaceChildren(face, lines, *([icon("more")] if can_open else []))


def party_adding(scope: Scope, party: OpenParty) -> Element:
    node = adding_buttons(scope, party.add_seat, party.add_computer)

    def refresh(view: PartyView) -> None:
        is_largest = len(view.seats) == MAX_SEATS
        node.firstChild.hidden = is_largest
        node.hidden = not view.is_hub or (is_largest and not any(each.is_empty for each in view.seats))

    party.follow(scope, refresh)
    return node


def seat_wish_button(scope: Scope, party: OpenParty) -> Element:
    """For a watcher: to get in line for a seat, or out of it."""
    node = button(scope, "", lambda: party.set_wants_seat(not me_in(party.view).wants_seat))

    def refresh(view: PartyView) -> None:
        node.hidden = view.seat is not None
        node.textContent = _("Only watch") if me_in(view).wants_seat else _("Take a seat")

    party.follow(scope, refresh)
    return node


def ask_to_send_away(party: OpenParty, person: PersonView) -> None:
    text = _("They leave the table, and cannot come back with that browser.")
    title = _("Send {name} away?", name=name_of(person))
    confirm(title, text, _("Send away"), lambda: party.send_away(person.key))


def moving_offers(scope: Scope, party: OpenParty) -> Element:
    """Leads the opener to the seat of a player who may be back in a new browser."""

    def first_owner(view: PartyView) -> list[tuple[int, str]]:
        return [(seat, names_of(view.seats)[seat]) for seat in movable_seats(view)[:1]]

    def build(inner: Scope, found: list[tuple[int, str]]) -> list[Element]:
        return [
            button(inner, _("Move the seat of {name}", name=name), partial(_open_seat, party, seat))
            for seat, name in found
        ]

    return live(scope, party, first_owner, build)


def _moving(scope: Scope, party: OpenParty, owner: PersonView) -> Element:
    """While a player is away between rounds, the opener can give their seat to a newcomer."""

    def heirs(view: PartyView) -> list[tuple[str, str]] | None:
        is_away = any(each.key == owner.key and each.is_away for each in view.seats)
        people = newcomers(view)
        found = [(each.key, name) for each, name in zip(people, names_of(people), strict=True)]
        return found if is_away and view.is_between_rounds else None

    def build(inner: Scope, found: list[tuple[str, str]] | None) -> list[Element]:
        how = _(
            "If they have a new browser, let them open the link there and join or watch. The score moves too."
        )
        buttons = [
            button(
                inner, _("Give the seat to {name}", name=name), partial(party.hand_seat_over, owner.key, key)
            )
            for key, name in found or ()
        ]
        return (
            [] if found is None else [section(_("Move a seat"), el("p.note", how), el("div.row", *buttons))]
        )

    return live(scope, party, heirs, build)


def _open_seat(party: OpenParty, seat: int) -> None:
    view, person = party.view, party.view.seats[seat]
    dialog = open_dialog(_("Your seat") if person.is_me else names_of(view.seats)[seat])

    def occupants(view: PartyView) -> object:
        return (
            view.is_hub,
            len(view.seats),
            [(each.key, each.is_empty) for each in view.seats[seat : seat + 1]],
        )

    # A press must never reach somebody who has sat down here since.
    party.follow(dialog, lambda now: dialog.close() if occupants(now) != occupants(view) else None)

    def entry(label: str, text: str, on_press: Callable[[], object]) -> Element:
        return el("li", button(dialog, label, lambda: replace_dialog(dialog, on_press)), el("small", text))

    def seat_computer() -> None:
        # In this order a table never has fewer than two seats. At the largest, the computer needs no new one.
        party.add_computer(chosen.level())
        if len(party.view.seats) > len(view.seats):
            party.remove_seat(seat)

    parts, entries = [], []
    if person.is_me:
        parts.append(nickname_field(dialog))
        text = _("You watch from the next round on, and your seat is free for somebody else.")
        entries.append(entry(_("Stand up"), text, lambda: party.set_wants_seat(False)))
    elif person.level is not None:
        strength, change = strength_text(), partial(party.set_level, seat)
        parts.append(choice(dialog, strength.label, strength.values, person.level, change, strength.help))
    elif person.is_empty:
        parts.append(el("p", _("The next person who opens the link sits here.")))
        entries.append(entry(_("Seat a computer"), "", seat_computer))
    else:
        parts += el("p", level_text(person.rating)), _moving(dialog, party, person)
        text = _("Their seat is free for somebody else.")
        entries.append(entry(_("Send away"), text, lambda: ask_to_send_away(party, person)))
    if view.is_hub and not person.is_me and len(view.seats) > 2:
        text = (
            _("They can stay and watch.")
            if person.is_person and person.is_here and view.allows_watchers
            else ""
        )
        entries.append(entry(_("Remove the seat"), text, lambda: party.remove_seat(seat)))
    if not view.is_between_rounds:
        parts.append(el("p.note", _("A change of seats counts from the next round.")))
    dialog.body.append(*parts, *([el("ul.duel-more", *entries)] if entries else []))
