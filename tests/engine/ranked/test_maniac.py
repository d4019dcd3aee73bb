"""R26 to R28: the Maniac's moves."""

import pytest

from tests.engine.kit import names, ranked
from tests.engine.ranked.kit import NINE


def test_r26_a_quick_kill_leaves_no_trace_and_spares_the_visitors():
    night = ranked(NINE).night("maniac kill c1, girl block c1, thug block c1", torture_traced=True)
    assert (night.out, night.news, night.revealed) == ({"c1"}, set(), {})


def test_r27_torture_silences_for_two_days_and_does_not_block():
    game = ranked()
    assert game.night("maniac torture sheriff, sheriff shoot c1").out == {"c1"}
    game.day("!sheriff vote c2")
    game.day("!sheriff vote c2")
    assert game.day("sheriff vote c2").out == {"c2"}


@pytest.mark.parametrize(("traced", "news"), [(True, {"maniac_trace:c1"}), (False, set())])
def test_r27_it_may_be_traced_once_and_shows_no_role(traced, news):
    game = ranked()
    night = game.night("maniac torture c1", torture_traced=traced)
    assert (night.news, night.revealed, night.named) == (news, {}, {"c1"})
    assert game.night(torture_traced=True).news == set()


def test_r27_it_is_traced_though_somebody_else_kills_the_victim():
    night = ranked(NINE).night("maniac torture c1, boss kill c1", torture_traced=True)
    assert (night.news, night.revealed) == ({"maniac_trace:c1"}, {})


@pytest.mark.parametrize("also", ["", "boss kill sheriff"])
def test_r28_butchery_shows_the_role_and_the_maniacs_hand(also):
    night = ranked(NINE).night("maniac butcher sheriff", also)
    assert (night.revealed, night.news) == ({"sheriff": "sheriff"}, {"maniac_trace:sheriff"})


def test_r28_nothing_is_shown_if_the_victim_lives():
    night = ranked().night("maniac butcher c1, doctor heal c1, girl block c1")
    assert (night.revealed, night.news) == ({"girl": "girl"}, set())


@pytest.mark.parametrize(
    ("moves", "out"),
    [
        ("maniac butcher c1, thug block c1, girl block c1", "c1 thug girl"),
        ("maniac butcher c1, thug block c2, girl block c3", "c1"),
        ("maniac butcher c1, thug block girl, girl block c1", "c1"),
        ("maniac butcher c1, thug block c1, girl block thug", "c1"),
        ("maniac butcher c1, thug block c1, girl block maniac", ""),
        ("maniac butcher c1, thug block c1, doctor heal c1", "thug"),
        ("maniac butcher c1, thug block c1, girl block c1, doctor heal girl", "c1 thug"),
        ("maniac butcher c1, sheriff shoot c1, reporter interview c1, doctor poison c1", "c1"),
        ("maniac butcher girl, thug block girl, girl block thug", "girl thug"),
        ("maniac butcher thug, thug block girl, girl block thug", "thug"),
        ("maniac butcher thug, thug block c1, girl block thug", "thug girl"),
        ("maniac butcher boss, boss kill c1, girl block boss", "boss girl"),
        ("maniac butcher doctor, doctor heal doctor, girl block doctor", "doctor girl"),
    ],
)
def test_r28_who_dies_with_the_victim(moves, out):
    assert ranked().night(moves).out == names(out)


def test_r28_the_visitors_roles_follow_r2():
    night = ranked(NINE).night("maniac butcher c1, thug block c1, girl block c1")
    assert (night.revealed, night.news) == ({"c1": "civilian"}, {"maniac_trace:c1"})


@pytest.mark.parametrize("first", ["kill c1", "butcher c1"])
def test_g4_the_maniac_makes_one_move_a_night(first):
    game = ranked().send(f"maniac {first}, maniac torture c2")
    assert game.view("maniac").moves == (("torture", game.seat("c2")),)
