"""The option `absence`, where it is lenient or off."""

import pytest

from tests.engine.kit import classic, ranked


@pytest.mark.parametrize("start", [classic, ranked])
def test_lenient_warns_in_private_and_counts_nothing_against_him(start):
    game = start(absence="lenient")
    day = game.day("c2 vote c3", absent="c1")
    assert day.told("c1") != day.told("c2") == []
    assert day.tally.get("c1", 0) <= 0
    assert "c1" not in day.out


@pytest.mark.parametrize("start", [classic, ranked])
def test_lenient_removes_at_the_very_next_miss(start):
    game = start(absence="lenient")
    assert game.day(absent="c1").out == set()
    assert game.day(absent="c1").out == {"c1"}


@pytest.mark.parametrize("start", [classic, ranked])
def test_lenient_forgives_misses_that_are_not_running(start):
    game = start(absence="lenient")
    assert [game.day(absent=name).out for name in ("c1", "", "c1")] == [set()] * 3


def test_lenient_a_day_with_no_vote_owed_breaks_the_run():
    game = ranked(absence="lenient")
    game.day(absent="c1")
    game.night("boss scare c1")
    assert game.day(absent="c1").out == set()
    assert game.day(absent="c1").out == set()


def test_lenient_the_barred_player_misses_nothing():
    game = classic(absence="lenient")
    game.day(absent="c1")
    assert game.day("bouncer bar c1", absent="c1").out == set()


def test_lenient_a_removed_leader_takes_the_execution_with_him():
    game = classic("don c1 c2 c3 c4", absence="lenient")
    game.day(absent="c1")
    assert game.day("don vote c1, c2 vote c1, c3 vote c1, c4 vote c2").out == {"c1"}


@pytest.mark.parametrize("start", [classic, ranked])
def test_absence_off_neither_warns_nor_removes(start):
    game = start(absence="off")
    days = [game.day() for _ in range(4)]
    assert all((day.out, day.tally, day.told("c1")) == (set(), {}, []) for day in days)
