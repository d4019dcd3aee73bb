"""Players who know each other, such as the mafia (G7)."""

from dataclasses import dataclass

from engine.modes import MODES
from engine.state import Game, Seat


@dataclass(frozen=True, slots=True)
class Link:
    """Players of one game who know each other and share a secret chat.

    Attributes:
        id: that of its `LinkRule`, such as `mafia`.
        members: their seats, the dead too.
    """

    id: str
    members: tuple[Seat, ...]


def link(game: Game, seat: Seat) -> Link | None:
    """The link that the seat belongs to now, if any."""
    mode = MODES[game.mode]
    rule = mode.link_rule(game.players[seat].role)
    if rule is None:
        return None
    roles, name = mode.roles, rule.id
    members = tuple([s for s, player in enumerate(game.players) if roles[player.role].link == name])
    return Link(name, members) if len(members) >= rule.fewest else None


def circle(game: Game, seat: Seat) -> tuple[Seat, ...]:
    """He and the living members of his link."""
    found = link(game, seat)
    return tuple([s for s in found.members if game.players[s].alive]) if found else (seat,)


def sees_passes(game: Game, seat: Seat) -> bool:
    """Whether a `pass` that he sends now is shown to his link."""
    rule = MODES[game.mode].link_rule(game.players[seat].role)
    return game.phase.kind == "night" and rule is not None and rule.sees_passes
