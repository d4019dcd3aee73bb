"""C19 and C23 to C27: crossfire, healing and the Bonus, and who dies."""

import pytest

from tests.engine.kit import WITH_CHEMIST, classic, names


@pytest.mark.parametrize("patient", ["doctor", "c1", "don"])
def test_c19_the_doctor_heals_each_player_at_most_twice(patient):
    game = classic()
    game.night(f"doctor heal {patient}")
    assert game.night(f"doctor heal {patient}, maniac kill {patient}").out == set()
    game.night()
    game.night(f"!doctor heal {patient}, doctor heal c2")


@pytest.mark.parametrize(
    ("moves", "out", "unmasked"),
    [
        ("cop shoot m1", "m1", True),
        ("cop shoot m1, doctor heal cop", "m1", True),
        ("cop shoot m1, doctor heal m1", "cop", False),
        ("cop shoot m1, don hide m1", "", True),
        ("cop shoot m1, don hide m1, doctor heal m1", "", True),
        ("cop shoot m1, don hide m1, thief steal m1", "m1", True),
        ("cop shoot m1, don hide m1, thief steal m1, doctor heal m1", "cop", False),
        ("cop shoot m1, don hide m2", "m1", True),
        ("cop shoot don", "cop don", False),
        ("cop shoot don, doctor heal don", "cop", False),
        ("cop shoot don, don hide don", "cop", False),
        ("cop shoot don, don hide don, thief steal don", "cop don", False),
        ("cop shoot don, doctor heal cop", "don", False),
        ("cop shoot don, don hide don, doctor heal cop", "", False),
        ("cop shoot m1, maniac kill cop", "cop m1", True),
        ("cop shoot m1, maniac kill cop, doctor heal cop", "m1", True),
        ("cop shoot m1, doctor heal m1, thief steal doctor", "m1", True),
        ("cop shoot m1, woodman block don", "m1", False),
        ("cop shoot m1, thief steal cop", "cop", False),
        ("cop shoot maniac", "cop maniac", False),
        ("cop shoot foundling", "cop", False),
        ("cop shoot c1", "cop", False),
    ],
)
def test_c23_when_the_mafia_shoot_the_cop(moves, out, unmasked):
    night = classic().night("don kill cop", moves)
    assert night.out == names(out)
    assert night.who_learned("cop=cop") == (names("don m1 m2") if unmasked else set())


def test_c23_without_a_don_the_cop_outdraws_even_the_shooter():
    game = classic()
    game.day("c1 vote don")
    assert game.night("m1 kill cop, cop shoot m1").out == {"m1"}


def test_c23_a_foundling_who_became_the_don_duels_as_the_don():
    game = classic()
    game.day("c1 vote don")
    game.night("m1 kill foundling")
    assert game.night("m1 kill cop, cop shoot foundling").out == {"cop", "foundling"}


def test_c23_the_mafia_remember_the_cop():
    game = classic()
    game.night("don kill cop, cop shoot m1")
    assert game.knows("m2")["cop"] == "cop"


@pytest.mark.parametrize(
    ("moves", "out"),
    [
        ("cop shoot maniac, maniac kill cop", "cop maniac"),
        ("don kill maniac, maniac kill don", "don maniac"),
        ("don kill maniac, maniac kill m1", "m1 maniac"),
        ("cop shoot maniac, maniac kill cop, doctor heal maniac", "cop"),
    ],
)
def test_c24_attacks_between_the_maniac_and_the_others_both_land(moves, out):
    assert classic().night(moves).out == names(out)


@pytest.mark.parametrize(
    ("moves", "out"),
    [
        ("don kill c1, maniac kill c2", "c1 c2"),
        ("don kill c1, maniac kill c1", "c1"),
        ("cop shoot don", "don"),
        ("cop shoot maniac", "maniac"),
        ("cop shoot doctor", ""),
        ("cop shoot c1, don kill c1, maniac kill c1", ""),
        ("cop shoot snitch, don kill snitch, don refuse_deal", ""),
        ("cop shoot c1, don kill c2", "c2"),
        ("cop shoot m1, maniac kill m1", "m1"),
        ("cop shoot maniac, don kill maniac", "maniac"),
    ],
)
def test_c25_whom_each_weapon_kills(moves, out):
    assert classic().night(moves).out == names(out)


def test_c25_the_cop_kills_the_chemist():
    assert classic(WITH_CHEMIST).night("cop shoot chemist").out == {"chemist"}


@pytest.mark.parametrize(
    "moves",
    [
        "doctor heal c1, don kill c1, maniac kill c1",
        "doctor heal m1, cop shoot m1, maniac kill m1",
        "doctor heal maniac, cop shoot maniac, don kill maniac",
    ],
)
def test_c26_the_healed_survive_however_many_attack(moves):
    assert classic().night(moves).out == set()


def test_c26_healing_lasts_one_night():
    game = classic()
    game.night("doctor heal c1")
    assert game.night("don kill c1").out == {"c1"}


@pytest.mark.parametrize(
    ("holder", "moves", "out", "spent"),
    [
        ("c1", "don kill c1", "", True),
        ("c1", "maniac kill c1", "", True),
        ("c1", "don kill c1, maniac kill c1", "", True),
        ("c1", "don kill c1, maniac kill c2", "c2", True),
        ("c1", "don kill c1, doctor heal c1", "", True),
        ("c1", "don kill c1, cop shoot c1", "", True),
        ("c1", "cop shoot c1", "", False),
        ("c1", "don kill c1, woodman block don", "", False),
        ("c1", "maniac kill c1, thief steal maniac", "", False),
        ("c1", "don kill c2, m1 kill c1", "c2", False),
        ("m1", "cop shoot m1", "m1", False),
        ("m1", "cop shoot m1, maniac kill m1", "m1", True),
        ("m1", "don hide m1, maniac kill m1", "", True),
        ("maniac", "cop shoot maniac, don kill maniac", "maniac", True),
        ("cop", "don kill cop, cop shoot don", "don", True),
        ("cop", "don kill cop, cop shoot m1", "m1", True),
        ("cop", "don kill cop, cop shoot m1, doctor heal m1", "", True),
        ("snitch", "don kill snitch", "", True),
        ("foundling", "don kill foundling, maniac kill foundling", "", True),
    ],
)
def test_c27_the_bonus_by_night(holder, moves, out, spent):
    night = classic(bonus=(holder, 1)).night(moves)
    assert (night.out, night.news) == (names(out), {f"bonus:{holder}"} if spent else set())
    assert all(codes == {"stopped"} for codes in night.learned.values())


@pytest.mark.parametrize(("nights_before", "out"), [(0, {"c1"}), (1, set()), (2, {"c1"})])
def test_c27_it_works_on_its_own_night_only(nights_before, out):
    game = classic(bonus=("c1", 2))
    for _ in range(nights_before):
        game.night()
    assert game.night("don kill c1").out == out


def test_c27_the_cop_alone_reaches_a_foundling_with_the_bonus():
    night = classic(bonus=("foundling", 1)).night("don kill foundling, cop shoot foundling")
    assert night.became == {"foundling": "civilian"}
    assert night.news == {"bonus:foundling", "foundling_to_town"}


def test_c27_the_deal_is_left_for_another_night():
    game = classic(bonus=("snitch", 1))
    game.night("don kill snitch")
    assert game.night("don kill snitch").learned["don"] == {"foundling=foundling"}


def test_c27_only_the_cop_gets_a_claim_on_a_hobo_with_the_bonus():
    game = classic(bonus=("hobo", 1))
    game.night("don kill hobo, maniac kill hobo, cop shoot hobo")
    game.day("!don command c1, !maniac command c1, cop command c1")


def test_c27_a_woodman_with_the_bonus_takes_only_the_cops_gun():
    game = classic(bonus=("woodman", 1))
    assert game.night("don kill woodman, cop shoot woodman").news == {"bonus:woodman"}
    night = game.night("!woodman wield mafia c2, don kill c1, woodman wield cop m1")
    assert night.out == {"c1", "m1"}


@pytest.mark.parametrize("holder", ["c1", "m1"])
def test_c27_it_stops_a_taken_weapon(holder):
    game = classic(bonus=(holder, 2))
    game.night("don kill woodman")
    night = game.night(f"woodman wield mafia {holder}")
    assert (night.out, night.news) == (set(), {f"bonus:{holder}"})


def test_c27_it_stops_the_chemists_blow():
    night = classic(WITH_CHEMIST, bonus=("c1", 1)).night("chemist kill c1")
    assert (night.poisoned, night.news) == (set(), {"bonus:c1"})
