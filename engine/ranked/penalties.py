"""Ranked's penalties for absence (R10 to R12)."""

from engine.day import Day
from engine.night import Night
from engine.roles import Ban
from engine.specs import RoleSpec
from engine.state import Game, Seat

# The status of a player who sent nothing last night.
IDLE = "idle"
_MUTE = Ban("did_not_speak", "R12")


def unless_he_spoke(game: Game, seat: Seat) -> Ban | None:
    if game.options.must_speak and game.phase.number > 1 and not game.players[seat].spoke:
        return _MUTE
    return None


def note_the_idle(night: Night) -> None:
    game, roles = night.game, night.mode.roles
    if game.options.absence != "strict":
        return
    pair_moved = any(
        game.players[seat].acted
        for seat, role in game.opening.items()
        if roles[role].link == "pair"
    )
    for seat in game.living:
        role = roles[game.opening[seat]]
        moved = pair_moved if role.link == "pair" else game.players[seat].acted
        exempt = game.is_forgiven(seat, "night")
        if _has_night_move(role) and not (moved or exempt or unless_he_spoke(game, seat)):
            game.mark(seat, IDLE, 1)
            night.tell(seat, "night_missed", "R11")


def punish_missed_vote(day: Day, seat: Seat) -> None:
    player = day.game.players[seat]
    player.misses += 1
    day.penalise(seat, 2)
    day.announce("penalty_votes", "R10", player=seat, count=2)
    if player.misses == 1 and day.game.has(seat, IDLE):
        day.note("idle_night_and_day", "R11", player=seat)
    if player.misses >= 2 or day.game.has(seat, IDLE):
        day.dismiss(seat, "absent", "R10")


def _has_night_move(role: RoleSpec) -> bool:
    """An order is the Boss's move, so the lower ranks owe none."""
    return role.id == "boss" or any(p.kind == "night" and not p.order for p in role.powers)
