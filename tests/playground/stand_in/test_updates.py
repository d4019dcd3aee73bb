"""The stand-in's polling, and the faults that a test can order."""

import asyncio

import pytest
from telegram.error import Conflict, NetworkError, TimedOut

from bot.playground.stand_in.faults import Trouble


async def test_an_update_comes_again_until_an_offset_confirms_it(bot, ann):
    ann.write("one")
    ann.write("two")
    first, second = await bot.get_updates()

    assert await bot.get_updates() == (first, second)
    assert await bot.get_updates(offset=second.update_id) == (second,)
    assert await bot.get_updates() == (second,)


async def test_an_update_can_be_delivered_twice(bot, telegram, ann):
    ann.write("/newgame")
    (update,) = await bot.get_updates()

    telegram.updates.repeat()

    assert await bot.get_updates(offset=update.update_id + 1) == (update,)
    assert await bot.get_updates(offset=update.update_id + 1) == ()


async def test_taps_expire_after_150_seconds_and_messages_after_a_day(bot, clock, ann):
    ann.send_data("move:1", ann.write("Hello"))
    clock.advance(149)
    assert len(await bot.get_updates()) == 2
    clock.advance(2)
    assert [update.message.text for update in await bot.get_updates()] == ["Hello"]
    clock.advance(24 * 3600)
    assert await bot.get_updates() == ()


async def test_a_second_poller_ends_the_first(bot, telegram, ann):
    first, second = (asyncio.create_task(bot.get_updates(timeout=30)) for _ in range(2))

    with pytest.raises(Conflict, match="terminated by other getUpdates"):
        await first
    ann.write("Hello")
    assert len(await second) == 1


@pytest.mark.parametrize(("after_effect", "texts"), [(False, []), (True, ["Your role"])])
async def test_a_call_fails_before_or_after_its_effect(bot, telegram, ann, after_effect, texts):
    telegram.fail(Trouble.TIMEOUT, "sendMessage", after_effect=after_effect)
    with pytest.raises(TimedOut):
        await bot.send_message(ann.id, "Your role")
    assert ann.chat.texts == texts


async def test_a_fault_strikes_only_its_chat_until_it_is_lifted(bot, telegram, ann, bob):
    fault = telegram.fail(Trouble.BAD_GATEWAY, chat=ann.chat, times=None)
    await bot.send_message(bob.id, "Your role")
    for _ in range(2):
        with pytest.raises(NetworkError, match="Bad Gateway"):
            await bot.send_message(ann.id, "Your role")

    fault.lift()

    await bot.send_message(ann.id, "Your role")
    assert [call.status for call in telegram.calls_to(chat=ann.chat)] == [502, 502, 200]
