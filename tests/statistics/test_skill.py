"""How a game's result moves its players' ratings."""

from statistics import fmean

import pytest

from benchmarks import ratings as simulated
from bot.statistics.ratings.results import Result
from bot.statistics.ratings.skill import Camp, Skill, rate
from bot.table.state import Person

SIDES = ["mafia"] * 3 + ["town"] * 7


def results(winner, sides=SIDES):
    """Person n sits in seat n."""
    outcome = {winner: "won"} if winner != "draw" else dict.fromkeys(sides, "drew")
    return [
        Result(Person(seat, ""), seat, "", side, outcome.get(side, "lost"))
        for seat, side in enumerate(sides)
    ]


def gains(winner, played=None, known=None, sides=SIDES):
    known = known or {}
    camps = [Camp(side, side == winner) for side in sides]
    after = rate(camps, played or results(winner, sides), known, lone_sides=("maniac",))
    return {
        key: skill.points - known.get(key, Skill()).points
        for key, skill in after.items()
        if isinstance(key, int)
    }


def test_being_more_numerous_is_no_advantage():
    won, lost = gains("mafia"), gains("town")
    assert won[0] == -lost[0] > 0
    assert lost[9] == -won[9] > 0


def test_beating_strong_players_brings_more():
    strong_town = {person: Skill(mu=1) for person in range(3, 10)}
    assert gains("mafia", known=strong_town)[0] > gains("mafia")[0]


def test_a_side_that_keeps_winning_earns_less_for_it_and_risks_more():
    known = {}
    for _ in range(10):
        after = rate([Camp(side, side == "mafia") for side in SIDES], results("mafia"), known)
        known = {key: skill for key, skill in after.items() if isinstance(key, str)}
    assert 0 < 3 * gains("mafia", known=known)[0] < -gains("town", known=known)[0]


def test_the_maniac_has_much_to_gain_and_little_to_lose():
    sides = ["maniac", *SIDES]
    assert gains("maniac", sides=sides)[0] > -4 * gains("town", sides=sides)[0] > 0


def test_a_draw_changes_nothing():
    assert set(gains("draw").values()) == {0}


@pytest.mark.parametrize("winner", ["town", "mafia", "draw"])
def test_whoever_gives_up_his_seat_loses_and_his_replacement_cannot(winner):
    *others, last = results(winner)
    quitter = Result(Person(99, ""), 9, "", "town", "lost")
    replacement = Result(last.person, 9, "", "town", last.outcome, is_replacement=True)
    moved = gains(winner, [*others, quitter, replacement])
    assert moved[99] == gains("mafia")[9] < 0
    assert moved[9] == (gains("town")[9] if winner == "town" else 0)


def test_ratings_find_planted_skill():
    assert fmean(simulated.recovery(simulated.ours, seed, 200) for seed in range(3)) > 0.65


@pytest.mark.parametrize("world", simulated.WORLDS)
def test_equal_players_do_not_drift_apart_by_side_as_they_do_with_plain_openskill(world):
    def gift(ratings):
        mafia, town = (simulated.gift(ratings, 0, 200, world, side) for side in ("mafia", "town"))
        return abs(mafia - town)

    assert gift(simulated.ours) < 2 and gift(simulated.plain_openskill) > 5


def with_a_suicide(others, suicide_wins):
    """He has the last seat. `others` is the outcome by side."""
    sides = [*SIDES, "suicide"]
    outcomes = {**others, "suicide": "won" if suicide_wins else "lost"}
    played = [Result(Person(n, ""), n, "", side, outcomes[side]) for n, side in enumerate(sides)]
    after = rate([Camp(side, outcomes[side] == "won") for side in sides], played, {}, ("suicide",))
    return [after[seat].points - Skill().points for seat in (0, 9, 10)]


def test_a_personal_win_counts_beside_the_sides():
    mafia, town, suicide = with_a_suicide({"mafia": "lost", "town": "won"}, suicide_wins=True)
    assert mafia < 0 < town < suicide


def test_whoever_misses_his_personal_win_loses():
    assert with_a_suicide({"mafia": "lost", "town": "won"}, suicide_wins=False)[2] < 0


def test_a_personal_win_in_a_draw_costs_the_others_nothing():
    mafia, town, suicide = with_a_suicide({"mafia": "drew", "town": "drew"}, suicide_wins=True)
    assert (mafia, town) == (0, 0)
    assert suicide > 0
