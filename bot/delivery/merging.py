"""Putting several waiting messages into one."""

from collections.abc import Sequence
from dataclasses import replace

from bot.delivery.calls import PlannedCall
from bot.messages import Content, Panel, Post
from bot.splitting import Size, size_of

# What a panel that shares its message must be left to grow by: a tally of thirty votes.
_ROOM_TO_GROW = Size(text=1500, raw_bytes=8000, entities=60, entity_bytes=3000)


def merged(calls: Sequence[PlannedCall]) -> PlannedCall:
    """The first of these new messages, with those of the others that can share its message."""
    first = calls[0]
    others = [call for call in calls[1:] if call.to == first.to]
    if first.is_relayed:
        return _with_later_lines(first, others)
    for other in others:
        if not (joined := _joined(first, other)):
            break
        first = joined
    return first


def html_of(panel: Panel) -> str:
    """A panel's whole message."""
    return _under(panel.intro, panel.content.html) if panel.intro else panel.content.html


def _with_later_lines(first: PlannedCall, others: Sequence[PlannedCall]) -> PlannedCall:
    """Lines pass waiting replies and other games' lines, but no report or prompt."""
    post = first.message
    assert isinstance(post, Post)
    rows, texts, size = list(first.rows), [post.content.html], size_of(post.content.html)
    appends = post.appends
    for call in others:
        other = call.message
        if call.is_awaited:
            break
        if not (isinstance(other, Post) and other.relayed and other.game == post.game):
            continue
        size += size_of("\n" + other.content.html)
        if not (replace(other.content, html=post.content.html) == post.content and size.fits()):
            break
        rows += call.rows
        texts.append(other.content.html)
        appends &= other.appends
    content = replace(post.content, html="\n".join(texts))
    return replace(first, rows=tuple(rows), message=replace(post, content=content, appends=appends))


def _joined(first: PlannedCall, second: PlannedCall) -> PlannedCall | None:
    """A result and what follows it, as one message."""
    post, following = first.message, second.message
    if not (
        isinstance(post, Post)
        and post.joins_next
        and isinstance(following, Post | Panel)
        and following.game == post.game
        and second.is_awaited
        and second.shown is None
        and _loses_nothing(post.content, following.content)
    ):
        return None
    html = _under(post.content.html, following.content.html)
    if isinstance(following, Panel):
        size, message = size_of(html) + _ROOM_TO_GROW, replace(following, intro=post.content.html)
        both: Post | Panel = message
    else:
        size = size_of(html)
        both = replace(following, content=replace(following.content, html=html))
    if not size.fits():
        return None
    return replace(first, rows=first.rows + second.rows, message=both)


def _loses_nothing(first: Content, second: Content) -> bool:
    buttons = {button for row in second.keyboard for button in row}
    keeps_buttons = all(buttons.issuperset(row) for row in first.keyboard)
    return keeps_buttons and first.protected == second.protected


def _under(first: str, second: str) -> str:
    """A heading that both have, such as the group's name, stands once."""
    heading, line_end, _ = first.partition("\n")
    return f"{first}\n\n{second.removeprefix(heading + line_end) if line_end else second}"
