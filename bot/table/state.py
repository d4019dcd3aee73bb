"""Everything that is stored about one game."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from bot.messages import Address
from bot.table.setup import Setup
from bot.table.timetable import Timetable
from engine import Game, Phase, Seat, Words

Ending = Literal["finished", "stopped", "abandoned", "cancelled"]
Measure = Literal["kick", "next", "replace", "computer", "stop", "pause", "resume", "extend"]


class Stage(StrEnum):
    LOBBY = "lobby"
    TALK = "talk"
    BALLOT = "ballot"
    NIGHT = "night"
    OVER = "over"


@dataclass
class Person:
    id: int
    name: str
    # His own choice; without one he reads the game's language.
    language: str | None = None
    # Kept while the game is open, so that a mention can name him.
    username: str | None = None


@dataclass(frozen=True)
class Place:
    address: Address
    title: str
    username: str | None = None
    topic_name: str | None = None

    @property
    def label(self) -> str:
        """Tells a group's games apart, if it has topics."""
        topic = self.address.topic
        return f"{self.title} › {self.topic_name or topic}" if topic else self.title


@dataclass(frozen=True)
class Rights:
    """What the bot may do in the group."""

    sees: bool = True
    deletes: bool = True


@dataclass
class Chair:
    """What the table knows of a seat."""

    label: str
    person: Person | None
    computer: bool = False
    former: list[Person] = field(default_factory=list)
    # On offer to a replacement until the day of this number ends.
    offered_until: int | None = None
    # Voted or wrote. Night moves do not count: the host must not learn who has one.
    seen_today: bool = False
    seen_yesterday: bool = True
    warnings: int = 0
    in_hall: bool = False
    last_words_until: float = 0.0
    lines_sent_at: list[float] = field(default_factory=list)
    # A move that waits for its typed question, and the last question typed.
    asking: tuple[Phase, Words] | None = None
    question: str = ""

    @property
    def is_vacant(self) -> bool:
        return not (self.person or self.computer)

    @property
    def people(self) -> list[Person]:
        """All who have sat here, in their order."""
        return [*self.former, *filter(None, [self.person])]


@dataclass
class Motion:
    """A host's measure that waits for a majority of the living."""

    number: int
    measure: Measure
    seat: Seat | None
    backers: list[Seat] = field(default_factory=list)
    # How long an extension or a pause is to be.
    seconds: float | None = None


@dataclass
class Hosting:
    """Who may be the host, and how much a host with a seat has done on his own."""

    # The game counts towards this person's share of the open games.
    opener: int | None = None
    # Only admins may host in this group, so no player succeeds the host.
    admins_only: bool = False
    # The host has gone and nobody could succeed him, so the next to take a seat does.
    seeks_host: bool = False
    # Who has left the group or blocked the bot, and so cannot succeed the host.
    absent: list[int] = field(default_factory=list)
    # Who was removed from the lobby, and stays out of this game.
    barred: list[int] = field(default_factory=list)
    people_dealt: int = 0
    own_pauses: int = 0
    # The seconds added without a vote, by stage.
    own_extensions: dict[str, float] = field(default_factory=dict)
    # Who took away the bot's right to write.
    muted_by: int | None = None


@dataclass
class Question:
    """A typed question to the Council, which the referee answers."""

    asker: Seat
    text: str
    readers: tuple[Seat, ...]
    answer: bool | None = None


@dataclass
class Table:
    id: str
    seed: str
    place: Place
    setup: Setup
    # An anonymous admin opens a lobby with no host.
    host: Person | None
    rights: Rights
    opened_at: float
    stage: Stage = Stage.LOBBY
    timetable: Timetable = field(default_factory=Timetable)
    referee: Person | None = None
    guests: list[Person] = field(default_factory=list)
    computer_guests: int = 0
    chairs: list[Chair] = field(default_factory=list)
    dealt: Game | None = None
    # Who has tapped this stage's Ready, Done or Sleep.
    finished: list[Seat] = field(default_factory=list)
    # Who is in the middle of a several-tap move, so that his menu is not redrawn under him.
    composing: list[Seat] = field(default_factory=list)
    # Who had no fair chance to answer in this phase, and is not punished for it.
    excused: list[Seat] = field(default_factory=list)
    # Whether any person has shown life today.
    stirred: bool = False
    moves_in_advance: list[tuple[Seat, Words]] = field(default_factory=list)
    motion: Motion | None = None
    motions_made: int = 0
    hosting: Hosting = field(default_factory=Hosting)
    questions: list[Question] = field(default_factory=list)
    # The referee's lines for the next report.
    narration: list[str] = field(default_factory=list)
    masks_used: int = 0
    ending: Ending | None = None
    ended_at: float | None = None

    @property
    def game(self) -> Game:
        assert self.dealt is not None, "the lobby has no game yet"
        return self.dealt

    @property
    def is_running(self) -> bool:
        return self.stage not in (Stage.LOBBY, Stage.OVER)

    @property
    def status(self) -> str:
        if self.ending:
            return self.ending
        if self.timetable.pause:
            return "paused"
        return "running" if self.is_running else "lobby"

    @property
    def period(self) -> tuple[Stage, Phase | None]:
        """Differs from one lobby, talk, ballot or night to the next."""
        return self.stage, self.dealt.phase if self.dealt else None

    @property
    def head_count(self) -> int:
        return len(self.guests) + self.computer_guests

    def seat_of(self, person: int | None) -> Seat | None:
        return next((seat for seat, sitter in self.sitters() if sitter.id == person), None)

    def sitters(self) -> Iterator[tuple[Seat, Person]]:
        return ((seat, chair.person) for seat, chair in enumerate(self.chairs) if chair.person)

    def living_sitters(self) -> list[tuple[Seat, Person]]:
        return [(seat, person) for seat, person in self.sitters() if self.is_alive(seat)]

    def is_alive(self, seat: Seat) -> bool:
        return self.game.players[seat].alive

    def former_sitters(self) -> Iterator[Person]:
        return (person for chair in self.chairs for person in chair.former)

    def has_sat(self, person: int) -> bool:
        return self.seat_of(person) is not None or any(
            former.id == person for former in self.former_sitters()
        )

    def people(self) -> Iterator[Person]:
        """Every mention of a person in this state."""
        yield from filter(None, (self.host, self.referee))
        yield from self.guests
        yield from (person for _, person in self.sitters())
        yield from self.former_sitters()

    def is_guest(self, person: int | None) -> bool:
        return any(guest.id == person for guest in self.guests)

    def is_referee(self, person: int | None) -> bool:
        return self.referee is not None and self.referee.id == person

    def is_host(self, person: int | None) -> bool:
        return self.host is not None and self.host.id == person

    def is_opener(self, person: int | None) -> bool:
        return person is not None and self.hosting.opener == person

    def has_dropped_out(self, person: int) -> bool:
        """Whether he is out of reach, or lost his seat in any way but by the game's own deaths."""
        if person in self.hosting.absent:
            return True
        if (seat := self.seat_of(person)) is None:
            return self.has_sat(person)
        departure = self.game.players[seat].departure
        return departure is not None and departure.cause in ("left", "absent")
