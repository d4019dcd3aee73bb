"""`games`, `backup` and `copy-database`, on a database with a game in it."""

import json
import shutil

import pytest
from sqlalchemy import update

from bot.playground.sandbox import Sandbox
from bot.storage.leadership import sole_user
from bot.storage.schema import games
from tests.kit import mafia_bot_aside


@pytest.fixture
async def playing(tmp_path, monkeypatch):
    """A game that runs on `./mafia.db`, the default."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "here").mkdir()
    monkeypatch.chdir("here")
    async with Sandbox.open("sqlite:///mafia.db") as box:
        people = [box.telegram.person(f"Player {number}") for number in range(5)]
        box.group = box.telegram.group("Friends", people)
        box.party = await box.start_game(box.group, people, "classic")
        yield box


async def command(*arguments, database=None):
    return await mafia_bot_aside(*arguments, DATABASE_URL=database)


async def test_games_lists_running_late_and_finished_games(playing):
    (game,) = map(json.loads, (await command("games", "--json")).stdout.splitlines())
    expected = {"chat": playing.group.id, "mode": "classic", "phase": "day 1", "winner": None}
    assert game.items() >= expected.items()

    async with playing.app.database.transaction() as connection:
        await connection.execute(update(games).values(due_at=1))
    assert "running, late" in (await command("games")).stdout
    async with playing.app.database.transaction() as connection:
        await connection.execute(update(games).values(due_at=game["due_at"]))

    table = await playing.play(playing.party)
    game = json.loads((await command("games", "--json")).stdout)
    assert (game["id"], game["status"], game["late"]) == (table.id, "finished", False)
    assert game["winner"] == table.game.winner


async def test_games_makes_no_database_where_there_is_none(tmp_path):
    result = await command("games", "--json", database=f"sqlite:///{tmp_path}/typo.db")
    assert (result.exit_code, result.stdout, list(tmp_path.iterdir())) == (0, "", [])


async def test_a_backup_of_a_live_database_is_whole(playing):
    for _ in ("made", "replaced"):
        assert (await command("backup", "copy.db")).exit_code == 0
    listed = await command("games", "--json", database="sqlite:///copy.db")
    assert listed.stdout == (await command("games", "--json")).stdout != ""


async def test_a_backup_overwrites_only_a_backup(playing, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Mine")
    for target, reason in [("mafia.db", "in use"), (notes, "not a backup"), ("no/x", "No such")]:
        result = await command("backup", str(target))
        assert result.exit_code == 1 and reason in result.stderr
    assert notes.read_text() == "Mine"


async def test_a_backup_of_postgresql_is_its_own_dump(database_url, tmp_path):
    if database_url.startswith("sqlite") or not shutil.which("pg_dump"):
        pytest.skip("needs TEST_DATABASE_URL and pg_dump")
    assert (await command("backup", str(tmp_path / "dump"), database=database_url)).exit_code == 0
    assert (tmp_path / "dump").read_bytes().startswith(b"PGDMP")


async def test_a_running_game_is_played_on_in_the_copy(playing, database_url):
    with sole_user(playing.app.database.file):
        assert (
            "already running" in (await command("copy-database", "mafia.db", database_url)).stderr
        )
    before = await playing.table()
    await playing.stop()
    assert "games: 1" in (await command("copy-database", "mafia.db", database_url)).stdout
    assert "in use already" in (await command("copy-database", "mafia.db", database_url)).stderr

    playing.settings.database_url = database_url
    await playing.start()
    assert await playing.table() == before
    assert (await playing.play(playing.party)).status == "finished"
