"""A replay as `mafia-bot replay --json` prints it."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.events import TOWN, Event
from engine.modes import MODES
from engine.records.replay import Replay, ReplayedPhase
from engine.state import MUTED, SILENCED, Game
from engine.views import winners


def summary(replay: Replay) -> dict[str, Any]:
    """The replay as plain data: `winner`, `winners` once the game is over, and `phases`."""
    game, names = replay.game, replay.record.names
    won = {"winners": [names[seat] for seat in winners(game)]} if game.winner else {}
    return {"winner": game.winner, **won, "phases": [_phase(p, game, names) for p in replay.phases]}


def _phase(phase: ReplayedPhase, game: Game, names: Sequence[str]) -> dict[str, Any]:
    def named(kind: str, placeholder: str) -> list[str]:
        return [names[s] for e in phase.events if e.kind == kind for s in e.seats[placeholder]]

    codes = MODES[game.mode].codes
    public = [event for event in phase.events if event.audience == TOWN]
    learned: dict[str, list[str]] = {}
    for event in phase.events:
        if event.kind in codes and isinstance(event.audience, tuple):
            for seat in event.audience:
                learned.setdefault(names[seat], []).extend(_codes(event, codes, names))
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
        "silenced": named(SILENCED, "players") + named(MUTED, "players"),
        "poisoned": named("poisoned", "player"),
        "news": [code for e in public if e.kind in codes for code in _codes(e, codes, names)],
        "learned": learned,
    }


def _codes(event: Event, codes: Mapping[str, str], names: Sequence[str]) -> list[str]:
    """The event's code; one for each of its `players`, if the code names them."""
    template = codes[event.kind]
    values = {name: names[seats[0]] for name, seats in event.seats.items()}
    values |= {name: terms[0] for name, terms in event.terms.items()}
    if "{players}" not in template:
        return [template.format_map(values)]
    return [template.format_map(values | {"players": names[s]}) for s in event.seats["players"]]
