"""Players who know each other: the mafia (G7) and the pair of R4."""

from dataclasses import dataclass

from engine.modes import MODES
from engine.state import Game, Seat


@dataclass(frozen=True, slots=True)
class Link:
    id: str
    # The dead too.
    members: tuple[Seat, ...]


def link(game: Game, seat: Seat) -> Link | None:
    roles = MODES[game.mode].roles
    name = roles[game.players[seat].role].link
    if name is None:
        return None
    members = tuple([s for s, player in enumerate(game.players) if roles[player.role].link == name])
    # A lone Don is still the mafia, and may find the Foundling; half of a pair is nothing.
    return Link(name, members) if name == "mafia" or len(members) > 1 else None


def circle(game: Game, seat: Seat) -> tuple[Seat, ...]:
    """He and the living members of his link."""
    found = link(game, seat)
    return tuple([s for s in found.members if game.players[s].alive]) if found else (seat,)
