"""A referee's words reach only their reader, and nobody gets round a held report."""

import pytest

from bot.table.state import Stage
from bot.views.referee import pages
from tests.e2e.kit import NAMES, GameDriver, deal_roles
from tests.e2e.refereeing import ROLES, add_referee, desk, on_seat, refereed


@pytest.fixture
async def night(club, monkeypatch):
    return await refereed(club, monkeypatch, "ranked forum")


async def test_a_message_begun_for_a_player_does_not_slip_into_the_story(night):
    await on_seat(night, night.the("doctor"), "Write")
    await night.skip()
    await night.whisper(night.host, "Yes, you may heal yourself")
    assert night.host.chat.last.buttons[-1].data.startswith("discard")
    assert night.table.story_so_far == ()


async def test_a_reply_to_away_goes_to_that_player_and_no_reply_into_the_story(night):
    doctor, host = night.the("doctor"), night.host
    await night.whisper(doctor, "/away at the dentist")
    await night.skip()
    await night.whisper(host, "Get well soon", host.chat.find("at the dentist"))
    assert night.hearers("Get well soon") - {host} == {doctor}
    await night.whisper(host, "Note to self", host.chat.find(button="The desk"))
    assert night.table.story_so_far == ()


async def test_a_referee_who_blocks_the_bot_steps_down_and_the_report_goes_out(night):
    colleague = await add_referee(night, "Zed")
    await night.skip()
    await night.whisper(night.host, "The fog lifted")
    night.host.block()
    await night.settle()
    assert [referee.id for referee in night.table.referees] == [colleague.id]
    assert night.table.stage == Stage.HELD
    await night.whisper(colleague, "/leave")
    await night.wait(10)
    assert night.phase == "day 1"
    assert night.group in night.hearers("The fog lifted")


async def test_the_day_loses_no_time_to_an_extended_hold(night):
    await night.skip()
    await night.say(night.host, "/extend 2 h")
    await night.skip()
    assert night.time_left == pytest.approx(24 * 3600, abs=5)


async def test_a_seated_host_can_change_nothing_while_the_report_waits(club, monkeypatch):
    deal_roles(monkeypatch, ROLES["ranked"])
    game = club(8)
    referee = game.people[0]
    game.host = game.people[1]
    await game.prefer(hold=300)
    await (await game.start("ranked", game.people[1:])).say(referee, "/referee")
    referee.open_link(game.group.find("Referees work").buttons[0].url)
    await game.settle()
    await game.skip()
    for command in ("/kick Cy", "/replace Cy"):
        await game.say(game.host, command)
        await game.wait(10)
        assert not game.table.motion
    assert game.group.find("Too late: moves are closed")
    await game.say(game.host, "/pause 1 min")
    assert game.table.timetable.pause
    assert (await game.say(game.host, "I am the Sheriff")).deleted


async def test_a_move_that_the_desk_never_offered_is_refused(night):
    page, seat = await desk(night, night.host), night.table.seat_of(night.the("boss").id)
    for words in ("leave", "surrender", "pass"):
        tap = night.host.send_data(f"ref:{night.table.id}:move:{seat}:n1:{words}", page)
        await night.wait(1)
        assert tap.text and "desk" in page.text


async def test_a_page_too_long_for_one_message_arrives_whole(night, monkeypatch):
    cast = pages.cast
    monkeypatch.setattr(pages, "cast", lambda renderer: (cast(renderer) + "\n") * 40 + "The end")
    await desk(night, night.host, "Seats")
    await night.wait(5)
    assert night.host.chat.last.text.endswith("The end") and night.host.chat.last.buttons


async def test_he_writes_to_the_dead_in_their_topic(club, monkeypatch):
    game = await refereed(lambda size: club(size, kind="forum"), monkeypatch, "classic forum")
    graves = game.group.create_topic("Graves")
    claim = game.host.write("/topic", game.group, topic=graves)
    await game.wait(5)
    await game.tap(game.host, "Graveyard")
    await desk(game, game.host, "Secret chats", "Write in 2")
    assert "Sent" in await game.whisper(game.host, "Rest in peace")
    await game.wait(10)
    assert game.group.find("Rest in peace").topic == claim.topic


async def test_a_pick_loses_its_buttons_when_the_ballot_opens(club, monkeypatch):
    deal_roles(monkeypatch, ("don", "lawyer", "cop", "civilian"))
    game = await club(4).start("classic")
    chat = game.the("lawyer").chat
    before = len(chat.bot_messages)
    assert any(button.data for button in chat.last.buttons)
    await game.skip()
    await game.wait(10)
    assert len(chat.bot_messages) == before
    assert "nothing more to choose" in chat.last.text
    assert not any(button.data for button in chat.last.buttons)


async def test_say_keeps_its_words_while_it_asks_which_game(box):
    first = GameDriver(box, NAMES[:2])
    second = GameDriver(box, (), people=first.people, title="Others")
    for game in (first, second):
        await game.start("classic forum", computers=2)
    await first.wait(60)
    await first.whisper(first.host, "/say I suspect Bob")
    await second.tap(first.host, "Others", first.host.chat)
    await first.wait(10)
    for game, has_said in ((first, False), (second, True)):
        assert (game.table.seat_of(game.host.id) in dict(game.table.discussion.said)) == has_said


async def test_a_paused_report_gets_its_new_deadline_in_the_group(night):
    await night.skip()
    await night.say(night.host, "/pause")
    await night.wait(3000)
    await night.say(night.host, "/resume")
    assert night.local_time(night.table.timetable.deadline) in night.group.last.text


async def test_he_is_not_shown_a_warning_that_the_executed_never_get(club, monkeypatch):
    game = await refereed(club, monkeypatch, "classic", absence="lenient", must_speak=False)
    idler = game.the("civilian")
    await game.skip_to(Stage.BALLOT)
    for voter in game.living:
        if voter is not idler:
            await game.vote(voter, idler)
    await game.skip()
    assert game.host.chat.find(f"Against {idler.name}")
    assert not game.hearers("You missed today's vote")
