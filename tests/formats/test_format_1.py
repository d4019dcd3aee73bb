"""What users stored with the first release. The files in `1/` never change."""

import shutil
from pathlib import Path

import pytest

from bot.cli.record_files import read_record
from bot.clock import VirtualClock
from bot.playground.sandbox import Sandbox
from bot.playground.scripted import Party
from engine.records import replay
from engine.verification import verify
from tests.e2e.kit import NAMES, GameDriver

STORED = Path(__file__).parent / "1"
A_MINUTE_AFTER_IT_WAS_STORED = 1_800_137_100


@pytest.fixture
async def clubs(tmp_path):
    """The bot on the stored database, in a Telegram with the people and groups that it knows."""
    clock = VirtualClock(A_MINUTE_AFTER_IT_WAS_STORED)
    async with Sandbox.open(f"sqlite:///{tmp_path}/empty.db", clock=clock) as box:
        classic, ranked = GameDriver(box, NAMES[:9]), GameDriver(box, NAMES[9:18])
        box.settings.database_url = f"sqlite:///{shutil.copy(STORED / 'mafia.sqlite', tmp_path)}"
        await box.restart()
        await classic.settle()
        await ranked.settle()
        yield classic, ranked


async def play_on(club):
    return await club.box.play(Party(club.group, club.people, club.box.chance))


async def test_a_live_classic_night_goes_on_with_the_move_that_was_made(clubs):
    classic, _ = clubs
    victim = classic.the("lawyer")
    assert (classic.phase, len(classic.living)) == ("night 1", 8)

    await classic.skip()

    assert victim not in classic.living
    assert (await play_on(classic)).status == "finished"


async def test_a_forum_ranked_day_goes_on_with_its_vote_and_its_move_for_the_night(clubs):
    _, ranked = clubs
    boss, doctor = ranked.the("boss"), ranked.the("doctor")
    await ranked.say(boss, "/vote")

    assert f"{doctor.name} · 1: {boss.name}" in ranked.ballot.text
    assert "23:00, Berlin" in ranked.ballot.text
    await ranked.whisper(doctor, "/status")
    assert f"heal {boss.name}" in doctor.chat.last.text
    assert (await play_on(ranked)).status == "finished"


async def test_finished_games_keep_their_story_and_ratings(clubs):
    for club in clubs:
        await club.say(club.host, "/top")
        assert all(person.name in club.group.last.text for person in club.people)
        await club.whisper(club.host, "/lastgame")
        assert club.host.chat.find("Night 2")


@pytest.mark.parametrize(
    ("mode", "winner", "last"), [("classic", "mafia", "day 5"), ("ranked", "maniac", "night 3")]
)
def test_a_record_replays_and_verifies(mode, winner, last):
    record = read_record(STORED / f"{mode}.json")

    played = replay(record)

    assert (played.game.winner, str(played.game.phase)) == (winner, last)
    assert not any(phase.refused for phase in played.phases)
    assert verify(record).hash
