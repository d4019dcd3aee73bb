"""R25: the mafia's questions to the Council."""

import pytest

from tests.engine.kit import names, ranked
from tests.engine.ranked.kit import BOTH_SILENCE, town_of

MAFIA = names("boss deputy reporter thug")


def answer(game, question, *moves):
    (said,) = game.night(f"boss ask {question}", *moves).learned["boss"]
    return said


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
        "girl_blocked c1",
        "among c1 c2 c3",
        "among c1 c2 c3 thug",
        "among c1 c2 c3 c4 thug",
        "visited doctor",
    ],
)
def test_r25_no_other_question_is_taken(question):
    game = ranked()
    game.night()
    assert game.at_night().refuses(f"boss ask {question}")


@pytest.mark.parametrize(
    "question",
    ["town_roles 5", "town_roles -1", "visited thug c1", "visited civilian c1", "visited mafia c1"],
)
def test_r25_a_question_takes_only_its_own_options(question):
    game = ranked()
    game.night()
    assert game.at_night().reason(f"boss ask {question}") == "no_such_move"


def test_r25_among_is_not_offered_with_too_few_to_name():
    assert "among" in town_of(5).offered("boss", "ask")
    assert "among" not in town_of(4).offered("boss", "ask")


def test_r23_no_question_names_the_boss():
    game = ranked()
    game.night()
    assert game.at_night().reason("deputy ask visited doctor boss") == "not_the_boss"


@pytest.mark.parametrize("question", ["girl_blocked", "town_roles 2", "referee"])
def test_r25_a_question_about_the_whole_town_names_nobody(question):
    game = ranked(referee=True)
    game.night()
    assert game.at_night().reason(f"boss ask {question} c1") == "too_many_words"
