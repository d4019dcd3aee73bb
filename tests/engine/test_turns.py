"""What the table may do besides moves: keep a pick, excuse, waive speaking and look ahead."""

import pytest

import engine
from tests.engine.kit import classic, ranked


def test_r12_speaking_can_be_waived_in_mid_game():
    game = ranked(must_speak=True).at_day().at_night().send("!boss kill c1")
    engine.waive_speaking(game.state)
    assert not game.refuses("boss kill c1")


def test_c11_a_pick_past_its_deadline_outlasts_a_pass():
    game = classic().send("lawyer defend c1")
    engine.play(game.state, game.seat("lawyer"), ("pass",), keep=frozenset({"defend"}))
    assert set(game.view("lawyer").moves) == {("pass",), ("defend", game.seat("c1"))}


def test_the_coming_night_offers_its_moves_by_day_and_changes_nothing():
    game = ranked(must_speak=True)
    game.night("girl block c1")
    night = engine.coming_night(game.send("c3 vote c2").state)
    offered = game.names(engine.choices(night, game.seat("girl"), ("block",)).next)
    assert (str(night.phase), offered) == ("night 2", set(game.cast) - {"girl", "c1"})
    assert game.end().out == {"c2"}


def test_c11_keeping_a_pick_keeps_nothing_else_and_nothing_twice():
    game = classic().send("lawyer defend c1, lawyer vote c2, bouncer bar c3, don surrender")
    for name, keep in [("lawyer", {"vote"}), ("bouncer", {"defend"}), ("don", {"bar"})]:
        engine.play(game.state, game.seat(name), ("pass",), keep=keep)
    assert game.view("lawyer").moves == (("vote", game.seat("c2")), ("pass",))
    assert game.view("bouncer").moves == game.view("don").moves == (("pass",),)


def test_c11_a_pass_keeps_only_his_own_pick():
    game = classic().send("lawyer defend c1")
    [event] = engine.play(game.state, game.seat("c1"), ("pass",), keep={"defend"})
    assert (game.view("lawyer").moves, "kept" in event.terms) == (
        (("defend", game.seat("c1")),),
        False,
    )


def test_r12_waiving_what_is_off_changes_nothing():
    game = ranked()
    engine.waive_speaking(game.state)
    assert game.state == ranked().state


def test_the_coming_night_after_a_quiet_day_is_the_night_that_comes():
    game = classic("don c1 c2 c3").send("don speak, c1 speak, c2 speak, c3 speak, don pass")
    foreseen = engine.coming_night(game.state)
    assert foreseen == game.at_night().state
    assert all(player.acted is False for player in foreseen.players)


def test_the_coming_night_at_night_is_this_one():
    game = ranked().send("boss kill c1")
    assert engine.coming_night(game.state) == game.state


def test_g17_an_excuse_is_kept_for_the_record_and_from_the_players():
    game = classic()
    excuse = engine.end_phase(game.state, excused=[game.seat("c1")])[0]
    assert (excuse.move, excuse.audience) == (("excuse",), engine.REFEREE)
    assert game.names(excuse.seats["player"]) == {"c1"}


def test_a_game_that_is_over_has_no_phase_to_end():
    game = classic("don c1 c2 c3").send("don leave")
    with pytest.raises(engine.Refused) as refused:
        engine.end_phase(game.state)
    assert refused.value.reason == "game_over"


def test_g17_an_excuse_is_on_record_by_night_too():
    game = ranked()
    excuse = engine.end_phase(game.state, excused=[game.seat("c1")])[0]
    assert (excuse.move, excuse.audience) == (("excuse",), "referee")


def test_the_coming_night_is_the_turn_that_dusk_will_bring():
    game = classic()
    game.night()
    foreseen = engine.coming_night(game.state)
    assert foreseen.turn == game.at_night().state.turn


def test_the_phase_in_which_speaking_was_waived_is_remembered():
    game = ranked(must_speak=True)
    engine.waive_speaking(game.state)
    assert game.state.speaking_waived == engine.Phase("night", 1)
