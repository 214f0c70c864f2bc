"""Where each drawn card lies. A subclass makes the cards, and is told only what has changed."""

from collections.abc import Iterable, Iterator
from typing import Generic, Protocol, TypeVar

from ..core.cards import HIDDEN, Card
from ..core.piles import SHARED, STOCK, Spot
from ..core.state import State
from .geometry import FANNED, Cover, Fan, Layout, Rect, Slot
from .gestures import Grip
from .tracking import Token, Tracker

_IN_HAND = 1_000_000  # layers above the cards that lie still
_SHARE_CARRIED = 0.3  # of the way to its target, for a card in an opponent's hand


class DrawnCard(Protocol):
    layer: int

    def label(self, card: Card, pile: str, index: int) -> None: ...

    def put(
        self, rect: Rect, full_width: float, glide: bool = True, above: int = 0, crop: Rect | None = None
    ) -> None: ...


C = TypeVar("C", bound=DrawnCard)


class Placement(Generic[C]):
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.rects: dict[Spot, list[Rect]] = {spot: [] for spot in layout.slots}
        self._tracker = Tracker(layout.slots)
        self._tokens = self._tracker.tokens
        self._drawn: object = None
        self._cards: dict[Token, C] = {}
        self._face_down = dict.fromkeys(layout.slots, 0)
        self._unsettled: dict[Spot, int] = {}  # from which card on
        self._top_layer = 0
        self._carried: list[Token] = []
        self._hand: tuple[Grip, Spot | None, Token] | None = None

    def new_card(self, owner: int) -> C:
        raise NotImplementedError

    def mark(self, name: str, grips: Iterable[Grip] = ()) -> None:
        """Gives a look to these cards, and takes it from those that had it."""
        raise NotImplementedError

    def token(self, grip: Grip) -> Token | None:
        tokens = self._tokens.get(grip.spot, [])
        return tokens[grip.depth] if 0 <= grip.depth < len(tokens) else None

    def fit(self, layout: Layout) -> None:
        self.layout, self._hand = layout, None
        for spot in layout.slots:
            self._measure(spot)
            self._place(spot, glide=False)
        self._unsettled = dict.fromkeys(layout.slots, 0)

    def draw(
        self, view: State, *, faces: bool = True, dropped: bool = False, only: int | None = None
    ) -> None:
        """Moves the cards. Call `settle` before the next frame.

        With `dropped`, the carried cards land at once, and the cards around them make way in `settle`.
        With `only`, the cards of the other seats may be left to the next call.
        """
        piles = view.piles if only is None else self._tracker.part_of(only, view.piles)
        if not dropped and (piles, faces) == self._drawn:
            return
        self._drawn = piles, faces
        if not faces:
            piles = {spot: (HIDDEN,) * len(piles[spot]) for spot in self._tokens}
        for spot, same in self._tracker.follow(piles).items():
            pile, tokens = piles[spot], self._tokens[spot]
            self._raise(tokens[same.tokens :])
            for index in range(same.cards, len(pile)):
                self._cards[tokens[index]].label(pile[index], spot.name, index)
            # A column closes up as a whole. Elsewhere, the cards that stay buried stay as they are.
            start = 0
            if not spot.is_column:
                start = max(min(same.cards - FANNED - 1, self._unsettled.get(spot, len(pile))), 0)
            elif spot in view.face_down_piles(spot.owner):
                self._face_down[spot] = view.first_movable(spot)
            self._unsettled[spot] = start
            self._measure(spot)
            if not dropped:
                self._place(spot, start)
            elif self._carried and self._carried[0] in tokens[same.tokens :]:
                self._carried = []
                self._place(spot, same.tokens, glide=False)

    def settle(self) -> Iterator[tuple[C, Cover]]:
        """The part of drawing that can wait for the frame. Yields the cards whose faces need painting."""
        if not self._carried:
            self.mark("carried")
        while self._unsettled:
            spot, start = self._unsettled.popitem()
            self._place(spot, start)
            slot, tokens = self.layout.slots[spot], self._tokens[spot]
            for index in range(start, len(tokens)):
                yield self._cards[tokens[index]], slot.cover(index, len(tokens))

    def carry(self, grip: Grip, x: float, y: float) -> None:
        """Holds a run at this distance from its place."""
        if not self._carried:
            self._carried = self._tokens[grip.spot][grip.depth :]
            self.mark("carried", [grip])
        for token, rect in zip(self._carried, self.rects[grip.spot][grip.depth :], strict=False):
            self._cards[token].put(rect.moved(x, y), self.layout.card_width, glide=False, above=_IN_HAND)

    def let_go(self) -> None:
        """Lets the carried cards glide to where they belong."""
        if not self._carried:
            return
        carried, self._carried = set(self._carried), []
        self.mark("carried")
        for spot, tokens in self._tokens.items():
            if not carried.isdisjoint(tokens):
                self._raise(tokens[min(map(tokens.index, carried.intersection(tokens))) :])
                self._place(spot)

    def show_hand(self, grip: Grip | None = None, target: Spot | None = None) -> None:
        """Lifts the cards that an opponent holds, and leans them towards their target."""
        hand = (grip, target, token) if grip and (token := self.token(grip)) else None
        if hand == self._hand:
            return
        previous, self._hand = self._hand, hand
        for held in filter(None, (previous, hand)):
            self._place(held[0].spot)
        self.mark("held", hand[:1] if hand else ())
        self.mark("aimed", [Grip(target)] if hand and target and target in self._tokens else ())

    def dealing(self) -> Iterator[tuple[int, C, float, float]]:
        """Each dealt card with its turn, and with the way to its stock before the card is scaled."""
        for seat in {spot.owner for spot in self._tokens} - {SHARED}:
            stock = self.layout.slots[Spot(seat, STOCK)]
            dealt = [
                (depth, rect, token)
                for spot, tokens in self._tokens.items()
                if spot.owner == seat and spot.name != STOCK
                for depth, (token, rect) in enumerate(zip(tokens, self.rects[spot], strict=True))
            ]
            scale = stock.size / self.layout.card_width
            for turn, (_, rect, token) in enumerate(sorted(dealt)):
                yield turn, self._cards[token], (stock.x - rect.x) / scale, (stock.y - rect.y) / scale

    def _raise(self, tokens: list[Token]) -> None:
        """A card that moves passes over all others."""
        for token in tokens:
            if token not in self._cards:
                self._cards[token] = self.new_card(token.owner)
            self._top_layer += 1
            self._cards[token].layer = self._top_layer

    def _measure(self, spot: Spot) -> None:
        self.rects[spot] = self.layout.slots[spot].rects(len(self._tokens[spot]), self._face_down[spot])

    def _place(self, spot: Spot, start: int = 0, glide: bool = True) -> None:
        tokens, rects, width = self._tokens[spot], self.rects[spot], self.layout.card_width
        hand = self._hand if self._hand and self._hand[0].spot == spot else None
        slot = self.layout.slots[spot]
        crop = slot.lane if slot.fan is Fan.CROPPED else None
        for index in range(start, len(tokens)):
            card = self._cards[tokens[index]]
            if hand and index >= hand[0].depth:
                card.put(rects[index].moved(*self._lean(slot, hand[1])), width, above=_IN_HAND // 2)
            elif tokens[index] not in self._carried:
                card.put(rects[index], width, glide, crop=crop)

    def _lean(self, source: Slot, towards: Spot | None) -> tuple[float, float]:
        if not towards or not (target := self.layout.slots.get(towards)):
            return 0, source.size * 0.12
        x, y = target.x - source.x, target.y - source.y
        # The card must never go so far that it hides a foundation from the player.
        share = min(_SHARE_CARRIED, 0.7 * source.size / max(abs(x), abs(y), 1))
        return x * share, y * share
