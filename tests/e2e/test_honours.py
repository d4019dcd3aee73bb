"""Honours in the final message and in `/stats`."""

from bot.storage import retention
from bot.table.state import Stage
from tests.e2e.kit import GameDriver, deal_roles
from tests.e2e.past import final_message, offer_seat, rows

CAST = ["don", "cop", "civilian", "civilian", "civilian"]
HONOUR = "Covering fire"


async def cop_rescues(club, monkeypatch):
    """Returns the group, after the first night, and its Commissar."""
    deal_roles(monkeypatch, CAST)
    friends = club(len(CAST))
    await friends.start("classic")
    await friends.spare_everybody()
    cop, victim = friends.the("cop"), friends.the("civilian")
    await friends.choose(cop, victim)
    await friends.choose(friends.the("don"), victim)
    await friends.skip_to(Stage.BALLOT)
    return friends, cop


async def test_an_honour_is_told_at_the_end_kept_in_stats_and_forgotten(box, club, monkeypatch):
    friends, cop = await cop_rescues(club, monkeypatch)
    assert HONOUR not in await friends.whisper(cop, "/stats")
    await friends.say(friends.the("don"), "/leave")
    assert f"{cop.name} — {HONOUR}: drove" in final_message(friends).text
    assert sum(HONOUR in text for text in friends.group.texts) == 1

    async with box.app.database.transaction() as connection:
        assert await retention.delete_ended_before(connection, box.clock.now() + 1, 10)
    await friends.wait(20)
    stats = await friends.whisper(cop, "/stats")
    assert "Honours: 1 of 30" in stats and HONOUR in stats
    others = GameDriver(box, (), title="Others", people=friends.people)
    await others.say(cop, "/stats")
    assert HONOUR not in others.group.last.text

    await friends.whisper(cop, "/forgetme")
    await friends.choose(cop, "Forget me")
    assert not any(row.honours for row in await rows(box, "results"))


async def test_a_stopped_game_has_none(box, club, monkeypatch):
    friends, cop = await cop_rescues(club, monkeypatch)
    await friends.stop_game()
    assert HONOUR not in final_message(friends).text + await friends.whisper(cop, "/stats")


async def test_a_game_with_a_computer_in_it_has_none(box, club, monkeypatch):
    friends, cop = await cop_rescues(club, monkeypatch)
    await friends.tap(await offer_seat(friends, friends.the("civilian")), "give it to a computer")
    await friends.say(friends.the("don"), "/leave")
    assert HONOUR not in final_message(friends).text + await friends.whisper(cop, "/stats")


async def test_neither_the_replaced_nor_his_replacement_gets_it(box, club, monkeypatch):
    friends, cop = await cop_rescues(club, monkeypatch)
    zed = friends.outsider()
    await friends.whisper(zed, "/start")
    await offer_seat(friends, cop)
    await friends.tap(zed, "Take the seat")
    await friends.say(friends.the("don"), "/leave")
    assert [row.honours for row in await rows(box, "results")] == [None] * 6
