"""R2 to R4: hidden roles, succession and the pair."""

from itertools import pairwise

import pytest

import engine
from tests.engine.kit import names, ranked

ELEVEN = "boss deputy thug maniac sheriff doctor girl c1 c2 c3 c4"
TEN = "boss deputy thug maniac sheriff doctor girl c1 c2 c3"


def test_r2_the_count_is_taken_when_the_phase_begins():
    night = ranked(ELEVEN).night("c1 leave, c2 leave, boss kill girl, maniac kill doctor")
    assert set(night.revealed) == night.out == {"c1", "c2", "girl", "doctor"}


def test_r2_from_ten_down_no_cause_of_leaving_shows_a_role():
    game = ranked(TEN, absence="lenient")
    phases = [game.night("boss kill c1, c2 leave"), game.day(absent="c3")]
    phases.append(game.day("boss vote girl, deputy vote girl", absent="c3"))
    assert [phase.out for phase in phases] == [{"c1", "c2"}, set(), {"c3", "girl"}]
    assert [phase.revealed for phase in phases] == [{}, {}, {}]
    assert game.view("boss").town.shown == {}


def test_r2_the_town_remembers_what_it_was_shown():
    game = ranked(ELEVEN)
    game.night("boss kill girl, doctor serum maniac")
    assert game.shown() == {"girl": "girl", "maniac": "maniac"}


def test_r3_the_ranks_succeed_in_order_whatever_their_seats():
    game = ranked("thug reporter deputy1 deputy2 boss c1 c2 c3 c4 c5 c6 c7 c8 c9 c10")
    line = ["boss", "deputy1", "deputy2", "reporter", "thug"]
    for boss, heir in pairwise(line):
        day = game.day(f"c1 vote {boss}")
        assert (day.revealed, day.became) == ({boss: "boss"}, {heir: "boss"})


def test_r3_roles_are_shown_before_the_succession():
    night = ranked().night("sheriff shoot boss, maniac kill deputy, doctor serum reporter")
    assert night.revealed == {"boss": "boss", "deputy": "deputy", "reporter": "reporter"}
    assert night.became == {"reporter": "boss"}


def test_r3_only_the_bosss_leaving_promotes():
    assert ranked().day("c1 vote deputy").became == {}


def test_r3_under_g16_the_succession_is_at_once():
    day = ranked().day("boss leave, c1 vote deputy")
    assert (day.revealed, day.became) == ({"boss": "boss", "deputy": "boss"}, {"reporter": "boss"})


def test_r3_a_boss_promoted_in_the_night_is_the_one_to_block():
    night = ranked().night("thug kill c1, girl block deputy, boss leave")
    assert (night.out, night.learned) == ({"boss"}, {"deputy": {"stopped"}})


def test_r3_the_succession_happens_though_the_game_ends():
    game = ranked("boss deputy sheriff c1")
    night = game.night("sheriff shoot boss, boss kill c1")
    assert (night.became, game.winner) == ({"deputy": "boss"}, "mafia")


def test_r3_only_the_mafia_hear_of_it():
    game = ranked(TEN)
    day = game.day("c1 vote boss")
    assert day.heard == ranked(TEN).day("c1 vote c2").heard
    assert (game.knows("thug")["deputy"], game.view("deputy").role) == ("boss", "boss")


def test_r3_the_promoted_is_shown_as_the_boss():
    game = ranked()
    game.day("c1 vote boss")
    night = game.night("reporter interview deputy, doctor serum deputy")
    assert (night.news, night.revealed) == ({"interview:boss"}, {"deputy": "boss"})


def test_r3_the_mafia_journalist_loses_his_interview():
    game = ranked("boss reporter c1 c2 c3 c4")
    game.day("c1 vote boss")
    assert game.night("!reporter interview c1, !reporter block c1, reporter kill c1").out == {"c1"}


@pytest.mark.parametrize(
    ("moves", "out"),
    [
        ("thug kill c1, thug block maniac", set()),
        ("thug block maniac, thug kill c1", {"c1", "c2"}),
    ],
)
@pytest.mark.parametrize("promoted", ["before", "after"])
def test_r3_the_thug_as_boss_makes_the_later_of_his_two_moves(moves, out, promoted):
    order = ["boss leave", moves] if promoted == "before" else [moves, "boss leave"]
    night = ranked("boss thug maniac c1 c2 c3 c4").night(*order, "maniac kill c2")
    assert night.out == out | {"boss"}


def test_r3_the_thug_as_boss_blocks_as_the_thug():
    game = ranked("boss thug maniac girl c1 c2 c3 c4")
    game.night("thug block c1")
    game.day("c1 vote boss")
    night = game.night("!thug block c1, thug block girl, girl block thug", thug_silences=True)
    assert (night.silenced, night.learned) == ({"girl"}, {"girl": {"stopped"}})
    assert game.night("thug block c1, maniac butcher c1").out == {"thug", "c1"}


def test_r3_orders_already_sent_stand():
    night = ranked().night("boss kill c1, deputy kill c2, thug kill c3, boss leave")
    assert night.out == {"boss", "c2"}


def test_r3_an_interview_already_sent_falls_but_his_order_stands():
    game = ranked("boss reporter c1 c2 c3 c4")
    night = game.night("reporter kill c1, reporter interview c2, boss leave")
    assert (night.out, night.news) == ({"boss", "c1"}, set())


def test_r3_an_order_that_names_the_new_boss_falls():
    assert ranked().night("thug scare deputy c1, boss leave").silenced == set()


def test_r3_a_pass_already_sent_becomes_the_bosss_pass():
    assert ranked().night("deputy pass, thug kill c1, boss leave").out == {"boss"}


def test_r3_with_no_boss_dealt_the_highest_rank_is_the_boss():
    game = ranked("thug reporter girl c1 c2 c3")
    assert game.night("!reporter interview c1, thug kill c1, girl block reporter").out == set()


def test_r4_the_pair_know_each_other():
    game = ranked()
    assert game.knows("sheriff") == {"journalist": "journalist"}
    assert game.knows("journalist") == {"sheriff": "sheriff"}


@pytest.mark.parametrize(
    ("moves", "shot", "compared"),
    [
        ("sheriff shoot c1, journalist compare c2 c3", False, True),
        ("journalist compare c2 c3, sheriff shoot c1", True, False),
        ("sheriff shoot c1, journalist pass", True, False),
        ("journalist compare c2 c3, sheriff pass", False, True),
        ("sheriff shoot c1, journalist compare c2 c3, journalist pass", False, False),
        ("sheriff shoot c1, !journalist compare c2 c2", True, False),
    ],
)
def test_r4_the_pair_have_one_move_between_them(moves, shot, compared):
    night = ranked().night(moves)
    assert (bool(night.out), bool(night.learned)) == (shot, compared)


def test_r4_the_survivor_moves_alone():
    game = ranked()
    game.night("boss kill sheriff")
    night = game.night("!journalist shoot c1, journalist compare c1 c2")
    assert night.learned == {"journalist": {"same"}}


def test_r3_the_block_of_a_thug_who_is_the_boss_is_not_an_order():
    game = ranked("boss thug c1 c2 c3 c4").send("boss leave, thug block c1")
    assert engine.MODES["ranked"].counting_orders(game.state, game.state.moves) == []


def test_r3_a_promotion_leaves_the_moves_of_others_as_they_are():
    game = ranked().send("doctor heal c1, deputy kill c2, girl block c3, boss leave")
    assert game.names(move.seat for move in game.state.moves) == names("doctor deputy girl")
