"""What a table keeps for its referees while the game is open."""

from dataclasses import dataclass, field

from bot.table.own_setup import Casting
from engine import Phase, Seat, Words

# The addressee that is the next report, and the one that has the bot ask before it sends.
STORY, UNDECIDED = "story", ""


@dataclass(frozen=True)
class Passage:
    """One message that a referee has written: Telegram's HTML, and perhaps a photo's file id."""

    html: str
    photo: str | None = None
    # The referee and his message, whose edits it follows.
    source: tuple[int, int] | None = None


@dataclass
class Refereeing:
    """Their story, whom each is writing to, and the report that waits for them."""

    # It opens the next report.
    story: list[Passage] = field(default_factory=list)
    # By referee, where his next message goes, as `narration.write` names it.
    writing_to: dict[int, str] = field(default_factory=dict)
    # Since when the report has waited, and whether the stage that closed had a ballot.
    held_since: float | None = None
    held_ballot: bool = False
    # The seconds by which that wait was extended.
    held_longer: float = 0.0
    # Who has quit while the report waited, and leaves once it is out.
    quitting: list[int] = field(default_factory=list)
    # Excuses that take effect when their phase opens.
    excuses: list[tuple[Seat, Phase]] = field(default_factory=list)
    # The moves that they have entered in a player's name.
    entered: list[tuple[Phase, Seat, Words]] = field(default_factory=list)
    # Who has refereed this game or seen its casting, and so knows too much for a seat.
    former: list[int] = field(default_factory=list)
    # Until the deal.
    casting: Casting = field(default_factory=Casting)
