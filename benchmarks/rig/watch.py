"""How long one group's players wait, read from the calls that reach the stand-in."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.playground.stand_in.chats import Message
from bot.playground.stand_in.people import Tap
from bot.playground.stand_in.wire import Call
from bot.table.state import Stage, Table
from bot.table.timetable import Timer

SENDS = ("sendMessage", "sendPhoto", "sendDocument")
EDITS = ("editMessageText",)
REPORT, PROMPT, STEP, BALLOT = "report", "private prompt or result", "keyboard step", "ballot"
_REMINDERS = (Timer.REMIND, Timer.REMIND_SPEAK)


@dataclass
class Waits:
    """For each kind of wait: when each began, and its seconds."""

    by_kind: dict[str, list[tuple[float, float]]] = field(default_factory=lambda: defaultdict(list))

    def add(self, kind: str, began: float, ended: float) -> None:
        self.by_kind[kind].append((began, ended - began))

    def since(self, kind: str, start: float) -> list[float]:
        return [seconds for began, seconds in self.by_kind[kind] if began >= start]


class Watch:
    """Matches one group's taps and deadlines with the calls that answer them."""

    def __init__(self, waits: Waits) -> None:
        self._waits = waits
        self._table: Table | None = None
        # The instants from which new messages are owed: a stage's end, or a reminder.
        self._causes: set[float] = set()
        self._report_owed: float | None = None
        self._last_public_move = 0.0
        self._steps: dict[Message, Tap] = {}
        self._votes: list[Tap] = []

    def see(self, table: Table, now: float) -> None:
        """Call it with the stored state now and then, and before every new message."""
        old, self._table = self._table, table
        if old is None or old.id != table.id:
            return
        due = old.timetable.due
        if not old.timetable.hold:
            self._causes |= {due[name] for name in _REMINDERS if due.get(name, now + 1) <= now}
        if _stage_of(old) != _stage_of(table):
            deadline = old.timetable.deadline
            self._report_owed = deadline if deadline <= now else self._last_public_move
            self._causes = {self._report_owed}
            # The menus of a stage that is over are not redrawn.
            for tap in filter(_waits_for_a_page, self._steps.values()):
                self._waits.add(STEP, tap.at, max(self._report_owed, tap.at))
            self._steps.clear()

    def started(self, now: float) -> None:
        self._last_public_move = now

    def voted(self, tap: Tap) -> None:
        self._last_public_move = tap.at
        self._votes.append(tap)

    def stepped(self, tap: Tap) -> None:
        if not ((earlier := self._steps.get(tap.message)) and _waits_for_a_page(earlier)):
            self._steps[tap.message] = tap

    def sent(self, call: Call) -> None:
        assert call.chat
        if call.chat > 0:
            self._waits.add(PROMPT, max(at for at in self._causes if at <= call.at), call.at)
        elif self._report_owed is not None:
            self._waits.add(REPORT, self._report_owed, call.at)
            self._report_owed = None

    def edited(self, call: Call, message: Message) -> None:
        if (tap := self._steps.pop(message, None)) and _waits_for_a_page(tap):
            self._waits.add(STEP, tap.at, call.at)
        shown = set(_voters(message))
        for tap in [tap for tap in self._votes if tap.message is message]:
            # A closed ballot shows all that it ever will.
            if tap.person.name in shown or not message.keyboard:
                self._votes.remove(tap)
                if tap.person.name in shown:
                    self._waits.add(BALLOT, tap.at, call.at)


def _waits_for_a_page(tap: Tap) -> bool:
    """Only the menu's next page answers it, where a complete move is answered in words."""
    return not (tap.answer and tap.answer.text)


def _voters(ballot: Message) -> Iterable[str]:
    rows = (line.partition(": ")[2] for line in ballot.text.splitlines() if " · " in line)
    return (name for row in rows for name in row.split(", "))


def _stage_of(table: Table) -> tuple[Stage, object]:
    return table.stage, table.dealt and table.dealt.phase
