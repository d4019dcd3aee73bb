"""Referees: who they are, their desk, their answers and their rulings."""

import pytest

from bot.table.state import Stage
from tests.e2e import past
from tests.e2e.refereeing import add_referee, desk, on_seat, refereed


@pytest.fixture
async def game(club, monkeypatch):
    return await refereed(club, monkeypatch, "classic")


async def test_the_deal_says_who_referees_and_what_he_can_do(game):
    start = game.group.find("The game begins").text
    assert "Refereed by Ann" in start
    assert "sees every role, mask, move and secret chat" in start


async def test_up_to_three_referees_each_get_every_move(game):
    second, third = await add_referee(game, "Rex"), await add_referee(game, "Roy")
    assert "Roy is now a referee" in game.group.last.text
    fourth = game.outsider("Rod")
    fourth.open_link(game.group.find("Referees work").buttons[0].url)
    await game.settle()
    assert "all the referees" in fourth.chat.last.text
    await game.spare_everybody()
    don = game.the("don")
    await game.choose(don, game.the("doctor"))
    await game.wait(5)
    assert game.hearers(f"{don.name}: kill") >= {game.host, second, third}


async def test_nobody_who_has_had_a_seat_referees_and_no_referee_gets_one(game):
    player, second = game.the("doctor"), await add_referee(game, "Rex")
    player.open_link(game.group.find("Referees work").buttons[0].url)
    await game.settle()
    assert "has had a seat" in player.chat.last.text
    await desk(game, second, "Step down", "Step down")
    assert "Rex is no longer a referee" in game.group.last.text
    await on_seat(game, player, "Offer the seat")
    assert "know too much" in await game.tap(second, "Take the seat")


async def test_an_applicant_sees_nothing_until_a_referee_agrees(game):
    stranger = await add_referee(game, "Spy", answer="Decline")
    assert [referee.name for referee in game.table.referees] == ["Ann"]
    for data in ("ref:{}:seats", "ref:{}:read:link mafia", "desk:{}", "narrate:{}:preview"):
        tap = stranger.send_data(data.format(game.table.id), stranger.chat.last)
        await game.wait(1)
        assert "for a game's referees" in tap.text
    assert not any("Don" in text for text in stranger.chat.texts)


async def test_a_second_referee_has_the_hosts_powers(game):
    second = await add_referee(game, "Rex")
    await game.say(second, "/next")
    assert game.table.stage == Stage.BALLOT


async def test_the_desk_shows_person_mask_and_role(club, monkeypatch):
    game = await refereed(club, monkeypatch, "classic", masks=True)
    don = game.the("don")
    page = await desk(game, game.host, "Seats")
    assert f"{game.label_of(don)} ({don.name}) — 🎩 Don" in page.text


async def test_the_desk_shows_the_moves_and_who_owes_what(game):
    await game.spare_everybody()
    don, cop, doctor = (game.the(role) for role in ("don", "cop", "doctor"))
    await game.choose(don, cop)
    done, _, owed = (await desk(game, game.host, "This phase")).text.partition("Yet to move:")
    assert f"{don.name}: kill {cop.name}" in done
    assert doctor.name in owed
    assert don.name not in owed


async def test_he_reads_and_writes_in_a_secret_chat(game):
    don, mafioso = game.the("don"), game.the("mafioso")
    await game.whisper(don, "The <doctor> first")
    await game.choose(don, "The mafia")
    await desk(game, game.host, "Secret chats", "Read 1")
    assert f"{don.name}: The <doctor> first" in game.host.chat.last.text
    await desk(game, game.host, "Secret chats", "Write in 1")
    await game.whisper(game.host, "No screenshots, please")
    assert game.hearers("No screenshots") == {don, mafioso}
    await game.whisper(game.host, "And this is for nobody yet")
    assert game.hearers("for nobody yet") == {game.host}


async def test_a_reply_goes_back_to_the_player_who_asked(game):
    cop, doctor = game.the("cop"), game.the("doctor")
    for asker in (cop, doctor):
        await game.whisper(asker, f"A question from {asker.name}")
        await game.choose(asker, "The referee")
    await game.whisper(game.host, "Yes, you may", game.host.chat.find(f"from {cop.name}"))
    assert game.hearers("Yes, you may") == {cop}


async def test_he_writes_to_a_seat_and_to_the_town(game):
    cop = game.the("cop")
    await on_seat(game, cop, "Write")
    await game.whisper(game.host, "Mind your tone")
    await desk(game, game.host, "Write to the town")
    await game.whisper(game.host, "Ten minutes left")
    assert game.hearers("Mind your tone") == {cop}
    assert game.hearers("Ten minutes left") == {game.group}


async def test_a_fine_is_announced_counts_and_unrates_the_game(game):
    await game.skip_to(Stage.BALLOT)
    don = game.the("don")
    await on_seat(game, don, "Fine 2")
    assert f"fines {don.name}: 2 votes" in game.group.last.text
    await game.vote_in_a_ring()
    assert don not in game.living
    await game.execute(game.the("mafioso"))
    assert await past.rows(game.box, "ratings") == []
    assert f"fines {don.name}" in await past.story_for(game, don)
    past.assert_replays(await past.record_for(game, don), game.table)


async def test_yesterdays_ruling_button_does_nothing_today(game):
    cop = game.the("cop")
    page = await on_seat(game, cop)
    await game.spare_everybody()
    await game.skip()
    assert "out of date" in await game.tap(game.host, "No vote today", page)


async def test_a_ruling_at_night_is_told_to_its_player_alone(game):
    await game.spare_everybody()
    cop = game.the("cop")
    await on_seat(game, cop, "Excuse: Night 1")
    await game.wait(5)
    assert game.hearers("The referee excuses") == {game.host, cop}


async def test_a_warning_can_be_taken_back(game):
    cop = game.the("cop")
    await on_seat(game, cop, "Warn", "Take a warning back")
    assert game.table.chairs[game.table.seat_of(cop.id)].warnings == 0
    assert "takes back a warning" in game.group.last.text


async def test_he_enters_a_move_and_removes_a_player(game):
    await game.spare_everybody()
    cop, don, doctor = (game.the(role) for role in ("cop", "don", "doctor"))
    await on_seat(game, cop, "Enter a move", "Shoot", game.button_of(don))
    assert f"entered your move: shoot {don.name}" in cop.chat.find("referee").text
    await on_seat(game, doctor, "Remove", "Remove")
    await game.skip()
    assert not {don, doctor} & set(game.living)


async def test_away_passes_for_tonight_and_can_be_excused_with_a_tap(club, monkeypatch):
    game = await refereed(club, monkeypatch, "classic forum", hold=0, must_speak=False)
    cop = game.the("cop")
    assert "You pass for tonight" in await game.whisper(cop, "/away at a <b>wedding")
    notice = game.host.chat.find("is away")
    assert "at a <b>wedding" in notice.text
    await game.tap(game.host, "Excuse: Day 2", notice)
    await game.spare_everybody()
    assert ("pass",) in await game.moves(cop)
    await game.skip()
    await game.vote_in_a_ring(but=cop)
    await game.skip()
    assert (game.phase, cop in game.living) == ("night 2", True)
