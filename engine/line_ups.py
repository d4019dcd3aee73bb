"""Which roles a game has: the mode's usual ones, or the host's own."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from engine.events import Refused
from engine.mode import Mode
from engine.modes import MODES
from engine.state import Game, Options, Player, Seat


@dataclass(frozen=True, slots=True)
class DealPlan:
    """What a host decides of a deal. All that he leaves out goes by the options and the seed.

    Attributes:
        roles: his own line-up, as role ids; the mode's filler takes the seats that are left.
        mafia: how many of the mafia there are.
        seats: the role of some or all seats, from among the line-up.
        bonus_seat: who has the Bonus.
        bonus_round: in which round.
    """

    roles: tuple[str, ...] = ()
    mafia: int | None = None
    seats: dict[Seat, str] = field(default_factory=dict)
    bonus_seat: Seat | None = None
    bonus_round: int | None = None

    @property
    def picks_bonus(self) -> bool:
        return self.bonus_seat is not None or self.bonus_round is not None

    @property
    def is_hand_picked(self) -> bool:
        """Whether he decides a secret. A line-up is none, since it is public."""
        return bool(self.seats) or self.picks_bonus


def line_up(
    mode: str, players: int, options: Options, plan: DealPlan | None = None
) -> tuple[str, ...]:
    """The roles for that many players, in rulebook order. `Refused` says why there are none."""
    rules = MODES[mode]
    check_size(rules, players)
    own = plan.roles if plan else ()
    seats = _own_seats(rules, own) if own else _usual_seats(rules, players, options)
    if plan and plan.mafia is not None:
        _set_mafia(rules, seats, plan.mafia)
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
    counts = {**seats, rules.filler.id: seats.get(rules.filler.id, 0) + players - needed}
    roles = tuple([role for role in rules.roles for _ in range(counts.get(role, 0))])
    if winner := rules.winner(seated(rules, roles, Options(), "")):
        reason = "already_won" if winner == "mafia" else "nobody_to_beat"
        raise Refused(reason, rules.endings[winner])
    return roles


def seated(rules: Mode, roles: Sequence[str], options: Options, seed: str) -> Game:
    """A game with those roles in those seats, before anybody is told anything."""
    players = [Player(role, role, rules.roles[role].side) for role in roles]
    return Game(rules.id, options, seed, players, rules.first_phase, tuple(range(len(roles))))


def _usual_seats(rules: Mode, players: int, options: Options) -> dict[str, int]:
    seats = {}
    for role, entries in rules.entries.items():
        seats[role.id] = len([entry for entry in entries if players >= entry])
        if role.optional and role.id in options.roles:
            seats[role.id] = max(seats[role.id], 1) if options.roles[role.id] else 0
    if rules.adjust_line_up:
        rules.adjust_line_up(seats, players, options)
    return seats


def _own_seats(rules: Mode, roles: Sequence[str]) -> dict[str, int]:
    seats = Counter(roles)
    for role in seats:
        if role not in rules.roles:
            raise Refused("no_such_role", "G1")
        rivals = next((group for group in rules.rivals if role in group), (role,))
        if not rules.roles[role].repeats and sum(seats[rival] for rival in rivals) > 1:
            raise Refused("role_only_once", "G1", role=role)
    return dict(seats)


def _set_mafia(rules: Mode, seats: dict[str, int], wanted: int) -> None:
    """Members are added to the role that repeats. They go from it first, then from the last."""
    mafia = [role for role in rules.roles.values() if role.side == "mafia"]
    repeating = next((role for role in mafia if role.repeats), None)
    missing = wanted - sum(seats.get(role.id, 0) for role in mafia)
    if wanted < 1 or (missing > 0 and repeating is None):
        raise Refused("mafia_number", "G1")
    if repeating and missing > 0:
        seats[repeating.id] = seats.get(repeating.id, 0) + missing
    for role in sorted(mafia, key=lambda role: (not role.repeats, -rules.role_order[role.id])):
        surplus = min(max(-missing, 0), seats.get(role.id, 0))
        seats[role.id] = seats.get(role.id, 0) - surplus
        missing += surplus
