"""Short ways to a finished game, and to what is left of it."""

import json

from sqlalchemy import select

from bot.storage.packing import unpack
from bot.storage.schema import metadata
from engine.records import parse, replay


async def town_wins(friends, words="classic"):
    """In a game of up to five: the only member of the mafia is executed."""
    await friends.start(words)
    don = friends.the("don")
    await execute_last(friends, don)
    return don


async def execute_last(friends, don):
    # The Bonus may save him once.
    while friends.table.is_running:
        await friends.execute(don)
    assert friends.table.game.winner == "town"


async def offer_seat(friends, player):
    """Returns the admin who did it."""
    admin = friends.outsider("Admin")
    friends.group.promote(admin)
    await friends.say(admin, "/replace")
    await friends.tap(admin, friends.button_of(player))
    return admin


def final_message(friends):
    return friends.group.find(button="Play again")


async def asks(friends, person, button):
    """Taps a button of the final message, and returns what he is sent in private."""
    before = len(person.chat.bot_messages)
    await friends.tap(person, button, final_message(friends))
    return person.chat.bot_messages[before:]


async def story_for(friends, person):
    return "\n".join(message.text for message in await asks(friends, person, "The story"))


async def record_for(friends, person):
    (message,) = await asks(friends, person, "Record file")
    return json.loads(message.document.content)


def assert_replays(record, table):
    replayed = replay(parse(record))
    assert not [refused for phase in replayed.phases for refused in phase.refused]
    assert replayed.game.winner == table.game.winner
    assert [(p.role, p.departure) for p in replayed.game.players] == [
        (p.role, p.departure) for p in table.game.players
    ]


async def rows(box, name):
    async with box.app.database.reading() as connection:
        return list(await connection.execute(select(metadata.tables[name])))


async def tables_holding(box, *texts):
    dumps = {
        name: str([unpack(str(value)) for row in await rows(box, name) for value in row])
        for name in metadata.tables
    }
    return {name for name, dump in dumps.items() if any(str(text) in dump for text in texts)}
