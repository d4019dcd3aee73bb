"""How computers play quick: a tactic for each power, and what its nights tell them."""

from collections.abc import Collection, Iterator

from engine.specs import PowerSpec
from engine.state import Seat
from engine.statements import Statement
from engine.tactics.evidence import CERTAIN
from engine.tactics.situation import (
    BE_EXECUTED,
    HELP_MAFIA,
    Plan,
    Situation,
    Tactics,
    at_the_suspect,
)
from engine.tactics.victims import fears_the_mafia, guard, quiet_night_hints
from engine.tactics.votes import ENDGAME, Debate

# From this chance of guilt up, a player is as good as found out.
FOUND_OUT = 0.75
# With an even number left, a day without a hanging costs the town nothing and a wrong one the
# game. So it then wants at least this chance of guilt.
WORTH_THE_RISK = 0.45
# How guilty, against the average stranger, the accused must look to be hanged.
HANGS_FROM = 0.8
_SIDES = ("town", "mafia")
_CLEAN = ("town", "civilian")


def _results(me: Situation) -> Iterator[Statement]:
    """A town role is reported as clean, so as not to point it out to the mafia."""
    for event in me.told:
        if event.kind == "check_result":
            role = event.terms["role"][0]
            side = me.evidence.roles[role].side
            yield Statement("report", event.seats["player"], side if side in _SIDES else role)
        elif event.kind == "patient_saved":
            yield Statement("report", event.seats["target"], "town")
        elif event.kind == "saw_visitors" and event.seats["target"][0] in me.evidence.victims:
            for visitor in event.seats["players"]:
                yield Statement("report", (visitor, *event.seats["target"]), "visit")


def _certainty(role: str, finding: str, line_up: Collection[str]) -> float:
    """The Lawyer may shield a member (Q10). Not every caller or victim is guilty or innocent."""
    if role in ("commissar", "sergeant"):
        return 4.0 if finding in _CLEAN and "lawyer" in line_up else CERTAIN
    return 3.0


def _is_a_free_day(me: Situation) -> bool:
    return me.deaths_to_parity == ENDGAME and not me.may_live("maniac")


def _abstain(me: Situation, power: PowerSpec) -> Plan | None:
    """On a free day without a good case, or as a careful player with no case at all."""
    debate = Debate(me)
    if me.goal not in ("town", "mafia") or debate.is_in_danger(me.seat):
        return None
    guilt = me.beliefs.guilt if me.goal == "town" else me.public_guilt
    suspect = debate.suspect()
    if _is_a_free_day(me):
        waits = me.goal == "town" and guilt[suspect] < WORTH_THE_RISK
    else:
        has_a_case = debate.against.get(suspect) or guilt[suspect] > 1.15 * _usual(me, guilt)
        is_early = me.deaths_to_parity > ENDGAME
        waits = is_early and not has_a_case and me.luck("abstain") > 0.4 + me.temper.daring
    return Plan(power.words, worth=2) if waits and me.seat not in debate.stands else None


def _hang(me: Situation, power: PowerSpec) -> Plan | None:
    accused = me.evidence.accused(me.phase.number)
    return Plan(power.words, worth=2) if accused is not None and _would_hang(me, accused) else None


def _would_hang(me: Situation, accused: Seat) -> bool:
    if me.goal == "town" or fears_the_mafia(me):
        bar = HANGS_FROM * _usual(me, me.beliefs.guilt)
        return Debate(me).suspicion()[accused] >= (WORTH_THE_RISK if _is_a_free_day(me) else bar)
    if me.goal == HELP_MAFIA:
        return me.guilt(accused) < 0.5
    # The guilty vote as a citizen might, until one verdict would win them the game.
    looks, is_late = me.public_guilt[accused], me.deaths_to_parity <= ENDGAME
    if accused in me.allies:
        return looks >= FOUND_OUT and not is_late
    return is_late or looks >= HANGS_FROM / 2 * _usual(me, me.public_guilt)


def _usual(me: Situation, guilt: list[float]) -> float:
    """The guilt of the average stranger, leaving out those who are found out."""
    others = [guilt[seat] for seat in me.living if seat != me.seat and guilt[seat] < FOUND_OUT]
    return max(sum(others) / len(others), 0.1) if others else FOUND_OUT


def _check(me: Situation, power: PowerSpec) -> Plan:
    """The likeliest suspect whom he has not checked yet."""
    checked = [result.targets[0] for result in me.results]
    return Plan(me.aim(power.words, lambda seat: me.guilt(seat) - (seat in checked)))


def _shoot(me: Situation, power: PowerSpec) -> Plan | None:
    """It kills anybody. He guesses only if the dawn would otherwise end the game."""
    return at_the_suspect(0.3 if me.deaths_to_parity <= 1 else FOUND_OUT, worth=2)(me, power)


def _block(me: Situation, power: PowerSpec) -> Plan | None:
    """It also costs its target a vote, so not on a mere hunch once votes are scarce."""
    return at_the_suspect(0.4 if me.deaths_to_parity <= ENDGAME + 1 else 0)(me, power)


def _shield(me: Situation, power: PowerSpec) -> Plan:
    """The likeliest member whom the Commissar may check. A known one is past help."""
    mafia = me.beliefs.mafia
    return Plan(me.aim(power.words, lambda seat: mafia[seat] * (mafia[seat] < FOUND_OUT)))


TACTICS = Tactics(
    powers={
        "abstain": _abstain,
        "hang": _hang,
        "spare": lambda me, power: Plan(power.words),
        "heal": guard,
        "check": _check,
        "shoot": _shoot,
        # He sees the killer only at the victim's house.
        "visit": guard,
        "take": at_the_suspect(0.35),
        "block": _block,
        "shield": _shield,
    },
    goals={"lawyer": HELP_MAFIA, "suicide": BE_EXECUTED},
    investigator="commissar",
    finders={"visit": "vagabond"},
    heirs={"commissar": "sergeant"},
    results=_results,
    certainty=_certainty,
    hints=lambda me: quiet_night_hints(me, "block"),
    tip_off="you_were_checked",
    ties={"vote": -1.4, "hang": -0.7, "spare": 0.8},
    accusation="accused",
    # The Kamikaze takes his killer with him (Q13), and Lucky may survive (Q12).
    victim_values={
        "commissar": 1.0,
        "sergeant": 0.7,
        "doctor": 0.7,
        "maniac": 0.6,
        "mistress": 0.4,
        "vagabond": 0.4,
        "civilian": -0.1,
        "lucky": -0.1,
        "kamikaze": -0.8,
    },
    ranks=("don",),
    lower_seat_prevails=False,
    # They cannot win while he lives (Q23), so the town is the greater danger.
    mafia_too_strong=0.42,
    protectors=("doctor",),
    armed=("commissar",),
)
