"""A record's lists for later steps and rulings, its winners, and its limits."""

import pytest

import engine
from engine.records import NotARecord, export, parse, replay, summary
from engine.records.notation import LONGEST_MOVE
from engine.records.record import LONGEST_NAME, MOST_MOVES, MOST_PHASES
from tests.engine.records.kit import PLAYERS, record

QUICK = {"Ann": "don", "Kim": "kamikaze"} | dict.fromkeys(("Bob", "Cy", "Dan", "Eve"), "civilian")
DAY = {
    "rulings": ["fine Kim 2"],
    "moves": ["Ann vote Kim", "Kim abstain"],
    "trial": ["Ann hang"],
    "revenge": ["Kim take Ann"],
}


def quick(*phases):
    return record(mode="quick", players=QUICK) | {"phases": list(phases)}


def test_a_quick_day_is_exported_as_it_was_written():
    played = replay(parse(quick({}, DAY)))
    assert summary(played)["winners"] == ["Kim", "Bob", "Cy", "Dan", "Eve"]
    assert export(played.game, played.events, list(QUICK))["phases"] == [{"moves": []}, DAY]


def test_moves_under_a_step_that_does_not_take_place_are_refused():
    night = {"trial": ["Ann kill Bob"]}
    day = {"moves": ["Ann vote Bob"], "trial": ["Ann hang"], "revenge": ["Cy leave", "Ann pass"]}
    result = summary(replay(parse(quick(night, day))))
    assert [phase["refused"] for phase in result["phases"]] == [night["trial"], day["revenge"]]
    assert "winners" not in result


def test_a_mode_without_that_step_has_no_such_key():
    with pytest.raises(NotARecord, match=r"phases\[1\]: unknown key 'trial'"):
        parse(record() | {"phases": [{"trial": []}]})


def test_a_ruling_is_read_as_people_type_it():
    phases = [{"rulings": ["  FINE “ann”  2 ", "fine Ann two"]}]
    [day] = summary(replay(parse(record() | {"phases": phases})))["phases"]
    assert (day["tally"], day["refused"]) == ({"Ann": 2}, ["fine Ann two"])


def test_the_vote_that_a_silence_dropped_is_left_out_of_the_record():
    played = replay(parse(record()))
    game, events = played.game, played.events
    for words in (("vote", 0), ("defend", 0)):
        events += engine.play(game, 2, words)
    events += engine.rule(game, ("silence", 2)) + engine.end_phase(game)
    [day] = export(game, events, list(PLAYERS))["phases"]
    assert day == {"rulings": ["silence Cy"], "moves": ["Cy defend Ann"]}


def test_a_move_past_the_limit_is_refused_unread():
    longest = "Ann vote Bob".ljust(LONGEST_MOVE)
    [day] = replay(parse(record([longest + " ", longest]))).phases
    assert [(why.reason, why.count) for _, why in day.refused] == [("move_too_long", LONGEST_MOVE)]


def test_a_record_has_at_most_so_many_phases():
    assert len(parse(record(*[()] * MOST_PHASES)).phases) == 1000
    with pytest.raises(NotARecord, match="at most 1,000 phases, and this one has 1,001"):
        parse(record(*[()] * (MOST_PHASES + 1)))


def test_a_record_has_at_most_so_many_moves_in_all_its_lists():
    most = {"moves": [""] * (MOST_MOVES - 2)}
    assert parse(quick(most, {"trial": [""], "rulings": [""]}))
    with pytest.raises(NotARecord, match="at most 20,000 moves, and this one has 20,001"):
        parse(quick(most, {"trial": [""], "revenge": [""], "rulings": [""]}))


def test_a_name_has_at_most_so_many_characters():
    assert parse(record(players=PLAYERS | {"x" * LONGEST_NAME: "civilian"}))
    with pytest.raises(NotARecord, match="has over 200 characters"):
        parse(record(players=PLAYERS | {"x" * (LONGEST_NAME + 1): "civilian"}))
