"""Sorting one chat's rows into the calls that they need. Nothing here does I/O."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from bot.messages import Address, Content, Deletion, Edit, Outgoing, Panel, Priority
from bot.storage.outbox import Repost
from bot.storage.outbox_rows import ChatOutbox, OutboxRow, ShownPanel

MAX_PARKED_SECONDS = 86400
MAX_DELETIONS = 100


class CallKind(Enum):
    SEND = auto()
    EDIT = auto()
    DELETE = auto()
    # A panel's content stays as it is, but it is pinned, closed or no longer awaited.
    ADJUST = auto()


@dataclass(frozen=True, slots=True)
class PlannedCall:
    """One call, and the rows that it settles."""

    kind: CallKind
    rows: tuple[OutboxRow, ...]
    message: Outgoing
    priority: Priority
    # The panel that it changes, if that is in the chat already.
    shown: ShownPanel | None = None
    not_before: float = 0

    @property
    def to(self) -> Address:
        return self.rows[0].to

    @property
    def is_free(self) -> bool:
        """It spends none of Telegram's allowance."""
        return self.kind in (CallKind.DELETE, CallKind.ADJUST)

    @property
    def was_parked(self) -> bool:
        return any(row.parked_until is not None for row in self.rows)


@dataclass(slots=True)
class Plan:
    # New messages, in order.
    line: list[PlannedCall] = field(default_factory=list)
    # Changes to messages that are there already.
    changes: list[PlannedCall] = field(default_factory=list)
    # Letters that need no call.
    spent: list[OutboxRow] = field(default_factory=list)
    # The addresses at which the bot may not write, and when it tries each again.
    parked: dict[Address, float] = field(default_factory=dict)


class CallPlanner:
    def __init__(
        self, box: ChatOutbox, known: dict[int, Content], repost_seconds: float, now: float
    ) -> None:
        """`known` is what the chat's messages are certain to say."""
        self._box = box
        self._known = known
        self._repost_seconds = repost_seconds
        self._now = now
        self._plan = Plan()

    def sort(self) -> Plan:
        panels: defaultdict[str, list[tuple[OutboxRow, Panel]]] = defaultdict(list)
        reposts: defaultdict[str, list[OutboxRow]] = defaultdict(list)
        edits: defaultdict[int, list[tuple[OutboxRow, Edit]]] = defaultdict(list)
        deletions: list[tuple[OutboxRow, Deletion]] = []
        for row in self._box.rows:
            match message := None if self._has_expired(row) else row.message:
                case None:
                    self._plan.spent.append(row)
                    continue
                case Panel():
                    panels[message.key].append((row, message))
                case Repost():
                    reposts[message.key].append(row)
                case Edit():
                    edits[message.message].append((row, message))
                case Deletion():
                    deletions.append((row, message))
                case _:
                    call = PlannedCall(CallKind.SEND, (row,), message, message.priority)
                    self._plan.line.append(call)
            if row.parked_until is not None:
                self._plan.parked[row.to] = row.parked_until
        for key, versions in panels.items():
            self._sort_panel(key, versions)
        for key, rows in reposts.items():
            self._sort_repost(key, rows, is_changing=key in panels)
        for rewrites in edits.values():
            self._sort_edit(rewrites)
        if deletions:
            batch = tuple(row for row, _ in deletions[:MAX_DELETIONS])
            self._plan.changes.append(
                PlannedCall(CallKind.DELETE, batch, deletions[0][1], Priority.CHAT)
            )
        self._plan.line.sort(key=lambda call: call.rows[0].id)
        self._plan.changes.sort(key=lambda call: (call.priority, call.rows[0].id))
        return self._plan

    def _has_expired(self, row: OutboxRow) -> bool:
        return row.parked_until is not None and self._now > row.queued_at + MAX_PARKED_SECONDS

    def _sort_panel(self, key: str, versions: list[tuple[OutboxRow, Panel]]) -> None:
        # A key may be used again after its closing, and that is another message.
        end = next((n for n, (_, panel) in enumerate(versions, 1) if panel.closing), len(versions))
        versions, later = versions[:end], versions[end:]
        shown, newest = self._box.panels.get(key), versions[-1][1]
        if shown is None and newest.closing:
            self._plan.spent += [row for row, _ in versions]
            if later:
                self._sort_panel(key, later)
            return

        rows = self._drop_superseded(versions)
        priority = min(panel.priority for _, panel in versions)
        is_awaited = any(row.holds_clock for row in rows)
        if shown is None:
            call = PlannedCall(CallKind.SEND, rows, newest, min(priority, Priority.PROMPT))
            self._plan.line.append(call)
        elif any(panel.to_foot for _, panel in versions):
            priority = priority if is_awaited else max(priority, Priority.REPLY)
            self._plan.line.append(PlannedCall(CallKind.SEND, rows, newest, priority, shown))
        else:
            unchanged = self._known.get(shown.message) == newest.content and not newest.doubted
            if not (rows[0].to.is_private or is_awaited):
                priority = Priority.REPLY if newest.closing else Priority.COSMETIC
            kind = CallKind.ADJUST if unchanged else CallKind.EDIT
            call = PlannedCall(kind, rows, newest, priority, shown)
            if later:
                self._plan.line.append(replace(call, priority=Priority.PROMPT))
            elif unchanged and _flags(newest) == _flags(shown.panel):
                self._plan.spent += rows
            else:
                self._plan.changes.append(call)

    def _drop_superseded(self, versions: list[tuple[OutboxRow, Panel]]) -> tuple[OutboxRow, ...]:
        """The first version holds the place in the line, and the last has the content."""
        kept, needed = [], set()
        for row, panel in versions:
            asks = (panel.to_foot, panel.holds_clock, panel.priority)
            if asks not in needed or row is versions[-1][0]:
                kept.append(row)
                needed.add(asks)
            else:
                self._plan.spent.append(row)
        return tuple(kept)

    def _sort_repost(self, key: str, rows: list[OutboxRow], *, is_changing: bool) -> None:
        shown = self._box.panels.get(key)
        # Each repost names the message that it buried, which may have gone to the foot since.
        current = [
            row
            for row in rows
            if shown and shown.panel.awaited and _buried_message(row) == shown.message
        ]
        self._plan.spent += [row for row in rows if row not in current[:1]]
        if shown and current and not is_changing:
            due = current[0].queued_at + self._repost_seconds
            call = PlannedCall(CallKind.SEND, (current[0],), shown.panel, Priority.CHAT, shown, due)
            self._plan.changes.append(call)

    def _sort_edit(self, versions: list[tuple[OutboxRow, Edit]]) -> None:
        rows, newest = tuple(row for row, _ in versions), versions[-1][1]
        if self._known.get(newest.message) == newest.content:
            self._plan.spent += rows
            return
        shown = next((s for s in self._box.panels.values() if s.message == newest.message), None)
        priority = max(newest.priority, Priority.REPLY)
        self._plan.changes.append(PlannedCall(CallKind.EDIT, rows, newest, priority, shown))


def _flags(panel: Panel) -> tuple[bool, ...]:
    return panel.pinned, panel.awaited, panel.closing


def _buried_message(row: OutboxRow) -> int | None:
    return row.message.message if isinstance(row.message, Repost) else None
