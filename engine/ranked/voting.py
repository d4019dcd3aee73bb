"""Red and blue votes, their secret weights, and the silenced (R5 to R9)."""

from dataclasses import replace

from engine.day import VOTE, Day
from engine.night import Night
from engine.roles import EARLY, Power
from engine.state import SILENCED, Game

# R23: the status of a Boss whose vote weighs nothing.
VOID = "void"
# R6: the roles whose blue vote counts as more than one.
BLUE_WEIGHTS = {"doctor": 3}

RED = Power(name="vote", words=("vote",), rule="R5", kind="vote", slot=VOTE, may_be_early=True)
BLUE = replace(RED, name="defend", words=("defend",))


def weigh(day: Day) -> None:
    for ballot in day.ballots:
        if day.game.has(ballot.voter, VOID):
            ballot.weight = 0
            day.note("void_vote", "R23", player=ballot.voter)
        elif ballot.power == BLUE.name:
            weight = BLUE_WEIGHTS.get(day.role(ballot.voter).id, 1)
            ballot.weight = -weight
            if weight > 1:
                day.note("heavy_blue_vote", "R6", player=ballot.voter, count=weight)


def most_voted_early(game: Game) -> bool:
    """R13. Only an early vote can bring it about, and that is then the latest move."""
    if not game.moves or game.moves[-1].words[-1] != EARLY:
        return False
    return 2 * sum(move.words[-1] == EARLY for move in game.moves) > game.headcount


def announce_an_early_end(day: Day) -> None:
    if day.game.closed:
        day.announce("closed_early", "R13")


def announce_the_silenced(night: Night) -> None:
    silenced = night.game.marked(SILENCED)
    if players := [seat for seat in night.game.living if seat in silenced]:
        night.announce(SILENCED, "R9", players=players, count=len(players))
