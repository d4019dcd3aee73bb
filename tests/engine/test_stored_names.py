"""A running game is stored with these names in it, so a later release must keep them."""

import pytest

from tests.engine.kit import classic, ranked


@pytest.mark.parametrize(
    ("start", "night", "statuses", "uses"),
    [
        (classic, "cop shoot hobo", {"claim", "claimed"}, set()),
        (classic, "thief steal lawyer", {"no_tool"}, set()),
        (lambda: classic(bonus=("c1", 1)), "don kill c1", set(), {"bonus"}),
        (ranked, "doctor heal c1", {"treated"}, set()),
        (ranked, "boss kill c1 c2", {"void"}, {"double move"}),
        (lambda: ranked("boss c1 c2 c3 c4", absence="strict"), "", {"idle"}, set()),
    ],
)
def test_what_a_night_leaves_behind(start, night, statuses, uses):
    game = start()
    game.night(night)
    assert {status.kind for status in game.state.statuses} == statuses
    assert set(game.state.uses) == uses


def test_what_a_day_leaves_behind():
    game = classic("don lawyer c1 c2", absence="lenient")
    game.day("lawyer defend c1, don vote c1")
    assert {status.kind for status in game.state.statuses} == {"warned"}
    assert game.state.uses == {f"acquittal {game.seat('c1')}": 1}
