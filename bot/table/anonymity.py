"""Taking a person out of a game that is over. Its seats, moves and result stay as they were."""

from bot.table import names, roster
from bot.table.state import Hosting, Person, Table

NOBODY = 0


def forget(table: Table, person: int) -> None:
    for seat, chair in enumerate(table.chairs):
        # A seat keeps the name of the last to sit in it.
        is_his = not chair.computer and chair.people and chair.people[-1].id == person
        if is_his and not table.setup.masked:
            others = [other.label for other in table.chairs if other is not chair]
            chair.label = names.distinct_from(others, f"{names.NAMELESS} {seat + 1}", seat)
    for mention in table.people():
        if mention.id == person:
            _blank(mention)


def forget_idle_host(table: Table) -> None:
    """Drops what only an open game needs: a host who never played, usernames, who was barred."""
    if table.host and table.host.id not in roster.parts(table):
        table.host = None
    table.hosting = Hosting()
    for person in table.people():
        person.username = None


def _blank(person: Person) -> None:
    person.id, person.name, person.language = NOBODY, names.NAMELESS, None
