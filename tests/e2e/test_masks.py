"""Games in which nobody knows who sits behind which name."""

import re

import pytest

import engine
from bot.playground.sandbox import Sandbox
from bot.table import anonymity
from tests.e2e.kit import NAMES, GameDriver


@pytest.fixture
async def masked(club):
    friends = club(8)
    await friends.prefer(masks=True)
    return await friends.start_at_ballot("ranked")


def names_shown(friends):
    """People's names in anything that the group or another player was sent."""
    chats = [friends.group, *(person.chat for person in friends.people)]
    words = set(re.findall(r"\w+", " ".join(text for chat in chats for text in chat.texts)))
    return words & set(NAMES)


async def test_r37_players_speak_and_vote_in_private_under_their_masks(masked):
    doctor, boss = masked.the("doctor"), masked.the("boss")

    await masked.whisper(doctor, "good morning")
    await masked.vote(doctor, boss, "🔴")

    assert masked.group.find(f"{masked.label_of(doctor)}: good morning")
    assert f"{masked.label_of(boss)} · 1: {masked.label_of(doctor)}" in masked.ballot.text
    assert not any(button.data for button in masked.ballot.buttons)


async def test_a_masked_member_of_the_mafia_chooses_his_audience_each_time(masked):
    boss = masked.the("boss")

    await masked.whisper(boss, "kill the Doctor")
    assert masked.hearers("kill the Doctor") == {boss}
    await masked.choose(boss, "The mafia")

    assert masked.hearers("kill the Doctor") == {masked.the("deputy")}


async def test_nothing_links_mask_and_person_until_the_end(masked):
    victim, leaver, boss = map(masked.the, ("civilian", "doctor", "boss"))
    await masked.vote(boss, victim, "🔴")
    await masked.skip()

    await masked.say(victim, "/leave")
    await masked.say(boss, "/leave")
    assert len(set(masked.group.texts[-2:])) == 1
    assert [(await masked.say(p, "hello")).deleted for p in (victim, boss)] == [True, True]
    await masked.say(masked.host, "/warn", reply_to=boss.write("/help", masked.group))
    assert "who gets a warning" in masked.group.last.text
    leaver.leave(masked.group)
    await masked.settle()
    assert leaver in masked.living

    assert not names_shown(masked)
    assert not any(message.marked("text_mention") for message in masked.group.history)


async def test_g13_the_end_lifts_every_mask(masked):
    for member in (masked.the("boss"), masked.the("deputy")):
        await masked.whisper(member, "/surrender")

    ending = masked.group.find("The town wins").text
    assert all(f"{masked.label_of(p)} ({p.name})" in ending for p in masked.people)


async def test_the_hosts_own_masks_come_first(club):
    friends = club(5)
    await friends.prefer(masks=True, mask_names=["Athos", "Porthos", "<Aramis>"])
    await friends.start("classic")

    labels = {friends.label_of(person) for person in friends.people}

    assert len(labels) == 5
    assert labels > {"Athos", "Porthos", "<Aramis>"}


async def test_a_lively_masked_town_stays_within_the_groups_limit(database_url):
    async with Sandbox.open(database_url, limited=True) as box:
        friends = GameDriver(box, NAMES[:9])
        await friends.prefer(masks=True)
        await box.start_game(friends.group, friends.people, "classic")
        await friends.wait(10)
        talkers = [p for p in friends.people if friends.role_of(p) not in ("don", "mafioso")]

        for turn in range(10):
            for talker in talkers:
                talker.write(f"thought {turn}")
            await friends.wait(5)
        await friends.wait(20)

        assert "\n".join(friends.group.texts).count("thought") == 10 * len(talkers)
        assert not box.telegram.floods


async def test_the_start_says_that_players_messages_are_deleted(masked):
    assert masked.group.find("I delete what they write here")


async def test_vote_in_private_brings_back_his_own_ballot(masked):
    doctor = masked.the("doctor")
    await masked.whisper(doctor, "/help")

    assert "whom does the town execute" in await masked.whisper(doctor, "/vote")


async def test_what_may_be_an_answer_to_a_secret_line_is_not_posted_unasked(club):
    friends = club(6)
    await friends.prefer(masks=True)
    await friends.start("classic")
    listener, replier = friends.the("cop"), friends.the("doctor")
    await friends.whisper(listener, "/graveyard")

    await friends.whisper(listener, "poor souls")
    await friends.whisper(replier, "agreed", reply_to=replier.chat.find("Your role"))

    assert friends.hearers("poor souls") == {listener}
    assert friends.hearers("agreed") == {replier}


async def test_somebody_who_is_out_joins_another_game_only_after_a_warning(box, masked):
    victim, survivor = masked.the("civilian"), masked.the("doctor")
    await masked.whisper(victim, "/leave")
    other = GameDriver(box, (), title="Others", people=[victim, survivor])
    await other.open("classic")
    assert not other.table.guests
    assert masked.hearers("can work out which mask was yours") == {victim}

    await masked.choose(victim, "Go anyway")
    await other.join(victim, survivor)

    assert [guest.id for guest in other.table.guests] == [victim.id]


@pytest.mark.parametrize("masks", [True, False])
async def test_each_phase_of_the_story_keeps_its_names_and_every_mask_is_lifted(club, masks):
    friends = club(5)
    await friends.prefer(masks=masks, absence="off")
    await friends.start_at_night("classic")
    admin, gus, egor = friends.outsider(), friends.outsider("Gus"), friends.other_than(friends.host)
    friends.group.promote(admin)
    old = friends.label_of(egor)
    gus.write("/start")
    await friends.say(admin, f"/replace {old}")
    await friends.tap(gus, "Take")
    new = friends.label_of(gus)
    await friends.execute(gus)
    await friends.say(admin, "/stopgame")
    if friends.table.is_running:
        await friends.tap(admin, "Stop the game")

    await friends.whisper(gus, "/lastgame")

    cast, rest = gus.chat.find("The story of the game").text.split("Day 1\n")
    first_day, rest = rest.split("Night 1\n")
    assert old in first_day and new not in first_day
    assert f"{new} takes over the seat of {old}" in rest
    assert new in (second_day := rest.split("Day 2\n")[1]) and old not in second_day
    assert (f"{old} ({egor.name}) → {new} (Gus)" if masks else f"Gus (after {old})") in cast
    assert bool(friends.hearers("could give you away")) == masks
    anonymity.forget(friends.table, egor.id)
    assert egor.name not in repr(friends.table)


async def test_a_computers_vote_keeps_its_seat_as_a_persons_does(club):
    friends = club(2)
    await friends.prefer(masks=True, must_speak=False)
    await friends.start("classic forum", computers=4)
    friends.group.promote(admin := friends.outsider())
    seat = next(seat for seat, chair in enumerate(friends.table.chairs) if chair.computer)
    await friends.say(admin, f"/replace {seat + 1}")
    await friends.wait(60)
    assert (
        friends.table.chairs[seat].offered_until and not engine.town_view(friends.table.game).votes
    )

    await friends.wait(friends.time_left * 0.6)

    assert friends.table.chairs[seat].offered_until is None
