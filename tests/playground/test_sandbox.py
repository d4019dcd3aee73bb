"""The bot and the stand-in together, on a clock that the test moves."""

import pytest

from bot.playground.sandbox import Sandbox, Stuck
from bot.playground.stand_in.faults import Trouble
from bot.table.state import Stage


def gather(box, count):
    people = [box.telegram.person(f"Player {seat + 1}", started=False) for seat in range(count)]
    return box.telegram.group("Friends", people), people


async def test_time_passes_only_on_request(database_url):
    async with Sandbox.open(database_url, lobby_seconds=100) as box:
        group, (ann,) = gather(box, 1)
        ann.write("/newgame classic", group)

        await box.advance(99)
        assert (await box.table(group)).status == "lobby"
        await box.advance(1)
        assert (await box.table(group)).status == "cancelled"
        with pytest.raises(Stuck):
            await box.skip_to_deadline()


async def test_skipping_ends_one_stage_and_a_restart_keeps_the_game(database_url):
    async with Sandbox.open(database_url) as box:
        group, people = gather(box, 5)
        await box.start_game(group, people, "classic")

        await box.skip_to_deadline()
        await box.restart(downtime=600)

        assert (await box.table(group)).stage == Stage.BALLOT


async def test_a_tap_is_taken_soon_after_failed_polls(database_url):
    async with Sandbox.open(database_url) as box:
        group, (ann,) = gather(box, 1)
        ann.write("/newgame classic", group)
        await box.settle()
        box.telegram.fail(Trouble.BAD_GATEWAY, "getUpdates", times=3)

        tap = ann.tap("Join", group)
        await box.advance(60)

        assert 0 < tap.answered_at - tap.at <= 3


async def test_in_a_forum_game_scripted_users_speak_and_so_stay_in_it(database_url):
    async with Sandbox.open(database_url) as box:
        group, people = gather(box, 6)
        party = await box.start_game(group, people, "classic forum")

        table = await box.play(party, until=lambda table: table.stage == Stage.NIGHT)

        assert len(table.game.living) >= 5


async def test_newcomers_play_to_a_winner_within_telegrams_limits(database_url):
    async with Sandbox.open(database_url, limited=True, shuffled=True) as box:
        group, people = gather(box, 6)

        table = await box.play(await box.start_game(group, people, "ranked"))

        assert (table.status, len(table.chairs)) == ("finished", 6)
        assert box.telegram.floods == 0
        assert all(tap.answer for tap in box.telegram.taps.values())
