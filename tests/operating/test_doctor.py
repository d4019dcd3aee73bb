"""`mafia-bot doctor`, against the stand-in over HTTP."""

import asyncio
import shutil
import socket
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.clock import SkippingClock
from bot.operating.doctor import database_checks, telegram_checks
from bot.playground.stand_in.faults import Trouble
from bot.playground.stand_in.groups import DELETE
from bot.playground.stand_in.server import serve
from bot.playground.stand_in.telegram import StandIn
from bot.playground.stand_in.updates import Webhook
from bot.storage import flags, identity
from bot.storage.database import Database
from bot.storage.leadership import Leadership, sole_user
from tests.kit import mafia_bot_aside

RELEASED = Path(__file__).parents[1] / "formats/1/mafia.sqlite"
HOOK = {"WEBHOOK_URL": "http://127.0.0.1:9/hidden-path", "WEBHOOK_SECRET": "secret"}


class Installation:
    def __init__(self, telegram, url, database_url):
        self.telegram = telegram
        self.ann = telegram.person("Ann")
        self.group = telegram.group("Friends", [self.ann])
        self.settings = {
            "BOT_TOKEN": telegram.token,
            "TELEGRAM_API_URL": url,
            "DATABASE_URL": database_url,
        }

    async def faults(self, *arguments, **settings):
        """The subjects of the faults. Each must come with a remedy."""
        result = await mafia_bot_aside("doctor", *arguments, **self.settings | settings)
        self.output, lines = result.stdout, result.stdout.splitlines()
        found = [number for number, line in enumerate(lines) if line.startswith("FAULT")]
        assert lines[-1] == (f"Faults: {len(found)}." if found else "No faults.")
        assert result.exit_code == bool(found)
        assert all(lines[number + 1].startswith("  ") for number in found)
        assert self.telegram.token.partition(":")[2] not in result.output
        return [lines[number][7:22].strip() for number in found]


@pytest.fixture
async def site(database_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(telegram_checks, "LISTEN_SECONDS", 0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**10))
    telegram = StandIn(SkippingClock(), limits=None)
    async with serve(telegram) as url:
        yield Installation(telegram, url, database_url)


@pytest.fixture
async def running(database):
    """Holds the lock that a running bot holds."""
    with sole_user(database.file):
        won = asyncio.Event()
        leading = (
            None if database.file else asyncio.create_task(Leadership(database, won.set).contend())
        )
        if leading:
            await won.wait()
        yield
        if leading:
            leading.cancel()
            await asyncio.wait([leading])


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


async def test_a_sound_installation_passes_and_its_updates_stay(site):
    site.ann.write("/start")
    assert await site.faults() == []
    assert len(site.telegram.updates.waiting()) == 1
    assert {call.method for call in site.telegram.calls} == {
        "getMe",
        "getWebhookInfo",
        "getUpdates",
    }
    assert "/setprivacy" in site.output


async def test_no_database_is_made_migrated_or_given_a_log(site, tmp_path):
    shutil.copy(RELEASED, "old.db")
    await (await Database.open("sqlite:///current.db")).close()
    before = files_in(tmp_path)
    for name, said in (("old", "migrates"), ("current", "Open games: 0"), ("a/new", "none at")):
        assert await site.faults(DATABASE_URL=f"sqlite:///{name}.db") == []
        assert said in site.output
    assert files_in(tmp_path) == before


async def test_it_says_what_it_can_see_of_the_disk(site):
    assert await site.faults() == []
    is_file = site.settings["DATABASE_URL"].startswith("sqlite")
    unseen = " MB. The server's free space cannot be seen"
    assert (" MB are free" if is_file else unseen) in " ".join(site.output.split())


async def test_faults_of_the_database_and_its_disk(site, monkeypatch):
    whole = await asyncio.to_thread(RELEASED.read_bytes)
    for content in (b"Not a database. " * 100, whole[:-8192] + b"\xff" * 8192):
        await asyncio.to_thread(Path("bad.db").write_bytes, content)
        assert await site.faults(DATABASE_URL="sqlite:///bad.db") == ["database"]
    assert await site.faults(DATABASE_URL="sqlite:///bad.db/inside.db") == ["disk"]
    monkeypatch.setattr(database_checks, "LEAST_FREE_BYTES", 10**11)
    assert await site.faults(DATABASE_URL="sqlite:///new.db") == ["disk"]


async def test_faults_of_the_settings(site):
    assert await site.faults(VOTE_SECONDS="soon") == ["settings"]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert await site.faults(METRICS_PORT=str(taken.getsockname()[1])) == ["ports"]
    await asyncio.to_thread(Path(".env").write_text, "VOTE_SECOND=30\n")
    assert await site.faults() == ["settings"]
    assert "VOTE_SECONDS" in site.output


async def test_faults_of_the_token_and_the_way_to_telegram(site):
    assert await site.faults(BOT_TOKEN=None) == ["token"]
    assert await site.faults(BOT_TOKEN="1:another") == ["token"]
    site.telegram.fail(Trouble.SERVER_ERROR, "getMe")
    assert await site.faults() == ["telegram"]


async def test_another_bots_database_is_a_fault(site, database):
    async with database.transaction() as connection:
        await identity.claim(connection, 5, "other_bot")
    assert await site.faults() == ["token"]
    assert "switch-bot" in site.output


async def test_several_faults_are_all_reported(site):
    site.telegram.can_join_groups, site.telegram.clock_lag = False, 360
    assert await site.faults() == ["groups", "clock"]
    assert "ahead of" in site.output


async def test_a_foreign_webhook_is_reported_but_neither_quoted_nor_removed(site):
    hook = Webhook(HOOK["WEBHOOK_URL"], "", 1)
    site.telegram.updates.set_webhook(hook)
    assert await site.faults() == ["webhook"]
    assert site.telegram.updates.webhook == hook and "hidden-path" not in site.output


async def test_a_running_bots_webhook_may_be_lost_or_failing(site, running):
    assert await site.faults(**HOOK) == ["webhook"]
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        ours = HOOK | {"WEBHOOK_URL": f"http://127.0.0.1:{deaf.getsockname()[1]}/"}
        site.telegram.updates.set_webhook(Webhook(ours["WEBHOOK_URL"], "", 1))
        assert await site.faults(**ours) == []
        site.ann.write("/start")
        assert await site.faults(**ours) == ["webhook"]


async def test_a_second_poller_is_heard(site, monkeypatch):
    monkeypatch.setattr(telegram_checks, "LISTEN_SECONDS", 30)

    async def poll_for_ever():
        while True:
            await site.telegram.call(site.telegram.token, "getUpdates", {"timeout": "30"})

    other = asyncio.create_task(poll_for_ever())
    assert await site.faults() == ["second poller"]
    other.cancel()


async def test_beside_a_running_bot_it_never_polls_and_goes_by_the_bots_conflicts(
    site, running, database
):
    assert await site.faults() == []
    async with database.transaction() as connection:
        await flags.put(connection, flags.Flag.POLL_CONFLICT_AT, str(time.time()))
    assert await site.faults() == ["second poller"]
    assert not site.telegram.calls_to("getUpdates")


async def test_a_trial_message_is_posted_edited_pinned_and_deleted(site):
    assert await site.faults("--chat", str(site.group.id)) == []
    done = [call.method for call in site.telegram.calls_to(chat=site.group) if call.took_effect]
    assert done[1:] == [
        *("sendMessage", "editMessageText", "pinChatMessage", "unpinChatMessage", "deleteMessage")
    ]
    assert not site.group.pinned and not site.group.texts


async def test_a_trial_names_the_missing_right_and_still_cleans_up(site):
    chat = ("--chat", str(site.group.id))
    site.group.promote(site.telegram.bot, [DELETE])
    assert await site.faults(*chat) == ["pin"]
    site.group.demote(site.telegram.bot)
    assert await site.faults(*chat) == ["rights", "pin"]
    assert not site.group.texts
    assert await site.faults("--chat", "-100123") == ["post"]
