"""R29 to R35: the moves of the pair and the Doctor."""

import pytest

from tests.engine.kit import names, ranked
from tests.engine.ranked.kit import NINE

ELEVEN = f"{NINE} c4 c5"


@pytest.mark.parametrize("target", ["boss", "maniac", "c1", "journalist"])
def test_r29_the_sheriff_kills_anybody(target):
    assert ranked().night(f"sheriff shoot {target}").out == {target}


def test_r29_the_report_does_not_say_who_killed():
    attacks = ("sheriff shoot c1, boss kill c2", "boss kill c2 c1", "maniac kill c2, boss kill c1")
    first, *others = (ranked().night(moves).public_events for moves in attacks)
    assert others == [first, first]


def test_r29_there_is_no_crossfire():
    assert ranked().night("sheriff shoot thug, boss kill sheriff").out == {"thug", "sheriff"}


@pytest.mark.parametrize(
    ("pair", "said"),
    [
        ("c1 sheriff", "same"),
        ("boss thug", "same"),
        ("boss c1", "different"),
        ("c1 maniac", "different"),
        ("maniac thug", "different"),
    ],
)
def test_r30_he_alone_learns_whether_two_share_a_side_though_one_dies(pair, said):
    night = ranked().night(f"journalist compare {pair}, boss kill c1")
    assert (night.learned, night.told("sheriff")) == ({"journalist": {said}}, [])


def test_r30_any_two_others_may_be_compared():
    game = ranked("boss journalist c1 c2")
    game.day("c1 vote c2")
    assert game.offered("journalist", "compare") == {game.seat("boss"), game.seat("c1")}
    assert game.offered("journalist", "compare", game.seat("c1")) == {game.seat("boss")}


@pytest.mark.parametrize(("exposed", "also"), [(True, {"doctor": "doctor"}), (False, {})])
def test_r31_the_serum_shows_a_role_and_may_expose_the_doctor(exposed, also):
    night = ranked(NINE).night("doctor serum thug", doctor_exposed=exposed)
    assert night.revealed == {"thug": "thug", **also}


def test_r31_it_works_though_both_die():
    moves = "doctor serum girl, boss kill girl, maniac kill doctor"
    night = ranked(NINE).night(moves, doctor_exposed=True)
    assert night.revealed == {"girl": "girl", "doctor": "doctor"}


def test_r31_it_is_used_once_and_nothing_else_exposes_him():
    game = ranked()
    game.night("doctor serum c1")
    assert game.night("!doctor serum c2, doctor poison c2", doctor_exposed=True).revealed == {}


def test_r32_poison_silences_for_two_days_and_neither_blocks_nor_treats():
    game = ranked()
    night = game.night("doctor poison maniac, maniac kill c1")
    assert (night.out, night.silenced) == ({"c1"}, {"maniac"})
    assert [game.night().silenced for _ in range(2)] == [{"maniac"}, set()]
    assert game.night("doctor poison c2, boss kill c2").out == {"c2"}


@pytest.mark.parametrize("patient", ["doctor", "c1"])
def test_r33_the_treated_survive_every_attack_and_nobody_hears_of_it(patient):
    attacks = f"boss kill {patient}, maniac butcher {patient}, sheriff shoot {patient}"
    night = ranked().night(attacks, f"doctor heal {patient}")
    assert night.public_events == ranked().night().public_events
    assert night.told("doctor") == night.told(patient) == []


def test_r33_treatment_neither_prevents_nor_lifts_a_silence():
    game = ranked()
    assert game.night("doctor heal c1, boss scare c1, maniac torture c2").silenced == {"c1", "c2"}
    assert game.night("doctor heal c2").silenced == {"c2"}


def test_r33_there_is_no_limit_on_treating_one_player():
    game = ranked()
    for _ in range(3):
        assert game.night("doctor heal c1, boss kill c1").out == set()
        game.night()


@pytest.mark.parametrize(
    ("moves", "out"),
    [
        ("doctor heal_from mafia, boss kill c1 c2, maniac kill c3", "c3"),
        ("doctor heal_from mafia, thug kill doctor", ""),
        ("doctor heal_from mafia, boss kill c1, maniac butcher c1, sheriff shoot c1", ""),
        ("doctor heal_from mafia, boss kill_and_scare c1 c2, maniac kill c2", "c2"),
        ("doctor heal_from mafia, boss scare c1, maniac kill c1", "c1"),
        ("doctor heal_from mafia, boss kill c1, deputy kill c2, maniac kill c2", "c2"),
        ("doctor heal_from mafia, boss kill c1, girl block boss, maniac kill c1", "c1"),
        ("doctor heal_from mafia, boss kill girl, girl block c1, maniac butcher c1", "c1"),
        ("doctor heal_from maniac, maniac kill c1, boss kill c2", "c2"),
        ("doctor heal_from maniac, maniac butcher c1, thug block c1", "thug"),
        ("doctor heal_from maniac, maniac torture c1, boss kill c1", "c1"),
        ("doctor heal_from maniac, boss kill maniac", "maniac"),
        ("doctor heal_from sheriff, sheriff shoot boss, maniac kill c1", "c1"),
        (
            "doctor heal_from sheriff, sheriff shoot c1, journalist compare c1 c2, boss kill c1",
            "c1",
        ),
    ],
)
def test_r34_whom_healing_from_a_role_treats(moves, out):
    assert ranked().night(moves).out == names(out)


@pytest.mark.parametrize("role", ["mafia", "maniac", "sheriff"])
@pytest.mark.parametrize("day", ["c1 vote c2", "c1 vote maniac", "boss surrender, thug surrender"])
def test_r34_it_needs_eleven_players_with_the_mafia_and_the_maniac(role, day):
    game = ranked(ELEVEN if day == "c1 vote c2" else f"{ELEVEN} c6 c7 c8")
    assert not game.refuses(f"doctor heal_from {role}")
    game.day(day)
    assert game.refuses(f"doctor heal_from {role}")


def test_r34_the_living_are_counted_at_dusk():
    night = ranked(ELEVEN).night("maniac leave, doctor heal_from mafia, boss kill c1")
    assert night.out == {"maniac"}


@pytest.mark.parametrize("role", ["girl", "boss", "town", "c1", ""])
def test_r34_only_the_three_killers_may_be_named(role):
    assert ranked().reason(f"doctor heal_from {role}") == ("no_such_move" if role else "unfinished")


def test_r34_never_the_same_role_two_nights_running_even_in_vain():
    game = ranked()
    game.night("doctor heal_from mafia")
    game.night("!doctor heal_from mafia, doctor heal_from maniac")
    game.night("!doctor heal_from maniac, doctor heal_from mafia")


def test_r34_it_may_name_a_dead_sheriff():
    game = ranked()
    game.night("boss kill sheriff")
    assert not game.at_night().refuses("doctor heal_from sheriff")


def test_r34_it_stands_when_the_role_that_it_names_leaves():
    game = ranked()
    game.night("doctor heal_from sheriff, sheriff leave")
    game.night("!doctor heal_from sheriff")


def test_r35_heal_after_heal_is_refused_but_other_moves_at_him_are_not():
    game = ranked()
    game.night("doctor heal c1")
    game.night("!doctor heal c1, doctor poison c1")
    assert game.night("doctor heal c1, boss kill c1").out == set()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("doctor heal c1", "doctor heal_from maniac"),
        ("doctor heal_from mafia, boss kill c1", "doctor heal c1"),
        ("doctor heal_from mafia, boss kill c1", "doctor heal_from maniac"),
    ],
)
def test_r35_with_heal_from_the_second_treatment_silently_fails(first, second):
    game = ranked()
    game.night(first)
    night = game.night(second, "maniac kill c1")
    assert (night.out, night.told("doctor")) == ({"c1"}, [])


def test_r35_it_fails_for_that_player_only():
    game = ranked()
    game.night("doctor heal c1")
    assert game.night("doctor heal_from mafia, boss kill c1 c2").out == {"c1"}


def test_r35_heal_from_bans_only_those_it_treated():
    game = ranked()
    game.night("doctor heal_from mafia, boss kill_and_scare c1 c2")
    assert game.night("doctor heal c2, boss kill c2").out == set()


def test_r35_a_failed_treatment_is_none_for_the_night_after():
    game = ranked()
    game.night("doctor heal_from mafia, boss kill c1")
    game.night("doctor heal c1")
    assert game.night("!doctor heal c1, doctor heal_from mafia, boss kill c1").out == set()


def test_r35_among_three_the_ban_is_lifted():
    game = ranked("boss doctor c1 c2")
    game.night("doctor heal c1")
    game.night("!doctor heal c1")
    game.night("doctor heal c1")
    game.day("c1 vote c2")
    assert game.night("doctor heal c1, boss kill c1").out == set()


@pytest.mark.parametrize("first", ["heal c1", "heal_from mafia", "serum c1"])
def test_g4_the_doctor_makes_one_move_a_night(first):
    game = ranked().send(f"doctor {first}, doctor poison c2")
    assert game.view("doctor").moves == (("poison", game.seat("c2")),)
