"""G16 and G17: leaving a game, and taking over a seat."""

import pytest

from tests.engine.kit import classic, ranked

SMALL = "don lawyer bouncer c1 c2 c3 c4 c5"


def test_g16_he_leaves_at_once_with_his_vote():
    day = classic().day("c1 vote c2, c1 leave, !c1 vote c2, !c3 vote c1")
    assert (day.out, day.revealed, day.tally) == ({"c1"}, {"c1": "civilian"}, {})


def test_g16_his_night_move_is_dropped():
    assert classic().night("maniac kill c1, maniac leave").out == {"maniac"}


def test_g16_a_final_vote_at_him_may_be_cast_again_once():
    day = classic().day("c1 vote c2, c2 leave, c1 vote c3, !c1 vote c4")
    assert day.tally == {"c3": 1}


def test_g16_other_votes_stay_final():
    assert classic().day("c1 vote c3, c2 leave, !c1 vote c4").tally == {"c3": 1}


@pytest.mark.parametrize("absence", ["strict", "lenient"])
def test_g16_a_dropped_vote_is_no_miss(absence):
    game = classic("don c1 c2 c3 c4 c5 c6", absence=absence)
    assert game.day("c1 vote c2, c2 leave", absent="c1").out == {"c2"}
    assert game.day("c1 vote c3, c3 leave", absent="c1").out == {"c3"}


def test_g16_a_dropped_vote_excuses_only_its_sender_and_only_that_day():
    game = classic("don c1 c2 c3 c4 c5 c6", absence="strict")
    assert game.day("c1 vote c2, c2 leave", absent="c1 c3").out == {"c2", "c3"}
    assert game.day(absent="c1").out == {"c1"}


def test_g16_a_dropped_pick_does_not_excuse_a_missing_vote():
    game = classic(SMALL, absence="strict")
    day = game.day("bouncer bar c2, lawyer defend c1, c1 leave", absent="lawyer")
    assert day.out == {"c1", "lawyer"}


def test_g16_a_dropped_vote_does_not_excuse_a_missing_pick():
    game = classic(SMALL, absence="strict")
    assert game.day("bouncer vote c1, c1 leave", absent="bouncer").out == {"c1", "bouncer"}


def test_g16_a_dropped_pick_is_no_miss():
    assert classic(SMALL, absence="strict").day("bouncer bar c1, c1 leave", absent="").out == {"c1"}


def test_g16_a_dropped_pick_may_be_made_again():
    assert classic().day("lawyer defend c1, c1 leave, lawyer defend c2, c3 vote c2").out == {"c1"}


def test_g16_his_day_pick_holds():
    day = classic().day(
        "bouncer bar c1, keymaster admit c1, bouncer leave, keymaster leave, c1 vote c2"
    )
    assert day.tally == {"c2": 2}


def test_g16_a_move_that_names_him_is_dropped_whole_and_spends_nothing():
    game = ranked()
    night = game.night("boss kill c1 c2, c2 leave", boss_exposed=True)
    assert night.revealed == {"c2": "civilian"}
    assert game.day("boss vote c3").out == {"c3"}
    assert game.night("boss kill c1 c4").out == {"c1", "c4"}


@pytest.mark.parametrize(
    "move",
    [
        "boss scare c2 c1 c3",
        "boss ask among c1 c2 c3 c4 girl",
        "journalist compare c2 c1",
        "reporter interview c1",
        "maniac butcher c1",
        "maniac torture c1",
        "doctor serum c1",
    ],
)
def test_g16_no_ranked_move_that_names_him_is_made(move):
    night = ranked().night(move, "c1 leave", doctor_exposed=True, torture_traced=True)
    assert (night.silenced, night.learned, night.news) == (set(), {}, set())
    assert night.revealed == {"c1": "civilian"}


def test_g16_the_basement_and_the_block_are_not_spent():
    game = classic()
    game.night("don hide m1, woodman block m1, m1 leave")
    assert game.night("don hide m2, cop shoot m2, woodman block don, don kill c1").out == set()


def test_g16_a_blocked_player_whose_move_was_dropped_is_not_stopped():
    assert ranked().night("maniac kill c1, girl block maniac, c1 leave").learned == {}


def test_g16_the_next_order_counts_when_the_first_is_dropped():
    assert classic().night("don kill c1, m1 kill c2, c1 leave").out == {"c1", "c2"}
    assert ranked().night("boss kill c1, thug kill c2, c1 leave").out == {"c1", "c2"}


def test_g16_the_dons_orders_leave_with_him():
    assert classic().night("don kill c1, m1 kill c2, don leave").out == {"don", "c2"}


def test_g16_a_replaced_move_does_not_come_back():
    assert classic().night("maniac kill c1, maniac kill c2, c2 leave").out == {"c2"}
    assert ranked().night("sheriff shoot c1, journalist compare c2 c3, c2 leave").out == {"c2"}


def test_g16_a_dropped_ranked_vote_gets_no_red_votes():
    game = ranked("boss c1 c2 c3 c4", absence="strict")
    game.night("boss pass")
    day = game.day("boss vote c1, c2 vote c1, c3 defend c1, c4 vote c1, c1 leave")
    assert (day.out, day.tally) == ({"c1"}, {})


def test_g16_a_vote_changed_away_from_him_stands():
    assert ranked().day("c1 vote c2, c1 vote c3, c2 leave").tally == {"c3": 1}


def test_g16_if_the_game_ends_the_phase_is_not_worked_out():
    game = classic("don cop c1 c2 c3")
    night = game.night("cop shoot don, c1 leave, c2 leave, c3 leave")
    assert (night.out, game.winner) == ({"c1", "c2", "c3"}, "mafia")


def test_g16_a_poisoned_player_leaves_only_once():
    game = classic("don chemist c1 c2 c3 c4")
    game.night("chemist kill c1")
    game.day("c1 leave")
    assert game.night().out == set()


@pytest.mark.parametrize(
    ("moves", "cause", "phase"),
    [
        ("c1 vote m1, c2 vote m1", "executed", "day 1"),
        ("m1 leave", "left", "day 1"),
        ("m1 surrender, m2 surrender, don surrender", "surrendered", "day 1"),
    ],
)
def test_g16_how_a_player_left_is_remembered(moves, cause, phase):
    game = classic()
    game.day(moves)
    departure = game.player("m1").departure
    assert (departure.cause, str(departure.phase)) == (cause, phase)


def test_g16_the_absent_and_the_killed_are_told_apart():
    game = classic("don c1 c2 c3 c4 c5", absence="strict")
    game.day(absent="c1")
    game.night("don kill c2")
    assert [game.player(name).departure.cause for name in ("c1", "c2")] == ["absent", "killed"]


def test_g17_a_replacement_keeps_the_role_and_its_knowledge():
    game = classic()
    game.night("don kill snitch, don hide m1")
    known = game.knows("don")
    game.send("don replace")
    assert game.knows("don") == known
    assert game.night("!don hide m1, don kill c1").out == {"c1"}


@pytest.mark.parametrize("absence", ["strict", "lenient"])
def test_g17_he_starts_with_no_missed_votes(absence):
    game = ranked("boss c1 c2 c3 c4 c5", absence=absence)
    game.day(absent="c1")
    game.send("c1 replace")
    assert game.day(absent="c1").out == set()
    assert game.day(absent="c1").out == {"c1"}


def test_g17_he_starts_with_no_missed_picks():
    game = classic("don lawyer c1 c2 c3", absence="strict")
    game.day(absent="")
    assert game.day("lawyer replace", absent="").out == set()


def test_g17_he_does_not_answer_for_a_missed_night():
    game = ranked("boss doctor c1 c2 c3 c4", absence="strict")
    game.night()
    assert game.day("doctor replace", absent="doctor").out == set()


def test_g17_he_need_not_have_spoken():
    game = classic("don c1 c2 c3", must_speak=True)
    assert game.day("don speak, c1 speak, c2 speak, c3 replace").out == set()


@pytest.mark.parametrize("arrives", ["day", "night"])
def test_g17_he_may_move_on_his_first_night_without_having_spoken(arrives):
    game = ranked(must_speak=True)
    game.day("boss replace" if arrives == "day" else "")
    assert game.night("boss replace" if arrives == "night" else "", "boss kill c1").out == {"c1"}
    game.night("!boss kill c2")


def test_g17_no_penalty_falls_on_a_seat_that_is_on_offer():
    game = classic(SMALL, absence="strict", must_speak=True)
    speakers = [f"{name} speak" for name in game.living if name != "bouncer"]
    day = game.day(*speakers, "bouncer excuse", absent="bouncer")
    assert day.out == set()
    assert "bouncer" not in day.tally


def test_g17_a_seat_on_offer_does_not_answer_for_the_night():
    game = ranked(absence="strict")
    game.night("girl excuse")
    assert game.day(absent="girl doctor").out == {"doctor"}


def test_g17_he_does_not_answer_for_the_night_in_which_he_came():
    game = ranked(absence="strict")
    game.night("girl replace")
    assert game.day(absent="girl").out == set()


def test_g17_he_owes_that_days_vote_but_not_its_pick():
    game = classic(SMALL, absence="strict")
    assert game.day("bouncer replace, c1 replace", absent="c1").out == {"c1"}


def test_g17_a_dead_seat_is_not_handed_over():
    classic().day("c1 leave, !c1 replace")


def test_g17_one_who_came_by_day_owes_the_next_nights_move():
    game = ranked(absence="strict")
    game.day("girl replace", absent="")
    assert game.day(absent="girl").out == {"girl"}


def test_the_cause_of_each_departure_is_kept():
    game = ranked()
    game.night("maniac butcher c1, boss kill c2")
    assert {game.player(name).departure.cause for name in ("c1", "c2")} == {"killed"}


def test_c13_an_absentee_who_leads_the_count_leaves_as_absent():
    game = classic("don c1 c2 c3", absence="strict")
    game.day("don vote c1, c2 vote c1, c3 vote c1")
    assert game.player("c1").departure.cause == "absent"
