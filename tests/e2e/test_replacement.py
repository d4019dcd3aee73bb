"""Players who quit or stay away, and those who take their seats."""

import pytest

from bot.table.setup import DAY
from bot.table.state import Stage


@pytest.fixture
async def forum(club):
    friends = club(9)
    await friends.prefer(must_speak=False)
    return await friends.start("ranked forum", players=friends.people[1:])


async def offer_seat_of(friends, player):
    await friends.say(friends.host, "/replace")
    await friends.tap(friends.host, friends.button_of(player))


async def take_seat(friends, volunteer):
    tap = volunteer.tap("Take the seat", friends.group)
    await friends.settle()
    volunteer.open_link(tap.answer.url)
    await friends.settle()


async def all_vote_but(friends, absentee):
    await friends.skip_to(Stage.BALLOT)
    voters = [person for person in friends.living if person is not absentee]
    for voter in voters:
        await friends.vote(voter, friends.other_than(voter, absentee), "🔵")


async def test_g17_a_replacement_gets_all_that_the_seat_knew_and_the_old_player_loses_it(forum):
    boss, deputy, volunteer = forum.the("boss"), forum.the("deputy"), forum.outsider()
    await forum.whisper(boss, "ask the Council")
    await forum.choose(boss, "Bribe", "How many", "3")
    await forum.skip()
    await offer_seat_of(forum, deputy)

    await take_seat(forum, volunteer)
    await forum.whisper(boss, "hello, stranger")

    briefing = volunteer.chat.find("Your role: 🥈 Second rank").text
    assert f"{boss.name} — 🎩 Boss" in briefing
    assert "Council" in briefing.partition("What you have been told")[2]
    assert volunteer.chat.find(f"{boss.name}: ask the Council")
    assert forum.group.find(f"Zed takes over the seat of {deputy.name}")
    assert forum.hearers("hello, stranger") == {volunteer}
    assert "not in a game" in await forum.whisper(deputy, "/status")
    assert "not playing" in await forum.vote(deputy, boss)
    assert "Counted" in await forum.vote(volunteer, boss)


async def test_nobody_who_has_had_a_part_may_take_a_seat(forum):
    quitter, ghost = forum.the("civilian"), forum.the("doctor")
    await forum.execute(ghost)
    await forum.whisper(quitter, "/leave")

    for person in (quitter, ghost, forum.the("boss")):
        assert "had a part" in await forum.tap(person, "Take the seat")


async def test_the_host_is_told_in_time_who_looks_gone(box, forum):
    await forum.whisper(forum.host, "/start")
    absentee = forum.the("civilian")
    await all_vote_but(forum, absentee)

    await box.wait_for(lambda: forum.hearers("No vote and no word"), within=DAY)

    told = forum.hearers(f"No vote and no word today from {absentee.name}.")
    assert told == {forum.host, forum.group}
    assert forum.local_time() == "19:00"
    await forum.choose(forum.host, f"Replace {absentee.name}")
    assert forum.group.last.button("Take the seat")


async def test_a_seat_on_offer_is_unpunished_until_the_next_day_ends(forum):
    absentee = forum.the("doctor")
    await forum.skip_to(Stage.BALLOT)
    await offer_seat_of(forum, absentee)

    for _ in range(2):
        await all_vote_but(forum, absentee)
        await forum.skip()
        assert absentee in forum.living
    await all_vote_but(forum, absentee)
    await forum.skip()

    assert absentee not in forum.living


async def test_a_player_who_comes_back_keeps_his_seat(forum):
    latecomer = forum.the("doctor")
    await forum.skip_to(Stage.BALLOT)
    await offer_seat_of(forum, latecomer)
    offer = forum.group.find(button="Take the seat")

    await forum.say(latecomer, "sorry, I am here")

    assert not offer.buttons


async def test_the_seat_of_a_player_who_quits_a_forum_game_waits_until_the_next_day_ends(forum):
    quitter = forum.the("civilian")
    seat = forum.table.seat_of(quitter.id)
    await forum.say(quitter, "/leave")

    await all_vote_but(forum, quitter)
    assert forum.table.is_alive(seat)
    await forum.skip()

    assert not forum.table.is_alive(seat)
    assert f"{quitter.name} leaves the game" in forum.group.find("verdict").text


async def test_g16_a_player_who_quits_a_live_game_leaves_at_once(club):
    friends = await club(7).start("classic")
    quitter, voter = friends.the("civilian"), friends.the("cop")
    await friends.skip_to(Stage.BALLOT)
    await friends.vote(voter, quitter)
    button = friends.button_of(quitter)

    await friends.say(quitter, "/leave")

    assert not friends.ballot.button(button)
    assert friends.hearers("You may choose again") == {voter}
    assert "Counted" in await friends.vote(voter, friends.the("don"))


async def test_a_seated_host_cannot_give_away_an_active_players_seat_alone(club):
    friends = await club(7).start("ranked")

    await offer_seat_of(friends, friends.people[1])

    assert friends.group.find(button="I agree")
    assert not friends.hearers("needs a replacement")


async def test_a_late_replacement_is_not_punished_for_that_days_vote(club):
    friends = club(7)
    await friends.prefer(must_speak=False)
    await friends.start("classic forum")
    quitter, volunteer = friends.the("civilian"), friends.outsider()
    await friends.say(quitter, "/leave")
    await take_seat(friends, volunteer)
    await friends.vote_in_a_ring(but=volunteer)

    await friends.skip()

    assert volunteer in friends.living


async def test_after_the_roll_call_a_seated_host_needs_no_majority_to_replace(box, club):
    friends = await club(5).start("classic forum")
    absentee = friends.people[1]
    await box.wait_for(lambda: friends.hearers("No vote and no word"), within=2 * DAY)

    await friends.tap(friends.host, f"Replace {absentee.name}")

    assert friends.group.last.button("Take the seat")
