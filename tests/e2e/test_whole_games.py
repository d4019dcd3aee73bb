"""Games played from the lobby to their end."""

import re
from itertools import product

import pytest

from bot.playground.sandbox import Sandbox
from bot.storage import games
from bot.table.state import Stage
from engine import MODES
from locales import language
from tests.e2e.kit import NAMES, GameDriver


@pytest.mark.parametrize("code", ["en", "ru"])
@pytest.mark.parametrize(
    ("mode", "size"),
    [*product(MODES, [5, 13]), *(pytest.param(mode, 30, marks=pytest.mark.long) for mode in MODES)],
)
async def test_a_game_is_played_to_its_winner(box, club, mode, size, code):
    friends = club(size, language=code)

    table = await box.play(await box.start_game(friends.group, friends.people, mode))

    ending = friends.group.find(language(code).plain(f"ending.winner.{table.game.winner}"))
    assert all(person.name in ending.text for person in friends.people)
    assert not box.telegram.refused_calls
    assert all(tap.answer for tap in box.telegram.taps.values())
    if code == "ru":
        texts = " ".join(text for chat in box.telegram.chats.values() for text in chat.texts)
        latin = set(re.findall(r"(?<![/\w])[A-Za-z]{4,}\b", texts))
        assert latin <= {*NAMES, "Friends", *MODES}


async def test_thirty_simultaneous_votes_all_count(club):
    friends = await club(30).start_at_ballot("classic")
    victim, ballot = friends.the("don"), friends.ballot

    taps = [
        voter.tap(friends.button_of(victim if voter is not victim else friends.the("cop")), ballot)
        for voter in friends.people
    ]
    await friends.settle()

    assert all(tap.text.startswith("Counted") for tap in taps)
    assert f"{victim.name} · 29" in ballot.text
    assert friends.phase == "night 1"


@pytest.mark.parametrize("mode", ["classic", "ranked"])
async def test_nine_newcomers_reach_day_two_though_two_never_tap(database_url, mode):
    async with Sandbox.open(database_url, limited=True, seed=4) as box:
        people = [box.telegram.person(name, started=False) for name in NAMES[:9]]
        friends = GameDriver(box, (), people=people)
        party = await box.start_game(friends.group, people, mode)
        del party.users[-2:]

        table = await box.play(party, until=lambda table: str(table.game.phase) == "day 2")

        assert table.is_running
        assert not box.telegram.floods
        assert all(person.chat.find("Your role") for person in people)


async def test_a_restart_carries_the_game_on_from_every_stage(box, club):
    friends = club(7)
    party = await box.start_game(friends.group, friends.people, "classic")

    for stage in (Stage.TALK, Stage.BALLOT, Stage.NIGHT):
        before = await box.play(party, until=lambda table, stage=stage: table.stage == stage)
        await box.restart()
        assert await box.table() == before

    assert (await box.play(party)).game.winner


async def test_games_are_listed_with_their_phase_and_winner(box, club):
    friends = await club(5).start("classic")
    await friends.execute(friends.the("don"))

    async with box.app.database.reading() as connection:
        (game,) = await games.summaries(connection)

    assert (game.chat, game.mode, game.phase) == (friends.group.id, "classic", "day 1")
    assert game.winner == "town"


async def test_the_end_shows_every_role_and_offers_another_game(club):
    friends = await club(5).start("classic")
    cop = friends.the("cop")
    await friends.execute(friends.the("don"))
    assert f"{cop.name} — 👮 Commissar" in friends.group.find("The town wins").text

    await friends.tap(cop, "Play again")

    assert friends.table.stage == Stage.LOBBY
    assert friends.table.host.id == cop.id
    assert friends.table.setup.mode == "classic"
