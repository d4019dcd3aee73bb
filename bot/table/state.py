"""Everything that is stored about one game."""

import html
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from bot.messages import Address, Keyboard
from bot.table.discussion import Discussion
from bot.table.names import group_label
from bot.table.own_setup import OwnSetup, Topic, Typing
from bot.table.referee_state import Passage, Refereeing
from bot.table.setup import Setup
from bot.table.timetable import Timetable
from engine import Event, Game, Phase, Seat, Words, current_step

Ending = Literal["finished", "stopped", "abandoned", "cancelled"]
Measure = Literal["kick", "next", "replace", "computer", "stop", "pause", "resume", "extend"]


class Stage(StrEnum):
    """Where a game stands. `bot.table.stages` says what ends each stage."""

    LOBBY = "lobby"
    TALK = "talk"
    BALLOT = "ballot"
    # Any other step of a phase, such as a trial. `Table.stage_name` says which.
    STEP = "step"
    NIGHT = "night"
    # Moves are closed, and the report waits for the referees.
    HELD = "held"
    OVER = "over"


@dataclass
class Person:
    """A Telegram user at the table: his id, and his name as the game shows it."""

    id: int
    name: str
    # His own choice; without one he reads the game's language.
    language: str | None = None
    # Kept while the game is open, so that a mention can name him.
    username: str | None = None


@dataclass(frozen=True)
class Place:
    """The group, or the topic of a group, in which a game is played."""

    address: Address
    title: str
    username: str | None = None
    topic_name: str | None = None

    @property
    def label(self) -> str:
        """The group's title, with the topic's name if there is one."""
        topic = self.address.topic
        return f"{self.title} › {self.topic_name or topic}" if topic else self.title

    def label_among(self, places: Iterable["Place"]) -> str:
        """Its label, numbered if another of these places has the same."""
        others = ((place.label, place.address.chat) for place in places)
        return group_label(self.label, self.address.chat, others)


@dataclass(frozen=True)
class Rights:
    """What the bot may do in the group."""

    sees: bool = True
    deletes: bool = True


@dataclass(frozen=True)
class EarlierLabel:
    """A label that a seat had until it changed hands."""

    text: str
    # How many of the seat's `former` people had left it by then.
    people_gone: int


@dataclass(frozen=True)
class Tenure:
    """One of a seat's labels, and the people who played under it. A computer's has none."""

    label: str
    people: list[Person]


@dataclass
class Chair:
    """Who sits in a seat and under which name: `label` is a name or a mask.

    `person` is None for a computer and for a vacant seat. `former` sat here before.
    """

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
    earlier_labels: list[EarlierLabel] = field(default_factory=list)
    # The role whose card he was last sent, once that is not the one that was dealt.
    carded_role: str | None = None
    # He is dead, and has asked to hear no more of the game. The seat and its result stay his.
    has_gone: bool = False

    @property
    def is_vacant(self) -> bool:
        """Whether its player has left, and nobody has taken over."""
        return not (self.person or self.computer)

    @property
    def people(self) -> list[Person]:
        """All who have sat here, in their order."""
        return [*self.former, *filter(None, [self.person])]

    @property
    def tenures(self) -> list[Tenure]:
        """From the deal until now."""
        labels = [*(earlier.text for earlier in self.earlier_labels), self.label]
        ends = [0, *(earlier.people_gone for earlier in self.earlier_labels), None]
        return [Tenure(label, self.people[ends[n] : ends[n + 1]]) for n, label in enumerate(labels)]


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
    # Who is out of a masked game, and has chosen to be free for others at the risk of his mask.
    released: list[int] = field(default_factory=list)
    own_pauses: int = 0
    # The seconds added without a vote, by stage.
    own_extensions: dict[str, float] = field(default_factory=dict)
    # Who took away the bot's right to write.
    muted_by: int | None = None
    # The message from which a player was last chosen for a warning. It counts once.
    warning_menu: int | None = None
    # By person, the part of the set-up that he has been asked to type.
    typing: dict[int, Typing] = field(default_factory=dict)
    # The topic in which `/topic` was last sent.
    offered_topic: Topic | None = None


@dataclass
class Countdown:
    """The part of a group message that quotes a deadline of this stage, as it now stands."""

    number: int
    html: str
    keyboard: Keyboard


@dataclass
class Question:
    """A typed question to the Council, which the referee answers."""

    asker: Seat
    text: str
    readers: tuple[Seat, ...]
    answer: bool | None = None


@dataclass
class Table:
    """One game with its people and its clock, from the lobby to the end.

    Attributes:
        id: the game's id, as in `mafia-bot games` and in its buttons.
        seed: the secret from which the deal and every chance follow.
        place: the group and topic.
        setup: the mode, the pace and the group's settings, fixed at the deal.
        host: who runs the game; None if an anonymous admin opened it.
        rights: what the bot may do in the group.
        stage: the lobby, a part of a day or night, or over.
        timetable: the pending timers; `timetable.deadline` is the end of the stage.
        guests: the people in the lobby. At the deal they move to `chairs`.
        chairs: by seat, who sits there.
        dealt: the engine's game; None in the lobby.
        ending: how it ended, once it has.
    """

    id: str
    seed: str
    place: Place
    setup: Setup
    host: Person | None
    rights: Rights
    opened_at: float
    stage: Stage = Stage.LOBBY
    timetable: Timetable = field(default_factory=Timetable)
    # The first of the `referees`, and the others.
    referee: Person | None = None
    co_referees: list[Person] = field(default_factory=list)
    # Who has asked to be a referee, and waits for an answer.
    applicants: list[Person] = field(default_factory=list)
    refereeing: Refereeing = field(default_factory=Refereeing)
    guests: list[Person] = field(default_factory=list)
    computer_guests: int = 0
    # People's messages since the lobby was last posted, counted until they have buried it.
    lobby_buried_by: int = 0
    had_last_call: bool = False
    chairs: list[Chair] = field(default_factory=list)
    dealt: Game | None = None
    # Who has tapped this stage's Ready, Done or Sleep.
    finished: list[Seat] = field(default_factory=list)
    # Who is in the middle of a several-tap move, so that his menu is not redrawn under him.
    composing: list[Seat] = field(default_factory=list)
    # Final votes that wait for their second tap.
    unconfirmed_votes: dict[Seat, Words] = field(default_factory=dict)
    # Who had no fair chance to answer in this phase, and is not punished for it.
    excused: list[Seat] = field(default_factory=list)
    # Whether any person has shown life today.
    stirred: bool = False
    moves_in_advance: list[tuple[Seat, Words]] = field(default_factory=list)
    motion: Motion | None = None
    motions_made: int = 0
    countdowns: list[Countdown] = field(default_factory=list)
    countdowns_made: int = 0
    hosting: Hosting = field(default_factory=Hosting)
    questions: list[Question] = field(default_factory=list)
    # Plain lines for the next report, in games that were stored with them. See `story_so_far`.
    narration: list[str] = field(default_factory=list)
    # The public outcome of the previous step, which heads the open step's panel.
    step_news: list[Event] = field(default_factory=list)
    discussion: Discussion = field(default_factory=Discussion)
    masks_used: int = 0
    ending: Ending | None = None
    ended_at: float | None = None
    # What the host has chosen for this game. Its settings have gone into `setup`.
    own: OwnSetup = field(default_factory=OwnSetup)
    # Further topics, by the uses that `bot.table.topics` names.
    topics: dict[str, Topic] = field(default_factory=dict)

    @property
    def game(self) -> Game:
        """The engine's game. There is none in the lobby."""
        assert self.dealt is not None, "the lobby has no game yet"
        return self.dealt

    @property
    def is_running(self) -> bool:
        """Whether the cards are dealt and the game is not over."""
        return self.stage not in (Stage.LOBBY, Stage.OVER)

    @property
    def status(self) -> str:
        """`lobby`, `running`, `paused`, or the game's `ending`."""
        if self.ending:
            return self.ending
        if self.timetable.pause:
            return "paused"
        return "running" if self.is_running else "lobby"

    @property
    def stage_name(self) -> str:
        """The stage, or for `Stage.STEP` the id of the engine's step."""
        return current_step(self.game) if self.stage == Stage.STEP else self.stage

    @property
    def period(self) -> tuple[str, Phase | None]:
        """The stage's name and its phase, which together never come twice in a game."""
        return self.stage_name, self.dealt.phase if self.dealt else None

    @property
    def has_ballot(self) -> bool:
        """Whether the group has an open panel for the ballot, or for a later step."""
        return self.stage in (Stage.BALLOT, Stage.STEP)

    @property
    def has_computers(self) -> bool:
        """Whether a computer has a seat, dead or alive."""
        return any(chair.computer for chair in self.chairs)

    @property
    def is_night(self) -> bool:
        """Whether the game is running and in any step of a night."""
        return self.is_running and self.game.phase.kind == "night"

    @property
    def referees(self) -> list[Person]:
        """All who referee the game, with equal powers."""
        return [self.referee, *self.co_referees] if self.referee else []

    @referees.setter
    def referees(self, people: list[Person]) -> None:
        self.referee, self.co_referees = next(iter(people), None), people[1:]

    @property
    def story_so_far(self) -> tuple[Passage, ...]:
        """What the referees have written for the next report."""
        plain = (Passage(f"<i>{html.escape(line)}</i>") for line in self.narration)
        return (*plain, *self.refereeing.story)

    @property
    def head_count(self) -> int:
        """The people and computers in the lobby."""
        return len(self.guests) + self.computer_guests

    def seat_of(self, person: int | None) -> Seat | None:
        """The seat of the person with that id, if he has one now."""
        return next((seat for seat, sitter in self.sitters() if sitter.id == person), None)

    def sitters(self) -> Iterator[tuple[Seat, Person]]:
        """Each seat that a person holds, dead or alive, with that person."""
        return ((seat, chair.person) for seat, chair in enumerate(self.chairs) if chair.person)

    def living_sitters(self) -> list[tuple[Seat, Person]]:
        """The `sitters` who are still in the game."""
        return [(seat, person) for seat, person in self.sitters() if self.is_alive(seat)]

    def is_alive(self, seat: Seat) -> bool:
        """Whether that seat is still in the game."""
        return self.game.players[seat].alive

    def former_sitters(self) -> Iterator[Person]:
        """Those who had a seat and have given it up or been replaced."""
        return (person for chair in self.chairs for person in chair.former)

    def has_sat(self, person: int) -> bool:
        """Whether that person has, or has had, a seat."""
        return self.seat_of(person) is not None or any(
            former.id == person for former in self.former_sitters()
        )

    def people(self) -> Iterator[Person]:
        """Every mention of a person in this state."""
        yield from filter(None, (self.host, *self.referees))
        yield from self.guests
        yield from (person for _, person in self.sitters())
        yield from self.former_sitters()

    def is_guest(self, person: int | None) -> bool:
        """Whether that person waits in the lobby."""
        return any(guest.id == person for guest in self.guests)

    def is_referee(self, person: int | None) -> bool:
        """Whether that person referees the game."""
        return any(referee.id == person for referee in self.referees)

    def is_host(self, person: int | None) -> bool:
        """Whether that person is the host."""
        return self.host is not None and self.host.id == person

    def has_hosts_powers(self, person: int | None) -> bool:
        """Whether that person is the host or a referee."""
        return self.is_host(person) or self.is_referee(person)

    def is_opener(self, person: int | None) -> bool:
        """Whether that person opened the lobby."""
        return person is not None and self.hosting.opener == person

    def has_dropped_out(self, person: int) -> bool:
        """Whether he is out of reach, or lost his seat in any way but by the game's own deaths."""
        if person in self.hosting.absent:
            return True
        if (seat := self.seat_of(person)) is None:
            return self.has_sat(person)
        departure = self.game.players[seat].departure
        return departure is not None and departure.cause in ("left", "absent")
