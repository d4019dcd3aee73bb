"""A kit is the powers that a player holds in one step, sorted for quick look-up."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.roles import Power
from engine.state import Word, Words


# Never changed once made, but not frozen: that would make it slower to build.
@dataclass(slots=True)
class Choices:
    """How a begun move may go on.

    Attributes:
        next: the words that may come next.
        complete: whether the move may also be sent as it is.
    """

    next: tuple[Word, ...]
    complete: bool


@dataclass(frozen=True, slots=True)
class Kit:
    by_verb: dict[Word, tuple[Power, ...]]
    # Those whose whole form is their verb and one player.
    naming_one: dict[Word, Power]
    # All but the table's, which are always open.
    own: tuple[Power, ...]
    table_verbs: Words
    # The first choice of a move, by his own verbs that are open.
    menus: dict[Words, Choices] = field(default_factory=dict)

    def new_menu(self, verbs: Words) -> Choices:
        """Make what `menus` lacks."""
        menu = self.menus[verbs] = Choices(verbs + self.table_verbs, False)
        return menu


def make_kit(powers: Sequence[Power]) -> Kit:
    by_verb: dict[Word, tuple[Power, ...]] = {}
    for power in powers:
        by_verb[power.verb] = (*by_verb.get(power.verb, ()), power)
    return Kit(
        by_verb=by_verb,
        naming_one={verb: first for verb, (first, *_) in by_verb.items() if _names_one(first)},
        own=tuple(power for same in by_verb.values() for power in same if power.kind != "table"),
        table_verbs=tuple(power.verb for power in powers if power.kind == "table"),
    )


def _names_one(power: Power) -> bool:
    is_bare = len(power.words) == 1 and not (power.options or power.no_more)
    return is_bare and power.fewest == power.most == 1
