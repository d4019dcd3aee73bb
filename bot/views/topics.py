"""What goes to the ballot's own topic, and the way there."""

from collections.abc import Iterator
from dataclasses import replace

from markupsafe import Markup

from bot.messages import Outgoing, Panel, Post
from bot.table import topics
from bot.table.state import Stage
from bot.table.topics import BALLOT
from bot.views import addressing
from bot.views.renderer import Renderer


def with_ballot(renderer: Renderer, panel: Panel, *, opening: bool = False) -> Iterator[Outgoing]:
    """The panel in its topic. The game's own topic is told when a day's ballot opens there."""
    table = renderer.table
    if opening and BALLOT in table.topics and table.stage == Stage.BALLOT:
        way = renderer.to_topic(topics.address(table, BALLOT), "button.to_ballot")
        text = renderer.text("topics.ballot_is_open", topic=topics.name(table, BALLOT))
        yield addressing.post(table, None, text, (way,))
    yield replace(panel, to=topics.address(table, BALLOT))


def result(renderer: Renderer, html: Markup) -> Post:
    """A day's verdict, under its ballot."""
    post = addressing.post(renderer.table, None, html, (renderer.to_group(),))
    return replace(post, to=topics.address(renderer.table, BALLOT))
