"""Who could be what: the possible deals, weighed by the evidence and by what one player knows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property, lru_cache
from math import log2
from typing import Literal, NamedTuple

from engine.state import Seat
from engine.statements import Statement
from engine.tactics.deals import Deals, DealSet, any_of
from engine.tactics.evidence import CERTAIN, Evidence
from engine.tactics.ties import Ties

# The town seldom lies about a special role, but one of them may well pose as a plain citizen.
TOWN_LIES = -6.0
TOWN_HIDES = -1.5
# How often the holder of a role lets another claim it without a word; and the investigator.
UNCONTESTED = 1 / 3
INVESTIGATOR_UNCONTESTED = 1 / 10
# A liar has a choice of findings, and seldom gives up a partner.
INVENTED = -1.0
BETRAYAL = -2.5
# More than any evidence can make up for.
RULED_OUT = 128.0


class Clue(NamedTuple):
    """A weight on some deals, kept so that a player can tell what convinced him.

    `seats` are the claimants of `role`, or the maker of the `report`.
    """

    kind: Literal["false_claim", "contested", "claimed", "report"]
    deals: DealSet
    bits: float
    seats: tuple[Seat, ...]
    role: str
    report: Statement | None = None


class Secrets(NamedTuple):
    """What one player knows and the town does not."""

    seat: Seat
    roles: Mapping[Seat, str]
    results: Sequence[Statement] = ()
    # Weaker signs of guilt, in bits.
    hints: Sequence[tuple[Seat, float]] = ()


class Beliefs:
    """Without secrets, they are those of anybody who has only followed the game in public."""

    def __init__(self, evidence: Evidence, secrets: Secrets | None = None) -> None:
        self.evidence, self.secrets = evidence, secrets
        self.roles = {**evidence.board.shown, **(secrets.roles if secrets else {})}
        sides = {seat: evidence.roles[role].side for seat, role in self.roles.items()}
        sizes, known = tuple(evidence.sizes.items()), frozenset(sides.items())
        self.deals = deals = _by_ties(evidence.past, evidence.players, sizes, known).copy()
        self._town, self._mafia = deals.of("town"), deals.of("mafia")
        self.guilty = [a | b for a, b in zip(self._mafia, deals.of("maniac"), strict=True)]

        for seat, bits in (*evidence.marks.items(), *(secrets.hints if secrets else ())):
            deals.weigh(self.guilty[seat], bits)
        if evidence.hidden:
            deals.weigh(self._game_goes_on(), CERTAIN)
        # By seat, the deals in which he is of the town and no report of his is plainly false.
        self._credible = list(self._town)
        self.clues = [*self._report_clues(), *self._claim_clues()]
        for clue in self.clues:
            deals.weigh(clue.deals, clue.bits)

    def of_a_citizen(self, secrets: Secrets) -> "Beliefs":
        """The public beliefs, less the deals that one who knows only his own role can rule out.

        It is cheaper than weighing everything anew, as most players would otherwise have to.
        """
        own = copy(self)
        for worked_out in ("guilt", "mafia", "maniac"):
            vars(own).pop(worked_out, None)
        own.secrets, own.roles = secrets, dict(secrets.roles)
        own.deals = self.deals.reweighed(self._town[secrets.seat], RULED_OUT)
        return own

    @cached_property
    def guilt(self) -> list[float]:
        """By seat, the chance of being mafia or the Maniac."""
        return self._chances(self.guilty)

    @cached_property
    def mafia(self) -> list[float]:
        return self._chances(self._mafia) if self.evidence.sizes["maniac"] else self.guilt

    @cached_property
    def maniac(self) -> list[float]:
        return [guilt - mafia for guilt, mafia in zip(self.guilt, self.mafia, strict=True)]

    def guilt_of(self, seat: Seat) -> float:
        """One entry of `guilt`, for when the others are not needed."""
        return self.deals.chance(self.guilty[seat])

    def _chances(self, by_seat: Iterable[DealSet]) -> list[float]:
        return list(map(self.deals.chance, by_seat))

    def _game_goes_on(self) -> DealSet:
        """The deals in which some of the guilty live, and the mafia have not yet won."""
        evidence, living = self.evidence, self.evidence.board.living
        gone = [self._mafia[seat] for seat in range(evidence.players) if seat not in living]
        fewest_gone = evidence.sizes["mafia"] - (len(living) - 1) // 2
        return any_of(self.guilty[s] for s in living) & self.deals.at_least(fewest_gone, gone)

    def _claim_clues(self) -> Iterator[Clue]:
        evidence, town = self.evidence, self._town
        claimants: dict[str, tuple[Seat, ...]] = {}
        for seat, role in evidence.claims.items():
            if seat in self.roles:
                continue
            if seat in evidence.caught or evidence.roles[role].side != "town":
                yield Clue("false_claim", town[seat], TOWN_LIES / 2, (seat,), role)
            claimants[role] = (*claimants.get(role, ()), seat)
        if not claimants:
            return
        places = Counter([evidence.roles[r].disguise or r for r in evidence.board.line_up])
        places.subtract([evidence.title_of(seat, role) for seat, role in self.roles.items()])
        for role, seats in claimants.items():
            if evidence.roles[role].side == "town":
                yield from self._clues_from_role(role, seats, max(places[role], 0))

    def _clues_from_role(self, role: str, seats: tuple[Seat, ...], places: int) -> Iterator[Clue]:
        """No more of its claimants can be honest than it has places left."""
        evidence, honest = self.evidence, [self._town[seat] for seat in seats]
        is_plain = evidence.roles[role].repeats
        lie = TOWN_HIDES if is_plain else TOWN_LIES
        if not places:
            for seat, deals in zip(seats, honest, strict=True):
                yield Clue("false_claim", deals, lie, (seat,), role)
            return
        for too_many in range(places + 1, len(seats) + 1):
            yield Clue("contested", self.deals.at_least(too_many, honest), lie, seats, role)
        if not is_plain:
            # The holder cannot object if he is among the dead whose roles were not shown.
            is_dead = len(evidence.hidden) / max(evidence.players - len(evidence.board.shown), 1)
            rules = evidence.rules
            is_investigator = role == evidence.title(rules.investigator or role)
            keeps_quiet = INVESTIGATOR_UNCONTESTED if is_investigator else UNCONTESTED
            bits = -log2(is_dead + (1 - is_dead) * keeps_quiet)
            yield Clue("claimed", any_of(self._credible[seat] for seat in seats), bits, seats, role)

    def _report_clues(self) -> Iterator[Clue]:
        evidence, own = self.evidence, self.secrets
        reports = evidence.reports | ({own.seat: list(own.results)} if own else {})
        for seat, made in reports.items():
            known = self.roles.get(seat)
            is_own = own and seat == own.seat
            role = known if is_own else evidence.claims.get(seat)
            honest = self.deals.all if is_own else self._town[seat]
            if known and not is_own and evidence.title_of(seat, known) != role:
                honest = 0
            invented = 0.0
            for report in made:
                if role and (holds := self._holds(report)) is not None:
                    bits = evidence.rules.certainty(role, report.term, evidence.board.line_up)
                    yield Clue("report", honest & ~holds, -bits, (seat,), role, report)
                    invented += INVENTED * min(bits / 4, 1)
                    if bits >= CERTAIN:
                        self._credible[seat] &= holds
                    if report.term == "mafia":
                        partners = self._mafia[seat] & self._mafia[report.targets[0]]
                        self.deals.weigh(partners, BETRAYAL)
            if honest and not known:
                self.deals.weigh(~self._credible[seat], invented)

    def _holds(self, report: Statement) -> DealSet | None:
        """The deals in which a report is true. None if it says nothing about sides."""
        first, last = report.targets[0], report.targets[-1]
        match report.term:
            case "town":
                return ~self.guilty[first]
            case "mafia":
                return self.guilty[first]
            case "same":
                return self.deals.same_side(first, last)
            case "different":
                return ~self.deals.same_side(first, last)
            case "visit":
                return self.guilty[first] if last in self.evidence.victims else None
            case role:
                return self.deals.of(self.evidence.roles[role].side)[first]


@lru_cache(maxsize=128)
def _by_ties(
    ties: Ties, players: int, sizes: tuple[tuple[str, int], ...], known: frozenset[tuple[Seat, str]]
) -> Deals:
    """The deals as the ties alone weigh them, for all who know the same sides.

    A tie is offset on each of its two players, so that by itself it blames neither.
    """
    deals = Deals(players, dict(sizes), dict(known))
    mafia, usual, alone = deals.of("mafia"), dict(sizes)["mafia"] / players, [0.0] * players
    is_member = [held == deals.all for held in mafia]
    offset = [sure - usual for sure in is_member]
    is_open = [bool(held) and not sure for held, sure in zip(mafia, is_member, strict=True)]
    for (one, other), bits in ties.bits.items():
        alone[one] += bits * offset[other]
        alone[other] += bits * offset[one]
        if is_open[one] and is_open[other]:
            deals.weigh(mafia[one] & mafia[other], bits)
    for held, bits in zip(mafia, alone, strict=True):
        deals.weigh(held, bits)
    return deals
