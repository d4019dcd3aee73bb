"""The mafia's order and the pair's move are a person's to make."""

from itertools import permutations

import pytest

import engine
from engine import MODES, computer
from tests.engine.computer.kit import classic, ranked, verbs

MAFIA = {"classic": "don m1 m2", "ranked": "boss deputy reporter thug"}


@pytest.mark.parametrize(
    ("mode", "person", "first"),
    [
        (mode, person, first)
        for mode, members in MAFIA.items()
        for person in members.split()
        for first in (True, False)
    ],
)
def test_a_persons_order_counts_whether_he_is_first_or_last(mode, person, first):
    others = [name for name in MAFIA[mode].split() if name != person]
    for order in permutations(others):
        game = (classic() if mode == "classic" else ranked()).at_night()
        [seating, *_] = game.seatings(people=person)
        if first:
            game.send(f"{person} kill c4")
        for seat in map(game.seat, order):
            for words in computer.decide(game.state, seat, ["night"], computer.Memory(), seating):
                engine.play(game.state, seat, words)
        if not first:
            game.send(f"{person} kill c4")
        counting = MODES[mode].counting_orders(game.state, game.state.moves)
        assert {move.words for move in counting} == {("kill", game.seat("c4"))}


def test_one_computer_stands_in_for_a_silent_don_and_keeps_the_basement_for_him(moves):
    game = classic("don m1 m2 cop c1 c2 c3").at_night()
    assert verbs(moves(game, "m1", people="don")) == {"kill"}
    assert moves(game, "m2", people="don") == set()


@pytest.mark.parametrize("move", ["pass", "kill c1"])
def test_nobody_stands_in_for_a_don_who_has_spoken(moves, move):
    assert moves(classic().at_night().send(f"don {move}"), "m1", people="don") == set()


@pytest.mark.parametrize("move", ["hide m1", "refuse_deal", "surrender"])
def test_a_persons_other_move_leaves_the_kill_open(moves, move):
    assert verbs(moves(classic().at_night().send(f"don {move}"), "m1", people="don")) == {"kill"}


def test_a_stand_in_does_not_spend_the_double_move(moves):
    made = moves(ranked("boss deputy c1 c2 c3 c4"), "deputy", people="boss")
    assert {len(move.split()) for move in made} == {2}


def test_a_boss_does_not_even_pass_over_a_person(moves):
    assert moves(ranked(), "boss", people="thug") == set()


def test_the_order_returns_to_the_computers_when_the_person_is_gone(moves):
    game = ranked().send("thug leave")
    assert "kill" in verbs(moves(game, "boss", people="thug"))


def test_the_double_move_returns_to_the_computers_when_the_person_is_gone(moves):
    game = ranked("boss deputy thug c1 c2 c3 c4").send("thug leave")
    assert {len(move.split()) for move in moves(game, "boss", people="thug")} == {3}


@pytest.mark.parametrize(
    ("start", "lower", "higher"), [(ranked, "deputy", "boss"), (classic, "m1", "don")]
)
def test_the_highest_rank_gives_the_order_wherever_he_sits(moves, start, lower, higher):
    game = start(f"{lower} {higher} c1 c2 c3 c4 c5").at_night()
    assert (verbs(moves(game, higher)), moves(game, lower)) == ({"kill"}, set())


def test_the_journalist_takes_the_night_that_a_computer_sheriff_has_passed_up(moves):
    assert verbs(moves(ranked().send("sheriff pass"), "journalist")) == {"compare"}


def test_a_vacant_seat_is_not_waited_for(moves):
    assert "kill" in verbs(moves(ranked(), "deputy", vacant="boss"))


@pytest.mark.parametrize("move", ["shoot c1", "pass"])
def test_the_pairs_move_is_not_taken_from_a_person(moves, move):
    game = ranked()
    assert verbs(moves(game, "journalist", people="sheriff")) == {"compare"}
    assert moves(game.send(f"sheriff {move}"), "journalist", people="sheriff") == {"pass"}
