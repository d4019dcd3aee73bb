"""What the table says, without the words: a catalogue key and the facts that fill it."""

from dataclasses import dataclass

from engine import Phase, Refused, Seat, Words


@dataclass(frozen=True)
class Who:
    seats: tuple[Seat, ...]
    # As mentions, which notify them.
    called: bool = False


@dataclass(frozen=True)
class Name:
    """A name that somebody typed: a person's, a mask's or a group's."""

    text: str


@dataclass(frozen=True)
class At:
    instant: float


@dataclass(frozen=True)
class Length:
    seconds: float


@dataclass(frozen=True)
class MoveDescription:
    role: str
    words: Words


class Phrase:
    def __init__(self, key: str, /, **facts: "Fact") -> None:
        self.key = key
        self.facts = facts

    def __repr__(self) -> str:
        return f"Phrase({self.key!r})"


Fact = str | int | Who | Name | At | Length | MoveDescription | Refused | Phrase


def who(*seats: Seat) -> Who:
    return Who(seats)


def mode_name(mode: str) -> Phrase:
    return Phrase(f"mode.{mode}.name")


def phase_name(phase: Phase) -> Phrase:
    return Phrase(f"phase.{phase.kind}", number=phase.number)


class Refusal(Exception):
    """A command that is not carried out. It is raised before anything has changed."""

    def __init__(self, reason: str, /, **facts: Fact) -> None:
        super().__init__(reason)
        self.phrase = Phrase(f"refusal.{reason}", **facts)
