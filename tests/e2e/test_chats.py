"""For each secret chat: who gets a line, and who does not."""

import pytest

from bot.table.chats import LINES_A_MINUTE, LONGEST_LINE
from bot.table.state import Stage
from bot.transactions.due_timers import DRAFTS_KEPT
from tests.e2e.kit import GameDriver
from tests.e2e.past import tables_holding


@pytest.fixture
async def classic(club):
    friends = club(9)
    await friends.prefer(bonus=False, last_words=False)
    return await friends.start("classic")


@pytest.fixture
async def ranked(club):
    return await club(9).start("ranked")


async def test_a_line_of_the_mafia_reaches_the_other_members_alone(classic):
    await classic.whisper(classic.the("don"), "the Cop is Bob")

    assert classic.hearers("the Cop is Bob") == set(classic.all("mafioso"))


async def test_a_line_of_the_pair_reaches_the_partner_alone(ranked):
    await ranked.whisper(ranked.the("sheriff"), "whom shall I shoot?")

    assert ranked.hearers("whom shall I shoot?") == {ranked.the("journalist")}


async def test_a_line_of_anybody_else_reaches_nobody_and_he_is_told(classic):
    assert "Nobody hears you" in await classic.whisper(classic.the("cop"), "hello?")
    assert not classic.hearers("hello?")


async def test_r36_the_dead_of_a_link_only_read(ranked):
    boss, deputy = ranked.the("boss"), ranked.the("deputy")
    await ranked.execute(deputy)

    await ranked.whisper(boss, "we miss you")
    assert "not sent" in await ranked.whisper(deputy, "avenge me")
    assert "closed to those" in await ranked.whisper(deputy, "/graveyard")

    assert ranked.hearers("we miss you") == {deputy}
    assert not ranked.hearers("avenge me")


async def test_a_new_member_joins_the_link_from_then_on(club):
    friends = club(7)
    await friends.prefer(bonus=False, roles={"classic": {"foundling": True}})
    await friends.start("classic")
    don, mafioso, foundling = map(friends.the, ("don", "mafioso", "foundling"))
    await friends.whisper(don, "before")
    await friends.spare_everybody()
    await friends.choose(don, foundling)
    await friends.skip()

    await friends.whisper(don, "welcome home")

    assert friends.hearers(": before") == {mafioso}
    assert friends.hearers("welcome home") == {mafioso, foundling}


async def test_c37_the_graveyard_is_for_the_dead_and_the_living_who_ask(classic):
    ghost, (listener, other) = classic.the("civilian"), map(classic.the, ("cop", "doctor"))
    await classic.execute(ghost)
    await classic.whisper(other, "/leave")
    assert "/graveyard first" in await classic.whisper(ghost, "too early")
    await classic.choose(ghost, "Enter the Graveyard")
    await classic.whisper(listener, "/graveyard")

    await classic.whisper(ghost, "boo")
    assert classic.hearers("boo") == {listener}

    await classic.whisper(other, "/graveyard")
    await classic.whisper(listener, "/graveyard")
    await classic.whisper(ghost, "anybody there?")
    assert classic.hearers("anybody there?") == {other}


async def test_c37_the_living_write_in_the_graveyard_only_in_reply_to_the_dead(classic):
    ghost, cop, doctor = map(classic.the, ("civilian", "cop", "doctor"))
    await classic.execute(ghost)
    for person in (ghost, cop, doctor):
        await classic.whisper(person, "/graveyard")
    await classic.whisper(ghost, "boo")

    await classic.whisper(cop, "unasked")
    await classic.whisper(cop, "rest in peace", reply_to=cop.chat.find("boo"))
    await classic.whisper(doctor, "to the living", reply_to=doctor.chat.find("rest in peace"))

    assert classic.hearers("rest in peace") == {ghost, doctor}
    assert not classic.hearers("unasked") | classic.hearers("to the living")


async def test_r36_the_spectator_hall_is_for_the_dead_who_were_in_no_link(ranked):
    girl, doctor, maniac = map(ranked.the, ("girl", "doctor", "maniac"))
    for person in (girl, doctor):
        await ranked.whisper(person, "/leave")
        await ranked.choose(person, "Enter the Spectator hall")

    assert "for the dead alone" in await ranked.whisper(maniac, "/graveyard")
    await ranked.whisper(girl, "popcorn?")

    assert ranked.hearers("popcorn?") == {doctor}


async def test_with_two_audiences_nothing_is_sent_until_he_taps_one(classic):
    ghost, don = classic.the("civilian"), classic.the("don")
    await classic.execute(ghost)
    for person in (ghost, don):
        await classic.whisper(person, "/graveyard")
    await classic.whisper(ghost, "boo")

    await classic.whisper(don, "he knows", reply_to=don.chat.find("boo"))
    assert classic.hearers("he knows") == {don}
    chooser = don.chat.last
    to_graveyard = chooser.button("Graveyard")
    await classic.choose(don, "The mafia")
    second = don.tap(to_graveyard, chooser)
    await classic.settle()

    assert "dealt with" in second.text
    assert classic.hearers("he knows") == set(classic.all("mafioso"))


async def test_a_dead_member_confirms_a_line_since_the_living_may_read_the_graveyard(classic):
    mafioso, cop = classic.the("mafioso"), classic.the("cop")
    await classic.execute(mafioso)
    for person in (mafioso, cop):
        await classic.whisper(person, "/graveyard")

    await classic.whisper(mafioso, "Don, kill the Cop")
    await classic.choose(mafioso, "Don't send")

    assert not classic.hearers("kill the Cop")


async def test_a_person_in_two_games_chooses_the_game_and_every_message_names_its_group(box, club):
    friends = await club(7).start("classic")
    forum = await GameDriver(box, (), title="Forum", people=friends.people).start("classic forum")
    don = friends.the("don")

    await friends.whisper(don, "tonight: Bob")
    assert friends.hearers("tonight: Bob") == {don}
    await friends.choose(don, "The mafia · Friends")

    assert friends.the("mafioso").chat.find("tonight: Bob").text.startswith("Friends\n")
    assert forum.the("cop").chat.find("Your role").text.startswith("Forum\n")


async def test_an_unanswered_menu_comes_back_below_relayed_lines(ranked):
    boss, deputy = ranked.the("boss"), ranked.the("deputy")

    await ranked.whisper(deputy, "whom?")
    await ranked.wait(15)

    assert boss.chat.last.button("Pass")
    assert "whom?" in boss.chat.bot_messages[-2].text


async def test_a_menu_of_a_past_phase_stays_where_it_is(ranked):
    await ranked.skip()

    await ranked.whisper(ranked.the("deputy"), "we overslept")
    await ranked.wait(15)

    assert "we overslept" in ranked.the("boss").chat.last.text


async def test_a_line_is_passed_on_as_text(ranked):
    line = '<a href="https://example.org">x</a> & {name} %s <b>'
    await ranked.whisper(ranked.the("boss"), line)

    relayed = ranked.the("deputy").chat.find(line)
    assert not relayed.marked("text_link")
    assert relayed.protected


async def test_beyond_the_length_and_the_rate_he_is_told(ranked):
    boss, deputy = ranked.the("boss"), ranked.the("deputy")
    assert f"room for {LONGEST_LINE}" in await ranked.whisper(boss, "x" * (LONGEST_LINE + 1))
    for number in range(LINES_A_MINUTE):
        await ranked.whisper(boss, f"line {number}")

    assert "lines a minute" in await ranked.whisper(boss, "one too many")
    await ranked.wait(61)
    await ranked.whisper(boss, "again")

    assert not ranked.hearers("one too many") | ranked.hearers("xxx")
    assert ranked.hearers(": again") == {deputy}


async def test_a_sticker_gets_a_short_answer(ranked):
    boss = ranked.the("boss")
    boss.send_sticker()
    await ranked.settle()

    assert "text only" in boss.chat.last.text


async def test_last_words_are_one_line_within_a_minute_while_play_goes_on(club):
    friends = club(7)
    await friends.prefer(bonus=False)
    await friends.start("classic")
    victim, don, cop = map(friends.the, ("civilian", "don", "cop"))
    await friends.execute(victim)
    assert friends.table.stage == Stage.NIGHT

    await friends.whisper(victim, "I was innocent")
    await friends.choose(victim, "last words")
    await friends.whisper(victim, "and another thing")
    await friends.choose(don, cop)
    await friends.skip()
    await friends.wait(61)
    await friends.whisper(cop, "too late")

    assert f"Last words. {victim.name}: I was innocent" in "".join(friends.group.texts)
    assert not friends.hearers("another thing") | friends.hearers("too late")


async def test_ranked_has_no_last_words_by_default(ranked):
    victim = ranked.the("girl")
    await ranked.execute(victim)

    assert "not sent" in await ranked.whisper(victim, "I was innocent")


async def test_last_words_typed_in_time_may_be_confirmed_a_moment_late(club):
    friends = club(6)
    await friends.prefer(bonus=False)
    await friends.start("classic")
    victim = friends.the("civilian")
    await friends.execute(victim)
    await friends.wait(55)

    await friends.whisper(victim, "I was innocent")
    await friends.wait(15)
    await friends.choose(victim, "last words")

    assert friends.group in friends.hearers("I was innocent")


async def test_a_command_in_a_relayed_line_cannot_be_tapped(ranked):
    await ranked.whisper(ranked.the("boss"), "tap /leave and/or <b>/surrender")

    relayed = ranked.the("deputy").chat.find("tap /leave and/or <b>/surrender")
    assert not relayed.marked("bot_command")


async def test_games_in_two_topics_of_one_group_are_told_apart(club):
    friends = await club(5, kind="forum").start("classic forum")
    friends.topic = friends.group.create_topic("Second table")
    await friends.start("ranked forum")

    await friends.whisper(friends.host, "/leave")
    assert {button.text for button in friends.host.chat.last.buttons} == {
        "Friends › Mafia",
        "Friends › Second table",
    }
    await friends.choose(friends.host, "Second table")

    assert friends.host.chat.find("You have left").text.startswith("Friends › Second table\n")


async def test_an_unanswered_question_of_audience_ends_with_its_line(club):
    friends = club(9)
    await friends.prefer(masks=True)
    await friends.start("ranked forum")
    boss, deputy = friends.the("boss"), friends.the("deputy")
    await friends.whisper(boss, "second thoughts")
    await friends.wait(2 * DRAFTS_KEPT)

    await friends.whisper(deputy, "whom tonight?")
    await friends.choose(deputy, "The mafia")
    await friends.wait(10)

    assert boss.chat.find("second thoughts").id < boss.chat.find("whom tonight?").id
    assert not await tables_holding(friends.box, "second thoughts")
    assert "expired" in await friends.choose(boss, "The mafia")
