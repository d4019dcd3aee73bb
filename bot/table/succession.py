"""A host who is gone loses his powers, and a player gets them.

Under masks only what everybody can see counts, since a host who changed along with a seat would
lift its mask.
"""

from bot.table import masks, roster
from bot.table.context import CommandContext
from bot.table.notices import ShowLobby
from bot.table.phrases import Name, Phrase
from bot.table.state import Person, Stage, Table


def note_absent(context: CommandContext, person: int) -> None:
    """Notes that he has left the group or blocked the bot. A host is succeeded."""
    table = context.table
    if table.stage == Stage.OVER or not (roster.find(table, person) or table.is_opener(person)):
        return
    if person not in table.hosting.absent:
        table.hosting.absent.append(person)
    if table.is_host(person):
        pass_on(context)


def note_present(context: CommandContext, person: Person) -> None:
    """Notes that he has taken a seat, and makes him the host if the game seeks one."""
    table, hosting = context.table, context.table.hosting
    hosting.absent = [other for other in hosting.absent if other != person.id]
    if hosting.seeks_host:
        table.host, hosting.seeks_host = person, False
        context.tell(person, Phrase("succession.yours", group=Name(table.place.title)))


def check(context: CommandContext) -> None:
    """Follows every command: a host who has quit, or was removed or replaced, is succeeded."""
    table, host = context.table, context.table.host
    if host and table.is_running and not table.setup.masked and table.has_dropped_out(host.id):
        pass_on(context)


def pass_on(context: CommandContext) -> None:
    table, old = context.table, context.table.host
    assert old
    heirs = [] if table.hosting.admins_only else _heirs(table)
    heir = table.host = next((person for person in heirs if person.id != old.id), None)
    table.hosting.seeks_host = not (heir or table.hosting.admins_only)
    if heir:
        context.announce(Phrase("succession.new_host", old=Name(old.name), new=Name(heir.name)))
        context.tell(heir, Phrase("succession.yours", group=Name(table.place.title)))
    elif table.is_running or table.guests:
        context.announce(Phrase("succession.to_admins", old=Name(old.name)))
    if table.stage == Stage.LOBBY:
        context.show(ShowLobby())


def _heirs(table: Table) -> list[Person]:
    """Whoever joined first; in a game the living by seat, and then the dead."""
    if table.stage == Stage.LOBBY:
        return table.guests
    if table.setup.masked:
        dealt_in = masks.dealt_in(table).values()
        present = (person for person in dealt_in if person.id not in table.hosting.absent)
        return sorted(present, key=lambda person: person.id)
    by_life = sorted(table.sitters(), key=lambda sitter: not table.is_alive(sitter[0]))
    return [person for _, person in by_life if not table.has_dropped_out(person.id)]
