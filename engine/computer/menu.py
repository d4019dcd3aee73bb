"""A seat's legal moves, which is all that a player is given of the game itself (G3)."""

from collections.abc import Callable, Collection
from functools import partial
from random import Random
from typing import NamedTuple

from engine.legal import Choices, choices, is_open, needs_text
from engine.modes import MODES
from engine.roles import EARLY, Power, VerbKind
from engine.state import Game, Seat, Words

Walk = Callable[[Words], Choices]


class Menu(NamedTuple):
    # The powers that he can use now, for each slot in which he has no move yet.
    slots: list[list[Power]]
    after: Walk
    has_moved: bool


def menu_of(game: Game, seat: Seat, kinds: Collection[VerbKind]) -> Menu | None:
    """None if he has nothing to decide."""
    mode = MODES[game.mode]
    slots = [
        open_powers
        for powers in empty_slots(game, seat, kinds)
        if (open_powers := [power for power in powers if is_open(game, mode, seat, power)])
    ]
    return Menu(slots, partial(choices, game, seat), game.players[seat].acted) if slots else None


def empty_slots(game: Game, seat: Seat, kinds: Collection[VerbKind]) -> Collection[list[Power]]:
    """His powers of those kinds, open or not, for each slot in which he has no move yet."""
    player = game.players[seat]
    if not game.can_move(seat):
        return ()
    slots: dict[str, list[Power]] = {}
    for powers in MODES[game.mode].kit(player, game.phase.kind).values():
        for power in powers:
            if power.kind in kinds and not needs_text(power.words):
                slots.setdefault(power.slot, []).append(power)
    if player.acted:
        return [powers for slot, powers in slots.items() if not game.move_in(seat, slot)]
    return slots.values()


def any_move(power: Power, after: Walk, chance: Random) -> Words:
    """A whole move with that power. A vote is never early."""
    words: Words = power.words
    while True:
        ahead = after(words)
        if ahead.complete and (ahead.next in ((), (EARLY,)) or chance.random() < 0.5):
            return words
        word = chance.choice(ahead.next)
        words += (word,)
        if power.most == 1 and isinstance(word, int):
            return words
