"""C17 to C29: orders, blocks, thefts, crossfire, and who dies."""

import pytest

from tests.engine.kit import CLASSIC, WITH_CHEMIST, classic, names

BIG_MAFIA = f"{CLASSIC} m3 m4"


@pytest.mark.parametrize(
    ("orders", "victim"),
    [
        ("m1 kill c2, m2 kill c2, don kill c1", "c1"),
        ("m1 kill c1, m2 kill c2, m3 kill c2", "c2"),
        ("m2 kill c1, m1 kill c2", "c2"),
        ("m2 kill c1, m3 kill c1, m4 kill c2, m1 kill c2", "c2"),
        ("don pass, m2 kill c1", "c1"),
        ("don kill c2, m2 kill c1, don pass", "c1"),
        ("don hide m1, m2 kill c1", "c1"),
        ("m1 kill c1, m1 kill c1, m2 kill c2, m3 kill c2", "c2"),
    ],
)
def test_c17_which_kill_counts(orders, victim):
    assert classic(BIG_MAFIA).night(orders).out == {victim}


def test_c17_the_don_decides_from_any_seat():
    assert classic("m1 m2 c1 c2 c3 c4 don").night("m1 kill c1, don kill c2").out == {"c2"}


@pytest.mark.parametrize(
    "orders",
    [
        "don hide m1, m2 hide m2, m3 hide m2",
        "m1 hide m2, m2 hide m1, m3 hide m1",
        "m3 hide m2, m2 hide m1",
        "don pass, m2 hide m1",
    ],
)
def test_c17_the_basement_is_ordered_in_the_same_way(orders):
    assert classic(BIG_MAFIA).night(orders, "cop shoot m1, maniac kill m2").out == {"m2"}


def test_c17_the_living_don_is_the_shooter_whoever_ordered():
    game = classic()
    game.night("m1 kill hobo")
    assert game.day("!m1 command c1, don command c2").out == {"c2"}


def test_c17_else_the_lowest_seat_that_ordered_the_target_shoots():
    game = classic(BIG_MAFIA)
    game.day("c1 vote don")
    game.night("m3 kill hobo, m2 kill hobo, m1 kill c2")
    assert game.day("!m1 command c3, !m3 command c3, m2 command c4").out == {"c4"}


def test_c17_a_don_who_quits_in_the_night_is_not_the_shooter():
    night = classic().night("don leave, m1 kill snitch, m1 refuse_deal")
    assert night.out == {"don", "snitch"}


@pytest.mark.parametrize("member", ["don", "m1"])
def test_c18_the_basement_stops_the_cop_and_the_maniac_and_he_still_shoots(member):
    moves = f"{member} hide {member}, {member} kill c1, cop shoot {member}, maniac kill {member}"
    assert classic().night(moves).out == {"c1"}


def test_c18_it_keeps_the_chemist_out():
    assert classic(WITH_CHEMIST).night("don hide m1, chemist kill m1").poisoned == set()


def test_c18_it_is_spent_even_if_nobody_comes_and_lasts_one_night():
    game = classic()
    game.night("m1 hide m1")
    assert game.night("!don hide m1, !m2 hide m2, cop shoot m1").out == {"m1"}


def test_c18_only_a_member_may_be_hidden():
    assert classic().at_night().refuses("don hide c1")


def test_c18_a_block_on_the_don_does_not_stop_it():
    game = classic()
    assert game.night("don hide don, don kill c1, woodman block don, cop shoot don").out == set()
    assert game.at_night().refuses("don hide m1")


@pytest.mark.parametrize("patient", ["doctor", "c1", "don"])
def test_c19_the_doctor_heals_each_player_at_most_twice(patient):
    game = classic()
    game.night(f"doctor heal {patient}")
    assert game.night(f"doctor heal {patient}, maniac kill {patient}").out == set()
    game.night()
    game.night(f"!doctor heal {patient}, doctor heal c2")


@pytest.mark.parametrize(
    ("moves", "out"),
    [
        ("woodman block cop, cop shoot m1", ""),
        ("woodman block cop, cop shoot c1, don kill c1", "c1"),
        ("woodman block maniac, maniac kill c1", ""),
        ("woodman block doctor, doctor heal c1, don kill c1", "c1"),
        ("woodman block thief, thief steal don, don kill c1", "c1"),
        ("woodman block don, m1 kill c1", ""),
        ("woodman block m1, m1 kill c1", "c1"),
        ("woodman block c1, don kill c1", "c1"),
    ],
)
def test_c20_what_the_woodmans_block_cancels(moves, out):
    assert classic().night(moves).out == names(out)


def test_c20_it_stops_the_chemist():
    assert classic(WITH_CHEMIST).night("woodman block chemist, chemist kill c1").poisoned == set()


def test_c20_a_wasted_block_is_spent_and_takes_no_pick():
    game = classic()
    game.night("woodman block lawyer")
    assert game.day("lawyer defend c1, c2 vote c1").out == set()
    game.night("!woodman block don")


def test_c20_he_is_not_told_whether_it_worked():
    worked = classic().night("woodman block cop, cop shoot m1")
    wasted = classic().night("woodman block c1")
    assert worked.told("woodman") == wasted.told("woodman")


@pytest.mark.parametrize(
    ("moves", "out"),
    [
        ("thief steal cop, cop shoot m1", ""),
        ("thief steal maniac, maniac kill thief", ""),
        ("thief steal doctor, doctor heal c1, don kill c1", "c1"),
        ("thief steal don, m1 kill c1", ""),
        ("thief steal don, don kill c1, don hide m1, cop shoot m1", ""),
        ("thief steal woodman, woodman block don, don kill c1", "c1"),
        ("thief steal woodman, don kill woodman", ""),
        ("thief steal m1, don hide m1, cop shoot m1", "m1"),
        ("thief steal m1, don hide m1, maniac kill m1", "m1"),
        ("thief steal don, don hide don, don kill c1, cop shoot don", "c1 don"),
        ("thief steal m1, m1 kill c1", "c1"),
        ("thief steal m1, m1 hide m2, cop shoot m2", ""),
        ("thief steal hobo, don kill hobo", ""),
        ("thief steal snitch, don kill snitch", ""),
        ("thief steal foundling, don kill foundling", ""),
    ],
)
def test_c21_what_a_theft_does(moves, out):
    assert classic().night(moves).out == names(out)


def test_c21_a_robbed_woodman_still_takes_weapons():
    game = classic()
    game.night("thief steal woodman, maniac kill woodman")
    assert game.night("woodman wield maniac c1").out == {"c1"}


@pytest.mark.parametrize("pick", ["lawyer defend c1", "bouncer bar c1", "keymaster admit c1"])
def test_c21_a_robbed_picker_has_no_pick_for_one_day_but_votes(pick):
    picker = pick.split()[0]
    game = classic()
    assert game.night(f"thief steal {picker}").learned == {}
    assert game.day(f"!{pick}, {picker} vote c2").out == {"c2"}
    game.day(pick)


def test_c21_the_basement_is_spent_by_a_dragging_out_and_nobody_is_stopped():
    game = classic()
    assert game.night("don hide don, don kill c1, thief steal don").learned == {}
    game.night("!don hide m1")


def test_c21_a_theft_lasts_one_night_and_gives_the_thief_nothing():
    game = classic()
    game.night("thief steal maniac")
    assert game.night("!thief kill c1, maniac kill c2").out == {"c2"}


def test_c21_he_may_rob_one_player_every_night():
    game = classic()
    assert [game.night("thief steal don, don kill c1").out for _ in range(3)] == [set()] * 3


def test_c21_robbing_the_owner_does_not_stop_a_taken_weapon():
    game = classic()
    game.night("don kill woodman")
    night = game.night("woodman wield mafia c1, thief steal don")
    assert (night.out, night.learned) == ({"c1"}, {})


def test_c21_a_disarmed_don_can_still_be_dragged_out():
    game = classic()
    game.night("don kill woodman")
    assert game.night("don hide don, thief steal don, cop shoot don").out == {"don"}


def test_c22_the_block_beats_a_theft_from_the_woodman():
    game = classic()
    game.night("maniac kill woodman")
    night = game.night("woodman block thief, thief steal woodman, woodman wield maniac c1")
    assert (night.out, night.learned) == ({"c1"}, {"thief": {"stopped"}})


def test_c22_a_blocked_thief_takes_no_tool_and_drags_nobody_out():
    assert (
        classic().night("woodman block thief, thief steal m1, m1 hide m1, cop shoot m1").out
        == set()
    )
    game = classic()
    game.night("woodman block thief, thief steal lawyer")
    game.day("lawyer defend c1")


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


@pytest.mark.parametrize(
    ("moves", "out", "poisoned"),
    [
        ("chemist kill c1", "", "c1"),
        ("chemist kill don", "", "don"),
        ("chemist kill c1, don kill c1", "c1", ""),
        ("chemist kill m1, cop shoot m1", "m1", ""),
        ("chemist kill c1, doctor heal c1", "", ""),
        ("chemist kill c1, cop shoot c1", "", ""),
        ("chemist kill hobo", "", ""),
        ("chemist kill woodman", "", ""),
        ("chemist kill snitch, don kill snitch", "", "snitch"),
        ("chemist kill cop, cop shoot chemist", "chemist", "cop"),
        ("chemist kill cop, don kill cop, cop shoot m1", "m1", "cop"),
        ("chemist kill cop, don kill cop, cop shoot don", "cop don", ""),
    ],
)
def test_c28_the_chemist_poisons_where_the_knife_would_kill(moves, out, poisoned):
    night = classic(WITH_CHEMIST).night(moves)
    assert (night.out, night.poisoned) == (names(out), names(poisoned))


def test_c28_the_poisoned_is_named_votes_moves_and_dies_at_the_next_dawn():
    game = classic(WITH_CHEMIST)
    night = game.night("chemist kill cop")
    assert (night.named, night.revealed) == ({"cop"}, {})
    assert game.day("cop vote c1").out == {"c1"}
    assert game.night("cop shoot m1").revealed == {"cop": "cop", "m1": "mafioso"}


@pytest.mark.parametrize(
    ("victim", "moves", "out"),
    [
        ("c1", "doctor heal c1", ""),
        ("c1", "cop shoot c1", ""),
        ("doctor", "doctor heal doctor", ""),
        ("m1", "doctor heal m1", ""),
        ("m1", "doctor heal m1, cop shoot m1", ""),
        ("c1", "doctor heal c1, chemist kill c1, don kill c1", ""),
        ("c1", "cop shoot c1, chemist kill c1, don kill c1", ""),
        ("m1", "cop shoot m1", "m1"),
        ("m1", "don hide m1", "m1"),
        ("m1", "don hide m1, cop shoot m1", "m1"),
        ("c1", "doctor heal c1, thief steal doctor", "c1"),
        ("c1", "cop shoot c1, woodman block cop", "c1"),
        ("c1", "woodman block chemist", "c1"),
        ("c1", "thief steal chemist", "c1"),
        ("c1", "cop shoot chemist", "c1 chemist"),
        ("c1", "chemist kill c1", "c1"),
        ("snitch", "don kill snitch", "snitch"),
    ],
)
def test_c29_what_stops_the_poison(victim, moves, out):
    game = classic(WITH_CHEMIST)
    game.night(f"chemist kill {victim}")
    night = game.night(moves)
    assert (night.out, night.poisoned, set(night.revealed)) == (names(out), set(), names(out))
    assert game.night().out == set()


def test_c29_the_bonus_does_not_stop_the_poison():
    game = classic(WITH_CHEMIST, bonus=("c1", 2))
    game.night("chemist kill c1")
    night = game.night("chemist kill c1")
    assert (night.out, night.news) == ({"c1"}, {"bonus:c1"})


def test_c29_the_cops_gun_cures_in_the_woodmans_hands():
    game = classic(WITH_CHEMIST)
    game.night("chemist kill c1, cop shoot woodman")
    assert game.night("woodman wield cop c1").out == set()


def test_c29_one_dies_of_poison_as_the_next_is_poisoned():
    game = classic(WITH_CHEMIST)
    game.night("chemist kill c1")
    night = game.night("chemist kill c2")
    assert (night.out, night.poisoned) == ({"c1"}, {"c2"})
    assert game.night().out == {"c2"}
