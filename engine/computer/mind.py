"""All that a computer player has to go by at one turn, and the terms in which tactics are put."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from engine.computer.chronicle import Chronicle, ballot_of
from engine.computer.clues import read_clues
from engine.computer.menu import Menu
from engine.computer.suspicion import Odds, Opinion
from engine.events import Event
from engine.modes import MODES
from engine.roles import Power
from engine.state import Seat, Side, Words
from engine.views import SeatView

# Scores are on the scale of a probability. This much whim keeps a player from being foreseen.
WHIM = 0.12


class Plan(NamedTuple):
    """Of the plans for one slot, the one that is worth most is carried out."""

    words: Words
    worth: float = 1.0


class Mind:
    def __init__(
        self,
        view: SeatView,
        told: Sequence[Event],
        chronicle: Chronicle,
        opinion: Opinion,
        menu: Menu,
        chance: Random,
    ) -> None:
        self.view = view
        self.told = told
        self.chronicle = chronicle
        self.opinion = opinion
        self.menu = menu
        self.chance = chance
        self.seat, self.living = view.seat, view.town.living
        self.roles = {**view.town.shown, **view.known, view.seat: view.role}

    @cached_property
    def sides(self) -> dict[Seat, Side]:
        """The sides that he knows and the town does not."""
        roles, public = MODES[self.view.town.mode].roles, self.opinion.sides
        return {seat: roles[role].side for seat, role in self.roles.items() if seat not in public}

    @cached_property
    def odds(self) -> Odds:
        sides = self.opinion.sides | self.sides
        clues = read_clues(self.seat, self.told, self.chronicle, sides)
        return self.opinion.corrected(self.sides, clues)

    @property
    def heat(self) -> list[float]:
        """How guilty each player looks in public."""
        return self.opinion.odds.guilt

    @cached_property
    def allies(self) -> list[Seat]:
        """The living who are known to be on his side, he too."""
        sides = self.opinion.sides | self.sides
        return [seat for seat in self.living if sides.get(seat) == self.view.side]

    @cached_property
    def tally(self) -> Counter[Seat]:
        """Today's score so far, as far as the town can see it."""
        tally: Counter[Seat] = Counter()
        for words in self.view.town.votes.values():
            target, against = ballot_of(words)
            tally[target] += 1 if against else -1
        return tally

    @cached_property
    def mafia_alive(self) -> float:
        if self.view.side == "mafia":
            return len(self.allies)
        return sum([self.odds.mafia[seat] for seat in self.living])

    @property
    def deaths_to_parity(self) -> int:
        """How many others have to go before the mafia win (G10)."""
        return len(self.living) - 2 * round(self.mafia_alive)

    def may_live(self, role: str) -> bool:
        gone = sum(known == role and s not in self.living for s, known in self.roles.items())
        return self.view.town.line_up.count(role) > gone

    def targets(self, words: Words) -> list[Seat]:
        return [word for word in self.menu.after(words).next if isinstance(word, int)]

    def best(self, seats: Sequence[Seat], score: Callable[[Seat], float]) -> Seat:
        whim = self.chance.random
        return max([(score(seat) + WHIM * whim(), seat) for seat in seats])[1]

    def aim(self, words: Words, score: Callable[[Seat], float]) -> Words:
        """The move with one more player named: whoever scores best, if anybody can be named."""
        seats = self.targets(words)
        return (*words, self.best(seats, score)) if seats else words

    def guilt(self, seat: Seat) -> float:
        return self.odds.guilt[seat]


Tactic = Callable[[Mind, Power], Plan | None]


def at_the_suspect(least: float = 0.0, worth: float = 1.0) -> Tactic:
    """The tactic of naming the likeliest culprit, if he is at least so likely."""

    def tactic(mind: Mind, power: Power) -> Plan | None:
        words = mind.aim(power.words, mind.guilt)
        return Plan(words, worth) if mind.guilt(int(words[-1])) >= least else None

    return tactic
