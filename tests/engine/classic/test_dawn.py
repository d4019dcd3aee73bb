"""The table "What is told at dawn": each listener hears this, and nothing more."""

import pytest

from tests.engine.kit import classic

CAST = "don m1 m2 cop doctor maniac woodman foundling hobo snitch c1 c2 c3 c4"
WITH_CHEMIST = CAST.replace("maniac", "chemist")
QUIET = "nobody_died"


def after(before, moves, cast=CAST):
    game = classic(cast)
    if before:
        game.night(before)
    return game.night(moves)


@pytest.mark.parametrize(
    ("moves", "heard"),
    [
        ("", QUIET),
        ("don kill c1, maniac kill c2", "killed killed"),
        ("cop shoot m1", "killed"),
        ("doctor heal c1", f"{QUIET} doctor_idle"),
        ("doctor heal c1, don kill c1", f"{QUIET} doctor_saved"),
        ("doctor heal c1, don kill c2", "killed doctor_idle"),
        ("doctor heal c1, don kill c1, maniac kill c1", f"{QUIET} doctor_saved_from_both"),
        ("doctor heal c1, don kill c1, woodman block doctor", "killed"),
        ("doctor heal m1, cop shoot m1", f"{QUIET} doctor_saved cop_missed"),
        ("doctor heal m1, cop shoot m1, maniac kill m1", f"{QUIET} doctor_saved cop_missed"),
        ("doctor heal woodman, don kill woodman", f"{QUIET} doctor_idle"),
        ("doctor heal foundling, don kill foundling", f"{QUIET} doctor_idle foundling_to_mafia"),
        (
            "doctor heal foundling, don kill foundling, maniac kill foundling",
            f"{QUIET} doctor_saved_from_both",
        ),
        ("cop shoot c1", f"{QUIET} cop_missed"),
        ("cop shoot m1, don hide m1", f"{QUIET} cop_missed"),
        ("cop shoot woodman", f"{QUIET} cop_missed"),
        ("cop shoot hobo", f"{QUIET} cop_missed"),
        ("cop shoot c1, woodman block cop", QUIET),
        ("cop shoot c1, don kill c1", QUIET),
        ("cop shoot c1, maniac kill c1", QUIET),
        ("cop shoot woodman, maniac kill woodman", f"{QUIET} cop_and_maniac_missed"),
        ("cop shoot woodman, don kill woodman", f"{QUIET} cop_missed"),
        ("don kill woodman, maniac kill hobo", QUIET),
    ],
)
def test_dawn_the_town_hears_this_and_no_survivors_name(moves, heard):
    night = after("", moves)
    assert (sorted(night.heard), night.named) == (sorted(heard.split()), night.out)


@pytest.mark.parametrize("target", ["c1", "maniac"])
def test_dawn_the_town_hears_that_the_woodman_missed(target):
    night = after("cop shoot woodman", f"woodman wield cop {target}")
    assert night.heard == [QUIET, "woodman_missed"]


def test_dawn_the_town_hears_who_is_poisoned_and_who_is_cured():
    night = after("chemist kill c1", "doctor heal c1, chemist kill c2", WITH_CHEMIST)
    assert (night.about("cured"), night.about("poisoned")) == ({"c1"}, {"c2"})
    assert ("doctor_saved" in night.heard, night.told("doctor")) == (True, ["patient_saved"])


def test_dawn_nobody_is_called_cured_who_dies():
    moves = "cop shoot foundling, don kill foundling"
    assert after("chemist kill foundling", moves, WITH_CHEMIST).heard == ["killed"]


@pytest.mark.parametrize(
    ("before", "moves", "stole"),
    [
        *(
            ("", f"thief steal {name}", True)
            for name in ("cop", "maniac", "doctor", "don", "woodman", "lawyer", "bouncer")
        ),
        ("", "thief steal keymaster", True),
        ("", "thief steal m1, don hide m1", True),
        *(("", f"thief steal {name}", False) for name in ("m1", "c1", "hobo", "snitch")),
        ("", "thief steal foundling", False),
        ("", "thief steal cop, woodman block thief", False),
        ("cop shoot woodman", "thief steal cop", False),
        ("cop shoot woodman", "thief steal maniac", True),
        ("don kill woodman", "thief steal don", False),
        ("maniac kill woodman", "thief steal maniac", False),
        ("thief steal cop", "", False),
    ],
)
def test_dawn_c21_the_town_hears_only_whether_the_thief_stole(before, moves, stole):
    night = after(before, moves, f"{CAST} thief lawyer bouncer keymaster")
    assert (night.heard, night.named) == (
        [QUIET, "thief_stole" if stole else "thief_failed"],
        set(),
    )


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        ("cop shoot m1", "you_killed"),
        ("cop shoot maniac, don kill maniac", "you_killed"),
        ("cop shoot c1, maniac kill c1", "you_saved"),
        ("cop shoot c1, don kill c1", "you_checked"),
        ("cop shoot c1, don kill c2, maniac kill c3", "you_missed"),
        ("cop shoot foundling", "you_missed"),
        ("cop shoot m1, don hide m1", "you_missed"),
        ("cop shoot m1, doctor heal m1", "you_missed"),
        ("cop shoot woodman, don kill woodman", "you_missed"),
        ("cop shoot woodman", "weapon_lost"),
        ("cop shoot hobo", "claim_gained"),
    ],
)
def test_dawn_the_cop_is_told(moves, told):
    assert after("", moves).told("cop") == [told]


def test_dawn_the_cop_learns_nothing_of_a_shot_that_the_bonus_stopped():
    night = classic(bonus=("c1", 1)).night("cop shoot c1, don kill c1, maniac kill c1")
    assert night.told("cop") == ["you_missed"]
    assert night.told("don") == night.told("maniac") == ["target_lives"]


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        ("", ""),
        ("m1 kill c1", "you_killed"),
        ("m1 kill c1, cop shoot c1", "cop_saved_target"),
        ("m1 kill c1, doctor heal c1", "target_lives"),
        ("m1 kill cop, cop shoot m1", "cop_unmasked"),
        ("m1 kill cop, cop shoot don", "you_killed"),
        ("m1 kill woodman", "weapon_lost"),
        ("m1 kill woodman, cop shoot woodman", "target_lives"),
        ("m1 kill foundling", "foundling_joined"),
        ("m1 kill foundling, cop shoot foundling", "you_killed"),
        ("m1 kill foundling, cop shoot foundling, doctor heal foundling", "target_lives"),
        ("m1 kill snitch", "snitch_found foundling_named"),
        ("m1 kill hobo", "claim_to_partner"),
        ("m1 kill hobo, cop shoot don", "target_lives"),
        ("m1 kill c1, woodman block don", ""),
        ("m1 hide m2, cop shoot m2", ""),
    ],
)
def test_dawn_the_mafia_are_told(moves, told):
    night = after("", moves)
    assert night.told("m1") == night.told("m2") == told.split()


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        ("maniac kill c1", "you_killed"),
        ("maniac kill c1, cop shoot c1", "you_wounded"),
        ("maniac kill foundling, cop shoot foundling", "you_wounded"),
        ("maniac kill c1, doctor heal c1", "target_lives"),
        ("maniac kill m1, don hide m1", "target_lives"),
        ("maniac kill woodman, cop shoot woodman", "target_lives"),
        ("maniac kill woodman", "weapon_lost"),
        ("maniac kill hobo", "claim_gained"),
    ],
)
def test_dawn_the_maniac_is_told(moves, told):
    assert after("", moves).told("maniac") == [told]


def test_dawn_the_chemist_is_told_that_he_poisoned():
    assert after("", "chemist kill c1", WITH_CHEMIST).told("chemist") == ["you_poisoned"]


def test_dawn_the_mafia_hear_only_that_a_poisoned_foundling_lives():
    night = after("", "chemist kill foundling, don kill foundling", WITH_CHEMIST)
    assert (night.told("don"), night.told("chemist")) == (["target_lives"], ["you_poisoned"])


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        ("doctor heal c1", "patient_well"),
        ("doctor heal c1, cop shoot c1", "patient_well"),
        ("doctor heal c1, maniac kill c1", "patient_saved"),
        ("doctor heal m1, cop shoot m1", "patient_saved"),
        ("doctor heal m1, cop shoot m1, don hide m1", "patient_well"),
        ("doctor heal foundling, cop shoot foundling", "patient_well"),
        ("doctor heal hobo, don kill hobo", "patient_well"),
    ],
)
def test_dawn_the_doctor_is_told_whether_the_patient_was_in_danger(moves, told):
    game = classic(CAST)
    assert (game.night(moves).told("doctor"), game.knows("doctor")) == ([told], {})


@pytest.mark.parametrize(
    ("before", "moves", "told"),
    [
        ("", "cop shoot woodman", "took_cop"),
        ("", "don kill woodman, maniac kill woodman", "took_mafia took_maniac"),
        ("", "cop shoot woodman, maniac kill woodman", ""),
        ("cop shoot woodman", "woodman wield cop m1", "you_killed"),
        ("cop shoot woodman", "woodman wield cop maniac", "you_missed"),
        ("cop shoot woodman", "woodman wield cop c1, don kill c1", "you_checked"),
        ("cop shoot woodman", "woodman wield cop c1, maniac kill c1", "you_saved"),
        ("don kill woodman", "woodman wield mafia m1", "target_lives"),
        ("don kill woodman", "don leave, woodman wield mafia cop, cop shoot woodman", "you_killed"),
        ("don kill woodman", "woodman wield mafia c1, cop shoot c1", "cop_saved_target"),
        ("don kill woodman", "woodman wield mafia foundling", "you_recruited"),
        ("don kill woodman", "woodman wield mafia hobo", "claim_to_owner"),
        ("maniac kill woodman", "woodman wield maniac c1, cop shoot c1", "you_wounded"),
    ],
)
def test_dawn_the_woodman_is_told(before, moves, told):
    assert after(before, moves).told("woodman") == told.split()


def test_dawn_the_owner_is_not_told_what_the_woodman_did_with_his_weapon():
    assert after("don kill woodman", "woodman wield mafia c1").told("don") == []


@pytest.mark.parametrize("target", ["m1", "don"])
def test_dawn_c32_the_mafia_learn_nothing_from_the_duel(target):
    night = after("cop shoot woodman", f"woodman wield cop {target}, don kill woodman")
    assert night.told("m2") == ["target_lives"]


def test_dawn_c32_an_outdrawn_woodman_hears_only_that_the_cop_lives():
    moves = "woodman wield mafia cop, cop shoot woodman"
    night = after("don kill woodman, maniac kill don", moves)
    assert (night.told("woodman"), night.told("cop")) == (["target_lives"], ["you_killed"])


def test_dawn_the_hobo_is_told_that_his_vote_is_claimed_but_not_by_whom():
    by_one, by_two = after("", "cop shoot hobo"), after("", "don kill hobo, maniac kill hobo")
    assert by_one.private_events("hobo") == by_two.private_events("hobo")
    assert by_one.told("hobo") == ["your_vote_is_claimed"]


def test_dawn_the_hobo_hears_nothing_of_an_attacker_who_died():
    assert after("", "maniac kill hobo, cop shoot maniac").told("hobo") == []


@pytest.mark.parametrize("picker", ["lawyer", "bouncer", "keymaster"])
def test_dawn_a_robbed_picker_is_told_that_he_has_no_pick(picker):
    assert classic().night(f"thief steal {picker}").told(picker) == ["no_pick_today"]


@pytest.mark.parametrize("rescue", ["doctor heal c1", "cop shoot c1"])
def test_dawn_a_survivor_is_not_told_of_the_attack(rescue):
    assert after("", f"don kill c1, maniac kill c1, {rescue}").told("c1") == []


def test_dawn_the_mafia_hear_nothing_of_another_attackers_claim():
    assert after("", "cop shoot hobo, maniac kill hobo").told("m1") == []


def test_dawn_the_order_of_the_report_says_nothing_about_seats():
    moves = "don kill foundling, thief steal cop"
    casts = (f"thief {CAST}", f"{CAST} thief")
    assert after("", moves, casts[0]).heard == after("", moves, casts[1]).heard
