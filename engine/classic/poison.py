"""The chemist's poison (C28, C29)."""

from engine.classic.weapons import COPS_GUN, MANIACS_WEAPON, flying
from engine.night import Night
from engine.state import Game, Seat

POISONED = "poisoned"


def is_poison(game: Game) -> bool:
    """Whether the Maniac's weapon poisons in this game, in whoever's hands."""
    return "chemist" in game.dealt_roles


def sick(night: Night) -> list[Seat]:
    """Those who came into the night poisoned."""
    game = night.game
    due = [s.seat for s in game.statuses if s.kind == POISONED and s.until == game.turn]
    return [seat for seat in due if seat in night.cast]


def take_effect(night: Night) -> None:
    for seat in sick(night):
        if not _cured(night, seat):
            night.note("poison_kills", "C28", player=seat)
            night.dying.add(seat)
    blow = flying(night, MANIACS_WEAPON)
    if blow and is_poison(night.game):
        doomed = blow.victim in night.dying or len(night.in_flight(blow.victim)) > 1
        if not doomed:
            night.settle(blow, POISONED, "C28")
            night.game.mark(blow.victim, POISONED, 2)


def announce(night: Night) -> None:
    for seat in sick(night):
        if seat not in night.dying:
            night.announce("cured", "C29", player=seat)
    for attack in night.attacks:
        if attack.outcome == POISONED:
            night.announce(POISONED, "C28", player=attack.victim)


def _cured(night: Night, seat: Seat) -> bool:
    aimed = any(a.weapon == COPS_GUN and a.target == seat for a in night.attacks)
    return seat in night.healed or (aimed and night.cast[seat].side == "town")
