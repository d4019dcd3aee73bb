"""Q22: a vote is missed when the ballot closes, and is answered for when the day ends."""

from engine.day import Day
from engine.scene import Scene
from engine.state import EXCUSED

MISSED_VOTE = "missed vote"


def note_missed_votes(day: Day) -> None:
    if day.game.options.absence != "off":
        for seat in day.missed_votes():
            day.game.mark(seat, MISSED_VOTE, 0)


def punish_missed_votes(scene: Scene) -> None:
    game = scene.game
    # An excuse holds for the whole day, also one that came after the ballot (G19).
    missed = [s for s in game.marked(MISSED_VOTE) if s in game.living and not game.has(s, EXCUSED)]
    if missed:
        day = Day(scene)
        for seat in missed:
            if game.options.absence == "strict":
                day.dismiss(seat, "absent", "Q22")
            else:
                day.warn_or_dismiss(seat)
        day.remove_the_dismissed()
