"""Which of a chat's calls goes next, and when. Nothing here does I/O."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.delivery.call_planner import CallKind, CallPlanner, Plan, PlannedCall
from bot.delivery.failures import Cause, Failure
from bot.delivery.limits import ChatBudget, ChatLimits
from bot.messages import Content, Edit, Panel, Picture, Post, Priority
from bot.splitting import size_of
from bot.storage.outbox_rows import ChatOutbox, OutboxRow

# A report waits this long for lesser posts ahead of it in a group; beyond that it overtakes them.
_PATIENCE = 0.3
# An awaited panel returns to the foot this many slow gaps after it was buried: 3 s, or 30 s.
_REPOST_GAPS = {"private": 1, "group": 7}

_FIRST_RETRY, _LONGEST_RETRY = 0.5, 30
# A message that keeps failing is given up after about three minutes, but only if it has failed
# several times while other messages went through. While nothing goes through, all wait.
_TRIES, _TRIES_FOR_A_PICTURE = 12, 3
_LONELY_FAILURES = 3


@dataclass(frozen=True, slots=True)
class Turn:
    at: float
    call: PlannedCall


@dataclass(slots=True)
class _Retries:
    """One call's passing failures."""

    deliveries: int
    failures: int = 0
    lonely_failures: int = 0
    retry_at: float = 0

    def add_failure(self, deliveries: int, now: float) -> None:
        self.retry_at = now + min(_FIRST_RETRY * 2 ** min(self.failures, _TRIES), _LONGEST_RETRY)
        self.failures += 1
        self.lonely_failures += deliveries > self.deliveries
        self.deliveries = deliveries

    def is_hopeless(self, call: PlannedCall) -> bool:
        if isinstance(call.message, Picture):
            return self.failures >= _TRIES_FOR_A_PICTURE
        return self.failures >= _TRIES and self.lonely_failures >= _LONELY_FAILURES


class ChatQueue:
    """What the sender remembers of one chat. It can all be lost at the price of a spare call."""

    def __init__(self, chat: int, limits: ChatLimits) -> None:
        self._chat = chat
        self._limits = limits
        self._budget = ChatBudget(chat, limits)
        self._held_until = -math.inf
        # By the id of a call's first row.
        self._retrys: dict[int, _Retries] = {}
        self._last_edit: dict[int, Content] = {}
        # An edit may have gone through unseen, so an unchanged panel is no reason to skip the next.
        self.in_doubt = False

    def plan(self, box: ChatOutbox, now: float) -> tuple[Turn | None, list[OutboxRow]]:
        """The next call, and the rows that need none."""
        known = self._last_edit | {each.message: each.panel.content for each in box.panels.values()}
        gaps = _REPOST_GAPS["private" if self._chat > 0 else "group"]
        repost_seconds = gaps * self._limits.slow_gap(self._chat)
        plan = CallPlanner(box, {} if self.in_doubt else known, repost_seconds, now).sort()
        turn = min(self._turns(plan, now), key=lambda turn: turn.at, default=None)
        if turn is None:
            self.in_doubt = False
            self._retrys.clear()
        return turn, plan.spent

    def note(self, call: PlannedCall, failure: Failure | None, deliveries: int, now: float) -> bool:
        """Takes in a call's end. `deliveries` counts all chats'. True means: give it up."""
        message = call.message
        if not call.is_free:
            is_paced = call.priority > Priority.PROMPT or isinstance(message, Panel)
            self._budget.spend(now, paced=is_paced)
        if call.kind is CallKind.EDIT:
            self._last_edit.clear()
        if isinstance(message, Edit) and failure is None:
            self._last_edit[message.message] = message.content
        if failure and failure.cause is Cause.FLOOD:
            self._held_until = now + failure.retry_after
        if failure and failure.cause is Cause.PASSING:
            self.in_doubt = True
            retry = self._retrys.setdefault(call.rows[0].id, _Retries(deliveries))
            retry.add_failure(deliveries, now)
            return retry.is_hopeless(call)
        self._retrys.pop(call.rows[0].id, None)
        return False

    def is_forgettable(self, now: float) -> bool:
        is_settled = not self.in_doubt and now >= self._held_until
        return is_settled and self._budget.is_rested(now)

    def _turns(self, plan: Plan, now: float) -> Iterator[Turn]:
        """In order of preference."""
        line = [call for call in plan.line if plan.parked.get(call.to, 0) <= now]
        # An edit that goes through does not show that the bot may write there again.
        silenced = {call.to for call in plan.line} & plan.parked.keys()
        calls = [each for each in plan.changes if each.is_free or each.to not in silenced]
        if line:
            head = self._head(line)
            early = [change for change in calls if self._goes_before(change, head, now)]
            calls = [*early, head, *calls]
        for call in calls + [each for each in plan.line if plan.parked.get(each.to, 0) > now]:
            retry = self._retrys.get(call.rows[0].id)
            at = max(now, self._held_until, call.not_before, retry.retry_at if retry else 0)
            if not call.is_free:
                redraw = call.kind is CallKind.EDIT and call.priority is Priority.COSMETIC
                ready = self._budget.ready_at(call.priority, now, redraw=redraw)
                at = max(at, ready, plan.parked.get(call.to, 0))
            yield Turn(at, call)

    def _head(self, line: list[PlannedCall]) -> PlannedCall:
        if self._chat < 0:
            urgent = next((n for n, e in enumerate(line) if e.priority <= Priority.PROMPT), 0)
            if urgent * self._limits.group_gap > _PATIENCE:
                line = line[urgent:]
        # What stands in the way of an urgent message is as urgent.
        return replace(_with_neighbours(line), priority=min(each.priority for each in line))

    def _goes_before(self, change: PlannedCall, post: PlannedCall, now: float) -> bool:
        """Edits yield to posts, but chatter must not keep a ballot or a menu stale for ever."""
        if post.priority <= Priority.PROMPT:
            return False
        is_overdue = now - change.rows[0].queued_at >= self._limits.slow_gap(self._chat)
        return is_overdue or max(change.priority, Priority.REPLY) < post.priority


def _with_neighbours(line: list[PlannedCall]) -> PlannedCall:
    """The first call; if it is a relayed line, with as many of the next as fit in its message."""
    first, post = line[0], line[0].message
    if not (isinstance(post, Post) and post.relayed):
        return first
    rows, texts, size = first.rows, [post.content.html], size_of(post.content.html)
    for call in line[1:]:
        other = call.message
        if not (isinstance(other, Post) and other.relayed and call.to == first.to):
            break
        size += size_of("\n" + other.content.html)
        is_alike = replace(other.content, html=post.content.html) == post.content
        if not (is_alike and other.game == post.game and size.fits()):
            break
        rows += call.rows
        texts.append(other.content.html)
    merged = replace(post, content=replace(post.content, html="\n".join(texts)))
    return replace(first, rows=rows, message=merged)
