"""The reason that a computer gives for its vote.

It is found afterwards and in the public record alone, so it cannot betray a role or a side.
"""

from random import Random

from engine.computer.chronicle import Ballot, Chronicle, ballot_of
from engine.modes import MODES
from engine.state import Seat, Words
from engine.views import TownView

REASONS = (
    "exposed",
    "retort",
    "again",
    "wronged",
    "follow",
    "hunch",
    "proven",
    "doubt",
)


def reason_for(
    town: TownView, chronicle: Chronicle, voter: Seat, vote: Words, chance: Random
) -> str:
    """One of the `REASONS` that is true of this vote."""
    roles = MODES[town.mode].roles
    sides = {seat: roles[role].side for seat, role in town.shown.items()}
    target, against = ballot_of(vote)
    past = chronicle.before(town.phase)
    today = {seat: ballot_of(words) for seat, words in town.votes.items() if seat != voter}
    yesterday = past[-1] if past else {}
    accused = {
        sides.get(day[target].target) for day in past if target in day and day[target].against
    }
    if not against:
        return "proven" if "mafia" in accused else "doubt"
    if sides.get(target, "town") != "town":
        return "exposed"
    holds = {
        "retort": Ballot(voter, against=True) in (today.get(target), yesterday.get(target)),
        "again": yesterday.get(voter) == (target, against),
        "wronged": "town" in accused,
        "follow": (target, against) in today.values(),
    }
    return chance.choice([reason for reason, is_true in holds.items() if is_true] or ["hunch"])
