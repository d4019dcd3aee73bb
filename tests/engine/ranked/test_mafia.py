"""R14 to R25: blocks, the Boss's moves and the Council."""

import pytest

from tests.engine.kit import names, ranked

BOTH_SILENCE = {"thug_silences": True, "girl_silences": True}
MAFIA = names("boss deputy reporter thug")


def town_of(players):
    return ranked("boss " + " ".join(f"c{number}" for number in range(1, players)))


def answer(game, question, *moves):
    (said,) = game.night(f"boss ask {question}", *moves).learned["boss"]
    return said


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
    game.night("girl block c1")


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


@pytest.mark.parametrize(
    ("orders", "out"),
    [
        ("boss kill c1, deputy kill c2", "c1"),
        ("deputy kill c2, reporter kill c3, thug kill c3", "c2"),
        ("thug kill c4, reporter kill c3", "c3"),
        ("thug kill c4", "c4"),
        ("boss pass, deputy kill c2", ""),
        ("boss kill c1, deputy kill c2, boss pass", ""),
        ("boss pass, boss kill c1", "c1"),
        ("deputy pass, thug kill c4", "c4"),
        ("deputy kill c2, thug kill c4, deputy pass", "c4"),
        ("boss ask town_roles 1, deputy kill c2", ""),
        ("boss surrender, deputy kill c2", "c2"),
    ],
)
def test_r19_the_order_of_the_highest_rank_counts(orders, out):
    assert ranked().night(orders).out == names(out)


def test_r19_among_second_ranks_the_lowest_seat_decides():
    game = ranked("boss deputy1 deputy2 deputy3 c1 c2 c3 c4 c5 c6")
    assert game.night("deputy3 kill c2, deputy1 kill c1, deputy2 kill c2").out == {"c1"}


def test_r19_an_order_comes_besides_his_own_move():
    night = ranked().night("reporter interview girl, reporter kill c1")
    assert (night.out, night.news) == ({"c1"}, {"interview:girl"})


def test_r19_the_boss_answers_for_an_order_that_he_carries_out():
    game = ranked()
    night = game.night("thug kill_and_scare c1 c2", boss_exposed=True)
    assert night.revealed == {"c1": "civilian", "boss": "boss"}
    assert game.day("boss vote c3, thug vote c4").tally == {"c4": 1}


def test_r19_an_overruled_double_move_is_not_spent():
    game = ranked()
    game.night("boss scare c1, deputy kill c1 c2")
    assert game.night("deputy kill c1 c2").out == {"c1", "c2"}


def test_r20_a_single_kill_leaves_no_trace_and_may_be_repeated():
    game = ranked()
    game.night("boss kill c1, doctor heal c1")
    night = game.night("boss kill c1", boss_exposed=True)
    assert (night.revealed, night.news) == ({"c1": "civilian"}, set())
    assert game.day("boss vote c2").out == {"c2"}


def test_r21_with_one_outsider_left_he_is_killed_and_a_member_is_scared():
    game = ranked("boss deputy thug c1")
    assert game.names(game.offered("deputy", "kill_and_scare")) == {"c1"}
    night = game.night("deputy kill_and_scare c1 thug")
    assert (night.out, night.silenced) == ({"c1"}, {"thug"})


def test_r21_kill_and_scare_kills_the_first_and_silences_the_second_for_a_day():
    game = ranked()
    night = game.night("boss kill_and_scare c1 thug")
    assert (night.out, night.silenced, game.night().silenced) == ({"c1"}, {"thug"}, set())


@pytest.mark.parametrize("first", ["kill c1 c2", "kill_and_scare c1 c2"])
def test_r21_the_two_share_one_use_whoever_is_boss(first):
    game = ranked()
    game.night(f"boss {first}, doctor heal_from mafia")
    game.day("c1 vote boss")
    game.night("!deputy kill c3 c4, !thug kill_and_scare c3 c4, deputy kill c3")


def test_r21_it_is_allowed_among_four_at_dusk_and_not_among_three():
    assert town_of(4).night("c3 leave, boss kill c1 c2").out == {"c1", "c2", "c3"}
    game = town_of(4)
    game.day("c1 vote c3")
    game.night("!boss kill c1 c2, !boss kill_and_scare c1 c2")


@pytest.mark.parametrize("move", ["boss kill c1 c2", "boss kill_and_scare c1 c2"])
@pytest.mark.parametrize("exposed", [True, False])
def test_r22_a_double_move_may_expose_the_boss_though_nobody_dies(move, exposed):
    night = ranked().night(move, "doctor heal_from mafia", boss_exposed=exposed)
    assert (night.out, night.revealed) == (set(), {"boss": "boss"} if exposed else {})


def test_r22_a_boss_who_dies_that_night_is_exposed_and_not_his_heir():
    game = ranked("boss deputy sheriff c1 c2 c3 c4")
    night = game.night("boss kill c1 c2, sheriff shoot boss", boss_exposed=True)
    assert night.revealed == {"boss": "boss"}


def test_r22_a_scare_never_exposes_him():
    assert town_of(4).night("boss scare c1 c2", boss_exposed=True).revealed == {}


@pytest.mark.parametrize(("players", "most"), [(10, 3), (9, 2)])
def test_r23_how_many_may_be_scared(players, most):
    game = town_of(players)
    targets = [f"c{number}" for number in range(1, most + 2)]
    assert game.refuses("boss scare") and game.refuses(f"boss scare {' '.join(targets)}")
    night = game.night("c8 leave", f"boss scare {' '.join(targets[:-1])}")
    assert night.silenced == set(targets[:-1])


@pytest.mark.parametrize(
    "order",
    [
        "boss scare boss",
        "thug scare boss",
        "thug scare c1 thug",
        "thug kill_and_scare c1 boss",
        "thug kill_and_scare c1 thug",
        "boss ask visited doctor boss",
        "thug ask visited doctor boss",
        "thug ask visited doctor thug",
    ],
)
def test_r23_no_order_names_the_boss_or_its_sender(order):
    assert ranked().refuses(order)


def test_r23_another_member_may_be_scared_night_after_night():
    game = ranked()
    assert [game.night("boss scare thug").silenced for _ in range(2)] == [{"thug"}] * 2


@pytest.mark.parametrize(
    ("players", "move", "void"),
    [
        (13, "boss kill c1 c2", True),
        (13, "boss kill_and_scare c1 c2", True),
        (4, "boss scare c1 c2", True),
        (4, "boss scare c1", False),
        (5, "boss scare c1 c2", False),
        (5, "boss scare c1 c2, c4 leave", False),
        (10, "boss scare c1 c2 c4", False),
    ],
)
@pytest.mark.parametrize(("vote", "weight"), [("vote", 1), ("defend", -1)])
def test_r23_when_the_bosss_vote_is_void(players, move, void, vote, weight):
    game = town_of(players)
    assert "boss" not in game.night(move).silenced
    assert game.day(f"boss {vote} c3").tally == ({} if void else {"c3": weight})


def test_r23_the_void_vote_is_still_owed():
    game = ranked("boss c1 c2 c3 c4 c5", absence="strict")
    game.night("boss kill c4 c5")
    assert game.day("c1 vote c2, c2 vote c3, c3 vote c1").tally["boss"] == 2


def test_r23_it_lasts_one_day_and_nobody_is_told():
    game = town_of(4)
    assert game.night("boss scare c1 c2").told("boss") == town_of(4).night("boss scare c1").told(
        "boss"
    )
    assert game.day("boss vote c3").told("boss") == []
    assert game.day("boss vote c3").out == {"c3"}


def test_r23_the_heirs_vote_is_not_void():
    game = ranked()
    game.night("boss kill c1 c2, sheriff shoot boss")
    assert game.day("deputy vote c3").out == {"c3"}


def test_r23_a_boss_promoted_in_the_night_was_the_boss_that_night():
    game = ranked()
    game.night("deputy kill c1 c2, boss leave")
    assert game.day("deputy vote c3").tally == {}


@pytest.mark.parametrize(
    ("target", "role"), [("c1", "civilian"), ("maniac", "maniac"), ("boss", "boss")]
)
def test_r24_the_report_names_the_role_and_not_the_player(target, role):
    night = ranked().night(f"reporter interview {target}")
    assert (night.news, night.named, night.learned) == ({f"interview:{role}"}, set(), {})


def test_r24_the_interview_is_printed_though_both_die():
    night = ranked().night("reporter interview girl, boss kill girl, sheriff shoot reporter")
    assert night.news == {"interview:girl"}


def test_r24_the_role_is_the_one_before_the_succession():
    assert ranked().night("reporter interview deputy, sheriff shoot boss").news == {
        "interview:deputy"
    }


def test_r25_the_answer_goes_to_the_mafia_alone():
    night = ranked().night("thug ask town_roles 4, sheriff shoot deputy")
    assert night.learned == {member: {"yes"} for member in MAFIA}


@pytest.mark.parametrize(
    ("before", "question", "said"),
    [
        ("sheriff shoot c1, doctor heal c1", "sheriff c1", "yes"),
        ("sheriff shoot c1, doctor heal c1", "doctor c1", "yes"),
        ("sheriff shoot c1, doctor heal c1", "girl c1", "no"),
        ("sheriff shoot c1, doctor heal c1", "sheriff c2", "no"),
        ("journalist compare c1 c2", "journalist c1", "yes"),
        ("journalist compare c1 c2", "journalist c2", "yes"),
        ("journalist compare c1 c2", "sheriff c1", "no"),
        ("sheriff shoot c1, journalist compare c1 c2", "sheriff c1", "no"),
        ("doctor serum c1", "doctor c1", "yes"),
        ("doctor poison thug", "doctor thug", "yes"),
        ("doctor heal doctor", "doctor doctor", "yes"),
        ("doctor heal_from mafia, boss kill c1", "doctor c1", "no"),
        ("doctor heal_from maniac", "doctor maniac", "no"),
        ("doctor heal c1, thug block doctor", "doctor c1", "no"),
        ("girl block c1", "girl c1", "yes"),
        ("girl block c1, boss kill girl", "girl c1", "yes"),
        ("girl block c1, thug block girl", "girl c1", "no"),
        ("thug block c1", "girl c1", "no"),
        ("maniac torture c1", "maniac c1", "yes"),
        ("boss kill c1, doctor heal c1", "maniac c1", "no"),
    ],
)
def test_r25_did_a_role_name_this_player_last_night(before, question, said):
    game = ranked()
    game.night(before)
    assert answer(game, f"visited {question}") == said


def test_r25_only_the_previous_night_is_asked_about():
    game = ranked()
    game.night("doctor heal c1, girl block doctor")
    game.night("doctor heal c1")
    assert answer(game, "girl_blocked", "girl block doctor, doctor poison c2") == "no"
    assert answer(game, "visited doctor c1", "doctor heal c1") == "no"


def test_r25_a_role_that_was_never_dealt_visited_nobody():
    game = town_of(6)
    game.night()
    assert answer(game, "visited girl c1") == "no"


@pytest.mark.parametrize(
    ("before", "said"),
    [
        ("girl block maniac, maniac kill c1", "yes"),
        ("girl block maniac, thug block maniac, maniac kill c1", "yes"),
        ("girl block thug, thug block c1", "yes"),
        ("girl block boss, deputy kill c1", "yes"),
        ("girl block maniac", "no"),
        ("girl block c1", "no"),
        ("girl block deputy, deputy kill c1", "no"),
        ("girl block thug, thug block girl", "no"),
        ("girl block maniac, maniac kill c1, thug block girl", "no"),
        ("thug block maniac, maniac kill c1", "no"),
    ],
)
def test_r25_did_the_girl_stop_somebody_last_night(before, said):
    game = ranked()
    game.night(before, **BOTH_SILENCE)
    assert answer(game, "girl_blocked") == said


@pytest.mark.parametrize("number", range(5))
def test_r25_were_exactly_so_many_town_roles_alive_at_dusk(number):
    game = ranked()
    game.night("boss kill girl")
    said = answer(game, f"town_roles {number}", "maniac kill doctor, sheriff leave")
    assert said == ("yes" if number == 3 else "no")


@pytest.mark.parametrize(
    ("others", "said"),
    [
        ("c4", "no"),
        ("c4 maniac", "no"),
        ("sheriff", "yes"),
        ("journalist", "yes"),
        ("doctor", "yes"),
        ("c4 maniac girl", "yes"),
    ],
)
def test_r25_is_there_a_town_role_among_these(others, said):
    assert answer(ranked(), f"among c1 c2 c3 {others}", "maniac kill doctor") == said


@pytest.mark.parametrize("question", ["girl_blocked", "visited doctor c1"])
def test_r25_nothing_is_asked_about_the_night_before_the_first(question):
    assert ranked().refuses(f"boss ask {question}")


@pytest.mark.parametrize(
    "question",
    [
        "",
        "referee",
        "town_roles",
        "town_roles 5",
        "town_roles -1",
        "girl_blocked c1",
        "among c1 c2 c3",
        "among c1 c2 c3 thug",
        "among c1 c2 c3 c4 thug",
        "visited doctor",
        "visited thug c1",
        "visited civilian c1",
        "visited mafia c1",
    ],
)
def test_r25_no_other_question_is_taken(question):
    game = ranked()
    game.night()
    assert game.at_night().refuses(f"boss ask {question}")


def test_r25_among_is_not_offered_with_too_few_to_name():
    assert "among" in town_of(5).offered("boss", "ask")
    assert "among" not in town_of(4).offered("boss", "ask")
