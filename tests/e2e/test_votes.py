"""`/votes`, long masked posts, a pass among computers, and the dead leaving a forum game."""

import pytest

import engine
from bot.storage import games
from bot.table.state import Stage
from tests.e2e.kit import deal_roles
from tests.e2e.refereeing import ROLES


async def test_votes_shows_each_change_by_day_and_by_player(club, monkeypatch):
    deal_roles(monkeypatch, ROLES["ranked"])
    game = await club(7).start("ranked")
    reader, voter, first, second, *_ = game.living
    assert "No votes so far" in await game.whisper(reader, "/votes")
    await game.skip_to(Stage.BALLOT)
    for target in (first, first, second):
        await game.vote(voter, target, "🔴")
    await game.vote(first, reader, "🔵")
    _, _, *listed = (await game.whisper(reader, "/votes")).splitlines()
    assert len(listed) == 3 and listed[0].startswith(voter.name) and first.name in listed[0]
    assert listed[1].startswith("↪") and listed[1].index(second.name) < listed[1].index(first.name)
    page = reader.chat.last
    for label in ("By player", game.button_of(second)):
        await game.tap(reader, label, page)
        await game.wait(2)
    assert page.text.splitlines()[2:] == ["Day 1", listed[1]]


async def test_votes_has_the_masks_of_the_time_and_no_secret(club, monkeypatch):
    deal_roles(monkeypatch, ("don", "mafioso", "hobo", *["civilian"] * 4))
    game = club(7)
    await game.prefer(masks=True, must_speak=False)
    await game.start_at_night("classic forum")
    don, hobo, leaver = game.the("don"), game.the("hobo"), game.the("civilian")
    old_mask, newcomer = game.label_of(leaver), game.outsider()
    await game.choose(don, hobo)
    await game.skip_to(Stage.BALLOT)
    await game.vote(leaver, don)
    before = await game.whisper(hobo, "/votes")
    menu = don.chat.find("Hobo", button=game.button_of(leaver))
    assert "Noted" in await game.tap(don, game.button_of(leaver), menu)
    await game.whisper(leaver, "/leave")
    await game.whisper(newcomer, "/start")
    await game.tap(newcomer, "Take the seat")
    assert game.label_of(newcomer) != old_mask
    assert await game.whisper(hobo, "/votes") == before
    assert before.splitlines()[-1].startswith(old_mask)


async def test_votes_takes_a_day_or_a_player(club, monkeypatch):
    deal_roles(monkeypatch, ROLES["classic"])
    game = await club(7).start("classic")
    reader, dead = game.the("cop"), game.the("civilian")
    await game.execute(dead)
    await game.skip_to(Stage.BALLOT)
    await game.vote(reader, game.the("don"))
    seat, his = game.table.seat_of(dead.id) + 1, f"{dead.name}: votes given"
    answers = {
        **dict.fromkeys(("1", "day 1", "День 1", "1. gün", "1-kun"), "Day 1: the votes"),
        **dict.fromkeys((dead.name.upper(), f"#{seat}", game.button_of(dead)), his),
        "2": "Day 2: the votes",
        "5": "no votes for that day.\nFor the player in seat 5: /votes #5",
        "999999999": "no votes for that day",
        "-1": "Whose votes?",
        f"{dead.name}x": "Whose votes?",
    }
    for words, answer in answers.items():
        await game.wait(2)
        assert answer in await game.whisper(reader, f"/votes {words}"), words
    assert reader.chat.last.button(game.button_of(dead))
    for words in ("1", dead.name):
        await game.say(reader, f"/votes {words}")
        reader.open_link(game.group.last.buttons[0].url)
        await game.wait(2)
        assert answers[words.upper()] in reader.chat.last.text


async def test_votes_knows_no_person_behind_a_mask(club):
    game = club(7)
    await game.prefer(masks=True)
    await game.start("classic forum")
    reader, other, outsider = *game.people[1:3], game.outsider()
    assert game.label_of(other) in await game.whisper(reader, f"/votes {game.label_of(other)}")
    links = set()
    for person in (other, outsider):
        await game.wait(61)
        reader.write(f"/votes {person.mention}", html=True)
        await game.wait(2)
        assert "mask" in reader.chat.last.text and "Whose votes?" in reader.chat.last.text
        await game.say(reader, "/votes", reply_to=person.write("Hello", game.group))
        links.add(game.group.last.buttons[0].url)
    assert len(links) == 1


async def test_votes_keeps_its_words_while_he_chooses_a_game(club):
    game = await club(5).start("classic forum")
    await club(5, title="Others", people=game.people).start("classic forum")
    reader, other = game.people[1:3]
    await game.whisper(reader, f"/votes {other.name}")
    question = reader.chat.last
    await game.tap(reader, "Friends", question)
    await game.wait(2)
    assert f"{other.name}: votes given" in question.text


async def test_a_masked_post_may_have_telegrams_full_length(club):
    game = club(7)
    await game.prefer(masks=True)
    await game.start("classic forum")
    await game.whisper(game.the("doctor"), ("word " * 820)[:4093] + "END")
    await game.wait(30)
    assert sum(text.count("word") for text in game.group.texts if "word word" in text) == 818
    assert game.group in game.hearers("END")


async def among_computers(club, monkeypatch, mode, rank):
    """The host is one of two mafia, and a computer the other. It is the first night."""
    game = club(1)

    def deal(mode, players, options, seed):
        seating = engine.shuffled(seed, "seating", range(players))
        roles = list(ROLES[mode])
        roles.insert(seating.index(0), roles.pop(rank))
        return engine.set_up(mode, roles, options, seed)

    monkeypatch.setattr(engine, "deal", deal)
    await game.prefer(lengths={mode: {"night": 120}})
    await game.start(mode, computers=6)
    return game


def orders(game):
    mode, dealt = engine.MODES[game.table.setup.mode], game.table.game
    return [move.words for move in mode.counting_orders(dealt, dealt.moves)]


async def test_after_his_pass_a_persons_order_counts_again(club, monkeypatch):
    game = await among_computers(club, monkeypatch, "ranked", rank=1)
    first, second = [s for s, p in enumerate(game.table.game.players) if p.role == "civilian"][:2]
    await game.whisper(game.host, f"kill {first + 1}")
    await game.wait(14)
    assert orders(game) == [("kill", first)]
    await game.whisper(game.host, "/away")
    await game.wait(14)
    assert orders(game) == []
    await game.choose(game.host, f"{second + 1}. ")
    assert orders(game) == [("kill", second)]


@pytest.mark.parametrize("mode", ["ranked", "quick"])
@pytest.mark.parametrize("delay", [0, 14])
async def test_a_persons_pass_withdraws_a_computers_order(club, monkeypatch, mode, delay):
    game = await among_computers(club, monkeypatch, mode, rank=0)
    await game.wait(delay)
    assert bool(orders(game)) == bool(delay)
    await game.whisper(game.host, "/away")
    await game.wait(14)
    partner = next(s for s, p in enumerate(game.table.game.players) if p.role == ROLES[mode][1])
    async with game.box.app.database.reading() as connection:
        history = await games.history(connection, game.table.id)
    his = [e.move[0] for e in history if e.kind == engine.MOVED and e.seats["player"] == (partner,)]
    assert "kill" not in his[-1:]


@pytest.mark.parametrize("masks", [True, False])
async def test_the_dead_can_leave_a_forum_game_and_nobody_is_told(club, monkeypatch, masks):
    deal_roles(monkeypatch, ROLES["classic"])
    game = club(8)
    await game.prefer(masks=masks, must_speak=False)
    await game.start("classic forum", game.people[1:])
    dead, don = game.the("mafioso"), game.the("don")
    await game.execute(dead)
    await game.wait(60)
    public = game.group.texts
    assert "You have left the game" in await game.whisper(dead, "/leave")
    await game.whisper(don, "Are you there?")
    if don.chat.last.button("mafia"):
        await game.tap(don, "mafia", don.chat)
    await game.wait(30)
    assert dead not in game.hearers("Are you there?") and game.group.texts == public
    assert "not in" in await game.whisper(dead, "/status")
    assert game.table.seat_of(dead.id) is not None
