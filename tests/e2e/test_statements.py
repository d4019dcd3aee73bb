"""People talk to computer players, and they answer."""

import pytest

import engine
from bot.playground.sandbox import Sandbox
from bot.storage import games
from bot.table.state import Stage
from bot.table.talk.statements import STATEMENTS_A_DAY
from engine import Statement
from engine.statements import is_statement, statement_in
from tests.e2e.kit import GameDriver, deal_roles

HEARD = "✍"
TOWN_FIRST = ["doctor", "civilian", "don", "mafioso", "cop", "civilian", "civilian", "civilian"]
MAFIA_FIRST = ["mafioso", "civilian", "don", "doctor", "cop", "civilian", "civilian", "civilian"]


@pytest.fixture
def seated(club, monkeypatch):
    """A classic game in which the people have the first seats, and computers the rest."""

    async def start(roles=TOWN_FIRST, people=1, **preferences):
        deal_roles(monkeypatch, roles)
        monkeypatch.setattr(engine, "shuffled", lambda seed, label, items: list(items))
        friends = club(people)
        await friends.prefer(**preferences)
        return await friends.start("classic", computers=len(roles) - people)

    return start


async def said_by(friends, seat=0):
    async with friends.box.app.database.reading() as connection:
        events = await games.history(connection, friends.table.id)
    made = map(statement_in, filter(is_statement, events))
    return [statement for speaker, statement in made if speaker == seat]


def lines_of(chat, label):
    return [line for text in chat.texts for line in text.splitlines() if f"{label}: " in line]


async def test_a_phrase_is_acknowledged_answered_and_told_in_the_story(seated):
    friends = await seated()
    await friends.wait(40)
    basil = friends.table.chairs[2].label
    before = len(lines_of(friends.group, basil))
    question = await friends.say(friends.host, "Basil, what's your role?")
    chatter = await friends.say(friends.host, "I'm not the Doctor")
    await friends.wait(5)
    assert (question.reaction, chatter.reaction) == (HEARD, None)
    assert await said_by(friends) == [Statement("ask", (2,))]
    assert "Ann" in lines_of(friends.group, basil)[before]
    await friends.stop_game()
    await friends.tap(friends.host, "story")
    assert friends.hearers("Ann asks 🤖 Basil to name a role.")


async def test_computers_open_the_talk_without_repeating_themselves(seated):
    friends = await seated()
    await friends.wait(40)
    chairs = friends.table.chairs[1:]
    said = [line.partition(": ")[2] for c in chairs for line in lines_of(friends.group, c.label)]
    assert friends.table.stage == Stage.TALK
    assert len(set(said)) == len(said) >= 3


async def test_without_computers_nothing_shows(club):
    friends = await club(6).start("classic")
    message = await friends.say(friends.host, "I'm the Doctor")
    assert message.reaction is None
    assert not friends.hearers("/say")
    assert "for games with computer players" in await friends.whisper(friends.host, "/say")
    assert await said_by(friends, friends.table.seat_of(friends.host.id)) == []


async def test_forwards_quotations_outsiders_the_night_and_the_dead_do_not_count(seated):
    friends = await seated(people=7, quiet_dead=False)
    ann, bob = friends.people[:2]
    ann.forward(await friends.say(friends.outsider(), "I'm the Doctor"), friends.group)
    ann.write("<blockquote>I'm the Doctor</blockquote>", friends.group, html=True)
    await friends.execute(bob)
    await friends.say(ann, "I'm the Doctor")
    await friends.skip_to(Stage.TALK)
    await friends.say(bob, "I'm the Doctor")
    assert not any(message.reaction for message in friends.group.messages)
    assert await said_by(friends) == await said_by(friends, 1) == []


async def test_a_spammer_has_a_share_and_a_group_may_forbid_reactions(seated, caplog):
    friends = await seated()
    friends.group.allowed_reactions = []
    for _ in range(STATEMENTS_A_DAY):
        friends.host.write("vote 3", friends.group)
    await friends.say(friends.host, "vote 4")
    assert await said_by(friends) == [Statement("call_vote", (2,))]
    assert not [record for record in caplog.records if record.levelname == "WARNING"]


async def test_say_makes_a_statement_by_buttons_or_in_words(seated):
    friends = await seated()
    ann = friends.host
    await friends.say(ann, "/say")
    await friends.choose(ann, "Report a result", "Mafia", "3. 🤖 Basil")
    assert any("Basil" in line and "mafia" in line for line in lines_of(friends.group, "Ann"))
    assert "already said" in await friends.choose(ann, "Report a result", "Mafia", "3. 🤖 Basil")
    assert (await friends.say(ann, "/say I trust 2")).reaction == HEARD
    assert "didn't understand" in await friends.whisper(ann, "/say hello")
    for words in ("accuse @d", "claim nobody", "report same @BB", "dance", "ask @A"):
        ann.send_data(f"say:{friends.table.id}:{words}", ann.chat.last)
        await friends.wait(1)
    assert await said_by(friends) == [Statement("report", (2,), "mafia"), Statement("vouch", (1,))]
    assert friends.table.status == "running"


async def test_under_masks_only_the_relayed_line_counts_and_every_mask_speaks(seated):
    friends = await seated(masks=True, must_speak=True)
    ann = friends.host
    in_group = await friends.say(ann, "I'm the Doctor")
    in_private = ann.write("vote 3")
    await friends.wait(70)
    assert (in_group.reaction, in_private.reaction) == (None, HEARD)
    assert await said_by(friends) == [Statement("call_vote", (2,))]
    assert all(lines_of(friends.group, f"🎭 {chair.label}") for chair in friends.table.chairs)


async def test_the_mafias_computers_propose_a_victim_and_take_a_persons(seated):
    friends = await seated(MAFIA_FIRST)
    await friends.say(friends.host, "I am the Commissar, vote 8")
    await friends.skip_to(Stage.NIGHT)
    await friends.wait(15)
    ann, game, don = friends.host, friends.table.game, friends.table.chairs[2].label
    assert {0, 2} <= set(game.living)
    assert engine.seat_view(game, 2).moves == (("kill", friends.table.discussion.victim),)
    assert len(lines_of(ann.chat, don)) == 2, "his proposal, and his order in the menu"
    victim = next(s for s in game.living if s not in (0, 2, friends.table.discussion.victim))
    proposal = ann.write(f"let's kill {victim + 1}")
    await friends.wait(5)
    assert proposal.reaction == HEARD
    name = friends.table.chairs[victim].label.removeprefix("🤖 ")
    assert any(name in line and f"🤖 {name}" not in line for line in lines_of(ann.chat, don))
    assert engine.seat_view(friends.table.game, 2).moves == (("kill", victim),)


@pytest.mark.parametrize("mode", engine.MODES)
async def test_no_line_moves_or_buries_an_open_ballot(database_url, mode):
    async with Sandbox.open(database_url, limited=True) as box:
        friends = await GameDriver(box, ["Ann"]).start(mode, computers=8)
        await friends.skip_to(Stage.BALLOT)
        await friends.wait(3)
        ballot = friends.ballot
        buttons = ballot.keyboard
        await friends.wait(8)
        assert friends.table.stage == Stage.BALLOT
        assert friends.group.last is ballot
        assert ballot.keyboard == buttons
        assert any(f"\n{chair.label}: " in ballot.text for chair in friends.table.chairs)
        assert not box.telegram.floods
