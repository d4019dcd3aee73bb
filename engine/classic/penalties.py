"""Classic's penalties for absence (C13 to C16)."""

from engine.classic.roles.thief import NO_TOOL
from engine.day import Day
from engine.specs import PowerSpec
from engine.state import EXCUSED, Game, Seat


def punish_missed_vote(day: Day, seat: Seat) -> None:
    day.penalise(seat, 1)
    day.note("penalty_votes", "C14", player=seat, count=1)
    day.dismiss(seat, "absent", "C14")


def punish_missed_picks(day: Day) -> None:
    game = day.game
    if game.options.absence != "strict":
        return
    for seat in game.living:
        role, player = day.role(seat), game.players[seat]
        if role.removed_for_misses and any(_missed(day, seat, power) for power in role.powers):
            player.misses += 1
            if role.removed_for_misses(game, player.misses):
                day.dismiss(seat, "missed_picks", "C15")
            elif seat not in day.removed:
                day.tell(seat, "pick_missed", "C15")


def speech_is_due(game: Game) -> bool:
    return game.phase.number == 1


def remove_the_mute(day: Day) -> None:
    game = day.game
    if game.options.must_speak and speech_is_due(game):
        for seat in game.living:
            if not game.players[seat].spoke and not game.has(seat, EXCUSED):
                day.dismiss(seat, "never_spoke", "C16")


def _missed(day: Day, seat: Seat, power: PowerSpec) -> bool:
    game = day.game
    return (
        power.kind == "pick"
        and day.missed(seat, power)
        and not game.has(seat, NO_TOOL)
        and bool(power.nameable(game, seat))
    )
