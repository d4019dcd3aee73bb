"""How computers play classic: a tactic for each power, and what its nights tell them."""

from collections.abc import Collection, Iterator

from engine.specs import PowerSpec
from engine.state import Seat
from engine.statements import Statement
from engine.tactics import votes
from engine.tactics.evidence import CERTAIN
from engine.tactics.situation import Plan, Situation, Tactics, at_the_suspect
from engine.tactics.victims import danger_score, quiet_night_hints, victim_score

# With so few left, a power that is kept for a better night may never be used.
LAST_CHANCE = 6
# What tells a player that his target is of the town.
CLEARING = ("you_missed", "you_saved", "you_checked", "patient_saved")


def _results(me: Situation) -> Iterator[Statement]:
    for event in me.told:
        if event.kind in CLEARING:
            yield Statement("report", event.seats["target"], "town")


def _certainty(role: str, finding: str, line_up: Collection[str]) -> float:
    """A shot that misses may have met a member who was healed or hidden.

    A hit kills, so nobody finds a living member.
    """
    return 4.0 if role in ("cop", "woodman") and finding == "town" else 2.0


def _poisoned(me: Situation) -> list[Seat]:
    """Who dies at the next dawn unless he is cured (C28)."""
    news = me.history.of_kind("poisoned")
    return [event.seats["player"][0] for event in news if event.phase.number == me.phase.number - 1]


def _vote(me: Situation, power: PowerSpec) -> Plan:
    """The Hobo's vote cannot go against the Hobo (C36), so its holder does not split the two."""
    plan = votes.accuse(me, power)
    has_claim = me.may_live("hobo") and "command" in me.next_words(())
    nameable = me.targets(("command",)) if has_claim else []
    if nameable and plan.words[-1] not in nameable:
        return Plan((*power.words, me.best(nameable, votes.Debate(me).case().__getitem__)))
    return plan


def _kill(me: Situation, power: PowerSpec) -> Plan:
    return Plan(me.aim(power.words, victim_score(me, dict.fromkeys(_poisoned(me), -1))))


def _heal(me: Situation, power: PowerSpec) -> Plan:
    return Plan(me.aim(power.words, danger_score(me, dict.fromkeys(_poisoned(me), 1))))


def _hide(me: Situation, power: PowerSpec) -> Plan | None:
    """The Cop and the Maniac go for whoever looks guiltiest."""
    if not any(me.may_live(role) for role in ("cop", "maniac", "chemist")):
        return None
    guilt = me.public_guilt
    member = me.best(me.targets(power.words), guilt.__getitem__)
    stands_out = guilt[member] >= max(guilt[seat] for seat in me.living)
    is_time = stands_out and me.phase.number > 1
    is_hunted = me.evidence.claims.get(member) == "cop"
    return Plan((*power.words, member)) if is_time or is_hunted or _is_last_chance(me) else None


def _refuse_deal(me: Situation, power: PowerSpec) -> Plan | None:
    """A name is no use to those whom one more death makes the winners."""
    deal_is_open = me.may_live("snitch") and me.may_live("foundling")
    return Plan(power.words) if deal_is_open and me.deaths_to_parity <= 2 else None


def _defend(me: Situation, power: PowerSpec) -> Plan:
    """The client is an innocent whom the town suspects, or is talking of."""
    against = votes.Debate(me).against

    def need(seat: Seat) -> float:
        danger = me.public_guilt[seat] + 0.2 * len(against[seat])
        if seat == me.seat and not against[seat]:
            # His pick is often named (C7), so always defending himself would give him away.
            return danger * me.luck("client") - 0.3
        return danger * (1 - me.guilt(seat)) - 0.8 * me.guilt(seat)

    return Plan(me.aim(power.words, need))


def _admit(me: Situation, power: PowerSpec) -> Plan:
    """A double vote must not go to the mafia."""
    return Plan(me.aim(power.words, lambda seat: me.public_guilt[seat] / 2 - me.guilt(seat)))


def _block(me: Situation, power: PowerSpec) -> Plan | None:
    return at_the_suspect(0 if _is_last_chance(me) else 0.6)(me, power)


def _is_last_chance(me: Situation) -> bool:
    return len(me.living) <= LAST_CHANCE


def _wield_cops_gun(me: Situation, power: PowerSpec) -> Plan:
    return Plan(me.aim(power.words, me.beliefs.mafia.__getitem__))


def _wield_mafias_gun(me: Situation, power: PowerSpec) -> Plan | None:
    """It spares the mafia (C31), so the only question is Maniac or citizen."""

    def gain(seat: Seat) -> float:
        return 2 * me.beliefs.maniac[seat] - (1 - me.guilt(seat))

    words = me.aim(power.words, gain)
    return Plan(words) if gain(int(words[-1])) > 0 else None


TACTICS = Tactics(
    powers={
        "vote": _vote,
        "command": votes.accuse,
        "mafia_kill": _kill,
        "hide": _hide,
        "refuse_deal": _refuse_deal,
        "stab": _kill,
        "poison": _kill,
        # The Cop's gun harms no citizen, so he need not be sure.
        "shoot": at_the_suspect(),
        "heal": _heal,
        "defend": _defend,
        "bar": at_the_suspect(),
        "admit": _admit,
        "steal": at_the_suspect(),
        "block": _block,
        "wield_cop": _wield_cops_gun,
        "wield_mafia": _wield_mafias_gun,
        "wield_maniac": at_the_suspect(0.4),
    },
    investigator="cop",
    findings=("town",),
    results=_results,
    certainty=_certainty,
    hints=lambda me: quiet_night_hints(me, "block", "steal"),
    news={"bonus_by_night": -1.5, "poisoned": -0.5, "hobo_voted": -CERTAIN},
    recruitment="foundling_to_mafia",
    # The mafia's shot recruits the Foundling (C33); no weapon kills the Woodman or the Hobo.
    victim_values={
        "cop": 1.0,
        "foundling": 0.9,
        "doctor": 0.7,
        "maniac": 0.6,
        "chemist": 0.6,
        "civilian": -0.1,
        "hobo": -2.0,
        "woodman": -3.0,
    },
    foregone=4,
    guile=0.7,
    ranks=("don",),
    protectors=("doctor",),
    armed=("cop",),
)
