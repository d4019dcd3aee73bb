"""Short ways to a finished game, and to what is left of it."""

import json

from sqlalchemy import select

from bot.storage.schema import metadata
from engine.records import parse, replay


async def town_wins(club, words="classic"):
    """In a game of up to five: the only member of the mafia is executed."""
    await club.start(words)
    don = club.the("don")
    await execute_last(club, don)
    return don


async def execute_last(club, don):
    # The Bonus may save him once.
    while club.table.is_running:
        await club.execute(don)
    assert club.table.game.winner == "town"


async def offer_seat(club, player):
    """Returns the admin who did it."""
    admin = club.outsider("Admin")
    club.group.promote(admin)
    await club.say(admin, "/replace")
    await club.tap(admin, club.button_of(player))
    return admin


def final_message(club):
    return club.group.find(button="Play again")


async def asks(club, person, button):
    """Taps a button of the final message, and returns what he is sent in private."""
    before = len(person.chat.bot_messages)
    await club.tap(person, button, final_message(club))
    return person.chat.bot_messages[before:]


async def story_for(club, person):
    return "\n".join(message.text for message in await asks(club, person, "The story"))


async def record_for(club, person):
    (message,) = await asks(club, person, "Record file")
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
    dumps = {name: str([tuple(row) for row in await rows(box, name)]) for name in metadata.tables}
    return {name for name, dump in dumps.items() if any(str(text) in dump for text in texts)}
