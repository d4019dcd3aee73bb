"""The story, the picture, the record and the checkable deal."""

import re

import pytest

from bot.playground.stand_in.faults import Trouble
from engine.records import parse
from engine.verification import verify
from tests.e2e.kit import GameDriver
from tests.e2e.past import (
    asks,
    assert_replays,
    final_message,
    offer_seat,
    record_for,
    story_for,
    town_wins,
)
from tests.kit import mafia_bot_aside

AWKWARD = ["Ann >_<", "<b>", 'O\'Neil "Al"', "שרה", "early", "2", "a\\b #1", "Bob", "Bob", "“Cy”"]


def shown_hash(friends):
    return re.search(r"The deal's hash: (\w+)", friends.group.find("The game begins").text)[1]


async def run_cli(box, *arguments):
    return await mafia_bot_aside(*arguments, DATABASE_URL=box.settings.database_url)


async def test_the_story_tells_each_move_with_its_outcome_and_rule(club):
    friends = await club(8).start("ranked")
    boss, girl, victim = map(friends.the, ("boss", "girl", "civilian"))
    await friends.choose(boss, victim)
    await friends.choose(girl, boss)
    await friends.skip()
    await friends.stop_game()
    story = await story_for(friends, victim)
    assert f"{girl.name} stops {boss.name} (🎩 Boss). Cancelled: kill {victim.name}. [R18]" in story
    assert f"{girl.name} — 💃 Girl" in story


async def test_the_story_is_in_the_readers_language(club):
    friends = club(4)
    await town_wins(friends)
    await friends.whisper(friends.host, "/language ru")
    assert "Как всё было" in await story_for(friends, friends.host)


async def test_nothing_of_a_running_game_is_given_out(box, club):
    friends = await club(4).start("classic")
    ann, game = friends.host, friends.table.id
    for kind in ("story", "record"):
        taps = [ann.send_data(f"{kind}:{game}", c.last) for c in (friends.group, ann.chat)]
        await friends.wait(1)
        assert all("that is over" in tap.text for tap in taps)
        assert "that is over" in await friends.whisper(ann, f"/start {kind}_{game}")
    assert "no game of yours" in await friends.whisper(ann, "/lastgame")
    await friends.say(ann, "/lastgame")
    assert "No game has been played" in friends.group.last.text
    assert not friends.hearers(friends.table.seed)
    exported = await run_cli(box, "export", game)
    assert (exported.exit_code, exported.stdout) == (1, "") and "not over" in exported.stderr


async def test_a_member_who_never_started_the_bot_is_taken_there(box, club):
    friends = club(4)
    await town_wins(friends)
    zed, stranger = box.telegram.person("Zed", started=False), box.telegram.person("Yul")
    friends.group.add(zed)
    tap = zed.tap("The story", friends.group)
    await friends.settle()
    zed.open_link(tap.answer.url)
    stranger.open_link(tap.answer.url)
    await friends.settle()
    assert "The story of the game" in zed.chat.last.text
    assert "for the game's players" in stranger.chat.last.text
    await friends.tap(zed, "Record file", zed.chat)
    assert zed.chat.last.document


async def test_a_stranger_gets_nothing_even_if_telegram_does_not_say_who_he_is(box, club):
    friends = club(4)
    await town_wins(friends)
    elsewhere = GameDriver(box, ["Yul"], title="Others")
    yul, game = elsewhere.host, friends.table.id
    box.telegram.fail(Trouble.SERVER_ERROR, "getChatMember", times=None)
    assert "for the game's players" in await elsewhere.whisper(yul, f"/start record_{game}")
    await elsewhere.say(yul, "/help")
    taps = [yul.send_data(f"story:{game}:é", c.last) for c in (elsewhere.group, yul.chat)]
    await friends.settle()
    assert all("for the game's players" in tap.text for tap in taps)


async def test_lastgame_brings_back_the_last_game_that_is_over(club):
    friends = club(4)
    don = await town_wins(friends)
    await friends.start("classic")
    zed = friends.outsider()
    await friends.whisper(zed, "/start")
    await friends.say(zed, "/lastgame")
    assert friends.group.last.button("The story")
    assert f"The town executes {don.name}" in zed.chat.last.text
    assert await friends.whisper(don, "/lastgame") == zed.chat.last.text


async def test_hammering_the_button_does_not_queue_stories_without_end(club):
    friends = club(4)
    await town_wins(friends)
    host, read = friends.host, len(friends.host.chat.bot_messages)
    outage = friends.telegram.fail(Trouble.BAD_GATEWAY, "sendMessage", chat=host.chat, times=None)

    for _ in range(8):
        await friends.tap(host, "The story")
    outage.lift()
    await friends.wait(60)

    (story,) = host.chat.bot_messages[read:]
    assert "The town executes" in story.text


async def test_a_reader_with_many_messages_waiting_is_asked_to_wait_for_the_story(club):
    friends = club(4)
    await town_wins(friends)
    host = friends.host
    friends.telegram.fail(Trouble.BAD_GATEWAY, "sendMessage", chat=host.chat, times=None)
    for command in ("/start", "/help", "/rules", "/roles", "/language", "/lastgame"):
        host.write(command)
        await friends.wait(2)

    assert "still sending" in await friends.tap(host, "The story")


async def test_one_picture_follows_the_final_message(club):
    friends = club(4)
    await town_wins(friends)
    *earlier, final, picture = friends.group.bot_messages
    assert final is final_message(friends) and picture.photo.content.startswith(b"\x89PNG")
    assert not any(message.photo for message in earlier)


@pytest.mark.parametrize(
    "part",
    [
        "bot.views.picture.chart.draw",
        "bot.views.picture.sketch.picture",
        "bot.views.standings.changes",
        "bot.statistics.ratings.skill.rate",
    ],
)
async def test_a_game_ends_whatever_extra_fails(club, monkeypatch, caplog, part):
    monkeypatch.setattr(part, lambda *_: 1 / 0)
    friends = club(4)
    await town_wins(friends)
    assert "The town wins" in final_message(friends).text
    assert "ZeroDivisionError" in caplog.text
    await friends.start("classic")
    assert friends.table.is_running


@pytest.mark.parametrize("mode", ["classic", "ranked"])
async def test_the_record_of_a_troubled_game_replays_and_verifies(box, mode):
    friends = GameDriver(box, AWKWARD)
    await friends.prefer(must_speak=True, absence="off")
    party = await box.start_game(friends.group, friends.people, mode)
    await friends.settle()
    zed = friends.outsider("Zed")
    await friends.whisper(zed, "/start")
    first, second, third = [p for p in friends.living if friends.role_of(p) != "boss"][:3]
    await offer_seat(friends, first)
    await friends.tap(zed, "Take the seat")
    await friends.tap(await offer_seat(friends, second), "give it to a computer")
    await friends.say(third, "/leave")
    friends.group.demote(box.telegram.bot)
    table = await box.play(party)
    assert table.game.speaking_waived and table.ending == "finished"
    record = await record_for(friends, first)
    assert "Zed replace" in record["phases"][0]["moves"]
    assert_replays(record, table)
    assert verify(parse(record), shown_hash(friends))


async def test_the_command_line_exports_the_same_record_and_verifies_it(box, club, tmp_path):
    friends = club(5)
    don = await town_wins(friends)
    assert friends.table.seed in final_message(friends).text
    exported, file = await run_cli(box, "export", friends.table.id), tmp_path / "game.json"
    (sent,) = await asks(friends, don, "Record file")
    assert exported.stdout_bytes == sent.document.content
    file.write_bytes(exported.stdout_bytes)

    verified = await run_cli(box, "verify", str(file), "--hash", shown_hash(friends).upper())
    assert verified.exit_code == 0 and f"{don.name}: don" in verified.stdout
    wrong = await run_cli(box, "verify", str(file), "--hash", "0" * 24)
    assert wrong.exit_code == 1 and "Not verified: the hash" in wrong.stdout
    assert (await run_cli(box, "verify", str(file), "--hash", "ab")).exit_code == 2
    missing = await run_cli(box, "verify", str(tmp_path / "nothing.json"))
    assert missing.exit_code == 2 and "cannot be read" in missing.stderr
    unknown = await run_cli(box, "export", "nosuch")
    assert unknown.exit_code == 1 and "There is no game" in unknown.stderr
