"""Q16: the town hears which kinds of attacker killed each of the dead."""

from engine.night import KILLED, Night

KILLERS = ("mafia", "maniac", "commissar", "kamikaze")
CODES = {
    f"{kind}_{killer}": f"killed:{{player}}:{killer}"
    for kind in ("killed_by", "also_hit_by")
    for killer in KILLERS
}


def write_obituaries(night: Night) -> None:
    for attack in night.in_flight():
        night.obituaries.setdefault(attack.victim, (f"killed_by_{attack.weapon}", "Q16"))


def name_other_killers(night: Night) -> None:
    for attack in sorted(night.attacks, key=lambda attack: attack.victim):
        killed = attack.outcome == KILLED
        if killed and night.obituaries[attack.victim][0] != f"killed_by_{attack.weapon}":
            night.announce(f"also_hit_by_{attack.weapon}", "Q16", player=attack.victim)
