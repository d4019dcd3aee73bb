"""The terms in which a role is described: its powers, their limits and their effects."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import TYPE_CHECKING, Literal, NamedTuple

from engine.state import Game, Seat, Side, Words

if TYPE_CHECKING:
    from engine.day import Day
    from engine.night import Night
    from engine.scene import Act

VerbKind = Literal["vote", "command", "pick", "night", "table"]

EARLY = "early"


class NightStage(IntEnum):
    """A night's stages in order. They gather facts; nobody dies before the end of the fates."""

    BLOCKS = auto()  # moves are cancelled; the rest then spend their powers
    ATTACKS = auto()  # weapons are aimed, and shelters and treatments chosen
    CROSSFIRE = auto()  # attacks meet each other, and what stands in their way
    TARGETS = auto()  # attacks meet the roles that they do not simply kill
    PROTECTION = auto()  # what would still kill is warded off, last of all by healing
    FATES = auto()  # what is left lands
    INFORMATION = auto()  # everybody is told what he may know


class DayStage(IntEnum):
    """A day's stages in order. The verdict falls between the last two."""

    WEIGHTS = auto()
    PENALTIES = auto()
    PROTECTION = auto()
    INFORMATION = auto()


class Ban(NamedTuple):
    """Why something is not allowed. It may rest only on what the mover knows (G3)."""

    reason: str
    rule: str


_NOT_SELF = Ban("not_yourself", "G2")
_NAMED_TWICE = Ban("named_twice", "G2")
_OWN_SIDE = Ban("own_side", "G7")


class Supply(NamedTuple):
    """A line of a player's own status: the kind of an event, and the players that it names."""

    kind: str
    rule: str
    players: tuple[Seat, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Power:
    """One kind of move: its `words`, then one of its `options` if it has any, then players."""

    # Unique in its mode; it also names the power's texts.
    name: str
    words: tuple[str, ...]
    rule: str
    kind: VerbKind = "night"
    options: tuple[str, ...] = ()
    fewest: int = 1
    most: int = 1
    on_self: bool = False
    # The word `early` may follow (R13).
    may_be_early: bool = False

    # Moves in one slot replace each other (G4). Unless it is given, the power has its own.
    slot: str = ""
    # The mode decides whose order counts and who carries it out.
    order: bool = False
    # The link has this slot between them.
    joint: bool = False
    # Always so for orders and joint moves.
    seen_by_link: bool = False
    stoppable: bool = True
    late_on_first_day: bool = False
    # Unless all these roles are dealt it is legal but can do nothing, so nobody is asked for it.
    concerns: tuple[str, ...] = ()

    once: bool = False
    times_each: int | None = None
    # Forbids naming the same player, or option, two nights running.
    not_twice_running: Ban | None = None
    # Whether the power is closed to him now, whom he may not name after those already named,
    # and whether he may not name one more.
    ban: Callable[[Game, Seat], Ban | None] | None = None
    spared: Callable[[Game, Seat, tuple[Seat, ...]], Mapping[Seat, Ban]] | None = None
    no_more: Callable[[Game, int], Ban | None] | None = None

    at_night: Mapping[NightStage, Callable[[Night, Act], None]] = field(default_factory=dict)
    by_day: Mapping[DayStage, Callable[[Day, Act], None]] = field(default_factory=dict)

    # It has no rule of its own about who may be named.
    names_freely: bool = field(init=False)

    def __post_init__(self) -> None:
        has_rule = self.spared or self.times_each or self.not_twice_running
        object.__setattr__(self, "names_freely", not has_rule)
        object.__setattr__(self, "slot", self.slot or self.name)
        object.__setattr__(self, "seen_by_link", self.seen_by_link or self.order or self.joint)

    def fits(self, phase_kind: str) -> bool:
        return self.kind == "table" or (self.kind == "night") == (phase_kind == "night")

    def is_moot(self, line_up: Collection[str]) -> bool:
        return any(role not in line_up for role in self.concerns)

    def resting(self, game: Game, seat: Seat) -> Words:
        """What he named last night and may not name again. Among three there is no such ban."""
        if self.not_twice_running and game.headcount > 3:
            for move in game.last_night:
                if move.seat == seat and move.power == self.name:
                    return move.words[len(self.words) :]
        return ()

    def ruled_out(self, game: Game, seat: Seat, named: tuple[Seat, ...]) -> dict[Seat, Ban]:
        """Whom he may not name next, and why."""
        bans = dict(self.spared(game, seat, named)) if self.spared else {}
        if self.times_each:
            for other in game.living:
                if game.used(self.name, other) >= self.times_each:
                    bans[other] = Ban("too_often", self.rule)
        if self.not_twice_running:
            for word in self.resting(game, seat):
                if isinstance(word, int):
                    bans[word] = self.not_twice_running
        if not self.on_self:
            bans[seat] = _NOT_SELF
        for other in named:
            bans[other] = _NAMED_TWICE
        return bans

    def nameable(self, game: Game, seat: Seat, named: tuple[Seat, ...] = ()) -> list[Seat]:
        seats = list(game.living)
        for banned in self.ruled_out(game, seat, named):
            if banned in seats:
                seats.remove(banned)
        return seats


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Role:
    id: str
    side: Side
    powers: tuple[Power, ...] = ()
    # What he keeps when he becomes something else.
    kept_powers: tuple[Power, ...] = ()
    # The host may switch it on or off.
    optional: bool = True
    # A game may have more than one.
    repeats: bool = False
    link: str | None = None
    # The role that his card names instead.
    disguise: str | None = None
    # A block or a theft on him cancels the moves that he carries out.
    stoppable: bool = True
    # The weapon that he owns.
    weapon: str | None = None
    # Says whether so many missed picks, the last of them today, remove him.
    removed_for_misses: Callable[[Game, int], bool] | None = None
    supplies: Callable[[Game, Seat], Iterable[Supply]] | None = None
    # What happens to him or around him, move or no move.
    at_night: Mapping[NightStage, Callable[[Night, Seat], None]] = field(default_factory=dict)


PASS = Power(name="pass", words=("pass",), rule="G4", kind="table", fewest=0, most=0)
SPEAK = Power(name="speak", words=("speak",), rule="G2", kind="table", fewest=0, most=0)
LEAVE = Power(name="leave", words=("leave",), rule="G16", kind="table", fewest=0, most=0)
SURRENDER = Power(
    name="surrender",
    words=("surrender",),
    rule="G12",
    kind="table",
    fewest=0,
    most=0,
    seen_by_link=True,
)


def spare_the_mafia(game: Game, seat: Seat, named: tuple[Seat, ...]) -> dict[Seat, Ban]:
    return dict.fromkeys(game.living_of("mafia"), _OWN_SIDE)
