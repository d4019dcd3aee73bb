"""Nobody waits for another's slow member check, or for computers' thinking."""

import asyncio

import pytest

from bot import app
from bot.storage import deferred_updates
from bot.table import computers
from bot.transactions.due_timers import COMPUTER_TURNS_A_BATCH
from tests.e2e.kit import NAMES, GameDriver
from tests.e2e.past import rows
from tests.kit import disk_is_full


@pytest.fixture
async def held(box, monkeypatch):
    """Ann's `/addbots 2` waits for its member check."""
    monkeypatch.setattr(app, "_PATIENCE_SECONDS", 0.05)
    fault = box.telegram.delay(None, "getChatMember")
    box.ann.write("/addbots 2", box.group)
    await box.settle()
    assert fault.hits == 1 and await computer_count(box) == 0
    return fault


async def computer_count(box):
    return (await box.table()).computer_guests


async def answer_checks(box, fault):
    fault.lift()
    await asyncio.wait([each.check for each in box.app.inbox.deferred if each.check])


async def test_a_slow_check_holds_up_its_sender_alone_and_keeps_his_order(box, held):
    anns, bobs = box.ann.tap("Join", box.group), box.bob.tap("Join", box.group)
    box.ann.write("/help")
    box.bob.write("/help")
    await box.settle()
    assert bobs.answer and box.bob.chat.texts
    assert not (anns.answer or box.ann.chat.texts)
    assert len(box.telegram.updates) == 0

    await answer_checks(box, held)
    await box.settle()
    # Her tap came before she first wrote to the bot, so it still sends her there.
    assert anns.answer.url and box.ann.chat.texts
    assert await computer_count(box) == 2
    assert await rows(box, "deferred_updates") == []


@pytest.mark.parametrize("comes_again", [False, True])
async def test_a_deferred_update_counts_once_after_a_restart(box, held, comes_again):
    if comes_again:
        update = box.telegram.updates.history[-1]
        box.telegram.updates.next_id = update.json["update_id"]
        box.telegram.updates.add("message", update.json["message"], lane=1)
    await box.restart()
    await box.settle()
    assert await computer_count(box) == 2
    await box.restart()
    assert await computer_count(box) == 2


async def test_a_deferred_update_outlasts_a_full_disk(box, held, monkeypatch):
    await answer_checks(box, held)
    with monkeypatch.context() as patch:
        patch.setattr(deferred_updates, "claim", disk_is_full)
        assert await box.app.poll() == 0
    await box.settle()
    assert await computer_count(box) == 2


async def test_the_service_takes_up_a_request_when_its_check_ends(site):
    async with site.running():
        held = site.telegram.delay(None, "getChatMember")
        site.ann.write("/newgame classic", site.group)
        await site.until(lambda: held.hits)
        site.people[1].write("/help")
        await site.until(lambda: site.people[1].chat.texts)
        assert not site.group.bot_messages
        held.lift()
        await site.until(lambda: site.group.bot_messages)


async def test_computers_think_a_few_to_a_transaction_so_that_taps_get_in_between(box, monkeypatch):
    crowd = await GameDriver(box, NAMES[2:3]).start("classic", computers=29)
    await box.wait_for(lambda: crowd.host.chat.texts)
    await crowd.settle()
    while len(crowd.table.timetable.computer_turns) < 29:
        await crowd.skip()
    turns, commits, act = [], [0], computers.act
    monkeypatch.setattr(computers, "act", lambda *given: turns.append(act(*given)))
    box.app.database.on_commit.append(lambda: commits.append(len(turns)))
    box.clock.advance(max(crowd.table.timetable.computer_turns) - box.clock.now())

    crowd.host.write("/extend", crowd.group)
    assert await box.app.poll() == 1 and not turns
    box.clock.advance(
        max((await box.table(crowd.group)).timetable.computer_turns) - box.clock.now()
    )
    await box.app.run_timers()

    assert len(turns) >= 29
    assert max(map(int.__sub__, commits[1:], commits)) <= COMPUTER_TURNS_A_BATCH < 29
