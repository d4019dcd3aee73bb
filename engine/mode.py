"""What a rule set supplies to the shared engine."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from engine.roles import (
    LEAVE,
    PASS,
    SPEAK,
    SURRENDER,
    Ban,
    DayStage,
    NightStage,
    Power,
    Role,
    Supply,
)
from engine.state import Game, Move, Options, Phase, Player, Seat, Word, Words

if TYPE_CHECKING:
    from engine.day import Day
    from engine.night import Night
    from engine.scene import Scene

# The powers that a player holds in one kind of phase, by their verb.
Kit = dict[Word, tuple[Power, ...]]


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Mode:
    id: str
    min_players: int
    max_players: int = 30
    first_phase: Phase
    option_names: tuple[str, ...]

    # Each role in rulebook order, with the player counts at which it gets one more seat.
    entries: Mapping[Role, tuple[int, ...]]
    # The role of all who are left over.
    filler: Role
    # Changes the numbers of seats by role id, after the entries and the host's switches.
    adjust_line_up: Callable[[dict[str, int], int, Options], None] | None = None
    # Draws what else is dealt in secret.
    after_deal: Callable[[Game], None] | None = None

    # What everybody may do by day.
    common_powers: tuple[Power, ...]
    votes_are_final: bool
    early_from_day: int | None = None
    # Closes all of a player's night powers.
    night_ban: Callable[[Game, Seat], Ban | None] | None = None
    # With `must_speak`: whether today is a day on which everybody has to.
    speech_is_due: Callable[[Game], bool]
    # G15: whether saying who has yet to vote would betray a role today.
    hides_voters: Callable[[Game], bool] | None = None
    supplies: Callable[[Game, Seat], Iterable[Supply]] | None = None

    # Of the standing moves, the orders that count, the decisive one first; and who carries one out.
    counting_orders: Callable[[Game, Sequence[Move]], list[Move]]
    performer: Callable[[Game, Move], Seat]
    night_rules: Mapping[NightStage, tuple[Callable[[Night], None], ...]]
    day_rules: Mapping[DayStage, tuple[Callable[[Day], None], ...]]
    # The penalty for a missed vote when absence is strict.
    punish_missed_vote: Callable[[Day, Seat], None]
    # Whether the role of whoever leaves now is announced.
    shows_roles: Callable[[Game], bool]
    after_departures: Callable[[Scene], None]

    # The mode's numbers for the rules that the shared code applies.
    cites: Mapping[str, str]
    # The chances that a record's `rolls` may fix, in per cent.
    chances: Mapping[str, int] = field(default_factory=dict)
    # Groups of roles of which a game has at most one.
    rivals: tuple[tuple[str, ...], ...] = ()

    roles: dict[str, Role] = field(init=False, repr=False)
    # Every power by name, in the order in which moves are worked out and reported.
    powers: dict[str, Power] = field(init=False, repr=False)
    power_order: dict[str, int] = field(init=False, repr=False)
    _kits: dict[tuple[str, str, str], Kit] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        own = [power for role in self.entries for power in role.powers]
        powers = {p.name: p for p in (*self.common_powers, *own, PASS, SURRENDER, SPEAK, LEAVE)}
        object.__setattr__(self, "roles", {role.id: role for role in self.entries})
        object.__setattr__(self, "powers", powers)
        object.__setattr__(self, "power_order", {name: n for n, name in enumerate(powers)})

    @property
    def vote_verbs(self) -> tuple[str, ...]:
        return tuple(power.words[0] for power in self.common_powers if power.kind == "vote")

    def card(self, player: Player) -> Role:
        """His role as far as he knows (C3)."""
        role = self.roles[player.role]
        return self.roles[role.disguise] if role.disguise else role

    def kit(self, player: Player, phase_kind: str) -> Kit:
        key = (player.role, player.dealt_role, phase_kind)
        kit = self._kits.get(key)
        if kit is None:
            kit = self._kits[key] = {}
            for power in self._powers_of(player):
                if power.fits(phase_kind):
                    kit[power.words[0]] = (*kit.get(power.words[0], ()), power)
        return kit

    def _powers_of(self, player: Player) -> tuple[Power, ...]:
        role = self.card(player)
        changed = player.role != player.dealt_role
        kept = self.roles[player.dealt_role].kept_powers if changed else ()
        surrender = (SURRENDER,) if role.side == "mafia" else ()
        return (*self.common_powers, *role.powers, *kept, PASS, *surrender, SPEAK, LEAVE)

    def power_for(self, role: str, words: Words) -> Power:
        """The power that a move, whole or begun, belongs to when that role sends it."""
        for power in (*self.roles[role].powers, *self.powers.values()):
            if all(mine == given for mine, given in zip(power.words, words, strict=False)):
                return power
        raise KeyError(words)

    def phase_after(self, phase: Phase) -> Phase:
        number = phase.number + (phase.kind != self.first_phase.kind)
        return Phase("night" if phase.kind == "day" else "day", number)

    def takes_early_votes(self, phase: Phase) -> bool:
        first = self.early_from_day
        return first is not None and phase.kind == "day" and phase.number >= first
