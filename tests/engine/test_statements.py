"""Statements are public, bind nobody, and are kept in records."""

import pytest

import engine
from bot.views.narrator import Narrator
from engine import MODES, TOWN, Options, Statement, records
from engine.statements import is_statement, statement_in
from locales import LANGUAGES, language, plain
from tests.engine.kit import classic, copy, quick, ranked

EACH_KIND = [
    Statement("claim", term="doctor"),
    *(Statement("report", (2,), term) for term in ("town", "mafia", "doctor")),
    *(Statement("report", (2, 3), term) for term in ("same", "different", "visit")),
    *(Statement(kind, (2,)) for kind in ("accuse", "vouch", "ask", "call_vote")),
]


@pytest.mark.parametrize("mode", MODES)
def test_statements_change_nothing_and_survive_a_record(mode):
    game, events = engine.deal(mode, 8, Options(absence="off"), "ab")
    events += engine.end_phase(game) if game.phase.kind == "night" else []
    before = copy(game)
    said = [event for statement in EACH_KIND for event in engine.say(game, 1, statement)]
    assert game == before
    assert {event.audience for event in said} == {TOWN}
    assert list(map(statement_in, said)) == [(1, statement) for statement in EACH_KIND]

    names = ["say", "Old Hal", "mafia", "report", "e", "f", "g", "h"]
    record = records.export(game, [*events, *said, *engine.end_phase(game)], names)
    assert "'Old Hal' say report same mafia report" in record["phases"][-1]["moves"]
    replayed = records.replay(records.parse(record))
    assert list(filter(is_statement, replayed.events)) == said
    assert not any(phase["revealed"] for phase in records.summary(replayed)["phases"])


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_statement_has_a_sentence_of_its_own(code):
    game = classic()
    narrator = Narrator(language(code), "classic", game.cast)
    told = [plain(narrator.event(*engine.say(game.state, 1, said))) for said in EACH_KIND]
    assert len(set(told)) == len(told)
    assert all(sentence.startswith("m1") for sentence in told)


def test_a_statement_in_a_trial_is_recorded_and_told_as_one_of_the_trial():
    trial = ["don say claim doctor", "c1 spare", "don say report town c1", "c2 spare"]
    game = quick("don doctor c1 c2 c3")
    game.day("c1 vote don", trial=", ".join(trial))
    [*_, day] = records.export(game.state, game.history, game.cast)["phases"]
    assert day["trial"] == trial

    said = list(filter(is_statement, game.history))
    assert [statement_in(event)[1].term for event in said] == ["doctor", "town"]
    assert "Doctor" in Narrator(language("en"), "quick", game.cast).event(said[0])


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("say", "no_such_statement"),
        ("say shout c2", "no_such_statement"),
        ("say claim", "no_such_statement"),
        ("say claim wizard", "no_such_statement"),
        ("say claim mafia", "no_such_statement"),
        ("say claim doctor", "role_not_dealt"),
        ("say claim cop c2", "too_many_words"),
        ("say accuse", "unfinished"),
        ("say accuse c1", "not_yourself"),
        ("say accuse c2 c3", "too_many_words"),
        ("say accuse c4", "target_is_out"),
        ("say accuse nobody", "no_such_player"),
        ("say report same c2", "unfinished"),
        ("say report same c2 c2", "named_twice"),
        ("say report town c4", None),
        ("SAY Claim COP", None),
    ],
)
def test_a_statement_is_checked(statement, reason):
    assert classic("don cop c1 c2 c3 c4").send("c4 leave").reason(f"c1 {statement}") == reason


def test_nobody_speaks_at_night_or_when_he_may_not_write():
    assert ranked().reason("c1 say accuse c2") == "statement_at_night"
    game = quick()
    game.night("mistress block c1")
    assert game.refuses("c1 say accuse c2")
    assert not game.refuses("c2 say accuse c1")


def test_the_dead_have_last_words_until_the_next_phase_is_over():
    game = quick()
    game.night("don kill c1")
    assert not game.refuses("c1 say accuse don")
    assert game.at_night().reason("c1 say accuse don") == "you_are_out"
