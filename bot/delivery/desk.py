"""Which of a chat's errands goes next, and when. Nothing here does I/O."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.delivery.errands import Action, Errand, Sorted, Sorter
from bot.delivery.failures import Cause, Failure
from bot.delivery.limits import ChatBudget, ChatLimits
from bot.messages import Content, Edit, Panel, Picture, Post, Priority
from bot.splitting import size_of
from bot.storage.mailboxes import Letter, Mailbox

# A report waits this long for lesser posts ahead of it in a group; beyond that it overtakes them.
_PATIENCE = 0.3
# An awaited panel returns to the foot this many slow gaps after it was buried: 3 s, or 30 s.
_BURIAL_GAPS = {"private": 1, "group": 7}

_FIRST_RETRY, _LONGEST_RETRY = 0.5, 30
# A message that keeps failing is given up after about three minutes, but only if it has failed
# several times while other messages went through. While nothing goes through, all wait.
_TRIES, _TRIES_FOR_A_PICTURE = 12, 3
_LONELY_FAILURES = 3


@dataclass(frozen=True, slots=True)
class Turn:
    at: float
    errand: Errand


@dataclass(slots=True)
class _Setback:
    """One errand's passing failures."""

    deliveries: int
    failures: int = 0
    lonely_failures: int = 0
    retry_at: float = 0

    def add_failure(self, deliveries: int, now: float) -> None:
        self.retry_at = now + min(_FIRST_RETRY * 2 ** min(self.failures, _TRIES), _LONGEST_RETRY)
        self.failures += 1
        self.lonely_failures += deliveries > self.deliveries
        self.deliveries = deliveries

    def is_hopeless(self, errand: Errand) -> bool:
        if isinstance(errand.message, Picture):
            return self.failures >= _TRIES_FOR_A_PICTURE
        return self.failures >= _TRIES and self.lonely_failures >= _LONELY_FAILURES


class Desk:
    """What the sender remembers of one chat. It can all be lost at the price of a spare call."""

    def __init__(self, chat: int, limits: ChatLimits) -> None:
        self._chat = chat
        self._limits = limits
        self._budget = ChatBudget(chat, limits)
        self._held_until = -math.inf
        # By the id of an errand's first letter.
        self._setbacks: dict[int, _Setback] = {}
        self._last_edit: dict[int, Content] = {}
        # An edit may have gone through unseen, so an unchanged panel is no reason to skip the next.
        self.in_doubt = False

    def plan(self, box: Mailbox, now: float) -> tuple[Turn | None, list[Letter]]:
        """The next errand, and the letters that need none."""
        known = self._last_edit | {each.message: each.panel.content for each in box.panels.values()}
        gaps = _BURIAL_GAPS["private" if self._chat > 0 else "group"]
        burial_seconds = gaps * self._limits.slow_gap(self._chat)
        mail = Sorter(box, {} if self.in_doubt else known, burial_seconds, now).sort()
        turn = min(self._turns(mail, now), key=lambda turn: turn.at, default=None)
        if turn is None:
            self.in_doubt = False
            self._setbacks.clear()
        return turn, mail.spent

    def note(self, errand: Errand, failure: Failure | None, deliveries: int, now: float) -> bool:
        """Takes in an errand's end. `deliveries` counts all chats'. True means: give it up."""
        message = errand.message
        if not errand.is_free:
            is_paced = errand.priority > Priority.PROMPT or isinstance(message, Panel)
            self._budget.spend(now, paced=is_paced)
        if errand.action is Action.EDIT:
            self._last_edit.clear()
        if isinstance(message, Edit) and failure is None:
            self._last_edit[message.message] = message.content
        if failure and failure.cause is Cause.FLOOD:
            self._held_until = now + failure.retry_after
        if failure and failure.cause is Cause.PASSING:
            self.in_doubt = True
            setback = self._setbacks.setdefault(errand.letters[0].id, _Setback(deliveries))
            setback.add_failure(deliveries, now)
            return setback.is_hopeless(errand)
        self._setbacks.pop(errand.letters[0].id, None)
        return False

    def is_forgettable(self, now: float) -> bool:
        is_settled = not self.in_doubt and now >= self._held_until
        return is_settled and self._budget.is_rested(now)

    def _turns(self, mail: Sorted, now: float) -> Iterator[Turn]:
        """In order of preference."""
        line = [errand for errand in mail.line if mail.parked.get(errand.to, 0) <= now]
        # An edit that goes through does not show that the bot may write there again.
        silenced = {errand.to for errand in mail.line} & mail.parked.keys()
        errands = [each for each in mail.changes if each.is_free or each.to not in silenced]
        if line:
            head = self._head(line)
            early = [change for change in errands if self._goes_before(change, head, now)]
            errands = [*early, head, *errands]
        for errand in errands + [each for each in mail.line if mail.parked.get(each.to, 0) > now]:
            setback = self._setbacks.get(errand.letters[0].id)
            at = max(now, self._held_until, errand.not_before, setback.retry_at if setback else 0)
            if not errand.is_free:
                redraw = errand.action is Action.EDIT and errand.priority is Priority.COSMETIC
                ready = self._budget.ready_at(errand.priority, now, redraw=redraw)
                at = max(at, ready, mail.parked.get(errand.to, 0))
            yield Turn(at, errand)

    def _head(self, line: list[Errand]) -> Errand:
        if self._chat < 0:
            urgent = next((n for n, e in enumerate(line) if e.priority <= Priority.PROMPT), 0)
            if urgent * self._limits.group_gap > _PATIENCE:
                line = line[urgent:]
        # What stands in the way of an urgent message is as urgent.
        return replace(_with_neighbours(line), priority=min(each.priority for each in line))

    def _goes_before(self, change: Errand, post: Errand, now: float) -> bool:
        """Edits yield to posts, but chatter must not keep a ballot or a menu stale for ever."""
        if post.priority <= Priority.PROMPT:
            return False
        is_overdue = now - change.letters[0].queued_at >= self._limits.slow_gap(self._chat)
        return is_overdue or max(change.priority, Priority.REPLY) < post.priority


def _with_neighbours(line: list[Errand]) -> Errand:
    """The first errand; if it is a relayed line, with as many of the next as fit in its message."""
    first, post = line[0], line[0].message
    if not (isinstance(post, Post) and post.relayed):
        return first
    letters, texts, size = first.letters, [post.content.html], size_of(post.content.html)
    for errand in line[1:]:
        other = errand.message
        if not (isinstance(other, Post) and other.relayed and errand.to == first.to):
            break
        size += size_of("\n" + other.content.html)
        is_alike = replace(other.content, html=post.content.html) == post.content
        if not (is_alike and other.game == post.game and size.fits()):
            break
        letters += errand.letters
        texts.append(other.content.html)
    merged = replace(post, content=replace(post.content, html="\n".join(texts)))
    return replace(first, letters=letters, message=merged)
