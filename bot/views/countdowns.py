"""Keeps the deadlines in a game's group messages true.

A post that quotes a deadline is sent as a panel from that paragraph on, which shares a message
with the paragraphs before it. A view need not know of this.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import regex

from bot.messages import Outgoing, Panel, Post, Priority
from bot.splitting import size_of
from bot.table.state import Countdown, Table
from bot.table.timetable import DEADLINES
from bot.views import addressing
from bot.views.renderer import Renderer

# A deadline that is off by no more than this is not worth an edit; nor, once its stage is over,
# is one that has no more than that to run.
TOLERATED_SECONDS = 5.0
SOON_OVER_SECONDS = 15.0

_TIME = regex.compile(r'<tg-time unix="(\d+)"[^>]*>(.*?)</tg-time>')
_OPENING_TAG, _CLOSING_TAG = regex.compile("<[a-z]"), regex.compile("</")


def watched(table: Table, messages: Iterable[Outgoing]) -> Iterator[Outgoing]:
    """The messages, with each countdown for the group made a panel and noted in the table."""
    for message in messages:
        if not (isinstance(message, Post) and (parts := _split(table, message))):
            yield message
            continue
        head, tail = parts
        if head:
            content = replace(message.content, html=head, keyboard=())
            yield replace(message, content=content, joins_next=True)
        table.countdowns_made += 1
        countdown = Countdown(table.countdowns_made, tail, message.content.keyboard)
        table.countdowns.append(countdown)
        yield replace(_panel(table, countdown, message.priority), holds_clock=message.holds_clock)


def corrections(renderer: Renderer, has_moved_on: bool) -> list[Panel]:
    """The edits that a command has made necessary, by a pause, a new deadline or a new stage."""
    table, edits = renderer.table, []
    for countdown in table.countdowns:
        before = countdown.html
        countdown.html = "\n".join(
            _corrected(renderer, line, has_moved_on) for line in before.split("\n")
        )
        if countdown.html != before and has_moved_on:
            countdown.keyboard = ()
        if countdown.html != before or has_moved_on:
            edit = _panel(table, countdown, Priority.COSMETIC)
            edits.append(replace(edit, closing=has_moved_on, unhurried=has_moved_on))
    if has_moved_on:
        table.countdowns = []
    return edits


def _split(table: Table, post: Post) -> tuple[str, str] | None:
    """What stands before the first paragraph with a countdown, and the rest."""
    html = post.content.html
    if post.to.is_private or post.relayed or not table.timetable.due:
        return None
    if not (time := _TIME.search(html)):
        return None
    head = html[: time.start()].rpartition("\n\n")[0]
    tail = html[len(head) :].removeprefix("\n\n")
    is_cut_cleanly = len(_OPENING_TAG.findall(head)) == len(_CLOSING_TAG.findall(head))
    return (head, tail) if is_cut_cleanly and size_of(f"<s></s>{tail}").fits() else None


def _corrected(renderer: Renderer, line: str, has_moved_on: bool) -> str:
    """A live game's deadline follows the clock. Any other that is untrue is struck out."""
    table, timetable = renderer.table, renderer.table.timetable
    if not (time := _TIME.search(line)):
        return line
    instant = int(time[1])
    if has_moved_on:
        return _struck(line) if instant > renderer.now + SOON_OVER_SECONDS else line
    if timetable.pause:
        return _struck(line)
    deadlines = (timetable.due[name] for name in DEADLINES if name in timetable.due)
    if any(abs(instant - deadline) <= TOLERATED_SECONDS for deadline in deadlines):
        return line
    if table.setup.is_live:
        return line.replace(time[0], renderer.time(timetable.deadline))
    # Picks that have closed on time are no longer among the deadlines.
    return _struck(line) if instant > renderer.now else line


def _struck(line: str) -> str:
    still = _TIME.sub(r"\2", line)
    is_whole = len(_OPENING_TAG.findall(line)) == len(_CLOSING_TAG.findall(line))
    return f"<s>{still}</s>" if is_whole else _TIME.sub(r"<s>\2</s>", line)


def _panel(table: Table, countdown: Countdown, priority: Priority) -> Panel:
    key = f"countdown:{countdown.number}"
    return addressing.panel(table, None, key, countdown.html, countdown.keyboard, priority)
