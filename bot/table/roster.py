"""Who sits where, under which label."""

from dataclasses import dataclass

import engine
from bot.table import names
from bot.table.state import Chair, EarlierLabel, Person, Stage, Table
from engine import Seat

COMPUTER_MARK = "🤖"


@dataclass(frozen=True)
class Part:
    """A person's tie to a game, as the database keeps it."""

    present: bool
    busy: bool


def seat_guests(table: Table) -> None:
    chairs = [Chair(person.name, person) for person in table.guests]
    for name in computer_labels(table)[: table.computer_guests]:
        chairs.append(Chair(name, None, computer=True))
    table.chairs = engine.shuffled(table.seed, "seating", chairs)
    wanted = [_next_mask(table) if table.setup.masked else chair.label for chair in table.chairs]
    for chair, label in zip(table.chairs, names.distinct(wanted), strict=True):
        chair.label = label
    table.guests, table.computer_guests = [], 0


def computer_labels(table: Table) -> list[str]:
    """The labels that no seat has yet."""
    taken = {chair.label for chair in table.chairs}
    stock = engine.shuffled(table.seed, "computers", table.setup.computer_names)
    return [label for name in stock if (label := f"{COMPUTER_MARK} {name}") not in taken]


def relabel(table: Table, seat: Seat, name: str) -> None:
    """For a seat that has been vacated."""
    chair = table.chairs[seat]
    chair.earlier_labels.append(EarlierLabel(chair.label, len(chair.former)))
    wanted = _next_mask(table) if table.setup.masked else name
    chair.label = names.distinct_from([c.label for c in table.chairs], wanted, seat)


def vacate(chair: Chair) -> None:
    if chair.person:
        chair.former.append(chair.person)
    chair.person = None
    chair.computer = chair.in_hall = False
    chair.asking = None


def parts(table: Table) -> dict[int, Part]:
    is_open = table.stage != Stage.OVER
    playing = Part(is_open, is_open and table.setup.is_live)
    watching = Part(is_open, False)
    found = {person.id: Part(False, False) for person in table.former_sitters()}
    found.update((person.id, playing) for person in table.guests)
    for seat, person in table.sitters():
        found[person.id] = playing if table.is_alive(seat) else watching
        if table.chairs[seat].has_gone:
            found[person.id] = Part(False, False)
    if table.setup.masked and playing.busy:
        # If only the dead could sit down elsewhere, doing so would lift their masks.
        for known in found.keys() - set(table.hosting.released):
            found[known] = Part(found[known].present, busy=True)
    found.update((referee.id, watching) for referee in table.referees)
    return found


def gone(table: Table) -> set[int]:
    """The dead who have asked to hear no more of the game."""
    return {chair.person.id for chair in table.chairs if chair.person and chair.has_gone}


def find(table: Table, person: int | None) -> Person | None:
    return next((known for known in table.people() if known.id == person), None)


def set_language(table: Table, person: int, language: str | None) -> None:
    for known in table.people():
        if known.id == person:
            known.language = language


def _next_mask(table: Table) -> str:
    masks = [
        *engine.shuffled(table.seed, "own masks", table.setup.own_masks),
        *engine.shuffled(table.seed, "stock masks", table.setup.stock_masks),
    ]
    table.masks_used += 1
    return masks[(table.masks_used - 1) % len(masks)]
