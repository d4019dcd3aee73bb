"""The quick game at the table: `/game`, the trial, the revenge, and its pace (Q17 to Q25)."""

import pytest

from bot.table.state import Stage
from tests.e2e import past
from tests.e2e.kit import deal_roles

SEVEN = ("don", "mafioso", "doctor", "commissar", "kamikaze", "suicide", "civilian")


@pytest.fixture
async def seven(club, monkeypatch):
    deal_roles(monkeypatch, SEVEN)
    return await club(7).start("quick")


async def accuse(friends, accused):
    await friends.skip_to(Stage.BALLOT)
    for voter in friends.living:
        if voter is accused:
            await friends.tap(voter, "Abstain")
        else:
            await friends.vote(voter, accused)
    await friends.wait(3)
    assert friends.table.stage_name == "trial"


async def hang(friends, accused):
    await accuse(friends, accused)
    for voter in friends.living:
        if voter is not accused:
            await friends.tap(voter, "Hang")
    await friends.wait(3)


async def test_game_opens_the_groups_usual_mode(club):
    friends = club(4)
    await friends.say(friends.host, "/game")
    assert friends.table.setup.mode == "quick"
    await friends.stop_game()
    await friends.say(friends.host, "/settings game ranked")
    await friends.say(friends.host, "/game")
    assert (friends.table.setup.mode, friends.table.stage) == ("ranked", Stage.LOBBY)


async def test_game_can_be_left_to_another_bot(club):
    friends = club(4)
    await friends.say(friends.host, "/settings game off")
    said = len(friends.group.bot_messages)
    await friends.say(friends.host, "/game")
    await friends.say(friends.host, "/game with words for the other bot")
    assert (friends.table, len(friends.group.bot_messages)) == (None, said)
    await friends.say(friends.host, "/game@mafia_bot")
    assert "switched off" in friends.group.last.text


async def test_a_bare_newgame_offers_each_mode_with_one_line(club):
    friends = club(4)
    await friends.say(friends.host, "/newgame")
    offer = friends.group.last
    assert {button.text for button in offer.buttons} == {"Classic", "Ranked", "Quick"}
    assert len([line for line in offer.text.splitlines() if line]) == 4


async def test_a_forum_pace_is_refused_with_the_reason(club):
    friends = club(4)
    await friends.say(friends.host, "/newgame quick forum")
    assert friends.table is None
    assert "no forum pace" in friends.group.last.text


async def test_a_forum_group_plays_it_live(club):
    friends = club(4)
    await friends.prefer(pace="forum")
    await friends.say(friends.host, "/game")
    assert friends.table.setup.pace == "live"


@pytest.mark.parametrize("words", ["classic quick", "quick classic"])
async def test_quick_beside_another_mode_is_still_the_live_pace(club, words):
    friends = club(4)
    await friends.prefer(pace="forum")
    await friends.say(friends.host, f"/newgame {words}")
    assert (friends.table.setup.mode, friends.table.setup.pace) == ("classic", "live")


async def move_all(friends):
    civilian = friends.the("civilian")
    for role in ("don", "mafioso", "doctor"):
        await friends.choose(friends.the(role), civilian)
    await friends.choose(friends.the("commissar"), "Pass")


async def test_q24_a_night_lasts_15_seconds_though_all_have_moved(seven):
    await move_all(seven)
    await seven.wait(14)
    assert seven.phase == "night 1"
    await seven.wait(3)
    assert seven.phase == "day 1"


async def test_q24_a_night_ends_3_seconds_after_the_last_move(seven):
    await seven.wait(30)
    await move_all(seven)
    await seven.wait(2.5)
    assert seven.phase == "night 1"
    await seven.wait(0.5)
    assert seven.phase == "day 1"


async def test_q24_a_night_waits_again_for_a_move_that_was_dropped(seven):
    await seven.wait(30)
    await move_all(seven)
    await seven.say(seven.the("civilian"), "/leave")
    await seven.wait(10)
    assert seven.phase == "night 1"


async def test_q16_the_morning_shows_which_roles_are_alive(seven):
    await seven.choose(seven.the("don"), seven.the("doctor"))
    await seven.skip()
    alive = seven.group.find("players are left").text.partition("players are left")[2]
    assert "Commissar" in alive
    assert "Doctor" not in alive


async def test_the_trial_is_one_panel_on_which_a_vote_can_be_changed(seven):
    don, doctor = seven.the("don"), seven.the("doctor")
    await accuse(seven, don)
    panel, said = seven.group.find("is on trial"), len(seven.group.bot_messages)
    assert "is accused" in panel.text
    await seven.tap(doctor, "Hang")
    await seven.tap(doctor, "Spare")
    assert f"Spare · 1: {doctor.name}" in panel.text
    assert "Hang ·" not in panel.text
    assert len(seven.group.bot_messages) == said
    assert "Counted" not in await seven.tap(don, "Spare")
    await seven.skip()
    assert (seven.phase, don in seven.living, panel.buttons) == ("night 2", True, [])


async def test_an_open_trial_says_when_it_closes(seven):
    await accuse(seven, seven.the("doctor"))
    assert "⏳ Closes: in 20 sec" in seven.group.find(button="Spare").text


async def test_q19_the_trial_is_over_when_the_accused_leaves(seven):
    doctor = seven.the("doctor")
    await accuse(seven, doctor)
    await seven.say(doctor, "/leave")
    assert seven.phase == "night 2"


async def test_q21_a_hanged_kamikaze_chooses_in_private(seven):
    kamikaze, don = seven.the("kamikaze"), seven.the("don")
    await hang(seven, kamikaze)
    assert seven.table.stage_name == "revenge"
    await seven.box.restart()
    await seven.choose(kamikaze, don)
    await seven.wait(3)
    assert seven.phase == "night 2"
    assert not {kamikaze, don} & set(seven.living)
    verdict = seven.group.find("The verdict of day 1").text
    assert kamikaze.name in verdict
    assert don.name in verdict


async def test_under_masks_the_trial_is_voted_in_private(club, monkeypatch):
    deal_roles(monkeypatch, SEVEN)
    friends = club(7)
    await friends.prefer(masks=True)
    await friends.start_at_ballot("quick")
    don, doctor = friends.the("don"), friends.the("doctor")
    await friends.vote(doctor, don)
    await friends.skip()
    assert [button.text for button in friends.group.find("on trial").buttons] == ["Vote in private"]
    assert not any("on trial" in text for text in don.chat.texts)
    await friends.choose(doctor, "Hang")
    await friends.skip()
    assert don not in friends.living


async def test_q15_the_silenced_may_not_write(club, monkeypatch):
    deal_roles(monkeypatch, ("don", "mistress", "doctor", "civilian", "civilian"))
    friends = club(5)
    await friends.prefer(quiet={"dead": False})
    await friends.start("quick")
    doctor, mistress = friends.the("doctor"), friends.the("mistress")
    await friends.choose(mistress, doctor)
    await friends.skip()
    assert (await friends.say(doctor, "It was her!")).deleted
    assert not (await friends.say(mistress, "Poor man")).deleted


async def test_the_suicide_and_the_lawyer_are_rated_as_winners(club, monkeypatch):
    deal_roles(monkeypatch, ("don", "lawyer", "suicide", "civilian"))
    friends = await club(4).start("quick")
    winners = {friends.the(role).id for role in ("don", "lawyer", "suicide")}
    suicide = friends.the("suicide")
    await hang(friends, suicide)
    await friends.choose(friends.the("don"), friends.the("civilian"))
    await friends.skip()
    assert friends.table.game.winner == "mafia"
    assert f"A win of their own: {suicide.name}" in past.final_message(friends).text
    ratings = await past.rows(friends.box, "ratings")
    assert {row.person for row in ratings if row.mu > 0 and row.wins == 1} == winners
    past.assert_replays(await past.record_for(friends, suicide), friends.table)


async def test_a_final_vote_can_ask_for_a_second_tap(club):
    friends = club(5)
    await friends.prefer(confirm_votes=True)
    await friends.start_at_ballot("classic")
    ann, bob, cy = friends.people[:3]
    assert "tap again" in await friends.vote(ann, bob)
    assert "tap again" in await friends.vote(ann, cy)
    ann.tap(friends.button_of(cy), friends.ballot)
    await friends.settle()
    assert await friends.moves(ann) == []
    assert "Counted" in await friends.vote(ann, cy)
    assert await friends.moves(ann) == [("vote", friends.table.seat_of(cy.id))]


@pytest.mark.parametrize(("trial", "question"), [("on", "accuse?"), ("off", "execute?")])
async def test_the_ballot_asks_what_it_decides(club, trial, question):
    friends = club(4)
    await friends.say(friends.host, f"/settings trial {trial}")
    await friends.start_at_ballot("quick")
    assert f"whom does the town {question}" in friends.ballot.text
