"""Topics of their own for the ballot and the Graveyard."""

import pytest

from bot.table.state import Stage
from tests.e2e.kit import deal_roles
from tests.e2e.refereeing import ROLES


async def give(game, name, label):
    topic = game.group.create_topic(name)
    game.host.write("/topic", game.group, topic=topic)
    await game.wait(5)
    await game.tap(game.host, label, game.group.in_topic(topic)[-1])
    return topic


async def with_topics(club, monkeypatch, **preferences):
    deal_roles(monkeypatch, ROLES["classic"])
    game = club(8, kind="forum")
    await game.prefer(last_words=False, **preferences)
    await game.open("classic", game.people[1:])
    game.polls, game.yard = await give(game, "Polls", "ballot"), await give(game, "RIP", "Grave")
    await game.say(game.host, "/startgame")
    return game


@pytest.fixture
async def game(club, monkeypatch):
    return await with_topics(club, monkeypatch)


def texts(game, topic):
    return "\n".join(message.text for message in game.group.in_topic(topic))


async def write(game, person, text, topic, reply_to=None):
    message = person.write(text, game.group, topic=topic, reply_to=reply_to)
    await game.wait(4)
    return message


async def test_the_ballot_and_its_result_are_in_their_topic(game):
    await game.skip_to(Stage.BALLOT)
    await game.wait(5)
    assert game.ballot in game.group.in_topic(game.polls)
    assert game.group.find("ballot is open in").buttons[0].url.endswith(f"/{game.polls}")
    victim = game.the("cop")
    await game.execute(victim)
    await game.wait(10)
    assert "verdict" in texts(game, game.polls) and "verdict" in texts(game, game.topic)
    assert "Night 1" not in texts(game, game.polls)
    await write(game, game.host, "/status", game.polls)
    assert "Night 1" in texts(game, game.polls)
    assert (await write(game, victim, "boo", game.polls)) not in game.group.messages


async def test_c37_the_dead_talk_in_the_graveyard_and_the_living_only_answer(game):
    dead, living = game.the("cop"), game.the("doctor")
    await game.execute(dead)
    said = await write(game, dead, "It was the Don", game.yard)
    answer = await write(game, living, "Who?", game.yard, reply_to=said)
    await write(game, living, "Hello all", game.yard)
    await write(game, game.the("don"), "Hush", game.yard, reply_to=answer)
    assert texts(game, game.yard).endswith("It was the Don\nWho?")


async def test_under_masks_the_graveyard_is_written_through_the_bot(club, monkeypatch):
    game = await with_topics(club, monkeypatch, masks=True)
    dead = game.the("cop")
    await game.execute(dead)
    await write(game, dead, "my own name", game.yard)
    await game.whisper(dead, "/graveyard")
    await game.whisper(dead, "from beyond")
    await game.wait(10)
    assert f"{game.label_of(dead)}: from beyond" in texts(game, game.yard)
    assert "my own name" not in texts(game, game.yard)
    assert "beyond" not in texts(game, game.topic)


@pytest.mark.parametrize("mishap", ["close_topic", "delete_topic"])
async def test_the_game_goes_on_without_a_lost_topic(game, mishap):
    dead = game.the("cop")
    for topic in (game.polls, game.yard):
        getattr(game.group, mishap)(topic)
    await game.skip_to(Stage.BALLOT)
    await game.wait(15)
    assert game.ballot in game.group.in_topic(game.topic) and game.table.status == "running"
    await game.execute(dead)
    await game.whisper(dead, "/graveyard")
    await game.whisper(dead, "from beyond")
    await game.wait(15)
    assert game.table.topics == {} and "no longer write in the topic “RIP”" in texts(
        game, game.topic
    )
    assert game.group not in game.hearers("beyond")


async def test_a_topic_serves_one_game_and_players_cannot_move_it(game):
    stranger, other = game.outsider(), game.group.create_topic("Second")
    await write(game, stranger, "/newgame quick", game.polls)
    assert await game.box.table(game.group, game.polls) is None
    await write(game, stranger, "/newgame quick", other)
    await write(game, stranger, "/topic", game.yard)
    await write(game, game.host, "/topic", other)
    await write(game, game.the("don"), "/topic", game.polls)
    await game.wait(10)
    assert "already in use" in texts(game, game.yard) and "already in use" in texts(game, other)
    assert "only by one who has no seat" in texts(game, game.polls)
