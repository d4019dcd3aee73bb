"""The referee's rulings (G19 to G24)."""

import pytest

import engine
from engine import MODES, Refused
from tests.engine.kit import classic, copy, names, quick, ranked


def test_g19_he_is_not_penalised_in_that_phase_and_may_still_move():
    game = classic("don bouncer c1 c2 c3 c4", absence="strict", must_speak=True)
    game.rule("excuse bouncer, excuse c1").send("don speak, c2 speak, c3 speak, c4 speak")
    assert engine.must_yet_speak(game.state) == ()
    assert game.day(absent="c1").out == set()
    assert game.player("bouncer").misses == 0
    assert game.day(absent="c1").out == {"c1"}


def test_g19_a_nights_excuse_covers_the_pair_for_r11():
    game = ranked(absence="strict").rule("excuse sheriff")
    night = game.night()
    assert (night.told("sheriff"), night.told("journalist")) == (["ruled_excuse"], [])
    assert night.told("doctor") == ["night_missed"]


def test_g19_it_is_no_pass_for_r19():
    assert ranked().rule("excuse boss").night("deputy kill c1").out == {"c1"}


def test_g19_for_r12_it_is_the_days_excuse_that_counts():
    game = ranked(must_speak=True).at_day().rule("excuse boss").at_night().rule("excuse maniac")
    assert game.night("boss kill c1, !maniac kill c2").out == {"c1"}


def test_g19_in_quick_it_may_come_after_the_ballot():
    game = quick("don c1 c2 c3 c4", absence="strict").at_day()
    game.send("don vote c1, c2 vote c1, c1 abstain").at_step("trial").rule("excuse c3")
    assert "c3" in game.names(game.state.living)
    engine.end_step(game.state)
    assert game.living == ["don", "c1", "c2", "c3"]


@pytest.mark.parametrize("ruling", ["excuse", "silence"])
def test_g19_g20_such_a_day_breaks_a_lenient_run_of_misses(ruling):
    game = classic(absence="lenient")
    game.day(absent="c1")
    assert game.at_day().rule(f"{ruling} c1").day(absent="c1").told("c1") == []
    day = game.day(absent="c1")
    assert (day.out, day.told("c1")) == (set(), ["warned"])


@pytest.mark.parametrize("start", [classic, ranked, quick])
def test_g20_his_vote_is_dropped_and_he_may_still_talk(start):
    game = start().at_day().send("c1 vote c2, c3 vote c2").rule("silence c1")
    assert game.public_votes() == {"c3": "vote c2"}
    assert game.reason("c1 vote c3") == "silenced"
    town = engine.town_view(game.send("c1 speak").state)
    assert (game.names(town.silenced), town.muted) == ({"c1"}, ())


def test_g20_he_keeps_his_pick_and_his_command():
    game = classic()
    game.night("don kill hobo")
    game.rule("silence don, silence lawyer")
    day = game.day("don command c1, lawyer defend c1")
    assert (day.tally, day.news) == ({"c1": 1}, {"acquitted:c1"})


def test_g20_a_command_for_a_silenced_hobo_is_not_cast():
    game = classic()
    game.night("don kill hobo")
    assert game.rule("silence hobo").day("don command c1").tally == {}


def test_g21_fines_add_up_with_penalty_votes_for_one_day():
    game = ranked(absence="strict")
    game.night("boss pass")
    assert game.rule("fine c1 1, fine c1 5").day(absent="c1").tally == {"c1": 1 + 5 + 2 - 14}
    assert ranked().at_day().rule("fine c1 2").day().out == {"c1"}


def test_g21_a_fine_lapses_if_he_leaves():
    day = classic().rule("fine c1 5").day("c1 leave, c2 vote c3")
    assert (day.tally, day.out) == ({"c3": 1}, names("c1 c3"))


def test_g21_in_quick_it_can_accuse_but_does_not_hang():
    day = quick().at_day().rule("fine c1 2").day("c2 abstain", trial="")
    assert day.news == names("accused:c1 spared:c1")


def test_g20_g21_are_refused_once_the_ballot_has_closed():
    game = quick().at_day().send("c1 vote c2").at_step("trial")
    assert (
        game.ruling_reason("fine c1 1") == game.ruling_reason("silence c1") == "ballot_has_closed"
    )


def test_g22_a_revote_is_given_by_day_only():
    game = classic()
    game.day()
    game.rule("!revote c1")


def test_g22_his_last_vote_counts_but_a_command_stays_final():
    game = classic()
    game.night("don kill hobo")
    game.send("don vote c1, don command c3").rule("revote don")
    day = game.day("don vote c2, don vote c3, !don command c2, c1 vote c2, !c1 vote c3")
    assert day.tally == {"c3": 2, "c2": 1}


@pytest.mark.parametrize("move", ["boss kill", "deputy kill", "maniac kill", "sheriff shoot"])
def test_g23_he_may_attack_himself_for_one_night(move):
    name = move.split()[0]
    game = ranked().send(f"!{move} {name}").rule(f"self {name}")
    assert game.night(f"{move} {name}, doctor heal {name}").out == set()
    assert game.at_night().refuses(f"{move} {name}")
    assert game.rule(f"self {name}").night(f"{move} {name}").out == {name}


@pytest.mark.parametrize(
    "move",
    [
        "boss kill boss c1",
        "boss kill c1 boss",
        "boss kill_and_scare boss c1",
        "boss scare boss",
        "boss kill deputy",
        "deputy kill boss",
        "maniac butcher maniac",
    ],
)
def test_g23_only_a_single_kill_or_shot_at_himself(move):
    assert ranked().rule("self boss, self maniac").refuses(move)


def test_g24_a_ruling_by_day_is_announced_and_one_by_night_told_to_him_alone():
    game = ranked().rule("excuse c1")
    assert [(e.kind, e.audience) for e in game.events] == [("ruled_excuse", (game.seat("c1"),))]
    [event] = game.at_day().rule("fine c1 3").events
    assert (event.kind, event.audience, event.numbers) == ("ruled_fine", engine.TOWN, {"count": 3})


@pytest.mark.parametrize(
    ("ruling", "unrated"),
    [("excuse c1", False), ("revote c1", False), ("silence c1", True), ("fine c1 1", True)],
)
def test_g24_a_silence_or_a_fine_makes_the_game_unrated(ruling, unrated):
    game = classic().rule(ruling, "excuse c2")
    game.day()
    assert game.state.unrated is unrated


@pytest.mark.parametrize(
    ("start", "ruling", "reason"),
    [
        (classic, "self c1", "no_such_ruling"),
        (ranked, "revote c1", "no_such_ruling"),
        (ranked, "silence c1", "ruling_by_day"),
        (lambda: ranked().at_day(), "self boss", "ruling_by_night"),
        (classic, "", "no_such_ruling"),
        (classic, "excuse", "unfinished"),
        (classic, "fine c1", "unfinished"),
        (classic, "excuse c1 2", "too_many_words"),
        (classic, "fine c1 0", "ruling_number"),
        (classic, "fine c1 6", "ruling_number"),
        (classic, "excuse nobody", "no_such_player"),
        (lambda: classic().send("c1 leave"), "excuse c1", "target_is_out"),
        (lambda: classic("don c1 c2 c3").send("don leave"), "excuse c1", "game_over"),
    ],
)
def test_a_ruling_that_does_not_fit_is_refused(start, ruling, reason):
    assert start().ruling_reason(ruling) == reason


@pytest.mark.parametrize("start", [classic, ranked, quick])
def test_the_open_rulings_are_exactly_those_that_are_accepted(start):
    game = start().send("c1 leave")
    verbs = {ruling.verb for mode in MODES.values() for ruling in mode.rulings}
    numbers = [(), *((str(number),) for number in range(7))]
    for _ in range(2):
        for seat in map(game.seat, ("c1", "c2")):
            tried = {(verb, seat, *number) for verb in verbs for number in numbers}
            accepted = {words for words in tried if is_accepted(game.state, words)}
            assert set(engine.open_rulings(game.state, seat)) == accepted
        game.end()


def is_accepted(game, words):
    trial = copy(game)
    try:
        engine.rule(trial, words)
    except Refused:
        assert trial == game
        return False
    return True


def test_g17_a_replacement_is_a_ruling_too():
    game = ranked(absence="strict").rule("replace doctor")
    assert game.night().told("doctor") == []


@pytest.mark.parametrize(
    ("start", "order"), [(classic, "m1 kill c1"), (ranked, "deputy kill c1"), (quick, "m1 kill c1")]
)
def test_a_pass_sent_for_a_member_withdraws_his_order(start, order):
    assert start().night(order, f"{order.split()[0]} pass").out == set()
