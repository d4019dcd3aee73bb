"""The quick night (Q5 to Q16)."""

import pytest

import engine
from tests.engine.kit import names, quick


def second_night(*args, **settings):
    game = quick(*args, **settings)
    game.night()
    return game.at_night()


def test_q5_the_commissar_and_the_sergeant_know_each_other_and_share_a_chat():
    game = quick()
    assert game.knows("commissar") == {"sergeant": "sergeant"}
    assert game.knows("sergeant") == {"commissar": "commissar"}
    link = engine.link(game.state, game.seat("sergeant"))
    assert (link.id, game.names(link.members)) == ("police", names("commissar sergeant"))


def test_q5_a_commissar_without_a_sergeant_has_no_link():
    game = quick("don commissar c1 c2")
    assert engine.link(game.state, game.seat("commissar")) is None


@pytest.mark.parametrize("move", ["commissar check don", "commissar pass"])
def test_q5_the_sergeant_is_shown_none_of_the_commissars_moves(move):
    game = quick().send(move)
    assert [event.audience for event in game.events] == [(game.seat("commissar"),)]
    assert game.view("sergeant").partner_moves == ()


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        ("", "commissar sergeant"),
        ("don kill sergeant", "commissar sergeant"),
        ("don kill commissar", "commissar sergeant"),
        ("mistress block sergeant", "commissar sergeant"),
        ("sergeant leave", "commissar"),
        ("mistress block commissar", ""),
    ],
)
def test_q5_who_is_told_the_result_of_a_check(moves, told):
    assert quick().night("commissar check m1", moves).who_learned("m1=mafioso") == names(told)


def test_q6_a_block_cancels_a_move_and_only_its_owner_is_told():
    night = quick().night("mistress block maniac, maniac kill c1")
    assert (night.out, night.learned) == (set(), {"maniac": {"stopped"}})
    assert "Q6 act_cancelled maniac mistress" in night.explanations


def test_q6_a_player_without_a_move_is_not_told():
    assert quick().night("mistress block maniac, maniac pass").learned == {}


def test_q6_not_the_same_player_two_nights_running_even_among_three():
    game = quick("don mistress c1 c2")
    game.night("mistress block c1, don kill c2")
    assert game.at_night().reason("mistress block c1") == "blocked_last_night"
    game.night("!mistress block mistress, mistress block don")
    game.night("mistress block c1")


def test_q6_a_blocked_don_leaves_the_choice_to_his_men():
    night = quick().night("mistress block don, don kill c1, m2 kill c2")
    assert (night.out, night.who_learned("stopped")) == ({"c2"}, {"don"})
    assert "Q11 attack_killed m2 c2" in night.explanations


def test_q6_a_blocked_mafioso_is_told_though_he_would_have_been_overruled():
    night = quick().night("mistress block m1, don kill c1, m1 kill c2")
    assert (night.out, night.who_learned("stopped")) == ({"c1"}, {"m1"})


def test_q6_a_block_breaks_a_tie_between_orders():
    assert quick().night("mistress block m1, m1 kill c1, m2 kill c2").out == {"c2"}


def test_q6_a_block_takes_nothing_from_luck_or_the_bomb():
    assert quick().night("mistress block lucky, don kill lucky", lucky=True).out == set()
    assert quick().night("mistress block kamikaze, don kill kamikaze").out == names("kamikaze don")


@pytest.mark.parametrize("attack", ["don kill", "maniac kill", "commissar shoot"])
def test_q7_the_block_fails_against_her_own_attacker(attack):
    attacker = attack.split()[0]
    night = second_night().night(f"mistress block {attacker}, {attack} mistress")
    assert (night.out, night.silenced, night.learned) == ({"mistress"}, set(), {})
    assert f"Q7 block_failed mistress {attacker}" in night.explanations


def test_q7_an_overruled_order_defeats_it_too_and_it_still_counts_as_her_move():
    game = quick()
    night = game.night("mistress block m1, m1 kill mistress, don kill c1, vagabond visit m1")
    assert (night.out, night.silenced) == ({"c1"}, set())
    assert (night.learned, night.told("mistress")) == ({"vagabond": {"saw:mistress"}}, [])
    assert game.at_night().refuses("mistress block m1")


def test_q7_a_check_on_her_does_not_defeat_it():
    night = quick().night("mistress block commissar, commissar check mistress")
    assert night.learned == {"commissar": {"stopped"}}


@pytest.mark.parametrize(
    ("orders", "shot"),
    [
        ("don kill c1, m1 kill c2, m2 kill c2, m3 kill c2", "don c1"),
        ("m1 kill c1, don kill c1", "don c1"),
        ("don pass, m3 kill c2, m1 kill c1, m2 kill c2", "m2 c2"),
        ("m1 kill c2, m2 kill c1, m3 kill c1", "m2 c1"),
        ("m3 kill c1", "m3 c1"),
        ("m1 kill c1, m2 kill c2", None),
        ("m1 kill c1, m2 kill c2, m3 kill c3", None),
        ("don kill c1, don pass", None),
    ],
)
def test_q8_whose_order_decides_and_who_shoots(orders, shot):
    night = quick("m1 m2 don m3 c1 c2 c3 c4 c5 c6 c7").night(orders)
    shots = [line for line in night.explanations if "attack_killed" in line]
    assert shots == ([f"Q11 attack_killed {shot}"] if shot else [])


def test_q8_the_referee_sees_which_orders_were_overruled():
    night = quick().night("don kill c1, m1 kill c2, m2 kill c1")
    assert [line for line in night.explanations if "overruled" in line] == ["Q8 order_overruled m1"]


def test_q8_a_pass_withdraws_ones_own_order_alone():
    assert quick().night("m1 kill c1, m2 kill c2, m1 pass").out == {"c2"}


def test_q9_the_patient_survives_everything_and_is_told():
    game = second_night()
    night = game.night("doctor heal c1, don kill c1, maniac kill c1, commissar shoot c1")
    assert (night.out, night.learned) == (set(), {"c1": {"saved"}})
    assert night.told("doctor") == ["patient_saved"]


def test_q9_a_patient_in_no_danger_is_told_nothing():
    night = quick().night("doctor heal c1, don kill c2")
    assert (night.told("c1"), night.told("doctor")) == ([], ["patient_well"])


def test_q9_he_heals_himself_once_and_others_without_limit():
    game = quick()
    game.night("doctor heal doctor, mistress block doctor")
    assert [event.kind for event in game.view("doctor").supplies] == ["self_heal_unused"]
    assert game.night("doctor heal doctor, don kill doctor").learned == {"doctor": {"saved"}}
    assert [event.kind for event in game.view("doctor").supplies] == ["self_heal_used"]
    assert game.at_night().reason("doctor heal doctor") == "healed_yourself"
    for _ in range(3):
        assert game.night("doctor heal c1, don kill c1").out == set()


def test_q9_healing_another_does_not_spend_his_own_cure():
    game = quick()
    game.night("doctor heal c1")
    assert not game.at_night().refuses("doctor heal doctor")


def test_q9_a_healed_attacker_survives_the_kamikaze():
    night = quick().night("don kill kamikaze, doctor heal don")
    assert (night.out, night.learned) == ({"kamikaze"}, {"don": {"saved"}})


def test_q9_a_healed_lucky_keeps_his_luck():
    game = quick()
    assert game.night("don kill lucky, doctor heal lucky", lucky=True).news == set()
    assert game.night("don kill lucky", lucky=True).news == {"lucky"}


def test_q10_a_check_tells_the_role_and_warns_its_target():
    game = quick()
    night = game.night("commissar check maniac")
    assert night.learned["commissar"] == {"maniac=maniac"}
    assert night.learned["maniac"] == {"checked"}
    assert game.knows("commissar")["maniac"] == "maniac"


def test_q10_whom_he_may_name_and_when_he_may_shoot():
    game = quick().send("!commissar check commissar, !commissar check sergeant")
    assert game.reason("commissar shoot don") == "no_shot_on_night_1"
    game.end()
    assert game.at_night().reason("commissar shoot sergeant") == "not_the_sergeant"
    assert game.night("commissar shoot don").out == {"don"}


def test_q10_checking_and_shooting_are_one_power():
    night = second_night().night("commissar shoot c1, commissar check c2")
    assert (night.out, night.who_learned("checked")) == (set(), {"c2"})


def test_q10_a_check_shows_the_role_before_a_promotion():
    night = quick().night("commissar check m1, maniac kill don")
    assert (night.became, night.learned["commissar"]) == ({"m1": "don"}, {"m1=mafioso"})


@pytest.mark.parametrize(
    ("moves", "seen"),
    [
        ("lawyer shield don, commissar check don", "don=civilian"),
        ("lawyer shield lawyer, commissar check lawyer", "lawyer=civilian"),
        ("lawyer shield doctor, commissar check doctor", "doctor=civilian"),
        ("lawyer shield don, commissar check lawyer", "lawyer=lawyer"),
        ("lawyer shield don, commissar check don, mistress block lawyer", "don=don"),
    ],
)
def test_q10_the_lawyers_client_looks_like_a_civilian(moves, seen):
    assert quick().night(moves).learned["commissar"] == {seen}


def test_q11_every_attack_kills_whatever_the_side():
    night = second_night().night("don kill lawyer, maniac kill m1, commissar shoot c1")
    assert night.news == names("killed:lawyer:mafia killed:m1:maniac killed:c1:commissar")


def test_q12_luck_saves_him_once_and_names_nobody():
    game = quick()
    assert game.view("lucky").supplies[0].kind == "luck_unused"
    night = game.night("maniac kill lucky", lucky=True)
    assert (night.out, night.news, night.named) == (set(), {"lucky"}, set())
    assert game.view("lucky").supplies[0].kind == "luck_used"
    assert game.night("maniac kill lucky", lucky=True).out == {"lucky"}


def test_q12_it_may_fail_and_never_helps_against_two():
    assert quick().night("don kill lucky", lucky=False).news == {"killed:lucky:mafia"}
    assert quick().night("don kill lucky, maniac kill lucky", lucky=True).out == {"lucky"}


def test_q12_the_chance_is_one_in_two():
    night = quick().night("don kill lucky", by_chance=True)
    assert [e.numbers["count"] for e in night.events if e.kind.startswith("chance_")] == [50]


def test_q13_the_kamikaze_takes_each_attacker():
    moves = "m2 kill kamikaze, m1 kill kamikaze, maniac kill kamikaze, commissar shoot kamikaze"
    night = second_night().night(moves)
    assert night.out == names("kamikaze m1 maniac commissar")
    assert night.news == {
        *(f"killed:kamikaze:{killer}" for killer in ("mafia", "maniac", "commissar")),
        *(f"killed:{name}:kamikaze" for name in ("m1", "maniac", "commissar")),
    }


def test_q13_a_healed_kamikaze_takes_nobody():
    assert quick().night("don kill kamikaze, doctor heal kamikaze").out == set()


def test_q14_the_vagabond_sees_all_who_came_but_of_the_mafia_only_the_shooter():
    visits = "doctor heal, commissar check, mistress block, maniac kill, lawyer shield, m2 kill"
    moves = [f"{visit} c1" for visit in (*visits.split(", "), "m1 kill", "vagabond visit")]
    seen = quick().night(*moves).learned["vagabond"]
    assert seen == {f"saw:{name}" for name in names("doctor commissar mistress maniac lawyer m1")}


@pytest.mark.parametrize(
    "moves",
    [
        "vagabond visit doctor, doctor heal doctor",
        "vagabond visit c1, m1 kill c1, don kill c2",
        "vagabond visit c1, m1 kill c1, m2 kill c2",
        "vagabond visit c1, maniac kill c1, mistress block maniac",
    ],
)
def test_q14_who_does_not_come(moves):
    assert quick().night(moves).told("vagabond") == ["saw_nobody"]


def test_q15_the_blocked_player_has_no_vote_and_no_word_for_a_day():
    game = quick(absence="strict")
    assert game.night("mistress block c1").silenced == {"c1"}
    assert game.names(engine.town_view(game.state).muted) == {"c1"}
    assert {game.reason(f"c1 {move}") for move in ("vote don", "abstain", "speak")} == {"muted"}
    others = [f"{name} vote c3" for name in game.living if name not in ("c1", "c3")]
    assert game.day(*others, "c3 abstain", trial="!c1 hang").out == set()
    game.send("c1 speak").night()
    game.send("c1 speak, c1 vote don")


@pytest.mark.parametrize(
    ("moves", "silenced"),
    [
        ("mistress block c1, doctor heal c1", ""),
        ("mistress block c1, don kill c1", ""),
        ("mistress block c1, don kill mistress", "c1"),
        ("mistress block doctor, doctor heal doctor", "doctor"),
    ],
)
def test_q15_who_is_silenced(moves, silenced):
    assert quick().night(moves).silenced == names(silenced)


def test_q16_the_town_hears_the_dead_their_roles_their_killers_and_the_living_roles():
    game = quick("don m1 maniac doctor c1 c2 c3")
    night = game.night("don kill doctor, maniac kill doctor")
    assert night.heard == ["killed_by_mafia", "also_hit_by_maniac"]
    assert night.revealed == {"doctor": "doctor"}
    alive = ("don", "mafioso", "maniac", "civilian", "civilian", "civilian")
    assert engine.town_view(game.state).roles_alive == alive
