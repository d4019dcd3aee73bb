"""Sorting one chat's letters into the calls that they need. Nothing here does I/O."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from bot.messages import Address, Content, Deletion, Edit, Outgoing, Panel, Priority
from bot.storage.mailboxes import Letter, Mailbox, Shown
from bot.storage.outbox import Burial

MAX_PARKED_SECONDS = 86400
MAX_DELETIONS = 100


class Action(Enum):
    SEND = auto()
    EDIT = auto()
    DELETE = auto()
    # A panel's content stays as it is, but it is pinned, closed or no longer awaited.
    ADJUST = auto()


@dataclass(frozen=True, slots=True)
class Errand:
    """One call, and the letters that it settles."""

    action: Action
    letters: tuple[Letter, ...]
    message: Outgoing
    priority: Priority
    # The panel that it changes, if that is in the chat already.
    shown: Shown | None = None
    not_before: float = 0

    @property
    def to(self) -> Address:
        return self.letters[0].to

    @property
    def is_free(self) -> bool:
        """It spends none of Telegram's allowance."""
        return self.action in (Action.DELETE, Action.ADJUST)

    @property
    def was_parked(self) -> bool:
        return any(letter.parked_until is not None for letter in self.letters)


@dataclass(slots=True)
class Sorted:
    # New messages, in order.
    line: list[Errand] = field(default_factory=list)
    # Changes to messages that are there already.
    changes: list[Errand] = field(default_factory=list)
    # Letters that need no call.
    spent: list[Letter] = field(default_factory=list)
    # The addresses at which the bot may not write, and when it tries each again.
    parked: dict[Address, float] = field(default_factory=dict)


class Sorter:
    def __init__(
        self, box: Mailbox, known: dict[int, Content], burial_seconds: float, now: float
    ) -> None:
        """`known` is what the chat's messages are certain to say."""
        self._box = box
        self._known = known
        self._burial_seconds = burial_seconds
        self._now = now
        self._mail = Sorted()

    def sort(self) -> Sorted:
        panels: defaultdict[str, list[tuple[Letter, Panel]]] = defaultdict(list)
        burials: defaultdict[str, list[Letter]] = defaultdict(list)
        edits: defaultdict[int, list[tuple[Letter, Edit]]] = defaultdict(list)
        deletions: list[tuple[Letter, Deletion]] = []
        for letter in self._box.letters:
            match message := None if self._has_expired(letter) else letter.message:
                case None:
                    self._mail.spent.append(letter)
                    continue
                case Panel():
                    panels[message.key].append((letter, message))
                case Burial():
                    burials[message.key].append(letter)
                case Edit():
                    edits[message.message].append((letter, message))
                case Deletion():
                    deletions.append((letter, message))
                case _:
                    errand = Errand(Action.SEND, (letter,), message, message.priority)
                    self._mail.line.append(errand)
            if letter.parked_until is not None:
                self._mail.parked[letter.to] = letter.parked_until
        for key, versions in panels.items():
            self._sort_panel(key, versions)
        for key, letters in burials.items():
            self._sort_burial(key, letters, is_changing=key in panels)
        for rewrites in edits.values():
            self._sort_edit(rewrites)
        if deletions:
            batch = tuple(letter for letter, _ in deletions[:MAX_DELETIONS])
            self._mail.changes.append(Errand(Action.DELETE, batch, deletions[0][1], Priority.CHAT))
        self._mail.line.sort(key=lambda errand: errand.letters[0].id)
        self._mail.changes.sort(key=lambda errand: (errand.priority, errand.letters[0].id))
        return self._mail

    def _has_expired(self, letter: Letter) -> bool:
        return letter.parked_until is not None and self._now > letter.queued_at + MAX_PARKED_SECONDS

    def _sort_panel(self, key: str, versions: list[tuple[Letter, Panel]]) -> None:
        # A key may be used again after its closing, and that is another message.
        end = next((n for n, (_, panel) in enumerate(versions, 1) if panel.closing), len(versions))
        versions, later = versions[:end], versions[end:]
        shown, newest = self._box.panels.get(key), versions[-1][1]
        if shown is None and newest.closing:
            self._mail.spent += [letter for letter, _ in versions]
            if later:
                self._sort_panel(key, later)
            return

        letters = self._drop_superseded(versions)
        priority = min(panel.priority for _, panel in versions)
        is_awaited = any(letter.holds_clock for letter in letters)
        if shown is None:
            errand = Errand(Action.SEND, letters, newest, min(priority, Priority.PROMPT))
            self._mail.line.append(errand)
        elif any(panel.to_foot for _, panel in versions):
            priority = priority if is_awaited else max(priority, Priority.REPLY)
            self._mail.line.append(Errand(Action.SEND, letters, newest, priority, shown))
        else:
            unchanged = self._known.get(shown.message) == newest.content and not newest.doubted
            if not (letters[0].to.is_private or is_awaited):
                priority = Priority.REPLY if newest.closing else Priority.COSMETIC
            action = Action.ADJUST if unchanged else Action.EDIT
            errand = Errand(action, letters, newest, priority, shown)
            if later:
                self._mail.line.append(replace(errand, priority=Priority.PROMPT))
            elif unchanged and _flags(newest) == _flags(shown.panel):
                self._mail.spent += letters
            else:
                self._mail.changes.append(errand)

    def _drop_superseded(self, versions: list[tuple[Letter, Panel]]) -> tuple[Letter, ...]:
        """The first version holds the place in the line, and the last has the content."""
        kept, needed = [], set()
        for letter, panel in versions:
            asks = (panel.to_foot, panel.holds_clock, panel.priority)
            if asks not in needed or letter is versions[-1][0]:
                kept.append(letter)
                needed.add(asks)
            else:
                self._mail.spent.append(letter)
        return tuple(kept)

    def _sort_burial(self, key: str, letters: list[Letter], *, is_changing: bool) -> None:
        shown = self._box.panels.get(key)
        # Each burial names the message that it buried, which may have gone to the foot since.
        current = [
            letter
            for letter in letters
            if shown and shown.panel.awaited and _buried_message(letter) == shown.message
        ]
        self._mail.spent += [letter for letter in letters if letter not in current[:1]]
        if shown and current and not is_changing:
            due = current[0].queued_at + self._burial_seconds
            errand = Errand(Action.SEND, (current[0],), shown.panel, Priority.CHAT, shown, due)
            self._mail.changes.append(errand)

    def _sort_edit(self, versions: list[tuple[Letter, Edit]]) -> None:
        letters, newest = tuple(letter for letter, _ in versions), versions[-1][1]
        if self._known.get(newest.message) == newest.content:
            self._mail.spent += letters
            return
        shown = next((s for s in self._box.panels.values() if s.message == newest.message), None)
        priority = max(newest.priority, Priority.REPLY)
        self._mail.changes.append(Errand(Action.EDIT, letters, newest, priority, shown))


def _flags(panel: Panel) -> tuple[bool, ...]:
    return panel.pinned, panel.awaited, panel.closing


def _buried_message(letter: Letter) -> int | None:
    return letter.message.message if isinstance(letter.message, Burial) else None
