"""A turn: the moves of a computer player, or of one who plays at random."""

from collections.abc import Collection
from random import Random

from engine.computer import partners
from engine.computer.memory import Memory, Seating
from engine.computer.slots import any_move, powers_by_slot
from engine.legal import is_open
from engine.modes import MODES
from engine.roles import PASS, Power, VerbKind
from engine.state import Game, Seat, Words
from engine.tactics import victims, votes
from engine.tactics.situation import Plan, Situation, Tactic

# What these verbs mean in any mode that has no tactic of its own for them.
_USUAL: dict[tuple[str, ...], Tactic] = {("vote",): votes.accuse, partners.KILL: victims.kill}


def at_random(game: Game, seat: Seat, kinds: Collection[VerbKind], chance: Random) -> list[Words]:
    """Any legal move for each slot that he has yet to fill."""
    moves = []
    for slot, powers in powers_by_slot(game, seat, kinds).items():
        while powers and not (game.players[seat].acted and game.move_in(seat, slot)):
            power = powers.pop(int(chance.random() * len(powers)))
            if is_open(game, MODES[game.mode], seat, power):
                moves.append(any_move(game, seat, power, chance))
                break
    return moves


def decide(
    game: Game, seat: Seat, kinds: Collection[VerbKind], memory: Memory, seating: Seating
) -> list[Words]:
    """The moves of those kinds that he has yet to make in the step in play.

    He changes a vote only after a new claim or report, and an order only to follow a person.
    """
    mode = MODES[game.mode]
    slots = []
    for slot, powers in powers_by_slot(game, seat, kinds).items():
        move = game.move_in(seat, slot)
        if move is None or _may_change(powers[0], seat, memory, seating):
            open_powers = [power for power in powers if is_open(game, mode, seat, power)]
            slots += [(move.words if move else None, open_powers)] if open_powers else []
    if not slots:
        return []
    me, moves = memory.situation(game, seat, seating.seed), []
    for standing, powers in slots:
        words = partners.order_as_wished(me, powers, standing, seating)
        if words is None and not (standing and powers[0].order):
            words = _best_move(game, me, powers, seating)
        if words and words != standing:
            moves.append(words)
    if not moves and _should_pass(game, seat, [p for _, powers in slots for p in powers]):
        return [PASS.words]
    return moves


def plan(game: Game, me: Situation, power: Power) -> Plan | None:
    """A power that has no tactic is still played, at random."""
    tactic = me.tactics.powers.get(power.name)
    if not tactic and (power.fewest, power.options) == (1, ()):
        tactic = _USUAL.get(power.words)
    if tactic:
        return tactic(me, power)
    return Plan(any_move(game, me.seat, power, me.chance), worth=me.chance.random())


def _may_change(power: Power, seat: Seat, memory: Memory, seating: Seating) -> bool:
    if power.kind == "vote":
        return seat in memory.history.voted_before_testimony
    return power.order and bool(seating.people)


def _best_move(game: Game, me: Situation, powers: list[Power], seating: Seating) -> Words | None:
    plans = [
        Plan(partners.restrained(me, power, found.words, seating), found.worth)
        for power in powers
        if partners.may_use(me, power, powers, seating) and (found := plan(game, me, power))
    ]
    return max(plans, key=lambda found: found.worth).words if plans else None


def _should_pass(game: Game, seat: Seat, powers: list[Power]) -> bool:
    """A night without a word counts against him (R11), and a later step waits for him.

    But a Boss's pass would be an order.
    """
    if any(move.seat == seat for move in game.moves):
        return False
    return any(p.kind in ("night", "choice") and (p.joint or not p.seen_by_link) for p in powers)
