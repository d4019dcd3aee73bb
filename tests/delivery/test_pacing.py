"""Telegram's limits, and what goes first when they bind."""

import asyncio
import random
import threading

import pytest
from sqlalchemy import event

from bot.delivery.calls import Tier
from bot.delivery.limits import OverallBudget
from bot.messages import Picture, Priority
from bot.playground.stand_in.faults import Trouble
from tests.delivery.kit import ballot, line, paint, panel, post, to

REPORT = Priority.REPORT


def most_in(seconds, times):
    return max(sum(start <= time < start + seconds - 0.001 for time in times) for start in times)


async def test_a_chat_gets_one_a_second_and_a_group_18_a_minute(harness):
    await harness.queue(*(post(harness.group, str(n), priority=REPORT) for n in range(20)))
    await harness.wait(120)
    assert harness.times() == [*range(18), 60, 61]


async def test_a_hundred_reports_are_out_within_four_seconds(harness):
    await harness.send(*(post(harness.new_group(), "Dawn", priority=REPORT) for _ in range(100)))
    assert harness.times() == [0] * 30 + [1] * 30 + [2] * 30 + [3] * 10


def test_a_call_counts_until_a_second_after_its_answer_but_hung_ones_take_a_third_at_most():
    budget = OverallBudget(3)
    budget.finish(budget.start(0), 0.25)
    budget.start(0)
    budget.start(0.125)
    assert budget.ready_at(Tier.AWAITED, 0.5) == 1.125
    assert [budget.room(Tier.AWAITED, now) for now in (1, 1.125, 1.25, 60)] == [0, 1, 2, 2]


@pytest.mark.parametrize("seconds", [5, 60])
async def test_every_vote_shows_within_five_seconds_and_the_verdict_at_once(harness, seconds):
    group, cast = harness.group, {}
    await harness.queue(post(group, "Dawn", priority=REPORT), ballot(group, "0"))
    await harness.wait(1)
    for votes in range(1, 31):
        await harness.wait(seconds / 31)
        cast[votes] = harness.clock.now()
        reminder = [post(group, "Vote!")] if votes == 23 else []
        await harness.queue(ballot(group, str(votes)), *reminder)
    await harness.wait(61 - seconds)
    closed = harness.clock.now()
    await harness.send(
        post(group, "Verdict", priority=REPORT), post(group, "Dusk", priority=REPORT)
    )

    edits = harness.telegram.calls_to("editMessageText")
    for votes, at in cast.items():
        shown = next(edit.at for edit in edits if int(edit.parameters["text"]) >= votes)
        assert min(shown, closed) - at <= 5
    assert group.find("Verdict").at - closed <= 1.5
    assert most_in(60, harness.times()) <= 18


@pytest.mark.parametrize("seconds", [7, 50, 85])
async def test_chatter_leaves_room_for_the_ballot_and_the_verdict(harness, seconds):
    group = harness.group
    await harness.queue(ballot(group, "0"))
    for second in range(1, seconds):
        reply = post(group, "Status", priority=Priority.REPLY)
        await harness.queue(line(group, "Hi"), reply, ballot(group, str(second)))
        await harness.wait(1)
    await harness.queue(post(group, "Verdict", priority=REPORT))
    await harness.wait(1)
    assert "Verdict" in group.texts
    assert seconds - int(group.texts[0]) < 10
    assert most_in(60, harness.times()) <= 18


async def test_news_on_a_menu_is_gathered_but_its_owners_tap_shows_at_once(harness):
    await harness.queue(panel(harness.ann, "menu"))
    for news in ("one", "two"):
        await harness.wait(1)
        await harness.queue(panel(harness.ann, news, priority=Priority.COSMETIC))
    await harness.wait(2)
    await harness.send(panel(harness.ann, "tap", priority=Priority.REPLY))
    assert harness.times() == [0, 3, 4]


async def test_a_short_budget_goes_by_priority(harness):
    harness.restart(messages_per_second=1)
    people = {priority: harness.telegram.person("P") for priority in reversed(Priority)}
    await harness.send(*(post(who, p.name, priority=p) for p, who in people.items()))
    assert [call.parameters["text"] for call in harness.telegram.calls] == [
        p.name for p in Priority
    ]


async def test_a_small_game_does_not_wait_for_a_big_one(harness):
    harness.restart(messages_per_second=2)
    games = ["big"] * 10 + ["small"] * 2
    await harness.send(*(post(harness.telegram.person("P"), game, game=game) for game in games))
    assert [call.parameters["text"] for call in harness.telegram.calls][:4] == ["big", "small"] * 2


async def test_high_limits_mean_no_waiting_and_no_overtaking(harness):
    harness.telegram.flood.limits = None
    harness.restart(
        messages_per_second=1e9, chat_messages_per_second=1e9, group_messages_per_minute=1e9
    )
    priorities = [Priority.CHAT, REPORT] * 15
    await harness.queue(
        *(post(harness.group, str(n), priority=p) for n, p in enumerate(priorities))
    )
    assert await harness.sender.send_ready() == 30
    assert harness.group.texts == [str(n) for n in range(30)]


async def test_a_429_holds_only_its_chat(harness):
    harness.telegram.fail(Trouble.FLOOD, chat=harness.ann.chat, retry_after=7)
    await harness.send(*(post(who, n) for n in "12" for who in (harness.ann, harness.bob)))
    assert harness.times(harness.ann.chat) == [0, 7, 8]
    assert harness.times(harness.bob.chat) == [0, 1]


async def test_a_slow_call_holds_only_its_chat(harness, monkeypatch):
    call, release, bob_served = harness.telegram.call, asyncio.Event(), asyncio.Event()

    async def slow_for_ann(token, method, values):
        if values["chat_id"] == str(harness.ann.id):
            await release.wait()
        return await call(token, method, values)

    monkeypatch.setattr(harness.telegram, "call", slow_for_ann)
    harness.sender.on_call_done = bob_served.set
    await harness.queue(*(post(who, n) for n in "12" for who in (harness.ann, harness.bob)))
    for _ in "12":
        await harness.sender.step()
        await bob_served.wait()
        bob_served.clear()
        harness.clock.advance(1)
    assert (harness.ann.chat.texts, harness.bob.chat.texts) == ([], ["1", "2"])
    release.set()
    await harness.wait(60)
    assert harness.ann.chat.texts == ["1", "2"]


async def test_a_step_reads_no_chat_but_those_that_it_serves(harness):
    others = [harness.telegram.person("P") for _ in range(20)]
    await harness.queue(*(post(who, n) for who in others for n in "123"))
    await harness.sender.send_ready()
    asked = []
    async with harness.database.transaction() as connection:
        engine = connection.sync_engine
    event.listen(engine, "before_cursor_execute", lambda *call: asked.extend(call[3]))
    await harness.queue(post(harness.ann, "Hi"))
    assert await harness.sender.send_ready() == 1
    assert harness.ann.id in asked and not any(who.id in asked for who in others)


async def test_random_traffic_on_a_bad_network_arrives_in_order_and_draws_no_429(harness):
    chance = random.Random(1)
    chats = [harness.telegram.person("P").chat for _ in range(35)] + [harness.group] * 3
    for trouble in (Trouble.BAD_GATEWAY, Trouble.TIMEOUT, Trouble.FLOOD):
        harness.telegram.fail(trouble, times=None, when=lambda _: chance.random() < 0.04)
    written = {chat: [] for chat in chats}
    for number in range(12):
        batch = [(chat, f"{number}.{n}") for n, chat in enumerate(chance.choices(chats, k=25))]
        for chat, text in batch:
            written[chat].append(text)
        await harness.queue(*(post(chat, text) for chat, text in batch))
        await harness.wait(chance.random())
    await harness.wait(600)
    assert {chat: chat.texts for chat in chats} == written


async def test_calls_that_telegram_counts_late_draw_no_429(harness, monkeypatch):
    call, release = harness.telegram.call, asyncio.Event()

    async def sit_out_the_slow(token, method, values):
        if values["text"] == "slow":
            await release.wait()
        return await call(token, method, values)

    monkeypatch.setattr(harness.telegram, "call", sit_out_the_slow)
    await harness.queue(*(post(harness.telegram.person("P"), "slow") for _ in range(5)))
    await harness.sender.step()
    harness.clock.advance(8)
    await harness.queue(*(post(harness.telegram.person("P"), "quick") for _ in range(40)))
    await harness.sender.step()
    release.set()
    await harness.wait(5)
    assert harness.times() == [8] * 30 + [9] * 15


async def test_a_picture_that_is_slow_to_draw_takes_its_place_in_the_budget_afterwards(harness):
    drawn = threading.Event()
    harness.restart(lambda sketch: drawn.wait(10) and paint(sketch))
    await harness.queue(*(Picture(to=to(harness.new_group()), sketch="20") for _ in range(15)))
    await harness.sender.step()
    harness.clock.advance(3)
    await harness.queue(*(post(harness.telegram.person("P"), "Act") for _ in range(30)))
    await harness.sender.step()
    drawn.set()
    await harness.wait(5)
    assert [call.at - harness.started for call in harness.telegram.calls] == [3] * 30 + [4] * 15


async def test_telegram_may_charge_only_if_the_operator_has_said_so(harness):
    await harness.send(post(harness.ann, "Free"))
    harness.restart(allow_paid_broadcast=True)
    await harness.send(post(harness.ann, "Paid"))
    asked = [call.parameters.get("allow_paid_broadcast") for call in harness.telegram.calls]
    assert asked == [None, "true"]
