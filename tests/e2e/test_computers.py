"""Computer players at a real table."""

import pytest

import engine
from bot.playground.sandbox import Sandbox
from bot.table import computers
from bot.table.context import CommandContext
from bot.table.state import Stage
from engine import Phase
from tests.e2e.kit import GameDriver, deal_roles


def lines(friends):
    """What the computers have said to the town, as (speaker, words)."""
    said = (line.partition(": ") for text in friends.group.texts for line in text.splitlines())
    labels = [chair.label for chair in friends.table.chairs if chair.computer]
    speakers = ((head.removeprefix("🎭 "), words) for head, _, words in said)
    return [(speaker, words) for speaker, words in speakers if speaker in labels]


def votes(friends):
    return engine.town_view(friends.table.game).votes


def computer_seats(friends):
    return [seat for seat in friends.table.game.living if friends.table.chairs[seat].computer]


async def vote_for_a_computer(friends):
    seat = computer_seats(friends)[0]
    label = f"{seat + 1}. {friends.table.chairs[seat].label}"
    await friends.tap(friends.host, label, friends.ballot)


@pytest.mark.parametrize("words", ["ranked", "classic forum"])
async def test_computers_play_a_game_out_and_none_is_removed(club, words):
    friends = club(1)
    await friends.prefer(absence="strict", must_speak=True)
    await friends.start(words, computers=6)
    while friends.table.stage != Stage.OVER:
        await friends.say(friends.host, "I only watch")
        await friends.skip()
    assert friends.table.status == "finished"
    players = zip(friends.table.chairs, friends.table.game.players, strict=True)
    causes = {p.departure.cause for chair, p in players if chair.computer and p.departure}
    assert causes and causes <= {"executed", "killed"}


async def test_computers_take_their_time_and_give_reasons_for_their_votes(club):
    friends = await club(1).start("classic", computers=6)
    await friends.skip_to(Stage.BALLOT)
    assert votes(friends) == {}
    in_the_talk = len(lines(friends))
    await friends.wait(20)
    chairs = friends.table.chairs
    targets = {chairs[s].label: chairs[words[1]].label[2:] for s, words in votes(friends).items()}
    explained = {speaker for speaker, words in lines(friends) if targets[speaker] in words}
    assert len(targets) == 6 and len(lines(friends)) > in_the_talk
    assert len(explained) >= 4


async def test_their_reasons_stay_on_the_closed_ballot_and_within_telegrams_limits(database_url):
    async with Sandbox.open(database_url, limited=True) as box:
        friends = await GameDriver(box, ["Ann"]).start("classic", computers=12)
        await friends.skip_to(Stage.BALLOT)
        await friends.wait(3)
        await vote_for_a_computer(friends)
        await box.wait_for(lambda: any("verdict of day 1" in text for text in friends.group.texts))
        await friends.wait(10)
        closed = friends.group.find("how the town voted").text
        assert sum(f"\n{chair.label}: " in closed for chair in friends.table.chairs) >= 4
        assert "verdict of day 1" in friends.group.last.text
        assert not box.telegram.floods


async def test_a_departure_changes_only_the_votes_that_it_drops(club):
    friends = await club(3).start("ranked", computers=6)
    await friends.skip_to(Stage.BALLOT)
    await friends.wait(70)
    before, leaver = votes(friends), friends.living[-1]
    gone = friends.table.seat_of(leaver.id)
    friends.group.remove(leaver)
    await friends.wait(20)
    assert gone not in friends.table.game.living
    assert votes(friends).keys() == before.keys()
    kept = {seat: words for seat, words in before.items() if words[1] != gone}
    assert kept and kept.items() <= votes(friends).items()


@pytest.mark.parametrize("people", [1, 3])
async def test_only_all_the_people_together_end_a_ranked_day_early(club, people):
    friends = await club(people).start("ranked", computers=9 - people)
    table, context = friends.table, CommandContext(friends.table, friends.box.clock.now())
    table.game.phase, table.stage = Phase("day", 3), Stage.BALLOT
    for seat in computer_seats(friends):
        computers.act(context, seat)
    for seat, _ in table.sitters():
        assert not table.game.closed
        engine.play(table.game, seat, ("vote", computer_seats(friends)[0], engine.EARLY))
    assert table.game.closed


async def test_the_lobby_says_which_setting_would_even_a_lopsided_game(club):
    friends = club(1)
    await friends.prefer(roles={"classic": {"cop": False}})
    await friends.open("classic")
    await friends.say(friends.host, "/addbots 5")
    lobby = friends.group.find(button="Join").text
    assert "This line-up is lopsided: the mafia win" in lobby
    assert "switch on the role “Commissar” in /settings" in lobby
    await friends.say(friends.host, "/addbots 7")
    assert "lopsided" not in friends.group.find(button="Join").text


@pytest.mark.parametrize(("masks", "is_told"), [(False, True), (True, False)])
async def test_a_person_among_computer_mafia_is_told_that_the_order_is_his(
    club, monkeypatch, masks, is_told
):
    friends = club(1)
    await friends.prefer(masks=masks)
    deal_roles(monkeypatch, ["don", "mafioso", *["civilian"] * 4])
    monkeypatch.setattr(engine, "shuffled", lambda seed, label, items: list(items))

    await friends.start("classic", computers=5)

    assert ("yours is the one that counts" in friends.host.chat.find("Your role").text) is is_told
