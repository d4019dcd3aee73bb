"""What a rule set supplies to the shared engine."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.day import Day, DayStage
from engine.defaults import ModeDefaults
from engine.honours.common import COMMON_HONOURS
from engine.honours.review import Honour
from engine.kits import Kit, make_kit
from engine.night import Night, NightStage
from engine.options import ABSENCE, Option, with_values
from engine.roles import LEAVE, PASS, SPEAK, SURRENDER, Power, Role
from engine.rulings import COMMON_RULINGS, Ruling
from engine.scene import Act, Scene
from engine.specs import MAFIA_LINK, Ban, LinkRule, Supply
from engine.state import (
    Game,
    Move,
    Options,
    Phase,
    Player,
    Seat,
    Side,
    Winner,
    Word,
    Words,
    current_step,
)
from engine.steps import PLAIN_DAY, PLAIN_NIGHT, Step
from engine.tactics.situation import Tactics
from engine.victory import RULES, usual_winner

# The common rules that shared code cites where a mode has no number of its own.
_CITES = {"silenced": "G20", "closed": "G14", "promotion": "G16", "early": "G2"}
_CODES = {"stopped": "stopped"}
_USUAL_SIDES = ("town", "mafia", "maniac")


def _dismiss(day: Day, seat: Seat) -> None:
    day.dismiss(seat, "absent", day.mode.cites["removal"])


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Mode:
    """A rule set. Only the fields without a default need be given.

    Attributes:
        id: its name in records, commands and texts.
        min_players: the fewest players that it deals to.
        max_players: the most.
        first_phase: day 1 or night 1.
        options: what the host may choose.
        option_names: their names. Derived unless given.
        defaults: its lengths, hours and chats.
        entries: each role in rulebook order, with the player counts at which it gets one more seat.
        filler: the role of all who are left over.
        rivals: groups of roles of which a game has at most one.
        links: the kinds of players who know each other.
        adjust_line_up: changes the seats by role id, after the entries and the host's switches.
        after_deal: draws what else is dealt in secret.
        steps: the steps of a `day` and of a `night`, in order.
        common_powers: what everybody may do, `vote` among them.
        votes_are_final: whether a vote cannot be changed.
        early_from_day: the first day on which a vote may be marked `early`.
        night_ban: says whether all of a player's night powers are closed.
        pick_ban: says whether all of a player's day picks are closed.
        speech_is_due: with `must_speak`, says whether everybody has to speak today.
        hides_voters: says whether naming those yet to vote would betray a role today (G15).
        supplies: the lines that it adds to any player's own status.
        rulings: what its referee may rule.
        counting_orders: of the standing moves, the orders that count, the decisive one first.
        performer: who carries an order out.
        blocks_come_before_orders: a block cancels a member's own order before they are compared.
        night_rules: its own rules in each stage of a night.
        day_rules: its own rules in each stage of a ballot.
        punish_missed_vote: the penalty for a missed vote when absence is strict.
        absence_statuses: its statuses that count against an absent player, not his replacement.
        after_steps: what happens when a phase's last step has closed.
        shows_roles: says whether the role of whoever leaves now is announced.
        shows_roles_alive: whether the town is told which roles are still in the game.
        after_departures: what follows from anybody's leaving, such as a promotion.
        winner: says who has won, if the game is over.
        endings: the rule behind each `Winner`.
        cites: its numbers for the rules that shared code applies: `departure`, `vote`, `count`,
            `verdict`, `removal`, `orders`, `healing`, and if it likes `silenced`, `closed`,
            `promotion` and `early`.
        chances: those that a record's `rolls` may fix, in per cent.
        codes: for `replay --json`, the code of each kind of event that has one.
        echoes: the kinds of private event that only repeat what the referee's notes say.
        forecasts: the kinds of private event that are about moves to come, and not for the dead.
        shows_count: whether every vote's weight is public, so that a verdict may give the count.
        tactics: how computers play it. Without any they still play legally.
        honours: what a player can be honoured for, the most remarkable first.
        roles: every role by id. Derived, as are all that follow.
        sides: the teams that its roles win with, the usual ones first.
        powers: every power by name, in the order in which moves are worked out and reported.
        power_order: the place of each power's name in that order.
        role_order: the place of each role's id in the rulebook.
        night_effects: for each stage of a night, the effects by the name of their power.
        steps_by_id: the steps of both kinds of phase.
        link_rules: the kind of link of each role that has one, by the role's id.
        kits: those made so far, by role, dealt role, and the later step or else the kind of phase.
    """

    id: str
    min_players: int
    max_players: int = 30
    first_phase: Phase
    options: tuple[Option, ...] = (ABSENCE,)
    option_names: tuple[str, ...] = ()
    defaults: ModeDefaults = field(default_factory=ModeDefaults)

    entries: Mapping[Role, tuple[int, ...]]
    filler: Role
    rivals: tuple[tuple[str, ...], ...] = ()
    links: tuple[LinkRule, ...] = (MAFIA_LINK,)
    adjust_line_up: Callable[[dict[str, int], int, Options], None] | None = None
    after_deal: Callable[[Game], None] | None = None

    steps: Mapping[str, tuple[Step, ...]] = field(default_factory=dict)
    common_powers: tuple[Power, ...]
    votes_are_final: bool = False
    early_from_day: int | None = None
    night_ban: Callable[[Game, Seat], Ban | None] | None = None
    pick_ban: Callable[[Game, Seat], Ban | None] | None = None
    speech_is_due: Callable[[Game], bool] = lambda game: False
    hides_voters: Callable[[Game], bool] | None = None
    supplies: Callable[[Game, Seat], Iterable[Supply]] | None = None
    rulings: tuple[Ruling, ...] = COMMON_RULINGS

    counting_orders: Callable[[Game, Sequence[Move]], list[Move]] = lambda game, moves: []
    performer: Callable[[Game, Move], Seat] = lambda game, order: order.seat
    blocks_come_before_orders: bool = False
    night_rules: Mapping[NightStage, tuple[Callable[[Night], None], ...]] = field(
        default_factory=dict
    )
    day_rules: Mapping[DayStage, tuple[Callable[[Day], None], ...]] = field(default_factory=dict)
    punish_missed_vote: Callable[[Day, Seat], None] = _dismiss
    absence_statuses: tuple[str, ...] = ()
    after_steps: Callable[[Scene], None] | None = None
    shows_roles: Callable[[Game], bool] = lambda game: True
    shows_roles_alive: bool = False
    after_departures: Callable[[Scene], None] = lambda scene: None
    winner: Callable[[Game], Winner | None] = usual_winner
    endings: Mapping[Winner, str] = field(default_factory=lambda: RULES)

    cites: Mapping[str, str]
    chances: Mapping[str, int] = field(default_factory=dict)
    codes: Mapping[str, str] = field(default_factory=dict)
    echoes: frozenset[str] = frozenset()
    forecasts: frozenset[str] = frozenset()
    shows_count: bool = False
    tactics: Tactics = field(default_factory=Tactics)
    honours: tuple[Honour, ...] = COMMON_HONOURS

    roles: dict[str, Role] = field(init=False, repr=False)
    sides: tuple[Side, ...] = field(init=False, repr=False)
    powers: dict[str, Power] = field(init=False, repr=False)
    power_order: dict[str, int] = field(init=False, repr=False)
    role_order: dict[str, int] = field(init=False, repr=False)
    night_effects: dict[NightStage, dict[str, Callable[[Night, Act], None]]] = field(
        init=False, repr=False
    )
    steps_by_id: dict[str, Step] = field(init=False, repr=False)
    link_rules: dict[str, LinkRule] = field(init=False, repr=False)
    kits: dict[tuple[str, str, str], Kit] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        own = [power for role in self.entries for power in role.powers]
        powers = {p.name: p for p in (*self.common_powers, *own, PASS, SURRENDER, SPEAK, LEAVE)}
        teams = [role.wins_with for role in self.entries]
        steps = {"day": PLAIN_DAY, "night": PLAIN_NIGHT, **self.steps}
        derived = {
            "option_names": self.option_names or tuple(option.name for option in self.options),
            "steps": steps,
            "cites": {**_CITES, **self.cites},
            "codes": {**_CODES, **self.codes},
            "forecasts": self.forecasts | {"warned", "move_dropped"},
            "echoes": self.echoes | {"stopped", *(f"{link.id}_partner" for link in self.links)},
            "roles": {role.id: role for role in self.entries},
            "sides": tuple(s for s in dict.fromkeys([*_USUAL_SIDES, *teams]) if s in teams),
            "powers": powers,
            "power_order": {name: place for place, name in enumerate(powers)},
            "role_order": {role.id: place for place, role in enumerate(self.entries)},
            "night_effects": {
                stage: {p.name: p.at_night[stage] for p in powers.values() if stage in p.at_night}
                for stage in NightStage
            },
            "link_rules": {r.id: k for r in self.entries for k in self.links if k.id == r.link},
            "steps_by_id": {step.id: step for listed in steps.values() for step in listed},
        }
        for name, value in derived.items():
            object.__setattr__(self, name, value)

    @property
    def vote_verbs(self) -> tuple[str, ...]:
        """The verbs of the ballot that name a player."""
        return tuple(power.words[0] for power in self.votes_in("day") if power.most)

    @property
    def later_steps(self) -> tuple[Step, ...]:
        """The steps that follow a ballot or a night's first step."""
        return (*self.steps["day"][1:], *self.steps["night"][1:])

    def votes_in(self, phase_kind: str, step: str | None = None) -> list[Power]:
        """The public moves of a phase's first step, or of the later one with that id."""
        powers = self.powers.values()
        return [p for p in powers if p.kind == "vote" and self._takes(p, phase_kind, step)]

    def step_in_play(self, game: Game) -> Step:
        return self.steps_by_id[current_step(game)]

    def make_options(self, chosen: Mapping[str, Any] | None = None) -> Options:
        """The options with the chosen values by name, and the mode's defaults for the rest."""
        defaults = {option.name: option.default for option in self.options}
        return with_values(Options(), {**defaults, **(chosen or {})})

    def card(self, player: Player) -> Role:
        """His role as far as he knows (C3)."""
        role = self.roles[player.role]
        return self.roles[role.disguise] if role.disguise else role

    def kit(
        self, player: Player, phase_kind: str, step: str | None = None
    ) -> dict[Word, tuple[Power, ...]]:
        """His powers by verb, open or not, in a phase's first step or in the later one named."""
        kit = self.kits.get((player.role, player.dealt_role, step or phase_kind))
        return (kit or self.new_kit(player, phase_kind, step)).by_verb

    def new_kit(self, player: Player, phase_kind: str, step: str | None) -> Kit:
        """Make what `kits` lacks."""
        kit = make_kit([p for p in self._powers_of(player) if self._takes(p, phase_kind, step)])
        self.kits[player.role, player.dealt_role, step or phase_kind] = kit
        return kit

    def _takes(self, power: Power, phase_kind: str, step: str | None) -> bool:
        later = [s.id for s in self.later_steps if any(p.name == power.name for p in s.powers)]
        if later:
            return step in later
        return power.kind == "table" or (step is None and power.fits(phase_kind))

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
