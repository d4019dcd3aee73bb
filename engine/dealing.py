"""From a line-up to a game that is ready for its first move."""

from collections.abc import Mapping, Sequence

from engine.chance import shuffled
from engine.events import Event, Refused
from engine.line_ups import DealPlan, check_size, filled, line_up, seated
from engine.links import circle
from engine.mode import Mode
from engine.modes import MODES
from engine.scene import Scene
from engine.state import Bonus, Game, Options, Seat
from engine.turns import open_phase

__all__ = ["check_size", "deal", "deal_roles", "filled", "set_up"]


def deal(
    mode: str, players: int, options: Options, seed: str, plan: DealPlan | None = None
) -> tuple[Game, list[Event]]:
    """A new game with the `line_up` shuffled by the seed, and the events of its deal.

    A plan that gives a seat its role, or places the Bonus, makes the game hand-picked and unrated.
    """
    roles = line_up(mode, players, options, plan)
    if plan is None or not plan.is_hand_picked:
        return deal_roles(mode, roles, options, seed)
    rules = MODES[mode]
    game, events = set_up(mode, _around(rules, plan.seats, roles, seed), options, seed)
    if rules.after_deal:
        rules.after_deal(game)
    if plan.picks_bonus:
        game.bonus = _picked_bonus(game, plan)
    game.hand_picked = game.unrated = True
    return game, events


def deal_roles(
    mode: str, roles: Sequence[str], options: Options, seed: str
) -> tuple[Game, list[Event]]:
    """A new game with those roles, given in rulebook order, shuffled by the seed."""
    game, events = set_up(mode, shuffled(seed, "deal/roles", roles), options, seed)
    if after_deal := MODES[mode].after_deal:
        after_deal(game)
    return game, events


def set_up(
    mode: str, roles: Sequence[str], options: Options, seed: str, bonus: Bonus | None = None
) -> tuple[Game, list[Event]]:
    """A game with those roles in those seats, as a record gives them, and its deal's events."""
    rules = MODES[mode]
    game = seated(rules, roles, options, seed)
    game.bonus = bonus
    scene = Scene(game, rules)
    for seat, role in enumerate(roles):
        if kind := rules.link_rules.get(role):
            others = [member for member in circle(game, seat) if member != seat]
            scene.confide(others, f"{kind.id}_partner", kind.rule, seat, role)
    # A record may lack a role that another succeeds to at once (R3).
    rules.after_departures(scene)
    open_phase(game, rules.first_phase)
    return game, scene.events


def _around(rules: Mode, given: Mapping[Seat, str], roles: Sequence[str], seed: str) -> list[str]:
    """The given roles in their seats, and the rest of the line-up shuffled into the others."""
    rest = list(roles)
    for seat, role in given.items():
        if not 0 <= seat < len(roles):
            raise Refused("no_such_player", "G1")
        if role not in rules.roles:
            raise Refused("no_such_role", "G1")
        if role not in rest:
            raise Refused("role_not_in_line_up", "G1", role=role)
        rest.remove(role)
    drawn = iter(shuffled(seed, "deal/roles", rest))
    return [given.get(seat) or next(drawn) for seat in range(len(roles))]


def _picked_bonus(game: Game, plan: DealPlan) -> Bonus:
    drawn = game.bonus
    if drawn is None:
        raise Refused("no_bonus", "G1")
    seat = drawn.seat if plan.bonus_seat is None else plan.bonus_seat
    number = drawn.round if plan.bonus_round is None else plan.bonus_round
    if not 0 <= seat < len(game.players):
        raise Refused("no_such_player", "G1")
    if not 1 <= number <= len(game.players):
        raise Refused("bonus_round", "G1", len(game.players))
    return Bonus(seat, number)
