"""Follows each drawn card from one view to the next, face-down ones too, so that it can glide."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..core.cards import HIDDEN, Card, Pile, owner
from ..core.piles import SHARED, Spot


class Token(NamedTuple):
    """One piece of cardboard. Its number says nothing of its face."""

    owner: int
    number: int


class Unchanged(NamedTuple):
    """How much of a pile, from the bottom, is as it was. A card that turned over keeps its token."""

    cards: int
    tokens: int


def _shared_start(old: Sequence[object], new: Sequence[object]) -> int:
    count = min(len(old), len(new))
    if old[:count] == new[:count]:
        return count
    return next(index for index in range(count) if old[index] != new[index])


class Tracker:
    def __init__(self, spots: Iterable[Spot]) -> None:
        self.piles: dict[Spot, Pile] = dict.fromkeys(spots, ())
        self.tokens: dict[Spot, list[Token]] = {spot: [] for spot in self.piles}
        self._made = 0

    def part_of(self, seat: int, piles: Mapping[Spot, Pile]) -> Mapping[Spot, Pile]:
        """The new piles, but with the other seats' as they were, unless a card has passed between them."""
        near = {spot: piles[spot] for spot in self.piles if spot.owner in (seat, SHARED)}
        passed = (set(pile) ^ set(old) for spot, pile in near.items() if (old := self.piles[spot]) != pile)
        is_apart = all(card == HIDDEN or owner(card) == seat for cards in passed for card in cards)
        return self.piles | near if is_apart else piles

    def follow(self, piles: Mapping[Spot, Pile]) -> dict[Spot, Unchanged]:
        """Takes the new piles, and returns those that changed."""
        same = {
            spot: _shared_start(old, piles[spot]) for spot, old in self.piles.items() if old != piles[spot]
        }
        loose: dict[Token, Card] = {}
        for spot, start in same.items():
            loose.update(zip(self.tokens[spot][start:], self.piles[spot][start:], strict=True))
        by_card = {card: token for token, card in loose.items() if card != HIDDEN}
        found = {spot: [by_card.get(card) for card in piles[spot][start:]] for spot, start in same.items()}
        for tokens in found.values():
            for token in filter(None, tokens):
                del loose[token]
        for spot, start in same.items():
            self._keep_turned(self.tokens[spot][start:], piles[spot][start:], found[spot], loose)
        changed = {}
        for spot, start in same.items():
            old, pile = self.tokens[spot], piles[spot]
            new = old[:start] + [
                token or self._take(loose, spot.owner if card == HIDDEN else owner(card))
                for token, card in zip(found[spot], pile[start:], strict=True)
            ]
            self.piles[spot], self.tokens[spot] = pile, new
            changed[spot] = Unchanged(start, _shared_start(old, new))
        return changed

    def _keep_turned(
        self, old_tokens: list[Token], pile: Pile, tokens: list[Token | None], loose: dict[Token, Card]
    ) -> None:
        """A card that stayed face down, or turned where it lay, is the same card."""
        for index, (old, card) in enumerate(zip(old_tokens, pile, strict=False)):
            if not tokens[index] and old in loose and HIDDEN in (card, loose[old]):
                tokens[index] = old
                del loose[old]

    def _take(self, loose: dict[Token, Card], seat: int) -> Token:
        for token in reversed(loose):
            if token.owner == seat:
                del loose[token]
                return token
        self._made += 1
        return Token(seat, self._made)
