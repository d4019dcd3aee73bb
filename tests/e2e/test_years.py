"""The Russian for a year is the Ukrainian short form of an hour."""

import pytest

from bot.table.setup import HOUR


@pytest.mark.parametrize(("code", "added"), [("ru", 0), ("uk", HOUR)])
async def test_extend_reads_the_unit_in_the_language_of_the_game(club, code, added):
    friends = club(1)
    await friends.prefer(language=code)
    await friends.say(friends.host, "/newgame classic forum")
    left = friends.time_left
    await friends.say(friends.host, "/extend 1 год")
    assert friends.time_left == pytest.approx(left + added)


@pytest.mark.parametrize(("code", "is_paused"), [("ru", False), ("uk", True)])
async def test_pause_does_too(box, club, code, is_paused):
    friends = club(4, language=code)
    await box.start_game(friends.group, friends.people, "quick")
    admin = friends.outsider("Zed")
    friends.group.promote(admin)
    await friends.say(admin, "/pause 1 год")
    assert friends.table.is_running
    assert bool(friends.table.timetable.pause) == is_paused


@pytest.mark.parametrize(("code", "is_refused"), [("ru", True), ("uk", False)])
async def test_so_does_a_setting(club, code, is_refused):
    friends = club(1)
    await friends.prefer(language=code)
    await friends.say(friends.host, "/settings forum_lobby 1 год")
    answer = friends.group.last.text
    assert ("слишком много" in answer, "1 год" in answer) == (is_refused, not is_refused)
