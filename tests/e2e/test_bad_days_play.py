"""Small things that get a game stuck, or that make a tap count wrongly."""

from dataclasses import replace

import pytest

from bot.playground.stand_in.faults import Trouble
from bot.table.state import Stage
from tests.e2e.kit import NAMES, GameDriver, deal_roles

PASSING = [Trouble.BAD_GATEWAY, Trouble.TIMEOUT, Trouble.DROPPED_CONNECTION, Trouble.FLOOD]


async def fall_asleep(friends, people):
    for person in people:
        person.tap("Sleep", friends.group)
    await friends.settle()


@pytest.mark.parametrize("bot", ["admin", "member"])
@pytest.mark.parametrize("how", ["remove", "kick"])
async def test_whoever_leaves_the_group_leaves_the_lobby_and_the_game(club, how, bot):
    friends = club(8, bot=bot)
    leave = getattr(friends.group, how)
    await friends.open("classic")
    leave(friends.people[-1])
    await friends.say(friends.host, "/startgame")
    assert set(friends.living) == set(friends.people[:-1])

    first, last = [*friends.all("don"), *friends.all("mafioso")]
    leave(first)
    await friends.settle()
    assert friends.table.is_running and first not in friends.living
    assert sum("leaves the game" in text for text in friends.group.texts) == 1

    leave(last)
    await friends.settle()
    assert friends.table.game.winner == "town"


async def test_the_night_ends_when_the_last_one_awake_leaves(club):
    friends = await club(7).start_at_night("classic")
    doctor = friends.the("doctor")
    await fall_asleep(friends, [person for person in friends.living if person is not doctor])
    assert friends.phase == "night 1"

    await friends.say(doctor, "/leave")

    assert friends.phase == "day 2"


async def test_a_sleeper_who_leaves_takes_no_time_from_one_who_is_awake(club):
    friends = await club(7).start_at_night("classic")
    doctor, deadline = friends.the("doctor"), friends.table.timetable.deadline
    await fall_asleep(friends, [person for person in friends.living if person is not doctor])

    await friends.say(friends.the("cop"), "/leave")

    assert (friends.phase, friends.table.timetable.deadline) == ("night 1", deadline)
    assert (await friends.choose(doctor, doctor)).startswith("Noted")


@pytest.mark.parametrize("trouble", PASSING)
async def test_a_join_and_a_card_outlast_a_failed_call(box, trouble):
    people = [box.telegram.person(name, started=False) for name in NAMES[:5]]
    friends, bob = GameDriver(box, (), people=people), people[1]
    box.telegram.fail(trouble, "sendMessage", chat=bob.chat)
    await friends.open("classic")
    await friends.wait(6)
    assert bob.chat.find("You have a seat")
    box.telegram.fail(Trouble.BAD_GATEWAY, "answerCallbackQuery")
    assert "You have a seat" in await friends.tap(bob, "Join")

    box.telegram.fail(trouble, "sendMessage", chat=bob.chat)
    await friends.say(friends.host, "/startgame")
    await friends.wait(6)

    assert friends.living.count(bob) == 1
    assert sum("Your role" in text for text in bob.chat.texts) == 1


@pytest.mark.parametrize("restart", [True, False])
async def test_whoever_unblocks_the_bot_gets_what_he_needs_to_play_on(club, restart):
    friends = await club(7).start("classic")
    cop = friends.the("cop")
    cop.block()
    await friends.spare_everybody()
    assert friends.the("doctor").chat.find("Night 1") and not friends.table.timetable.hold
    seen = len(cop.chat.texts)

    cop.unblock(restart=restart)
    await friends.settle()

    assert any("Your role" in text for text in cop.chat.texts[seen:])
    assert (await friends.choose(cop, friends.the("don"))).startswith("Noted")


@pytest.mark.parametrize("lateness", [-0.001, 0, 0.001])
@pytest.mark.parametrize("timers_first", [False, True])
async def test_a_join_at_the_deadline_is_dealt_in_or_told(box, club, lateness, timers_first):
    friends = club(6)
    *others, late = friends.people
    await friends.whisper(late, "/start")
    await friends.open("classic", others)
    box.clock.advance(friends.table.timetable.deadline + lateness - box.clock.now())

    tap = late.tap("Join", friends.group)
    if timers_first:
        await box.app.run_timers()
    await friends.wait(1)

    assert (late in friends.living) == (lateness < 0)
    assert tap.text.startswith("You have a seat" if lateness < 0 else "Too late")
    if lateness >= 0:
        elsewhere = GameDriver(box, (), people=[late])
        await elsewhere.open("classic")
        assert elsewhere.table.head_count == 1


@pytest.mark.parametrize("words", ["classic", "ranked forum"])
async def test_a_day_without_any_person_abandons_the_game_and_frees_its_players(club, words):
    friends = club(5)
    await friends.prefer(absence="strict")
    await friends.start(words, computers=3)

    await friends.skip_to(Stage.OVER)

    game = friends.table.game
    assert (friends.table.ending, game.winner, game.phase.number) == ("abandoned", None, 1)
    assert not any(p.departure and p.departure.cause == "absent" for p in game.players)
    await friends.open("classic")
    assert friends.table.head_count == 5


@pytest.mark.parametrize("mode", ["classic", "ranked"])
async def test_four_simultaneous_taps_are_one_vote_with_four_answers(club, mode):
    friends = await club(5).start_at_ballot(mode)
    ann, bob = friends.people[:2]

    taps = [ann.tap(friends.button_of(bob), friends.ballot) for _ in range(4)]
    await friends.wait(1)

    assert all(tap.text for tap in taps)
    assert "Bob · 1: Ann" in friends.ballot.text and "Votes cast: 1 " in friends.ballot.text


async def test_no_button_of_a_past_phase_or_a_stopped_game_changes_anything(box, club):
    friends = await club(7).start_at_night("classic")
    await friends.skip_to(Stage.BALLOT)
    await friends.wait(1)

    async def tap_all(person, *phases):
        before = friends.table
        for message in (*friends.group.history, *person.chat.history):
            for keyboard in (message.keyboard, *(keys for _, keys in message.earlier)):
                for data in {key.data for row in keyboard for key in row if key.data}:
                    if any(f":{phase}" in data for phase in phases):
                        tap = person.send_data(data, message)
                        await friends.wait(0.2)
                        assert tap.text in ("That button is out of date.", "That game is over.")
        # Even a refused tap shows that a running game is not abandoned.
        assert friends.table == (replace(before, stirred=True) if before.is_running else before)

    cop = friends.the("cop")
    await tap_all(cop, "d1", "n1")
    await friends.stop_game()
    await tap_all(cop, "d2")
    assert len(cop.taps) > 20


@pytest.mark.parametrize("after_effect", [False, True])
@pytest.mark.parametrize("pace", ["live", "forum"])
async def test_each_answer_names_the_target_that_counts_though_edits_time_out(
    club, pace, after_effect
):
    friends = club(7)
    await friends.prefer(must_speak=False)
    await friends.start_at_night(f"classic {pace}")
    cop, first, second = (friends.the(role) for role in ("cop", "doctor", "don"))
    edits = friends.telegram.fail(
        Trouble.TIMEOUT, "editMessageText", times=None, after_effect=after_effect
    )

    assert first.name in await friends.choose(cop, first)
    assert second.name in await friends.choose(cop, second)
    assert friends.table.game.moves[-1].targets == (friends.table.seat_of(second.id),)

    edits.lift()
    await friends.wait(5)
    # In a live game the answer is the whole confirmation, and the menu names nobody.
    named = [person for person in (first, second) if person.name in cop.chat.last.text]
    assert named == ([second] if pace == "forum" else [])


async def test_the_dead_and_outsiders_neither_vote_nor_are_voted_for(club):
    friends = await club(7).start_at_ballot("classic")
    dead, cop, ballot = friends.the("doctor"), friends.the("cop"), friends.ballot
    for_dead, for_cop = (ballot.button(friends.button_of(each)).data for each in (dead, cop))
    await friends.say(dead, "/leave")

    taps = [
        dead.send_data(for_cop, ballot),
        friends.outsider().send_data(for_cop, ballot),
        cop.send_data(for_dead, ballot),
    ]
    await friends.settle()

    assert taps[0].text.startswith("You are out of the game")
    assert taps[1].text.startswith("You are not playing")
    assert taps[2].text.startswith("That player is already out")
    assert not friends.table.game.moves


async def test_the_data_of_anothers_menu_is_the_senders_own_move(club):
    friends = await club(7).start_at_night("classic")
    don, mafioso, cop = (friends.the(role) for role in ("don", "mafioso", "cop"))
    menu = don.chat.find(button=friends.button_of(cop))
    order = menu.button(friends.button_of(cop)).data
    with pytest.raises(ValueError, match="cannot be forwarded"):
        don.forward(menu, friends.group)

    for sender in (mafioso, friends.the("doctor"), friends.outsider()):
        sender.send_data(order, friends.group.last)
    await friends.settle()

    assert [move.seat for move in friends.table.game.moves] == [friends.table.seat_of(mafioso.id)]
    assert [move[0] for move in await friends.moves(don)] == ["vote"]


async def test_one_live_seat_a_person_however_he_comes_and_goes(box, club):
    first = club(2, title="First")
    second = GameDriver(box, (), people=first.people, title="Second")
    ann, bob = first.people
    await first.open("classic", [bob])
    await second.open("classic", [])
    await first.say(bob, "/leave")
    await second.join(bob)

    assert "You already play in Second" in await first.tap(bob, "Join")

    await first.whisper(ann, "/start")
    taps = [ann.tap("Join", each.group) for each in (first, second)]
    await box.settle()
    assert taps[0].text.startswith("You have a seat in First")
    assert taps[1].text.startswith("You already play in First")


@pytest.mark.parametrize("bot", ["admin", "member"])
async def test_a_forwarded_join_link_seats_nobody_from_outside(box, club, bot):
    friends, stranger = club(2, bot=bot), box.telegram.person("Zed", started=False)
    await friends.open("classic", [])
    tap = friends.people[1].tap("Join", friends.group)
    await friends.settle()

    stranger.open_link(tap.answer.url)
    await friends.settle()

    assert "Only members" in stranger.chat.last.text and not friends.table.guests


async def test_a_line_up_that_is_already_won_is_never_dealt(club):
    friends = club(6)
    await friends.prefer(roles={"ranked": {"deputy": True, "thug": True, "journalist": False}})

    await friends.start("ranked")
    assert "I cannot deal yet" in friends.group.last.text

    await friends.skip()
    assert (friends.table.ending, friends.table.dealt) == ("cancelled", None)


async def test_whoever_changes_sides_in_the_last_night_is_among_the_winners(club, monkeypatch):
    roles = ("don", "foundling", "cop", "civilian", "civilian")
    deal_roles(monkeypatch, roles)
    friends = await club(5).start_at_night("classic")
    don, foundling, (bystander, _) = *map(friends.the, roles[:2]), friends.all("civilian")
    await friends.say(bystander, "/leave")

    await friends.choose(don, foundling)
    await friends.skip()

    winners = friends.group.find("The mafia win").text.partition("The others")[0]
    assert don.name in winners and foundling.name in winners and "→" in winners
    assert "you were the Foundling" in " ".join(foundling.chat.texts)


async def test_whoever_is_both_absent_and_executed_leaves_once(club):
    friends = club(7)
    await friends.prefer(absence="strict", bonus=False)
    await friends.start_at_ballot("classic")
    absent = friends.the("doctor")

    for voter in friends.living:
        if voter is not absent:
            await friends.vote(voter, absent)
    await friends.skip()

    verdict = friends.group.find("also to be removed").text
    assert verdict.count("Role:") == 1 and len(friends.living) == 6
    assert sum("The dead give no hints" in text for text in absent.chat.texts) == 1
