"""Records: what is read, what is turned away and why, and that an export replays."""

import json

import pytest

import engine
from engine import Options
from engine.records import NotARecord, export, parse, replay, summary

PLAYERS = {"Ann": "don", "Bob": "cop", "Cy": "lawyer", "Dan": "civilian", "Eve": "civilian"}
RANKS = {"Ann": "boss", "Bob": "thug", "Cy": "doctor"} | dict.fromkeys("DEFG", "civilian")
NO_SEED = "seed: expected a whole number or hex text, found"
NO_ROUND = "bonus.round: expected a whole number from 1, found"


def record(*phases, **keys):
    phases = [{"moves": list(moves)} for moves in phases]
    basics = {"mode": "classic", "options": {"absence": "off"}, "players": PLAYERS}
    return basics | {"phases": phases} | keys


def result(*phases, **keys):
    return summary(replay(parse(record(*phases, **keys))))


def first_phase(*moves, **keys):
    return result(moves, **keys)["phases"][0]


def replayed(game, events, names):
    data = json.loads(json.dumps(export(game, events, names)))
    again = replay(parse(data))
    assert [phase.refused for phase in again.phases] == [[]] * len(again.phases)
    return again.game


def test_a_phase_is_summed_up_under_every_key():
    assert first_phase("Cy defend Dan", "Ann vote Dan", "Eve vote Dan", "Dan vote Bob", "Bob") == {
        "phase": "day 1",
        "refused": ["Bob"],
        "out": ["Bob"],
        "revealed": {"Bob": "cop"},
        "became": {},
        "tally": {"Dan": 2, "Bob": 1},
        "silenced": [],
        "poisoned": [],
        "news": ["acquitted:Dan"],
        "learned": {},
    }


def test_absence_is_strict_unless_set():
    assert parse({"mode": "classic", "players": PLAYERS}).options == Options(absence="strict")


def test_phases_after_the_end_are_left_out():
    game = result(["Bob vote Ann"], ["Bob shoot Cy"], [])
    assert (game["winner"], len(game["phases"])) == ("town", 1)


def test_the_end_is_first_checked_after_the_first_phase():
    players = {"Ann": "don", "Bob": "mafioso", "Cy": "civilian", "Dan": "civilian"}
    assert result(players=players)["winner"] is None
    assert result([], players=players)["winner"] == "mafia"
    assert result(["Cy vote Ann"], players=players)["winner"] is None


def test_with_no_boss_dealt_the_highest_rank_leads_at_once():
    players = RANKS | {"Ann": "deputy"}
    night = first_phase("Bob kill D", "Ann pass", mode="ranked", players=players)
    assert (night["out"], night["became"]) == ([], {"Ann": "boss"})


def test_the_seed_decides_the_chances_that_rolls_do_not():
    def silenced(seed, **rolls):
        phases = [{"moves": ["Bob block D"], "rolls": rolls}]
        data = record(mode="ranked", players=RANKS, seed=seed) | {"phases": phases}
        return bool(summary(replay(parse(data)))["phases"][0]["silenced"])

    seeds = range(20)
    assert {silenced(seed) for seed in seeds} == {True, False}
    assert [silenced(seed) for seed in seeds] == [silenced(f"0x{seed:X}") for seed in seeds]
    assert all(silenced(seed, thug_silences=True) for seed in seeds)


@pytest.mark.parametrize(
    "move",
    [
        "",
        "Ann",
        "Ann vote",
        "Ann vote Bob Cy",
        "Ann vote Bob early",
        "Ann vote Zed",
        "Zed vote Ann",
        "Ann vote 1",
        "Ann dance",
        "Ann pass Bob",
        "Ann vote 'Bob",
        "Ann vote Bob \\",
        "Ann vote Bob # why not",
        "Cy wield",
        "Zed excuse",
    ],
)
def test_text_that_is_no_move_is_refused_and_the_replay_goes_on(move):
    day = first_phase(move, "Eve vote Dan")
    assert (day["refused"], day["tally"]) == ([move], {"Dan": 1})


@pytest.mark.parametrize(
    "move",
    [
        "Ann vote 'José Lee'",
        'Ann vote "José Lee"',
        "Ann vote José\\ Lee",
        "  ann\tVOTE  'josé lee' ",
        "Ann vote “José Lee”",
        "Ann\u00a0vote «José Lee»",
        "Ann vote 'Jose\u0301 Lee'",
    ],
)
def test_a_move_is_read_as_people_type_it(move):
    assert first_phase(move, players=PLAYERS | {"José Lee": "civilian"})["out"] == ["José Lee"]


def test_a_name_in_other_letter_case_must_be_unambiguous():
    day = first_phase("Ann vote DAN", "Bob vote dan", players=PLAYERS | {"dan": "civilian"})
    assert (day["refused"], day["out"]) == (["Ann vote DAN"], ["dan"])


def test_a_player_may_be_named_like_a_keyword():
    players = {"2": "boss", "early": "doctor", "maniac": "girl", "ask": "civilian", "E": "civilian"}
    phases = result(
        ["2 ask town_roles 2", "early heal early"],
        ["ask vote early", "E defend early"],
        ["2 ask visited doctor early"],
        [],
        [],
        ["ask vote early early", "ask vote maniac"],
        mode="ranked",
        players=players,
    )["phases"]
    assert [phase["learned"] for phase in phases[:3]] == [{"2": ["yes"]}, {}, {"2": ["yes"]}]
    assert (phases[5]["refused"], phases[5]["out"]) == (["ask vote maniac"], ["early"])


def test_keys_and_values_are_read_in_any_letter_case():
    sloppy = {
        " Mode": "CLASSIC ",
        "OPTIONS": {"Absence": "Off", "Must Speak": "No"},
        "Bonus": {"Player": "dan", "Round": "1"},
        "Players": {f"{name} ": role.title() for name, role in PLAYERS.items()},
        "Phases": [{"Moves": ["Ann vote Dan"], "rolls": None}],
    }
    assert parse(sloppy) == parse(record(["Ann vote Dan"], bonus={"player": "Dan", "round": 1}))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"mode": None}, "the key 'mode' is missing"),
        ({"players": None}, "the key 'players' is missing"),
        ({"mode": "clasic"}, "mode: unknown mode 'clasic'; did you mean 'classic'?"),
        ({"mode": "chess"}, "mode: unknown mode 'chess'; choose from classic, ranked"),
        ({"mode": 1}, "mode: expected one of classic, ranked, found 1"),
        ({"MODE": "classic"}, "the key 'mode' is given twice"),
        ({"player": {}}, "unknown key 'player'; did you mean 'players'?"),
        ({"seed": "lucky"}, f"{NO_SEED} 'lucky'"),
        ({"seed": True}, f"{NO_SEED} true"),
        ({"seed": False}, f"{NO_SEED} false"),
        ({"seed": 1.5}, f"{NO_SEED} 1.5"),
        ({"seed": "z" * 58}, f"{NO_SEED} '{'z' * 58}'"),
        ({"seed": "z" * 59}, f"{NO_SEED} '{'z' * 58}…"),
        (
            {"options": {"absense": "off"}},
            "options: unknown key 'absense'; did you mean 'absence'?",
        ),
        ({"options": {"bonus": True, "Bonus": True}}, "options: the key 'bonus' is given twice"),
        (
            {"options": {"absence": "mild"}},
            "options.absence: unknown value 'mild'; choose from lenient, strict, off",
        ),
        ({"options": {"must_speak": 2}}, "options.must_speak: expected true or false, found 2"),
        ({"options": {"bonus": "maybe"}}, "options.bonus: expected true or false, found 'maybe'"),
        ({"options": {"roles": {"cop": 2}}}, "options.roles.cop: expected true or false, found 2"),
        ({"players": ["Ann"]}, "players: expected a table of name = role, found a list"),
        (
            {"players": dict.fromkeys("ABC", "civilian")},
            "players: a game has 4 to 30 players, and this one has 3",
        ),
        (
            {"players": dict.fromkeys(range(31), "civilian")},
            "players: a game has 4 to 30 players, and this one has 31",
        ),
        (
            {"players": PLAYERS | {"Fay": "cob"}},
            "players.'Fay': unknown classic role 'cob'; did you mean 'cop'?",
        ),
        (
            {"players": PLAYERS | {"Fay": "cop"}},
            "players.'Fay': a game has only one cop, and that is 'Bob'",
        ),
        (
            {"players": PLAYERS | {"F": "maniac", "G": "chemist"}},
            "players.'G': a game has only one maniac or chemist, and that is 'F'",
        ),
        ({"players": PLAYERS | {"Ann ": "civilian"}}, "players: two players are called 'Ann'"),
        ({"players": PLAYERS | {" ": "civilian"}}, "players: a player has no name"),
        ({"bonus": "Ann"}, "bonus: expected a table with keys among player, round, found 'Ann'"),
        (
            {"bonus": {"player": "Zed", "round": 1}},
            "bonus.player: expected the name of one player, found 'Zed'",
        ),
        ({"bonus": {"player": "Ann", "round": 0}}, f"{NO_ROUND} 0"),
        ({"bonus": {"player": "Ann", "round": 1 << 127}}, f"{NO_ROUND} {1 << 127}"),
        ({"bonus": {"player": "Ann", "round": 1 << 128}}, f"{NO_ROUND} a huge number"),
        ({"bonus": {"player": "Ann", "round": 1 << 20_000}}, f"{NO_ROUND} a huge number"),
        ({"bonus": {"player": "Ann"}}, "bonus: the key 'round' is missing"),
        ({"bonus": {"round": 1}}, "bonus: the key 'player' is missing"),
        ({"mode": "ranked", "players": RANKS, "bonus": {}}, "bonus: ranked has no Bonus"),
        ({"phases": {}}, "phases: expected a list, found a table"),
        ({"phases": [{}, {"move": []}]}, "phases[2]: unknown key 'move'; did you mean 'moves'?"),
        ({"phases": [{"moves": "Ann pass"}]}, "phases[1].moves: expected a list, found 'Ann pass'"),
        (
            {"phases": [{"moves": ["Ann pass", None]}]},
            'phases[1].moves[2]: expected text such as "Ann vote Bob", found null',
        ),
        (
            {"phases": [{"rolls": {"boss_expose": True}}]},
            "phases[1].rolls: unknown key 'boss_expose'; did you mean 'boss_exposed'?",
        ),
        (
            {"phases": [{"waive_speaking": 2}]},
            "phases[1].waive_speaking: expected true or false, found 2",
        ),
    ],
)
def test_what_is_no_record_is_named_with_its_place_and_cause(keys, message):
    with pytest.raises(NotARecord) as fault:
        parse(record() | keys)
    assert str(fault.value) == message


@pytest.mark.parametrize(("words", "flag"), [("true yes on", True), ("false no off", False)])
def test_a_flag_may_be_a_word(words, flag):
    for word in words.split():
        options = parse(record(options={"must-speak": word, "roles": {"hobo": word}})).options
        assert options == Options(must_speak=flag, roles={"hobo": flag})


@pytest.mark.parametrize("seed", [255, 255.0, "ff", "0xFF"])
def test_a_seed_is_a_number_or_hex_text(seed):
    assert parse(record(seed=seed)).seed == "ff"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("Ann", "no_such_move"),
        ("Ann vote Zed", "no_such_player"),
        ("Ann vote “Zed”", "no_such_player"),
        ("Ann vote DAN", "ambiguous_name"),
        ("Ann vote 'Bob", "open_quote"),
    ],
)
def test_a_replay_says_why_it_could_not_read_a_move(move, reason):
    [day] = replay(parse(record([move], players=PLAYERS | {"dan": "civilian"}))).phases
    assert [(text, str(why)) for text, why in day.refused] == [(move, f"{reason} (G2)")]


def test_invisible_marks_and_spacing_in_a_name_do_not_count():
    day = first_phase("Ann vote 'jo\u200b  lee'", players=PLAYERS | {"Jo Lee": "civilian"})
    assert day["out"] == ["Jo Lee"]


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
