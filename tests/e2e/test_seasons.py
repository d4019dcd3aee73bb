"""Seasons: `/top` afresh each month or on command, champions, and the seasons that are past."""

import re
from datetime import datetime

import pytest

from bot.playground.sandbox import Sandbox
from bot.statistics.ratings.seasons import next_month
from bot.storage.copying import back_up, copy_database
from bot.table import wall_clock
from tests.e2e.past import rows, tables_holding

ZONE = "Asia/Tokyo"
DAY = 86400


@pytest.fixture
def friends(club):
    return with_admin(club(4))


def with_admin(friends):
    friends.admin = friends.outsider("Admin")
    friends.group.promote(friends.admin)
    return friends


async def town_wins(friends):
    """By the shortest way: the only member of the mafia leaves."""
    await friends.start("classic")
    don = friends.the("don")
    await friends.say(don, "/leave")
    return don


async def answer(friends, command, person=None):
    # The same command again within seconds would be taken for a repeat.
    await friends.wait(20)
    await friends.say(person or friends.admin, command)
    return friends.group.last.text


async def new_season(friends):
    await answer(friends, "/newseason")
    return await friends.tap(friends.admin, "Start a new season")


async def go_monthly(friends):
    await friends.prefer(time_zone=ZONE)
    await answer(friends, "/settings seasons monthly")


def until_month_ends(box, zone=ZONE):
    first = next_month(box.clock.now(), ZONE)
    return wall_clock.instant_of(datetime(first.year, first.month, 1), zone) - box.clock.now()


def announcements(friends):
    return [text for text in friends.group.texts if " is over!" in text]


def table_in(text):
    return re.findall(r"^(\d+)\. (\w+) — (\d+) · won \d+ of (\d+)$", text, re.MULTILINE)


async def test_a_season_starts_top_afresh_and_the_all_time_ratings_stay(friends):
    await town_wins(friends)
    all_time = table_in(await answer(friends, "/top"))
    await new_season(friends)
    assert "Nobody has a rating in this season" in await answer(friends, "/top")
    await friends.tap(friends.host, "All time")
    await friends.wait(5)
    assert table_in(friends.group.last.text) == all_time != []

    don = await town_wins(friends)
    season = table_in(await answer(friends, "/top classic"))
    assert [(place, games) for place, *_, games in season] == [("1", "1")] * 3 + [("4", "1")]
    assert {games for *_, games in table_in(await answer(friends, "/top all time"))} == {"2"}

    await new_season(friends)
    (told,) = announcements(friends)
    crowned = re.search("Classic champions: (.*)", told)[1]
    assert {p for p in friends.people if p.name not in crowned} == {don}
    assert table_in(await answer(friends, "/top season 1")) == season
    assert crowned in await answer(friends, "/seasons")
    assert "no season 7" in await answer(friends, "/top 7")


async def test_only_admins_start_a_season_and_two_taps_start_one(box, friends):
    assert "Only the group's admins" in await answer(friends, "/newseason", friends.people[1])
    await new_season(friends)
    assert "simply goes on" in await answer(friends, "/newseason")
    await town_wins(friends)
    await answer(friends, "/newseason")
    forgotten = friends.group.last
    await answer(friends, "/top")
    await answer(friends, "/newseason")
    assert "admins" in await friends.tap(friends.people[1], "Start a new season")
    other = friends.outsider("Other")
    friends.group.promote(other)
    for admin in (friends.admin, friends.admin, other):
        admin.tap("Start a new season", friends.group.last)
    await friends.wait(5)
    await town_wins(friends)
    assert "has begun since" in await friends.tap(friends.admin, "Start a new season", forgotten)
    assert len(announcements(friends)) == 1 and len(await rows(box, "seasons")) == 2


async def test_a_month_ends_at_the_groups_midnight_and_an_empty_one_silently(box, friends):
    await go_monthly(friends)
    await town_wins(friends)
    assert "Tokyo time" in await answer(friends, "/top")
    await box.restart(until_month_ends(box) - 60)
    await friends.wait(50)
    assert not announcements(friends)
    await friends.wait(20)
    assert len(announcements(friends)) == 1
    await box.restart(until_month_ends(box) + 60)
    assert "Season 2" in await answer(friends, "/top") and len(announcements(friends)) == 1


async def test_a_new_zone_moves_the_end_but_ends_no_month_twice(box, friends):
    await go_monthly(friends)
    await town_wins(friends)
    await box.restart(until_month_ends(box, "Asia/Baku") - 6 * 3600)
    await answer(friends, "/settings zone Baku")
    await box.restart(2 * 3600)
    await friends.wait(5)
    assert not announcements(friends)
    await box.restart(4 * 3600)
    await answer(friends, "/settings zone London")
    await town_wins(friends)
    await box.restart(DAY)
    await friends.wait(5)
    assert len(announcements(friends)) == 1


async def test_an_outage_of_months_ends_one_season_and_later_games_count_for_the_next(box, friends):
    await go_monthly(friends)
    await town_wins(friends)
    end = box.clock.now() + until_month_ends(box)
    await box.restart(100 * DAY)
    await town_wins(friends)
    assert len(announcements(friends)) == 1
    assert {row.ended_at for row in await rows(box, "seasons")} == {end, None}
    assert sorted((row.season, row.games) for row in await rows(box, "season_ratings")) == (
        [(1, 1)] * 4 + [(2, 1)] * 4
    )


async def test_switching_seasons_off_loses_nothing(box, friends):
    await go_monthly(friends)
    await town_wins(friends)
    season = table_in(await answer(friends, "/top"))
    await answer(friends, "/settings seasons off")
    await town_wins(friends)
    await box.restart(40 * DAY)
    assert "Season" not in await answer(friends, "/top")
    await answer(friends, "/settings seasons manual")
    assert table_in(await answer(friends, "/top")) == season and not announcements(friends)


async def test_seasons_follow_a_group_that_becomes_a_supergroup(box, club):
    friends = with_admin(club(4, kind="basic"))
    await go_monthly(friends)
    await town_wins(friends)
    season = table_in(await answer(friends, "/top"))
    friends.group = friends.group.migrate()
    await friends.wait(5)
    await box.restart(until_month_ends(box))
    await friends.wait(5)
    assert len(announcements(friends)) == 1
    assert table_in(await answer(friends, "/top 1")) == season


async def test_a_forgotten_champion_is_erased_and_nobody_inherits_his_place(box, friends):
    await new_season(friends)
    don = await town_wins(friends)
    await new_season(friends)
    for champion in set(friends.people) - {don}:
        await friends.whisper(champion, "/forgetme")
        await friends.choose(champion, "Forget me")
        assert "season_ratings" not in await tables_holding(box, champion.name)
    assert [line[:2] for line in table_in(await answer(friends, "/top 1"))] == [("4", don.name)]
    assert "champion" not in await answer(friends, "/seasons")


async def test_champions_are_named_in_the_topic_of_the_last_game_and_no_tie_is_cut(club):
    friends = with_admin(club(5, kind="forum"))
    await new_season(friends)
    await town_wins(friends)
    games_topic, friends.topic = friends.topic, None
    await new_season(friends)
    told = friends.group.find(" is over!")
    assert told.topic == games_topic
    assert [place for place, *_ in table_in(told.text)] == ["1"] * 4


async def test_a_backup_and_its_copy_hold_the_seasons(box, friends, tmp_path):
    if not box.app.database.file:
        pytest.skip("needs SQLite")
    await go_monthly(friends)
    await town_wins(friends)
    await new_season(friends)
    back_up(box.app.database, tmp_path / "backup.db")
    backup, copy = (f"sqlite+aiosqlite:///{tmp_path}/{name}.db" for name in ("backup", "copy"))
    await copy_database(backup, copy)
    async with Sandbox.open(copy) as other:
        for name in ("seasons", "season_ratings", "results"):
            assert await rows(other, name) == await rows(box, name) != []
