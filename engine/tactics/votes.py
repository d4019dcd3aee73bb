"""Whom to go after by day, and whom to stand up for."""

from collections import Counter, defaultdict
from math import inf, sqrt

from engine.specs import PowerSpec
from engine.state import Seat
from engine.tactics.situation import BE_EXECUTED, HELP_MAFIA, Plan, Situation
from engine.tactics.victims import fears_the_mafia

# Scattered votes leave the verdict to the mafia, so votes draw others. But the first voice against
# a player draws only as far as it is more trusted than most, so that it does not decide the day.
HERD = 0.1
# An accusation counts for so much of a vote, and a word for somebody takes as much off.
SPOKEN = 1.0
# So does a vote that comes out of nowhere: without a word, and with nobody before it.
UNEXPLAINED = 0.3
# How much a member is drawn to a case that somebody has opened against a stranger.
SECONDING = 0.2
# Votes draw this much harder on whoever is in the lead himself or has no side to fall back on,
# and on the mafia in the endgame: when so few more deaths would win them the game.
URGENCY = 0.4
ENDGAME = 2
# Where the ballot itself executes, its count draws the guilty: any verdict but their own will do.
MANIACS_BANDWAGON = 0.5
MEMBERS_BANDWAGON = 0.3
# How much guiltier than the rest a partner must look before a member gives him up.
LOYALTY = 0.35
# Once so many are against a stranger, a member may spare his vote to put it on a partner.
SETTLED = 4
DISTANCES = 0.5
# What keeps a player to the suspicion that he has voiced.
CONSISTENCY = 0.03
# What it is worth to let the night decide between two who claim an armed role.
PATIENCE = 0.6


class Debate:
    """Today so far, as one player hears it: who is for and against whom."""

    def __init__(self, me: Situation) -> None:
        self.me = me
        # Each player's latest stand against somebody. A vote outweighs his words.
        stands: dict[Seat, tuple[Seat, float]] = {}
        self.vouches: set[tuple[Seat, Seat]] = set()
        for speaker, said in me.history.said.get(me.phase.number, ()):
            if said.kind == "vouch":
                self.vouches.add((speaker, said.targets[0]))
            if said.kind in ("accuse", "call_vote") or (said.term == "mafia" and said.targets):
                stands[speaker] = said.targets[0], SPOKEN
        self.tally: Counter[Seat] = Counter()
        self.on_trial = me.evidence.accused(me.phase.number)
        named = {target for target, _ in stands.values()}
        for voter, target, bits in me.evidence.stands(me.phase.number):
            stands[voter] = target, -1 if bits > 0 else 1 if target in named else UNEXPLAINED
            named.add(target)
            self.tally[target] += 1 if bits < 0 else -1
        self.stands = {s: stand for s, stand in stands.items() if stand[0] in me.living}
        self.against: defaultdict[Seat, list[Seat]] = defaultdict(list)
        for seat, (target, weight) in self.stands.items():
            if weight > 0:
                self.against[target].append(seat)

    def is_in_danger(self, seat: Seat) -> bool:
        """Whether he is on trial, or several are against him and nobody has more."""
        if self.on_trial is not None:
            return seat == self.on_trial
        enough = max(2, len(self.me.living) // 5, *map(len, self.against.values()))
        return len(self.against.get(seat, ())) >= enough

    def is_cornered(self) -> bool:
        """Whether it may be his last chance to speak up. Before a trial it is not, yet."""
        me = self.me
        if not self.is_in_danger(me.seat):
            return False
        loses_nerve = len(self.against[me.seat]) > 2 and me.luck("nerve") < me.temper.daring / 2
        if self.on_trial is not None or me.tactics.accusation:
            return self.on_trial is not None or loses_nerve
        # Two mere accusations are sat out on the first day, and always by an armed role, which has
        # more to lose by showing itself.
        is_pressed = len(self.against[me.seat]) > 2 or self.tally[me.seat] > 0
        return is_pressed or (me.phase.number > 1 and me.role not in me.tactics.armed)

    def suspicion(self) -> list[float]:
        """His own case against each player, before the others' votes."""
        me = self.me
        if me.goal in (HELP_MAFIA, BE_EXECUTED):
            return [-guilt / 2 for guilt in me.beliefs.guilt]
        hunts = me.goal == "town" or fears_the_mafia(me)
        case = list(me.beliefs.guilt if hunts else me.public_guilt)
        is_late = me.deaths_to_parity <= ENDGAME
        if me.goal == "mafia":
            for seat in me.allies:
                case[seat] -= inf if is_late else LOYALTY
        for seat in _rivals(me):
            case[seat] += 1
        if me.goal == "town" and not is_late:
            for seat in _left_to_the_night(me):
                case[seat] -= PATIENCE
        return case

    def case(self) -> list[float]:
        """His score for a vote against each player."""
        me, case = self.me, self.suspicion()
        guilt = me.beliefs.guilt if me.goal == "town" else me.public_guilt
        usual = 1 - sum([guilt[seat] for seat in me.living]) / len(me.living)
        support: defaultdict[Seat, float] = defaultdict(float)
        for seat, (target, weight) in self.stands.items():
            if seat == me.seat:
                case[target] += CONSISTENCY * weight
                continue
            support[target] += weight * (1 - guilt[seat]) / max(usual, 0.1)
            if target == me.seat and weight > 0:
                case[seat] += me.temper.grudge
        for seat, target in self.vouches:
            support[target] -= SPOKEN * (1 - guilt[seat]) / max(usual, 0.1)
        closes_ranks = me.goal == "mafia" and me.deaths_to_parity <= ENDGAME
        is_urgent = closes_ranks or self.is_in_danger(me.seat)
        pull = URGENCY if me.goal in ("maniac", HELP_MAFIA) else HERD * me.temper.herd
        for target, voices in support.items():
            beyond_one = max(voices - 1, 0)
            case[target] += pull * min(beyond_one, sqrt(beyond_one))
            if me.goal == "mafia" and voices > 0.5 and target not in me.allies:
                case[target] += SECONDING
            if is_urgent:
                case[target] += URGENCY * sqrt(max(voices, 0))
        for target, votes in () if me.tactics.accusation else self.tally.items():
            if me.goal == "maniac" and self.tally.total() > 1:
                case[target] += MANIACS_BANDWAGON * sqrt(max(votes, 0))
            elif me.goal == "mafia" and target not in me.allies:
                case[target] += MEMBERS_BANDWAGON * sqrt(max(votes - 1, 0))
        return case

    def partner_to_accuse(self) -> Seat | None:
        """For a member with a word or a vote to spare: it costs little, and misleads the town."""
        me = self.me
        if me.goal != "mafia" or me.deaths_to_parity <= ENDGAME or me.luck("distance") >= DISTANCES:
            return None
        safe = [seat for seat in me.allies if seat != me.seat and not self.against.get(seat)]
        return me.best(safe, me.public_guilt.__getitem__) if safe else None

    def partner_to_quarrel_with(self) -> Seat | None:
        """One voice hangs nobody, least of all a trusted man. Two quarrels a day would show."""
        me = self.me
        if me.goal != "mafia" or me.deaths_to_parity <= 1:
            return None
        accusers = {seat for ally in me.allies for seat in self.against.get(ally, ())}
        if me.luck("quarrel") >= me.tactics.guile or not accusers.isdisjoint(me.allies):
            return None
        safe = [seat for seat in me.allies if seat != me.seat and not self.against.get(seat)]
        return me.best(safe, lambda seat: -me.public_guilt[seat]) if safe else None

    def suspect(self) -> Seat:
        me = self.me
        return me.best([seat for seat in me.living if seat != me.seat], self.case().__getitem__)


def accuse(me: Situation, power: PowerSpec) -> Plan:
    debate = Debate(me)
    words = me.aim(power.words, debate.case().__getitem__)
    is_settled = len(debate.against.get(int(words[-1]), ())) >= SETTLED
    partner = debate.partner_to_accuse() if is_settled and words[-1] not in me.allies else None
    if partner is not None and partner in me.targets(power.words):
        return Plan((*power.words, partner))
    return Plan(words)


def _rivals(me: Situation) -> list[Seat]:
    """Those who claim the same special role as he does."""
    claims = me.evidence.claims
    role = claims.get(me.seat)
    if role is None or me.evidence.roles[role].repeats:
        return []
    return [seat for seat, claimed in claims.items() if claimed == role and seat != me.seat]


def _left_to_the_night(me: Situation) -> list[Seat]:
    """Two who have begun to dispute an armed role today, while he is not sure who lies."""
    claims, today = me.evidence.claims, me.history.said.get(me.phase.number, ())
    for role in me.tactics.armed:
        seats = [seat for seat in me.living if claims.get(seat) == role]
        is_new = any(speaker in seats and said.kind == "claim" for speaker, said in today)
        if len(seats) > 1 and is_new and max(map(me.guilt, seats)) < 0.8:
            return seats
    return []
