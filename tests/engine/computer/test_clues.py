"""Which way each private result moves a suspicion. How far is a matter of tuning."""

import pytest

from tests.engine.computer.kit import classic, is_level, is_rising, ranked, situation

SMALL = "boss deputy sheriff journalist doctor girl c1 c2 c3"


@pytest.mark.parametrize(
    ("start", "night", "thinker", "least_suspect_first"),
    [
        (classic, "cop shoot c1", "cop", "c1 c2"),
        (classic, "cop shoot c1, maniac kill c1", "cop", "c1 c2"),
        (classic, "cop shoot c1, don kill c1", "cop", "c1 c2"),
        (classic, "doctor heal c1, don kill c1", "doctor", "c1 c2"),
        (classic, "thief steal don", "thief", "c2 don"),
        (classic, "woodman block don", "woodman", "c2 don"),
        (lambda: classic(bonus=("c1", 1)), "don kill c1", "c3", "c1 c2"),
        (ranked, "boss scare c1", "c3", "c1 c2"),
        (ranked, "journalist compare c1 c2", "journalist", "c1 c3"),
        (ranked, "journalist compare c1 c2", "journalist", "c2 c3"),
        (ranked, "journalist compare c1 boss", "journalist", "c3 c1"),
        (ranked, "journalist compare c1 sheriff", "journalist", "c1 c3"),
        (ranked, "journalist compare thug boss, doctor serum boss", "journalist", "c3 thug"),
        (ranked, "journalist compare c1 boss, doctor serum boss", "journalist", "c1 c3"),
        (lambda: ranked(SMALL), "boss kill c1", "c3", "c1 c2"),
    ],
)
def test_a_night_leaves_clues(start, night, thinker, least_suspect_first):
    game = start()
    game.night(night)
    assert is_rising(game, situation(game, thinker).guilt, least_suspect_first)


def test_clues_add_up():
    game = classic()
    for target in ("c1", "c1", "c2"):
        game.night(f"cop shoot {target}")
    assert is_rising(game, situation(game, "cop").guilt, "c1 c2 c3")


def test_quiet_nights_add_up():
    game = ranked()
    for target in ("c1", "c2", "c1"):
        game.night(f"girl block {target}")
    assert is_rising(game, situation(game, "girl").guilt, "c3 c2 c1")


def test_a_block_says_nothing_on_a_night_with_a_death():
    game = ranked()
    game.night("girl block c1, boss kill c3")
    assert is_level(game, situation(game, "girl").guilt, "c1 c2")


@pytest.mark.parametrize(
    ("pairs", "least_suspect_first"),
    [
        pytest.param("sheriff c1, c2 c3", "c1 c2 c4", id="a known side tells more than a stranger"),
        pytest.param("sheriff c1, c1 c2, c3 c4", "c2 c3", id="the cleared clear others"),
        pytest.param("sheriff thug, thug boss", "c1 boss", id="the caught give others away"),
        pytest.param("c1 c2, c1 c3", "c1 c2 c4", id="twice the first of a pair"),
        pytest.param("c2 c1, c3 c1", "c1 c2 c4", id="twice the second of a pair"),
        pytest.param("c1 c3, sheriff c1, sheriff c2", "c1 c2", id="a proof adds to a hint"),
        pytest.param(
            "c1 boss, sheriff thug, thug boss, thug deputy", "deputy boss", id="of guilt too"
        ),
    ],
)
def test_comparisons_build_on_each_other(pairs, least_suspect_first):
    game = ranked()
    for pair in pairs.split(", "):
        game.night(f"journalist compare {pair}")
    assert is_rising(game, situation(game, "journalist").guilt, least_suspect_first)


@pytest.mark.parametrize("pair", ["sheriff c1", "c1 sheriff"])
def test_a_partner_who_does_not_accuse_whom_he_compared_clears_him(pair):
    game = ranked()
    game.night(f"journalist compare {pair}")
    game.day("journalist defend c3")
    assert is_rising(game, situation(game, "sheriff").guilt, "c1 c2")


def test_a_partners_verdicts_add_up():
    game = ranked()
    for stranger in ("c1", "c2", "c1"):
        game.night(f"journalist compare sheriff {stranger}")
        game.day("journalist defend c3")
    assert is_rising(game, situation(game, "sheriff").guilt, "c1 c2 c4")


@pytest.mark.parametrize(("pair", "vote"), [("sheriff c1", ""), ("c1 c2", "journalist defend c3")])
def test_a_partner_tells_nothing_without_a_vote_or_about_two_strangers(pair, vote):
    game = ranked()
    game.night(f"journalist compare {pair}")
    game.day(vote)
    assert is_level(game, situation(game, "sheriff").guilt, "c1 c4")


def test_his_own_vote_is_no_clue_to_him():
    game = ranked()
    game.night("journalist compare sheriff c1")
    game.day("journalist defend c3")
    game.night("journalist compare sheriff c2")
    assert is_level(game, situation(game, "journalist").guilt, "c1 c2")
