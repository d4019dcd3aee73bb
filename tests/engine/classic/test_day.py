"""C3 to C16: the classic day."""

import pytest

from tests.engine.kit import classic

THREE_TWO_ONE = "don vote c1, m1 vote c1, m2 vote c1, cop vote c2, doctor vote c2, hobo vote c3"


def test_c3_the_foundling_takes_himself_for_a_civilian():
    game = classic()
    assert (game.view("foundling").role, game.view("foundling").side) == ("civilian", "town")
    assert game.offered("foundling") == game.offered("c1")


def test_c3_he_learns_his_new_role_when_he_changes():
    game = classic()
    game.night("don kill foundling")
    assert (game.view("foundling").role, game.view("foundling").side) == ("mafioso", "mafia")


def test_c4_every_role_is_announced_however_few_are_left():
    game = classic("don maniac cop doctor c1")
    assert game.day("cop leave, don vote doctor").revealed == {"cop": "cop", "doctor": "doctor"}


def test_c4_an_unchanged_foundling_is_shown_as_the_foundling():
    assert classic().day("c1 vote foundling").revealed == {"foundling": "foundling"}


@pytest.mark.parametrize(("finder", "role"), [("don kill", "mafioso"), ("cop shoot", "civilian")])
def test_c4_a_changed_foundling_is_shown_in_his_new_role(finder, role):
    game = classic()
    game.night(f"{finder} foundling")
    assert game.day("c1 vote foundling").revealed == {"foundling": role}


def test_c4_no_mafioso_succeeds_the_don():
    game = classic()
    assert game.day("c1 vote don").became == {}
    night = game.night("m1 kill c1, woodman block m1, cop shoot m1")
    assert night.revealed == {"c1": "civilian", "m1": "mafioso"}


def test_c5_a_vote_is_final():
    assert classic().day("c1 vote c2, !c1 vote c3, !c1 vote c2").tally == {"c2": 1}


@pytest.mark.parametrize(
    "move", ["c1 vote c1", "c1 defend c2", "c1 vote c2 early", "c1 vote c2 c3"]
)
def test_c5_a_vote_is_against_one_other_player(move):
    assert classic().refuses(move)


def test_c5_votes_are_public_and_picks_are_not():
    game = classic().send("c2 vote c1, lawyer defend c3, c1 vote don")
    assert list(game.public_votes().items()) == [("c2", "vote c1"), ("c1", "vote don")]


def test_c6_the_most_votes_execute():
    day = classic().day(THREE_TWO_ONE)
    assert (day.out, day.tally) == ({"c1"}, {"c1": 3, "c2": 2, "c3": 1})


@pytest.mark.parametrize("votes", ["", "c1 vote c2, c2 vote c1"])
def test_c6_a_tie_or_no_votes_execute_nobody(votes):
    assert classic().day(votes).out == set()


@pytest.mark.parametrize("name", ["woodman", "hobo", "snitch", "foundling"])
def test_c6_no_role_is_proof_against_execution(name):
    assert classic().day(f"c1 vote {name}").out == {name}


@pytest.mark.parametrize("client", ["c1", "don", "lawyer"])
def test_c7_the_lawyer_has_anybody_acquitted(client):
    day = classic().day(f"lawyer defend {client}, c2 vote {client}")
    assert (day.out, day.news) == (set(), {f"acquitted:{client}"})
    assert not [event for event in day.events if event.kind.startswith("defended_")]


def test_c7_his_pick_stays_secret_if_nobody_is_executed_or_acquitted():
    day = classic().day("lawyer defend c5, c1 vote c2, c2 vote c1")
    assert day.heard != classic().day("c1 vote c2, c2 vote c1").heard
    assert "c5" not in day.named


def test_c7_his_pick_stays_secret_if_only_the_bonus_works():
    assert "c5" not in classic(bonus=("c1", 1)).day("lawyer defend c5, c2 vote c1").named


def test_c7_his_pick_is_named_if_somebody_else_is_executed():
    day = classic().day("lawyer defend c5, c1 vote c2")
    assert (day.out, day.news) == ({"c2"}, set())
    assert "c5" in day.named


def test_c7_the_limit_is_two_acquittals_of_one_player():
    game = classic()
    game.day("lawyer defend c1, c2 vote c1")
    game.day("lawyer defend c1, c2 vote c1")
    assert game.day("!lawyer defend c1, lawyer defend c2, c1 vote c2").news == {"acquitted:c2"}


def test_c7_a_defence_that_acquits_nobody_is_not_counted():
    game = classic()
    for _ in range(3):
        game.day("lawyer defend c1")
    assert game.day("lawyer defend c1, c2 vote c1").out == set()


def test_c7_a_defence_lasts_for_its_day_only():
    game = classic()
    game.day("lawyer defend c1")
    assert game.day("c2 vote c1").out == {"c1"}


def test_c8_the_runner_up_is_executed_and_the_tally_is_unchanged():
    day = classic().day("lawyer defend c1", THREE_TWO_ONE)
    assert (day.out, day.tally) == ({"c2"}, {"c1": 3, "c2": 2, "c3": 1})


@pytest.mark.parametrize(("defended", "lucky"), [("c1", "c2"), ("c2", "c1")])
def test_c8_the_next_leaders_protection_works_too(defended, lucky):
    day = classic(bonus=(lucky, 1)).day(f"lawyer defend {defended}", THREE_TWO_ONE)
    assert (day.out, day.news) == ({"c3"}, {f"acquitted:{defended}", f"bonus:{lucky}"})


def test_c8_tied_runners_up_stay_and_their_protection_is_not_used():
    game = classic(bonus=("c2", 1))
    day = game.day("lawyer defend c1", THREE_TWO_ONE, "snitch vote c3")
    assert (day.out, day.news) == (set(), {"acquitted:c1"})
    assert game.night("don kill c2").news == {"bonus:c2"}


def test_c8_a_tie_at_the_top_is_a_tie_though_both_are_protected():
    day = classic(bonus=("c2", 1)).day("lawyer defend c1", THREE_TWO_ONE, "snitch vote c2")
    assert (day.out, day.news) == (set(), set())


def test_c8_a_player_whose_only_vote_was_barred_is_no_runner_up():
    day = classic().day("lawyer defend c1, c3 vote c1, bouncer bar c4, c4 vote c2")
    assert day.out == set()


def test_c9_the_barred_vote_is_accepted_and_does_not_count():
    day = classic().day("bouncer bar c1, c1 vote c2, !c1 vote c3")
    assert (day.out, day.tally) == (set(), {})


def test_c9_the_pick_may_come_after_the_vote_and_is_announced():
    assert classic().day("c1 vote c2, bouncer bar c1").tally == {}
    assert "c5" in classic().day("bouncer bar c5").named


def test_c9_the_barred_player_can_still_be_executed():
    assert classic().day("bouncer bar c1, c2 vote c1").out == {"c1"}


def test_c9_never_himself_and_nobody_a_third_time():
    game = classic()
    game.day("!bouncer bar bouncer, bouncer bar c1")
    game.day("bouncer bar c1, bouncer bar c2")
    game.day("bouncer bar c1, keymaster admit c1")
    assert game.day("!bouncer bar c1, c1 vote c3").out == {"c3"}


@pytest.mark.parametrize("admission", ["", "keymaster admit c1"])
def test_c9_the_barred_player_owes_no_vote_even_if_admitted(admission):
    day = classic(absence="strict").day("bouncer bar c1", admission, absent="c1")
    assert day.out == set()
    assert "c1" not in day.tally


@pytest.mark.parametrize(
    ("picks", "weight"),
    [
        ("bouncer bar keymaster, keymaster admit keymaster", 2),
        ("bouncer bar keymaster, keymaster admit c1", 0),
        ("bouncer bar c1, keymaster admit keymaster", 1),
        ("keymaster admit keymaster", 1),
    ],
)
def test_c10_only_the_barred_and_admitted_vote_counts_double(picks, weight):
    assert classic().day(picks, "keymaster vote c2").tally.get("c2", 0) == weight


def test_c10_a_vain_admission_is_announced_and_counts_towards_the_limit():
    game = classic()
    assert "c5" in game.day("keymaster admit c5").named
    game.day("keymaster admit c5")
    game.day("!keymaster admit c5, keymaster admit c4, bouncer bar c5")


def test_c10_admission_does_not_excuse_a_missing_vote():
    day = classic(absence="strict").day("bouncer bar c2, keymaster admit c1", absent="c1")
    assert (day.out, day.tally["c1"]) == ({"c1"}, 1)


def test_c11_a_pick_holds_when_the_picker_quits():
    day = classic().day("lawyer defend c1, lawyer leave, c2 vote c1")
    assert (day.out, day.news) == ({"lawyer"}, {"acquitted:c1"})


def test_c11_a_pick_holds_when_the_picker_is_executed():
    day = classic().day("bouncer bar c1, c1 vote c3, c2 vote bouncer")
    assert day.out == {"bouncer"}


def test_c11_a_pick_holds_when_the_picker_is_removed():
    day = classic(absence="strict").day("bouncer bar c1", absent="bouncer c1")
    assert day.out == {"bouncer"}


def test_c12_the_bonus_stops_an_execution_and_is_then_spent():
    game = classic(bonus=("c1", 1))
    day = game.day("c2 vote c1")
    assert (day.out, day.news) == (set(), {"bonus:c1"})
    night = game.night("don kill c1")
    assert (night.out, night.news) == ({"c1"}, set())


def test_c12_the_lawyer_comes_first_and_leaves_it_for_the_night():
    game = classic(bonus=("c1", 1))
    assert game.day("lawyer defend c1, c2 vote c1").news == {"acquitted:c1"}
    assert game.night("don kill c1").news == {"bonus:c1"}


@pytest.mark.parametrize(("days_before", "out"), [(0, {"c1"}), (1, set()), (2, {"c1"})])
def test_c12_it_works_in_its_own_round_only(days_before, out):
    game = classic(bonus=("c1", 2))
    for _ in range(days_before):
        game.day()
    assert game.day("c2 vote c1").out == out


def test_c12_an_unused_bonus_is_never_mentioned():
    lucky, plain = classic(bonus=("c1", 1)), classic()
    assert lucky.view("c1") == plain.view("c1")
    assert [lucky.end().heard for _ in range(3)] == [plain.end().heard for _ in range(3)]


def test_c13_a_removed_leader_is_the_only_one_to_leave():
    game = classic("don c1 c2 c3 c4", absence="strict")
    day = game.day("don vote c1, c2 vote c1, c3 vote c2, c4 vote c2")
    assert (day.out, day.tally) == ({"c1"}, {"c1": 3, "c2": 2})


def test_c13_a_removed_player_can_make_a_tie():
    game = classic("don c1 c2 c3 c4", absence="strict")
    assert game.day("don vote c1, c2 vote c3, c3 vote c2, c4 vote c2").out == {"c1"}


@pytest.mark.parametrize(
    ("bonus", "client", "news"), [(None, "c1", "acquitted:c1"), (("c1", 1), "c4", "bonus:c1")]
)
def test_c13_protection_is_announced_and_passes_the_execution_on(bonus, client, news):
    game = classic("don lawyer c1 c2 c3 c4 c5", bonus=bonus, absence="strict")
    votes = "don vote c1, lawyer vote c1, c2 vote c1, c3 vote c2, c4 vote c2, c5 vote c3"
    day = game.day(f"lawyer defend {client}", votes)
    assert (day.out, day.news) == ({"c1", "c2"}, {news})


def test_c13_the_vote_of_a_removed_player_counts():
    game = classic("don bouncer c1 c2 c3 c4", absence="strict")
    day = game.day("bouncer vote c1, don vote c1, c1 vote c2, c2 vote c3, c3 vote c4, c4 vote don")
    assert day.out == {"bouncer", "c1"}


def test_c14_a_missed_vote_counts_against_him_and_removes_him():
    day = classic("don c1 c2 c3 c4 c5", absence="strict").day(absent="c1")
    assert (day.out, day.tally["c1"], day.revealed) == ({"c1"}, 1, {"c1": "civilian"})


def test_c14_neither_a_pass_nor_a_refused_vote_is_a_vote():
    game = classic("don c1 c2 c3 c4 c5", absence="strict")
    assert game.day("c1 pass, !c2 vote c2", absent="c1 c2").out == {"c1", "c2"}


def test_c14_if_nobody_votes_everybody_is_removed():
    game = classic("don c1 c2 c3", absence="strict")
    assert game.day().tally == {"don": 1, "c1": 1, "c2": 1, "c3": 1}
    assert game.winner == "draw"


@pytest.mark.parametrize("miss", ["", "lawyer defend c1, lawyer pass"])
def test_c15_the_lawyer_is_removed_at_his_second_miss(miss):
    game = classic("don lawyer c1 c2 c3", absence="strict")
    days = [game.day(moves, absent="") for moves in (miss, "lawyer defend c1", miss)]
    assert [day.out for day in days] == [set(), set(), {"lawyer"}]
    assert days[2].tally["lawyer"] == 1


@pytest.mark.parametrize("miss", ["", "bouncer pass"])
def test_c15_the_bouncer_is_removed_for_missing_day_1(miss):
    assert classic(absence="strict").day(miss, absent="").out == {"bouncer"}


def test_c15_after_that_the_bouncer_is_removed_at_his_third_miss():
    game = classic("don bouncer c1 c2 c3", absence="strict")
    picks = ("bouncer bar c1", "", "", "bouncer bar c2", "")
    gone = [game.day(pick, absent=pick.removeprefix("bouncer bar")).out for pick in picks]
    assert gone == [set(), set(), set(), set(), {"bouncer"}]


def test_c15_a_pick_after_a_pass_is_no_miss():
    day = classic(absence="strict").day("bouncer pass, bouncer bar c1", absent="c1")
    assert day.out == set()


def test_c15_the_keymaster_may_always_miss():
    game = classic("don keymaster c1 c2 c3", absence="strict")
    assert [game.day(absent="").out for _ in range(4)] == [set()] * 4


def test_c15_a_day_with_no_tool_is_no_miss():
    game = classic("don lawyer thief c1 c2", absence="strict")
    game.day(absent="")
    game.night("thief steal lawyer")
    assert game.day("lawyer pass", absent="").out == set()
    assert game.day(absent="").out == {"lawyer"}


def test_c15_a_day_with_no_legal_pick_is_no_miss():
    game = classic("don bouncer c1 c2", absence="strict")
    for name in ["don", "c1", "c2"] * 2:
        game.day(f"bouncer bar {name}", absent=name)
    assert "bar" not in game.at_day().offered("bouncer")
    assert [game.day(absent="").out for _ in range(3)] == [set()] * 3


def test_c15_does_not_apply_under_lenient():
    game = classic(absence="lenient")
    assert [game.day(absent="").out for _ in range(3)] == [set()] * 3


@pytest.mark.parametrize("absence", ["strict", "lenient", "off"])
def test_c16_the_mute_are_removed_though_they_voted(absence):
    game = classic("don c1 c2 c3 c4", absence=absence, must_speak=True)
    day = game.day("don speak, c1 speak, c2 speak, c3 speak", absent="")
    assert (day.out, day.tally["c4"]) == ({"c4"}, 1)


def test_c16_only_day_1_counts_and_a_pass_does_not_unsay():
    game = classic("don c1 c2 c3", must_speak=True)
    assert game.day("don speak, c1 speak, c2 speak, c3 speak, c3 pass").out == set()
    assert game.night("don kill c1").out == {"c1"}
    assert game.day().out == set()


def test_c16_being_barred_is_no_excuse():
    game = classic("don bouncer c1 c2 c3", must_speak=True)
    assert game.day("don speak, bouncer speak, c1 speak, c2 speak, bouncer bar c3").out == {"c3"}
