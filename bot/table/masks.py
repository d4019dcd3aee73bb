"""What keeps a mask from slipping.

Under masks, all that the group can see goes by who was dealt in, whatever has become of his seat.
A replacement is to the group what any outsider is.
"""

import engine
from bot.table.context import CommandContext
from bot.table.phrases import Phrase, Refusal
from bot.table.state import Person, Table
from engine import Seat


def dealt_in(table: Table) -> dict[Seat, Person]:
    """The people to whom the seats were dealt."""
    first = ((seat, chair.tenures[0].people) for seat, chair in enumerate(table.chairs))
    return {seat: people[0] for seat, people in first if people}


def dealt_seat_of(table: Table, person: int | None) -> Seat | None:
    return next((seat for seat, known in dealt_in(table).items() if known.id == person), None)


def hides_who_is_out(table: Table) -> bool:
    """Whether some mask has left the game or been silenced, so that whose it is must not show."""
    if not (table.setup.masked and table.dealt):
        return False
    town = engine.town_view(table.game)
    return len(town.living) < town.players or bool(town.silenced)


def has_changed_hands(table: Table) -> bool:
    return table.masks_used > len(table.chairs)


def is_out(table: Table, person: int) -> bool:
    """Whether he has played here, and is now dead or replaced."""
    seat = table.seat_of(person)
    return table.has_sat(person) and (seat is None or not table.is_alive(seat))


def release(context: CommandContext, person: int) -> Phrase:
    """Lets somebody who is out join other games, although that may show which mask was his."""
    table = context.table
    context.require_running()
    if not (table.setup.masked and is_out(table, person)):
        raise Refusal("stale")
    if person not in table.hosting.released:
        table.hosting.released.append(person)
    return Phrase("masks.released")
