"""Whole games within Telegram's limits: chatter, slow calls and pins."""

import pytest

from bot.playground.sandbox import Sandbox
from bot.playground.stand_in.faults import Trouble
from bot.table.state import Stage
from tests.e2e.kit import NAMES, GameDriver


@pytest.fixture
async def limited(database_url):
    async with Sandbox.open(database_url, limited=True) as box:
        yield box
        assert box.telegram.floods == 0


async def at_ballot(box, words="classic", size=6):
    game = await GameDriver(box, NAMES[:size]).start_at_ballot(words)
    await game.wait(2)
    return game


async def test_a_vote_shows_within_six_seconds_after_a_flood_of_commands(limited):
    game = await at_ballot(limited)
    ann, bob, cy, dan, *_ = game.people
    for page in ("/help", "/help", "/rules", "/status", "/help", "/roles", "/help"):
        for person in (ann, bob, cy):
            await game.say(person, page)
        await game.wait(1)
    await game.say(dan, "/vote")
    await game.vote(ann, bob)
    await game.wait(5.8)
    assert "Votes cast: 1 of" in game.ballot.text


async def test_a_group_is_refused_more_live_games_than_its_budget_carries(limited):
    people = [limited.telegram.person(name) for name in NAMES[:5]]
    forum = limited.telegram.group("Forum", people, kind="forum")
    for person in people[:4]:
        person.write("/start")
        person.write("/newgame classic", forum, topic=forum.create_topic(person.name))
    await limited.advance(10)
    taps = [who.tap("Join", lobby) for who, lobby in zip(people, forum.bot_messages, strict=False)]
    people[4].write("/newgame classic", forum, topic=forum.create_topic("Fifth"))
    await limited.advance(30)
    assert "already has 3 live games" in taps[3].text
    assert "already has 3 live games" in forum.last.text


async def test_the_writer_of_a_late_line_is_told_to_slow_down(limited):
    game = await at_ballot(limited)
    don, partner = game.the("don"), game.the("mafioso")
    limited.telegram.fail(Trouble.FLOOD, chat=partner.chat, retry_after=30)
    await game.whisper(don, "Whom tonight?")
    await game.wait(15)
    assert game.hearers("slow down") == {don}


async def test_computers_talk_neither_moves_nor_buries_the_ballot(limited):
    game = await GameDriver(limited, NAMES[:1]).start("classic", computers=12)
    await game.skip_to(Stage.BALLOT)
    await game.wait(1)
    ballot = game.ballot
    await game.wait(30)
    assert game.group.bot_messages[-1] is ballot
    assert "Votes cast: 0" not in ballot.text


@pytest.mark.parametrize("seconds", [0, 8])
async def test_no_pin_or_pin_notice_outlives_its_game_and_slow_calls_repeat_nothing(box, seconds):
    game = GameDriver(box, NAMES[:4])
    await game.start_at_ballot("classic")
    for method in ("sendMessage", "pinChatMessage", "deleteMessage", "unpinChatMessage"):
        box.telegram.delay(seconds, method)
    await game.say(game.people[1], "/vote")
    assert game.group.pins == [game.ballot]
    assert sum("whom does the town execute" in text for text in game.group.texts) == 1
    await game.stop_game()
    assert (game.group.pins, game.group.pin_notices) == ([], [])


async def test_a_move_costs_no_edit_and_status_shows_what_counts(club):
    game = await club(7).start_at_night("classic")
    cop, don, mafioso = map(game.the, ("cop", "don", "mafioso"))
    first, second = game.all("civilian")[:2]
    assert first.name in await game.choose(cop, first)
    assert second.name in await game.choose(cop, second)
    assert not game.telegram.calls_to("editMessageText", chat=cop.chat)
    assert f"shoot {second.name}" in await game.whisper(cop, "/status")

    await game.choose(mafioso, first)
    await game.choose(don, second)
    assert f"kill {first.name} (overruled)" in mafioso.chat.last.text
    assert "overrules it" in await game.choose(mafioso, first)
    status = await game.whisper(don, "/status")
    assert f"kill {first.name} (overruled)" in status and f"kill {second.name}\n" in status


async def test_a_ballot_that_the_group_gets_late_is_open_for_its_whole_length(box):
    game = await GameDriver(box, NAMES[:4]).start("classic")
    box.telegram.fail(Trouble.FLOOD, "sendMessage", chat=game.group, retry_after=200)
    await game.skip()
    await box.wait_for(lambda: game.group.pinned and game.group.pinned.keyboard)
    await game.settle()
    assert game.table.stage == Stage.BALLOT
    assert game.time_left == pytest.approx(60, abs=2)
