"""A record, checked. The data may come from TOML or JSON, and from a person's hand."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from engine.events import Refused
from engine.mode import Mode
from engine.modes import MODES
from engine.options import with_values
from engine.records.notation import Notation, loose
from engine.state import Bonus, Options

FEWEST_PLAYERS = 4
MOST_PHASES = 1000
# In all phases together, rulings included.
MOST_MOVES = 20_000
LONGEST_NAME = 200

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class NotARecord(Exception):
    """Data that is no record. The message names the place in it and the cause."""

    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"{place}: {cause}" if place else cause)


@dataclass(frozen=True)
class RecordedPhase:
    """One phase of a record, as it was written.

    Attributes:
        moves: those of its first step.
        rolls: the chances that it fixes, by name.
        waive_speaking: `must_speak` went off in this phase, for the rest of the game.
        rulings: the referee's, which are taken before the moves.
        steps: the moves of later steps, by the step's id.
    """

    moves: tuple[str, ...]
    rolls: dict[str, bool]
    waive_speaking: bool = False
    rulings: tuple[str, ...] = ()
    steps: dict[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Record:
    """A game's line-up and moves. `parse` makes one.

    Attributes:
        mode: the id of its mode.
        seed: hex text; `0` if none was given.
        options: what the host chose.
        names: by seat.
        roles: the ids of the dealt roles, by seat.
        bonus: the Bonus, in a game that has one.
        phases: in order, from the mode's first.
        hand_picked: the host chose who got some role, or the Bonus.
    """

    mode: str
    seed: str
    options: Options
    names: tuple[str, ...]
    roles: tuple[str, ...]
    bonus: Bonus | None
    phases: tuple[RecordedPhase, ...]
    hand_picked: bool = False


def parse(data: object) -> Record:
    """The record in that data; NotARecord names the place and the cause otherwise."""
    keys = ("mode", "seed", "options", "bonus", "hand_picked", "players", "phases")
    top = _table(data, "", keys, required=("mode", "players"))
    mode = MODES[_one_of(top["mode"], "mode", MODES, "mode")]
    names, roles = _players(top["players"], mode)
    phases = _list(top.get("phases", []), "phases")
    if len(phases) > MOST_PHASES:
        limit = f"a record has at most {MOST_PHASES:,} phases"
        raise NotARecord("phases", f"{limit}, and this one has {len(phases):,}")
    recorded = tuple(_phase(phase, f"phases[{n}]", mode) for n, phase in enumerate(phases, 1))
    moves = sum(len(texts) for p in recorded for texts in (p.moves, p.rulings, *p.steps.values()))
    if moves > MOST_MOVES:
        limit = f"a record has at most {MOST_MOVES:,} moves"
        raise NotARecord("phases", f"{limit}, and this one has {moves:,}")
    return Record(
        mode=mode.id,
        seed=_seed(top.get("seed", 0)),
        options=_options(top.get("options", {}), mode),
        names=names,
        roles=roles,
        bonus=_bonus(top["bonus"], mode, names) if "bonus" in top else None,
        phases=recorded,
        hand_picked=_flag(top.get("hand_picked", False), "hand_picked"),
    )


def _players(data: object, mode: Mode) -> tuple[tuple[str, ...], tuple[str, ...]]:
    if not isinstance(data, Mapping):
        raise _wrong("players", "a table of name = role", data)
    if not FEWEST_PLAYERS <= len(data) <= mode.max_players:
        limits = f"{FEWEST_PLAYERS} to {mode.max_players}"
        raise NotARecord("players", f"a game has {limits} players, and this one has {len(data)}")
    roles: dict[str, str] = {}
    for written, value in data.items():
        name = str(written).strip()
        if not name:
            raise NotARecord("players", "a player has no name")
        if len(name) > LONGEST_NAME:
            raise NotARecord("players", f"{_show(name)} has over {LONGEST_NAME} characters")
        if name in roles:
            raise NotARecord("players", f"two players are called {_show(name)}")
        place = f"players.{_show(name)}"
        role = _one_of(value, place, mode.roles, f"{mode.id} role")
        rivals = next((group for group in mode.rivals if role in group), (role,))
        holders = [other for other, held in roles.items() if held in rivals]
        if holders and not mode.roles[role].repeats:
            one = " or ".join(rivals)
            raise NotARecord(place, f"a game has only one {one}, and that is {_show(holders[0])}")
        roles[name] = role
    return tuple(roles), tuple(roles.values())


def _seed(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:x}"
    if isinstance(value, str) and (found := re.fullmatch(r"(?:0x)?([0-9a-f]+)", loose(value))):
        return found[1]
    raise _wrong("seed", "a whole number or hex text", value)


def _options(data: object, mode: Mode) -> Options:
    # Another mode's option is of no effect, but no mistake.
    known = {o.name: o.values for each in (*MODES.values(), mode) for o in each.options}
    known["referee"] = (True, False)
    options = _table(data, "options", [*known, "roles"])
    for name, value in options.items():
        place = f"options.{name}"
        if name == "roles":
            options[name] = _flags(value, place, mode.roles)
        elif True in known[name]:
            options[name] = _flag(value, place)
        else:
            options[name] = _one_of(value, place, [str(each) for each in known[name]], "value")
    return with_values(Options(), options)


def _bonus(data: object, mode: Mode, names: tuple[str, ...]) -> Bonus:
    if "bonus" not in mode.option_names:
        raise NotARecord("bonus", f"{mode.id} has no Bonus")
    bonus = _table(data, "bonus", ("player", "round"), required=("player", "round"))
    try:
        seat = Notation(mode, names).seat(_text(bonus["player"]))
    except Refused:
        raise _wrong("bonus.player", "the name of one player", bonus["player"]) from None
    if not (found := re.fullmatch(r"\s*0*([1-9][0-9]{0,5})(?:\.0)?\s*", _text(bonus["round"]))):
        raise _wrong("bonus.round", "a whole number from 1", bonus["round"])
    return Bonus(seat, int(found[1]))


def _phase(data: object, place: str, mode: Mode) -> RecordedPhase:
    steps = [step.id for step in mode.later_steps]
    chances = list(dict.fromkeys(chance for each in MODES.values() for chance in each.chances))
    phase = _table(data, place, ("moves", *steps, "rolls", "rulings", "waive_speaking"))

    def texts(key: str, example: str = "Ann vote Bob") -> tuple[str, ...]:
        listed = _list(phase.get(key, []), f"{place}.{key}")
        for number, text in enumerate(listed, start=1):
            if not isinstance(text, str):
                raise _wrong(f"{place}.{key}[{number}]", f'text such as "{example}"', text)
        return tuple(listed)

    return RecordedPhase(
        moves=texts("moves"),
        rolls=_flags(phase.get("rolls", {}), f"{place}.rolls", chances),
        waive_speaking=_flag(phase.get("waive_speaking", False), f"{place}.waive_speaking"),
        rulings=texts("rulings", "excuse Ann"),
        steps={step: texts(step) for step in steps if step in phase},
    )


def _table(
    data: object, place: str, keys: Collection[str], required: Collection[str] = ()
) -> dict[str, Any]:
    """The table under its proper keys. A null is as good as a missing key."""
    if not isinstance(data, Mapping):
        raise _wrong(place, f"a table with keys among {', '.join(keys)}", data)
    table = {}
    for written, value in data.items():
        key = _one_of(str(written), place, keys, "key")
        if key in table:
            raise NotARecord(place, f"the key {_show(key)} is given twice")
        table[key] = value
    for key in required:
        if table.get(key) is None:
            raise NotARecord(place, f"the key {_show(key)} is missing")
    return {key: value for key, value in table.items() if value is not None}


def _list(data: object, place: str) -> list[Any]:
    if not isinstance(data, list | tuple):
        raise _wrong(place, "a list", data)
    return list(data)


def _flags(data: object, place: str, keys: Collection[str]) -> dict[str, bool]:
    return {key: _flag(flag, f"{place}.{key}") for key, flag in _table(data, place, keys).items()}


def _flag(value: object, place: str) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and loose(value) in _FLAGS:
        return _FLAGS[loose(value)]
    raise _wrong(place, "true or false", value)


def _one_of(value: object, place: str, known: Collection[str], what: str) -> str:
    if not isinstance(value, str):
        raise _wrong(place, f"one of {', '.join(known)}", value)
    word = re.sub("[ -]", "_", loose(value))
    if word in known:
        return word
    close = get_close_matches(word[:100], known, n=1)
    hint = f"did you mean {_show(close[0])}?" if close else f"choose from {', '.join(known)}"
    raise NotARecord(place, f"unknown {what} {_show(value)}; {hint}")


def _text(value: object) -> str:
    return value if isinstance(value, str) else _show(value)


def _wrong(place: str, expected: str, found: object) -> NotARecord:
    return NotARecord(place, f"expected {expected}, found {_show(found)}")


def _show(value: object) -> str:
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, list | tuple):
        return "a list"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    text = repr(value) if isinstance(value, str) else str(value)
    return text if len(text) <= 60 else f"{text[:59]}…"
