"""The line-up that `--players` and `--roles` ask for."""

import re
from collections import Counter
from dataclasses import replace

import engine
from engine import MODES, Mode, Options
from engine.dealing import check_size, filled

USUAL_PLAYERS = 13

_ENTRY = re.compile(r"(?P<switch>[+-])?(?P<role>[a-z_]+)(?:[=:*](?P<count>[0-9]{1,3}))?")


class BadRoles(Exception):
    """The text of `--roles` is no line-up. The message says why."""


def parse_line_up(mode: str, players: int | None, roles: str, options: Options) -> tuple[str, ...]:
    """`roles` either switches roles of the usual line-up (`+role,-role`) or lists them all."""
    rules = MODES[mode]
    entries = [_entry(rules, text) for text in re.split(r"[\s,]+", roles.lower()) if text]
    switches = {entry["role"]: entry["switch"] == "+" for entry in entries if entry["switch"]}
    if all(entry["switch"] for entry in entries):
        size = USUAL_PLAYERS if players is None else players
        return engine.line_up(mode, size, replace(options, roles=switches))
    if switches:
        raise BadRoles("either switch roles with + and -, or list them, but not both")
    listed: Counter[str] = Counter()
    for entry in entries:
        listed[entry["role"]] += int(entry["count"] or 1)
    size = listed.total() if players is None else players
    check_size(rules, size)
    single = [(role.id,) for role in rules.roles.values() if not role.repeats]
    for group in (*single, *rules.rivals):
        if sum(listed[role] for role in group) > 1:
            raise BadRoles(f"a game has only one {' or '.join(group)}")
    return filled(rules, listed, size)


def _entry(rules: Mode, text: str) -> re.Match[str]:
    entry = _ENTRY.fullmatch(text)
    if not entry or entry["role"] not in rules.roles or (entry["switch"] and entry["count"]):
        raise BadRoles(f"{text!r} is not a {rules.id} role; choose from {', '.join(rules.roles)}")
    if entry["switch"] and not rules.roles[entry["role"]].optional:
        raise BadRoles(f"{entry['role']} cannot be switched on or off")
    return entry
