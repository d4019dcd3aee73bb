"""Finished games: their size, their migration, their deletion, and many of them at once."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import insert, select, update

from bot.cli import game_list
from bot.playground.sandbox import Sandbox
from bot.storage import games, schema
from bot.storage.database import Database
from bot.storage.packing import is_packed, pack, unpack
from bot.table.setup import DAY
from bot.transactions import cleanup
from engine.records import parse
from engine.verification import verify
from tests.e2e.kit import NAMES, GameDriver
from tests.e2e.past import final_message, rows, story_for, tables_holding, town_wins
from tests.kit import mafia_bot_aside

RELEASED = Path(__file__).parents[1] / "formats/1/mafia.sqlite"


@pytest.fixture
async def friends(database_url):
    """They have finished one game."""
    async with Sandbox.open(database_url) as box:
        friends = GameDriver(box, ["Annabel", *NAMES[1:4]])
        await town_wins(friends)
        yield friends


async def copy_game(friends, copies):
    """Each copy ended a second before the last."""
    table = friends.table
    async with friends.box.app.database.transaction() as connection:
        (game,) = (await connection.execute(select(schema.games))).mappings()
        parts = (await connection.execute(select(schema.parts))).mappings().all()
        for number in range(1, copies + 1):
            name = f"copy{number}"
            state = pack(unpack(game["state"]).replace(table.id, name))
            changes = {"id": name, "state": state, "ended_at": table.ended_at - number}
            await connection.execute(insert(schema.games), {**game, **changes})
            await connection.execute(insert(schema.parts), [{**p, "game": name} for p in parts])


async def test_a_game_is_packed_when_it_ends_and_still_tells_its_story(friends):
    (game,) = await rows(friends.box, "games")
    assert await rows(friends.box, "events") == []
    for stored in (game.state, game.packed_events):
        assert len(stored) < len(unpack(stored)) / 2
    assert await friends.moves()
    assert "Annabel" in await story_for(friends, friends.host)


async def test_a_packed_game_is_exported_alike_from_a_copy_and_verifies(friends, tmp_path):
    source, copy = friends.box.settings.database_url, f"sqlite:///{tmp_path}/copy.db"
    assert (await mafia_bot_aside("copy-database", source, copy)).exit_code == 0
    original, copied = [
        (await mafia_bot_aside("export", friends.table.id, DATABASE_URL=url)).stdout
        for url in (source, copy)
    ]
    assert original == copied
    assert verify(parse(json.loads(copied))).hash


async def test_the_released_databases_finished_games_are_packed_and_lose_nothing(tmp_path):
    file = shutil.copy(RELEASED, tmp_path)
    with closing(sqlite3.connect(file)) as old:
        states = old.execute("SELECT id, state FROM games WHERE ended_at IS NOT NULL").fetchall()
        events = old.execute("SELECT game, event FROM events ORDER BY id").fetchall()

    await (await Database.open(f"sqlite:///{file}")).close()

    with closing(sqlite3.connect(file)) as new:
        packed = new.execute("SELECT id, state, packed_events FROM games WHERE state LIKE 'zlib:%'")
        found = {game: (unpack(state), unpack(lines).split("\n")) for game, state, lines in packed}
        left = new.execute("SELECT game, event FROM events ORDER BY id").fetchall()
    assert found == {
        game: (state, [event for of, event in events if of == game]) for game, state in states
    }
    assert found and left == [(game, event) for game, event in events if game not in found] != []


async def test_forgetme_goes_through_many_games_a_few_at_a_time_and_across_a_restart(friends):
    box, ann = friends.box, friends.host
    await copy_game(friends, 2 * cleanup.ERASED_AT_A_TIME + 4)
    await friends.whisper(ann, "/forgetme")
    tap = ann.tap("Forget me", ann.chat)

    await box.app.poll()

    naming = [game for game in await rows(box, "games") if ann.name in unpack(game.state)]
    assert tap.answer and len(naming) == cleanup.ERASED_AT_A_TIME + 5
    await box.restart()
    assert not await tables_holding(box, ann.name, ann.id)
    assert all("Bob" in unpack(game.state) for game in await rows(box, "games"))


async def test_old_games_go_if_the_operator_wishes_and_ratings_and_stats_stay(friends, monkeypatch):
    async def figures():
        await friends.say(ann, "/top")
        top = friends.group.last.text
        await friends.say(ann, "/stats")
        return top, friends.group.last.text, await friends.whisper(ann, "/stats")

    box, ann, ending = friends.box, friends.host, final_message(friends)
    monkeypatch.setattr(cleanup, "DELETED_AT_A_TIME", 2)
    await copy_game(friends, 4)
    before = await figures()
    await friends.wait(29 * DAY)
    box.settings.keep_games_days = 30
    await box.restart()
    assert await story_for(friends, ann)

    await friends.wait(2 * DAY)

    assert await tables_holding(box, ann.name) == {"ratings"}
    assert not any(game.packed_events for game in await rows(box, "games"))
    assert await figures() == before
    assert await friends.tap(ann, "The story", ending)
    assert "Annabel" not in await friends.whisper(ann, "/lastgame")
    listed = await mafia_bot_aside("games", DATABASE_URL=box.settings.database_url)
    assert listed.stdout == "No games yet.\n"


async def test_saving_a_finished_game_leaves_it_in_its_migrated_group(friends):
    async with friends.box.app.database.transaction() as connection:
        await games.move_ended(connection, friends.group.id, -5)
        # As an older release wrote it, so that loading it is enough to have it saved anew.
        spaced = json.dumps(json.loads(unpack(games.encode(friends.table))))
        await connection.execute(update(schema.games).values(state=spaced))
    await story_for(friends, friends.host)
    (game,) = await rows(friends.box, "games")
    assert (game.chat, is_packed(game.state)) == (-5, True)


async def test_the_list_of_games_has_open_ones_first_and_says_what_it_leaves_out(
    friends, monkeypatch
):
    async def listed(*flags):
        url = friends.box.settings.database_url
        return (await mafia_bot_aside("games", *flags, DATABASE_URL=url)).stdout.splitlines()

    monkeypatch.setattr(game_list, "MOST_ENDED", 2)
    last = friends.table.id
    await copy_game(friends, 4)
    await friends.say(friends.host, "/newgame classic")

    _, lobby, *ended, note = await listed()

    assert lobby.startswith(friends.table.id) and lobby.endswith("lobby")
    assert [line.split()[0] for line in ended] == [last, "copy1"]
    assert "latest 2 of 5 ended games" in note
    statuses = [json.loads(line)["status"] for line in await listed("--json")]
    assert statuses == ["lobby", *5 * ["finished"]]
