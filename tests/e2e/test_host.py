"""The powers of the host and of the referee, and their limits."""

import pytest

from bot.table.setup import DAY, HOUR
from bot.table.state import Stage


@pytest.fixture
async def unseated(club):
    """A ranked game whose host has no seat."""
    friends = club(8)
    return await friends.start("ranked", players=friends.people[1:])


@pytest.fixture
async def seated(club):
    return await club(7).start("ranked")


@pytest.fixture
async def refereed(club):
    friends = club(9)
    await friends.whisper(friends.host, "/start")
    await friends.open("ranked", players=friends.people[1:])
    await friends.tap(friends.host, "referee")
    assert "Referee: Ann" in friends.group.last.text
    await friends.say(friends.host, "/startgame")
    return friends


async def test_g18_the_host_warns_by_reply_and_removes_by_button(unseated):
    lout = unseated.the("civilian")
    insult = await unseated.say(lout, "you fools")

    await unseated.say(unseated.host, "/warn", reply_to=insult)
    assert unseated.hearers("warn") == {lout, unseated.group}
    await unseated.say(unseated.host, "/kick")
    assert "Only the host" in await unseated.tap(lout, unseated.button_of(lout))
    await unseated.tap(unseated.host, unseated.button_of(lout))

    assert lout not in unseated.living


async def test_a_host_without_a_seat_ends_a_phase_at_once(unseated):
    await unseated.say(unseated.host, "/next")

    assert unseated.phase == "day 1"


async def test_a_host_who_is_no_referee_gets_no_secret(unseated):
    await unseated.choose(unseated.the("boss"), unseated.the("civilian"))
    await unseated.skip()

    assert not unseated.host.chat.bot_messages


@pytest.mark.parametrize("command", ["/next", "/kick"])
async def test_a_seated_host_needs_a_majority_of_the_living(seated, command):
    victim = next(p for p in seated.people[4:] if seated.role_of(p) not in ("boss", "deputy"))
    await seated.say(seated.host, command, reply_to=await seated.say(victim, "hm"))

    assert "not playing" in await seated.tap(seated.outsider(), "I agree")
    for backer in [*seated.people[:3], *seated.people[:3]]:
        await seated.tap(backer, "I agree")
    assert (seated.phase, len(seated.living)) == ("night 1", 7)
    await seated.tap(seated.people[3], "I agree")

    assert (seated.phase, len(seated.living)) == (
        ("day 1", 7) if command == "/next" else ("night 1", 6)
    )


async def test_hiding_behind_the_groups_name_spares_an_admin_no_majority(seated):
    seated.host.write_anonymously("/next", seated.group)
    await seated.settle()

    assert seated.phase == "night 1"
    assert seated.group.last.button("I agree")


async def test_a_pause_stops_the_clock_and_gives_its_time_back(seated):
    await seated.wait(30)
    left = seated.time_left
    await seated.pause()

    await seated.wait(HOUR)
    assert "paused" in await seated.choose(seated.the("boss"), seated.the("civilian"))
    await seated.say(seated.host, "/resume")

    assert seated.time_left == pytest.approx(left)
    assert seated.group.last.button("Sleep")


async def test_a_forgotten_pause_frees_its_players_after_a_day(seated):
    await seated.pause()

    await seated.wait(DAY + 1)

    assert seated.table.status == "abandoned"


async def test_the_referee_sees_the_deal_and_every_move_and_result(refereed):
    journalist, boss, doctor = map(refereed.the, ("journalist", "boss", "doctor"))
    await refereed.choose(journalist, boss, doctor)
    await refereed.skip()

    seen = "\n".join(refereed.host.chat.texts)
    assert f"{boss.name} — 🎩 Boss" in seen
    assert f"{journalist.name}: compare {boss.name} and {doctor.name}" in seen
    assert refereed.hearers("different sides") == {journalist, refereed.host}


async def test_a_referee_who_joins_is_no_longer_one(club):
    friends = club(5)
    await friends.whisper(friends.host, "/start")
    await friends.open("ranked", players=[])
    await friends.tap(friends.host, "referee")

    await friends.join(*friends.people)

    assert friends.table.referee is None


async def test_the_referee_adds_his_story_to_the_next_report(refereed):
    await refereed.whisper(refereed.host, "A dog howled <twice>.")
    await refereed.choose(refereed.host, "next report")

    await refereed.skip()
    await refereed.spare_everybody()

    (report,) = (text for text in refereed.group.texts if "A dog howled <twice>." in text)
    assert "Day 1" in report


async def test_the_referee_answers_a_typed_question_to_the_council(refereed):
    boss, deputy = refereed.the("boss"), refereed.the("deputy")
    await refereed.choose(boss, "Bribe", "of your own")
    await refereed.whisper(boss, "Does the Doctor wear glasses?")
    await refereed.choose(boss, "The Council")
    await refereed.skip()
    assert "glasses" in await refereed.whisper(refereed.host, "/status")

    await refereed.choose(refereed.host, "Yes")

    assert refereed.hearers("answer: Yes") == {boss, deputy, refereed.host}
    assert "glasses" in await refereed.whisper(deputy, "/status")


async def test_a_player_writes_to_the_referee_alone(refereed):
    await refereed.whisper(refereed.the("boss"), "may I scare myself?")
    await refereed.choose(refereed.the("boss"), "The referee")

    assert refereed.hearers("may I scare myself?") == {refereed.host}


async def test_without_a_referee_the_council_takes_no_typed_question(seated):
    await seated.choose(seated.the("boss"), "Bribe")

    assert seated.table.stage == Stage.NIGHT
    assert not seated.the("boss").chat.last.button("of your own")


@pytest.fixture
async def forum(club):
    friends = club(8)
    return await friends.start("classic forum", players=friends.people[1:])


async def test_next_punishes_nobody_for_what_he_still_had_time_to_do(forum):
    await forum.say(forum.host, "/next")

    assert (forum.phase, len(forum.living)) == ("night 1", 7)
    assert forum.group.find("The host moves the game on")


async def test_a_pause_cannot_have_a_forum_day_end_while_the_town_sleeps(box, forum):
    await forum.pause()
    await forum.wait(forum.table.timetable.deadline + 6 * HOUR - box.clock.now())

    await forum.say(forum.host, "/resume")

    assert forum.local_time() == "03:00"
    assert forum.local_time(forum.table.timetable.due["picks"]) == "13:00"
    assert forum.local_time(forum.table.timetable.deadline) == "21:00"


async def test_a_day_extended_past_the_hour_of_dawn_is_followed_by_a_usual_night(club):
    friends = club(5)
    await friends.prefer(must_speak=False)
    await friends.start("classic forum")

    await friends.say(friends.host, "/extend")
    await friends.spare_everybody()

    assert friends.local_time() == "22:00"
    assert friends.local_time(friends.table.timetable.deadline) == "23:00"
