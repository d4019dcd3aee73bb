"""A replay gives the rule behind each outcome, and a refusal the rule behind its reason."""

import pytest

from engine import Refused, choices
from tests.engine.kit import WITH_CHEMIST, classic, ranked


def after(*nights, start=classic, **settings):
    """A game at the dusk that follows those nights."""

    def game():
        scenario = start(**settings)
        for moves in nights:
            scenario.night(moves)
        return scenario.at_night()

    return game


FIRST = after()
CHEMIST = after(cast=WITH_CHEMIST)
COPS_GUN, MAFIAS_GUN = after("cop shoot woodman"), after("don kill woodman")


@pytest.mark.parametrize(
    ("game", "moves", "explanation"),
    [
        (FIRST, "cop shoot m1", "C25 act cop cop"),
        (FIRST, "m1 kill c1", "C17 act_on_order don m1"),
        (FIRST, "m1 kill c1, don kill c2", "C17 order_overruled m1"),
        (FIRST, "don kill c1", "C25 attack_killed don c1"),
        (FIRST, "don kill c1", "C4 killed c1"),
        (FIRST, "don hide m1, maniac kill m1", "C18 attack_basement maniac m1"),
        (FIRST, "woodman block cop, cop shoot m1", "C20 act_cancelled cop woodman"),
        (FIRST, "woodman block c1", "C20 block_wasted woodman c1"),
        (FIRST, "thief steal cop, cop shoot m1", "C21 act_cancelled cop thief"),
        (FIRST, "thief steal woodman, woodman block c1", "C21 act_cancelled woodman thief"),
        (FIRST, "thief steal m1, m1 hide m1", "C21 dragged_out m1"),
        (FIRST, "thief steal woodman, woodman block thief", "C22 act_cancelled thief woodman"),
        (FIRST, "don kill cop, cop shoot m1", "C23 attack_outdrawn don cop"),
        (FIRST, "don kill cop, cop shoot don", "C23 attack_killed don cop"),
        (FIRST, "cop shoot c1", "C25 attack_harmless cop c1"),
        (FIRST, "cop shoot c1, don kill c1", "C25 attack_rescued don c1"),
        (FIRST, "doctor heal c1, don kill c1", "C26 attack_healed don c1"),
        (after(bonus=("c1", 1)), "don kill c1", "C27 attack_bonus don c1"),
        (CHEMIST, "chemist kill c1", "C28 attack_poisoned chemist c1"),
        (after("chemist kill c1", cast=WITH_CHEMIST), "", "C28 poison_kills c1"),
        (FIRST, "don kill woodman", "C30 attack_taken don woodman"),
        (FIRST, "don kill woodman, cop shoot woodman", "C30 attack_deflected cop woodman"),
        (COPS_GUN, "woodman wield cop maniac", "C31 attack_spared woodman maniac"),
        (MAFIAS_GUN, "woodman wield mafia m1", "C31 attack_spared woodman m1"),
        (
            MAFIAS_GUN,
            "woodman wield mafia maniac, cop shoot maniac",
            "C31 attack_cancelled_out cop maniac",
        ),
        (COPS_GUN, "woodman wield cop m1, don kill woodman", "C32 attack_outdrawn don woodman"),
        (COPS_GUN, "woodman wield cop don, don kill woodman", "C32 shot_turned woodman cop"),
        (COPS_GUN, "woodman wield cop don, don kill woodman", "C32 attack_killed don cop"),
        (
            COPS_GUN,
            "woodman wield cop don, don kill woodman, cop leave",
            "C32 attack_lost don woodman",
        ),
        (MAFIAS_GUN, "woodman wield mafia cop, cop shoot woodman", "C32 attack_killed cop woodman"),
        (FIRST, "don kill foundling", "C33 attack_found don foundling"),
        (FIRST, "don kill foundling, cop shoot foundling", "C33 attack_killed don foundling"),
        (
            CHEMIST,
            "don kill foundling, chemist kill foundling",
            "C33 attack_forestalled don foundling",
        ),
        (FIRST, "don kill snitch", "C34 attack_deal don snitch"),
        (FIRST, "don kill hobo", "C35 attack_hobo don hobo"),
        (ranked, "boss kill c1", "R2 killed c1"),
        (ranked, "sheriff shoot boss", "R3 promoted deputy"),
        (ranked, "girl block maniac, maniac kill c1", "R14 act_cancelled maniac girl"),
        (ranked, "girl block thug, thug block girl", "R15 act_cancelled girl thug"),
        (ranked, "girl block boss, boss kill c1", "R18 act_cancelled boss girl"),
        (ranked, "boss pass, thug kill c1", "R19 order_overruled thug"),
        (ranked, "boss kill c1", "R20 attack_killed boss c1"),
        (ranked, "boss kill c1 c2", "R21 attack_killed boss c2"),
        (ranked, "boss kill_and_scare c1 c2", "R21 loses_vote c2"),
        (ranked, "boss kill c1 c2", "R22 chance_missed"),
        (ranked, "boss scare c1", "R23 loses_vote c1"),
        (ranked, "maniac kill c1", "R26 attack_killed maniac c1"),
        (ranked, "maniac torture c1", "R27 loses_vote c1"),
        (ranked, "maniac butcher c1, girl block c1", "R28 walked_in girl c1"),
        (ranked, "sheriff shoot c1", "R29 attack_killed sheriff c1"),
        (ranked, "doctor poison c1", "R32 loses_vote c1"),
        (ranked, "doctor heal c1, boss kill c1", "R33 attack_healed boss c1"),
        (
            after("doctor heal c1", start=ranked),
            "doctor heal_from mafia, boss kill c1",
            "R35 treated_last_night c1",
        ),
        (ranked, "boss kill c1, c1 leave", "G16 move_dropped"),
        (ranked, "thug scare deputy, boss leave", "R3 move_dropped"),
        (lambda: ranked(absence="strict"), "", "R11 night_missed"),
    ],
)
def test_a_night_is_explained(game, moves, explanation):
    assert explanation in game().night(moves).explanations


@pytest.mark.parametrize(
    ("moves", "absent"),
    [
        ("don kill c1, m1 kill c1", "order_overruled"),
        ("woodman block cop, cop shoot m1", "block_wasted"),
    ],
)
def test_nothing_is_explained_that_did_not_happen(moves, absent):
    assert not [line for line in classic().night(moves).explanations if absent in line]


def morning(night, start=classic, **settings):
    def game():
        scenario = start(**settings)
        scenario.night(night)
        return scenario

    return game


def strict(start, cast):
    return lambda: start(cast, absence="strict")


@pytest.mark.parametrize(
    ("game", "moves", "explanation"),
    [
        (classic, "c2 vote c1, don vote c1", "C5 ballots_vote c1 don c2"),
        (classic, "c2 vote c1", "C6 executed c1"),
        (classic, "c2 vote c1, c1 vote c2", "C6 tie c1 c2"),
        (classic, "", "C6 nobody_executed"),
        (classic, "lawyer defend c1", "C7 defended_blindly"),
        (classic, "lawyer defend c1, c1 vote c2", "C7 defended_another c1"),
        (classic, "bouncer bar c1, keymaster admit c1", "C10 admitted c1"),
        (classic, "bouncer bar c1, keymaster admit c2", "C10 admitted_in_vain c2"),
        (strict(classic, "don c1 c2 c3"), "don vote c1", "C13 executed_absent c1"),
        (strict(classic, "don c1 c2 c3"), "", "C14 absent c1"),
        (strict(classic, "don c1 c2 c3"), "", "C14 penalty_votes c1"),
        (strict(classic, "don bouncer c1 c2"), "bouncer vote c1", "C15 missed_picks bouncer"),
        (strict(classic, "don lawyer c1 c2"), "lawyer vote c1", "C15 pick_missed"),
        (lambda: classic(must_speak=True), "", "C16 never_spoke c1"),
        (lambda: classic(absence="lenient"), "", "C5 warned"),
        (morning("cop shoot hobo"), "cop leave", "C35 vote_returned"),
        (morning("cop shoot hobo"), "cop command c1", "C36 commanded cop c1"),
        (morning("cop shoot hobo"), "cop command c1", "C36 hobo_voted c1 hobo"),
        (
            morning("cop shoot hobo, don kill hobo"),
            "cop command c1, don command c2",
            "C36 text_message_vote c2",
        ),
        (classic, "don surrender, m1 surrender, m2 surrender", "G12 mafia_concede"),
        (ranked, "c2 defend c1", "R5 ballots_defend c1 c2"),
        (ranked, "doctor defend c1", "R6 heavy_blue_vote doctor"),
        (ranked, "c2 vote c1", "R7 executed c1"),
        (strict(ranked, "boss c1 c2 c3 c4"), "", "R10 penalty_votes c1"),
        (strict(ranked, "boss c1 c2 c3 c4"), "", "R11 idle_night_and_day boss"),
        (morning("boss kill c1 c2", ranked), "boss vote c3", "R23 void_vote boss"),
    ],
)
def test_a_day_is_explained(game, moves, explanation):
    assert explanation in game().day(moves).explanations


@pytest.mark.parametrize(
    ("game", "move", "why"),
    [
        (FIRST, "don kill m1", "G7 own_side"),
        (FIRST, "don kill c1 c2", "C17 too_many_words"),
        (lambda: classic().send("c1 vote c2"), "c1 vote", "C5 vote_is_final"),
        (FIRST, "cop shoot cop", "G2 not_yourself"),
        (classic, "cop command", "C36 no_claim"),
        (ranked, "boss ask referee", "R25 no_referee"),
        (ranked, "doctor heal_from girl", "G2 no_such_move"),
        (lambda: ranked("boss c1 c2 c3").send("boss leave"), "c1 pass", "G2 game_over"),
        (FIRST, "don hide c1", "C18 members_only"),
        (after("don hide m1"), "don hide", "C18 used_up"),
        (after("doctor heal c1", "doctor heal c1"), "doctor heal c1", "C19 too_often"),
        (morning("thief steal lawyer"), "lawyer defend", "C21 no_tool"),
        (FIRST, "woodman wield", "C30 weapon_not_held"),
        (COPS_GUN, "cop shoot", "C30 weapon_taken"),
        (morning("cop shoot hobo"), "hobo vote", "C36 vote_claimed"),
        (morning("cop shoot hobo"), "cop command hobo", "C36 not_the_hobo"),
        (morning("boss scare c1", ranked), "c1 vote", "R9 silenced"),
        (after("", start=ranked, must_speak=True), "girl block", "R12 did_not_speak"),
        (morning("", ranked), "c1 vote c2 early", "R13 too_soon_for_early"),
        (after("girl block c1", start=ranked), "girl block c1", "R17 blocked_last_night"),
        (after("boss kill c1 c2", start=ranked), "boss kill c3 c4", "R21 double_used"),
        (lambda: ranked("boss c1 c2 c3 c4"), "boss scare c1 c2 c3", "R23 scare_two_at_most"),
        (lambda: ranked("boss c1 c2 c3"), "boss ask among", "G2 no_target"),
        (lambda: ranked("boss doctor c1 c2"), "doctor heal_from", "R34 heal_from_closed"),
        (
            after("doctor heal_from mafia", start=ranked),
            "doctor heal_from mafia",
            "R34 same_killer_again",
        ),
        (after("doctor heal c1", start=ranked), "doctor heal c1", "R35 healed_last_night"),
    ],
)
def test_a_refusal_cites_its_rule(game, move, why):
    scenario = game()
    with pytest.raises(Refused) as refused:
        choices(scenario.state, *scenario.parse(move))
    assert f"{refused.value.rule} {refused.value.reason}" == why


@pytest.mark.parametrize(
    ("game", "moves", "explanations"),
    [
        (
            FIRST,
            "don kill c1, m1 kill c1, cop pass, doctor heal c2",
            [
                "C17 act don don",
                "C19 act doctor doctor",
                "C25 attack_killed don c1",
                "C4 killed c1",
                "C21 thief_failed",
                "C25 you_killed c1",
                "C26 doctor_idle",
                "C26 patient_well c2",
            ],
        ),
        (
            morning("", ranked),
            "c1 defend c2, c2 vote c4, c3 vote c4, c4 vote c3",
            [
                "R6 score c4",
                "R5 ballots_vote c4 c2 c3",
                "R6 score c3",
                "R5 ballots_vote c3 c4",
                "R6 score c2",
                "R5 ballots_defend c2 c1",
                "R7 executed c4",
            ],
        ),
    ],
)
def test_a_phase_is_told_in_order_and_with_nothing_to_spare(game, moves, explanations):
    assert game().send(moves).end().explanations == explanations


@pytest.mark.parametrize(("start", "cast", "votes"), [(classic, "don", 1), (ranked, "boss", 2)])
def test_a_penalty_says_how_many_votes_it_is(start, cast, votes):
    day = start(f"{cast} c1 c2 c3 c4", absence="strict").day(absent="c1")
    assert [e.numbers for e in day.events if e.kind == "penalty_votes"] == [{"count": votes}]


def test_equal_scores_are_explained_in_the_order_of_the_seats():
    day = classic().day("c1 vote c3, c4 vote c2")
    assert [line.split()[-1] for line in day.explanations if " score " in line] == ["c2", "c3"]
