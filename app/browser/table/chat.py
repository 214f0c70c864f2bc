"""The chat's panel. It lies beside the cards or below them, and they make room for it."""

from collections.abc import Callable

from ...core.errors import Problem
from ...core.language import _, explain
from ...net.chat import Chat, ChatLine
from ...words.labels import isolated
from ...words.table import Message
from ..kit import sound
from ..kit.avatars import avatar
from ..kit.dom import Element, Event, Shown, el, set_attribute
from ..kit.local import prefs
from ..kit.shell import announce, has_dialog
from ..kit.widgets import button, icon_button
from .table import Table

SETTING = "chat"
_PREVIEW = 36  # characters that fit in the table's banner


class ChatPanel:
    """Call `draw` when the chat may have changed. `send` may raise Problem.

    `tool` is a button for the table's tools. While a panel covers those, a bar below it opens the chat.
    """

    def __init__(self, table: Table, chat: Chat, send: Callable[[str], object]) -> None:
        self._table, self._chat, self._send = table, chat, send
        self._drawn = 0
        self._told = chat.count
        self.tool = button(table, _("Chat"), self._toggle, symbol="chat")
        self._bar = button(table, _("Chat"), self._toggle, symbol="chat")
        self._latest = self._bar.appendChild(el("small", aria_hidden="true"))
        self._bar.classList.add("chat-bar")
        self._lines = el("div")
        note = el("small", _("Messages are for this table only, and are not kept."))
        self._log = el("div.chat-lines", self._lines, note, role="log", aria_label=_("Messages"), tabindex=0)
        self._problem = el("p.problem", role="alert")
        self._mute = icon_button(table, "mute", _("Mute"), self._toggle_mute)
        self._field = el(
            "input",
            type="text",
            value=chat.draft,
            dir="auto",
            autocomplete="off",
            enterkeyhint="send",
            aria_label=_("Message"),
            placeholder=_("Message"),
        )
        close = icon_button(table, "close", _("Close the chat"), self._toggle)
        self._root = el(
            "aside.chat.paper",
            el("div.chat-tools", el("strong", _("Chat")), self._mute, close),
            self._log,
            self._problem,
            el("div.chat-entry", self._field, icon_button(table, "send", _("Send"), self._submit)),
            aria_label=_("Chat"),
        )
        table.listen(self._field, "keydown", self._key)
        table.listen(self._field, "input", lambda event: setattr(chat, "draft", self._field.value))
        table.listen(table.felt, "pointerdown", lambda event: self._give_keys_back(), capture=True)
        self._show = Shown(self._show_state)
        self._is_offered = self._drawn_once = False
        self.tool.hidden = True
        self.follow_setting()

    def follow_setting(self) -> None:
        self._chat.is_muted = is_muted = not prefs.get(SETTING, True)
        self._mute.setAttribute("aria-pressed", str(is_muted).lower())
        self._problem.textContent = _("Muted: you see no messages from others.") if is_muted else ""

    def draw(self, is_offered: bool = True) -> None:
        chat = self._chat
        if chat.is_open and is_offered:
            chat.unread = 0
        self._show((is_offered, chat.is_open, chat.count, chat.unread))

    def _show_state(self, state: tuple[bool, bool, int, int]) -> None:
        is_offered, is_open, count, unread = state
        if is_offered and not self._root.isConnected:
            self._table.root.append(self._root, self._bar)
        self._is_offered = is_offered
        self._root.hidden, self._bar.hidden = not (is_offered and is_open), not is_offered or is_open
        self.tool.hidden = not is_offered
        set_attribute(self._table.root, "data-chat", is_offered and ("open" if is_open else "closed"))
        for opener in self.tool, self._bar:
            opener.setAttribute("aria-expanded", str(is_open).lower())
            set_attribute(opener, "data-unread", unread or None)
        self._add_lines()
        last = self._chat.lines[-1] if unread else None
        self._latest.textContent = _quoted(last) if last else ""
        if count != self._told and self._chat.lines and not self._chat.lines[-1].is_own:
            self._tell(self._chat.lines[-1])
        # A new round brings a new table, and the rest of a sentence must not play its cards.
        if is_offered and is_open and self._chat.draft and not self._drawn_once and not has_dialog():
            self._field.focus()
            self._field.selectionStart = len(self._chat.draft) * 2
        self._told, self._drawn_once = count, True

    def _add_lines(self) -> None:
        lines = self._lines
        lines.append(*(_line(line) for line in self._chat.lines if line.number > self._drawn))
        self._drawn = self._chat.count
        while lines.children.length > len(self._chat.lines):
            lines.firstChild.remove()

    def _tell(self, line: ChatLine) -> None:
        sound.play("say")
        if self._chat.is_open:
            return
        if self._table.in_play and not self._table.felt.inert:
            self._table.banner.say(Message(_quoted(line, _PREVIEW)))
        else:
            announce(_quoted(line))

    def _toggle(self) -> None:
        self._chat.is_open = not self._chat.is_open
        self.draw(self._is_offered)
        (self._field if self._chat.is_open else self._table.root).focus()

    def _toggle_mute(self) -> None:
        prefs.set(SETTING, self._chat.is_muted)
        self.follow_setting()

    def _give_keys_back(self) -> None:
        if self._root.matches(":focus-within"):
            self._table.root.focus()

    def _key(self, event: Event) -> None:
        if event.isComposing:
            return
        if event.key == "Enter":
            self._submit()
        elif event.key == "Escape":
            self._toggle()

    def _submit(self) -> None:
        try:
            self._send(self._field.value)
        except Problem as problem:
            self._problem.textContent = explain(problem)
        else:
            self._field.value = self._chat.draft = ""
            self._log.scrollTop = 0
            self.follow_setting()
        self.draw(self._is_offered)
        self._field.focus()


def _line(line: ChatLine) -> Element:
    _key, name, face = line.speaker
    words = el("span", el("strong", el("bdi", name)), " ", el("bdi.said", line.text))
    return el("p", avatar(name, face), words, data_side="me" if line.is_own else "them")


def _quoted(line: ChatLine, longest: int | None = None) -> str:
    text = line.text[:longest]
    return f"{isolated(line.speaker.name)}: {isolated(text)}{'' if text == line.text else '…'}"
