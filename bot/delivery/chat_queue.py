"""Which of a chat's calls goes next, and when. Nothing here does I/O."""

import logging
import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

from bot.delivery import bounds
from bot.delivery.api_caller import Outcome
from bot.delivery.call_planner import CallPlanner, Plan
from bot.delivery.calls import CallKind, PlannedCall, Tier, Turn, Urgency
from bot.delivery.failures import Cause, Failure
from bot.delivery.limits import ChatBudget, ChatLimits
from bot.delivery.merging import merged
from bot.delivery.retries import Retries
from bot.messages import Content, Edit, Picture, Post
from bot.splitting import size_of
from bot.storage.outbox import Queued
from bot.storage.outbox_rows import ChatOutbox, OutboxRow

log = logging.getLogger(__name__)

# A report waits this long for lesser posts ahead of it in a group; beyond that it overtakes them.
_PATIENCE = 0.3
# A game's clock waits this long for one player whose chat does not take his prompt.
LONGEST_PRIVATE_HOLD = 30

Turns = dict[Tier, Turn]


@dataclass(frozen=True, slots=True)
class _Transcript:
    """The latest message of relayed lines in a topic."""

    message: int
    html: str


class ChatQueue:
    """What the sender remembers of one chat. It can all be lost at the price of a spare call."""

    def __init__(self, chat: int, limits: ChatLimits) -> None:
        self._is_private = chat > 0
        self._limits = limits
        self._delays = limits.private_delays if self._is_private else limits.group_delays
        self._budget = ChatBudget(chat, limits)
        self._held_until = -math.inf
        # By a row's id.
        self._since: dict[int, float] = {}
        self._retries: dict[int, Retries] = {}
        self._pictures: dict[int, bytes] = {}
        self._unconfirmed: set[int] = set()
        self._last_edit: dict[int, Content] = {}
        self._last_reply: tuple[Queued | None, float] = None, -math.inf
        self._served_at: dict[Hashable, float] = {}
        self._transcripts: dict[int | None, _Transcript] = {}
        # An edit may have gone through unseen, so an unchanged panel is no reason to skip the next.
        self.in_doubt = False

    def plan(self, box: ChatOutbox, now: float, unix_time: float) -> tuple[Turns, list[OutboxRow]]:
        """The next call of each tier, and the rows that need none."""
        for row in box.rows:
            row.since = self._since.get(row.id, now - max(unix_time - row.queued_at, 0))
        self._since = {row.id: row.since for row in box.rows}
        known = self._last_edit | {each.message: each.panel.content for each in box.panels.values()}
        reply, repeats_until = self._last_reply
        dropped = bounds.surplus(box.rows, reply if now < repeats_until else None, now)
        plan = CallPlanner(box, {} if self.in_doubt else known, self._delays, now).plan(dropped)
        plan.parked = {address: at - unix_time + now for address, at in plan.parked.items()}

        turns: Turns = {}
        for turn in self._turns(plan, box, now):
            tier = turn.call.tier
            if tier not in turns or turn.at < turns[tier].at:
                turns[tier] = turn
        if not turns:
            self.in_doubt = False
            self._retries.clear()
            self._pictures.clear()
            self._unconfirmed.clear()
            self._since.clear()
        return turns, plan.obsolete

    def note(self, outcome: Outcome, deliveries: int, now: float) -> None:
        """Takes in a call's end, and marks the outcome if the call is given up."""
        call, failure = outcome.call, outcome.failure
        if not call.is_free:
            is_overdue_turn = call.urgency is Urgency.TALLY and call.shown is None
            self._budget.spend(Urgency.CHAT if is_overdue_turn else call.urgency, now)
            self._served_at[_stream(call)] = now
        if call.kind is CallKind.EDIT:
            self._last_edit.clear()
        if failure is None:
            self._note_success(outcome, now)
        elif failure.cause is Cause.FLOOD:
            self._held_until = now + failure.retry_after
        elif failure.cause is Cause.PASSING:
            self.in_doubt |= not call.is_free
            retries = self._retries.setdefault(call.id, Retries(deliveries))
            retries.add_failure(deliveries, now)
            if retries.is_hopeless(call):
                log.warning("A message is dropped: it keeps failing while others go through.")
                outcome.failure = Failure(Cause.REJECTED)
        else:
            self._transcripts.pop(call.to.topic, None)

    @property
    def has_rows(self) -> bool:
        return bool(self._since)

    def is_rested(self, now: float) -> bool:
        """Whether no earlier call still limits the next."""
        return now >= self._held_until and self._budget.is_rested(now)

    def _note_success(self, outcome: Outcome, now: float) -> None:
        call, message = outcome.call, outcome.call.message
        if call.kind is CallKind.RELEASE:
            return
        self._retries.pop(call.id, None)
        if outcome.is_unconfirmed:
            self._unconfirmed.add(call.id)
        elif call.kind is CallKind.DRAW:
            self._pictures[call.id] = outcome.png
        elif isinstance(message, Edit):
            self._last_edit[message.message] = message.content
        elif isinstance(message, Post) and message.relayed and not outcome.rest:
            self._transcripts[call.to.topic] = _Transcript(outcome.message, message.content.html)
        if call.kind is CallKind.SEND:
            self._pictures.pop(call.id, None)
            self._last_reply = message, now + self._delays.repeat

    def _turns(self, plan: Plan, box: ChatOutbox, now: float) -> Iterator[Turn]:
        """The calls that could go next. Of those that can go equally soon, the first is best."""
        parked = plan.parked
        new = [call for call in plan.new_messages if parked.get(call.to, 0) <= now]
        waiting = [call for call in plan.new_messages if parked.get(call.to, 0) > now]
        # An edit that goes through does not show that the bot may write there again.
        silenced = {call.to for call in new} & parked.keys()
        changes = [call for call in plan.changes if call.is_free or call.to not in silenced]
        has_ballot = any(shown.panel.pinned for shown in box.panels.values())

        def turn(call: PlannedCall, ready: float | None = None) -> Turn:
            call = self._final_form(call, box)
            retries = self._retries.get(call.id)
            at = max(now, self._held_until, call.not_before, retries.retry_at if retries else 0)
            if call.is_free:
                return Turn(at, call)
            ready = ready or self._budget.ready_at(call.urgency, has_ballot=has_ballot)
            return Turn(max(at, ready, parked.get(call.to, 0)), call)

        if self._limits.group_gap:
            # A ballot that goes to the foot is one more change to it, and waits for no reply.
            changes = [call for call in new if call.urgency is Urgency.TALLY] + changes
            new = [call for call in new if call.urgency is not Urgency.TALLY]
        head, lesser = self._split(new)
        lesser = self._next_of_each_stream(lesser, [c for c in changes if c.tier is Tier.LESSER])
        if head:
            yield turn(head)
        if self._is_private and (self._retries or self._held_until > now):
            yield from _releases(box, now)
        if any(call.urgency is Urgency.TALLY for call in changes):
            for call in lesser:
                if call.shown is None and call.urgency is not Urgency.COSMETIC:
                    overdue_at = self._budget.overdue_at(call.since)
                    yield turn(replace(call, urgency=Urgency.TALLY), overdue_at)
        # Several ballots take turns: the one that has waited longest is first.
        yield from (turn(call) for call in changes if call.tier is not Tier.LESSER)
        yield from map(turn, lesser + waiting)

    def _split(self, new: list[PlannedCall]) -> tuple[PlannedCall | None, list[PlannedCall]]:
        """The next new message on the way to an awaited one, and the lesser ones that may go."""
        first = next((n for n, call in enumerate(new) if call.is_awaited), None)
        if first is None:
            return None, new
        awaited, ahead = new[first], new[:first]
        if self._is_private:
            # What was written with it keeps its order, and so do lines that take a single message.
            older = [call for call in ahead if call.rows[0].queued_at < awaited.rows[0].queued_at]
            is_short = not older or (older[0].is_relayed and len(merged(older).rows) == len(older))
            skipped = len(older) if self._limits.gap and not is_short else 0
        else:
            skipped = first if first * self._limits.group_gap > _PATIENCE else 0
        passing = new[skipped:]
        if any(call.is_relayed for call in new[:skipped]):
            # No line passes an earlier one.
            passing = [call for call in passing if call.is_awaited or not call.is_relayed]
        # What stands in the way of an awaited message is as urgent.
        return replace(merged(passing), urgency=awaited.urgency), []

    def _next_of_each_stream(
        self, new: list[PlannedCall], changes: list[PlannedCall]
    ) -> list[PlannedCall]:
        """Each topic's lines, the replies and the changes take turns."""
        if not self._limits.group_gap:
            return [merged(new), *changes] if new else changes
        streams: dict[Hashable, list[PlannedCall]] = {}
        for call in new:
            streams.setdefault(_stream(call), []).append(call)
        heads = [
            replace(merged(calls), urgency=min(call.urgency for call in calls))
            for calls in streams.values()
        ]
        never = -math.inf
        return sorted(heads + changes, key=lambda call: self._served_at.get(_stream(call), never))

    def _final_form(self, call: PlannedCall, box: ChatOutbox) -> PlannedCall:
        """The call as earlier ones have left it: after a drawing, a check or other lines."""
        message = call.message
        if call.kind is CallKind.CHECK and call.id in self._unconfirmed:
            return replace(call, kind=CallKind.EDIT)
        if isinstance(message, Picture):
            png = self._pictures.get(call.id)
            return replace(call, png=png) if png else replace(call, kind=CallKind.DRAW)
        earlier = self._transcripts.get(call.to.topic)
        if not (isinstance(message, Post) and message.appends and earlier):
            return call
        html = f"{earlier.html}\n{message.content.html}"
        ballots = [
            s for s in box.panels.values() if s.panel.pinned and s.panel.game == message.game
        ]
        if ballots and all(s.message < earlier.message for s in ballots) and size_of(html).fits():
            whole = replace(message, content=replace(message.content, html=html))
            return replace(call, kind=CallKind.APPEND, message=whole, target=earlier.message)
        return call


def _releases(box: ChatOutbox, now: float) -> Iterator[Turn]:
    """When the games' clocks stop waiting for a private chat whose calls fail."""
    for row in box.rows:
        if row.holds_clock and row.message:
            call = PlannedCall(CallKind.RELEASE, (row,), row.message, Urgency.PROMPT)
            yield Turn(max(row.since + LONGEST_PRIVATE_HOLD, now), call)


def _stream(call: PlannedCall) -> Hashable:
    if call.is_relayed:
        return "lines", call.to.topic
    return "posts" if call.kind is CallKind.SEND and call.shown is None else call.urgency
