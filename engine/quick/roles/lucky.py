"""Lucky, who may survive one attack (Q12)."""

from collections.abc import Iterator

from engine.night import Night
from engine.roles import NightStage, Role, Supply
from engine.state import Game, Seat

CHANCE = "lucky"


def _try_his_luck(night: Night, seat: Seat) -> None:
    attacks = night.in_flight(seat)
    has_a_chance = len(attacks) == 1 and seat not in night.healed and not night.game.used(CHANCE)
    if has_a_chance and night.roll(CHANCE, "Q12"):
        night.game.use(CHANCE)
        night.settle(attacks[0], CHANCE, "Q12")


def _report(night: Night, seat: Seat) -> None:
    if any(attack.outcome == CHANCE for attack in night.attacks):
        night.announce("lucky", "Q12")


def _supplies(game: Game, seat: Seat) -> Iterator[Supply]:
    yield Supply("luck_used" if game.used(CHANCE) else "luck_unused", "Q12")


LUCKY = Role(
    id="lucky",
    side="town",
    supplies=_supplies,
    at_night={NightStage.PROTECTION: _try_his_luck, NightStage.INFORMATION: _report},
)
