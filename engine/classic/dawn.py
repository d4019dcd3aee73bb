"""What the town and the attackers are told of the three weapons at dawn."""

from collections.abc import Iterator

from engine.classic.bonus import BONUS
from engine.classic.poison import POISONED
from engine.classic.roles.hobo import CLAIM, CLAIMED
from engine.classic.roles.thief import NO_TOOL
from engine.classic.weapons import COPS_GUN, MAFIAS_GUN, MANIACS_WEAPON, listeners, taken
from engine.night import KILLED, Attack, Night
from engine.roles import Supply
from engine.state import Game, Seat

# The outcomes of which the target's own role has told the attacker.
_TOLD = ("taken", "claimed", "deal", "found")
# What else an attacker may be told.
RESULTS = frozenset(
    {
        "you_killed",
        "you_poisoned",
        "you_wounded",
        "you_saved",
        "you_checked",
        "you_missed",
        "target_lives",
        "cop_saved_target",
    }
)
FORECASTS = frozenset(
    {
        *("pick_missed", "no_pick_today", "your_vote_is_claimed", "vote_returned"),
        *("weapon_lost", "took_cop", "took_mafia", "took_maniac"),
        *("claim_gained", "claim_to_partner", "claim_to_owner"),
    }
)


def report(night: Night) -> None:
    for seat in {attack.victim for attack in night.attacks if attack.outcome == BONUS}:
        night.announce("bonus_by_night", "C27", player=seat)
    for attack in night.attacks:
        kind = _result(night, attack)
        unmasked = attack.outcome == "outdrawn" and night.cast[attack.target].id == "cop"
        if attack.outcome not in _TOLD and not (unmasked and not attack.borrowed):
            night.tell(listeners(night, attack), kind, "C25", target=attack.target)
        if kind == "you_missed":
            _announce_miss(night, attack)


def reminders(game: Game, seat: Seat) -> Iterator[Supply]:
    """What he was told at dawn and that still holds."""
    if game.has(seat, NO_TOOL):
        yield Supply("no_pick_today", "C21")
    if game.has(seat, POISONED):
        yield Supply("you_are_poisoned", "C28")
    if game.has(seat, CLAIM):
        yield Supply("claim_held", "C35", tuple(game.marked(CLAIMED)))
    weapon = {"mafia": MAFIAS_GUN, "maniac": MANIACS_WEAPON}.get(game.players[seat].side)
    weapon = COPS_GUN if game.players[seat].role == "cop" else weapon
    if weapon and game.marked(taken(weapon)):
        yield Supply("unarmed", "C30")


def _result(night: Night, attack: Attack) -> str:
    if attack.outcome == KILLED and attack.victim == attack.target:
        return "you_killed"
    if attack.outcome == POISONED:
        return "you_poisoned"
    if attack.weapon == COPS_GUN:
        return _cops_result(night, attack)
    if attack.outcome == "rescued":
        return "cop_saved_target" if attack.weapon == MAFIAS_GUN else "you_wounded"
    return "target_lives"


def _cops_result(night: Night, shot: Attack) -> str:
    if shot.outcome == "harmless":
        others = [a for a in night.attacks if a.victim == shot.target and a.outcome != BONUS]
        if any(a.weapon == MANIACS_WEAPON and a.outcome == "rescued" for a in others):
            return "you_saved"
        if any(a.weapon == MAFIAS_GUN for a in others):
            return "you_checked"
    return "you_missed"


def _announce_miss(night: Night, shot: Attack) -> None:
    deflected = {attack.weapon for attack in night.attacks if attack.outcome == "deflected"}
    if deflected >= {COPS_GUN, MANIACS_WEAPON}:
        night.announce("cop_and_maniac_missed", "C30")
    else:
        night.announce("woodman_missed" if shot.borrowed else "cop_missed", "C25")
