"""How computers play ranked: a tactic for each power, and what its nights tell them."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from engine.events import MOVED
from engine.ranked.ranks import RANKS
from engine.roles import PASS
from engine.specs import PowerSpec
from engine.state import Seat, Words
from engine.statements import Statement
from engine.tactics import victims, votes
from engine.tactics.situation import Plan, Situation, Tactics, at_the_suspect
from engine.tactics.victims import fears_the_mafia, guard, quiet_night_hints

# Among more than this many, the Doctor may heal from a killer (R34).
CROWD = 10
# A Boss who looks this guilty has little to lose by being exposed (R22).
DOOMED = 0.6
# What the Council's answer adds to the worth of each victim that it was asked about.
COUNCIL = {"council_yes": 0.1, "council_no": -0.3}
# A partner's vote on the day after his comparison tells what he found, in bits.
PARTNERS_VERDICT = 4.0
# Below this chance of guilt, a player who is about to be executed is worth a blue vote.
INNOCENT = 0.12
# How often the guilty spend a vote on a defence, as a factor of their daring.
DEFENDS = 0.3


def _results(me: Situation) -> Iterator[Statement]:
    """A comparison with the Sheriff is told as the other's side, so as not to give him away."""
    for event in me.told:
        if event.kind in ("same_side", "different_sides"):
            pair, is_same = event.seats["players"], event.kind == "same_side"
            strangers = tuple(seat for seat in pair if seat not in me.known)
            if len(strangers) == 1:
                yield Statement("report", strangers, "town" if is_same else "mafia")
            else:
                yield Statement("report", pair, "same" if is_same else "different")


def _hints(me: Situation) -> Iterator[tuple[Seat, float]]:
    yield from quiet_night_hints(me, "block")
    for event in me.told:
        if event.kind == MOVED and event.move[0] == "compare" and me.role != "journalist":
            strangers = [int(word) for word in event.move[1:] if word not in me.roles]
            for voter, target, bits in me.evidence.stands(event.phase.number):
                if (voter,) == event.seats["player"] and len(strangers) == 1:
                    accused = target == strangers[0] and bits < 0
                    yield strangers[0], PARTNERS_VERDICT if accused else -PARTNERS_VERDICT / 2


def victim_score(me: Situation, *, can_be_guarded: bool = True) -> Callable[[Seat], float]:
    """The morning report names the role, and the interviewer knows whom he met (R24)."""
    printed = {event.phase: event.terms["role"][0] for event in me.history.of_kind("interview")}
    worth: defaultdict[Seat, float] = defaultdict(float)
    for event in me.told:
        if event.kind in COUNCIL and event.move[1] == "among":
            for word in event.move[2:]:
                worth[int(word)] += COUNCIL[event.kind]
        elif event.kind == MOVED and event.move[0] == "interview" and event.phase in printed:
            worth[int(event.move[1])] = me.tactics.victim_values.get(printed[event.phase], 0)
    return victims.victim_score(me, worth, can_be_guarded=can_be_guarded)


def _defend(me: Situation, power: PowerSpec) -> Plan | None:
    [(leader, score)] = votes.Debate(me).tally.most_common(1) or [(me.seat, 0)]
    if leader == me.seat or score < 2 or leader not in me.living:
        return None
    if me.side == "town":
        knows_better = max(me.guilt(seat) for seat in me.living) > 0.8
        # The Doctor's blue vote counts as three (R6).
        doubt = INNOCENT * (2 if me.role == "doctor" else 1)
        defends = me.guilt(leader) < doubt and not knows_better
    else:
        plausible = me.public_guilt[leader] < (0.5 if leader in me.allies else 2 * INNOCENT)
        dares = me.luck("defend") < DEFENDS * me.temper.daring
        defends = plausible and dares and me.deaths_to_parity > votes.ENDGAME
    return Plan((*power.words, leader), worth=2) if defends else None


def _kill(me: Situation, power: PowerSpec) -> Plan:
    score = victim_score(me)
    # Nobody is treated two nights running (R35).
    survivors = _last_nights(me, "kill", "butcher")
    return Plan(me.aim(power.words, lambda seat: score(seat) + 0.3 * (seat in survivors)))


def _kill_one_or_two(me: Situation, power: PowerSpec) -> Plan:
    single = _kill(me, power)
    if me.deaths_to_parity == 2 or me.public_guilt[me.seat] > DOOMED:
        return Plan(me.aim(single.words, victim_score(me)))
    return single


def _kill_and_scare(me: Situation, power: PowerSpec) -> Plan | None:
    """The double move for a night when both victims might be healed: no healing lifts a silence."""
    if me.public_guilt[me.seat] <= DOOMED or not _kill_may_be_foreseen(me):
        return None
    return Plan(me.aim(_kill(me, power).words, victim_score(me)), worth=3)


def _scare(me: Situation, power: PowerSpec) -> Plan | None:
    """Worth a night if the kill would be healed, and it leaves the mafia most of the votes."""
    if not _kill_may_be_foreseen(me) or me.deaths_to_parity > 4:
        return None
    words: Words = power.words
    for _ in range(power.most):
        words = me.aim(words, victim_score(me))
    return Plan(words, worth=2)


def _ask_among(me: Situation, power: PowerSpec) -> Plan | None:
    if not _kill_may_be_foreseen(me) or me.luck("ask") > 0.2:
        return None
    named = me.chance.sample(me.targets(power.words), power.fewest)
    return Plan((*power.words, *named), worth=1.5)


def _kill_may_be_foreseen(me: Situation) -> bool:
    """A Doctor who could not stop last night's kill is free to heal from the mafia tonight."""
    if len(me.living) <= CROWD or not (me.may_live("doctor") and me.may_live("maniac")):
        return False
    return any(victim not in me.living for victim in _last_nights(me, "kill"))


def _last_nights(me: Situation, *verbs: str) -> Words:
    """What was named by the last move with such a verb that he heard of last night."""
    night = me.phase.number - 1
    for event in reversed(me.told):
        if event.kind == MOVED and event.phase.number == night and event.move[0] in verbs:
            return event.move[1:]
    return ()


def _never(me: Situation, power: PowerSpec) -> None:
    """The answer would not be worth the night's kill."""


def _harass(me: Situation, power: PowerSpec) -> Plan:
    """For a block or an interview: somebody dangerous whom the mafia do not kill anyway."""
    score = victim_score(me, can_be_guarded=False)
    doomed = [word for _, words in me.partner_moves for word in words]
    known = me.roles if power.name == "interview" else ()
    words = me.aim(power.words, lambda seat: score(seat) - (seat in doomed) - 2 * (seat in known))
    return Plan(words, worth=0.5)


def _butcher(me: Situation, power: PowerSpec) -> Plan | None:
    """Hunting the mafia, he wants to be shown whether he has hit one."""
    return Plan(_kill(me, power).words, worth=2) if fears_the_mafia(me) else None


def _torture(me: Situation, power: PowerSpec) -> Plan | None:
    """When a second dead citizen would hand the mafia the game, and he would only be guessing."""
    words = me.aim(power.words, me.beliefs.mafia.__getitem__)
    is_risky = me.deaths_to_parity == 2 and me.mafia_alive > 1.5
    return Plan(words, worth=3) if is_risky and me.guilt(int(words[-1])) < 0.55 else None


def _shoot(me: Situation, power: PowerSpec) -> Plan | None:
    """His shot kills anybody, and takes the night from a partner who could find out first."""
    has_partner = any(me.roles[seat] == "journalist" for seat in me.allies)
    return at_the_suspect(0.6 if has_partner else 0.45)(me, power)


def _compare(me: Situation, power: PowerSpec) -> Plan | None:
    """Beside a player whose side is known, a comparison tells the other's side."""
    if any(words != PASS.words for _, words in me.partner_moves):
        return None

    def doubt(seat: Seat) -> float:
        return me.guilt(seat) if me.guilt(seat) < 0.9 else 0

    yardstick = me.aim(power.words, lambda seat: (seat in me.allies) - me.guilt(seat))
    return Plan(me.aim(yardstick, doubt))


def _heal_from(me: Situation, power: PowerSpec) -> Plan:
    killers = [killer for killer in me.next_words(power.words) if killer != "sheriff"]
    return Plan((*power.words, me.chance.choice(killers)), worth=3)


def _serum(me: Situation, power: PowerSpec) -> Plan | None:
    words = me.aim(power.words, lambda seat: me.guilt(seat) - (seat in me.roles))
    suspect = int(words[-1])
    return Plan(words, worth=2) if suspect not in me.roles and me.guilt(suspect) > 0.4 else None


TACTICS = Tactics(
    powers={
        "defend": _defend,
        "mafia_kill": _kill_one_or_two,
        "kill_and_scare": _kill_and_scare,
        "scare": _scare,
        "ask_among": _ask_among,
        "ask_visited": _never,
        "ask_girl_blocked": _never,
        "ask_town_roles": _never,
        "interview": _harass,
        "thug_block": _harass,
        "maniac_kill": _kill,
        "butcher": _butcher,
        "torture": _torture,
        "shoot": _shoot,
        "compare": _compare,
        "heal": guard,
        "heal_from": _heal_from,
        "serum": _serum,
        "poison": at_the_suspect(0.6, worth=1.5),
        "girl_block": at_the_suspect(),
    },
    investigator="journalist",
    results=_results,
    hints=_hints,
    ties={"vote": -1.4, "defend": 1.2},
    foregone=3,
    # The mafia seldom harm their own.
    news={"killed_hidden": -1.5, "silenced": -0.5},
    victim_values={
        "sheriff": 1.0,
        "journalist": 1.0,
        "doctor": 0.7,
        "maniac": 0.6,
        "girl": 0.4,
        "civilian": -0.1,
    },
    guile=0.4,
    ranks=RANKS,
    protectors=("doctor",),
    armed=("sheriff", "journalist"),
)
