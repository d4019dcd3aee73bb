"""What a finished game was for each person who sat in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import engine
from bot.table.state import Person, Table
from engine import DRAW, MODES, MOVED, REPLACE, Event, Seat, Side

Outcome = Literal["won", "lost", "drew"]


@dataclass(frozen=True)
class Result:
    person: Person
    seat: Seat
    # The role that he was dealt, and the side with which his seat won or lost.
    role: str
    side: Side
    outcome: Outcome
    is_replacement: bool = False
    is_rated: bool = True
    # The ids of those that he earned.
    honours: tuple[str, ...] = ()


def winners(table: Table) -> list[Seat]:
    """The engine's winners, but for those who gave up their seats."""
    return [seat for seat in engine.winners(table.game) if not _was_given_up(table, seat)]


def side_of(table: Table, seat: Seat) -> Side:
    """The side with which a seat wins or loses, by its last role."""
    return MODES[table.setup.mode].roles[table.game.players[seat].role].wins_with


def lone_sides(mode: str) -> set[Side]:
    """The sides that have no role of which a game may deal several."""
    roles = MODES[mode].roles.values()
    return set(MODES[mode].sides) - {role.wins_with for role in roles if role.repeats}


def of(table: Table, history: Sequence[Event]) -> list[Result]:
    """By seat, and within a seat in the order of sitting. Empty unless it was played to its end."""
    if table.ending != "finished":
        return []
    return list(_results(table, history))


def with_honours(table: Table, history: Sequence[Event], found: Sequence[Result]) -> list[Result]:
    """Honours go only to those who are rated, and who kept their seats to the end."""
    earned = engine.honours_earned(table.game, history)
    return [
        replace(result, honours=earned.get(result.seat, ()))
        if result.is_rated and result.person is table.chairs[result.seat].person
        else result
        for result in found
    ]


def _results(table: Table, history: Sequence[Event]) -> Iterator[Result]:
    game = table.game
    handed_over = [e.seats["player"][0] for e in history if (e.kind, e.move) == (MOVED, (REPLACE,))]
    # Each hand-over brings one more occupant, and those who are not people were computers.
    people = [chair.people for chair in table.chairs]
    computers = [1 + handed_over.count(seat) - len(sat) for seat, sat in enumerate(people)]
    # Otherwise idling until a computer takes over would wipe out a loss.
    only_stood_in = all(
        not count or (count == 1 and chair.computer and chair.former)
        for count, chair in zip(computers, table.chairs, strict=True)
    )
    won = engine.winners(game)
    for seat, player in enumerate(game.players):
        for turn, person in enumerate(people[seat]):
            gave_up = person is not table.chairs[seat].person or _was_given_up(table, seat)
            outcome: Outcome = "won" if seat in won else "drew" if game.winner == DRAW else "lost"
            is_rated = not game.unrated and (not any(computers) or (gave_up and only_stood_in))
            yield Result(
                person,
                seat,
                player.dealt_role,
                side_of(table, seat),
                "lost" if gave_up else outcome,
                is_replacement=turn > 0,
                is_rated=is_rated,
            )


def _was_given_up(table: Table, seat: Seat) -> bool:
    chair, departure = table.chairs[seat], table.game.players[seat].departure
    return chair.is_vacant or (departure is not None and departure.cause in ("left", "absent"))
