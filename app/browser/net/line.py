"""The line to the other player of a room: one ordered text pipe at a time, over whichever route works."""

from collections.abc import Callable
from math import inf

from js import window

from ...sync.links import room_id
from ...sync.routing import Identity, Route, Router, Status
from ..dom import now, random_hex
from ..pacing import RESTING_MS, Ticker
from ..scope import Scope, Watchers
from .by_hand import ByHand
from .channel import Channel, has_webrtc
from .dialler import Dialler
from .service import Message, ServiceSocket
from .tabs import join_tabs

_TICK_MS = 200
_TIMING_A_ROUTE = (Status.JOINING, Status.CONNECTED, Status.RECONNECTING)
_LAST_WORDS_MS = 1000
_SEAT_BACK_MS = 3000
_SEAT_BACK_TRIES = 5


class Line:
    """Keeps a seat in the room of `secret` until `scope` closes.

    Every connection, a change of route too, begins with `on_open`, and ends with `on_close` before the
    next begins. Within one, texts arrive in order with no gap. A text may have 16,000 bytes.
    """

    def __init__(
        self,
        scope: Scope,
        secret: str,
        token: str,
        *,
        on_open: Callable[[Route], object],
        on_message: Callable[[str], object],
        on_close: Callable[[], object],
    ) -> None:
        self.secret = secret
        self.status = Status.CONNECTING
        self._token = token
        self._on_open, self._on_message, self._on_close = on_open, on_message, on_close
        self._watchers = Watchers()
        self._scope = scope = scope.child()
        self._seated = False
        self._seat_tries = 0
        self._meeting: object = None
        self._refusal: Status | None = None
        self._channel: Channel | None = None
        # When the other player left the service, and when the channel last brought a word.
        self._left_at, self._heard_at = inf, -inf
        seat = room_id(secret + token)[:16]
        self._router = Router(Identity(random_hex(8), seat, has_webrtc()), self)
        self._dialler = Dialler(scope, self._signal, self._adopt)
        self.by_hand = ByHand(scope, secret, self._adopt, self._watchers.tell)
        self._ticker = Ticker(scope, self._tick)
        self._enter_room()
        # Closing tells the other end at once, where a vanished page would take seconds to notice.
        scope.listen(window, "pagehide", lambda event: self._drop_channel())
        join_tabs(scope, f"seat/{seat}", lambda text: self._step_aside())("mine")

    @property
    def route(self) -> Route | None:
        current = self._router.current
        return current.route if current and not self._scope.closed else None

    def send(self, text: str) -> None:
        """Sends on the current connection. With none, the text is dropped."""
        self._router.send(text)

    def report_silence(self) -> None:
        """Looks for a route that still works. Call it as often as you like while the silence lasts."""
        self._router.doubt(now())
        if self.status is not Status.WAITING:  # else the service itself has said that they are gone
            self._socket.check()

    def dismiss(self) -> None:
        """Sends the other visitor away, and frees their seat."""
        self.turn_away()
        self._drop_channel()

    def free_seat(self) -> None:
        """Frees the other seat, unless its owner is in the room."""
        self._socket.send({"type": "vacate"})

    def leave(self) -> None:
        """Gives up the seat for good."""
        self._socket.send({"type": "leave"})
        self._scope.close()

    def watch(self, scope: Scope, on_change: Callable[[], object]) -> None:
        """Calls `on_change` after each change of `status` or of `by_hand`."""
        self._watchers.add(scope, on_change)

    def _tick(self) -> None:
        self._router.tick(now())
        if self._is_channel_deserted():
            self._drop_channel()  # or the browser would probe it for ever
        self._update_status()

    def _set_pace(self) -> None:
        resting = RESTING_MS if self._router.has_paths else None
        self._ticker.set_pace(_TICK_MS if self.status in _TIMING_A_ROUTE else resting)

    # The router's port.

    def transmit(self, route: Route, frame: str) -> None:
        if route is Route.RELAY:
            self._signal({"type": "relay", "data": frame})
        elif self._channel and not self._scope.closed:
            self._channel.send(frame)

    def dial(self) -> None:
        self.hang_up()
        self._dialler.dial()

    def hang_up(self) -> None:
        if self._channel:
            self._channel.close()
            self._channel = None

    def turn_away(self) -> None:
        self._socket.send({"type": "dismiss"})

    def opened(self, route: Route) -> None:
        if not self._scope.closed:
            self._socket.send({"type": "route", "route": route.value})
            self.by_hand.reset()
            self._update_status()
            self._on_open(route)

    def received(self, text: str) -> None:
        self._on_message(text)

    def closed(self) -> None:
        if not self._scope.closed:
            self._on_close()

    # The room at the service.

    def _enter_room(self) -> None:
        self._room = self._scope.child()
        self._socket: ServiceSocket = ServiceSocket(
            self._room,
            f"v1/room/{room_id(self.secret)}",
            on_open=lambda: self._socket.send({"type": "join", "token": self._token}),
            on_message=self._hear_service,
            on_down=self._lose_service,
        )

    def _signal(self, message: Message) -> None:
        if self._meeting is not None:
            self._socket.send({**message, "meeting": self._meeting})

    def _hear_service(self, message: Message) -> None:
        match message:
            case {"type": "relay", "data": str(frame)}:
                self._router.receive(Route.RELAY, frame, now())
            case {"type": "offer" | "answer" | "candidate"}:
                self._dialler.receive(message)
            case {"type": "welcome", "ice": ice_servers}:
                self._dialler.ice_servers, self._refusal = ice_servers, None
            case {"type": "peer", "present": present}:
                self._seated, self._seat_tries = True, _SEAT_BACK_TRIES
                self._meet(message.get("meeting") if present else None)
            case {"type": "error", "code": "replaced"}:
                self._step_aside()
            case {"type": "error", "code": "busy"}:
                self._refusal = Status.BUSY
                self._lose_service()
            case {"type": "error", "code": "full"}:
                self._hear_full()

    def _meet(self, meeting: object) -> None:
        if meeting is not None:
            self._left_at = inf
        elif self._seated:
            self._left_at = min(self._left_at, now())
        self._meeting = meeting
        (self._router.path_down if meeting is None else self._router.path_up)(Route.RELAY, now())
        self._update_status()

    def _lose_service(self) -> None:
        self._seated = False
        self._meet(None)

    def _hear_full(self) -> None:
        """After a restart, a stranger can hold our seat until the other player turns them away."""
        self._room.close()
        was_dismissed = self._seated
        self._seat_tries = 0 if was_dismissed else max(0, self._seat_tries - 1)
        self._refusal = None if self._seat_tries else Status.FULL
        self._scope.later(_SEAT_BACK_MS, self._claim_seat_back)
        self._lose_service()

    def _claim_seat_back(self) -> None:
        if self.route or self._seat_tries:
            self._enter_room()

    def _step_aside(self) -> None:
        was_open = self.route is not None
        self._scope.close()
        self.status = Status.TAKEN_OVER
        if was_open:
            self._on_close()
        self._watchers.tell()

    # The data channel.

    def _adopt(self, channel: Channel) -> None:
        def changed() -> None:
            (self._router.path_up if channel.is_up else self._router.path_down)(Route.DIRECT, now())
            if channel.is_up:
                self._set_pace()

        self._drop_channel()
        self._channel = channel
        channel.on_change = changed
        channel.on_text = self._hear_channel
        if channel.is_up:
            changed()

    def _hear_channel(self, frame: str) -> None:
        self._heard_at = now()
        self._router.receive(Route.DIRECT, frame, self._heard_at)

    def _is_channel_deserted(self) -> bool:
        """Who left channel and service at once returns by the service. Others may need the channel."""
        left_both = self.status is Status.WAITING and self._heard_at < self._left_at + _LAST_WORDS_MS
        return left_both and self._dialler.has_lost(self._channel)

    def _drop_channel(self) -> None:
        if self._channel:
            self.hang_up()
            self._router.path_down(Route.DIRECT, now())

    # The status.

    def _update_status(self) -> None:
        if not self._scope.closed and (status := self._current_status()) is not self.status:
            self.status = status
            if status is Status.CONNECTED:
                self.by_hand.reset()  # A silent connection has come back by itself.
            self._watchers.tell()
        self._set_pace()

    def _current_status(self) -> Status:
        if self._router.is_heard:
            return Status.CONNECTED
        if self._refusal:
            return self._refusal
        if self._seated and self._meeting is None:
            return Status.WAITING
        if self._seated:
            return Status.RECONNECTING if self.route else Status.JOINING
        if self._socket.is_missing:
            return Status.NO_SERVICE
        return Status.RECONNECTING if self._socket.ever_opened or self._seat_tries else Status.CONNECTING
