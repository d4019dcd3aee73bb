"""Replaying a record: how its moves are read, and how its phases are summed up."""

import pytest

from engine.records import parse, replay, summary
from tests.engine.records.kit import PLAYERS, RANKS, record


def result(*phases, **keys):
    return summary(replay(parse(record(*phases, **keys))))


def first_phase(*moves, **keys):
    return result(moves, **keys)["phases"][0]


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
