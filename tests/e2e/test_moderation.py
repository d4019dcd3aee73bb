"""Keeping order in the group: who must speak, and whose messages are deleted."""

import pytest

from bot.table.setup import DAY, Quiet
from bot.table.state import Stage


async def with_a_dead_player(friends, words="ranked"):
    await friends.start(words)
    ghost = friends.the("civilian")
    await friends.execute(ghost)
    return ghost


async def test_c37_the_messages_of_the_dead_are_deleted_until_the_game_ends(club):
    friends = club(6)
    ghost = await with_a_dead_player(friends)

    assert (await friends.say(ghost, "it was Bob")).deleted
    assert (await friends.say(ghost, "/help it was Bob")).deleted
    assert not (await friends.say(friends.the("doctor"), "good night")).deleted
    assert not (await friends.say(friends.outsider(), "who is winning?")).deleted
    await friends.whisper(friends.the("boss"), "/surrender")
    assert not (await friends.say(ghost, "good game")).deleted


async def test_last_words_may_also_be_written_in_the_group(club):
    friends = club(6)
    await friends.prefer(bonus=False)
    ghost = await with_a_dead_player(friends, "classic")

    assert not (await friends.say(ghost, "I was innocent")).deleted
    assert (await friends.say(ghost, "and another thing")).deleted


async def test_a_group_may_keep_everybody_quiet_at_night_and_outsiders_always(club):
    friends = club(6)
    await friends.prefer(quiet=Quiet(night=True, outsiders=True))
    await friends.start("ranked")
    player, outsider = friends.people[1], friends.outsider()

    assert (await friends.say(player, "psst")).deleted
    await friends.skip()
    assert not (await friends.say(player, "morning")).deleted
    assert (await friends.say(outsider, "morning")).deleted


async def test_order_is_kept_only_in_the_games_own_topic(club):
    friends = club(6, kind="forum")
    ghost = await with_a_dead_player(friends, "ranked forum")

    elsewhere = ghost.write("lunch?", friends.group)
    assert (await friends.say(ghost, "it was Bob")).deleted
    assert not elsewhere.deleted


async def test_a_forum_game_does_not_silence_a_group_without_topics(club):
    friends = club(6)
    ghost = await with_a_dead_player(friends, "ranked forum")

    assert not (await friends.say(ghost, "lunch?")).deleted


async def test_without_rights_the_bot_says_so_once_and_nobody_must_speak(club):
    friends = club(6, bot="member")
    await friends.prefer(must_speak=True)
    await friends.start("classic")

    await friends.spare_everybody()

    said = "\n".join(friends.group.texts)
    assert said.count("may delete messages") == said.count("Nobody is punished for silence") == 1
    assert len(friends.living) == 6


async def test_rights_lost_in_mid_game_are_announced_once_and_punish_nobody(club):
    friends = club(6)
    await friends.prefer(must_speak=True)
    await friends.start("classic")

    friends.group.demote(friends.telegram.bot)
    await friends.spare_everybody()

    assert sum("Nobody is punished for silence" in text for text in friends.group.texts) == 1
    assert len(friends.living) == 6


@pytest.mark.parametrize("words", ["classic", "classic forum"])
async def test_c16_whoever_has_not_spoken_is_warned_and_then_removed(club, words):
    friends = club(7)
    await friends.prefer(must_speak=True, absence="off")
    await friends.start(words)
    mute = friends.the("civilian")
    for person in friends.people:
        await friends.say(person, "/help" if person is mute else "hello")

    await friends.skip_to(Stage.NIGHT)

    assert friends.hearers("You have not said a word") == {mute}
    assert set(friends.people) - set(friends.living) == {mute}


async def test_r12_the_mute_get_no_night_menu(club):
    friends = club(6)
    await friends.prefer(must_speak=True)
    await friends.start("ranked")
    boss, doctor = friends.the("boss"), friends.the("doctor")
    await friends.say(boss, "talk at night does not count")
    await friends.skip()
    await friends.say(doctor, "hello")

    await friends.spare_everybody()

    assert "Night 2" in doctor.chat.find(button="Pass").text
    assert "Night 1" in boss.chat.find(button="Pass").text


async def test_a_warning_to_speak_names_the_topic_and_leads_to_it(box, club):
    friends = await club(5, kind="forum").start("classic forum")

    await box.wait_for(lambda: friends.hearers("in the game's topic"), within=2 * DAY)

    (button,) = friends.host.chat.find("in the game's topic").buttons
    assert button.url.endswith(f"/{friends.topic}")
