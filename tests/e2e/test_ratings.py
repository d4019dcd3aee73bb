"""Ratings at the end of a game, in `/top` and in `/stats`."""

import re

from bot.storage import outbox
from bot.table.state import Stage
from tests.e2e.kit import GameDriver
from tests.e2e.past import execute_last, final_message, offer_seat, rows, town_wins
from tests.kit import disk_is_full


def changes(friends):
    found = re.findall(r"^(\w+) \d+ \(([+−±]\d+)\)$", final_message(friends).text, re.MULTILINE)
    return {name: int(step.replace("−", "-").replace("±", "")) for name, step in found}


async def answer_to(friends, person, command):
    await friends.say(person, command)
    return friends.group.last.text


async def test_the_end_shows_the_changes_and_top_and_stats_follow(club):
    friends = club(4)
    assert "no ratings here yet" in await answer_to(friends, friends.host, "/top")
    don = await town_wins(friends)
    moved = changes(friends)
    assert moved.pop(don.name) < 0 and len(moved) == 3 and min(moved.values()) > 0
    points = 1000 + changes(friends)[don.name]
    assert f"4. {don.name} — {points} · won 0 of 1" in await answer_to(friends, don, "/top")
    assert "no ratings here yet" in await answer_to(friends, don, "/top ranked")
    stats = await answer_to(friends, don, "/stats")
    for line in (f"Rating {points}, place 4 of 4", "For the mafia: won 0 of 1", "Don: won 0 of 1"):
        assert line in stats


async def test_each_group_has_its_own_ratings_and_sees_no_others(box, club):
    friends = club(4)
    await town_wins(friends)
    others = GameDriver(box, (), title="Others", people=friends.people)
    ann = friends.host
    assert "no finished games" in await answer_to(others, ann, "/stats")
    await town_wins(others)
    assert "Friends" not in await answer_to(others, ann, "/stats")
    stats = await friends.whisper(ann, "/stats")
    assert re.search(r"Classic: won \d of 2", stats)
    assert "Friends: rating" in stats and "Others: rating" in stats


async def test_a_long_table_is_cut_short_but_shows_the_readers_line(club):
    friends = await club(12).start("ranked")
    mafia = [p for p in friends.living if friends.role_of(p) in ("boss", "deputy", "thug")]
    for player in [*mafia, friends.the("maniac")]:
        await friends.say(player, "/leave")
    *_, last = sorted(await rows(friends.box, "ratings"), key=lambda row: (-row.mu, row.person))
    table = await answer_to(friends, friends.telegram.people[last.person], "/top")
    *_, gap, own = table.splitlines()
    assert gap == "…" and f". {last.name} — " in own and table.count(" — ") == 11


async def test_stopped_abandoned_and_computer_games_are_not_rated(box, club):
    friends = await club(4).start("classic")
    await friends.stop_game()
    await friends.start("classic")
    await friends.skip_to(Stage.OVER)
    assert friends.table.ending == "abandoned" and not await rows(box, "results")

    await friends.start("classic", friends.people[:3], computers=1)
    while friends.table.is_running:
        await friends.say(friends.living[0], "/leave")
    assert "is not rated" in final_message(friends).text
    assert len(await rows(box, "results")) == 3 and not await rows(box, "ratings")


async def test_whoever_leaves_loses_although_his_side_wins(club):
    friends = await club(5).start("classic")
    quitter = friends.the("civilian")
    await friends.say(quitter, "/leave")
    await execute_last(friends, friends.the("don"))
    assert changes(friends)[quitter.name] < 0
    assert (
        quitter.name in final_message(friends).text.partition("The others")[2].split("Ratings")[0]
    )
    assert "For the town: won 0 of 1" in await friends.whisper(quitter, "/stats")


async def test_whoever_idles_out_loses_although_his_side_wins(club):
    friends = club(5)
    await friends.prefer(absence="strict", bonus=False)
    await friends.start("classic")
    don, idler = friends.the("don"), friends.the("civilian")
    await friends.skip_to(Stage.BALLOT)
    for voter in set(friends.living) - {idler}:
        await friends.vote(voter, idler if voter is don else don)
    await friends.skip()
    assert friends.table.game.winner == "town" and changes(friends)[idler.name] < 0


async def test_a_replacement_cannot_lose_rating(club):
    friends = await club(4).start("classic")
    don, zed = friends.the("don"), friends.outsider()
    await friends.whisper(zed, "/start")
    await offer_seat(friends, don)
    await friends.tap(zed, "Take the seat")
    await execute_last(friends, zed)
    assert changes(friends)[don.name] < 0 == changes(friends)["Zed"]


async def test_leaving_ones_seat_to_a_computer_does_not_wipe_out_the_loss(club):
    friends = await club(5).start("classic")
    idler = friends.the("civilian")
    await friends.tap(await offer_seat(friends, idler), "give it to a computer")
    await execute_last(friends, friends.the("don"))
    assert list(changes(friends)) == [idler.name] and changes(friends)[idler.name] < 0


async def test_a_game_counts_once_if_its_last_transaction_fails_and_comes_again(
    box, club, monkeypatch
):
    friends = await club(4).start("classic")
    don = friends.the("don")

    with monkeypatch.context() as patch:
        patch.setattr(outbox, "enqueue", disk_is_full)
        patch.setattr("bot.intake.batches.log.error", lambda *_: None)
        don.write("/leave", friends.group)
        await box.app.poll()
    assert not await rows(box, "ratings")
    await box.restart()
    box.telegram.updates.repeat()
    await box.restart()
    assert [row.games for row in await rows(box, "ratings")] == [1] * 4


async def test_ratings_and_the_last_game_follow_a_group_that_becomes_a_supergroup(box, club):
    friends = club(4, kind="basic")
    await town_wins(friends)
    table = await answer_to(friends, friends.host, "/top")
    friends.group = friends.group.migrate()
    assert await answer_to(friends, friends.host, "/top") == table
    assert {row.chat for name in ("ratings", "edges") for row in await rows(box, name)} == {
        friends.group.id
    }
    await friends.say(friends.host, "/lastgame")
    assert "sent you the record" in await friends.tap(friends.host, "Record file")
