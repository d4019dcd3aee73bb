"""R5 to R13: the ranked day, and its penalties."""

import pytest

from tests.engine.kit import names, ranked

SIX = "boss c1 c2 c3 c4 c5"


def on_day_3(cast=SIX, **options):
    game = ranked(cast, **options)
    game.day(absent="")
    game.day(absent="")
    return game.at_day()


def test_r5_the_last_vote_counts_whatever_its_colour():
    day = ranked().day("c1 vote c2, c1 defend c3, c2 defend c1, c2 vote c4")
    assert day.tally == {"c3": -1, "c4": 1}


@pytest.mark.parametrize("move", ["c1 vote c1", "c1 defend c1", "doctor defend doctor"])
def test_r5_nobody_votes_on_himself(move):
    assert ranked().at_day().refuses(move)


def test_r5_votes_are_public():
    game = ranked().at_day().send("c1 vote c2, doctor defend c2, c1 vote c3")
    assert game.public_votes() == {"doctor": "defend c2", "c1": "vote c3"}


@pytest.mark.parametrize(
    ("votes", "tally"),
    [
        ("c2 vote c1, c3 vote c1, c4 defend c1", {"c1": 1}),
        ("c2 vote c1, c3 defend c1", {}),
        ("doctor defend c1", {"c1": -3}),
        ("doctor vote c1", {"c1": 1}),
    ],
)
def test_r6_a_score_is_red_less_blue_and_the_doctors_blue_is_three(votes, tally):
    assert ranked().day(votes).tally == tally


@pytest.mark.parametrize(
    ("votes", "out"),
    [
        ("c2 vote c1", "c1"),
        ("c2 vote c1, c3 vote c1, c4 vote c1, doctor defend c1, c1 vote c2", "c2"),
        ("c2 vote c1, c1 vote c2", ""),
        ("c2 vote c1, c3 defend c1", ""),
        ("c2 defend c1", ""),
        ("", ""),
    ],
)
def test_r7_the_highest_score_above_zero_is_executed(votes, out):
    assert ranked().day(votes).out == names(out)


def test_r7_the_only_player_at_zero_is_not_executed():
    day = ranked("boss c1 c2 c3").day("boss defend c1, c1 defend c2, c2 defend boss, c3 defend c1")
    assert day.out == set()


def test_r8_the_town_hears_no_scores():
    votes = "boss vote c1, deputy vote c1, thug vote c1, reporter vote c1"
    weighty, plain = (ranked().day(votes, f"{name} defend c1") for name in ("doctor", "girl"))
    assert weighty.tally != plain.tally
    assert weighty.public_events == plain.public_events


def test_r8_the_town_cannot_tell_a_tie_from_no_score_above_zero():
    tie = ranked().day("c1 vote c2, c2 vote c1")
    assert tie.public_events == ranked().day("c1 vote c2, doctor defend c2").public_events


def test_r9_the_silenced_cannot_vote_but_talk_move_and_can_be_executed():
    game = ranked(must_speak=True)
    game.night("boss scare sheriff c1")
    day = game.day("!sheriff vote c2, !sheriff defend c2, sheriff speak, c2 vote c1")
    assert day.out == {"c1"}
    assert game.night("sheriff shoot c2").out == {"c2"}


def test_r9_the_silenced_owe_no_vote():
    game = ranked("boss doctor c1 c2 c3", absence="strict")
    game.night("boss scare doctor")
    day = game.day(absent="")
    assert (day.out, day.tally.get("doctor", 0)) == (set(), 0)


def test_r9_they_are_listed_by_seat_in_the_same_words_whatever_the_cause():
    scared = ranked().night("boss scare c3 c1 c2")
    mixed = ranked().night("maniac torture c3, doctor poison c2, girl block c1", girl_silences=True)
    assert scared.public_events == mixed.public_events
    assert scared.named_in_order == ["c1", "c2", "c3"]


@pytest.mark.parametrize(
    ("nights", "days"),
    [
        (["maniac torture c1, doctor poison c1, boss scare c1", "", "", ""], 2),
        (["maniac torture c1", "boss scare c1", "", ""], 2),
        (["maniac torture c1", "doctor poison c1", "", ""], 3),
        (["boss scare c1", "doctor poison c1", "", ""], 3),
    ],
)
def test_r9_silences_overlap_and_are_reported_each_morning(nights, days):
    game = ranked()
    reports = [game.night(moves) for moves in nights]
    assert [night.silenced for night in reports] == [{"c1"}] * days + [set()] * (4 - days)
    assert [night.named for night in reports] == [night.silenced for night in reports]


def test_r9_a_short_silence_does_not_cut_a_long_one():
    game = ranked()
    game.night("maniac torture c1, girl block c1", girl_silences=True)
    assert game.night().silenced == {"c1"}


def test_r9_the_dead_are_not_listed():
    game = ranked()
    assert game.night("maniac torture c1, boss kill c1, doctor poison c2").silenced == {"c2"}
    game.day("c3 vote c2")
    assert game.night().silenced == set()


def test_r10_a_miss_gets_two_red_votes_which_can_execute_him():
    game = ranked(SIX, absence="strict")
    day = game.day("boss vote c1, c1 vote c2, c2 vote c3, c3 vote c4, c4 vote boss, c5 pass")
    assert (day.out, day.tally["c5"]) == ({"c5"}, 2)
    assert game.player("c5").departure.cause == "executed"


def test_r10_the_second_miss_in_the_game_also_removes_him():
    game = ranked(SIX, absence="strict")
    days = [game.day(absent=name) for name in ("c5", "", "c5")]
    assert [day.out for day in days] == [set(), set(), {"c5"}]
    assert days[2].tally == {"c5": 2 - 5}


@pytest.mark.parametrize(
    ("night", "absent", "removed"),
    [
        ("", "boss", True),
        ("", "reporter", True),
        ("", "thug", True),
        ("", "maniac", True),
        ("", "sheriff", True),
        ("", "journalist", True),
        ("", "doctor", True),
        ("", "girl", True),
        ("", "deputy", False),
        ("", "c1", False),
        ("girl pass", "girl", False),
        ("girl block c1, girl pass", "girl", False),
        ("girl block c1, thug block girl", "girl", False),
        ("girl block c1, c1 leave", "girl", False),
        ("!girl block girl", "girl", True),
        ("girl speak", "girl", True),
        ("thug surrender", "thug", False),
        ("thug kill c1, boss pass", "thug", False),
        ("deputy kill c1", "boss", True),
        ("boss leave", "deputy", False),
        ("maniac kill boss", "deputy", False),
        ("boss leave, deputy leave", "reporter", True),
        ("sheriff pass", "journalist", False),
        ("journalist compare c1 c2", "sheriff", False),
        ("sheriff pass, boss kill sheriff", "journalist", False),
        ("sheriff pass, sheriff leave", "journalist", False),
    ],
)
def test_r11_a_missed_night_and_then_a_missed_vote_remove_at_once(night, absent, removed):
    game = ranked(absence="strict")
    game.night(night)
    assert game.day(absent=absent).out == ({absent} if removed else set())


def test_r11_only_the_night_just_before_counts():
    game = ranked(absence="strict")
    game.day(absent="")
    game.night("girl pass")
    assert game.day(absent="girl").out == set()


def test_r11_an_earlier_move_or_a_pass_by_day_does_not_cover():
    game = ranked(absence="strict")
    game.night("girl pass")
    game.day("girl pass", absent="")
    assert game.day("girl pass", absent="girl").out == {"girl"}


def test_r11_a_second_rank_who_was_boss_at_dusk_owes_a_move():
    game = ranked(absence="strict")
    game.day("boss leave", absent="")
    assert game.day(absent="deputy").out == {"deputy"}


def test_r11_a_removed_leader_is_the_only_one_to_leave():
    game = ranked("boss girl c1 c2 c3 c4", absence="strict")
    day = game.day("boss vote girl, c1 vote c2, c2 vote c1, c3 vote c1, c4 vote boss")
    assert (day.out, day.tally["girl"], day.tally["c1"]) == ({"girl"}, 3, 2)


def test_r11_a_removal_comes_on_top_of_an_execution():
    game = ranked("boss girl c1 c2 c3 c4", absence="strict")
    day = game.day("boss vote c1, c1 vote c2, c2 vote c1, c3 vote c1, c4 vote c1")
    assert day.out == {"girl", "c1"}


def test_r11_does_not_apply_under_lenient():
    assert ranked(absence="lenient").day(absent="girl").out == set()


def test_r12_the_mute_may_only_pass_and_night_1_is_exempt():
    game = ranked(must_speak=True)
    assert game.night("maniac kill c1").out == {"c1"}
    game.day("sheriff speak, maniac vote c2, c2 defend c3, c3 defend c2")
    night = game.night("!maniac kill c2, !deputy kill c2, maniac pass, sheriff shoot c3")
    assert night.out == {"c3"}


def test_r12_speaking_counts_for_the_next_night_only():
    game = ranked(must_speak=True)
    game.day("maniac speak")
    game.night("maniac kill c1")
    game.night("!maniac kill c2")


def test_r12_writing_by_night_does_not_count():
    game = ranked(must_speak=True)
    game.night("maniac speak")
    game.night("maniac speak, !maniac kill c1")


def test_r12_writing_by_night_does_not_undo_the_day():
    game = ranked(must_speak=True)
    game.day("maniac speak")
    assert game.night("maniac speak, maniac kill c1").out == {"c1"}


@pytest.mark.parametrize(("boss", "out"), [("", {"c1"}), ("boss pass", set())])
def test_r12_a_mute_boss_carries_out_the_order_of_one_who_spoke(boss, out):
    game = ranked(must_speak=True)
    game.day("deputy speak")
    assert game.night("!boss kill c2, deputy kill c1", boss).out == out


def test_r12_each_of_the_pair_speaks_for_himself():
    game = ranked(must_speak=True)
    game.day("sheriff speak")
    assert game.night("sheriff shoot c1, !journalist compare c2 c3").out == {"c1"}


@pytest.mark.parametrize(
    ("night", "absent", "out"),
    [
        ("", "journalist", ""),
        ("", "sheriff", "sheriff"),
        ("journalist pass", "sheriff", ""),
        ("!journalist compare c1 c2", "sheriff", "sheriff"),
    ],
)
def test_r12_r11_spares_the_mute_but_not_his_partner(night, absent, out):
    game = ranked(absence="strict", must_speak=True)
    game.day("sheriff speak", absent="")
    game.night(night)
    assert game.day(absent=absent).out == names(out)


def test_r12_r11_applies_after_the_exempt_first_night():
    assert ranked(absence="strict", must_speak=True).day(absent="girl").out == {"girl"}


def test_r12_the_mute_may_still_concede():
    game = ranked(SIX, must_speak=True)
    game.day()
    assert game.night("boss surrender").out == {"boss"}


def test_r13_early_is_refused_before_day_3():
    game = ranked()
    game.day("!c1 vote c2 early")
    game.day("!c1 defend c2 early")
    assert game.day("c1 defend c2 early").tally == {"c2": -1}


def test_r13_an_early_vote_is_not_on_himself_either():
    assert on_day_3().reason("c1 defend c1 early") == "not_yourself"


def test_r13_a_vote_may_become_early_and_is_then_final():
    day = on_day_3().day("c1 vote c3, c1 vote c2 early, !c1 vote c3, !c1 defend c3 early, c1 pass")
    assert day.tally == {"c2": 1}


@pytest.mark.parametrize(("cast", "needed"), [(SIX, 4), ("boss c1 c2 c3 c4", 3)])
def test_r13_the_day_ends_when_more_than_half_have_voted_early(cast, needed):
    game = on_day_3(cast).send("boss vote c1")
    for number in range(1, needed + 1):
        assert not game.state.closed
        game.send(f"c{number} defend boss early")
    assert game.state.closed
    assert game.day("!boss vote c2, !boss pass, !boss speak, !c1 leave").out == {"c1"}


@pytest.mark.parametrize("absence", ["strict", "lenient"])
def test_r13_no_missing_vote_is_then_a_miss(absence):
    game = on_day_3(absence=absence)
    day = game.day("c1 vote c2 early, c2 vote c1 early, c3 vote c4 early, c4 vote c3 early")
    assert (day.out, set(day.tally)) == (set(), {"c1", "c2", "c3", "c4"})
    assert game.day(absent="c5").out == set()


def test_r13_too_few_early_votes_excuse_nobody():
    day = on_day_3(absence="strict").day("c1 defend c2 early", absent="boss")
    assert day.out == {"boss"}


def test_r13_the_silenced_and_todays_leavers_count_among_the_living():
    game = on_day_3()
    game.day()
    game.night("boss scare c5")
    game.send("c4 leave, c1 vote boss early, c2 vote boss early, c3 vote boss early")
    assert not game.state.closed


def test_r13_a_void_vote_helps_to_end_the_day():
    game = on_day_3("boss c1 c2 c3 c4 c5")
    game.day()
    game.night("boss kill c4 c5")
    assert game.send("boss vote c1 early, c1 vote c2 early, c2 vote c1 early").state.closed


def test_r13_an_early_vote_dropped_by_g16_no_longer_counts_or_binds():
    game = on_day_3().send("c1 vote c5 early, c5 vote c1 early, c2 vote c3 early, c5 leave")
    game.send("c3 vote c2 early, c4 vote c2 early, c1 vote c4")
    assert not game.state.closed
