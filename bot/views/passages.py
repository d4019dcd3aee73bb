"""What a referee has written, as messages with his formatting and pictures."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from markupsafe import Markup

from bot.messages import Photo, Post
from bot.splitting import MAX_CAPTION, size_of
from bot.table import topics
from bot.table.notices import FromReferee
from bot.table.referee_state import Passage
from bot.table.state import Person, Table
from bot.views import addressing
from bot.views.renderer import Renderer, lines


def story(table: Table, reader: Person | None, told: Iterable[Passage]) -> list[Post | Photo]:
    """A message for each passage. The last may share its own with the report that follows."""
    messages = [each for passage in told for each in _messages(table, reader, passage)]
    if messages and isinstance(messages[-1], Post):
        messages[-1] = replace(messages[-1], joins_next=True)
    return messages


def from_referee(renderer: Renderer, notice: FromReferee) -> Iterator[Post | Photo]:
    for reader in notice.readers:
        heading = renderer.to(reader).text("referee.writes", addressee=notice.addressee)
        html = lines(heading, Markup(notice.passage.html))
        for message in _messages(renderer.table, reader, replace(notice.passage, html=html)):
            if notice.topic and not reader:
                yield replace(message, to=topics.address(renderer.table, notice.topic))
            else:
                yield message


def _messages(table: Table, reader: Person | None, passage: Passage) -> Iterator[Post | Photo]:
    """A caption that is too long for a bot follows its photo."""
    post = addressing.post(table, reader, passage.html)
    fits_caption = size_of(passage.html).fits(MAX_CAPTION)
    if passage.photo:
        yield Photo(
            to=post.to,
            game=post.game,
            priority=post.priority,
            file=passage.photo,
            caption=str(passage.html) if fits_caption else "",
            protected=post.content.protected,
        )
    if not (passage.photo and fits_caption):
        yield post
