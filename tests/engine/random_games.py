"""Seeded games of random legal moves, for tests of what must hold in every game."""

from dataclasses import dataclass, field
from functools import cache
from random import Random

import engine
from engine import MODES, Options, Refused
from tests.engine.kit import copy

SIZES = [(mode.id, n) for mode in MODES.values() for n in range(mode.min_players, 31)]
MOST_STEPS = 200
# How often a verb is chosen, against 1 for any other.
RARE = {"leave": 0.01, "surrender": 0.05, "pass": 0.15, "speak": 0, "abstain": 0.1, "spare": 0.5}
# How often a role is named at night, so that the rare twists come up in every run.
APPEAL = {"civilian": 0.5, "woodman": 5, "hobo": 4, "snitch": 3, "foundling": 2}
# By day the town has its own suspects, or a trial would seldom find them.
SUSPICION = {"kamikaze": 4, "suicide": 2}
END, HAND_OVER = ("end",), ("replace",)


@dataclass(frozen=True)
class Command:
    """A move, a hand-over, a ruling (of no `seat`), or the end of a step with `seat` excused."""

    seat: int | None
    words: tuple

    def apply(self, game):
        if self.words == END:
            return engine.end_step(game, excused=[] if self.seat is None else [self.seat])
        if self.seat is None:
            return engine.rule(game, self.words)
        if self.words == HAND_OVER:
            return engine.hand_over(game, self.seat)
        return engine.play(game, self.seat, self.words)


@dataclass
class Played:
    start: engine.Game
    end: engine.Game
    events: list
    commands: list = field(default_factory=list)

    def make(self, seat, words):
        self.commands.append(Command(seat, words))
        self.events += self.commands[-1].apply(self.end)

    def moments(self, every):
        """The game as it stood before each so many commands. Not to be changed."""
        game = copy(self.start)
        for number, command in enumerate(self.commands):
            if number % every == every // 2:
                yield game
            command.apply(game)


def finish(game, seat, verb, chance):
    """A random whole move with that verb."""
    words = (verb,)
    while True:
        ahead = engine.choices(game, seat, words)
        if ahead.complete and (not ahead.next or chance.random() < 0.5):
            return words
        words += tuple(chance.choices(ahead.next, [_appeal(game, word) for word in ahead.next]))


def _appeal(game, word):
    appeal = APPEAL if game.phase.kind == "night" else SUSPICION
    return appeal.get(game.players[word].role, 1) if isinstance(word, int) else 1


def any_words(game, seat, chance):
    """Words near to a move of his, which may or may not be legal."""
    powers = MODES[game.mode].powers.values()
    vocabulary = sorted({word for power in powers for word in (*power.words, *power.options)})
    verbs = engine.choices(game, seat).next
    if verbs and chance.random() < 0.7:
        words = list(finish(game, seat, chance.choice(verbs), chance))
    else:
        words = [*chance.choice(list(powers)).words, chance.randrange(len(game.players))]
    stray = chance.choice(
        [chance.randint(-1, len(game.players)), chance.choice(vocabulary), "early"]
    )
    place = chance.randint(1, len(words))
    words[place : place + chance.randint(0, 1)] = [stray] * chance.randint(0, 1)
    return tuple(words)


def refusal(game, seat, words):
    try:
        engine.choices(game, seat, words)
    except Refused as refused:
        return refused
    return None


def _options(mode, chance):
    return Options(
        absence=chance.choice(["strict", "lenient", "off"]),
        must_speak=chance.random() < 0.3,
        maniac=chance.choice(["auto", "knife", "chemist"]) if mode == "classic" else "auto",
        mafia=chance.choice(["third", "quarter"]) if mode != "ranked" else "third",
        extra={"trial": chance.random() < 0.8} if mode == "quick" else {},
    )


def _take_turn(played, seat, chance):
    game = played.end
    if chance.random() < 0.03:
        return
    by_day = game.phase.kind == "day"
    if by_day and game.options.must_speak and "speak" in engine.choices(game, seat).next:
        played.make(seat, ("speak",))
    for attempt in range(2):
        verbs = engine.choices(game, seat).next
        weights = [RARE.get(verb, 1) for verb in verbs]
        if attempt == 0 and "vote" in verbs:
            played.make(seat, finish(game, seat, "vote", chance))
        elif verbs and chance.random() < sum(weights) and (attempt == 0 or chance.random() < 0.8):
            played.make(seat, finish(game, seat, chance.choices(verbs, weights)[0], chance))


@cache
def random_game(mode, players, seed=0, ruled=False):
    """In a `ruled` game the referee makes a ruling now and then."""
    chance = Random(f"{mode} {players} {seed}")
    game, events = engine.deal(
        mode, players, _options(mode, chance), f"{chance.getrandbits(128):032x}"
    )
    played = Played(copy(game), game, events)
    for _ in range(MOST_STEPS):
        if chance.random() < 0.1 and not game.closed:
            played.make(chance.choice(game.living), HAND_OVER)
        for seat in chance.sample(game.living, len(game.living)):
            _take_turn(played, seat, chance)
            if ruled and chance.random() < 0.15 and (rulings := engine.open_rulings(game, seat)):
                played.make(None, chance.choice(rulings))
        if not game.winner:
            played.make(chance.choice(game.living) if chance.random() < 0.1 else None, END)
        if game.winner:
            break
    return played


def random_games(mode, seed=0):
    """A game of that mode for every number of players."""
    return [random_game(mode, players, seed) for name, players in SIZES if name == mode]
