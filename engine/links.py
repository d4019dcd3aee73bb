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
    rules = MODES[game.mode].link_rules
    rule = rules.get(game.players[seat].role)
    if rule is None:
        return None
    members = [s for s, player in enumerate(game.players) if rules.get(player.role) is rule]
    return Link(rule.id, tuple(members)) if len(members) >= rule.fewest else None


def circle(game: Game, seat: Seat) -> tuple[Seat, ...]:
    """He and the living members of his link."""
    rules, players = MODES[game.mode].link_rules, game.players
    rule = rules.get(players[seat].role)
    if rule is None:
        return (seat,)
    living = [s for s in game.living if rules.get(players[s].role) is rule]
    return tuple(living) if len(living) >= rule.fewest or link(game, seat) else (seat,)


def sees_passes(game: Game, seat: Seat) -> bool:
    """Whether a `pass` that he sends now is shown to his link."""
    rule = MODES[game.mode].link_rules.get(game.players[seat].role)
    return game.phase.kind == "night" and rule is not None and rule.sees_passes
