"""The terms in which a role is described: its powers, their limits and their effects."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from engine.day import Day, DayStage
from engine.night import Night, NightStage
from engine.scene import Act
from engine.specs import EARLY, Ban, PowerSpec, RoleSpec, Supply, VerbKind
from engine.state import Game, Seat

__all__ = [
    "EARLY",
    "LEAVE",
    "PASS",
    "SPEAK",
    "SURRENDER",
    "Ban",
    "DayStage",
    "NightStage",
    "Power",
    "Role",
    "Supply",
    "VerbKind",
    "spare_the_mafia",
]

_OWN_SIDE = Ban("own_side", "G7")


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Power(PowerSpec):
    """One kind of move: its `words`, then one of its `options` if it has any, then players.

    Attributes:
        name: unique in its mode; it also names the power's texts.
        words: the verb, and perhaps a topic.
        rule: the number of the rule that gives it.
        kind: when and where it is made.
        options: keywords, of which one follows the words.
        fewest: how many players it names at least.
        most: how many players it names at most.
        on_self: whether he may name himself.
        may_be_early: the word `early` may follow (R13).
        needs_text: it comes with a question in the player's own words.
        slot: moves in one slot replace each other (G4). Unless given, the power has its own.
        order: the mode decides whose order counts and who carries it out.
        joint: the members of a link have the slot between them.
        seen_by_link: his partners see it; always so for orders and joint moves.
        stoppable: whether a block cancels it.
        late_on_first_day: in a forum game it is due at `first_picks` on day 1.
        concerns: unless all these roles are dealt it can do nothing, so nobody is asked for it.
        once: it can be used once a game.
        times_each: how often it may be used on one player.
        not_twice_running: forbids naming the same player, or option, two nights running.
        may_repeat: says whether that ban is lifted tonight.
        ban: says whether the power is closed to him now.
        spared: says whom he may not name after those already named.
        spares_by_place: False if `spared` says the same whoever is named already, to save time.
        leaves_enough: while a game goes on he always has somebody to name, which saves a search.
        no_more: says whether he may not name one more.
        names_freely: it has no rule of its own about who may be named. Derived.
        enough_living: among so many he surely has somebody to name. Derived.
        verb: the first of its words. Derived.
        at_night: its effect in each stage of a night.
        by_day: its effect in each stage of a day.
    """

    at_night: Mapping[NightStage, Callable[[Night, Act], None]] = field(default_factory=dict)
    by_day: Mapping[DayStage, Callable[[Day, Act], None]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Role(RoleSpec):
    """A role of one mode.

    Attributes:
        id: unique in its mode; it also names the role's texts.
        side: whom he counts among. His card ends with the text `goal.<side>`.
        powers: his own moves.
        kept_powers: what he keeps when he becomes something else.
        optional: the host may switch it on or off.
        repeats: a game may have more than one.
        link: the id of the link that he belongs to.
        disguise: the role that his card names instead.
        stoppable: a block or a theft on him cancels the moves that he carries out.
        weapon: the weapon that he owns.
        ally: another side, whose win is his although he is not one of it; see `wins_with`.
        own_win: says whether he has won by himself, whoever else does.
        removed_for_misses: says whether so many missed picks, the last of them today, remove him.
        supplies: the lines that he adds to his own status.
        at_night: what happens to him or around him in each stage of a night, move or no move.
    """

    powers: tuple[Power, ...] = ()
    kept_powers: tuple[Power, ...] = ()
    at_night: Mapping[NightStage, Callable[[Night, Seat], None]] = field(default_factory=dict)


PASS = Power(name="pass", words=("pass",), rule="G4", kind="table", fewest=0, most=0)
"""The move that withdraws a player's own moves, but for a vote or a command (G4)."""
SPEAK = Power(name="speak", words=("speak",), rule="G2", kind="table", fewest=0, most=0)
"""The move that says that a player wrote in the group."""
LEAVE = Power(name="leave", words=("leave",), rule="G16", kind="table", fewest=0, most=0)
"""The move by which a player quits, or is removed by the host (G16)."""
SURRENDER = Power(
    name="surrender",
    words=("surrender",),
    rule="G12",
    kind="table",
    fewest=0,
    most=0,
    seen_by_link=True,
)
"""The move by which a member of the mafia agrees to concede (G12)."""


def spare_the_mafia(game: Game, seat: Seat, named: tuple[Seat, ...]) -> dict[Seat, Ban]:
    """For `Power.spared`: the mafia do not name one of their own (G7)."""
    players = game.players
    return {other: _OWN_SIDE for other in game.living if players[other].side == "mafia"}
