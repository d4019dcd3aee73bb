"""Who still owes a vote, a move or a word."""

import pytest

import engine
from tests.engine.kit import classic, names, ranked


def test_g15_the_barred_are_awaited_and_the_silenced_are_not():
    game = classic("don bouncer c1 c2").send("bouncer bar c1, don vote c1")
    assert game.names(engine.awaited_voters(game.state)) == names("bouncer c1 c2")
    game = ranked("boss c1 c2 c3 c4")
    assert engine.awaited_voters(game.state) == ()
    game.night("boss scare c1 c2")
    assert game.names(engine.awaited_voters(game.state)) == names("boss c3 c4")


def test_g15_nobody_is_said_to_be_awaited_while_the_hobo_is_claimed():
    game = classic()
    game.night("cop shoot hobo")
    assert engine.awaited_voters(game.state) is None


@pytest.mark.parametrize(
    ("start", "moves", "name", "owes"),
    [
        (classic, "", "c1", True),
        (classic, "c1 pass", "c1", True),
        (classic, "c1 vote c2", "c1", False),
        (classic, "lawyer vote c2", "lawyer", True),
        (classic, "lawyer vote c2, lawyer pass", "lawyer", False),
        (classic, "lawyer vote c2, lawyer defend c1", "lawyer", False),
        (ranked, "", "c1", False),
        (ranked, "", "girl", True),
        (ranked, "girl pass", "girl", False),
        (ranked, "girl block c1, c1 leave", "girl", True),
        (ranked, "girl leave", "girl", False),
        (ranked, "sheriff shoot c1", "journalist", False),
        (ranked, "sheriff shoot c1", "doctor", True),
    ],
)
def test_who_still_owes_a_move(start, moves, name, owes):
    game = start().send(moves)
    assert engine.owes_move(game.state, game.seat(name)) is owes


@pytest.mark.parametrize(("absence", "warned"), [("strict", "lawyer bouncer"), ("lenient", "")])
def test_c15_for_whom_a_pass_is_a_miss(absence, warned):
    game = classic(absence=absence)
    seats = [seat for seat in game.state.living if engine.pass_is_a_miss(game.state, seat)]
    assert game.names(seats) == names(warned)


def test_c16_r12_who_has_yet_to_speak():
    game = classic("don c1 c2 c3", must_speak=True).send("don speak, c1 speak")
    assert game.names(engine.must_yet_speak(game.state)) == {"c2", "c3"}
    game.day("c2 speak, c3 speak")
    assert engine.must_yet_speak(game.at_day().state) == ()
    game = ranked("boss c1 c2 c3 c4", must_speak=True)
    assert engine.must_yet_speak(game.state) == ()
    assert len(engine.must_yet_speak(game.at_day().state)) == 5
    assert engine.must_yet_speak(ranked().at_day().state) == ()


def test_c15_a_pass_is_no_miss_with_no_tool_by_night_or_after_a_dropped_pick():
    def warned(game):
        return game.names(s for s in game.state.living if engine.pass_is_a_miss(game.state, s))

    game = classic(absence="strict").send("bouncer bar c1, c1 leave")
    assert warned(game) == {"lawyer"}
    game.day("lawyer defend c2", absent="")
    assert warned(game) == set()
    game.night("thief steal lawyer")
    assert warned(game) == {"bouncer"}


@pytest.mark.parametrize(
    ("others", "owes"), [("snitch foundling", True), ("snitch c3", False), ("foundling c3", False)]
)
def test_c34_refusing_the_deal_is_owed_only_in_a_game_that_can_have_one(others, owes):
    game = classic(f"don woodman c1 c2 {others}")
    game.night("don hide don, don kill woodman")

    assert game.at_night().offered("don") >= {"refuse_deal"}
    assert engine.verb(game.state, game.seat("don"), "refuse_deal").is_moot is not owes
    assert engine.owes_move(game.state, game.seat("don")) is owes


def test_another_players_move_does_not_cover_a_member():
    game = ranked().send("deputy kill c1, doctor heal c1")
    assert engine.owes_move(game.state, game.seat("boss"))
