"""What a computer player says in the mafia's chat about tonight's kill."""

from typing import NamedTuple

from engine.computer.memory import Memory, Seating
from engine.computer.moves import plan
from engine.computer.partners import KILL, by_rank
from engine.computer.slots import powers_by_slot
from engine.legal import is_open
from engine.modes import MODES
from engine.roles import Power
from engine.state import Game, Seat
from engine.tactics.reasons import Reason, for_a_kill
from engine.tactics.victims import IMMUNE


class Proposal(NamedTuple):
    target: Seat
    reason: Reason


class Reply(NamedTuple):
    agrees: bool
    reason: Reason


def proposal(game: Game, seat: Seat, memory: Memory, seating: Seating) -> Proposal | None:
    """The victim that he puts forward. Only the highest-ranking computer has one."""
    power = _kill_order(game, seat)
    if power is None:
        return None
    me = memory.situation(game, seat, seating.seed)
    found = by_rank(me, seating)[:1] == [seat] and plan(game, me, power)
    if not found:
        return None
    victim = int(found.words[len(KILL)])
    return Proposal(victim, for_a_kill(me, victim))


def reply(game: Game, seat: Seat, target: Seat, memory: Memory, seating: Seating) -> Reply:
    """He takes any victim that a person proposes, unless the kill cannot work."""
    me = memory.situation(game, seat, seating.seed)
    if target in me.allies or target not in me.living:
        return Reply(False, Reason("partner"))
    role = me.roles.get(target, "")
    if me.tactics.victim_values.get(role, 0) <= IMMUNE:
        return Reply(False, Reason("immune", role=role))
    return Reply(True, for_a_kill(me, target))


def _kill_order(game: Game, seat: Seat) -> Power | None:
    for powers in powers_by_slot(game, seat, ["night"]).values():
        for power in powers:
            if power.order and power.words == KILL and is_open(game, MODES[game.mode], seat, power):
                return power
    return None
