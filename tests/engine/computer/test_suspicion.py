"""How the votes and the news become each player's odds of guilt."""

import pytest

import engine
from engine import computer
from tests.engine.computer.kit import is_rising, mind_of
from tests.engine.kit import classic, ranked

# The two votes cancel out, so nobody is executed and no role is shown.
QUARREL_OVER_THE_THUG = "c1 vote thug, c3 defend thug"


@pytest.mark.parametrize(("night", "mafia"), [("", 3), ("don kill foundling", 4)])
def test_with_no_evidence_the_guilt_of_the_line_up_is_spread_over_the_strangers(night, mafia):
    game = classic()
    game.night(night)
    odds = mind_of(game, "c1").odds
    assert sum(odds.mafia) == pytest.approx(mafia, rel=0.1)
    assert sum(odds.maniac) == pytest.approx(1, rel=0.1)
    assert sum(odds.guilt) == pytest.approx(mafia + 1, rel=0.1)
    assert odds.guilt[game.seat("c1")] == 0


def test_nobody_else_is_suspected_once_all_the_guilty_are_known():
    game = ranked("boss doctor c1 c2 c3")
    game.night("doctor serum boss")
    assert mind_of(game, "c1").odds.guilt == [1, 0, 0, 0, 0]


def test_a_shown_maniac_is_not_counted_among_the_mafia():
    game = ranked()
    game.night("doctor serum maniac")
    odds, maniac = mind_of(game, "c1").odds, game.seat("maniac")
    assert (odds.mafia[maniac], odds.maniac[maniac], sum(odds.maniac)) == (0, 1, 1)


def test_whoever_votes_like_the_mafia_is_less_likely_the_maniac():
    game = ranked()
    game.day("c1 vote thug, c2 vote thug, c3 defend thug")
    assert is_rising(game, mind_of(game, "girl").odds.maniac.__getitem__, "c3 c4 c1")


def test_whoever_has_voted_as_the_hobo_is_above_suspicion():
    game = classic()
    game.night("cop shoot hobo")
    game.day("cop command c1")
    assert is_rising(game, mind_of(game, "c2").guilt, "hobo c3")


def test_news_adds_up():
    game = ranked()
    game.night("boss scare c1 c2")
    game.night()
    game.night("boss scare c1")
    assert is_rising(game, mind_of(game, "girl").guilt, "c1 c2 c3")


def test_a_days_votes_are_evidence_only_once_it_is_over():
    game = classic()
    game.day("c1 vote c2")
    chronicle = computer.Memory(game.history).chronicle
    assert chronicle.before(engine.Phase("day", 1)) == []
    assert len(chronicle.before(engine.Phase("night", 1))) == 1


def test_a_members_accusers_look_better_and_his_defenders_worse():
    game = ranked()
    game.day("c1 vote thug, c2 vote thug, c3 defend thug")
    assert is_rising(game, mind_of(game, "girl").guilt, "c1 c4 c3")


def test_a_vote_says_next_to_nothing_while_nothing_is_known_of_its_target():
    game = ranked()
    game.day(QUARREL_OVER_THE_THUG)
    heat = mind_of(game, "girl").heat
    assert heat[game.seat("c1")] == pytest.approx(heat[game.seat("c3")], abs=0.03)


@pytest.mark.parametrize(
    ("first_day", "second_day"),
    [
        ("c1 defend thug, c2 defend thug", "c1 defend thug"),
        ("thug defend c1, boss defend c2", "thug defend c1"),
    ],
)
def test_defences_of_a_member_and_by_him_add_up(first_day, second_day):
    game = ranked()
    game.day(first_day)
    game.day(second_day)
    game.at_night().send("thug leave, boss leave")
    suspicion = mind_of(game, "girl").guilt
    assert suspicion(game.seat("c1")) > 1.1 * suspicion(game.seat("c2"))


def test_what_he_alone_knows_changes_how_he_reads_the_votes():
    game = ranked()
    game.night("journalist compare sheriff thug")
    game.day(QUARREL_OVER_THE_THUG)
    assert is_rising(game, mind_of(game, "journalist").odds.mafia.__getitem__, "c1 c4 c3")


@pytest.mark.parametrize(("side", "rising"), [("mafia", "c1 c4 c3"), ("town", "c3 c4 c1")])
def test_a_side_that_he_knows_tells_on_those_who_voted_on_that_player(side, rising):
    game = ranked()
    game.day(QUARREL_OVER_THE_THUG)
    odds = mind_of(game, "girl").opinion.corrected({game.seat("thug"): side}, {})
    assert is_rising(game, odds.mafia.__getitem__, rising)


def test_an_empty_clue_leaves_the_towns_opinion_as_it_is():
    game = ranked()
    game.night("boss scare thug")
    game.day("c2 vote c4, c3 defend c4")
    game.day(QUARREL_OVER_THE_THUG)
    opinion = mind_of(game, "girl").opinion
    corrected = opinion.corrected({}, {game.seat("thug"): 0.0, game.seat("c4"): 0.0})
    assert corrected.guilt == pytest.approx(opinion.odds.guilt)


def test_a_clue_adds_nothing_to_a_side_that_he_knows():
    game = ranked()
    game.day(QUARREL_OVER_THE_THUG)
    opinion, thug = mind_of(game, "girl").opinion, game.seat("thug")
    assert opinion.corrected({thug: "mafia"}, {thug: -2}) == opinion.corrected({thug: "mafia"}, {})


def test_the_towns_opinion_is_formed_anew_when_somebody_leaves():
    game = classic("don c1 c2 c3 c4 c5")
    memory = computer.Memory(game.history)
    before = memory.opinion(engine.town_view(game.state))
    after = memory.opinion(engine.town_view(game.send("c1 leave").state))
    assert after.odds.guilt[game.seat("c2")] > before.odds.guilt[game.seat("c2")]
