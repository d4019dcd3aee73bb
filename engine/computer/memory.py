"""What has been heard: by the whole town, and by each seat in private."""

from collections import defaultdict
from collections.abc import Iterable

from engine.computer.chronicle import Chronicle, ballot_of
from engine.computer.suspicion import Opinion
from engine.events import MOVED, TOWN, Event
from engine.state import Phase, Seat
from engine.views import TownView


class Memory:
    """Sorts a game's events by their audience. What is for the referee alone is dropped."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.chronicle = Chronicle()
        self.told: defaultdict[Seat, list[Event]] = defaultdict(list)
        self._opinions: dict[tuple[Phase, int], Opinion] = {}
        self.hear(events)

    def hear(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event.audience, tuple):
                for seat in event.audience:
                    self.told[seat].append(event)
            elif event.audience == TOWN and event.kind == MOVED:
                ballots = self.chronicle.days.setdefault(event.phase.number, {})
                ballots[event.seats["player"][0]] = ballot_of(event.move)
            elif event.audience == TOWN:
                self.chronicle.news.append(event)

    def opinion(self, town: TownView) -> Opinion:
        """Within a phase it changes only when somebody leaves."""
        moment = town.phase, len(town.living)
        if moment not in self._opinions:
            self._opinions = {moment: Opinion(town, self.chronicle)}
        return self._opinions[moment]
