"""All that a computer player has to go by at one turn, and the form of a mode's tactics."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

from engine.chance import draw
from engine.events import Event
from engine.specs import PowerSpec
from engine.state import Seat, Word, Words
from engine.statements import Statement
from engine.tactics.beliefs import Beliefs, Secrets
from engine.tactics.evidence import Evidence, EvidenceRules
from engine.tactics.tempers import temper

# Scores are on the scale of a probability. This much whim keeps a player from being foreseen.
WHIM = 0.15
# A game of more rounds than this for each seat is stuck. Whims then grow until it moves again.
STUCK = 2

# A player's goal is his side, or one of these.
HELP_MAFIA = "help_mafia"
BE_EXECUTED = "be_executed"


class Plan(NamedTuple):
    """Of the plans for one slot, the one that is worth most is carried out."""

    words: Words
    worth: float = 1.0


Tactic = Callable[["Situation", PowerSpec], Plan | None]


@dataclass(frozen=True, kw_only=True)
class Tactics(EvidenceRules):
    """How computers play a mode. All of it is optional: a power without a tactic is random."""

    # By the name of the power.
    powers: Mapping[str, Tactic] = field(default_factory=dict)
    # For the roles that do not simply play for their side.
    goals: Mapping[str, str] = field(default_factory=dict)
    # What a killer gains by attacking a role. From `victims.IMMUNE` down, he cannot kill it.
    victim_values: Mapping[str, float] = field(default_factory=dict)
    # The roles whose order prevails over the next one's, and over that of any other role.
    ranks: tuple[str, ...] = ()
    # Whether the order from the lower seat prevails among equals. Otherwise they cancel out.
    lower_seat_prevails: bool = True
    # The Maniac turns on the mafia once they are this share of the living.
    mafia_too_strong: float = 0.3
    # How often a member speaks for the record: against a partner, or for an accused stranger.
    guile: float = 0.0
    # The roles that can keep a victim alive.
    protectors: tuple[str, ...] = ()
    # The roles that can kill a false claimant in the night, and so need no vote to settle it.
    armed: tuple[str, ...] = ()
    # What a player has found out, as he would report it; and weaker signs of guilt, in bits.
    results: Callable[["Situation"], Iterable[Statement]] = lambda me: ()
    hints: Callable[["Situation"], Iterable[tuple[Seat, float]]] = lambda me: ()
    # The event that tells a player that the investigator has looked into him.
    tip_off: str = ""
    # What the investigator may find of a living player, and so what a liar may invent.
    findings: tuple[str, ...] = ("town", "mafia")


class Knowledge(NamedTuple):
    """What one seat has been told."""

    seat: Seat
    role: str
    known: Mapping[Seat, str]
    told: Sequence[Event]
    partner_moves: Sequence[tuple[Seat, Words]]


class Moment:
    """A stretch of a game in which no evidence is added, so that beliefs are formed only once."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.private: dict[Seat, Beliefs] = {}

    @cached_property
    def public(self) -> Beliefs:
        return Beliefs(self.evidence)


class Situation:
    def __init__(
        self,
        tactics: Tactics,
        moment: Moment,
        knowledge: Knowledge,
        next_words: Callable[[Words], Sequence[Word]],
        seed: str,
    ) -> None:
        """`next_words` says how a begun move may go on."""
        self.tactics, self.next_words, self._moment, self._seed = tactics, next_words, moment, seed
        self.evidence, self.history = moment.evidence, moment.evidence.history
        self.phase, self.line_up, self.living, self.shown = self.evidence.board
        self.seat, self.role, self.known, self.told, self.partner_moves = knowledge
        # What a check told him counts as a result, since it may have been misled.
        checked = [result.targets[0] for result in self.results] if self.known else ()
        sure = {s: role for s, role in self.known.items() if s not in checked}
        gone = {s: role for s, role in self.shown.items() if s not in self.living}
        self.roles = {**self.shown, **sure, **gone, self.seat: self.role}
        self.side = self.side_of(self.seat)
        self.goal = tactics.goals.get(self.role, self.side)
        self.temper = temper(seed, self.seat)
        self._label = f"computer {self.seat}/{self.phase}"

    def side_of(self, seat: Seat) -> str | None:
        return self.evidence.roles[self.roles[seat]].side if seat in self.roles else None

    @cached_property
    def results(self) -> list[Statement]:
        return list(self.tactics.results(self))

    @property
    def beliefs(self) -> Beliefs:
        formed = self._moment.private
        if self.seat not in formed:
            secrets = Secrets(self.seat, self.roles, self.results, list(self.tactics.hints(self)))
            claims = self.evidence.claims
            knows_more = secrets.results or secrets.hints or self.known
            is_involved = self.seat in claims or self.evidence.title(self.role) in claims.values()
            if self.side == "town" and not (knows_more or is_involved):
                formed[self.seat] = self._moment.public.of_a_citizen(secrets)
            else:
                formed[self.seat] = Beliefs(self.evidence, secrets)
        return formed[self.seat]

    def guilt(self, seat: Seat) -> float:
        return self.beliefs.guilt[seat]

    @property
    def public_guilt(self) -> list[float]:
        """How guilty each player looks to the town."""
        return self._moment.public.guilt

    @cached_property
    def allies(self) -> list[Seat]:
        """The living who are known to be on his side, he too."""
        return [seat for seat in self.living if self.side_of(seat) == self.side]

    @cached_property
    def mafia_alive(self) -> float:
        if self.side == "mafia":
            return len(self.allies)
        if self.evidence.hidden:
            return sum([self.beliefs.mafia[seat] for seat in self.living])
        gone = [seat for seat in self.shown if seat not in self.living]
        return self.evidence.sizes["mafia"] - list(map(self.side_of, gone)).count("mafia")

    @property
    def deaths_to_parity(self) -> int:
        """How many others have to go before the mafia win (G10)."""
        return len(self.living) - 2 * round(self.mafia_alive)

    def may_live(self, role: str) -> bool:
        gone = sum(known == role and s not in self.living for s, known in self.roles.items())
        return self.line_up.count(role) > gone

    def luck(self, label: str) -> float:
        """A number from 0 to 1 that stays the same for him throughout the phase."""
        return _luck(self._seed, self._label, label)

    @cached_property
    def chance(self) -> Random:
        return Random(draw(self._seed, self._label, 2**32))

    def targets(self, words: Words) -> list[Seat]:
        return [word for word in self.next_words(words) if isinstance(word, int)]

    def best(self, seats: Iterable[Seat], score: Callable[[Seat], float]) -> Seat:
        players = len(self.line_up)
        size = WHIM * max(self.phase.number - STUCK * players, 1)
        whims = _whims(self._seed, self._label, players, size)
        return max([(score(seat) + whims[seat], seat) for seat in seats])[1]

    def aim(self, words: Words, score: Callable[[Seat], float]) -> Words:
        """The move with one more player named: whoever scores best, if anybody can be named."""
        seats = self.targets(words)
        return (*words, self.best(seats, score)) if seats else words


@lru_cache(maxsize=256)
def _luck(seed: str, turn: str, label: str) -> float:
    return draw(seed, f"{turn}/{label}", 1000) / 1000


@lru_cache(maxsize=64)
def _whims(seed: str, turn: str, players: int, size: float) -> list[float]:
    """They last for the phase, so that he votes as he has talked."""
    whims = draw(seed, f"{turn}/whims", 256**players).to_bytes(players)
    return [size * whim / 256 for whim in whims]


def at_the_suspect(least: float = 0.0, worth: float = 1.0) -> Tactic:
    """The tactic of naming the likeliest culprit, if he is at least so likely."""

    def tactic(me: Situation, power: PowerSpec) -> Plan | None:
        words = me.aim(power.words, me.guilt)
        return Plan(words, worth) if me.guilt(int(words[-1])) >= least else None

    return tactic
