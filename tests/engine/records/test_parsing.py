"""What is read as a record, and what is turned away and why."""

import pytest

from engine import Options
from engine.records import NotARecord, parse
from tests.engine.records.kit import PLAYERS, RANKS, record

NO_SEED = "seed: expected a whole number or hex text, found"
NO_ROUND = "bonus.round: expected a whole number from 1, found"


def test_absence_is_strict_unless_set():
    assert parse({"mode": "classic", "players": PLAYERS}).options == Options(absence="strict")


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
        ({"mode": "chess"}, "mode: unknown mode 'chess'; choose from classic, ranked, quick"),
        ({"mode": 1}, "mode: expected one of classic, ranked, quick, found 1"),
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
