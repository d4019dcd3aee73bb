"""C33 to C36: the Foundling, the Snitch and the Hobo."""

import pytest

from tests.engine.kit import WITH_CHEMIST, classic, names

MAFIA, COP, HEAL = "don kill foundling", "cop shoot foundling", "doctor heal foundling"
KNIFE, POISON = "maniac kill foundling", "chemist kill foundling"
DEADLY = [[KNIFE], [KNIFE, MAFIA], [COP, MAFIA], [COP, MAFIA, KNIFE]]


@pytest.mark.parametrize("heal", ["", HEAL])
def test_c33_the_mafia_make_him_a_mafioso_and_they_meet(heal):
    night = classic().night(MAFIA, heal)
    assert (night.became, night.news) == ({"foundling": "mafioso"}, {"foundling_to_mafia"})
    assert night.learned == {
        "foundling": {"foundling=foundling", "don=don", "m1=mafioso", "m2=mafioso"},
        **{member: {"foundling=mafioso"} for member in ("don", "m1", "m2")},
    }
    assert (night.named, night.revealed) == (set(), {})


def test_c33_he_becomes_the_don_if_none_was_alive_at_dusk():
    game = classic()
    game.day("c1 vote don")
    night = game.night("m1 kill foundling")
    assert (night.became, night.who_learned("foundling=don")) == (
        {"foundling": "don"},
        {"m1", "m2"},
    )
    assert game.night("m1 kill c2, m2 kill c2, foundling kill c3").out == {"c3"}


@pytest.mark.parametrize("loss", ["cop shoot don", "don leave"])
def test_c33_a_don_lost_after_dusk_has_no_heir(loss):
    assert classic().night("m1 kill foundling", loss).became == {"foundling": "mafioso"}


@pytest.mark.parametrize("moves", [[COP], [COP, KNIFE], [COP, HEAL], [COP, KNIFE, HEAL]])
def test_c33_the_cop_makes_him_a_civilian(moves):
    night = classic().night(*moves)
    assert (night.became, night.news) == ({"foundling": "civilian"}, {"foundling_to_town"})
    assert (night.learned, night.named) == ({"foundling": {"foundling=foundling"}}, set())


@pytest.mark.parametrize("moves", DEADLY)
def test_c33_he_dies_as_the_foundling(moves):
    night = classic().night(*moves)
    assert (night.revealed, night.news, night.learned) == ({"foundling": "foundling"}, set(), {})


@pytest.mark.parametrize("moves", DEADLY)
def test_c33_healed_he_stays_the_foundling_and_learns_nothing(moves):
    game = classic()
    night = game.night(*moves, HEAL)
    assert (night.out, night.became, night.news, night.told("foundling")) == (set(), {}, set(), [])
    assert game.night(MAFIA).became == {"foundling": "mafioso"}


@pytest.mark.parametrize(
    ("moves", "out", "poisoned", "became"),
    [
        ([POISON], "", "foundling", None),
        ([POISON, MAFIA], "", "foundling", None),
        ([POISON, MAFIA, HEAL], "", "", None),
        ([POISON, COP], "", "", "civilian"),
        ([POISON, COP, MAFIA], "foundling", "", None),
        ([POISON, COP, MAFIA, HEAL], "", "", None),
    ],
)
def test_c33_what_becomes_of_him_when_the_chemist_comes(moves, out, poisoned, became):
    night = classic(WITH_CHEMIST).night(*moves)
    assert (night.out, night.poisoned) == (names(out), names(poisoned))
    assert night.became.get("foundling") == became


@pytest.mark.parametrize(
    ("moves", "shown", "became", "news"),
    [
        ([], "foundling", None, ""),
        ([HEAL], None, None, ""),
        ([MAFIA], "mafioso", None, "foundling_to_mafia"),
        ([MAFIA, HEAL], None, "mafioso", "foundling_to_mafia"),
        ([COP], None, "civilian", "foundling_to_town"),
        ([COP, POISON], None, "civilian", "foundling_to_town"),
        ([COP, MAFIA], "foundling", None, ""),
        ([COP, MAFIA, HEAL], None, None, ""),
        ([POISON, MAFIA], "foundling", None, ""),
    ],
)
def test_c33_the_table_comes_before_last_nights_poison(moves, shown, became, news):
    game = classic(WITH_CHEMIST)
    game.night(POISON)
    night = game.night(*moves)
    assert (night.revealed.get("foundling"), night.became.get("foundling")) == (shown, became)
    assert (night.news, night.poisoned, game.night().out) == (names(news), set(), set())


@pytest.mark.parametrize(("first", "second"), [(MAFIA, COP), (COP, MAFIA)])
def test_c33_he_changes_only_once(first, second):
    game = classic()
    game.night(first)
    assert game.night(second).out == {"foundling"}


def test_c33_a_new_member_has_a_members_moves_and_knowledge():
    game = classic()
    game.night(MAFIA)
    assert game.knows("foundling") == {"don": "don", "m1": "mafioso", "m2": "mafioso"}
    night = game.night("foundling kill c1, foundling hide foundling, cop shoot foundling")
    assert night.out == {"c1"}


@pytest.mark.parametrize(("day", "role"), [("", "mafioso"), ("c1 vote don", "don")])
def test_c33_a_woodman_who_shot_him_is_not_told_whether_he_is_the_don(day, role):
    game = classic()
    game.night("don kill woodman")
    game.day(day)
    night = game.night("woodman wield mafia foundling")
    assert night.became == {"foundling": role}
    assert (night.learned["m1"], night.learned["woodman"]) == (
        {f"foundling={role}"},
        {"foundling=mafioso"},
    )
    assert game.knows("woodman") == {"foundling": "mafioso"}


def test_c33_a_woodman_who_aimed_elsewhere_is_told_nothing_of_him():
    game = classic()
    game.night("maniac kill woodman")
    assert "woodman" not in game.night(MAFIA, "woodman wield maniac c1").learned


def test_c33_he_is_told_what_he_was_and_what_he_is():
    assert classic().night(COP).told("foundling") == ["you_were_foundling", "your_new_role"]


def test_c34_the_deal_names_the_foundling_and_the_snitch_learns_nothing():
    game = classic()
    night = game.night("don kill snitch")
    assert night.learned == {member: {"foundling=foundling"} for member in ("don", "m1", "m2")}
    assert (night.out, night.told("snitch"), night.heard) == (set(), [], classic().night().heard)
    assert game.knows("m1")["foundling"] == "foundling"


def test_c34_there_is_only_one_deal():
    game = classic()
    game.night("don kill snitch")
    night = game.night("don kill snitch")
    assert (night.out, night.learned) == ({"snitch"}, {})


@pytest.mark.parametrize(
    ("moves", "out"),
    [
        ("doctor heal snitch", ""),
        ("cop shoot snitch", ""),
        ("maniac kill snitch", "snitch"),
        ("maniac kill foundling", "foundling"),
        ("foundling leave", "foundling"),
        (COP, ""),
        ("m1 refuse_deal", ""),
        ("cop shoot don", "don"),
    ],
)
def test_c34_the_deal_is_made_whatever_else_happens(moves, out):
    night = classic().night("don kill snitch", moves)
    assert (night.out, night.learned["m2"]) == (names(out), {"foundling=foundling"})


@pytest.mark.parametrize("before", [MAFIA, COP, KNIFE])
def test_c34_no_deal_once_the_foundling_has_changed_or_died(before):
    game = classic()
    game.night(before)
    assert game.night("don kill snitch").out == {"snitch"}


def test_c34_no_deal_if_no_foundling_was_dealt():
    assert classic("don snitch c1 c2 c3").night("don kill snitch").out == {"snitch"}


@pytest.mark.parametrize(
    ("day", "moves", "refused"),
    [
        ("", "don refuse_deal, don kill snitch", True),
        ("", "don refuse_deal, m1 kill snitch", True),
        ("", "m1 refuse_deal, m1 kill snitch", False),
        ("", "don refuse_deal, don pass, m1 kill snitch", False),
        ("c1 vote don", "m1 refuse_deal, m1 kill snitch, m2 kill snitch", True),
        ("c1 vote don", "m2 refuse_deal, m1 kill snitch, m2 kill snitch", False),
        ("c1 vote don", "m1 refuse_deal, m2 kill snitch", False),
    ],
)
def test_c34_only_the_shooters_refusal_counts(day, moves, refused):
    game = classic()
    game.day(day)
    assert game.night(moves).out == ({"snitch"} if refused else set())


def test_c34_a_refusal_lasts_one_night_and_uses_up_no_deal():
    game = classic()
    assert game.night("don kill snitch, don refuse_deal, doctor heal snitch").learned == {}
    assert game.night("don kill snitch").learned["don"] == {"foundling=foundling"}


def test_c34_a_refusal_may_be_sent_with_no_snitch_in_the_game():
    assert classic("don c1 c2 c3 c4").night("don refuse_deal, don kill c1").out == {"c1"}


def test_c34_a_cancelled_shot_makes_no_deal():
    assert classic().night("don kill snitch, thief steal don").learned == {"don": {"stopped"}}


@pytest.mark.parametrize("heal", ["", "doctor heal hobo"])
def test_c35_each_attacker_gets_a_claim(heal):
    game = classic()
    assert game.night("don kill hobo, cop shoot hobo, maniac kill hobo", heal).out == set()
    day = game.day("don command c1, cop command c1, maniac command c2, !doctor command c3")
    assert day.tally == {"c1": 2, "c2": 1}


def test_c35_the_chemist_gets_a_claim():
    game = classic(WITH_CHEMIST)
    game.night("chemist kill hobo")
    assert game.day("chemist command c1").out == {"c1"}
    assert game.night().out == set()


def test_c35_a_claim_is_for_the_next_day_only():
    game = classic()
    game.night("cop shoot hobo")
    game.day()
    game.night("!cop command c1")
    assert game.day("!cop command c1, hobo vote c2").out == {"c2"}


@pytest.mark.parametrize("loss", ["cop shoot don", "woodman block don"])
def test_c35_a_dead_or_stopped_shooter_leaves_the_mafia_no_claim(loss):
    game = classic()
    game.night("m1 kill hobo", loss)
    assert game.day("!don command c1, !m1 command c1, hobo vote c2").out == {"c2"}


def test_c35_an_attacker_who_dies_of_poison_has_no_claim():
    game = classic(WITH_CHEMIST)
    game.night("chemist kill cop")
    game.night("cop shoot hobo")
    assert game.day("hobo vote c1").out == {"c1"}


@pytest.mark.parametrize(
    ("attack", "day", "moves", "holder"),
    [
        ("cop shoot", "", "woodman wield cop hobo", "cop"),
        ("cop shoot", "c1 vote cop", "woodman wield cop hobo", "woodman"),
        ("cop shoot", "", "woodman wield cop hobo, don kill cop", "woodman"),
        ("maniac kill", "", "woodman wield maniac hobo", "maniac"),
        ("maniac kill", "", "woodman wield maniac hobo, cop shoot maniac", "woodman"),
        ("don kill", "", "woodman wield mafia hobo", "don"),
        ("don kill", "", "woodman wield mafia hobo, cop shoot don", "m1"),
        ("don kill", "c1 vote don", "woodman wield mafia hobo, cop shoot m1", "m2"),
        ("don kill", "don leave, m1 leave", "woodman wield mafia hobo, cop shoot m2", "woodman"),
    ],
)
def test_c35_who_gets_the_claim_of_a_taken_weapon(attack, day, moves, holder):
    game = classic()
    game.night(f"{attack} woodman")
    game.day(day)
    game.night(moves)
    assert {name for name in game.living if "command" in game.offered(name)} == {holder}


def test_c35_the_don_gets_that_claim_from_any_seat():
    game = classic("m1 don woodman hobo c1 c2 c3")
    game.night("m1 kill woodman")
    game.night("woodman wield mafia hobo")
    game.day("!m1 command c1, don command c1")


def test_c35_the_owner_gets_it_though_the_woodman_dies():
    game = classic()
    game.night("don kill woodman, maniac kill woodman")
    game.night("woodman wield maniac hobo, woodman wield mafia cop, cop shoot woodman")
    assert game.day("maniac command c1").out == {"c1"}


def test_c35_a_claim_lapses_with_its_holder_and_the_hobo_may_vote():
    game = classic()
    game.night("cop shoot hobo")
    assert game.day("cop command c1, !hobo vote c2, cop leave, hobo vote c2").tally == {"c2": 1}


def test_c35_the_mafias_claim_is_not_inherited():
    game = classic()
    game.night("don kill hobo, cop shoot hobo")
    game.day("don leave, !m1 command c1, !hobo vote c1")


def test_c35_the_command_of_a_holder_who_is_executed_counts():
    game = classic()
    game.night("cop shoot hobo")
    assert game.day("cop command c1, c1 vote cop, c2 vote cop").tally == {"cop": 2, "c1": 1}


@pytest.mark.parametrize("lapse", ["", "cop leave"])
def test_c36_the_hobo_owes_no_vote_that_day(lapse):
    game = classic("don cop hobo c1 c2 c3", absence="strict")
    game.day(absent="")
    game.night("cop shoot hobo")
    assert "hobo" not in game.day(lapse, absent="hobo").out
    assert game.day(absent="hobo").out == {"hobo"}


def test_c36_a_command_is_final_and_names_neither_the_hobo_nor_the_holder():
    game = classic()
    game.night("cop shoot hobo")
    day = game.day("!cop command hobo, !cop command cop, cop command c1, !cop command c2")
    assert day.tally == {"c1": 1}


def test_c36_the_mafia_may_command_against_their_own():
    game = classic()
    game.night("don kill hobo")
    assert game.day("don command m1").out == {"m1"}


def test_c36_the_holder_keeps_and_owes_his_own_vote():
    game = classic("don cop hobo c1 c2 c3", absence="strict")
    game.day(absent="")
    game.night("cop shoot hobo, don kill hobo")
    day = game.day(
        "cop command c1, don command c1, don vote c1, c1 vote c2, c2 vote c3, c3 vote c2"
    )
    assert (day.out, day.tally) == ({"cop", "c1"}, {"c1": 3, "c2": 2, "c3": 1, "cop": 1})


def test_c36_an_uncommanded_claim_is_not_cast_and_costs_nothing():
    game = classic("don cop hobo c1 c2 c3", absence="strict")
    game.day(absent="")
    game.night("cop shoot hobo")
    day = game.day(absent="hobo")
    assert (day.out, sum(day.tally.values())) == (set(), 5)


def test_c36_commands_are_shown_only_with_the_result_and_never_their_sender():
    game = classic()
    game.night("cop shoot hobo, maniac kill hobo")
    assert game.send("cop command c1, maniac command c2").public_votes() == {}
    assert game.end().named == {"hobo", "c1", "c2"}


@pytest.mark.parametrize(
    ("picks", "tally"),
    [
        ("bouncer bar hobo", {}),
        ("bouncer bar hobo, keymaster admit hobo", {"c1": 2, "c2": 2}),
        ("keymaster admit hobo", {"c1": 1, "c2": 1}),
        ("bouncer bar cop", {"c1": 1, "c2": 1}),
        ("bouncer bar cop, keymaster admit cop", {"c1": 1, "c2": 1}),
    ],
)
def test_c36_the_doors_apply_to_the_hobo_and_not_to_a_holder(picks, tally):
    game = classic()
    game.night("cop shoot hobo, maniac kill hobo")
    assert game.day(picks, "cop command c1, maniac command c2").tally == tally


def test_c36_a_command_at_a_player_who_leaves_may_be_given_again():
    game = classic()
    game.night("cop shoot hobo")
    assert game.day("cop command c1, c1 leave, cop command c2").tally == {"c2": 1}


def test_c36_the_claims_leave_with_the_hobo():
    game = classic()
    game.night("cop shoot hobo, don kill hobo")
    game.send("cop command c1, cop vote c3, hobo leave, !don command c2")
    assert game.view("cop").moves == (("vote", game.seat("c3")),)
    assert game.end().tally == {"c3": 1}


def test_c36_the_hobo_can_be_claimed_on_two_days_running():
    game = classic()
    game.night("cop shoot hobo")
    game.day("cop command c1")
    game.night("maniac kill hobo")
    assert game.day("!cop command c2, !hobo vote c2, maniac command c3").tally == {"c3": 1}


def test_c35_the_hobos_vote_can_be_claimed_two_days_running():
    game = classic()
    game.night("cop shoot hobo")
    game.night("maniac kill hobo")
    assert game.day("!cop command c1, maniac command c2").tally == {"c2": 1}
