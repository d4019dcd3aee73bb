"""One command's view of the table: the state, the time, and what comes of it.

A command is a plain function of a `CommandContext`. It checks first and changes afterwards, so a
refusal leaves the table as it was.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.table.notices import ActionButton, Notice, Say, ShowBallot, ShowLobby
from bot.table.phrases import Phrase, Refusal
from bot.table.state import Person, Stage, Table
from bot.table.timetable import LONGEST_UNSEEN, Timer
from engine import Event, Seat


@dataclass(frozen=True)
class Actor:
    """Whoever gives a command. An anonymous admin has no id."""

    id: int | None
    is_admin: bool = False


@dataclass
class CommandContext:
    table: Table
    now: float
    # The game's earlier events; only computer players are given them.
    history: Sequence[Event] = ()
    events: list[Event] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    # Lines to keep for a replacement: the link, the speaker's label and the text.
    link_lines: list[tuple[str, str, str]] = field(default_factory=list)

    def show(self, *notices: Notice) -> None:
        self.notices.extend(notices)
        table = self.table
        has_panel = table.stage in (Stage.LOBBY, Stage.BALLOT)
        if has_panel and any(isinstance(notice, ShowLobby | ShowBallot) for notice in notices):
            table.timetable.due[Timer.LOOK] = self._next_look()

    def _next_look(self) -> float:
        """Each look costs a message, so a long live ballot gets half as many until its end."""
        table = self.table
        gap = LONGEST_UNSEEN[table.setup.pace]
        is_live_ballot = table.setup.is_live and table.stage == Stage.BALLOT
        has_time = is_live_ballot and table.timetable.deadline - self.now > 3 * gap
        return self.now + (2 * gap if has_time else gap)

    def announce(self, phrase: Phrase, *actions: ActionButton) -> None:
        self.show(Say(phrase, None, actions))

    def tell(self, reader: Person | None, phrase: Phrase, *actions: ActionButton) -> None:
        """Computers and vacant seats have nobody to tell."""
        if reader:
            self.show(Say(phrase, reader, actions))

    def tell_referees(self, phrase: Phrase, *actions: ActionButton) -> None:
        for referee in self.table.referees:
            self.tell(referee, phrase, *actions)

    def require_referee(self, person: int | None) -> Person:
        self.require_open()
        for referee in self.table.referees:
            if referee.id == person:
                return referee
        raise Refusal("not_a_referee")

    def require_host(self, actor: Actor) -> None:
        if not (actor.is_admin or self.table.has_hosts_powers(actor.id)):
            raise Refusal("host_only")

    def require_open(self) -> None:
        if self.table.stage == Stage.OVER:
            raise Refusal("game_over")

    def require_lobby(self) -> None:
        self.require_open()
        if self.table.stage != Stage.LOBBY:
            raise Refusal("already_started")

    def require_running(self) -> None:
        self.require_open()
        if self.table.stage == Stage.LOBBY:
            raise Refusal("not_started")

    def require_ticking(self) -> None:
        self.require_running()
        if self.table.timetable.pause:
            raise Refusal("paused")

    def require_moves_open(self) -> None:
        self.require_ticking()
        if self.table.stage == Stage.HELD:
            raise Refusal("moves_closed")

    def seat_of(self, person: int | None) -> Seat:
        self.require_running()
        seat = self.table.seat_of(person)
        if seat is None:
            raise Refusal("not_playing")
        return seat

    def living_seat_of(self, person: int | None) -> Seat:
        seat = self.seat_of(person)
        if not self.table.is_alive(seat):
            raise Refusal("dead")
        return seat

    def require_living(self, seat: Seat) -> None:
        self.require_running()
        if seat not in self.table.game.living:
            raise Refusal("target_gone")
