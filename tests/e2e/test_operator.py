"""The operator's commands, given from the command line while the bot runs."""

import json
import shutil
import time
from pathlib import Path

import pytest
from sqlalchemy import delete, func, select

from bot.handlers.job_kinds import JOB_KINDS
from bot.handlers.operator_orders import STOP_GAME
from bot.playground.sandbox import Sandbox
from bot.service.monitoring import _usage_metrics
from bot.storage import jobs, schema, usage
from bot.storage.database import Database
from bot.storage.jobs import Job
from bot.table.setup import DAY
from bot.transactions.due_jobs import ATTEMPTS, JobKind
from tests.e2e.kit import NAMES, GameDriver
from tests.kit import mafia_bot_aside

RELEASED = Path(__file__).parents[1] / "formats/1/mafia.sqlite"


@pytest.fixture
def order(box, tmp_path, monkeypatch):
    """Runs a command that must succeed, lets the bot act on it, and returns its output."""
    monkeypatch.chdir(tmp_path)

    async def run(*arguments):
        result = await mafia_bot_aside(*map(str, arguments), DATABASE_URL=box.settings.database_url)
        assert result.exit_code == 0, result.output
        await box.settle()
        return result.stdout

    return run


async def stored(database):
    async with database.reading() as connection:
        tables = schema.metadata.sorted_tables
        return {each.name: (await connection.execute(select(each))).all() for each in tables}


async def test_a_game_is_stopped_and_its_group_is_told(club, order):
    game = await club(5).start("classic")
    await order("stop", f" {game.table.id.upper()} ")
    await game.settle()
    assert game.table.status == "stopped" and game.group.find("operator of this bot has stopped")


async def test_a_banned_person_is_out_of_his_games_and_can_only_have_himself_forgotten(club, order):
    game = club(4)
    ann, bob = game.people[:2]
    await game.open("classic")
    listed = await order("people", game.table.id)
    assert f"Person {ann.id}: Ann (host)\nPerson {bob.id}: Bob\n" in listed
    await order("ban", bob.id)
    assert "banned you" in await game.tap(bob, "Join")
    assert not game.table.is_guest(bob.id) and game.table.is_guest(ann.id)
    before = len(game.group.bot_messages)
    await game.say(bob, "/help")
    assert len(game.group.bot_messages) == before
    assert "banned you" in await game.whisper(bob, "/stats")
    assert "banned" not in await game.whisper(bob, "/forgetme")

    await order("unlist", bob.id)
    await game.join(bob)
    assert game.table.is_guest(bob.id)


async def test_a_banned_group_loses_its_game_and_keeps_its_ban_as_a_supergroup(club, order):
    game = await club(5, kind="basic").start("classic")
    await order("ban", f"−{-game.group.id}")
    await game.settle()
    assert game.table.status == "stopped"
    game.group = game.group.migrate()
    await game.settle()
    await game.say(game.host, "/newgame classic")
    assert "banned this group" in game.group.last.text
    await order("admit", game.group.id)
    await game.say(game.host, "/newgame classic")
    assert game.table.status == "lobby"


async def test_a_private_bot_opens_games_only_for_the_admitted(club, order):
    stranger, friends, friend = club(1), club(1), club(1)
    await order("admit", friends.group.id)
    await order("admit", friend.host.id)
    assert f"Person {friend.host.id}: admitted" in await order("allow-list", "ON")
    for game in (stranger, friends, friend):
        await game.say(game.host, "/newgame classic")
    assert friends.table and friend.table and not stranger.table
    assert str(stranger.group.id) in stranger.group.last.text
    await order("allow-list", "off")
    await stranger.say(stranger.host, "/newgame classic")
    assert stranger.table


async def test_draining_keeps_only_new_live_games_from_opening(box, club, order):
    waiting, late, forum = club(5), club(1), club(1)
    await waiting.open("classic", [])
    assert "still open: 1" in await order("drain")
    await box.restart()
    await late.say(late.host, "/newgame classic")
    assert not late.table and "maintenance" in late.group.last.text
    await forum.say(forum.host, "/newgame classic forum")
    await waiting.join(*waiting.people)
    await waiting.say(waiting.host, "/startgame")
    assert forum.table and waiting.table.is_running
    await order("drain", "--undo")
    await late.say(late.host, "/newgame classic")
    assert late.table


async def test_leaving_a_group_ends_its_game(database_url):
    async with Sandbox.open(database_url, over_http=True) as box:
        game = GameDriver(box, NAMES[:1])
        await game.open("classic")
        access = {
            "BOT_TOKEN": box.telegram.token,
            "TELEGRAM_API_URL": box.settings.telegram_api_url,
        }
        assert (await mafia_bot_aside("leave", str(game.group.id), **access)).exit_code == 0
        await game.settle()
        assert game.table.status == "stopped" and not game.group.member(box.telegram.bot).is_present
        again = await mafia_bot_aside("leave", str(game.group.id), **access)
        assert again.exit_code == 1 and "not a member" in again.stderr


async def played(box, **group):
    game = GameDriver(box, NAMES[:1], **group)
    await game.whisper(game.host, "/start")
    await game.say(game.host, "/newgame classic")
    game.host.tap(game.group.pinned.buttons[0], game.group.pinned)
    for command in ("/addbots 4", "/startgame"):
        await game.say(game.host, command)
    async with box.app.database.transaction() as connection:
        await jobs.schedule(connection, Job(STOP_GAME, subject=game.table.id))
    await game.settle()
    assert game.table.status == "stopped" and game.table.chairs
    return game


async def test_a_notice_reaches_each_recent_group_once_a_few_at_a_time(box, order):
    old = await played(box)
    box.clock.advance(20 * DAY)
    recent = [await played(box), await played(box, language="ru"), await played(box, kind="forum")]
    banned, lobby_only = await played(box), GameDriver(box, NAMES[:1])
    await lobby_only.say(lobby_only.host, "/newgame classic")
    await order("ban", banned.group.id)
    box.settings.messages_per_second = 5

    def notices():
        groups = (game.group for game in (old, *recent, banned, lobby_only))
        return [[m for m in group.bot_messages if "<b> & {x}" in m.text] for group in groups]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "time", box.clock.now)
        assert ": 1. Nothing" in await order("notice", "--dry-run", "--language", "ru")
        assert "Groups: 3" in await order("notice", "Down at noon. <b> & {x}")
    assert sum(map(len, notices())) == 1
    await box.restart()
    await box.advance(10)
    assert list(map(len, notices())) == [0, 1, 1, 1, 0, 0]
    assert "владельца" in notices()[2][0].text and notices()[3][0].topic == recent[2].topic


async def test_usage_counts_nobody_twice_and_outlasts_the_games(box, order):
    first = await played(box)
    await played(box, people=first.people, language="en")
    await played(box, language="ru")
    await box.advance(60)
    await first.whisper(first.host, "/forgetme")
    first.host.tap(first.host.chat.last.buttons[0], first.host.chat.last)
    await box.settle()

    async def counts():
        rows = map(json.loads, (await order("usage", "--json", "--days", 3650)).splitlines())
        return {(r["mode"], r["language"]): (r["games"], r["groups"], r["players"]) for r in rows}

    by_language = {None: (3, 3, 2), "en": (2, 2, 1), "ru": (1, 1, 1)}
    expected = {(m, code): n for m in (None, "classic") for code, n in by_language.items()}
    assert await counts() == expected
    logged = (await stored(box.app.database))["usage_log"]
    assert first.host.id not in {row.person for row in logged}

    await box.advance(DAY)
    async with box.app.database.transaction() as connection:
        await connection.execute(delete(schema.games))
        assert not await connection.scalar(select(func.count()).select_from(schema.usage_log))
        metrics = _usage_metrics(await usage.since(connection, 0), usage.day_of(box.clock.now()))
    assert await counts() == expected
    samples = {(s.name, *s.labels.values()): s.value for each in metrics for s in each.samples}
    assert samples["mafia_usage_players", "yesterday", "all", "all"] == 2
    assert samples["mafia_usage_games", "today", "all", "all"] == 0


async def test_the_first_releases_games_are_counted_when_it_migrates(tmp_path):
    url = f"sqlite:///{shutil.copy(RELEASED, tmp_path)}"
    refused = await mafia_bot_aside("drain", DATABASE_URL=url)
    assert refused.exit_code == 1 and "Start the bot" in refused.stderr
    database = await Database.open(url)
    async with database.reading() as connection:
        counts = [each for each in await usage.since(connection, 0) if each.mode and each.language]
    await database.close()
    assert sorted((each.mode, each.games, each.groups, each.players) for each in counts) == [
        ("classic", 1, 1, 9),
        ("ranked", 1, 1, 9),
    ]


async def test_a_copy_and_a_backup_carry_bans_plans_and_counts(tmp_path, database_url):
    source = f"sqlite:///{tmp_path}/source.db"
    async with Sandbox.open(source) as box:
        await played(box)
        await box.advance(DAY)
        game = await played(box)
        for command in ("/schedule every monday 21:00", "/nextgame always"):
            await game.say(game.host, command)
        await game.tap(game.host, "I'm in")
    for arguments in (["ban", "5"], ["drain"], ["backup", f"{tmp_path}/backup.db"]):
        assert (await mafia_bot_aside(*arguments, DATABASE_URL=source)).exit_code == 0
    assert (await mafia_bot_aside("copy-database", source, database_url)).exit_code == 0

    found = []
    for url in (source, f"sqlite:///{tmp_path}/backup.db", database_url):
        tables = await stored(database := Database(url))
        await database.close()
        names = (
            "access",
            "flags",
            "jobs",
            "plans",
            "sign_ups",
            "usage",
            "usage_log",
            "waiting_list",
        )
        found.append([set(tables[name]) for name in names])
    assert all(found[0]) and found[0] == found[1] == found[2]


async def test_bad_input_gets_one_line_and_changes_nothing(box, order, tmp_path):
    over = await played(box)
    before = await stored(box.app.database)
    for arguments in (
        *(["ban", each] for each in ("@ann", "0", "1.5", "9" * 30, "")),
        *(["stop", each] for each in ("nosuchgame", over.table.id, "'; --")),
        *(["notice", *more] for more in ([" "], ["x" * 4000], ["--cancel"], ["Hi", "--days", "0"])),
        ["notice", "Hi", "--language", "xx"],
        ["unlist", "5"],
        ["leave", "5"],
        ["allow-list", "maybe"],
        ["usage", "--days", "-1"],
        ["doctor", "--chat", "here"],
    ):
        result = await mafia_bot_aside(*arguments, DATABASE_URL=box.settings.database_url)
        assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1), arguments
    assert await stored(box.app.database) == before
    missing = await mafia_bot_aside("ban", "5", DATABASE_URL="sqlite:///typo.db")
    assert missing.exit_code == 1 and not list(tmp_path.iterdir())


async def test_a_failing_job_is_undone_tried_again_and_given_up(box):
    attempts = []

    async def fail(work, job):
        attempts.append(work.now)
        await jobs.schedule(work.connection, Job("left_behind", due_at=2**40))
        raise RuntimeError

    JOB_KINDS["failing"] = JobKind(fail)
    try:
        await box.restart()
    finally:
        del JOB_KINDS["failing"]
    async with box.app.database.transaction() as connection:
        await jobs.schedule(connection, Job("failing"))
    await box.advance(3600)
    assert len(set(attempts)) == ATTEMPTS and await box.app.next_due() is None
