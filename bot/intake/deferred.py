"""Updates that wait for a slow member check, and their senders' later updates behind them."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from telegram import Update

from bot.handlers.incoming import Blocking, Edited, MemberLeft, Request, Talk
from bot.intake.update_filter import Admitted


@dataclass(frozen=True)
class Arrival:
    """An update that has been let in, and the member check that it needs, if any."""

    update: Update
    admitted: Admitted
    check: asyncio.Task[Request] | None = None

    @property
    def id(self) -> int:
        return self.update.update_id

    @property
    def is_ready(self) -> bool:
        return self.check is None or self.check.done()

    @property
    def checked(self) -> Admitted:
        """What is to be handled, once it is ready."""
        return self.check.result() if self.check else self.admitted

    @property
    def sender(self) -> int | None:
        """The person, or for an anonymous admin the group, whose updates keep their order."""
        match self.admitted:
            case Request(author=author, place=place) | Talk(author=author, place=place):
                return author.id if author else place.address.chat
            case Edited(talk):
                return talk.place.address.chat
            case MemberLeft(person=person) | Blocking(person=person):
                return person
        return None


class DeferredQueues:
    """A queue for each sender. Every update in them is also a row of `deferred_updates`."""

    def __init__(self) -> None:
        self._queues: dict[int | None, dict[int, Arrival]] = {}
        # Called when an update may have become ready.
        self.on_ready: Callable[[], None] = lambda: None

    def __iter__(self) -> Iterator[Arrival]:
        return (arrival for queue in self._queues.values() for arrival in queue.values())

    def senders(self) -> set[int | None]:
        return set(self._queues)

    def add(self, arrival: Arrival) -> None:
        self._queues.setdefault(arrival.sender, {})[arrival.id] = arrival
        if arrival.check:
            arrival.check.add_done_callback(lambda _: self.on_ready())
        else:
            self.on_ready()

    def ready(self) -> list[Arrival]:
        """Those that wait neither for their own check nor for an earlier update."""
        heads = (takewhile(lambda each: each.is_ready, q.values()) for q in self._queues.values())
        return sorted((arrival for head in heads for arrival in head), key=lambda each: each.id)

    def remove(self, arrival: Arrival) -> None:
        queue = self._queues[arrival.sender]
        del queue[arrival.id]
        if not queue:
            del self._queues[arrival.sender]
