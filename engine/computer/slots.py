"""The powers that a seat may use now, and any legal move with one of them (G3)."""

from collections.abc import Collection
from random import Random

from engine.legal import choices
from engine.modes import MODES
from engine.roles import EARLY, Power, VerbKind
from engine.state import Game, Seat, Words


def powers_by_slot(game: Game, seat: Seat, kinds: Collection[VerbKind]) -> dict[str, list[Power]]:
    """His powers of those kinds in the step in play, open or not."""
    slots: dict[str, list[Power]] = {}
    if game.can_move(seat):
        kit = MODES[game.mode].kit(game.players[seat], game.phase.kind, game.step)
        for powers in kit.values():
            for power in powers:
                if power.kind in kinds and not power.needs_text:
                    slots.setdefault(power.slot, []).append(power)
    return slots


def any_move(game: Game, seat: Seat, power: Power, chance: Random) -> Words:
    """A whole move with an open power. A vote is never early."""
    words: Words = power.words
    while True:
        ahead = choices(game, seat, words)
        if ahead.complete and (ahead.next in ((), (EARLY,)) or chance.random() < 0.5):
            return words
        word = chance.choice(ahead.next)
        words += (word,)
        if power.most == 1 and isinstance(word, int):
            return words
