"""An export is a record that a person could have typed, and replays to the same game."""

import json

import engine
from engine import Options
from engine.records import export, parse, replay
from tests.engine.records.kit import PLAYERS, RANKS


def replayed(game, events, names):
    data = json.loads(json.dumps(export(game, events, names)))
    again = replay(parse(data))
    assert [phase.refused for phase in again.phases] == [[]] * len(again.phases)
    return again.game


def test_an_export_is_the_record_that_a_person_would_type():
    options = Options(must_speak=True, roles={"thug": True})
    game, events = engine.set_up("ranked", list(RANKS.values()), options, "5eed")
    events += engine.play(game, 1, ("block", 2))
    events += engine.end_phase(game, {"thug_silences": False})
    events += engine.play(game, 3, ("vote", 0)) + engine.end_phase(game, excused=[4])
    assert export(game, events, ["Ann", " Bob ", "Cy Lee", "Ann", "", "F", "G"]) == {
        "mode": "ranked",
        "seed": "5eed",
        "options": {"absence": "strict", "must_speak": True, "roles": {"thug": True}},
        "players": {"Ann": "boss", "Bob": "thug", "Cy Lee": "doctor"}
        | dict.fromkeys(["Ann #4", "#5", "F", "G"], "civilian"),
        "phases": [
            {"moves": ["Bob block 'Cy Lee'"], "rolls": {"thug_silences": False}},
            {"moves": ["'#5' excuse", "'Ann #4' vote Ann"]},
        ],
    }


def test_an_export_keeps_the_bonus_and_the_phase_that_ended_the_game():
    bonus = engine.Bonus(seat=3, round=1)
    game, events = engine.set_up("classic", list(PLAYERS.values()), Options("off"), "1", bonus)
    events += engine.play(game, 1, ("vote", 0)) + engine.end_phase(game)
    assert game.winner == "town"
    assert replayed(game, events, list(PLAYERS)) == game


def test_an_export_replays_whatever_the_players_are_called():
    names = ["O'Neil", 'a "b" \\', "", "Bob", "Bob", "Bob #5", "“Cy”", " early ", "x\ny", "BOB"]
    game, events = engine.deal("classic", len(names), Options(absence="off"), "5eed")
    for seat in game.living:
        events += engine.play(game, seat, ("vote", (seat + 1) % len(names)))
    events += engine.end_phase(game)
    assert replayed(game, events, names) == game


def test_an_export_keeps_excuses_and_hand_overs():
    game, events = engine.set_up(
        "classic", ["don", *["civilian"] * 5], Options(must_speak=True), "1"
    )
    for seat in range(4):
        events += engine.play(game, seat, ("speak",))
    events += engine.hand_over(game, 4)
    for seat in range(5):
        events += engine.play(game, seat, ("vote", (seat + 1) % 5))
    events += engine.end_phase(game, excused=[5])
    assert len(game.living) == 6
    assert replayed(game, events, "ABCDEF") == game


def test_an_export_keeps_an_excuse_on_a_day_that_ended_early():
    game, events = engine.set_up("ranked", ["boss", *["civilian"] * 5], Options("off"), "1")
    for _ in range(5):
        events += engine.end_phase(game)
    for seat in range(4):
        events += engine.play(game, seat, ("vote", 4, "early"))
    events += engine.end_phase(game, excused=[5])
    assert replayed(game, events, "ABCDEF") == game


def test_an_export_keeps_a_pick_that_outlasted_a_pass():
    game, events = engine.set_up("classic", list(PLAYERS.values()), Options("off"), "1")
    events += engine.play(game, 2, ("defend", 3))
    events += engine.play(game, 2, ("pass",), keep={"defend"})
    events += engine.play(game, 0, ("vote", 3))
    events += engine.end_phase(game)
    assert game.players[3].alive
    assert replayed(game, events, list(PLAYERS)) == game


def test_an_export_says_when_must_speak_went_off():
    game, events = engine.set_up("ranked", list(RANKS.values()), Options("off", True), "1")
    events += engine.end_phase(game) + engine.end_phase(game)
    engine.waive_speaking(game)
    events += engine.play(game, 0, ("kill", 3)) + engine.end_phase(game)
    assert replayed(game, events, list(RANKS)) == game


def test_an_export_leaves_out_the_phase_that_is_still_open():
    game, events = engine.set_up("classic", list(PLAYERS.values()), Options("off"), "1")
    events += engine.end_phase(game) + engine.play(game, 0, ("kill", 3))
    assert export(game, events, list(PLAYERS))["phases"] == [{"moves": []}]
