"""A computer player's turn at the table."""

import engine
from bot.table import flow, moves, offers
from bot.table.state import Stage
from bot.table.step import Step
from engine import Seat, Words


def act(step: Step, seat: Seat) -> None:
    table, game = step.table, step.table.game
    if seat in engine.must_yet_speak(game):
        flow.play(step, seat, moves.SPEAK)
    for verb in offers.menu_verbs(table, game, seat)[:1]:
        moves.make(step, seat, game, _complete(step, seat, verb))
    if table.stage == Stage.BALLOT:
        for verb in offers.verbs_of_kind(game, seat, "vote")[:1]:
            moves.cast(step, seat, _complete(step, seat, verb))
    flow.end_stage_if_done(step)


def _complete(step: Step, seat: Seat, verb: str) -> Words:
    game = step.table.game
    words: Words = (verb,)
    while not (options := engine.choices(game, seat, words)).complete:
        words += (engine.shuffled(game.seed, f"{game.phase}/{seat}", options.next)[0],)
    return words
