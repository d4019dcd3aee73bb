"""A live day: the cards, the talk, the ballot and the reminders."""

import pytest

from bot.table.state import Stage


@pytest.fixture
async def classic(club):
    return await club(7).start("classic")


@pytest.fixture
async def ranked(club):
    return await club(8).start_at_ballot("ranked")


async def test_cards_are_private_and_partners_learn_each_other(ranked):
    boss, deputy, sheriff = ranked.the("boss"), ranked.the("deputy"), ranked.the("sheriff")

    assert f"{deputy.name} — 🥈 Second rank" in boss.chat.find("Your role: 🎩 Boss").text
    assert ranked.the("journalist").name in sheriff.chat.find("Your role").text
    assert ranked.hearers("With you in the mafia") == {boss, deputy}
    assert all(person.chat.find("Your role").protected for person in ranked.people)


async def test_the_ballot_is_one_pinned_message_that_shows_who_voted_how(classic):
    await classic.skip_to(Stage.BALLOT)
    ann, bob, cy = classic.people[:3]
    ballot, messages = classic.ballot, len(classic.group.messages)
    assert classic.group.pinned is ballot
    assert "final" in ballot.text

    await classic.vote(ann, cy)
    await classic.vote(bob, cy)
    assert "votes are final" in await classic.vote(ann, bob)

    assert "Cy · 2: Ann, Bob" in ballot.text
    assert len(classic.group.messages) == messages
    await classic.skip()
    assert not ballot.buttons
    assert classic.group.pinned is None


async def test_vote_brings_the_ballot_back_to_the_foot(ranked):
    old = ranked.ballot
    await ranked.say(ranked.people[1], "I think it is Cy")

    await ranked.say(ranked.people[2], "/vote")

    # The morning's report, with which it shared its message, stays where it was.
    assert "Nobody died" in old.text and not any(button.data for button in old.buttons)
    assert ranked.group.messages[-1] is ranked.ballot


async def test_a_ranked_vote_is_red_or_blue_and_can_be_changed(ranked):
    ann, bob, cy = ranked.people[:3]
    assert {button.style for button in ranked.ballot.buttons} >= {"danger", "primary"}

    await ranked.vote(ann, bob, "🔴")
    assert "🔴 Bob · 1: Ann" in ranked.ballot.text
    await ranked.vote(ann, cy, "🔵")

    assert "🔵 Cy · 1: Ann" in ranked.ballot.text
    assert "🔴 Bob" not in ranked.ballot.text
    assert "secretly count extra" in ranked.ballot.text
    await ranked.skip()
    assert "secretly count extra" in ranked.group.find("verdict").text


async def test_r13_early_votes_close_day_three(ranked):
    for _ in range(2):
        assert not ranked.ballot.button("early")
        await ranked.spare_everybody()
        await ranked.skip_to(Stage.BALLOT)
    victim = ranked.the("civilian")
    voters = [person for person in ranked.living if person is not victim][:5]
    assert "vote first" in await ranked.tap(voters[0], "early")

    for voter in voters:
        assert ranked.phase == "day 3"
        await ranked.vote(voter, victim)
        await ranked.tap(voter, "early")

    assert ranked.phase == "night 4"
    assert victim not in ranked.living


async def test_g14_a_move_after_its_deadline_does_not_count(box, ranked):
    ballot, ann, bob = ranked.ballot, *ranked.people[:2]
    await ranked.vote(bob, ann, "🔵")
    button = ballot.button(ranked.button_of(bob))

    # The tap is handled before the alarm clock has rung.
    box.clock.advance(ranked.time_left + 0.01)
    late = ann.tap(button, ballot)
    await box.app.poll()
    await ranked.settle()

    assert "out of date" in late.text
    assert bob in ranked.living


async def test_c11_day_picks_close_with_the_talk(classic):
    lawyer, ann = classic.the("lawyer"), classic.people[0]
    assert "defend" in await classic.choose(lawyer, lawyer)
    menu = lawyer.chat.last
    late = [menu.button(label).data for label in (classic.button_of(ann), "Pass")]

    await classic.skip_to(Stage.BALLOT)
    for data in late:
        tap = lawyer.send_data(data, menu)
        await classic.wait(1)
        assert "picks are closed" in tap.text
    await classic.execute(lawyer)

    assert lawyer in classic.living


async def test_g15_the_first_phase_is_longer(classic):
    first = classic.time_left
    await classic.spare_everybody()
    await classic.skip_to(Stage.TALK)

    assert first - classic.time_left == pytest.approx(45)


async def test_g15_a_ready_majority_ends_the_talk_but_not_in_its_first_45_seconds(classic):
    for person in classic.people[:4]:
        await classic.tap(person, "Ready to vote")

    await classic.wait(44)
    assert classic.table.stage == Stage.TALK
    await classic.wait(3)
    assert classic.table.stage == Stage.BALLOT


async def test_g15_whoever_is_ready_too_soon_is_told_how_long_it_will_be(classic):
    await classic.wait(17)
    assert "in 30 sec at the soonest" in await classic.tap(classic.people[0], "Ready to vote")
    await classic.wait(30)
    assert "soonest" not in await classic.tap(classic.people[1], "Ready to vote")


async def test_whoever_is_ready_in_a_short_talk_is_promised_no_time_after_its_end(club):
    friends = club(7)
    await friends.say(friends.host, "/settings classic talk 20 s, classic reading 0")
    await friends.start("classic")

    answer = await friends.tap(friends.host, "Ready to vote")

    assert answer == "You are ready. The ballot opens early once most players are."


@pytest.mark.parametrize(("voters", "is_warned"), [(0, True), (1, False)])
async def test_a_town_in_which_nobody_votes_is_warned_of_the_close(classic, voters, is_warned):
    await classic.skip_to(Stage.BALLOT)
    for voter in classic.living[:voters]:
        await classic.vote(voter, classic.other_than(voter))
    await classic.wait(50)

    assert ("I will close the game" in classic.group.find("vote is missing").text) is is_warned


async def test_a_town_in_which_somebody_has_spoken_is_not_threatened_with_the_close(classic):
    await classic.say(classic.host, "Good morning")
    await classic.skip_to(Stage.BALLOT)
    await classic.wait(50)

    assert "close the game" not in classic.group.find("vote is missing").text


@pytest.mark.parametrize(("words", "masks"), [("classic forum", False), ("classic", True)])
async def test_a_private_reminder_warns_of_the_close_too(club, words, masks):
    friends = club(5)
    await friends.prefer(masks=masks)
    await friends.start_at_ballot(words)
    await friends.skip()

    assert friends.hearers("I will close the game") == set(friends.people)
    assert friends.table.ending == "abandoned"


async def test_under_masks_the_warning_does_not_tell_that_only_computers_have_voted(club):
    friends = club(2)
    await friends.prefer(masks=True)
    await friends.start("classic", computers=5)
    await friends.skip_to(Stage.BALLOT)
    await friends.skip()

    assert friends.hearers("still have a vote to cast") == set(friends.people)
    assert friends.hearers("I will close the game") == set()


async def test_g15_half_of_the_town_is_not_enough_to_end_the_talk(club):
    friends = await club(6).start("classic")
    await friends.wait(60)
    for person in [*friends.people[:3], *friends.people[:3]]:
        await friends.tap(person, "Ready to vote")

    assert friends.table.stage == Stage.TALK


async def test_g15_a_ranked_day_ends_early_when_all_have_voted_and_are_done(ranked):
    assert "vote first" in await ranked.tap(ranked.host, "Done")
    for voter in ranked.people:
        await ranked.vote(voter, ranked.other_than(voter), "🔵")

    for voter in ranked.people:
        assert ranked.phase == "day 1"
        await ranked.tap(voter, "Done")

    assert ranked.phase == "night 2"


async def test_those_who_have_not_voted_are_mentioned_before_the_deadline(classic):
    await classic.skip_to(Stage.BALLOT)
    for voter in classic.people[:5]:
        await classic.vote(voter, classic.other_than(voter))

    await classic.wait(45)

    assert classic.table.stage == Stage.BALLOT
    assert set(classic.group.find("⏰").marked("text_mention")) == {"Fay", "Gus"}


async def test_g15_while_the_hobo_is_claimed_the_ballot_runs_on_and_names_no_absentee(club):
    friends = club(6)
    await friends.prefer(roles={"classic": {"hobo": True}}, bonus=False)
    await friends.start("classic")
    hobo, cop = friends.the("hobo"), friends.the("cop")
    await friends.spare_everybody()
    await friends.choose(cop, hobo)
    await friends.skip_to(Stage.BALLOT)

    for voter in friends.living:
        await friends.vote(voter, friends.other_than(voter, hobo))
    await friends.wait(50)

    assert friends.table.stage == Stage.BALLOT
    assert friends.hearers("⏰") == {cop}
    assert "Noted" in await friends.choose(cop, friends.the("don"))


async def test_whoever_misses_two_votes_running_is_warned_and_then_removed(classic):
    idler = classic.the("civilian")
    for _ in range(2):
        assert idler in classic.living
        await classic.skip_to(Stage.BALLOT)
        await classic.vote_in_a_ring(but=idler)
        await classic.skip()

    assert classic.hearers("You missed today's vote") == {idler}
    assert idler not in classic.living
