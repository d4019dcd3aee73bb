"""Each reader is told what is true, why, and only what concerns him."""

import re

import pytest

import engine
from bot.table import computers, flow
from bot.table.context import CommandContext
from bot.table.state import Stage
from bot.views import buttons
from bot.views.narrator import Narrator
from engine import MODES
from locales import language
from tests.e2e.kit import NAMES, GameDriver, deal_roles


@pytest.fixture
def dealt(club, monkeypatch):
    """Starts a game with these roles. Those in capitals go to people, the rest to computers."""

    async def start(roles, words="classic", **chosen):
        seats = roles.split()
        people = (
            [role.isupper() for role in seats] if roles != roles.lower() else [True] * len(seats)
        )
        deal_roles(monkeypatch, [role.lower() for role in seats])
        shuffled = engine.shuffled

        def seating(seed, label, chairs):
            if label != "seating":
                return shuffled(seed, label, chairs)
            return [chairs.pop(0 if is_person else -1) for is_person in people]

        monkeypatch.setattr(engine, "shuffled", seating)
        friends = club(sum(people))
        await friends.prefer(
            **{"absence": "off", "must_speak": False, "last_words": False} | chosen
        )
        return await friends.start(words, computers=people.count(False))

    return start


async def move(friends, seat, *words):
    person = friends.telegram.people[friends.table.chairs[seat].person.id]
    phase = buttons.pack_phase(friends.table.game.phase)
    data = buttons.pack("move", friends.table.id, phase, buttons.pack_words(words))
    tap = person.send_data(data, person.chat.last)
    await friends.wait(0.2)
    return tap.text


@pytest.fixture
def still_computers(monkeypatch):
    monkeypatch.setattr(computers, "act", lambda context, _: flow.end_stage_if_done(context))


async def test_a_refused_tap_is_no_absence(dealt):
    friends = await dealt("don cop civilian civilian")
    await friends.skip_to(Stage.BALLOT)
    assert not (await move(friends, 0, "vote", 0)).startswith("Counted")
    await friends.skip()
    assert friends.table.stage == Stage.NIGHT


async def test_a_hobo_with_no_vote_has_not_abandoned_the_game(dealt, still_computers):
    friends = await dealt("DON HOBO cop civilian civilian mafioso civilian civilian civilian")
    await friends.spare_everybody()
    await move(friends, 0, "kill", 1)
    await friends.skip()
    # The Don, who holds the claim, is now a computer, so that the Hobo is the only person.
    table = friends.table
    table.chairs[0].person, table.chairs[0].computer, table.stirred = None, True, False
    table.stage = Stage.BALLOT

    flow.end_stage(CommandContext(table, friends.box.clock.now()))

    assert table.stage == Stage.NIGHT


async def test_a_classic_verdict_gives_the_weighted_count_and_names_a_tie(dealt):
    friends = await dealt("don bouncer cop civilian civilian")
    await move(friends, 1, "bar", 4)
    await friends.skip_to(Stage.BALLOT)
    for voter, target in {0: 2, 1: 2, 4: 2, 2: 0, 3: 0}.items():
        await move(friends, voter, "vote", target)

    verdict = friends.group.find("The verdict of day 1").text
    assert "The count: Ann · 2, Cy · 2.\nA tie at the top: Ann and Cy.\nNobody is" in verdict


async def test_a_ranked_verdict_keeps_its_scores_secret(dealt):
    friends = await dealt("boss sheriff doctor civilian civilian", "ranked")
    await friends.spare_everybody()
    verdict = friends.group.find("The verdict of day 1").text
    assert "The count" not in verdict and "A tie" not in verdict


async def test_a_found_foundling_gets_his_card_his_goal_and_his_chat(dealt):
    friends = await dealt("don foundling cop civilian civilian civilian")
    await friends.spare_everybody()
    await move(friends, 0, "kill", 1)
    await friends.skip()

    card = friends.people[1].chat.find("you were the Foundling").text
    for part in ("You are one of the mafia", "You win with the mafia", "the rest of the mafia"):
        assert part in card


async def test_an_heir_gets_the_card_of_his_new_role_once(dealt):
    friends = await dealt("civilian boss deputy sheriff doctor civilian civilian", "ranked")
    await friends.say(friends.people[1], "/leave")
    await friends.spare_everybody()
    assert sum("You lead the mafia" in text for text in friends.people[2].chat.texts) == 1


async def test_a_robbed_computer_don_tells_whoever_gave_the_order(dealt, still_computers):
    friends = await dealt("MAFIOSO THIEF don cop civilian civilian civilian")
    await friends.spare_everybody()
    await move(friends, 0, "kill", 4)
    await move(friends, 1, "steal", 2)
    await friends.skip()
    assert friends.hearers("Somebody stopped me") == {friends.people[0]}


async def test_a_line_that_no_person_reads_is_answered(dealt):
    friends = await dealt("don cop doctor civilian civilian")
    await friends.execute(friends.people[3])
    await friends.whisper(friends.people[3], "/graveyard")
    assert "nobody has read that" in await friends.whisper(friends.people[3], "Hello?")


async def test_the_dead_hear_nothing_of_moves_to_come(dealt):
    friends = await dealt("don cop maniac woodman civilian civilian civilian", absence="lenient")
    maniac, idler = friends.people[2], friends.people[4]
    await friends.skip_to(Stage.BALLOT)
    for voter in (0, 1, 2, 3, 5):
        await move(friends, voter, "vote", 4)
    await friends.skip()
    await move(friends, 2, "kill", 3)
    await move(friends, 1, "shoot", 2)
    await friends.skip()

    assert friends.hearers("You missed today's vote") == {friends.people[6]}
    assert idler.chat.find("The town has executed you")
    assert maniac.chat.find("rang off iron") and not friends.hearers("cannot attack next night")
    status = await friends.whisper(maniac, "/status")
    assert "Each night" not in status and "You win" not in status


@pytest.mark.parametrize("mode", MODES)
async def test_the_opening_message_names_no_role_that_is_not_dealt(club, mode):
    friends = await club(MODES[mode].min_players).start(mode)
    opening = friends.group.find("The game begins").text
    narrator, dealt = (
        Narrator(language("en"), mode, ()),
        {p.role for p in friends.table.game.players},
    )
    named = {role for role in MODES[mode].roles if narrator.role_name(role) in opening}
    assert {narrator.role_name(r) for r in named} == {narrator.role_name(r) for r in dealt}


@pytest.mark.parametrize(("role", "has_picks"), [("lawyer", True), ("doctor", False)])
async def test_day_picks_are_announced_only_if_a_role_has_one(dealt, role, has_picks):
    friends = await dealt(f"don cop {role} civilian", "classic forum")
    assert ("Day picks" in friends.group.find("The game begins").text) == has_picks


async def test_a_lobby_tells_namesakes_apart_links_the_nameless_and_follows_a_rename(box):
    friends = GameDriver(box, ("Ann", "Bob", "Bob", "\u3164"))
    await friends.open("classic")
    friends.host.rename("Anna")
    await friends.say(friends.host, "Hello")
    await friends.wait(5)

    lobby = friends.group.find(button="Join")
    assert "Anna, Bob #02, Bob #03, 👤" in lobby.text and "Ann," not in lobby.text
    assert lobby.marked("text_mention") == ["Bob #02", "Bob #03", "👤"]


async def test_ratings_tell_people_and_groups_apart_and_share_places(box, monkeypatch):
    deal_roles(monkeypatch, ["don", "civilian", "civilian", "civilian"])
    first = GameDriver(box, ("Ann", "Bob", "Bob", "Cy"))
    for friends in (first, GameDriver(box, (), people=first.people)):
        await friends.start("classic")
        await friends.execute(friends.the("don"))
    first.host.rename("Anna")

    await first.say(first.host, "/top")
    table = first.group.last.text.splitlines()[1:]
    assert [line[:2] for line in table] == ["1.", "1.", "1.", "4."]
    assert len({line.split(" — ")[0][3:] for line in table}) == 4 and "Anna" in str(table)
    stats = await first.whisper(first.host, "/stats")
    assert len(set(re.findall(r"Friends #\d+", stats))) == 2


async def test_two_games_in_groups_of_one_title_are_told_apart(box):
    first = GameDriver(box, NAMES[:4])
    for friends in (first, GameDriver(box, (), people=first.people)):
        await friends.start("classic forum")
    await first.whisper(first.host, "/graveyard")
    labels = {button.text for button in first.host.chat.last.buttons}
    await first.whisper(first.host, "/status")
    assert len(labels) == 2
    assert labels <= {text.splitlines()[0] for text in first.host.chat.texts}


async def test_lastgame_gives_a_link_to_somebody_who_never_started_the_bot(dealt):
    friends = await dealt("don cop doctor civilian")
    await friends.execute(friends.people[0])
    stranger = friends.outsider()
    await friends.say(stranger, "/lastgame")
    answer = friends.group.last
    assert "comes in private" not in answer.text

    stranger.open_link(answer.buttons[0].url)
    await friends.settle()
    assert stranger.chat.find("The story of the game")
