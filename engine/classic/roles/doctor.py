"""The Doctor (C19, C26)."""

from engine.classic.poison import sick
from engine.classic.weapons import MAFIAS_GUN, MANIACS_WEAPON
from engine.night import HEALED, Night
from engine.roles import NightStage, Power, Role
from engine.scene import Act


def _heal(night: Night, act: Act) -> None:
    night.healed.add(act.target)


def _report(night: Night, act: Act) -> None:
    patient = act.target
    stopped = {a.weapon for a in night.attacks if a.victim == patient and a.outcome == HEALED}
    in_danger = bool(stopped) or patient in sick(night)
    if stopped >= {MAFIAS_GUN, MANIACS_WEAPON}:
        night.announce("doctor_saved_from_both", "C26")
    else:
        night.announce("doctor_saved" if in_danger else "doctor_idle", "C26")
    night.tell(act.actor, "patient_saved" if in_danger else "patient_well", "C26", target=patient)


HEAL = Power(
    name="heal",
    words=("heal",),
    rule="C19",
    on_self=True,
    times_each=2,
    at_night={NightStage.ATTACKS: _heal, NightStage.INFORMATION: _report},
)

DOCTOR = Role(id="doctor", side="town", powers=(HEAL,))
