"""The app's steps on a virtual clock: what is confirmed when, and what counts as an outage."""

import time

import pytest

from bot.app import App
from bot.handlers.routes import MENUS
from bot.messages import Answer
from bot.playground.stand_in.direct import DirectRequest
from bot.playground.stand_in.faults import Trouble
from bot.settings import SetupError
from bot.storage import updates
from bot.views.command_menus import command_menus
from locales import language
from tests.kit import disk_is_full


async def time_left(box):
    return (await box.table()).timetable.deadline - box.clock.now()


async def test_an_update_is_confirmed_only_once_it_is_stored(box, monkeypatch):
    box.bob.write("/help")
    tap = box.bob.tap("Join", box.group)
    with monkeypatch.context() as patch:
        patch.setattr(updates, "claim", disk_is_full)
        assert await box.app.poll() + await box.app.poll() == 0
    assert tap.text and len(box.telegram.updates) == 2
    await box.settle()
    assert len(box.bob.chat.texts) == 1
    assert len(box.telegram.updates) == 0


async def test_update_ids_may_start_again_lower(box):
    for next_id in (5000, 100):
        box.telegram.updates.next_id = next_id
        box.bob.write("/help")
        await box.settle()
    assert len(box.bob.chat.texts) == 2


async def test_an_update_that_cannot_be_read_holds_up_no_other(box):
    box.telegram.updates.add("message", {"chat": "of a newer Telegram"}, lane=1)
    box.bob.write("/help")
    await box.settle()
    assert len(box.bob.chat.texts) == 1
    assert len(box.telegram.updates) == 0


async def test_an_answer_is_tried_again_and_cut_to_length(box):
    box.telegram.fail(Trouble.BAD_GATEWAY, "answerCallbackQuery")
    tap = box.bob.tap("Join", box.group)
    box.app.inbox.answers.start([(tap.id, Answer("😀" * 300))], time.monotonic())
    await box.app.inbox.answers.finish()
    assert tap.text == "😀" * 99 + "…"


async def test_a_clock_that_jumps_is_no_outage(box):
    before = await time_left(box)
    box.clock.advance(100)
    await box.restart()
    assert await time_left(box) == before - 100


async def test_the_time_between_two_processes_is_given_back(box):
    before = await time_left(box)
    await box.restart(downtime=1000)
    assert await time_left(box) == before


async def test_no_timer_runs_while_polls_fail_and_that_time_is_given_back(box):
    box.clock.advance(50)
    before = await time_left(box)
    outage = box.telegram.fail(Trouble.DROPPED_CONNECTION, "getUpdates", times=None)
    await box.app.poll()
    box.clock.advance(1000)
    assert await box.app.run_timers() == 0
    assert await box.app.next_wakeup() > box.clock.now()
    outage.lift()
    await box.settle()
    assert await time_left(box) == before


async def test_menus_are_registered_for_each_language_but_are_not_needed(box):
    for code, expected in (("ru", "ru"), ("fr", "en")):
        person, menus = box.telegram.person("Cy", code), command_menus(language(expected), MENUS)
        assert box.telegram.command_menu(box.group, person) == menus["group"]
        assert box.telegram.command_menu(person.chat, person) == menus["private"]
    box.telegram.fail(Trouble.SERVER_ERROR, "setMyCommands", times=None)
    box.bob.write("/help")
    await box.restart()
    assert box.bob.chat.texts


async def test_a_rejected_token_is_explained_and_not_quoted(box):
    box.telegram.token = "1:another"
    with pytest.raises(
        SetupError, match=r"^Telegram rejected BOT_TOKEN\. Copy it again from @\w+\.$"
    ):
        await App.open(box.settings, request=DirectRequest(box.telegram))
