"""A look into a computer player's mind, at a moment of a `Scenario`."""

from random import Random

from engine import computer
from engine.computer.menu import menu_of
from engine.computer.mind import Mind


def mind_of(game, name):
    memory, view = computer.Memory(game.history), game.view(name)
    menu = menu_of(game.state, view.seat, ["vote", "night"])
    told, opinion = memory.told[view.seat], memory.opinion(view.town)
    return Mind(view, told, memory.chronicle, opinion, menu, Random(1))


def is_rising(game, score, players):
    scores = [score(game.seat(name)) for name in players.split()]
    return scores == sorted(set(scores))


def is_level(game, score, players):
    return len({score(game.seat(name)) for name in players.split()}) == 1


def verbs(moves):
    return {move.split()[0] for move in moves}
