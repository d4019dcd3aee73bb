"""The quick day: the ballot, the trial and the revenge (Q17 to Q22), and who is awaited (Q24)."""

import pytest

import engine
from tests.engine.kit import classic, names, quick

SMALL = "don m1 kamikaze suicide lucky c1 c2"


def on_trial(accused, cast=SMALL, **settings):
    return quick(cast, **settings).at_day().send(f"c2 vote {accused}").at_step("trial")


def in_revenge(**settings):
    return on_trial("kamikaze", **settings).send("c2 hang").at_step("revenge")


def all_vote_but(game, absent, accused):
    voters = [name for name in game.living if name not in absent.split()]
    moves = (f"{name} abstain" if name == accused else f"{name} vote {accused}" for name in voters)
    return game.at_day().send(*moves)


def test_q17_votes_and_abstentions_are_public_and_can_be_changed_but_not_withdrawn():
    game = quick().at_day().send("c1 vote don, c1 abstain, c2 abstain, c2 vote m1")
    assert game.events[0].audience == engine.TOWN
    game.send("c1 pass, c2 pass, !c3 vote c3")
    assert game.public_votes() == {"c1": "abstain", "c2": "vote m1"}


def test_q17_each_step_takes_its_own_moves_only():
    game = quick(SMALL)
    assert game.reason("c1 hang") == game.reason("kamikaze take c1") == "only_by_day"
    game.at_day()
    assert game.reason("c1 hang") == game.reason("kamikaze take c1") == "not_this_step"
    assert on_trial("c1").reason("don vote c1") == on_trial("c1").reason("don abstain")
    game = in_revenge()
    assert (game.reason("c1 spare"), game.reason("c1 take don")) == (
        "not_this_step",
        "not_your_move",
    )
    assert game.offered("don") == {"pass", "speak", "surrender", "leave"}


@pytest.mark.parametrize(
    ("moves", "news"),
    [
        ("c1 vote don", "accused:don spared:don"),
        ("c1 vote don, c2 vote don, m1 abstain", "accused:don spared:don"),
        ("c1 vote don, m1 abstain", ""),
        ("c1 vote don, c2 vote m1", ""),
        ("c1 abstain", ""),
    ],
)
def test_q18_who_is_accused(moves, news):
    assert quick().day(moves).news == names(news)


def test_q18_the_tally_leaves_the_abstentions_out():
    day = quick().day("c1 vote don, c2 vote don, c3 vote m1, m1 abstain")
    assert day.tally == {"don": 2, "m1": 1}
    assert "Q17 ballots_abstain m1" in day.explanations


@pytest.mark.parametrize(
    ("moves", "verdict"),
    [
        ("c2 hang", "hanged"),
        ("c2 hang, don spare", "spared"),
        ("c2 hang, m1 hang, don spare", "hanged"),
        ("c2 hang, c2 spare", "spared"),
        ("c2 hang, c2 pass", "hanged"),
        ("c2 hang, c2 leave", "spared"),
        ("", "spared"),
    ],
)
def test_q19_he_is_hanged_if_hang_has_more(moves, verdict):
    day = on_trial("c1", cast=SMALL + " c3").send(moves).end()
    assert day.news == {"accused:c1", f"{verdict}:c1"}
    assert ("c1" in day.out) is (verdict == "hanged")


def test_q19_the_trial_is_public_and_the_accused_has_no_say():
    game = on_trial("c1").send("don hang")
    town = engine.town_view(game.state)
    assert (town.step, town.subject) == ("trial", game.seat("c1"))
    assert town.offers == (("hang", False), ("spare", False))
    assert game.names(town.voters) == names(SMALL) - {"c1"}
    assert game.public_votes() == {"don": "hang"}
    assert game.reason("c1 spare") == "vote_is_about_you"


def test_q19_if_he_leaves_the_trial_is_over_and_takes_no_more_moves():
    game = on_trial("c1").send("don hang, c1 leave")
    assert game.state.closed
    assert {game.reason(f"c2 {move}") for move in ("hang", "pass", "leave")} == {"step_over"}
    day = game.end()
    assert (day.news, day.out) == ({"accused:c1"}, {"c1"})


def test_q19_without_the_option_he_is_hanged_at_once():
    game = quick(SMALL, trial=False)
    assert game.day("c2 vote c1").news == {"accused:c1", "hanged:c1"}
    assert game.day("c2 vote kamikaze", revenge="kamikaze take don").out == names("kamikaze don")


def test_q20_a_hanged_suicide_has_won_and_the_game_goes_on():
    game = on_trial("suicide").send("c2 hang")
    assert game.end().about("suicide_wins") == {"suicide"}
    assert (game.winner, game.winners) == (None, set())
    game.send("don surrender, m1 surrender").end()
    assert game.winners == names("suicide kamikaze lucky c1 c2")


@pytest.mark.parametrize("fate", ["don kill suicide", "suicide leave", ""])
def test_q20_in_every_other_case_he_loses(fate):
    game = quick("don suicide c1 c2 c3")
    game.night(fate)
    game.day("c1 vote don", trial="c1 hang")
    assert game.winners == names("c1 c2 c3")


def test_q20_he_loses_if_the_kamikaze_takes_him():
    game = in_revenge(cast=SMALL + " c3").send("kamikaze take suicide")
    game.end()
    game.send("don surrender, m1 surrender")
    assert game.winner == "town"
    assert "suicide" not in game.winners


def test_q21_he_takes_anybody_along_and_both_live_until_it_closes():
    game = in_revenge().send("!kamikaze take kamikaze, kamikaze take don, kamikaze take lucky")
    assert game.events[0].audience == (game.seat("kamikaze"),)
    assert game.living == SMALL.split()
    day = game.end({"lucky": True})
    assert day.revealed == {"kamikaze": "kamikaze", "lucky": "lucky"}
    assert day.news == names("accused:kamikaze hanged:kamikaze killed:lucky:kamikaze")
    assert game.player("kamikaze").departure.cause == "executed"


@pytest.mark.parametrize(
    ("moves", "out"),
    [
        ("", "kamikaze"),
        ("kamikaze take don, kamikaze pass", "kamikaze"),
        ("kamikaze pass, kamikaze take don", "kamikaze don"),
        ("kamikaze take c1, c1 leave", "kamikaze c1"),
        ("kamikaze take c1, c1 leave, kamikaze take don", "kamikaze c1 don"),
        ("kamikaze take don, kamikaze leave, c1 speak", "kamikaze"),
    ],
)
def test_q21_whom_he_takes(moves, out):
    assert in_revenge().send(moves).end().out == names(out)


def test_q21_a_silenced_kamikaze_takes_too():
    game = quick()
    game.night("mistress block kamikaze")
    day = game.day("c1 vote kamikaze", trial="c1 hang", revenge="kamikaze take don")
    assert (day.out, day.became) == (names("kamikaze don"), {"m1": "don"})


def test_q21_a_spared_kamikaze_has_no_revenge():
    game = on_trial("kamikaze")
    engine.end_step(game.state)
    assert engine.current_step(game.state) == "night"


def test_a_surrender_holds_through_the_steps_and_then_nobody_else_leaves():
    game = quick(SMALL, absence="strict").at_day().send("don surrender, c2 vote kamikaze")
    game.at_step("trial").send("c2 hang").at_step("revenge")
    day = game.send("kamikaze take c1, m1 surrender").end()
    assert (game.winner, day.out, day.tally) == ("town", names("don m1"), {"kamikaze": 1})
    assert day.news == names("accused:kamikaze hanged:kamikaze")


def test_q22_under_strict_absence_he_leaves_when_the_day_ends():
    game = all_vote_but(quick(absence="strict"), "c1", "c2").at_step("trial")
    day = game.send("c1 hang").end()
    assert (day.out, game.player("c1").departure.cause) == (names("c1 c2"), "absent")


def test_q22_if_he_is_also_hanged_he_counts_as_hanged():
    game = all_vote_but(quick(absence="strict"), "suicide", "suicide")
    assert game.at_step("trial").send("c1 hang").end().out == {"suicide"}
    assert game.player("suicide").departure.cause == "executed"


def test_q22_lenient_absence_warns_and_then_removes():
    game = quick(absence="lenient")
    day = all_vote_but(game, "c1", "c2").end()
    assert (day.out, day.told("c1")) == (set(), ["warned"])
    assert all_vote_but(game, "c1 c3", "c2").end().out == {"c1"}


def test_q22_nobody_has_to_speak():
    game = quick(must_speak=True).at_day()
    assert engine.must_yet_speak(game.state) == ()
    assert game.day().out == set()
    assert game.night("don kill c1").out == {"c1"}


def test_q22_a_replacement_during_the_trial_answers_for_no_missed_vote():
    game = all_vote_but(quick(absence="strict"), "c1", "c2").at_step("trial")
    assert game.send("c1 replace").end().out == set()


def test_q24_who_is_awaited_in_each_step():
    def awaited():
        return game.names(engine.awaited(game.state))

    game = quick("don m1 doctor commissar sergeant kamikaze c1")
    assert awaited() == names("don m1 doctor commissar")
    game.send("don kill c1, doctor pass, commissar speak, m1 surrender")
    assert awaited() == names("m1 commissar")
    assert game.names(engine.step_movers(game.state)) == names("don m1 doctor commissar")
    game.at_day().send("don vote kamikaze, m1 vote kamikaze, doctor abstain")
    assert awaited() == names("commissar sergeant kamikaze")
    game.at_step("trial").send("don hang")
    assert awaited() == names("m1 doctor commissar sergeant")
    assert game.names(engine.awaited_voters(game.state)) == awaited()
    game.at_step("revenge")
    assert (awaited(), engine.awaited_voters(game.state)) == ({"kamikaze"}, ())
    game.send("kamikaze take don")
    assert awaited() == set()


def test_q24_q25_the_pace_and_the_chats_are_as_the_rules_say():
    defaults = engine.MODES["quick"].defaults
    lengths = {"night": 45, "talk": 45, "vote": 40, "trial": 20, "revenge": 20}
    assert defaults.lengths == {"lobby": 120, "reading": 15, **lengths}
    assert (defaults.paces, defaults.settle_seconds, defaults.minimum_night) == (("live",), 3, 15)
    assert (defaults.last_words, defaults.hall_admits_living) == (True, False)


def test_the_other_modes_keep_the_living_roles_secret():
    assert engine.town_view(classic().state).roles_alive is None
