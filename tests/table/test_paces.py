"""The deadlines of a phase, live and by the wall clock."""

from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest

from bot.preferences.stored import Preferences
from bot.table import paces
from bot.table.state import Stage
from engine import Phase
from tests.table.kit import setup_for


def deadlines(mode, phase, opened, **chosen):
    """A forum phase's deadlines on the group's wall clock, as in `Mar 3 21:00`."""
    setup = setup_for(mode, "forum", Preferences(**chosen))
    zone, (kind, number) = ZoneInfo(setup.time_zone), phase.split()
    now = datetime.strptime(f"2027 {opened}", "%Y %b %d %H:%M").replace(tzinfo=zone).timestamp()
    phase = Phase(kind, int(number))
    due = paces.plan(setup, phase, paces.first_stage(setup, phase), now).due
    assert min(due.values()) > now
    local = {name: datetime.fromtimestamp(at, zone) for name, at in due.items()}
    return {name: f"{at:%b} {at.day} {at:%H:%M}" for name, at in local.items()}


@pytest.mark.parametrize(
    ("mode", "phase", "stage", "seconds"),
    [
        ("classic", Phase("day", 1), Stage.TALK, 225),
        ("classic", Phase("day", 1), Stage.BALLOT, 60),
        ("classic", Phase("day", 2), Stage.TALK, 180),
        ("classic", Phase("night", 1), Stage.NIGHT, 60),
        ("ranked", Phase("night", 1), Stage.NIGHT, 135),
        ("ranked", Phase("night", 2), Stage.NIGHT, 90),
        ("ranked", Phase("day", 1), Stage.BALLOT, 240),
    ],
)
def test_live_lengths_follow_the_paces_table(mode, phase, stage, seconds):
    timetable = paces.plan(setup_for(mode), phase, stage, now=0)

    assert timetable.deadline - timetable.hold.planned_start == seconds


def test_a_groups_length_beats_the_operators():
    chosen = Preferences(lengths={"classic": {"talk": 7}})
    setup = setup_for("classic", "live", chosen, operator_lengths={"talk": 5, "vote": 6})

    assert (setup.lengths["talk"], setup.lengths["vote"], setup.lengths["night"]) == (7, 6, 60)


@pytest.mark.parametrize(
    ("mode", "phase", "opened", "end"),
    [
        ("classic", "day 2", "Mar 3 22:00", "Mar 4 21:00"),
        ("classic", "night 2", "Mar 3 21:00", "Mar 3 22:00"),
        ("ranked", "day 2", "Mar 3 23:30", "Mar 4 23:00"),
        ("ranked", "night 2", "Mar 3 23:00", "Mar 3 23:30"),
        ("ranked", "night 1", "Mar 3 00:10", "Mar 4 23:00"),
        ("ranked", "night 1", "Mar 3 23:50", "Mar 4 23:00"),
        # After a day that ended early (R13), the night keeps the usual hour.
        ("ranked", "night 4", "Mar 3 15:00", "Mar 3 23:30"),
        # A night that begins late gets its usual length.
        ("classic", "night 2", "Mar 3 21:55", "Mar 3 22:55"),
    ],
)
def test_forum_phases_end_by_the_wall_clock(mode, phase, opened, end):
    assert deadlines(mode, phase, opened)["end"] == end


def test_day_picks_close_earlier_and_some_later_on_day_one():
    first = deadlines("classic", "day 1", "Mar 3 09:00")
    later = deadlines("classic", "day 2", "Mar 3 22:00")

    assert (first["picks"], first["first_picks"]) == ("Mar 3 13:00", "Mar 3 15:00")
    assert (later["picks"], later.get("first_picks")) == ("Mar 4 13:00", None)


@pytest.mark.parametrize("opened", ["Mar 3 10:30", "Mar 3 14:00", "Mar 3 20:55"])
def test_a_first_day_is_never_uselessly_short(opened):
    due = deadlines("classic", "day 1", opened)

    assert (due["picks"], due["end"]) == ("Mar 4 13:00", "Mar 4 21:00")


def test_a_day_that_begins_after_the_hour_of_picks_still_has_them():
    assert deadlines("classic", "day 3", "Mar 3 15:00")["picks"] == "Mar 3 18:00"


@pytest.mark.parametrize(
    ("opened", "end"), [("Mar 27 22:00", "Mar 28 21:00"), ("Oct 30 22:00", "Oct 31 21:00")]
)
def test_the_hours_hold_across_a_daylight_saving_change(opened, end):
    assert deadlines("classic", "day 2", opened, time_zone="Europe/Berlin")["end"] == end


def test_an_hour_that_the_clocks_skip_falls_just_after_the_gap():
    hours = {"ranked": {"dusk": time(2, 30), "dawn": time(9)}}

    due = deadlines("ranked", "day 2", "Mar 27 09:00", time_zone="Europe/Berlin", hours=hours)

    assert due["end"] == "Mar 28 03:30"
