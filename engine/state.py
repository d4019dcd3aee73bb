"""Everything that a game remembers: plain data that can be saved and loaded at any point."""

from dataclasses import dataclass, field
from typing import Literal

Seat = int
Word = str | Seat
Words = tuple[Word, ...]
Side = Literal["town", "mafia", "maniac"]
Winner = Literal["town", "mafia", "maniac", "draw"]
Cause = Literal["executed", "killed", "absent", "left", "surrendered"]

# Statuses that both modes understand. A role may add kinds of its own.
SILENCED = "silenced"
NO_TOOL = "no_tool"
# Absence: he missed yesterday's vote (lenient); he sent nothing last night (strict).
WARNED = "warned"
IDLE = "idle"


@dataclass(frozen=True, slots=True)
class Phase:
    kind: Literal["day", "night"]
    number: int

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


@dataclass(frozen=True, slots=True)
class Options:
    absence: Literal["lenient", "strict", "off"] = "strict"
    must_speak: bool = False
    mafia: Literal["third", "quarter"] = "third"
    maniac: Literal["auto", "knife", "chemist"] = "auto"
    bonus: bool = True
    # Optional roles forced on or off; the others go by player count.
    roles: dict[str, bool] = field(default_factory=dict)
    # A person referees, so the Council also takes a question in free text.
    referee: bool = False


@dataclass(frozen=True, slots=True)
class Departure:
    phase: Phase
    cause: Cause


@dataclass(frozen=True, slots=True)
class Bonus:
    seat: Seat
    round: int


@dataclass(slots=True)
class Player:
    role: str
    dealt_role: str
    side: Side
    alive: bool = True
    departure: Departure | None = None
    # His role as the town was last shown it, and the roles that he was told in private.
    shown: str | None = None
    known: dict[Seat, str] = field(default_factory=dict)
    # He wrote in the group on the latest day; he sent a move or a pass in this phase.
    spoke: bool = False
    acted: bool = False
    misses: int = 0


@dataclass(slots=True)
class Move:
    """An accepted move. A later one in the same slot replaces it (G4)."""

    seat: Seat
    power: str
    slot: str
    words: Words
    targets: tuple[Seat, ...] = ()


@dataclass(frozen=True, slots=True)
class Status:
    """A passing fact about a player, which holds to the end of the turn `until`."""

    kind: str
    seat: Seat
    until: int


@dataclass(slots=True)
class Game:
    mode: str
    options: Options
    seed: str
    players: list[Player]
    phase: Phase
    living: tuple[Seat, ...]
    # Phases since the deal.
    turn: int = 0
    winner: Winner | None = None
    # R13: the day is over and only waits to be worked out.
    closed: bool = False
    # Who was alive when the phase began, and in which role.
    opening: dict[Seat, str] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    # The moves that were carried out, under the seats that carried them out.
    last_night: list[Move] = field(default_factory=list)
    statuses: list[Status] = field(default_factory=list)
    # How often each limited thing has been used.
    uses: dict[str, int] = field(default_factory=dict)
    bonus: Bonus | None = None
    speaking_waived: Phase | None = None

    @property
    def headcount(self) -> int:
        """The living as the rules count them: at the start of the phase."""
        return len(self.opening)

    @property
    def dealt_roles(self) -> list[str]:
        return [player.dealt_role for player in self.players]

    def can_move(self, seat: Seat) -> bool:
        return self.players[seat].alive and not (self.winner or self.closed)

    def living_of(self, side: Side) -> tuple[Seat, ...]:
        players = self.players
        return tuple([seat for seat in self.living if players[seat].side == side])

    def holder(self, role: str) -> Seat | None:
        """The living player in that role; the lowest seat if there are several."""
        for seat in self.living:
            if self.players[seat].role == role:
                return seat
        return None

    def move_in(self, seat: Seat, slot: str) -> Move | None:
        for move in self.moves:
            if move.seat == seat and move.slot == slot:
                return move
        return None

    def has(self, seat: Seat, kind: str) -> bool:
        for status in self.statuses:  # noqa: SIM110 (a generator is several times slower here)
            if status.seat == seat and status.kind == kind:
                return True
        return False

    def marked(self, kind: str) -> list[Seat]:
        """A seat for each status of that kind."""
        return [status.seat for status in self.statuses if status.kind == kind]

    def mark(self, seat: Seat, kind: str, phases: int) -> None:
        """Give a status for the rest of this phase and so many more."""
        self.statuses.append(Status(kind, seat, self.turn + phases))

    def unmark(self, seat: Seat, kind: str) -> None:
        self.statuses = [s for s in self.statuses if (s.seat, s.kind) != (seat, kind)]

    def forgive(self, seat: Seat, kind: str) -> None:
        """Let him send no move of that kind in this phase without a penalty."""
        self.mark(seat, f"forgiven {kind}", 0)

    def is_forgiven(self, seat: Seat, kind: str) -> bool:
        return self.has(seat, f"forgiven {kind}")

    def used(self, what: str, on: Seat | None = None) -> int:
        return self.uses.get(what if on is None else f"{what} {on}", 0)

    def use(self, what: str, on: Seat | None = None) -> None:
        self.uses[what if on is None else f"{what} {on}"] = self.used(what, on) + 1
