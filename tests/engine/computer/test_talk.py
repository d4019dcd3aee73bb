"""What computers say at the table and in the mafia's chat, and why."""

from random import Random

import pytest

import engine
from engine import computer
from engine.computer import Reason
from tests.engine.computer.kit import SEEDS, classic, quick, ranked

TABLE = "don m1 commissar doctor lucky c1 c2 c3 c4 c5"


def speeches(game, name, **table):
    memory, seat = game.memory, game.seat(name)
    return [
        computer.speech(game.state, seat, memory, seating) for seating in game.seatings(**table)
    ]


def lines(game, name, **table):
    """Each different thing that he may say now: "reveal: claim doctor". Silence is ""."""
    return {
        f"{speech.occasion}: {', '.join(game.text(s.words[1:]) for s in speech.statements)}"
        if speech
        else ""
        for speech in speeches(game, name, **table)
    }


def occasions(game, name, **table):
    return {line.partition(":")[0] for line in lines(game, name, **table)}


def reason(game, vote):
    seat, words = game.parse(vote)
    given = computer.reason_for(game.state, seat, words, game.memory, computer.Seating("1"))
    return " ".join(
        filter(None, (given.kind, given.player is not None and game.cast[given.player]))
    )


def test_a_commissar_who_has_found_a_member_says_so_once():
    game = quick(TABLE)
    game.night("commissar check don")
    assert lines(game, "commissar") == {"reveal: claim commissar, report mafia don"}
    game.send("commissar say claim commissar, commissar say report mafia don")
    assert lines(game, "commissar") == {""}
    game.night("commissar check doctor")
    assert lines(game, "commissar") == {"result: report town doctor"}


def test_he_keeps_a_clean_check_to_himself_until_that_player_is_in_danger():
    game = quick(TABLE)
    game.night("commissar check c1")
    assert occasions(game, "commissar") == {"", "suspicion"}
    game.send("c2 say accuse c1, c3 say accuse c1")
    assert lines(game, "commissar") == {"reveal: claim commissar, report town c1"}


def test_the_commissar_always_contests_his_role_and_the_doctor_only_by_temper():
    game = quick(TABLE).at_day().send("don say claim commissar, m1 say claim doctor")
    assert lines(game, "commissar") == {"counter_claim: claim commissar, accuse don"}
    assert lines(game, "doctor") > {"counter_claim: claim doctor, accuse m1"}


def test_the_journalist_does_not_give_the_sheriff_away():
    game = ranked()
    game.night("journalist compare sheriff thug")
    assert lines(game, "journalist") == {"reveal: claim journalist, report mafia thug"}


def test_the_vagabond_names_whom_he_saw_at_the_victims():
    game = quick("don vagabond c1 c2 c3 c4 c5")
    game.night("don kill c1, vagabond visit c1")
    assert lines(game, "vagabond") == {"reveal: claim vagabond, report visit don c1"}
    game.send("vagabond say report visit don c1")
    assert reason(game, "c2 vote don") == "seen c1"


def test_a_member_who_is_reported_may_claim_the_role_himself():
    game = quick(TABLE).at_day().send("commissar say report mafia don")
    assert "counter_claim" in occasions(game, "don")
    game.send("don say claim commissar")
    assert "counter_claim" not in occasions(game, "m1")
    game.night()
    assert occasions(game, "don") == {"result"}


def test_on_trial_the_town_tells_the_truth_and_a_member_lies():
    def defences(name):
        return lines(quick(TABLE).at_day().send(f"c1 vote {name}").at_step("trial"), name)

    assert defences("doctor") == {"defence: claim doctor"}
    assert defences("don") >= {"defence: claim doctor", "defence: claim lucky"}
    assert not any("don" in line or "commissar" in line for line in defences("don"))


def test_a_member_stands_up_for_a_partner_or_keeps_his_distance():
    game = classic().send("c1 say accuse m1, c2 say accuse m1")
    assert "support: vouch m1" in lines(game, "don")
    game = quick(TABLE).at_day().send("c1 say accuse c3, c2 say accuse c3")
    assert lines(game, "don") > {"suspicion: accuse m1"}


@pytest.mark.parametrize("name", ["c2", "doctor", "don"])
def test_a_person_always_gets_an_answer_but_not_to_a_repetition(name):
    game = quick(TABLE).at_day()
    assert occasions(game.send(f"c1 say ask {name}"), name, people="c1") <= {"answer", "refusal"}
    game.send(f"{name} say accuse c5, c1 say accuse {name}")
    assert occasions(game, name, people="c1") == {"denial"}
    game.send(f"{name} say accuse c5, c1 say accuse {name}")
    assert occasions(game, name, people="c1") == {""}


def test_a_citizen_and_a_member_both_may_answer_or_refuse_but_a_safe_doctor_refuses():
    game = quick(TABLE).at_day().send("c1 say ask c2, c1 say ask don, c1 say ask doctor")
    assert occasions(game, "c2") == occasions(game, "don") == {"answer", "refusal"}
    assert occasions(game, "doctor") == {"refusal"}


def test_a_large_table_does_not_all_talk_at_once():
    game = classic().send(*(f"c{n} say accuse c{n + 1}" for n in range(1, 6)))
    assert lines(game, "doctor") == {""}


def test_nobody_speaks_at_night_or_when_he_may_not_write():
    game = quick()
    assert lines(game, "c1") == {""}
    game.night("mistress block commissar")
    assert lines(game.send("don say claim commissar"), "commissar") == {""}


def test_tempers_differ_in_how_much_they_talk():
    game, spoke = classic(), {temper.name: [] for temper in computer.TEMPERS}
    for name in ("c1", "c2", "c3", "c4"):
        for seed, speech in zip(SEEDS, speeches(game, name), strict=True):
            spoke[computer.temper(seed, game.seat(name)).name].append(speech is not None)
    assert sum(spoke["hot"]) == len(spoke["hot"]) == len(spoke["quiet"]) > 1.3 * sum(spoke["quiet"])


def test_he_votes_for_the_suspicion_that_he_has_voiced():
    game = classic()
    memory, seat = game.memory, game.seat("c1")
    for seating, speech in zip(game.seatings(), speeches(game, "c1"), strict=True):
        votes = computer.decide(game.state, seat, ["vote"], memory, seating)
        assert not speech or votes == [("vote", *speech.statements[0].targets)]


def test_he_changes_a_vote_after_a_report_and_not_otherwise(moves):
    game = quick(TABLE).at_day().send("c1 vote c2, c3 vote c4, c5 vote c4, lucky vote c4")
    assert moves(game, "c1") == set()
    assert moves(game.send("commissar say report mafia don"), "c1") == {"vote don"}


@pytest.mark.parametrize(
    ("today", "vote", "expected"),
    [
        ("commissar say report mafia don", "c1 vote don", "reported commissar"),
        ("don say claim doctor, doctor say claim doctor", "c1 vote don", "contested doctor"),
        ("don say claim doctor, doctor leave", "c1 vote don", "false_claim"),
        ("don say report mafia c2, c2 leave", "c1 vote don", "false_report c2"),
        ("don say claim doctor", "doctor vote don", "private"),
        ("", "commissar vote m1", "private"),
        ("commissar say report mafia m1", "commissar vote m1", "checked"),
        ("c2 vote c4, c3 vote c4", "c1 vote c4", "follow c2"),
        ("c2 vote c1, c3 vote c1, c5 vote c4", "c1 vote c4", "survival"),
        ("", "c1 vote c4", "hunch"),
        pytest.param(
            "commissar say report mafia m1", "don vote m1", "reported commissar", id="lie"
        ),
    ],
)
def test_the_reason_for_a_vote_is_what_moved_him(today, vote, expected):
    game = quick(TABLE)
    game.night("commissar check m1")
    assert reason(game.send(today), vote) == expected


def test_yesterdays_votes_are_reasons_for_and_against():
    game = ranked()
    game.day("c1 vote thug, c2 vote thug, c3 defend thug, thug defend c3")
    game.night()
    assert reason(game, "c4 vote c3") == "defended thug"
    assert reason(game, "c4 defend c1") == "hunted thug"


def test_the_top_computer_proposes_the_kill_that_he_would_order():
    game = quick(TABLE).at_day().send("lucky say claim doctor, doctor leave").at_night()
    state, memory, [seating, *_] = game.state, game.memory, game.seatings()
    target, why = computer.proposal(state, game.seat("don"), memory, seating)
    assert (game.cast[target], why) == ("lucky", Reason("role", role="doctor"))
    assert computer.decide(state, game.seat("don"), ["night"], memory, seating) == [
        ("kill", target)
    ]
    assert computer.proposal(state, game.seat("m1"), memory, seating) is None


@pytest.mark.parametrize("start", [classic, quick])
def test_a_persons_proposal_is_ordered_and_his_own_order_then_prevails(start, moves):
    game = start().at_night()
    assert not {move for move in moves(game, "don", people="m1") if "kill" in move}
    assert moves(game, "don", people="m1", proposal="c1") == {"kill c1"}
    assert moves(game.send("don kill c1"), "don", people="m1", proposal="c1") == set()
    assert moves(game.send("m1 kill c2"), "don", people="m1", proposal="c1") == {"kill c2"}


def test_a_proposal_is_turned_down_only_if_it_cannot_work():
    game = classic()
    game.night("don kill hobo")

    def reply(name):
        seats = game.seat("don"), game.seat(name)
        return computer.reply(game.at_night().state, *seats, game.memory, computer.Seating())

    assert reply("c1").agrees
    assert reply("m1") == (False, Reason("partner"))
    assert reply("hobo") == (False, Reason("immune", role="hobo"))


def test_every_statement_of_a_match_is_one_that_the_rules_allow(monkeypatch):
    said = []

    def say(match, seat, *statements):
        said.extend(statements)
        for statement in statements:
            match.memories["computer"].hear(engine.say(match.game, seat, statement))

    monkeypatch.setattr(computer.Match, "say", say)
    for mode in engine.MODES.values():
        game, dealt = engine.deal(mode.id, 14, mode.make_options(), "1")
        computer.play_out(game, dealt, {}, Random(1))
    assert {statement.kind for statement in said} >= {"claim", "report", "accuse"}


def test_a_member_picks_a_quarrel_with_a_partner_unless_another_has_today():
    game = classic("don m1 m2 cop c1 c2 c3 c4 c5 c6")
    assert lines(game, "don") & {"suspicion: accuse m1", "suspicion: accuse m2"}
    game.send("m1 say accuse m2")
    assert not lines(game, "don") & {"suspicion: accuse m1", "suspicion: accuse m2"}


def test_a_member_courts_an_accused_stranger_whom_a_citizen_has_no_cause_to_defend():
    game = classic("don m1 cop c1 c2 c3 c4 c5").send("c1 say accuse c2, c3 say accuse c4")
    assert "support" in occasions(game, "don")
    assert "support" not in occasions(game, "c5")


def test_on_the_first_day_it_takes_more_than_two_accusations_to_draw_out_a_role():
    game = classic("don doctor c1 c2 c3 c4 c5").send("c1 say accuse doctor, c2 say accuse doctor")
    assert "defence" not in occasions(game, "doctor")
    assert lines(game.send("c1 vote doctor"), "doctor") == {"defence: claim doctor"}
