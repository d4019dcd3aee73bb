"""A replay as `mafia-bot replay --json` prints it."""

from collections.abc import Sequence
from typing import Any

from engine.events import TOWN, Event
from engine.records.replay import Replay, ReplayedPhase
from engine.state import Game

# The code of each kind of event that has one: public ones are news, private ones are learned.
CODES = {
    "acquitted": "acquitted:{player}",
    "bonus_by_day": "bonus:{player}",
    "bonus_by_night": "bonus:{player}",
    "foundling_to_mafia": "foundling_to_mafia",
    "foundling_to_town": "foundling_to_town",
    "interview": "interview:{role}",
    "butchered": "maniac_trace:{player}",
    "torture_traced": "maniac_trace:{player}",
    "same_side": "same",
    "different_sides": "different",
    "council_yes": "yes",
    "council_no": "no",
    "stopped": "stopped",
    "cop_unmasked": "{player}={role}",
    "foundling_named": "{player}={role}",
    "you_were_foundling": "{player}={role}",
    "new_partner": "{player}={role}",
    "foundling_joined": "{player}={role}",
    "you_recruited": "{player}={role}",
}


def summary(replay: Replay) -> dict[str, Any]:
    phases = [_phase(phase, replay.game, replay.record.names) for phase in replay.phases]
    return {"winner": replay.game.winner, "phases": phases}


def _phase(phase: ReplayedPhase, game: Game, names: Sequence[str]) -> dict[str, Any]:
    def named(kind: str, placeholder: str) -> list[str]:
        return [names[s] for e in phase.events if e.kind == kind for s in e.seats[placeholder]]

    public = [event for event in phase.events if event.audience == TOWN]
    learned: dict[str, list[str]] = {}
    for event in phase.events:
        if event.kind in CODES and isinstance(event.audience, tuple):
            for seat in event.audience:
                learned.setdefault(names[seat], []).append(_code(event, names))
    return {
        "phase": str(phase.phase),
        "refused": [text for text, _ in phase.refused],
        "out": [
            names[seat]
            for seat, player in enumerate(game.players)
            if player.departure and player.departure.phase == phase.phase
        ],
        "revealed": {
            names[event.seats["player"][0]]: event.terms["role"][0]
            for event in public
            if "player" in event.seats and "role" in event.terms
        },
        "became": {names[seat]: role for seat, role in phase.became.items()},
        "tally": {
            names[event.seats["player"][0]]: event.numbers["count"]
            for event in phase.events
            if event.kind == "score" and event.numbers["count"]
        },
        "silenced": named("silenced", "players"),
        "poisoned": named("poisoned", "player"),
        "news": [_code(event, names) for event in public if event.kind in CODES],
        "learned": learned,
    }


def _code(event: Event, names: Sequence[str]) -> str:
    return CODES[event.kind].format(
        **{name: names[seats[0]] for name, seats in event.seats.items()},
        **{name: terms[0] for name, terms in event.terms.items()},
    )
