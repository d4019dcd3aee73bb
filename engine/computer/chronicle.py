"""The public record of a game: the votes and the news."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.day import VOTE
from engine.events import Event
from engine.state import Phase, Seat, Words


class Ballot(NamedTuple):
    target: Seat
    # Otherwise it is in his defence.
    against: bool


def ballot_of(words: Words) -> Ballot:
    return Ballot(int(words[1]), words[0] == VOTE)


@dataclass
class Chronicle:
    # Each voter's last vote, by the number of the day.
    days: dict[int, dict[Seat, Ballot]] = field(default_factory=dict)
    news: list[Event] = field(default_factory=list)

    def before(self, phase: Phase) -> list[dict[Seat, Ballot]]:
        """The votes of the days that are over."""
        today = phase.number if phase.kind == "day" else None
        return [ballots for day, ballots in self.days.items() if day != today]

    def of_kind(self, *kinds: str) -> list[Event]:
        return [event for event in self.news if event.kind in kinds]
