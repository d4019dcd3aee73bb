"""The record of a game that was played: the inverse of a replay."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from engine.events import CHANCE_HIT, CHANCE_MISSED, MOVED, TOWN, Event
from engine.modes import MODES
from engine.records.notation import Notation
from engine.rulings import EXCUSE, RULED, SILENCE
from engine.state import Game, Options, Phase, Seat, Words
from engine.statements import is_statement, statement_in


def export(game: Game, events: Iterable[Event], names: Sequence[str]) -> dict[str, Any]:
    """Data for JSON or TOML, from all of a game's events in order and a name for each seat.

    A record's phases all end, so the phase that an unfinished game is in is left out.
    """
    mode = MODES[game.mode]
    names = distinct(names)
    record: dict[str, Any] = {"mode": game.mode, "seed": game.seed, "options": _options(game)}
    if game.bonus:
        record["bonus"] = {"player": names[game.bonus.seat], "round": game.bonus.round}
    if game.hand_picked:
        record["hand_picked"] = True
    record["players"] = {name: p.dealt_role for name, p in zip(names, game.players, strict=True)}

    by_phase: dict[Phase, list[Event]] = {}
    for event in events:
        by_phase.setdefault(event.phase, []).append(event)
    notation = Notation(mode, names)
    record["phases"] = []
    phase = mode.first_phase
    for _ in range(game.turn + bool(game.winner)):
        record["phases"].append(_phase(by_phase.get(phase, []), notation))
        if phase == game.speaking_waived:
            record["phases"][-1]["waive_speaking"] = True
        phase = mode.phase_after(phase)
    return record


def distinct(names: Sequence[str]) -> list[str]:
    """Names fit for a record: trimmed, not empty, and told apart by their seats if need be."""
    result: list[str] = []
    for seat, written in enumerate(names):
        name = written.strip() or f"#{seat + 1}"
        while name in result:
            name += f" #{seat + 1}"
        result.append(name)
    return result


def _options(game: Game) -> dict[str, Any]:
    """The options as they were at the deal; of those at their default, only `absence`."""
    options = asdict(game.options)
    options["must_speak"] |= game.speaking_waived is not None
    default = asdict(Options())
    del options["extra"]
    changed = {k: value for k, value in options.items() if value != default[k] or k == "absence"}
    return changed | game.options.extra


def _phase(events: list[Event], notation: Notation) -> dict[str, Any]:
    # By the key of their step.
    lists: dict[str, list[tuple[Seat, Words]]] = {"moves": []}

    def list_for(event: Event) -> list[tuple[Seat, Words]]:
        return lists.setdefault(event.terms.get("step", ("moves",))[0], [])

    votes = set()
    rulings = []
    rolls = {}
    for event in events:
        if event.kind in (CHANCE_HIT, CHANCE_MISSED):
            rolls[event.terms["chance"][0]] = event.kind == CHANCE_HIT
        elif is_statement(event):
            speaker, statement = statement_in(event)
            list_for(event).append((speaker, statement.words))
        elif event.kind == MOVED:
            [seat] = event.seats["player"]
            moves = list_for(event)
            moves.append((seat, event.move))
            if event.audience == TOWN:
                votes.add(moves[-1])
            # A record has no deadlines, so a pick that outlasted a pass is simply made again.
            for verb in event.terms.get("kept", ()):
                moves.append(next(m for m in reversed(moves) if (m[0], m[1][0]) == (seat, verb)))
        elif event.kind.startswith(f"{RULED}_"):
            [seat] = event.seats["player"]
            verb = event.kind.removeprefix(f"{RULED}_")
            rulings.append(notation.write_words((verb, seat, *map(str, event.numbers.values()))))
            # A record takes its rulings first, and would refuse the votes that this one dropped.
            if verb == SILENCE:
                lists["moves"][:] = [m for m in lists["moves"] if m[0] != seat or m not in votes]
    phase: dict[str, Any] = {"rulings": rulings} if rulings else {}
    for key, moves in lists.items():
        # Excuses go first, since nothing is accepted once a step has ended early.
        moves.sort(key=lambda move: move[1] != (EXCUSE,))
        phase[key] = [notation.write(*move) for move in moves]
    return phase | {"rolls": rolls} if rolls else phase
