"""A tactic for each power of the classic mode."""

from engine.computer import votes
from engine.computer.mind import Mind, Plan, Tactic, at_the_suspect
from engine.computer.prey import guard, prey
from engine.roles import Power

# With so few left, a power that is kept for a better night may never be used.
LAST_CHANCE = 6


def _kill(mind: Mind, power: Power) -> Plan:
    return Plan(mind.aim(power.words, prey(mind)))


def _hide(mind: Mind, power: Power) -> Plan | None:
    """The Cop and the Maniac go for whoever looks guiltiest."""
    if not any(mind.may_live(role) for role in ("cop", "maniac", "chemist")):
        return None
    member = mind.best(mind.targets(power.words), mind.heat.__getitem__)
    stands_out = mind.heat[member] >= max(mind.heat[seat] for seat in mind.living)
    is_time = stands_out and mind.view.town.phase.number > 1
    return Plan((*power.words, member)) if is_time or len(mind.living) <= LAST_CHANCE else None


def _refuse_deal(mind: Mind, power: Power) -> Plan | None:
    """A name is no use to those whom one more death makes the winners."""
    deal_is_open = mind.may_live("snitch") and mind.may_live("foundling")
    return Plan(power.words) if deal_is_open and mind.deaths_to_parity <= 2 else None


def _defend(mind: Mind, power: Power) -> Plan:
    """The client is whoever looks guiltier to the town than to the Lawyer."""
    wronged = {seat: mind.heat[seat] - mind.guilt(seat) for seat in mind.living}
    # His pick is often named (C7), so always defending himself would give him away.
    wronged[mind.seat] *= mind.chance.random() / 2
    return Plan(mind.aim(power.words, wronged.__getitem__))


def _admit(mind: Mind, power: Power) -> Plan:
    """A double vote must not go to the mafia."""
    return Plan(mind.aim(power.words, lambda seat: mind.heat[seat] / 2 - mind.guilt(seat)))


def _block(mind: Mind, power: Power) -> Plan | None:
    return at_the_suspect(0.6 if len(mind.living) > LAST_CHANCE else 0)(mind, power)


def _wield_cops_gun(mind: Mind, power: Power) -> Plan:
    return Plan(mind.aim(power.words, mind.odds.mafia.__getitem__))


def _wield_mafias_gun(mind: Mind, power: Power) -> Plan | None:
    """It spares the mafia (C31), so the only question is Maniac or citizen."""

    def gain(seat: int) -> float:
        return 2 * mind.odds.maniac[seat] - (1 - mind.guilt(seat))

    words = mind.aim(power.words, gain)
    return Plan(words) if gain(int(words[-1])) > 0 else None


TACTICS: dict[str, Tactic] = {
    "vote": votes.accuse,
    "command": votes.accuse,
    "mafia_kill": _kill,
    "hide": _hide,
    "refuse_deal": _refuse_deal,
    "stab": _kill,
    "poison": _kill,
    # The Cop's gun harms no citizen, so he need not be sure.
    "shoot": at_the_suspect(),
    "heal": guard,
    "defend": _defend,
    "bar": at_the_suspect(),
    "admit": _admit,
    "steal": at_the_suspect(),
    "block": _block,
    "wield_cop": _wield_cops_gun,
    "wield_mafia": _wield_mafias_gun,
    "wield_maniac": at_the_suspect(0.4),
}
