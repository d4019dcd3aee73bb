"""A tactic for each power of the ranked mode."""

from engine.computer import votes
from engine.computer.mind import Mind, Plan, Tactic, at_the_suspect
from engine.computer.prey import fears_the_mafia, guard, prey
from engine.events import MOVED
from engine.roles import PASS, Power
from engine.state import Seat, Words

# Among more than this many, the Doctor may heal from a killer (R34).
CROWD = 10
# A Boss who looks this guilty has little to lose by being exposed (R22).
DOOMED = 0.6


def _kill(mind: Mind, power: Power) -> Plan:
    score = prey(mind)
    # Nobody is treated two nights running (R35).
    survivors = [seat for seat in _last_nights(mind, "kill", "butcher") if isinstance(seat, int)]
    return Plan(mind.aim(power.words, lambda seat: score(seat) + 0.3 * (seat in survivors)))


def _kill_one_or_two(mind: Mind, power: Power) -> Plan:
    single = _kill(mind, power)
    if mind.deaths_to_parity == 2 or mind.heat[mind.seat] > DOOMED:
        return Plan(mind.aim(single.words, prey(mind)))
    return single


def _kill_and_scare(mind: Mind, power: Power) -> Plan | None:
    """The double move for a night when both victims might be healed: no healing lifts a silence."""
    if mind.heat[mind.seat] <= DOOMED or not _kill_may_be_foreseen(mind):
        return None
    return Plan(mind.aim(_kill(mind, power).words, prey(mind)), worth=3)


def _scare(mind: Mind, power: Power) -> Plan | None:
    """Worth a night if the kill would be healed, and it leaves the mafia most of the votes."""
    if not _kill_may_be_foreseen(mind) or mind.deaths_to_parity > 4:
        return None
    words: Words = power.words
    for _ in range(power.most):
        words = mind.aim(words, prey(mind))
    return Plan(words, worth=2)


def _ask_among(mind: Mind, power: Power) -> Plan | None:
    if not _kill_may_be_foreseen(mind) or mind.chance.random() > 0.2:
        return None
    named = mind.chance.sample(mind.targets(power.words), power.fewest)
    return Plan((*power.words, *named), worth=1.5)


def _kill_may_be_foreseen(mind: Mind) -> bool:
    """A Doctor who could not stop last night's kill is free to heal from the mafia tonight."""
    if len(mind.living) <= CROWD or not (mind.may_live("doctor") and mind.may_live("maniac")):
        return False
    return any(victim not in mind.living for victim in _last_nights(mind, "kill"))


def _last_nights(mind: Mind, *verbs: str) -> Words:
    """What was named by the last move with such a verb that he heard of last night."""
    night = mind.view.town.phase.number - 1
    for event in reversed(mind.told):
        if event.kind == MOVED and event.phase.number == night and event.move[0] in verbs:
            return event.move[1:]
    return ()


def _never(mind: Mind, power: Power) -> None:
    """The answer would not be worth the night's kill."""


def _harass(mind: Mind, power: Power) -> Plan:
    """For a block or an interview: somebody dangerous whom the mafia do not kill anyway."""
    score = prey(mind)
    doomed = [word for _, words in mind.view.partner_moves for word in words]
    known = mind.roles if power.name == "interview" else ()
    words = mind.aim(power.words, lambda seat: score(seat) - (seat in doomed) - 2 * (seat in known))
    return Plan(words, worth=0.5)


def _butcher(mind: Mind, power: Power) -> Plan | None:
    """Hunting the mafia, he wants to be shown whether he has hit one."""
    return Plan(_kill(mind, power).words, worth=2) if fears_the_mafia(mind) else None


def _torture(mind: Mind, power: Power) -> Plan | None:
    """When a second dead citizen would hand the mafia the game, and he would only be guessing."""
    words = mind.aim(power.words, mind.guilt)
    is_risky = mind.deaths_to_parity == 2 and mind.mafia_alive > 1.5
    return Plan(words, worth=3) if is_risky and mind.guilt(int(words[-1])) < 0.55 else None


def _shoot(mind: Mind, power: Power) -> Plan | None:
    """His shot kills anybody, and takes the night from a partner who could find out first."""
    has_partner = any(mind.roles[seat] == "journalist" for seat in mind.allies)
    return at_the_suspect(0.6 if has_partner else 0.45)(mind, power)


def _compare(mind: Mind, power: Power) -> Plan | None:
    """Beside a player whose side is known, a comparison tells the other's side."""
    if any(words != PASS.words for _, words in mind.view.partner_moves):
        return None

    def doubt(seat: Seat) -> float:
        return mind.guilt(seat) if mind.guilt(seat) < 0.9 else 0

    yardstick = mind.aim(power.words, lambda seat: (seat in mind.allies) - mind.guilt(seat))
    return Plan(mind.aim(yardstick, doubt))


def _heal_from(mind: Mind, power: Power) -> Plan:
    killers = [killer for killer in mind.menu.after(power.words).next if killer != "sheriff"]
    return Plan((*power.words, mind.chance.choice(killers)), worth=3)


def _serum(mind: Mind, power: Power) -> Plan | None:
    words = mind.aim(power.words, lambda seat: mind.guilt(seat) - (seat in mind.roles))
    suspect = int(words[-1])
    return Plan(words, worth=2) if suspect not in mind.roles and mind.guilt(suspect) > 0.4 else None


TACTICS: dict[str, Tactic] = {
    "vote": votes.accuse,
    "defend": votes.defend,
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
}
