"""From a number of players to a game that is ready for its first move."""

from collections import Counter
from collections.abc import Mapping, Sequence

from engine.chance import shuffled
from engine.events import Event, Refused
from engine.links import link
from engine.mode import Mode
from engine.modes import MODES
from engine.scene import Scene
from engine.state import Bonus, Game, Options, Player
from engine.turns import open_phase


def line_up(mode: str, players: int, options: Options) -> tuple[str, ...]:
    """The roles for that many players, in rulebook order."""
    rules = MODES[mode]
    check_size(rules, players)
    seats = {}
    for role, entries in rules.entries.items():
        seats[role.id] = sum(players >= entry for entry in entries)
        if role.optional and role.id in options.roles:
            seats[role.id] = max(seats[role.id], 1) if options.roles[role.id] else 0
    if rules.adjust_line_up:
        rules.adjust_line_up(seats, players, options)
    return filled(rules, seats, players)


def check_size(rules: Mode, players: int) -> None:
    if players < rules.min_players:
        raise Refused("too_few_players", "G1", rules.min_players)
    if players > rules.max_players:
        raise Refused("too_many_players", "G1", rules.max_players)


def filled(rules: Mode, seats: Mapping[str, int], players: int) -> tuple[str, ...]:
    """So many seats of each role, and the mode's filler in the rest."""
    if (needed := sum(seats.values())) > players:
        raise Refused("roles_do_not_fit", "G1", needed)
    counts = Counter(seats) + Counter({rules.filler.id: players - needed})
    roles = tuple(role for role in rules.roles for _ in range(counts[role]))
    if winner := rules.winner(_seated(rules, roles, Options(), "")):
        raise Refused("already_won", rules.endings[winner])
    return roles


def deal(mode: str, players: int, options: Options, seed: str) -> tuple[Game, list[Event]]:
    """A new game with the usual `line_up` shuffled by the seed, and the events of its deal."""
    return deal_roles(mode, line_up(mode, players, options), options, seed)


def deal_roles(
    mode: str, roles: Sequence[str], options: Options, seed: str
) -> tuple[Game, list[Event]]:
    game, events = set_up(mode, shuffled(seed, "deal/roles", roles), options, seed)
    if after_deal := MODES[mode].after_deal:
        after_deal(game)
    return game, events


def set_up(
    mode: str, roles: Sequence[str], options: Options, seed: str, bonus: Bonus | None = None
) -> tuple[Game, list[Event]]:
    """A game with those roles in those seats, as a record gives them."""
    rules = MODES[mode]
    game = _seated(rules, roles, options, seed)
    game.bonus = bonus
    scene = Scene(game, rules)
    for seat, role in enumerate(roles):
        if (kind := rules.link_rule(role)) and (found := link(game, seat)):
            others = [member for member in found.members if member != seat]
            scene.confide(others, f"{found.id}_partner", kind.rule, seat, role)
    # A record may lack a role that another succeeds to at once (R3).
    rules.after_departures(scene)
    open_phase(game, rules.first_phase)
    return game, scene.events


def _seated(rules: Mode, roles: Sequence[str], options: Options, seed: str) -> Game:
    players = [Player(role, role, rules.roles[role].side) for role in roles]
    return Game(rules.id, options, seed, players, rules.first_phase, tuple(range(len(roles))))
