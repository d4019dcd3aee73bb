"""A database belongs to one bot."""

from dataclasses import replace

import pytest

from bot.settings import SetupError
from bot.storage.leadership import sole_user
from tests.e2e.past import rows
from tests.kit import mafia_bot_aside


def use_token(box, token):
    box.telegram.token = token
    box.settings.bot_token = type(box.settings.bot_token)(token)


def become_another_bot(box):
    box.telegram.bot = replace(box.telegram.bot, id=42, username="other_bot")
    use_token(box, "42:another")


async def test_a_new_token_of_the_same_bot_just_works(box):
    use_token(box, f"{box.telegram.bot.id}:renewed")
    box.bob.write("/help")
    await box.restart()
    assert box.bob.chat.texts


async def test_another_bot_is_refused_until_the_operator_switches(box):
    url, old = box.settings.database_url, box.telegram.bot.username
    lobby, before = await box.table(), await rows(box, "heartbeat")
    await box.stop()
    become_another_bot(box)
    box.clock.advance(100)
    with pytest.raises(SetupError, match=f"belongs to @{old}.*@other_bot.*mafia-bot switch-bot"):
        await box.start()
    assert (await box.table(), await rows(box, "heartbeat")) == (lobby, before)

    assert (await mafia_bot_aside("switch-bot", DATABASE_URL=url)).exit_code == 0

    # The new bot counts its updates by itself.
    box.telegram.updates.next_id = box.telegram.updates.history[0].json["update_id"]
    box.bob.write("/help")
    await box.restart()
    assert box.bob.chat.texts
    assert (await box.table()).id == lobby.id


async def test_a_running_bot_is_not_switched(box):
    if not box.app.database.file:
        pytest.skip("needs SQLite")
    with sole_user(box.app.database.file):
        result = await mafia_bot_aside("switch-bot", DATABASE_URL=box.settings.database_url)
    assert result.exit_code == 1 and "already running" in result.stderr
    assert await rows(box, "updates")
