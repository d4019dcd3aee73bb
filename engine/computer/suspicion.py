"""From the voting record and from clues to the chance that each player is guilty.

Evidence is in log-odds. The public part is the same for every seat, so it is worked out once a
phase; each player then corrects it by what he alone knows.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from math import exp

from engine.computer.chronicle import Chronicle
from engine.modes import MODES
from engine.state import Seat, Side
from engine.views import TownView

# What one vote says of the voter and its target both being mafia.
ACCUSATION = -0.9
DEFENCE = 0.8
# What a public event says of the player that it names: the mafia seldom harm their own.
NEWS = {"killed_hidden": -1.0, "bonus_by_night": -1.0, "silenced": -0.3, "hobo_voted": -9.0}
# No amount of guessing makes anybody as sure as being told.
SUREST = 0.97


@dataclass(frozen=True, slots=True)
class Odds:
    """By seat, the chance of being mafia, the Maniac, and either."""

    mafia: list[float]
    maniac: list[float]
    guilt: list[float]


class Opinion:
    """What anybody who has only followed the game in public would think."""

    def __init__(self, town: TownView, chronicle: Chronicle) -> None:
        roles = MODES[town.mode].roles
        dealt = [roles[role].side for role in town.line_up]
        self._seats = range(town.players)
        self._mafia = dealt.count("mafia") + len(chronicle.of_kind("foundling_to_mafia"))
        self._maniacs = dealt.count("maniac")
        self.sides: dict[Seat, Side] = {s: roles[role].side for s, role in town.shown.items()}
        self.ties = _ties(town, chronicle)
        self._clues = _clues(town, chronicle)

        # Whom a player has voted against counts for more once that one's side is suspected.
        usual = self._mafia / town.players
        self._votes = [0.0] * town.players
        self.odds = self._odds(self.sides, self._clues, self._votes)
        for _ in range(2):
            self._votes = [
                sum([tie * (self.odds.mafia[other] - usual) for other, tie in ties.items()])
                for ties in self.ties
            ]
            self.odds = self._odds(self.sides, self._clues, self._votes)

    def corrected(self, sides: Mapping[Seat, Side], clues: Mapping[Seat, float]) -> Odds:
        """The odds for a player who also knows those sides, and has those clues."""
        votes, weights = self._votes.copy(), self._clues.copy()
        surprises = {s: (side == "mafia") - self.odds.mafia[s] for s, side in sides.items()}
        for seat, clue in clues.items():
            weights[seat] += clue
            if seat not in sides and seat not in self.sides:
                thought = self.odds.mafia[seat]
                odds = thought * exp(clue)
                surprises[seat] = odds / (odds + 1 - thought) - thought
        for seat, surprise in surprises.items():
            for other, tie in self.ties[seat].items():
                votes[other] += tie * surprise
        return self._odds({**self.sides, **sides}, weights, votes)

    def _odds(self, sides: Mapping[Seat, Side], clues: list[float], votes: list[float]) -> Odds:
        mafia, maniac = [0.0] * len(clues), [0.0] * len(clues)
        for seat, side in sides.items():
            if side != "town":
                (mafia if side == "mafia" else maniac)[seat] = 1.0
        unknown = [seat for seat in self._seats if seat not in sides]
        _share(mafia, self._mafia, {seat: exp(clues[seat] + votes[seat]) for seat in unknown})
        if self._maniacs:
            _share(maniac, self._maniacs, {s: exp(clues[s]) * (1 - mafia[s]) for s in unknown})
        return Odds(mafia, maniac, [a + b for a, b in zip(mafia, maniac, strict=True)])


def _share(chances: list[float], members: int, weights: dict[Seat, float]) -> None:
    """Spreads the members who are not accounted for over the unknown seats, by their weights."""
    left = members - sum(chances)
    if left <= 0 or not weights:
        return
    # The scale that would be exact if all weights were equal.
    scale = left / sum(weights.values()) * len(weights) / max(len(weights) - left, 0.01)
    for seat, weight in weights.items():
        odds = weight * scale
        chances[seat] = SUREST * odds / (1 + odds)


def _ties(town: TownView, chronicle: Chronicle) -> list[dict[Seat, float]]:
    ties: list[dict[Seat, float]] = [defaultdict(float) for _ in range(town.players)]
    for ballots in chronicle.before(town.phase):
        for voter, (target, against) in ballots.items():
            tie = ACCUSATION if against else DEFENCE
            ties[voter][target] += tie
            ties[target][voter] += tie
    return ties


def _clues(town: TownView, chronicle: Chronicle) -> list[float]:
    clues = [0.0] * town.players
    for event in chronicle.of_kind(*NEWS):
        for seat in event.seats.get("player") or event.seats["players"]:
            clues[seat] += NEWS[event.kind]
    return clues
