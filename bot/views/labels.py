"""The label that each seat had when something happened."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.table.state import Table
from engine import MOVED, REPLACE, Event


class Labelled(NamedTuple):
    """An event, and the seats' labels around it. The two differ only for a hand-over."""

    event: Event
    before: tuple[str, ...]
    after: tuple[str, ...]


def is_hand_over(event: Event) -> bool:
    return event.kind == MOVED and event.move[0] == REPLACE


def with_labels(table: Table, history: Sequence[Event]) -> Iterator[Labelled]:
    worn = [[tenure.label for tenure in chair.tenures] for chair in table.chairs]
    to_come = Counter(event.seats["player"][0] for event in history if is_hand_over(event))

    def now() -> tuple[str, ...]:
        # A game that an older release stored has its last label only.
        return tuple(own[max(len(own) - 1 - to_come[seat], 0)] for seat, own in enumerate(worn))

    labels = now()
    for event in history:
        before = labels
        if is_hand_over(event):
            to_come[event.seats["player"][0]] -= 1
            labels = now()
        yield Labelled(event, before, labels)
