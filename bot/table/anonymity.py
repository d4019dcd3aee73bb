"""Taking a person out of a game that is over. Its seats, moves and result stay as they were."""

from dataclasses import replace

from bot.table import names, roster
from bot.table.state import Hosting, Person, Table

NOBODY = 0


def forget(table: Table, person: int) -> None:
    for seat, chair in enumerate(() if table.setup.masked else table.chairs):
        others = [other.label for other in table.chairs if other is not chair]
        blank = names.distinct_from(others, f"{names.NAMELESS} {seat + 1}", seat)
        # A label is the name of the last to play under it.
        *earlier, last = (bool(t.people) and t.people[-1].id == person for t in chair.tenures)
        chair.earlier_labels = [
            replace(label, text=blank) if is_his else label
            for label, is_his in zip(chair.earlier_labels, earlier, strict=True)
        ]
        if last and not chair.computer:
            chair.label = blank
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
