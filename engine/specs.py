"""Powers and roles without their effects: the form of a move, its limits, and a role's traits.

An effect is a function of a night or a day, and those in turn look at powers and roles. So they
look only at what is here, and `roles.py` adds the effects.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Literal, NamedTuple

from engine.state import Game, Seat, Side, Words

VerbKind = Literal["vote", "command", "pick", "night", "choice", "table"]
"""When and where a move is made.

A `vote` is public. A `command` casts another's vote, a `pick` is a role's move by day, a `night`
move is one by night, and a `choice` is one in a later step; all four are private. The `table`
moves (`pass`, `speak`, `surrender`, `leave`) may be sent at any time.
"""

EARLY = "early"
"""The word after a vote that asks for the day to end early (R13)."""


class Ban(NamedTuple):
    """Why something is not allowed. It may rest only on what the mover knows (G3)."""

    reason: str
    rule: str


NOT_YOURSELF = Ban("not_yourself", "G2")
_NAMED_TWICE = Ban("named_twice", "G2")


class Supply(NamedTuple):
    """A line of a player's own status: the kind of an event, and the players that it names."""

    kind: str
    rule: str
    players: tuple[Seat, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class PowerSpec:
    """A `Power`, which describes the fields, without its effects."""

    name: str
    words: tuple[str, ...]
    rule: str
    kind: VerbKind = "night"
    options: tuple[str, ...] = ()
    fewest: int = 1
    most: int = 1
    on_self: bool = False
    may_be_early: bool = False
    needs_text: bool = False

    slot: str = ""
    order: bool = False
    joint: bool = False
    seen_by_link: bool = False
    stoppable: bool = True
    late_on_first_day: bool = False
    concerns: tuple[str, ...] = ()

    once: bool = False
    times_each: int | None = None
    not_twice_running: Ban | None = None
    may_repeat: Callable[[Game], bool] | None = None
    ban: Callable[[Game, Seat], Ban | None] | None = None
    spared: Callable[[Game, Seat, tuple[Seat, ...]], Mapping[Seat, Ban]] | None = None
    spares_by_place: bool = True
    leaves_enough: bool = False
    no_more: Callable[[Game, int], Ban | None] | None = None

    # It has no rule of its own about who may be named.
    names_freely: bool = field(init=False)
    enough_living: float = field(init=False)
    verb: str = field(init=False)

    def __post_init__(self) -> None:
        has_rule = self.spared or self.times_each or self.not_twice_running
        object.__setattr__(self, "names_freely", not has_rule)
        object.__setattr__(self, "enough_living", self._enough_living())
        object.__setattr__(self, "verb", self.words[0])
        object.__setattr__(self, "slot", self.slot or self.name)
        object.__setattr__(self, "seen_by_link", self.seen_by_link or self.order or self.joint)

    def _enough_living(self) -> float:
        if self.leaves_enough:
            return 0
        if self.fewest and (self.spared or self.times_each):
            return inf
        resting = self.most if self.not_twice_running else 0
        return self.fewest and self.fewest + resting + (not self.on_self)

    def fits(self, phase_kind: str) -> bool:
        """Whether its kind belongs to that kind of phase."""
        return self.kind == "table" or (self.kind == "night") == (phase_kind == "night")

    def is_moot(self, line_up: Collection[str]) -> bool:
        """Whether a role that it `concerns` is missing from the line-up."""
        return any(role not in line_up for role in self.concerns)

    def resting(self, game: Game, seat: Seat) -> Words:
        """What he named last night and may not name again."""
        if self.not_twice_running and not (self.may_repeat and self.may_repeat(game)):
            for move in game.last_night:
                if move.seat == seat and move.power == self.name:
                    return move.words[len(self.words) :]
        return ()

    def ruled_out(self, game: Game, seat: Seat, named: tuple[Seat, ...]) -> dict[Seat, Ban]:
        """Whom he may not name next, and why."""
        bans = dict(self.spared(game, seat, named)) if self.spared else {}
        if self.times_each:
            for other in game.used_on(self.name, self.times_each):
                bans[other] = Ban("too_often", self.rule)
        if self.not_twice_running:
            for word in self.resting(game, seat):
                if isinstance(word, int):
                    bans[word] = self.not_twice_running
        if not self.on_self:
            bans[seat] = NOT_YOURSELF
        for other in named:
            bans[other] = _NAMED_TWICE
        return bans

    def nameable(self, game: Game, seat: Seat, named: tuple[Seat, ...] = ()) -> list[Seat]:
        """Whom he may name next."""
        seats = list(game.living)
        for banned in self.ruled_out(game, seat, named):
            if banned in seats:
                seats.remove(banned)
        return seats


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class RoleSpec:
    """A `Role`, which describes the fields, without its effects."""

    id: str
    side: Side
    powers: tuple[PowerSpec, ...] = ()
    optional: bool = True
    repeats: bool = False
    link: str | None = None
    disguise: str | None = None
    stoppable: bool = True
    weapon: str | None = None
    ally: Side | None = None
    own_win: Callable[[Game, Seat], bool] | None = None
    removed_for_misses: Callable[[Game, int], bool] | None = None
    supplies: Callable[[Game, Seat], Iterable[Supply]] | None = None

    @property
    def wins_with(self) -> Side:
        """The team whose win is his, and with which he is rated."""
        return self.ally or self.side


@dataclass(frozen=True, slots=True)
class LinkRule:
    """A kind of link: players who know each other and share a secret chat.

    Attributes:
        id: what its roles give as `Role.link`; the deal tells them the event `<id>_partner`.
        rule: the rule that makes it.
        fewest: with fewer members than this, dead or alive, there is no link.
        sees_passes: whether a member's `pass` at night is shown to the others.
    """

    id: str
    rule: str
    fewest: int = 2
    sees_passes: bool = True


# A lone Don is still the mafia, and may be joined later.
MAFIA_LINK = LinkRule("mafia", "G7", fewest=1)
