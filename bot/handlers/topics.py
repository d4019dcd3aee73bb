"""`/topic`: giving the topic in which it is sent to a game's ballot, or to its dead."""

import locales
from bot.handlers.declarations import Command, Feature, Route
from bot.handlers.handler import Reply, at_table
from bot.handlers.incoming import Request
from bot.messages import Button, Content
from bot.table import topics
from bot.table.own_setup import Topic
from bot.table.phrases import Name, Phrase, Refusal
from bot.table.state import Table
from bot.transactions import UnitOfWork
from bot.views import buttons


async def offer(work: UnitOfWork, request: Request) -> Reply:
    person, place = request.require_author().id, request.place
    tables = [t for t in await work.tables_in(place.address.chat) if topics.may_arrange(t, person)]
    if not tables:
        raise Refusal("topics_are_for_referees")
    if not place.address.topic:
        return Phrase("topics.about")
    if taken := await work.table_at(place.address):
        if taken not in tables or taken.place.address == place.address:
            raise Refusal("topic_in_use")
        tables = [taken]
    keys = []
    for table in tables:
        # A tap does not bring the topic's name.
        table.hosting.offered_topic = Topic(place.address.topic, place.topic_name)
        renderer = work.renderer_at(table)
        for use in topics.uses(table):
            label = locales.plain(renderer.say(topics.use_name(table, use)))
            game = f" · {table.place.label}" if tables[1:] else ""
            keys.append(Button(label + game, buttons.pack("topic", table.id, use)))
    return Content(work.renderer_at(tables[0]).text("topics.which"), buttons.rows(keys, 1))


@at_table
async def give(work: UnitOfWork, request: Request, table: Table) -> Reply:
    address, use, offered = request.place.address, request.word(1), table.hosting.offered_topic
    if not address.topic:
        raise Refusal("stale")
    if (taken := await work.table_at(address)) and taken is not table:
        raise Refusal("topic_in_use")
    topic = offered if offered and offered.id == address.topic else Topic(address.topic)
    await work.run(table, topics.give, request.person, use, topic)
    return Content(
        work.renderer_at(table).text(f"topics.here.{use}", group=Name(table.place.label))
    )


FEATURE = Feature(
    commands=(Command("topic", Route(offer), menus=("host",)),), buttons={"topic": Route(give)}
)
