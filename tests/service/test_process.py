"""`mafia-bot run` as a process, and the commands that an operator runs beside it."""

import logging
import signal

import pytest

from bot.playground.stand_in.faults import Trouble
from bot.service.logs import DiscreetFormatter
from bot.settings import Settings
from tests.kit import mafia_bot


async def test_a_process_waits_for_telegram_keeps_its_file_and_stops_cleanly(site):
    on_a_file = {"database_url": "sqlite:///data/mafia.db"}
    site.telegram.fail(Trouble.DROPPED_CONNECTION, "getMe", times=2)
    bot = await site.spawn("run", log_level="debug", **on_a_file)
    site.ann.write("I am the Don")
    await site.until(lambda: site.ann.chat.texts)

    second = await site.spawn("run", **on_a_file)
    assert await second.exit_code() == 1
    assert (
        second.output == "Another mafia-bot is already running on data/mafia.db. Stop it first.\n"
    )

    bot.signal(signal.SIGTERM)
    assert await bot.exit_code() == 0
    assert "Reaching Telegram" in bot.output and bot.output.endswith("Stopped.\n")
    for secret in (site.telegram.token.partition(":")[2], "Don", "Traceback", 'File "', "ERROR"):
        assert secret not in bot.output


async def test_a_rejected_token_takes_one_line(site):
    bot = await site.spawn("run", bot_token="1:revoked")
    assert await bot.exit_code() == 1
    assert bot.output == "Telegram rejected BOT_TOKEN. Copy it again from @BotFather.\n"


@pytest.mark.parametrize(
    ("env", "message"),
    [({}, "BOT_TOKEN is not set."), ({"NIGHT_SECONDS": "soon"}, "NIGHT_SECONDS must be")],
)
def test_a_missing_or_bad_setting_takes_one_line(env, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    unset = dict.fromkeys(name.upper() for name in Settings.model_fields)
    result = mafia_bot("run", **unset | env)
    assert result.exit_code == 1
    assert result.stderr.startswith(message) and result.stderr.count("\n") == 1


def test_the_log_shows_where_an_error_was_but_nothing_that_it_quotes():
    role, token = "don", "1:secret"
    try:
        try:
            {}[role]
        except KeyError as cause:
            raise ValueError(role) from cause
    except ValueError as error:
        details = {"args": (token, error), "exc_info": (ValueError, error, error.__traceback__)}
    record = logging.makeLogRecord({"msg": "/bot%s failed: %s", **details})
    text = DiscreetFormatter([token]).format(record)
    assert "/bot[hidden] failed: ValueError" in text
    assert "KeyError" in text and "{}[role]" in text
    assert role not in text
