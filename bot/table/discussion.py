"""What a table stores of its talk with computer players. None of it was typed by a person."""

from dataclasses import dataclass, field

from engine import Seat, Words


@dataclass(frozen=True)
class Sentence:
    """One wording of an entry in `remarks.po`, with the players and the role that fill it."""

    key: str
    wording: int = 0
    player: Seat | None = None
    other: Seat | None = None
    role: str = ""


@dataclass(frozen=True)
class Remark:
    """A line that the bot words for a seat."""

    seat: Seat
    sentences: tuple[Sentence, ...]
    # A claim, a result or an answer, which a full ballot keeps longer than a reason for a vote.
    is_important: bool = False


@dataclass
class Discussion:
    # The statements that people have made on the day of this number, repeats too.
    day: int = 0
    said: list[tuple[Seat, Words]] = field(default_factory=list)
    # The latest wordings, as `key/number`, the oldest first.
    recent_wordings: list[str] = field(default_factory=list)
    # What computers have said while this ballot is open. It stands in the ballot's message.
    on_ballot: list[Remark] = field(default_factory=list)
    # People who have written under the open ballot, and may each get one answer there.
    awaiting_answer: list[Seat] = field(default_factory=list)
    # The mafia's victim for tonight, and a person's proposal that no computer has answered yet.
    victim: Seat | None = None
    proposed: Seat | None = None
