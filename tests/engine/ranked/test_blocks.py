"""R14 to R18: the blocks of the Thug and the Girl."""

import pytest

from tests.engine.kit import names, ranked
from tests.engine.ranked.kit import BOTH_SILENCE


@pytest.mark.parametrize("blocker", ["thug", "girl"])
@pytest.mark.parametrize(
    "move",
    [
        "boss kill c1",
        "boss scare c1",
        "boss ask town_roles 4",
        "reporter interview c1",
        "maniac butcher c1",
        "maniac torture c1",
        "sheriff shoot c1",
        "journalist compare c1 c2",
        "doctor serum c1",
        "doctor poison c1",
    ],
)
def test_r14_a_block_cancels_any_move(blocker, move):
    player = move.split()[0]
    night = ranked().night(move, f"{blocker} block {player}", torture_traced=True)
    assert night.public_events == ranked().night().public_events
    assert night.learned == {player: {"stopped"}}


@pytest.mark.parametrize("blocker", ["thug", "girl"])
def test_r14_a_block_protects_nobody(blocker):
    assert ranked().night(f"{blocker} block c1, sheriff shoot c1").out == {"c1"}
    assert ranked().night(f"{blocker} block c1, boss scare c1").silenced == {"c1"}


@pytest.mark.parametrize(
    ("moves", "stopped", "silenced"),
    [
        ("thug block girl, girl block thug", "girl", "girl"),
        ("thug block girl, girl block c1", "girl", "girl"),
        ("thug block c1, girl block thug", "thug", "thug"),
        ("thug block c1, girl block c2", "", "c1 c2"),
    ],
)
def test_r15_when_the_blockers_meet(moves, stopped, silenced):
    night = ranked().night(moves, **BOTH_SILENCE)
    assert (night.who_learned("stopped"), night.silenced) == (names(stopped), names(silenced))


def test_r15_the_thug_frees_the_boss_from_the_girl():
    assert ranked().night("boss kill c1, girl block boss, thug block girl").out == {"c1"}


@pytest.mark.parametrize(("roll", "target"), [("thug_silences", "c1"), ("girl_silences", "c2")])
def test_r16_each_block_has_its_own_chance_of_silencing_for_a_day(roll, target):
    game = ranked()
    assert game.night("thug block c1, girl block c2", **{roll: True}).silenced == {target}
    assert game.night().silenced == set()


def test_r16_a_blocker_who_dies_still_silences():
    assert ranked().night("girl block c1, boss kill girl", **BOTH_SILENCE).silenced == {"c1"}


@pytest.mark.parametrize(("blocker", "other"), [("thug", "girl"), ("girl", "thug")])
def test_r17_not_the_same_player_two_nights_running(blocker, other):
    game = ranked()
    game.night(f"{blocker} block c1")
    game.night(f"!{blocker} block c1, {other} block c1")
    game.night(f"{blocker} block c1")


def test_r17_a_cancelled_night_in_between_lifts_the_ban():
    game = ranked()
    game.night("girl block c1")
    game.night("girl block c2, thug block girl")
    assert game.night("girl block c1", girl_silences=True).silenced == {"c1"}


def test_r17_the_ban_is_lifted_only_if_three_were_alive_at_dusk():
    game = ranked("boss girl c1 c2")
    game.night("girl block boss")
    game.night("!girl block boss, c2 leave, !girl block boss")
    game.night("girl block boss")
    assert game.night("girl block boss, boss kill c1").out == set()


@pytest.mark.parametrize(
    ("moves", "out"),
    [
        ("deputy kill c1, girl block deputy", "c1"),
        ("thug kill c1, thug block c2, girl block thug", "c1"),
        ("deputy kill c1, girl block boss", ""),
        ("sheriff shoot c1, thug block journalist", "c1"),
        ("sheriff shoot c1, thug block sheriff", ""),
    ],
)
def test_r18_only_a_block_on_the_one_who_moves_stops_him(moves, out):
    assert ranked().night(moves).out == names(out)


def test_r18_the_replaced_partner_is_not_stopped():
    night = ranked().night("sheriff shoot c1, journalist compare c1 c2, thug block sheriff")
    assert night.learned == {"journalist": {"same"}}


def test_r18_a_block_on_the_boss_leaves_the_others_their_own_moves():
    night = ranked().night(
        "girl block boss, reporter interview c1, thug block maniac, maniac kill c1"
    )
    assert (night.out, night.news) == (set(), {"interview:civilian"})
