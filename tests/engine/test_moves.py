"""G1 to G7: what a move is, in both modes."""

import pytest

import engine
from engine import MODES, Options, Refused, line_up
from tests.engine.kit import classic, copy, names, ranked


def test_g1_classic_starts_with_a_day_and_alternates():
    game = classic()
    assert [game.end().phase for _ in range(4)] == ["day 1", "night 1", "day 2", "night 2"]


def test_g1_ranked_starts_with_a_night_and_alternates():
    game = ranked()
    assert [game.end().phase for _ in range(4)] == ["night 1", "day 1", "night 2", "day 2"]


@pytest.mark.parametrize(("mode", "fewest"), [("classic", 4), ("ranked", 5)])
def test_g1_the_number_of_players_is_bounded(mode, fewest):
    assert (MODES[mode].min_players, MODES[mode].max_players) == (fewest, 30)
    for players in (fewest - 1, 31):
        with pytest.raises(Refused):
            line_up(mode, players, Options())


@pytest.mark.parametrize(
    ("mode", "mafia", "maniacs"),
    [
        ("classic", {"don", "mafioso"}, {"maniac", "chemist"}),
        ("ranked", {"boss", "deputy", "reporter", "thug"}, {"maniac"}),
    ],
)
def test_g1_every_role_has_its_side(mode, mafia, maniacs):
    for name, role in MODES[mode].roles.items():
        assert role.side == ("mafia" if name in mafia else "maniac" if name in maniacs else "town")


def test_g2_the_dead_do_nothing():
    game = classic()
    game.day("c1 vote m1")
    game.night("!m1 kill c1, !m1 pass, !m1 surrender, !m1 leave")
    game.day("!m1 vote c1, !m1 speak")
    assert game.offered("m1") == set()


def test_g2_the_dead_cannot_be_named_in_classic():
    game = classic()
    game.day("c1 vote m1")
    game.night("!don hide m1, !cop shoot m1, !doctor heal m1, !maniac kill m1, !thief steal m1")
    game.day("!c1 vote m1, !lawyer defend m1, !bouncer bar m1, !keymaster admit m1")


def test_g2_the_dead_cannot_be_named_in_ranked():
    game = ranked()
    game.night("boss kill c1")
    game.day("!c2 vote c1, !c2 defend c1")
    game.night(
        "!boss kill c2 c1, !boss scare c1, !boss ask visited doctor c1, !reporter interview c1",
        "!boss ask among c1 c2 c3 c4, !journalist compare c2 c1, !doctor serum c1, !girl block c1",
    )


@pytest.mark.parametrize(
    "move", ["cop shoot cop", "maniac kill maniac", "thief steal thief", "woodman block woodman"]
)
def test_g2_nobody_names_himself_in_classic(move):
    assert classic().at_night().refuses(move)


@pytest.mark.parametrize(
    "move",
    [
        "reporter interview reporter",
        "thug block thug",
        "girl block girl",
        "maniac kill maniac",
        "maniac butcher maniac",
        "maniac torture maniac",
        "sheriff shoot sheriff",
        "journalist compare c1 journalist",
        "doctor serum doctor",
        "doctor poison doctor",
    ],
)
def test_g2_nobody_names_himself_in_ranked(move):
    assert ranked().refuses(move)


@pytest.mark.parametrize(
    "move",
    [
        "boss kill c1 c1",
        "boss kill_and_scare c1 c1",
        "boss scare c1 c2 c1",
        "boss ask among c1 c2 c3 c3",
        "boss ask among c1 c2 c3 c4 c1",
        "journalist compare c1 c1",
    ],
)
def test_g2_nobody_is_named_twice(move):
    assert ranked().refuses(move)


@pytest.mark.parametrize(
    "move",
    [
        "boss kill",
        "boss kill c1 c2 c3",
        "boss kill_and_scare c1",
        "boss kill_and_scare c1 c2 c3",
        "boss speak c1",
        "boss leave c1",
        "boss surrender c1",
        "doctor heal_from mafia c1",
        "journalist compare c1 c2 c3",
        "boss vote c1",
        "boss pass c1",
        "boss heal c1",
        "c1 kill c2",
        "sheriff shoot c1 c2",
        "sheriff compare c1 c2",
        "journalist shoot c1",
        "journalist compare c1",
        "maniac kill c1 c2",
        "deputy block c1",
        "deputy interview c1",
    ],
)
def test_g2_malformed_and_foreign_moves_are_refused(move):
    assert ranked().refuses(move)


def test_g2_an_unknown_verb_or_player_is_refused():
    assert ranked().reason("boss dance") == "no_such_move"
    assert ranked().reason("boss kill everybody") == "no_such_player"


def test_g2_a_refusal_of_a_deal_names_nobody():
    assert classic().at_night().refuses("don refuse_deal c1")


def test_g2_moves_keep_to_their_phase():
    game = classic()
    game.day("!don kill c1, !don hide m1, !don refuse_deal, !cop shoot c1, !woodman block c1")
    game.night("!c1 vote c2, !lawyer defend c1, !bouncer bar c1, !keymaster admit c1")


def test_g2_a_refused_move_leaves_the_earlier_one_standing():
    assert classic().night("don kill c1, !don kill m1").out == {"c1"}


def test_g3_the_foundling_is_refused_as_a_civilian_is():
    game = classic().at_night()
    for move in ("kill c6", "surrender", "hide m1", "refuse_deal"):
        assert game.reason(f"foundling {move}") == game.reason(f"c1 {move}")
    assert game.reason("don hide foundling") == game.reason("don hide c1")


def test_g3_the_woodman_may_aim_the_mafias_gun_at_the_mafia():
    game = classic()
    game.night("don kill woodman")
    assert not game.at_night().refuses("woodman wield mafia don")


def test_g4_a_later_move_replaces_the_earlier():
    assert classic().night("maniac kill c1, maniac kill c2").out == {"c2"}


def test_g4_only_a_move_for_the_same_power_is_replaced():
    assert classic().night("don kill c1, don hide m1, don kill c2, cop shoot m1").out == {"c2"}


def test_g4_a_ranked_role_has_one_power_for_all_its_moves():
    night = ranked().night("maniac kill c1, maniac torture c2, doctor serum c3, doctor poison c4")
    assert (night.out, night.silenced, night.revealed) == (set(), {"c2", "c4"}, {})


def test_g4_pass_withdraws_every_move_of_his_own():
    night = classic().night("don kill c1, don hide m1, don pass, cop shoot m1")
    assert night.out == {"m1"}


def test_g4_pass_leaves_the_moves_of_others():
    assert classic().night("m1 kill c1, m2 pass, c2 pass").out == {"c1"}


def test_g4_a_move_may_follow_a_pass():
    assert classic().night("maniac pass, maniac kill c1").out == {"c1"}


def test_g4_pass_withdraws_a_pick_but_not_a_vote():
    day = classic().day("lawyer defend c1, lawyer vote c1, lawyer pass, !lawyer vote c2")
    assert day.out == {"c1"}


def test_g4_pass_does_not_withdraw_a_ranked_vote():
    assert ranked().day("c1 vote c2, c1 pass").out == {"c2"}


def test_g4_pass_does_not_withdraw_a_command():
    game = classic()
    game.night("cop shoot hobo")
    assert game.day("cop command c1, cop pass, !cop command c2").out == {"c1"}


def test_g4_a_replaced_or_withdrawn_move_spends_nothing():
    game = ranked()
    game.night("boss kill c1 c2, boss scare c1, doctor serum c1, doctor pass")
    assert game.night("boss kill c1 c2, doctor serum c3").out == {"c1", "c2"}


def test_g5_a_ring_of_killers_all_die():
    night = classic().night("don kill cop, cop shoot maniac, maniac kill don")
    assert night.out == {"don", "cop", "maniac"}


def test_g5_the_dying_still_heal_block_and_steal():
    night = classic().night("don kill doctor, doctor heal c1, maniac kill c1")
    assert night.out == {"doctor"}
    assert classic().night("don kill thief, thief steal maniac, maniac kill c1").out == {"thief"}
    assert ranked().night("boss kill girl, girl block maniac, maniac kill c1").out == {"girl"}


def test_g5_the_dying_are_told_their_result():
    night = ranked().night("boss kill journalist, journalist compare c1 c2")
    assert night.learned == {"journalist": {"same"}}


@pytest.mark.parametrize("stop", ["woodman block", "thief steal"])
@pytest.mark.parametrize(
    "move", ["cop shoot m1", "maniac kill c1", "doctor heal c1", "don kill c1"]
)
def test_g6_the_stopped_player_alone_is_told(stop, move):
    player = move.split()[0]
    night = classic().night(move, f"{stop} {player}")
    assert (night.out, night.learned) == (set(), {player: {"stopped"}})


@pytest.mark.parametrize("stop", ["woodman block", "thief steal"])
@pytest.mark.parametrize(
    "idle", ["cop pass", "don pass", "don hide m1", "don refuse_deal", "m1 kill c1", "lawyer pass"]
)
def test_g6_nobody_is_told_who_had_nothing_to_stop(stop, idle):
    assert classic().night(idle, f"{stop} {idle.split()[0]}").learned == {}


def test_g6_the_don_is_stopped_though_another_gave_the_order():
    assert classic().night("m1 kill c1, woodman block don").learned == {"don": {"stopped"}}


def test_g6_the_boss_is_stopped_though_another_gave_the_order():
    assert ranked().night("deputy kill c1, girl block boss").learned == {"boss": {"stopped"}}


@pytest.mark.parametrize("idle", ["boss pass", "deputy kill c1", "thug kill c1", "c2 pass"])
def test_g6_a_ranked_player_with_no_move_to_carry_out_is_not_told(idle):
    assert ranked().night(idle, f"girl block {idle.split()[0]}").learned == {}


def test_g6_being_stopped_does_not_say_by_whom():
    blocked = classic().night("cop shoot m1, woodman block cop").told("cop")
    robbed = classic().night("cop shoot m1, thief steal cop").told("cop")
    twice = classic().night("cop shoot m1, woodman block cop, thief steal cop").told("cop")
    assert blocked == robbed == twice != []


def test_g6_a_cancelled_heal_adds_nothing_to_the_limit():
    game = classic()
    game.night("doctor heal c1, thief steal doctor")
    game.night("doctor heal c1, woodman block doctor")
    game.night("doctor heal c1")
    assert game.night("doctor heal c1, don kill c1").out == set()


def test_g6_a_stolen_block_is_not_spent():
    game = classic()
    game.night("woodman block don, thief steal woodman")
    assert game.night("woodman block don, don kill c1").out == set()


def test_g6_a_blocked_double_move_has_no_consequences():
    game = ranked()
    assert game.night("boss kill c1 c2, girl block boss", boss_exposed=True).revealed == {}
    assert game.day("boss vote c3").tally == {"c3": 1}
    assert game.night("boss kill c1 c2").out == {"c1", "c2"}


def test_g6_a_blocked_serum_is_not_spent():
    game = ranked()
    assert game.night("doctor serum c1, thug block doctor", doctor_exposed=True).revealed == {}
    assert game.night("doctor serum boss").revealed == {"boss": "boss"}


@pytest.mark.parametrize("move", ["doctor heal c1", "doctor heal_from mafia"])
def test_g6_a_blocked_treatment_starts_no_ban(move):
    game = ranked()
    game.night(move, "thug block doctor")
    assert game.night(move, "boss kill c1").out == set()


@pytest.mark.parametrize(("blocker", "other"), [("girl", "thug"), ("thug", "girl")])
def test_g6_a_blocked_block_starts_no_ban(blocker, other):
    game = ranked()
    game.night(f"{blocker} block maniac, {other} block {blocker}")
    assert game.night(f"{blocker} block maniac, maniac kill c1").out == set()


def test_g7_the_classic_mafia_know_each_other_and_not_the_foundling():
    game = classic()
    assert game.knows("m1") == {"don": "don", "m2": "mafioso"}
    assert game.knows("foundling") == game.knows("maniac") == game.knows("cop") == {}


def test_g7_the_ranked_mafia_know_each_others_ranks():
    assert ranked().knows("thug") == {"boss": "boss", "deputy": "deputy", "reporter": "reporter"}


@pytest.mark.parametrize("move", ["don kill m1", "m1 kill don", "m1 kill m1"])
def test_g7_the_classic_mafia_cannot_kill_their_own(move):
    assert classic().at_night().refuses(move)


@pytest.mark.parametrize(
    "move",
    ["boss kill thug", "boss kill c1 thug", "thug kill deputy", "boss kill_and_scare thug c1"],
)
def test_g7_the_ranked_mafia_cannot_kill_their_own(move):
    assert ranked().refuses(move)


def test_g7_a_found_foundling_is_one_of_their_own():
    game = classic()
    game.night("don kill foundling")
    assert game.at_night().refuses("don kill foundling")


def test_g7_news_reaches_every_member_alive_at_dusk():
    game = classic()
    game.day("c1 vote m2")
    night = game.night("don kill cop, cop shoot m1")
    assert night.learned == {"don": {"cop=cop"}, "m1": {"cop=cop"}}


def test_g7_news_reaches_a_member_who_left_in_the_night():
    night = ranked().night("thug leave, boss ask town_roles 4")
    assert set(night.learned) == {"boss", "deputy", "reporter", "thug"}


@pytest.mark.parametrize(
    ("phase", "name", "move", "standing"),
    [
        ("night", "cop", "shoot c1", ["shoot"]),
        ("day", "lawyer", "defend c1", ["defend"]),
        ("day", "lawyer", "vote c1", ["pass", "vote"]),
    ],
)
def test_g4_a_move_replaces_a_pass_but_a_vote_does_not(phase, name, move, standing):
    game = classic().at_night() if phase == "night" else classic()
    game.send(f"{name} pass, {name} {move}")
    assert [words[0] for words in game.view(name).moves] == standing


def test_a_vote_is_for_the_whole_town_to_hear():
    assert [event.audience for event in classic().send("c1 vote c2").events] == ["town"]


@pytest.mark.parametrize(("before", "hearers"), [("", "don"), ("don surrender", "don m1 m2")])
def test_g12_partners_hear_of_a_pass_by_day_only_if_it_withdraws_a_surrender(before, hearers):
    game = classic().send(before, "don pass")
    assert game.names(game.events[0].audience) == names(hearers)


def test_a_refusal_keeps_its_facts_on_the_way_to_another_process():
    refused = copy(engine.Refused("needs_players", "C1", 7, "doctor"))
    assert refused.args == ("needs_players", "C1", 7, "doctor")
