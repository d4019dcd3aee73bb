"""A turn: the moves of a computer player, or of one who plays at random."""

from collections.abc import Collection
from functools import partial
from random import Random

from engine.computer import classic, partners, ranked
from engine.computer.memory import Memory
from engine.computer.menu import any_move, empty_slots, menu_of
from engine.computer.mind import Mind, Plan, Tactic
from engine.computer.partners import Company
from engine.legal import choices, is_open
from engine.modes import MODES
from engine.roles import PASS, Power, VerbKind
from engine.state import Game, Seat, Words
from engine.views import seat_view

TACTICS: dict[str, dict[str, Tactic]] = {"classic": classic.TACTICS, "ranked": ranked.TACTICS}
_ONLY_COMPUTERS = Company()


def at_random(game: Game, seat: Seat, kinds: Collection[VerbKind], chance: Random) -> list[Words]:
    """Any legal move for each slot that he has yet to fill."""
    moves = []
    for powers in empty_slots(game, seat, kinds):
        while powers:
            power = powers.pop(int(chance.random() * len(powers)))
            if is_open(game, MODES[game.mode], seat, power):
                moves.append(any_move(power, partial(choices, game, seat), chance))
                break
    return moves


def decide(
    game: Game,
    seat: Seat,
    kinds: Collection[VerbKind],
    chance: Random,
    memory: Memory,
    company: Company = _ONLY_COMPUTERS,
) -> list[Words]:
    """The moves of those kinds that he has yet to make. He never changes one that stands.

    The game goes no further than this function: the mind gets the seat's view and legal moves.
    """
    menu = menu_of(game, seat, kinds)
    if menu is None:
        return []
    view = seat_view(game, seat)
    opinion = memory.opinion(view.town)
    return _moves(Mind(view, memory.told[seat], memory.chronicle, opinion, menu, chance), company)


def _moves(mind: Mind, company: Company) -> list[Words]:
    moves = []
    for powers in mind.menu.slots:
        if plans := [plan for power in powers if (plan := _plan(mind, power, company))]:
            moves.append(max(plans, key=lambda plan: plan.worth).words)
    return moves or ([PASS.words] if _should_pass(mind) else [])


def _plan(mind: Mind, power: Power, company: Company) -> Plan | None:
    if not partners.may_use(mind, power, company):
        return None
    tactic = TACTICS.get(mind.view.town.mode, {}).get(power.name, _improvise)
    plan = tactic(mind, power)
    return plan and Plan(partners.restrained(mind, power, plan.words, company), plan.worth)


def _improvise(mind: Mind, power: Power) -> Plan:
    """A power that has no tactic is still played, at random."""
    return Plan(any_move(power, mind.menu.after, mind.chance))


def _should_pass(mind: Mind) -> bool:
    """A night without a word counts against him (R11). But a Boss's pass would be an order."""
    return not mind.menu.has_moved and any(
        power.kind == "night" and (power.joint or not power.seen_by_link)
        for powers in mind.menu.slots
        for power in powers
    )
