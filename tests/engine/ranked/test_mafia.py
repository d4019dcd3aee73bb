"""R19 to R24: the mafia's orders, the Boss's moves and the interview."""

import pytest

from tests.engine.kit import names, ranked
from tests.engine.ranked.kit import town_of


@pytest.mark.parametrize(
    ("orders", "out"),
    [
        ("boss kill c1, deputy kill c2", "c1"),
        ("deputy kill c2, reporter kill c3, thug kill c3", "c2"),
        ("thug kill c4, reporter kill c3", "c3"),
        ("thug kill c4", "c4"),
        ("boss pass, deputy kill c2", ""),
        ("boss kill c1, deputy kill c2, boss pass", ""),
        ("boss pass, boss kill c1", "c1"),
        ("deputy pass, thug kill c4", "c4"),
        ("deputy kill c2, thug kill c4, deputy pass", "c4"),
        ("boss ask town_roles 1, deputy kill c2", ""),
        ("boss surrender, deputy kill c2", "c2"),
    ],
)
def test_r19_the_order_of_the_highest_rank_counts(orders, out):
    assert ranked().night(orders).out == names(out)


def test_r19_among_second_ranks_the_lowest_seat_decides():
    game = ranked("boss deputy1 deputy2 deputy3 c1 c2 c3 c4 c5 c6")
    assert game.night("deputy3 kill c2, deputy1 kill c1, deputy2 kill c2").out == {"c1"}


def test_r19_an_order_comes_besides_his_own_move():
    night = ranked().night("reporter interview girl, reporter kill c1")
    assert (night.out, night.news) == ({"c1"}, {"interview:girl"})


def test_r19_the_boss_answers_for_an_order_that_he_carries_out():
    game = ranked()
    night = game.night("thug kill_and_scare c1 c2", boss_exposed=True)
    assert night.revealed == {"c1": "civilian", "boss": "boss"}
    assert game.day("boss vote c3, thug vote c4").tally == {"c4": 1}


def test_r19_an_overruled_double_move_is_not_spent():
    game = ranked()
    game.night("boss scare c1, deputy kill c1 c2")
    assert game.night("deputy kill c1 c2").out == {"c1", "c2"}


def test_r20_a_single_kill_leaves_no_trace_and_may_be_repeated():
    game = ranked()
    game.night("boss kill c1, doctor heal c1")
    night = game.night("boss kill c1", boss_exposed=True)
    assert (night.revealed, night.news) == ({"c1": "civilian"}, set())
    assert game.day("boss vote c2").out == {"c2"}


def test_r21_with_one_outsider_left_he_is_killed_and_a_member_is_scared():
    game = ranked("boss deputy thug c1")
    assert game.names(game.offered("deputy", "kill_and_scare")) == {"c1"}
    night = game.night("deputy kill_and_scare c1 thug")
    assert (night.out, night.silenced) == ({"c1"}, {"thug"})


def test_r21_kill_and_scare_kills_the_first_and_silences_the_second_for_a_day():
    game = ranked()
    night = game.night("boss kill_and_scare c1 thug")
    assert (night.out, night.silenced, game.night().silenced) == ({"c1"}, {"thug"}, set())


@pytest.mark.parametrize("first", ["kill c1 c2", "kill_and_scare c1 c2"])
def test_r21_the_two_share_one_use_whoever_is_boss(first):
    game = ranked()
    game.night(f"boss {first}, doctor heal_from mafia")
    game.day("c1 vote boss")
    game.night("!deputy kill c3 c4, !thug kill_and_scare c3 c4, deputy kill c3")


def test_r21_it_is_allowed_among_four_at_dusk_and_not_among_three():
    assert town_of(4).night("c3 leave, boss kill c1 c2").out == {"c1", "c2", "c3"}
    game = town_of(4)
    game.day("c1 vote c3")
    game.night("!boss kill c1 c2, !boss kill_and_scare c1 c2")


@pytest.mark.parametrize("move", ["boss kill c1 c2", "boss kill_and_scare c1 c2"])
@pytest.mark.parametrize("exposed", [True, False])
def test_r22_a_double_move_may_expose_the_boss_though_nobody_dies(move, exposed):
    night = ranked().night(move, "doctor heal_from mafia", boss_exposed=exposed)
    assert (night.out, night.revealed) == (set(), {"boss": "boss"} if exposed else {})


def test_r22_a_boss_who_dies_that_night_is_exposed_and_not_his_heir():
    game = ranked("boss deputy sheriff c1 c2 c3 c4")
    night = game.night("boss kill c1 c2, sheriff shoot boss", boss_exposed=True)
    assert night.revealed == {"boss": "boss"}


def test_r22_a_scare_never_exposes_him():
    assert town_of(4).night("boss scare c1 c2", boss_exposed=True).revealed == {}


@pytest.mark.parametrize(("players", "most"), [(10, 3), (9, 2)])
def test_r23_how_many_may_be_scared(players, most):
    game = town_of(players)
    targets = [f"c{number}" for number in range(1, most + 2)]
    assert game.refuses("boss scare") and game.refuses(f"boss scare {' '.join(targets)}")
    night = game.night("c8 leave", f"boss scare {' '.join(targets[:-1])}")
    assert night.silenced == set(targets[:-1])


@pytest.mark.parametrize(
    "order",
    [
        "boss scare boss",
        "thug scare boss",
        "thug scare c1 thug",
        "thug kill_and_scare c1 boss",
        "thug kill_and_scare c1 thug",
        "boss ask visited doctor boss",
        "thug ask visited doctor boss",
        "thug ask visited doctor thug",
    ],
)
def test_r23_no_order_names_the_boss_or_its_sender(order):
    assert ranked().refuses(order)


def test_r23_another_member_may_be_scared_night_after_night():
    game = ranked()
    assert [game.night("boss scare thug").silenced for _ in range(2)] == [{"thug"}] * 2


@pytest.mark.parametrize(
    ("players", "move", "void"),
    [
        (13, "boss kill c1 c2", True),
        (13, "boss kill_and_scare c1 c2", True),
        (4, "boss scare c1 c2", True),
        (4, "boss scare c1", False),
        (5, "boss scare c1 c2", False),
        (5, "boss scare c1 c2, c4 leave", False),
        (10, "boss scare c1 c2 c4", False),
    ],
)
@pytest.mark.parametrize(("vote", "weight"), [("vote", 1), ("defend", -1)])
def test_r23_when_the_bosss_vote_is_void(players, move, void, vote, weight):
    game = town_of(players)
    assert "boss" not in game.night(move).silenced
    assert game.day(f"boss {vote} c3").tally == ({} if void else {"c3": weight})


def test_r23_the_void_vote_is_still_owed():
    game = ranked("boss c1 c2 c3 c4 c5", absence="strict")
    game.night("boss kill c4 c5")
    assert game.day("c1 vote c2, c2 vote c3, c3 vote c1").tally["boss"] == 2


def test_r23_it_lasts_one_day_and_nobody_is_told():
    game = town_of(4)
    assert game.night("boss scare c1 c2").told("boss") == town_of(4).night("boss scare c1").told(
        "boss"
    )
    assert game.day("boss vote c3").told("boss") == []
    assert game.day("boss vote c3").out == {"c3"}


def test_r23_the_heirs_vote_is_not_void():
    game = ranked()
    game.night("boss kill c1 c2, sheriff shoot boss")
    assert game.day("deputy vote c3").out == {"c3"}


def test_r23_a_boss_promoted_in_the_night_was_the_boss_that_night():
    game = ranked()
    game.night("deputy kill c1 c2, boss leave")
    assert game.day("deputy vote c3").tally == {}


@pytest.mark.parametrize(
    ("target", "role"), [("c1", "civilian"), ("maniac", "maniac"), ("boss", "boss")]
)
def test_r24_the_report_names_the_role_and_not_the_player(target, role):
    night = ranked().night(f"reporter interview {target}")
    assert (night.news, night.named, night.learned) == ({f"interview:{role}"}, set(), {})


def test_r24_the_interview_is_printed_though_both_die():
    night = ranked().night("reporter interview girl, boss kill girl, sheriff shoot reporter")
    assert night.news == {"interview:girl"}


def test_r24_the_role_is_the_one_before_the_succession():
    assert ranked().night("reporter interview deputy, sheriff shoot boss").news == {
        "interview:deputy"
    }
