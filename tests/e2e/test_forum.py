"""Games that take days, with deadlines on the wall clock."""

import pytest

from bot.playground.sandbox import Sandbox
from bot.table.setup import HOUR
from bot.table.state import Stage
from tests.e2e.kit import NAMES, GameDriver


@pytest.fixture
async def classic(club):
    friends = club(7)
    await friends.prefer(must_speak=False, absence="off", bonus=False)
    return await friends.start("classic forum")


async def test_only_an_admin_opens_a_forum_game_and_its_lobby_stays_open_for_days(club):
    friends = club(4)
    await friends.say(friends.people[1], "/newgame classic forum")
    assert "Only the group's admins" in friends.group.last.text

    await friends.open("classic forum")
    await friends.wait(71 * HOUR)
    assert friends.table.stage == Stage.LOBBY
    await friends.wait(HOUR)
    assert friends.table.stage == Stage.BALLOT


async def test_deadlines_follow_the_wall_clock_and_nothing_ends_early(classic):
    assert "21:00, Baku" in classic.ballot.text
    for voter in classic.people:
        await classic.vote(voter, classic.other_than(voter))
    assert classic.phase == "day 1"

    await classic.skip()
    assert (classic.phase, classic.local_time()) == ("night 1", "21:00")
    await classic.skip()
    assert (classic.phase, classic.local_time()) == ("day 2", "22:00")


async def test_c11_day_picks_close_before_the_ballot(box, classic):
    lawyer = classic.the("lawyer")
    await box.wait_for(lambda: classic.hearers("your pick for today"), within=48 * HOUR)
    assert (classic.hearers("your pick for today"), classic.local_time()) == ({lawyer}, "12:00")

    menu = lawyer.chat.find(button="Pass")
    button = menu.button(classic.button_of(lawyer))

    await classic.wait(HOUR)

    assert not menu.button("Pass")
    assert "picks are closed" in await classic.tap(lawyer, button, menu)
    assert "Counted" in await classic.vote(lawyer, classic.the("don"))


async def test_reminders_go_in_private_to_those_who_still_owe_something(classic):
    don, mafioso, cop, doctor = map(classic.the, ("don", "mafioso", "cop", "doctor"))
    await classic.vote_in_a_ring(but=cop)
    await classic.skip()
    await classic.choose(don, cop)
    await classic.choose(doctor, "Pass")
    await classic.skip()

    assert classic.hearers("still have a vote to cast") == {cop}
    assert classic.hearers("have not made your move") == {cop, mafioso}


async def test_a_night_move_left_by_day_is_made_at_dusk(classic):
    don, victim = classic.the("don"), classic.the("cop")
    await classic.choose(don, classic.the("doctor"))
    assert "Left for tonight" in await classic.choose(don, victim)
    assert f"{don.name}: kill {victim.name}" in classic.the("mafioso").chat.last.text

    await classic.spare_everybody()
    assert f"Your choice: kill {victim.name}" in don.chat.last.text
    await classic.skip()

    assert set(classic.people) - set(classic.living) == {victim}


async def test_a_move_left_by_day_that_is_no_longer_legal_is_reported(classic):
    don, victim = classic.the("don"), classic.the("cop")
    await classic.choose(don, victim)

    await classic.execute(victim)

    assert "already out" in don.chat.find("could not make the move").text
    assert "Your choice" not in don.chat.last.text


async def test_a_move_left_by_day_can_be_withdrawn(classic):
    await classic.choose(classic.the("don"), classic.the("cop"), "Pass")

    await classic.spare_everybody()
    await classic.skip()

    assert len(classic.living) == 7


@pytest.mark.long
async def test_a_week_of_masked_ranked_with_a_replacement_and_a_restart_each_day(database_url):
    async with Sandbox.open(database_url, limited=False) as box:
        friends = GameDriver(box, NAMES[:13], kind="forum")
        await friends.prefer(masks=True)
        await friends.start("ranked forum")
        opened = box.clock.now()
        quitter, volunteer = friends.the("thug"), friends.outsider()
        old_mask = friends.label_of(quitter)
        await friends.whisper(quitter, "/leave")
        await friends.whisper(volunteer, "/start")
        await friends.tap(volunteer, "Take the seat")
        new_mask = friends.label_of(volunteer)
        assert friends.group.find(f"{new_mask} takes over the seat of {old_mask}")

        for role in ("civilian", "civilian", "maniac", "reporter", "boss", "boss", "boss"):
            await friends.skip_to(Stage.BALLOT)
            await box.restart(downtime=600)
            for player in friends.living:
                await friends.whisper(player, "I have my doubts")
                if player.chat.last.button("under my mask"):
                    await friends.choose(player, "under my mask")
            assert "Zed" not in "".join(friends.group.texts)
            await friends.execute(friends.the(role))
            assert friends.local_time() == "23:00"

        assert (friends.table.game.winner, friends.phase) == ("town", "day 7")
        assert box.clock.now() - opened > 7 * 24 * HOUR
        masks = f"{old_mask} ({quitter.name}) → {new_mask} (Zed)"
        assert f"{masks} — 👊 Thug → 🎩 Boss" in friends.group.find("wins").text
        assert {message.topic for message in friends.group.bot_messages} == {friends.topic}


async def test_the_graveyard_is_open_through_a_classic_game_to_its_end(classic):
    don, mafioso, cop, doctor, civilian = map(
        classic.the, ("don", "mafioso", "cop", "doctor", "civilian")
    )
    await classic.choose(don, doctor)
    await classic.execute(mafioso)
    await classic.skip()
    for person in (mafioso, doctor, cop):
        await classic.whisper(person, "/graveyard")

    await classic.whisper(doctor, "it is cold here")
    await classic.whisper(cop, "hold on", reply_to=cop.chat.find("it is cold here"))
    await classic.choose(cop, don)
    await classic.execute(civilian)
    await classic.skip()

    assert classic.hearers("it is cold here") == {mafioso, cop}
    assert classic.hearers("hold on") == {mafioso, doctor}
    assert classic.table.game.winner == "town"
