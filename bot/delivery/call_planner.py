"""Turning one chat's waiting rows into the calls that they need. Nothing here does I/O."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from bot.delivery.bounds import has_expired
from bot.delivery.calls import CallKind, PlannedCall, Urgency
from bot.delivery.limits import Delays
from bot.messages import Address, Content, Deletion, Edit, Panel, Priority, Reaction
from bot.storage.outbox import Pin, Removal, Repost
from bot.storage.outbox_rows import ChatOutbox, OutboxRow, ShownPanel

MAX_DELETIONS = 100

_Versions = list[tuple[OutboxRow, Panel]]


@dataclass(slots=True)
class Plan:
    # In the order in which they were written.
    new_messages: list[PlannedCall] = field(default_factory=list)
    # To messages that are there already, the most urgent first.
    changes: list[PlannedCall] = field(default_factory=list)
    # Rows that need no call.
    obsolete: list[OutboxRow] = field(default_factory=list)
    # The addresses at which the bot may not write, and the Unix time at which it tries each again.
    parked: dict[Address, float] = field(default_factory=dict)


class CallPlanner:
    def __init__(
        self, box: ChatOutbox, known: Mapping[int, Content], delays: Delays, now: float
    ) -> None:
        """`known` is what the chat's messages are certain to say."""
        self._box = box
        self._known = known
        self._delays = delays
        self._now = now
        self._plan = Plan()

    def plan(self, dropped: Collection[OutboxRow]) -> Plan:
        plan = self._plan
        panels: defaultdict[str, _Versions] = defaultdict(list)
        reposts: defaultdict[str, list[tuple[OutboxRow, Repost]]] = defaultdict(list)
        edits: defaultdict[int, list[tuple[OutboxRow, Edit]]] = defaultdict(list)
        pins: defaultdict[int, list[tuple[OutboxRow, Pin]]] = defaultdict(list)
        deletions: list[tuple[OutboxRow, Deletion]] = []
        for row in self._box.rows:
            match message := row.message:
                case Panel(closing=True) if has_expired(row, self._now):
                    self._close_unseen(row, message)
                    continue
                case _ if message is None or row in dropped:
                    plan.obsolete.append(row)
                    continue
                case Panel():
                    panels[message.key].append((row, message))
                case Repost():
                    reposts[message.key].append((row, message))
                case Edit():
                    edits[message.message].append((row, message))
                case Pin():
                    pins[message.message].append((row, message))
                case Deletion():
                    deletions.append((row, message))
                case Removal() | Reaction():
                    self._tidy(message, row)
                case _:
                    assert message
                    urgency = Urgency.of(message.priority)
                    plan.new_messages.append(PlannedCall(CallKind.SEND, (row,), message, urgency))
            if row.parked_until is not None:
                plan.parked[row.to] = row.parked_until
        for key, versions in panels.items():
            self._plan_panel(key, versions)
        for key, requests in reposts.items():
            self._plan_repost(key, requests, is_changing=key in panels)
        for rewrites in edits.values():
            self._plan_edit(rewrites)
        for pinnings in pins.values():
            self._tidy(pinnings[-1][1], *(row for row, _ in pinnings))
        if deletions:
            self._tidy(deletions[0][1], *(row for row, _ in deletions[:MAX_DELETIONS]))
        plan.new_messages.sort(key=lambda call: call.id)
        plan.changes.sort(key=lambda call: (call.urgency, call.id))
        return plan

    def _tidy(self, message: Deletion | Pin | Reaction | Removal, *rows: OutboxRow) -> None:
        self._plan.changes.append(PlannedCall(CallKind.TIDY, rows, message, Urgency.CHAT))

    def _close_unseen(self, row: OutboxRow, panel: Panel) -> None:
        """Its last content could not be written for a day, but its pin must still go."""
        shown = self._box.panels.get(panel.key)
        self._plan.changes.append(PlannedCall(CallKind.ADJUST, (row,), panel, Urgency.CHAT, shown))

    def _plan_panel(self, key: str, versions: _Versions) -> None:
        plan = self._plan
        # A key may be used again after its closing, and that is another message.
        end = next((n for n, (_, panel) in enumerate(versions, 1) if panel.closing), len(versions))
        versions, later = versions[:end], versions[end:]
        shown, newest = self._box.panels.get(key), versions[-1][1]
        if shown is None and newest.closing:
            plan.obsolete += [row for row, _ in versions]
            if later:
                self._plan_panel(key, later)
            return

        versions = self._drop_superseded(versions)
        rows = tuple(row for row, _ in versions)
        priority = min(panel.priority for _, panel in versions)
        if shown is None:
            urgency = Urgency.of(min(priority, Priority.PROMPT if newest.game else Priority.REPLY))
            plan.new_messages.append(PlannedCall(CallKind.SEND, rows, newest, urgency))
            return

        urgency = _urgency_of_change(rows, newest, priority)
        if any(panel.to_foot for _, panel in versions):
            plan.new_messages.append(PlannedCall(CallKind.SEND, rows, newest, urgency, shown))
            return

        if shown.panel.intro:
            newest = replace(newest, intro=shown.panel.intro)
        call = self._plan_redraw(versions, PlannedCall(CallKind.EDIT, rows, newest, urgency, shown))
        if later:
            plan.new_messages.append(replace(call, urgency=Urgency.PROMPT, not_before=0))
        elif call.kind is CallKind.ADJUST and _flags(newest) == _flags(shown.panel):
            plan.obsolete += rows
        else:
            plan.changes.append(call)

    def _plan_redraw(self, versions: _Versions, edit: PlannedCall) -> PlannedCall:
        """The edit, at its time, or an adjustment if the edit would tell nothing."""
        newest, shown = edit.message, edit.shown
        assert isinstance(newest, Panel) and shown
        known = self._known.get(shown.message)
        if known == newest.content and not newest.doubted:
            return replace(edit, kind=CallKind.ADJUST)
        if known and shown.panel.pinned and all(panel.doubted for _, panel in versions):
            return replace(edit, kind=CallKind.CHECK)
        if known == shown.panel.content and not shown.panel.perishable:
            # Only what the taps' answers did not tell calls for the edit.
            versions = [
                (row, panel)
                for row, panel in versions
                if not (panel.answered or (panel.unhurried and newest.answered))
            ]
            if not versions:
                as_shown = replace(newest, content=known, perishable=False)
                return replace(edit, kind=CallKind.ADJUST, message=as_shown)
            priority = min(panel.priority for _, panel in versions)
            edit = replace(edit, urgency=_urgency_of_change(edit.rows, newest, priority))
        if newest.closing:
            return edit
        due = min(row.since + self._gathering(panel) for row, panel in versions)
        return replace(edit, not_before=due)

    def _gathering(self, panel: Panel) -> float:
        """How long this change waits for others to share its edit."""
        if panel.unhurried:
            return self._delays.unhurried
        return self._delays.gathering if panel.priority is Priority.COSMETIC else 0

    def _drop_superseded(self, versions: _Versions) -> _Versions:
        """Keeps the last version, for its content, and the first to ask for each kind of haste."""
        kept, needed = [], set()
        for row, panel in versions:
            haste = row.holds_clock, panel.priority, panel.unhurried, panel.answered
            asks = panel.to_foot, panel.doubted, haste
            if asks not in needed or row is versions[-1][0]:
                kept.append((row, panel))
                needed.add(asks)
            else:
                self._plan.obsolete.append(row)
        return kept

    def _plan_repost(
        self, key: str, requests: list[tuple[OutboxRow, Repost]], *, is_changing: bool
    ) -> None:
        shown = self._box.panels.get(key)
        # Each request names the message that was buried, which may have gone to the foot since.
        current = (row for row, repost in requests if _still_awaits(shown, repost.message))
        first = next(current, None)
        self._plan.obsolete += [row for row, _ in requests if row is not first]
        if shown and first and not is_changing:
            due = first.since + self._delays.repost
            panel = replace(shown.panel, intro="")
            call = PlannedCall(CallKind.SEND, (first,), panel, Urgency.CHAT, shown, due)
            self._plan.changes.append(call)

    def _plan_edit(self, versions: list[tuple[OutboxRow, Edit]]) -> None:
        rows, newest = [row for row, _ in versions], versions[-1][1]
        if self._known.get(newest.message) == newest.content:
            self._plan.obsolete += rows
            return
        # The first holds the place in the queue, and the last has the content.
        self._plan.obsolete += rows[1:-1]
        del rows[1:-1]
        shown = next((s for s in self._box.panels.values() if s.message == newest.message), None)
        urgency = Urgency.of(max(newest.priority, Priority.REPLY))
        self._plan.changes.append(PlannedCall(CallKind.EDIT, tuple(rows), newest, urgency, shown))


def _urgency_of_change(rows: tuple[OutboxRow, ...], panel: Panel, priority: Priority) -> Urgency:
    """Of a change to a panel that is in its chat already."""
    if any(row.holds_clock for row in rows):
        return Urgency.of(priority)
    if rows[0].to.is_private:
        return Urgency.MENU_PAGE if priority <= Priority.REPLY else Urgency.COSMETIC
    if panel.game and not panel.unhurried:
        return Urgency.TALLY
    return Urgency.REPLY if priority <= Priority.REPLY else Urgency.COSMETIC


def _flags(panel: Panel) -> tuple[bool, ...]:
    return panel.pinned, panel.awaited, panel.closing


def _still_awaits(shown: ShownPanel | None, message: int) -> bool:
    return shown is not None and shown.panel.awaited and shown.message == message
