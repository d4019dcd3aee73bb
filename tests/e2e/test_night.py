"""Private menus, the night and the dawn."""

import pytest

from bot.table.state import Stage


async def moves_made(friends):
    """Every accepted move, with each player written as X."""
    moves = await friends.moves()
    return {" ".join("X" if isinstance(word, int) else word for word in move) for move in moves}


@pytest.fixture
async def ranked(club):
    return await club(13).start("ranked")


async def test_every_kind_of_ranked_move_is_made_through_buttons(ranked):
    a, b, c, d = ranked.all("civilian")
    boss, doctor, maniac = ranked.the("boss"), ranked.the("doctor"), ranked.the("maniac")
    await ranked.skip()
    await ranked.vote(a, b, "🔵")
    await ranked.vote(b, a, "🔴")
    await ranked.vote(c, a, "🔵")
    await ranked.skip()

    await ranked.choose(boss, a, b)
    await ranked.choose(boss, "Kill and scare", a, b)
    await ranked.choose(boss, "Scare", a, b, c)
    await ranked.choose(boss, "Bribe", "visit", "Doctor", a)
    await ranked.choose(boss, "Bribe", "Girl stop")
    await ranked.choose(boss, "Bribe", "How many", "4")
    await ranked.choose(boss, "Bribe", "among", a, b, c, d, "That's all", "Pass")
    await ranked.choose(ranked.the("reporter"), a)
    await ranked.choose(ranked.the("thug"), a)
    await ranked.choose(maniac, a, "Butcher", a, "Torture", a)
    await ranked.choose(ranked.the("sheriff"), a)
    await ranked.choose(ranked.the("journalist"), a, b)
    await ranked.choose(doctor, a, "killer's victims", "Maniac", "serum", a, "Poison", a)
    await ranked.choose(ranked.the("girl"), a)

    assert await moves_made(ranked) == {
        *("vote X", "defend X", "pass", "kill X", "kill X X", "kill_and_scare X X"),
        *("scare X", "scare X X", "scare X X X", "ask visited doctor X", "ask girl_blocked"),
        *("ask town_roles 4", "ask among X X X X", "interview X", "block X", "butcher X"),
        *("torture X", "shoot X", "compare X X", "heal X", "heal_from maniac", "serum X"),
        "poison X",
    }


async def test_every_kind_of_classic_move_is_made_through_buttons(club):
    friends = club(17)
    await friends.prefer(bonus=False, absence="off")
    await friends.start("classic")
    don, cop, maniac, woodman = map(friends.the, ("don", "cop", "maniac", "woodman"))
    hobo, bystander = friends.the("hobo"), friends.the("snitch")
    for picker in ("lawyer", "bouncer", "keymaster"):
        await friends.choose(friends.the(picker), bystander)
    await friends.skip_to(Stage.BALLOT)
    await friends.vote(bystander, don)
    await friends.vote(bystander := friends.the("foundling"), don)
    await friends.vote(cop, bystander)
    await friends.vote(don, bystander)
    await friends.vote(maniac, bystander)
    await friends.skip()

    await friends.choose(don, "Hide", don, "No deal", "Pass", woodman)
    await friends.choose(maniac, woodman)
    await friends.choose(cop, hobo)
    await friends.choose(friends.the("doctor"), cop)
    await friends.choose(friends.the("thief"), hobo)
    await friends.skip()
    await friends.choose(cop, don)
    await friends.skip_to(Stage.BALLOT)
    await friends.vote(don, cop)
    await friends.skip()
    await friends.choose(woodman, "weapon", "mafia's gun", hobo, "weapon", "Maniac's", hobo)
    await friends.choose(woodman, "Block", hobo)
    await friends.choose(cop, woodman)
    await friends.choose(woodman, "Pass")
    await friends.spare_everybody()
    await friends.choose(woodman, "weapon", "Commissar's gun", don)
    await friends.whisper(don, "/surrender")

    assert await moves_made(friends) == {
        *("vote X", "defend X", "bar X", "admit X", "command X", "pass", "surrender", "kill X"),
        *("hide X", "refuse_deal", "shoot X", "heal X", "steal X", "block X"),
        *("wield cop X", "wield mafia X", "wield maniac X"),
    }


async def test_a_menu_offers_exactly_the_legal_targets(club):
    friends = club(7)
    await friends.prefer(bonus=False, absence="off")
    await friends.start_at_night("classic")
    don, mafioso = friends.the("don"), friends.the("mafioso")

    offered = {button.text for button in don.chat.last.buttons if button.text[0].isdigit()}

    assert offered == {friends.button_of(p) for p in friends.living if p not in (don, mafioso)}
    assert not friends.the("civilian").chat.last.button("Pass")


async def test_he_sees_his_choice_and_can_change_it_or_go_back(ranked):
    journalist, (a, b, c, _) = ranked.the("journalist"), ranked.all("civilian")
    menu = journalist.chat.last

    await ranked.choose(journalist, a, b)
    assert f"Your choice: compare {a.name} and {b.name}" in menu.text
    await ranked.choose(journalist, c, "Back", b, c)
    assert f"Your choice: compare {b.name} and {c.name}" in menu.text
    await ranked.choose(journalist, "Pass")
    assert "Your choice: pass" in menu.text


async def test_partners_see_each_others_orders_and_what_would_override_them(ranked):
    sheriff, journalist, victim = map(ranked.the, ("sheriff", "journalist", "civilian"))

    await ranked.choose(sheriff, victim)
    await ranked.choose(ranked.the("deputy"), victim)

    assert ranked.hearers(f"{sheriff.name}: shoot") == {journalist}
    assert f"overrides the choice of {sheriff.name}" in journalist.chat.last.text
    assert journalist.chat.last.button(ranked.button_of(victim)).text.endswith("⚠️")
    assert ranked.hearers(f": kill {victim.name}") == {
        ranked.the(role) for role in ("boss", "deputy", "reporter", "thug")
    }


async def test_a_partners_order_does_not_redraw_a_half_made_move(ranked):
    boss, (a, b, *_) = ranked.the("boss"), ranked.all("civilian")
    await ranked.choose(boss, "Kill and scare", a)

    await ranked.choose(ranked.the("deputy"), b)

    assert "scare" in await ranked.choose(boss, b)


async def test_a_pass_that_counts_as_a_miss_says_so(club):
    friends = club(7)
    await friends.prefer(absence="strict")
    await friends.start("classic")

    assert friends.the("lawyer").chat.last.button("Pass").text == "Pass (counts as a miss)"


async def test_g15_the_night_ends_early_only_when_everybody_sleeps(ranked):
    await ranked.wait(1)
    shown = ranked.group.revision
    *sleepers, last = [ranked.the("boss"), *ranked.people]
    for person in sleepers:
        if person is not last:
            await ranked.tap(person, "Sleep")
    assert (ranked.phase, ranked.group.revision) == ("night 1", shown)

    await ranked.tap(last, "Sleep")

    assert ranked.phase == "day 1"


async def test_dawn_brings_one_report_and_each_result_in_private(ranked):
    journalist, boss, victim = ranked.the("journalist"), ranked.the("boss"), ranked.the("civilian")
    await ranked.choose(journalist, boss, ranked.the("thug"))
    await ranked.choose(boss, victim)
    before = len(ranked.group.bot_messages)

    await ranked.skip()

    (report,) = ranked.group.bot_messages[before:]
    assert f"{victim.name} did not live to see the morning. Role: 👤 Civilian" in report.text
    assert report is ranked.ballot
    assert ranked.hearers("the same side") == {journalist}


async def test_status_tells_the_group_what_is_public_and_a_player_all_he_knows(ranked):
    journalist, doctor = ranked.the("journalist"), ranked.the("doctor")
    await ranked.choose(journalist, ranked.the("boss"), doctor)
    await ranked.skip()

    await ranked.say(journalist, "/status")
    public = ranked.group.last.text
    assert "Day 1" in public
    assert "The verdict: in 4 min" in public
    assert "Alive (13)" in public
    assert "journalist" not in public
    assert "different sides" in await ranked.whisper(journalist, "/status")
    assert "serum is still unused" in await ranked.whisper(doctor, "/status")


async def test_g12_the_mafia_concede_in_private(club):
    friends = await club(7).start("classic")
    don, mafioso, cop = map(friends.the, ("don", "mafioso", "cop"))
    await friends.say(don, "/surrender")
    await friends.say(cop, "/surrender")
    assert len(set(friends.group.texts[-2:])) == 1

    await friends.whisper(cop, "/surrender")
    await friends.whisper(don, "/surrender")
    assert friends.table.is_running
    assert friends.hearers("concede") - {cop} == {don, mafioso}
    await friends.whisper(mafioso, "/surrender")

    assert friends.table.game.winner == "town"


@pytest.mark.parametrize("is_dealt", [True, False])
async def test_the_mafia_hear_of_the_snitchs_deal_only_if_he_has_a_name_to_sell(club, is_dealt):
    friends = club(7)
    await friends.prefer(roles={"classic": {"snitch": True, "foundling": is_dealt}})
    await friends.start_at_night("classic")

    chat = friends.the("don").chat
    assert ("Snitch" in chat.find("Your role").text) is is_dealt
    assert bool(chat.last.button("No deal")) is is_dealt
