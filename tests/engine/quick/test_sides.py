"""Who is dealt, who succeeds whom, and who wins in quick (Q1 to Q4, Q23)."""

import pytest

import engine
from engine import MODES, Options
from locales import LANGUAGES, language, plain
from tests.engine.kit import names, quick


@pytest.mark.parametrize(
    ("players", "share", "mafia"),
    [(4, "third", 1), (8, "third", 2), (9, "third", 3), (7, "quarter", 1), (30, "quarter", 7)],
)
def test_q1_the_mafias_share_is_rounded_down(players, share, mafia):
    roles = engine.line_up("quick", players, Options(mafia=share))
    assert (roles.count("don"), roles.count("mafioso")) == (1, mafia - 1)


def test_the_roles_have_the_sides_that_the_rules_give_them():
    roles = MODES["quick"].roles.values()
    assert {role.id: (role.side, role.wins_with) for role in roles if role.side != "town"} == {
        "don": ("mafia", "mafia"),
        "mafioso": ("mafia", "mafia"),
        "lawyer": ("lawyer", "mafia"),
        "maniac": ("maniac", "maniac"),
        "suicide": ("suicide", "suicide"),
    }
    assert {role.id for role in roles if not role.optional} == names("don mafioso civilian")
    assert {role.id for role in roles if role.repeats} == names("mafioso civilian")


def test_q2_the_lawyer_is_not_one_of_the_mafia():
    game = quick()
    assert (game.knows("lawyer"), game.knows("don").keys()) == ({}, names("m1 m2"))
    assert engine.link(game.state, game.seat("lawyer")) is None
    assert game.night("!lawyer surrender, !lawyer kill c1, don kill lawyer").out == {"lawyer"}


def test_q2_he_counts_among_the_others_but_wins_with_the_mafia():
    game = quick("don lawyer suicide c1")
    game.night("don kill c1")
    assert game.winner is None
    game.night("don kill lawyer")
    assert (game.winner, game.winners) == ("mafia", names("don lawyer"))


def test_q2_the_towns_win_is_not_his():
    game = quick("don lawyer suicide c1").send("don surrender")
    assert (game.winner, game.winners) == ("town", {"c1"})


def test_q3_a_leaver_is_shown_in_his_last_role():
    night = quick().night("don leave, maniac kill m1")
    assert (night.revealed, night.became) == ({"don": "don", "m1": "don"}, {"m2": "don"})


def test_q4_the_lowest_mafioso_who_stays_succeeds_and_only_the_mafia_hear_it():
    game = quick("m1 m2 don m3 maniac commissar c1 c2 c3 c4")
    game.night()
    night = game.night("maniac kill don, commissar shoot m1")
    assert (night.became, night.revealed["m1"]) == ({"m2": "don"}, "mafioso")
    assert {name for name in game.cast if "promoted" in night.told(name)} == names("m2 m3")
    assert game.knows("m3")["m2"] == "don"


def test_q4_the_sergeant_succeeds_the_commissar():
    game = quick()
    night = game.night("!sergeant check don, don kill commissar")
    assert (night.became, night.told("sergeant")) == (
        {"sergeant": "commissar"},
        ["sergeant_promoted"],
    )
    assert game.night("sergeant shoot don").out == {"don"}


def test_q4_after_a_departure_in_mid_night_the_heirs_act_at_once():
    night = quick().night("m2 kill c2, m1 kill c1, don leave, commissar leave, sergeant check m1")
    assert (night.out, night.learned["sergeant"]) == (names("don commissar c1"), {"m1=don"})


def test_q4_promotions_come_before_the_end():
    game = quick("don m1 m2 c1 c2").send("don leave")
    assert (game.end().became, game.winner) == ({"m1": "don"}, "mafia")


def test_q4_nobody_is_promoted_to_a_role_that_was_not_dealt():
    night = quick("m1 m2 sergeant c1 c2 c3 c4").night("m1 leave, m2 kill c1")
    assert (night.became, night.out) == ({}, names("m1 c1"))


def test_q23_the_mafia_do_not_win_while_the_maniac_lives():
    game = quick("don m1 maniac c1")
    game.night("don kill c1")
    assert game.winner is None
    game.night("don kill maniac")
    assert game.winner == "mafia"


def test_q23_the_maniac_wins_one_to_one():
    game = quick("don m1 maniac c1")
    game.night("don kill c1, maniac kill m1")
    assert (game.winner, game.winners) == ("maniac", {"maniac"})


def test_q23_in_a_draw_only_a_hanged_suicide_has_won():
    game = quick("don maniac kamikaze suicide")
    game.day("don vote suicide", trial="don hang")
    game.night("don kill kamikaze, maniac kill kamikaze")
    assert (game.winner, game.winners) == (engine.DRAW, {"suicide"})


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_card_has_at_most_30_words(code):
    cards = [plain(language(code).text(f"quick.role.{role}.card")) for role in MODES["quick"].roles]
    assert max(len(card.split()) for card in cards) <= 30
