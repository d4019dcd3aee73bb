"""The Bonus: one player's secret luck for one round (C12, C27)."""

from engine.chance import draw
from engine.classic.weapons import COPS_GUN
from engine.day import Day
from engine.night import Attack, Night
from engine.options import Option
from engine.state import Bonus, Game, Seat

BONUS = "bonus"
OPTION = Option("bonus", (True, False), True)


def draw_bonus(game: Game) -> None:
    if game.options.bonus:
        players = len(game.players)
        seat = draw(game.seed, "deal/bonus/seat", players)
        game.bonus = Bonus(seat, 1 + draw(game.seed, "deal/bonus/round", players // 3))


def shield_its_holder(day: Day) -> None:
    seat = _holder(day.game)
    if seat is not None:

        def save() -> None:
            day.game.use(BONUS)
            day.announce("bonus_by_day", "C12", player=seat)

        day.shields[seat] = save


def stop_weapons(night: Night) -> None:
    for attack in night.in_flight():
        if attack.weapon != COPS_GUN:
            stop(night, attack)


def stop(night: Night, attack: Attack) -> None:
    """Stop the attack if its victim has the Bonus, which once at work lasts all night."""
    if attack.victim == _holder(night.game):
        night.game.use(BONUS)
        night.settle(attack, BONUS, "C27")
    elif any(other.outcome == BONUS and other.victim == attack.victim for other in night.attacks):
        night.settle(attack, BONUS, "C27")


def _holder(game: Game) -> Seat | None:
    if game.bonus and game.bonus.round == game.phase.number and not game.used(BONUS):
        return game.bonus.seat
    return None
