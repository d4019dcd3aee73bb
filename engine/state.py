"""Everything that a game remembers: plain data that can be saved and loaded at any point."""

from dataclasses import dataclass, field, replace
from typing import Final, Literal, Self

Seat = int
"""A place at the table, counted from 0. The engine knows players by nothing else."""
Word = str | Seat
"""One part of a move: a keyword such as `kill`, or the seat that it names."""
Words = tuple[Word, ...]
"""A move, whole or begun, with its verb first: `("kill", 3)`."""
Side = str
"""The id of a side: `town`, `mafia`, `maniac`, or one that a mode adds."""
Winner = str
"""The side that has won a game, or `DRAW`."""
PhaseKind = Literal["day", "night"]
Cause = Literal["executed", "killed", "absent", "left", "surrendered"]
OptionValue = bool | str
"""What an option may be set to."""

DRAW: Final = "draw"
"""The `Winner` of a game that no side has won (G8)."""
BALLOT: Final = "ballot"
"""The id of every day's first step."""
NIGHT: Final = "night"
"""The id of every night's first step."""

# Statuses that all modes understand. A mode or a role may add kinds of its own.
SILENCED = "silenced"
"""The status of a player who has no vote today, and the kind of the event that announces it."""
# He may not write in the group either. It too is the kind of the event that announces it.
MUTED = "muted"
# He missed yesterday's vote under lenient absence.
WARNED = "warned"
# By a ruling: he owes nothing in this phase; he has a vote against him; his vote is not final.
EXCUSED = "excused"
FINED = "fined"
MAY_REVOTE = "may revote"


@dataclass(frozen=True, slots=True)
class Phase:
    """A day or a night.

    Attributes:
        kind: `day` or `night`.
        number: counted from 1 for each kind.
    """

    kind: PhaseKind
    number: int

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


@dataclass(frozen=True, slots=True)
class Options:
    """What the host chose for one game. `Mode.make_options` builds it from names and values.

    Attributes:
        absence: what follows a missed vote: the mode's penalties, a warning first, or nothing.
        must_speak: whether a player has to write in the group by day.
        mafia: the mafia's share of the players.
        maniac: the classic Maniac's weapon.
        bonus: whether a classic game has the Bonus.
        roles: optional roles forced on or off; the others go by player count.
        referee: a person referees, so a move may come with a question in free text.
        extra: a mode's options that have no field here, by name; see `Option.of`.
    """

    absence: Literal["lenient", "strict", "off"] = "strict"
    must_speak: bool = False
    mafia: Literal["third", "quarter"] = "third"
    maniac: Literal["auto", "knife", "chemist"] = "auto"
    bonus: bool = True
    roles: dict[str, bool] = field(default_factory=dict)
    referee: bool = False
    extra: dict[str, OptionValue] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Departure:
    """When and why a player left the game.

    Attributes:
        phase: the phase in which he left.
        cause: `executed`, `killed`, `absent`, `left` (G16) or `surrendered` (G12).
    """

    phase: Phase
    cause: Cause


@dataclass(frozen=True, slots=True)
class Bonus:
    """One player's secret luck (C12).

    Attributes:
        seat: who has it.
        round: the number of the day and the night in which it can save him.
    """

    seat: Seat
    round: int


@dataclass(slots=True)
class Player:
    """What the rules know of one seat.

    Attributes:
        role: the id of the role that he holds now.
        dealt_role: the id of the role that he was dealt.
        side: the side of `role`.
        alive: whether he is still in the game.
        departure: when and why he left, if he has.
        shown: his role as the town was last shown it.
        known: the roles that he was told in private, by seat.
        spoke: he wrote in the group on the latest day, or need not have.
        acted: he sent a move or a pass in this phase, or need not have.
        misses: the misses that the mode's penalties have counted against him.
    """

    role: str
    dealt_role: str
    side: Side
    alive: bool = True
    departure: Departure | None = None
    shown: str | None = None
    known: dict[Seat, str] = field(default_factory=dict)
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
    """The whole state of a game, secrets included. Only the engine's commands change it.

    Attributes:
        mode: the id of its mode.
        options: what the host chose.
        seed: the secret from which the deal and every chance follow.
        players: by seat.
        phase: the phase in play, or the last one.
        living: the seats that are still in the game, in order.
        turn: how many phases have passed since the deal.
        winner: None while the game goes on.
        closed: the step is over before its time, takes no more moves and waits for `end_step`.
        opening: who was alive when the phase began, and in which role.
        moves: the standing moves of the step in play.
        last_night: the moves that were carried out, under the seats that carried them out.
        statuses: passing facts about players.
        uses: how often each limited thing has been used.
        bonus: the Bonus, in a game that has one.
        speaking_waived: the phase in which `must_speak` was switched off.
        step: the id of the step in play; None in a phase's first. See `current_step`.
        subject: the seat that the phase's later steps are about.
        hand_picked: the host chose who got some role, or the Bonus.
        unrated: a hand-picked deal, a silence or a fine keeps it out of the ratings (G24).
    """

    mode: str
    options: Options
    seed: str
    players: list[Player]
    phase: Phase
    living: tuple[Seat, ...]
    turn: int = 0
    winner: Winner | None = None
    closed: bool = False
    opening: dict[Seat, str] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    last_night: list[Move] = field(default_factory=list)
    statuses: list[Status] = field(default_factory=list)
    uses: dict[str, int] = field(default_factory=dict)
    bonus: Bonus | None = None
    speaking_waived: Phase | None = None
    step: str | None = None
    subject: Seat | None = None
    hand_picked: bool = False
    unrated: bool = False

    @property
    def headcount(self) -> int:
        """The living as the rules count them: at the start of the phase."""
        return len(self.opening)

    @property
    def dealt_roles(self) -> list[str]:
        return [player.dealt_role for player in self.players]

    def copy(self) -> Self:
        """A game to try commands on. It shares only what no command changes, for speed."""
        return replace(
            self,
            players=[replace(player, known=player.known.copy()) for player in self.players],
            opening=self.opening.copy(),
            moves=self.moves.copy(),
            last_night=self.last_night.copy(),
            statuses=self.statuses.copy(),
            uses=self.uses.copy(),
        )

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
        statuses = self.statuses
        return [status.seat for status in statuses if status.kind == kind] if statuses else []

    def mark(self, seat: Seat, kind: str, phases: int) -> None:
        """Give a status for the rest of this phase and so many more."""
        self.statuses.append(Status(kind, seat, self.turn + phases))

    def unmark(self, seat: Seat, kind: str) -> None:
        self.statuses = [s for s in self.statuses if (s.seat, s.kind) != (seat, kind)]

    def forgive(self, seat: Seat, kind: str) -> None:
        """Let him send no move of that kind in this phase without a penalty."""
        self.mark(seat, f"forgiven {kind}", 0)

    def is_forgiven(self, seat: Seat, kind: str) -> bool:
        return self.has(seat, f"forgiven {kind}") or self.has(seat, EXCUSED)

    def used(self, what: str, on: Seat | None = None) -> int:
        return self.uses.get(what if on is None else f"{what} {on}", 0)

    def used_on(self, what: str, times: int) -> list[Seat]:
        """The living on whom that has been used at least so many times."""
        often = [name.rpartition(" ") for name, count in self.uses.items() if count >= times]
        if not often:
            return []
        seats = [int(seat) for thing, _, seat in often if thing == what]
        return [seat for seat in self.living if seat in seats]

    def use(self, what: str, on: Seat | None = None) -> None:
        self.uses[what if on is None else f"{what} {on}"] = self.used(what, on) + 1


def current_step(game: Game) -> str:
    """The id of the step in play: `ballot`, `night`, or a later one of the mode's own."""
    return game.step or (BALLOT if game.phase.kind == "day" else NIGHT)
