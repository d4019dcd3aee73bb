"""Topics of their own for the ballot and for the room of the dead."""

from bot.messages import Address
from bot.table import masks
from bot.table.context import CommandContext
from bot.table.notices import ShowBallot
from bot.table.own_setup import Topic
from bot.table.phrases import Name, Phrase, Refusal
from bot.table.state import Table

BALLOT, HALL = "ballot", "hall"


def uses(table: Table) -> tuple[str, ...]:
    """Anybody can read a topic, so the dead get one only where the living may listen (C37)."""
    return (BALLOT, HALL) if table.setup.defaults.hall_admits_living else (BALLOT,)


def use_of(table: Table, topic: int | None) -> str | None:
    return next((use for use, given in table.topics.items() if given.id == topic), None)


def address(table: Table, use: str) -> Address:
    """That topic, or the game's own if it has none for this."""
    own = table.place.address
    return Address(own.chat, table.topics[use].id) if use in table.topics else own


def may_arrange(table: Table, person: int | None) -> bool:
    """A host who plays must not move the ballot under the others."""
    # Under masks the answer must not show that a seat has changed hands.
    seat = masks.dealt_seat_of(table, person) if table.setup.masked else table.seat_of(person)
    return table.has_hosts_powers(person) and seat is None


def name(table: Table, use: str) -> Name:
    return Name(table.topics[use].name or f"#{table.topics[use].id}")


def use_name(table: Table, use: str) -> Phrase:
    return Phrase("topics.ballot" if use == BALLOT else f"audience.hall.{table.setup.mode}")


def give(context: CommandContext, person: int | None, use: str, topic: Topic) -> None:
    table = context.table
    _require_may_arrange(context, person)
    if use not in uses(table):
        raise Refusal("stale")
    if topic.id == table.place.address.topic or use_of(table, topic.id) not in (None, use):
        raise Refusal("topic_in_use")
    table.topics[use] = topic
    if table.is_running:
        context.announce(Phrase("topics.given", use=use_name(table, use), topic=name(table, use)))
    _bring_ballot(context, use)


def take_back(context: CommandContext, person: int | None, use: str) -> None:
    _require_may_arrange(context, person)
    if context.table.topics.pop(use, None):
        if context.table.is_running:
            context.announce(Phrase(f"topics.back.{use}"))
        _bring_ballot(context, use)


def lose(context: CommandContext, use: str) -> None:
    """The topic was closed or deleted. The game goes on without it."""
    lost = Phrase("topics.lost", topic=name(context.table, use), then=Phrase(f"topics.back.{use}"))
    del context.table.topics[use]
    context.announce(lost)
    _bring_ballot(context, use)


def _bring_ballot(context: CommandContext, use: str) -> None:
    if use == BALLOT and context.table.has_ballot:
        context.show(ShowBallot(to_foot=True))


def _require_may_arrange(context: CommandContext, person: int | None) -> None:
    context.require_open()
    if not may_arrange(context.table, person):
        raise Refusal("topics_are_for_referees")
