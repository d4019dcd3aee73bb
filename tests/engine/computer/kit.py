"""A `Scenario` as its computer players see it."""

from engine import computer
from tests.engine import kit

ALL_KINDS = ("vote", "command", "pick", "night", "choice")
SEEDS = [str(seed) for seed in range(25)]


class Scenario(kit.Scenario):
    """It also keeps the events of the phase in play, which computers listen to."""

    today = ()

    def send(self, *moves):
        for move in filter(None, (move.strip() for move in ",".join(moves).split(","))):
            super().send(move)
            self.today = [*self.today, *self.events]
        return self

    def at_step(self, step):
        super().at_step(step)
        self.today = [*self.today, *self.events]
        return self

    def end(self, *rolls):
        self.today = ()
        return super().end(*rolls)

    @property
    def memory(self):
        return computer.Memory([*self.history, *self.today])

    def text(self, words):
        return " ".join(self.cast[word] if isinstance(word, int) else word for word in words)

    def seatings(self, people="", vacant="", proposal=None):
        """One for each of many tempers and whims."""
        seats = [frozenset(map(self.seat, names.split())) for names in (people, vacant)]
        return [computer.Seating(seed, *seats, proposal and self.seat(proposal)) for seed in SEEDS]


def classic(cast=kit.CLASSIC, **settings):
    return Scenario("classic", cast, **settings)


def ranked(cast=kit.RANKED, **settings):
    return Scenario("ranked", cast, **settings)


def quick(cast=kit.QUICK, **settings):
    return Scenario("quick", cast, **settings)


def situation(game, name):
    return game.memory.situation(game.state, game.seat(name), "1")


def is_rising(game, score, players):
    scores = [score(game.seat(name)) for name in players.split()]
    return scores == sorted(set(scores))


def is_level(game, score, players):
    """Of more deals than are held, the sample leaves a little noise."""
    scores = [score(game.seat(name)) for name in players.split()]
    return max(scores) - min(scores) < 0.04


def verbs(moves):
    return {move.split()[0] for move in moves}
