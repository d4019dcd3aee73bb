"""Checking that a record's deal and chances follow from its seed."""

from dataclasses import dataclass, replace

from engine.chance import HASH_DIGITS, is_hash_of, seed_hash
from engine.dealing import deal_roles
from engine.events import CHANCE_HIT, CHANCE_MISSED, Event
from engine.modes import MODES
from engine.records import Record, replay
from engine.state import Bonus

__all__ = ["HASH_DIGITS", "Mismatch", "Verified", "seed_hash", "verify"]

# What a record without a seed is given.
_NO_SEED = "0"


class Mismatch(Exception):
    """The first thing in a record that does not follow from its seed."""


@dataclass(frozen=True)
class Verified:
    hash: str
    chances: int
    # Then only the chances were checked.
    hand_picked: bool = False


def verify(record: Record, shown_hash: str | None = None) -> Verified:
    if record.seed == _NO_SEED:
        raise Mismatch("the record has no seed")
    if shown_hash is not None and not is_hash_of(record.seed, shown_hash):
        raise Mismatch(f"the hash: the seed's is {seed_hash(record.seed)}, not {shown_hash}")
    if not record.hand_picked:
        _check_deal(record)
    return Verified(seed_hash(record.seed), _check_chances(record), record.hand_picked)


def _check_deal(record: Record) -> None:
    """Deals the record's own roles again, so it does not matter which line-up is usual today."""
    roles = sorted(record.roles, key=MODES[record.mode].role_order.__getitem__)
    game, _ = deal_roles(record.mode, roles, record.options, record.seed)
    for seat, (player, recorded) in enumerate(zip(game.players, record.roles, strict=True)):
        if player.dealt_role != recorded:
            what = f"the role of seat {seat + 1}, {record.names[seat]}"
            raise _differs(what, player.dealt_role, recorded)
    if game.bonus != record.bonus:
        raise _differs("the Bonus", _bonus(record, game.bonus), _bonus(record, record.bonus))


def _check_chances(record: Record) -> int:
    """Plays the game with the record's rolls and without. The two agree up to the first bad one."""
    unfixed = replace(record, phases=tuple(replace(phase, rolls={}) for phase in record.phases))
    drawn = _chances(unfixed)
    for by_seed, recorded in zip(drawn, _chances(record), strict=False):
        if by_seed.kind != recorded.kind:
            what = f"the chance {by_seed.terms['chance'][0]} on {by_seed.phase}"
            raise _differs(what, _roll(by_seed), _roll(recorded))
    return len(drawn)


def _chances(record: Record) -> list[Event]:
    return [event for event in replay(record).events if event.kind in (CHANCE_HIT, CHANCE_MISSED)]


def _roll(event: Event) -> str:
    return "true" if event.kind == CHANCE_HIT else "false"


def _bonus(record: Record, bonus: Bonus | None) -> str:
    return f"{record.names[bonus.seat]} in round {bonus.round}" if bonus else "none"


def _differs(what: str, by_seed: str, recorded: str) -> Mismatch:
    return Mismatch(f"{what}: the seed gives {by_seed}, and the record has {recorded}")
