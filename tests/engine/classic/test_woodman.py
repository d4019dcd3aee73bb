"""C30 to C32: the weapons that the Woodman takes."""

import pytest

from tests.engine.kit import CLASSIC, WITH_CHEMIST, classic, names

ATTACKS = {"cop": "cop shoot", "mafia": "don kill", "maniac": "maniac kill"}


def armed(*weapons, cast=CLASSIC, bonus=None):
    """A game in which the Woodman took these weapons on night 1."""
    game = classic(cast, bonus=bonus)
    assert game.night(*(f"{ATTACKS[weapon]} woodman" for weapon in weapons)).out == set()
    return game


@pytest.mark.parametrize(("weapon", "target"), [("cop", "m1"), ("mafia", "c1"), ("maniac", "c1")])
def test_c30_he_alone_uses_a_taken_weapon_on_the_next_night(weapon, target):
    night = armed(weapon).night(f"!{ATTACKS[weapon]} c2, woodman wield {weapon} {target}")
    assert night.out == {target}


@pytest.mark.parametrize(("weapon", "target"), [("cop", "m1"), ("mafia", "c1"), ("maniac", "c1")])
def test_c30_used_or_not_it_returns_after_that_night(weapon, target):
    game = armed(weapon)
    game.night()
    assert game.night(f"!woodman wield {weapon} c2, {ATTACKS[weapon]} {target}").out == {target}


def test_c30_he_wields_nothing_that_he_has_not_taken():
    classic().night("maniac kill woodman, !woodman wield maniac c1")
    game = armed("maniac").at_night().send("!woodman wield cop m1, !woodman wield mafia c1")
    assert game.reason("woodman wield c1") == "no_such_move"


def test_c30_he_does_not_wield_by_day_or_at_himself():
    game = armed("maniac")
    game.day("!woodman wield maniac c1")
    game.night("!woodman wield maniac woodman, !c1 wield maniac c2")


def test_c30_he_takes_a_weapon_though_healed():
    game = classic()
    game.night("maniac kill woodman, doctor heal woodman")
    assert game.night("woodman wield maniac c1").out == {"c1"}


def test_c30_he_uses_each_weapon_once_besides_his_block():
    night = armed("mafia", "maniac").night(
        "woodman wield mafia c3, woodman wield mafia c1, woodman wield maniac c2",
        "woodman block doctor, doctor heal c1",
    )
    assert night.out == {"c1", "c2"}


def test_c30_a_pass_lays_everything_down():
    game = armed("mafia", "maniac")
    moves = "woodman wield mafia c1, woodman wield maniac c2, woodman block cop, woodman pass"
    assert game.night(moves, "cop shoot m1").out == {"m1"}


def test_c30_he_keeps_it_when_its_owner_has_left():
    game = armed("maniac")
    game.day("c1 vote maniac")
    assert game.night("woodman wield maniac c1").out == {"c1"}


def test_c30_he_takes_it_from_an_owner_who_dies_that_night():
    game = classic()
    game.night("maniac kill woodman, cop shoot maniac")
    assert game.night("woodman wield maniac c1").out == {"c1"}


def test_c30_a_theft_from_him_stops_every_weapon():
    game = armed("mafia", "maniac")
    night = game.night("woodman wield mafia c1, woodman wield maniac c2, thief steal woodman")
    assert (night.out, night.learned) == (set(), {"woodman": {"stopped"}})
    assert game.night("!woodman wield mafia c1, don kill c3").out == {"c3"}


def test_c30_his_own_block_on_the_owner_does_not_stop_it():
    assert armed("mafia").night("woodman wield mafia c1, woodman block don").out == {"c1"}


@pytest.mark.parametrize("departure", ["c1 vote woodman", "woodman leave"])
def test_c30_the_owner_has_no_attack_even_if_the_woodman_has_left(departure):
    game = armed("mafia")
    game.day(departure)
    game.night("!don kill c1, !m1 kill c1")
    assert game.night("don kill c1").out == {"c1"}


def test_c30_the_disarmed_mafia_keep_the_basement_and_may_refuse_deals():
    assert armed("mafia").night("don hide m1, don refuse_deal, cop shoot m1").out == set()


@pytest.mark.parametrize("others", [["maniac"], ["mafia"], ["mafia", "maniac"]])
def test_c30_with_the_cops_gun_all_miss_and_he_takes_none(others):
    night = armed("cop", *others).night(
        *(f"!woodman wield {weapon} c3" for weapon in ATTACKS),
        "cop shoot m1, don kill c1, maniac kill c2",
    )
    assert night.out == {"m1", "c1", "c2"}


def test_c30_a_cancelled_attack_is_not_taken_and_deflects_nothing():
    game = classic()
    game.night("cop shoot woodman, woodman block cop, maniac kill woodman")
    assert game.night("cop shoot m1, woodman wield maniac c1").out == {"m1", "c1"}


def test_c30_he_takes_a_new_weapon_while_he_wields_another():
    game = armed("cop")
    assert game.night("woodman wield cop m1, maniac kill woodman").out == {"m1"}
    assert game.night("!woodman wield cop m2, woodman wield maniac c1").out == {"c1"}


def test_c30_the_doctor_and_the_thief_lose_nothing_to_him():
    game = classic()
    game.night("doctor heal woodman, thief steal woodman")
    assert "wield" not in game.at_night().offered("woodman")
    assert (
        game.night("doctor heal c1, don kill c1, thief steal maniac, maniac kill c2").out == set()
    )


@pytest.mark.parametrize(
    ("moves", "out"),
    [
        ("woodman wield cop don", "don"),
        ("woodman wield cop c1", ""),
        ("woodman wield cop c1, don kill c1, maniac kill c1", ""),
        ("woodman wield cop cop, don kill cop", ""),
        ("woodman wield cop m1, don hide m1", ""),
        ("woodman wield cop m1, doctor heal m1", ""),
        ("woodman wield cop maniac", ""),
        ("woodman wield cop maniac, don kill maniac", "maniac"),
        ("woodman wield cop m1, don kill cop", "m1 cop"),
        ("woodman wield cop foundling, don kill foundling", "foundling"),
    ],
)
def test_c31_the_cops_gun_in_his_hands(moves, out):
    night = armed("cop").night(moves)
    assert (night.out, night.learned) == (names(out), {})


def test_c31_with_the_cops_gun_he_finds_the_foundling():
    assert armed("cop").night("woodman wield cop foundling").became == {"foundling": "civilian"}


@pytest.mark.parametrize(
    ("moves", "out"),
    [
        ("woodman wield mafia m1", ""),
        ("woodman wield mafia don", ""),
        ("woodman wield mafia m1, cop shoot m1", "m1"),
        ("woodman wield mafia c1, cop shoot c1", ""),
        ("woodman wield mafia c1, doctor heal c1", ""),
        ("woodman wield mafia snitch", "snitch"),
        ("woodman wield mafia maniac", "maniac"),
        ("woodman wield mafia maniac, cop shoot maniac", ""),
        ("woodman wield mafia c1, cop shoot maniac", "c1 maniac"),
        ("woodman wield mafia cop, cop shoot m1", "cop m1"),
        ("woodman wield mafia cop, cop shoot m1, don hide m1", "cop"),
        ("woodman wield mafia cop", "cop"),
        ("woodman wield mafia foundling, cop shoot foundling", "foundling"),
    ],
)
def test_c31_the_mafias_gun_in_his_hands(moves, out):
    night = armed("mafia").night(moves)
    assert (night.out, night.learned) == (names(out), {})


@pytest.mark.parametrize(
    ("moves", "out"),
    [
        ("woodman wield maniac maniac", "maniac"),
        ("woodman wield maniac don", "don"),
        ("woodman wield maniac m1, don hide m1", ""),
        ("woodman wield maniac c1, cop shoot c1", ""),
        ("woodman wield maniac foundling", "foundling"),
        ("woodman wield maniac foundling, woodman wield mafia foundling", "foundling"),
        ("woodman wield maniac maniac, woodman wield mafia maniac, cop shoot maniac", "maniac"),
        ("woodman wield maniac cop, cop shoot woodman", "cop"),
    ],
)
def test_c31_the_knife_in_his_hands(moves, out):
    assert armed("mafia", "maniac").night(moves).out == names(out)


@pytest.mark.parametrize("target", ["c1", "chemist"])
def test_c31_the_chemists_weapon_poisons_in_his_hands(target):
    game = classic(WITH_CHEMIST)
    game.night("chemist kill woodman")
    night = game.night(f"!chemist kill c2, woodman wield maniac {target}")
    assert (night.out, night.poisoned) == (set(), {target})
    assert game.night().out == {target}


def test_c31_a_chemist_spared_by_both_guns_is_still_poisoned():
    game = classic(WITH_CHEMIST)
    game.night("chemist kill woodman, don kill woodman")
    night = game.night(
        "woodman wield maniac chemist, woodman wield mafia chemist, cop shoot chemist"
    )
    assert (night.out, night.poisoned) == (set(), {"chemist"})


def test_c31_the_cops_gun_does_not_cure_the_chemist():
    game = classic(WITH_CHEMIST)
    game.night("chemist kill woodman")
    game.night("woodman wield maniac chemist, cop shoot woodman")
    assert game.night("woodman wield cop chemist").out == {"chemist"}


@pytest.mark.parametrize(
    ("moves", "out"),
    [
        ("woodman wield cop m1", "m1"),
        ("woodman wield cop m1, doctor heal m1", "cop"),
        ("woodman wield cop m1, don hide m1", ""),
        ("woodman wield cop m1, don hide m1, doctor heal m1", ""),
        ("woodman wield cop m1, don hide m1, thief steal m1", "m1"),
        ("woodman wield cop don", "don cop"),
        ("woodman wield cop don, don hide don", "cop"),
        ("woodman wield cop don, doctor heal don", "cop"),
        ("woodman wield cop don, doctor heal cop", "don"),
        ("woodman wield cop don, doctor heal woodman", "don cop"),
    ],
)
def test_c32_with_the_cops_gun_against_the_mafia(moves, out):
    game = armed("cop")
    night = game.night("don kill woodman", moves)
    assert (night.out, night.learned) == (names(out), {})
    assert game.night("!woodman wield mafia c2, m2 kill c1").out == {"c1"}


def test_c32_with_no_cop_alive_the_shot_lands_on_nobody():
    game = armed("cop")
    game.day("c1 vote cop")
    assert game.night("woodman wield cop don, don kill woodman").out == {"don"}
    game.night("!woodman wield mafia c2, m1 kill c2")


@pytest.mark.parametrize(
    ("target", "out", "news"), [("don", {"don"}, {"bonus:cop"}), ("m1", {"m1"}, set())]
)
def test_c32_the_cops_bonus_is_spent_only_on_a_shot_that_hits(target, out, news):
    night = armed("cop", bonus=("cop", 2)).night(f"woodman wield cop {target}, don kill woodman")
    assert (night.out, night.news) == (out, news)


def test_c32_the_cops_bonus_comes_before_his_healing():
    game = armed("cop", bonus=("cop", 2))
    assert game.night("woodman wield cop don, don kill woodman, doctor heal cop").news == {
        "bonus:cop"
    }


def test_c32_the_cops_bonus_stops_the_turned_shot_and_the_knife_together():
    game = armed("cop", bonus=("cop", 2))
    night = game.night("woodman wield cop don, don kill woodman, maniac kill cop")
    assert (night.out, night.news) == ({"don"}, {"bonus:cop"})


def test_c32_the_woodmans_bonus_prevents_the_first_duel():
    night = armed("cop", bonus=("woodman", 2)).night("woodman wield cop don, don kill woodman")
    assert (night.out, night.news) == ({"don"}, {"bonus:woodman"})


@pytest.mark.parametrize(
    "moves", ["woodman wield cop c1", "woodman wield cop don, thief steal woodman", ""]
)
def test_c32_with_no_duel_he_takes_the_mafias_gun(moves):
    game = armed("cop")
    assert game.night("don kill woodman", moves).out == set()
    assert game.night("woodman wield mafia c2").out == {"c2"}


def test_c32_in_the_first_duel_he_still_takes_the_knife():
    game = armed("cop")
    game.night("woodman wield cop m1, don kill woodman, maniac kill woodman")
    assert game.night("!woodman wield mafia c1, woodman wield maniac c2").out == {"c2"}


@pytest.mark.parametrize(
    ("day", "moves", "out"),
    [
        ("", "", "woodman cop"),
        ("", "doctor heal woodman", "cop"),
        ("", "doctor heal cop", "woodman"),
        ("", "maniac kill don", "woodman cop don"),
        ("", "don leave", "woodman cop don"),
        ("", "maniac kill woodman", "woodman cop"),
        ("", "woodman block cop", "cop"),
        ("", "thief steal woodman", ""),
        ("c1 vote don", "", "woodman"),
        ("c1 vote don", "doctor heal woodman", "cop"),
        ("c1 vote don", "maniac kill cop", "woodman cop"),
    ],
)
def test_c32_with_the_mafias_gun_against_the_cop(day, moves, out):
    game = armed("mafia")
    game.day(day)
    night = game.night("woodman wield mafia cop, cop shoot woodman", moves)
    assert (night.out, night.who_learned("cop=cop")) == (names(out), set())


def test_c32_in_the_second_duel_he_takes_neither_the_gun_nor_the_knife():
    game = armed("mafia")
    game.night(
        "woodman wield mafia cop, cop shoot woodman, doctor heal woodman, maniac kill woodman"
    )
    game.night("!woodman wield cop m1, !woodman wield maniac c1, maniac kill c1")


def test_c32_the_cops_bonus_prevents_the_second_duel():
    game = armed("mafia", bonus=("cop", 2))
    night = game.night("woodman wield mafia cop, cop shoot woodman")
    assert (night.out, night.news) == (set(), {"bonus:cop"})
    assert game.night("woodman wield cop m1").out == {"m1"}


def test_c32_the_woodmans_bonus_does_not_stop_the_cops_gun():
    night = armed("mafia", bonus=("woodman", 2)).night("woodman wield mafia cop, cop shoot woodman")
    assert (night.out, night.news) == ({"woodman", "cop"}, set())


@pytest.mark.parametrize(
    ("owner", "attack"), [("don", "kill"), ("maniac", "kill"), ("cop", "shoot")]
)
def test_c30_the_owner_is_reminded_of_his_lost_weapon_until_he_has_it_back(owner, attack):
    game = classic()
    game.night(f"{owner} {attack} woodman")
    assert "unarmed" in {supply.kind for supply in game.at_night().view(owner).supplies}
    game.end()
    assert "unarmed" not in {supply.kind for supply in game.view(owner).supplies}
