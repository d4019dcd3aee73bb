"""`mafia-bot simulate`."""

import json
import re

import pytest

from tests.kit import mafia_bot


def simulate(words):
    return mafia_bot("simulate", *words.split())


def report(words):
    result = simulate(f"{words} --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_it_prints_each_sides_rate_with_its_interval():
    output = simulate("classic --players 8 --games 20 --jobs 1").stdout
    for side in ("town", "mafia", "maniac"):
        assert re.search(rf"{side} +\d+ +[\d.]+% +[\d.]+% – [\d.]+%", output)
    assert "Rounds a game" in output
    assert "games a second" in output


@pytest.mark.parametrize("strategy", ["random", "computer"])
def test_a_seed_gives_one_result_on_any_number_of_cores(strategy):
    words = f"ranked --players 7 --games 70 --strategy {strategy}"
    one, two, other = (report(f"{words} {more}") for more in ("--jobs 1", "--jobs 2", "--seed 1"))
    assert one["games"] == sum(one["wins"].values()) == 70
    assert one["games_per_second"] > 0
    assert (one["wins"], one["rounds"]) == (two["wins"], two["rounds"])
    assert (one["wins"], one["rounds"]) != (other["wins"], other["rounds"])


@pytest.mark.parametrize(
    ("words", "roles"),
    [
        ("--roles don,cop,civilian=3", {"don": 1, "cop": 1, "civilian": 3}),
        ("--players 9 --roles Don,mafioso,mafioso", {"don": 1, "mafioso": 2, "civilian": 6}),
        ("--players 5 --roles -cop,+hobo", {"don": 1, "doctor": 1, "hobo": 1, "civilian": 2}),
        (
            "--players 6 --mafia quarter --roles -lawyer",
            {"don": 1, "cop": 1, "doctor": 1, "civilian": 3},
        ),
    ],
)
def test_roles_are_listed_or_switched(words, roles):
    assert report(f"classic {words} --games 1 --jobs 1")["roles"] == roles


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("poker", "classic, ranked"),
        ("classic --players 3", "4"),
        ("ranked --players 31", "30"),
        ("classic --games 0", "--games"),
        ("classic --strategy clever", "random"),
        ("classic --roles sheriff", "'sheriff' is not a classic role"),
        ("classic --roles -don", "cannot be switched"),
        ("classic --roles don,+cop", "not both"),
        ("classic --players 9 --roles don,maniac,chemist", "only one maniac or chemist"),
        ("classic --players 5 --roles don,civilian=6", "7"),
        ("classic --roles don,mafioso,cop,doctor", "won"),
        ("ranked --mafia quarter", "no such option"),
    ],
)
def test_bad_input_is_refused_with_its_cause(words, cause):
    result = simulate(words)
    assert result.exit_code == 2
    assert cause in result.stderr
