"""What a player makes of the things that he alone was told, as log-odds of guilt by seat."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from engine.computer.chronicle import Ballot, Chronicle
from engine.events import MOVED, Event
from engine.state import Seat, Side

PROOF = 6.0
# What a result says of its target. A shot that misses may still have met a healed member.
RESULTS = {"you_missed": -4.0, "you_saved": -PROOF, "you_checked": -PROOF, "patient_saved": -1.5}
# Whoever was held back on a night without a death may be a killer.
HOLDS = ("block", "steal")
QUIET_NIGHT = 0.8
# A partner's vote on the day after his comparison tells what he found.
PARTNERS_VERDICT = 4.0
# Two strangers on one side are most likely both of the town.
STRANGERS = {"same_side": -1.0, "different_sides": 0.9}
# Whoever differs from a member may yet be the Maniac.
NOT_MAFIA = -1.5


def read_clues(
    seat: Seat, told: Sequence[Event], chronicle: Chronicle, sides: Mapping[Seat, Side]
) -> dict[Seat, float]:
    clues: defaultdict[Seat, float] = defaultdict(float)
    for event in told:
        if event.kind in RESULTS:
            clues[event.seats["target"][0]] += RESULTS[event.kind]
        elif event.kind in STRANGERS:
            _compare(clues, event, sides)
        elif event.kind != MOVED:
            continue
        elif event.move[0] in HOLDS and _was_quiet(event, chronicle):
            clues[int(event.move[1])] += QUIET_NIGHT
        elif event.move[0] == "compare" and event.seats["player"] != (seat,):
            _read_partner(clues, event, chronicle, sides)
    return clues


def _was_quiet(move: Event, chronicle: Chronicle) -> bool:
    return any(event.phase == move.phase for event in chronicle.of_kind("nobody_died"))


def _compare(clues: defaultdict[Seat, float], result: Event, sides: Mapping[Seat, Side]) -> None:
    first, second = result.seats["players"]
    same = result.kind == "same_side"
    for known, other in ((first, second), (second, first)):
        if sides.get(known) == "town" or clues[known] <= -PROOF:
            clues[other] += -PROOF if same else PROOF
            return
        if sides.get(known) == "mafia" or clues[known] >= PROOF:
            clues[other] += PROOF if same else NOT_MAFIA
            return
    clues[first] += STRANGERS[result.kind]
    clues[second] += STRANGERS[result.kind]


def _read_partner(
    clues: defaultdict[Seat, float], move: Event, chronicle: Chronicle, sides: Mapping[Seat, Side]
) -> None:
    vote = chronicle.days.get(move.phase.number, {}).get(move.seats["player"][0])
    strangers = [int(word) for word in move.move[1:] if word not in sides]
    if vote and len(strangers) == 1:
        accused = vote == Ballot(strangers[0], against=True)
        clues[strangers[0]] += PARTNERS_VERDICT if accused else -PARTNERS_VERDICT / 2
