"""Which way each piece of evidence moves a suspicion. How far is a matter of tuning."""

from random import Random

import pytest

import engine
from engine import Options, computer
from engine.computer.menu import menu_of
from engine.computer.mind import Mind
from engine.computer.prey import prey, ward
from tests.engine.kit import WITH_CHEMIST, classic, ranked

SMALL = "boss deputy sheriff journalist doctor girl c1 c2 c3"


def mind_of(game, name):
    memory, view = computer.Memory(game.history), game.view(name)
    menu = menu_of(game.state, view.seat, ["vote", "night"])
    told, opinion = memory.told[view.seat], memory.opinion(view.town)
    return Mind(view, told, memory.chronicle, opinion, menu, Random(1))


def is_rising(game, score, players):
    scores = [score(game.seat(name)) for name in players.split()]
    return scores == sorted(set(scores))


@pytest.mark.parametrize(
    ("start", "night", "thinker", "least_suspect_first"),
    [
        (classic, "cop shoot c1", "cop", "c1 c2"),
        (classic, "cop shoot c1, maniac kill c1", "cop", "c1 c2"),
        (classic, "cop shoot c1, don kill c1", "cop", "c1 c2"),
        (classic, "doctor heal c1, don kill c1", "doctor", "c1 c2"),
        (classic, "thief steal don", "thief", "c2 don"),
        (classic, "woodman block don", "woodman", "c2 don"),
        (lambda: classic(bonus=("c1", 1)), "don kill c1", "c3", "c1 c2"),
        (ranked, "boss scare c1", "c3", "c1 c2"),
        (ranked, "journalist compare c1 c2", "journalist", "c1 c3"),
        (ranked, "journalist compare c1 c2", "journalist", "c2 c3"),
        (ranked, "journalist compare c1 boss", "journalist", "c3 c1"),
        (ranked, "journalist compare c1 sheriff", "journalist", "c1 c3"),
        (ranked, "journalist compare thug boss, doctor serum boss", "journalist", "c3 thug"),
        (ranked, "journalist compare c1 boss, doctor serum boss", "journalist", "c1 c3"),
        (lambda: ranked(SMALL), "boss kill c1", "c3", "c1 c2"),
    ],
)
def test_a_night_leaves_clues(start, night, thinker, least_suspect_first):
    game = start()
    game.night(night)
    assert is_rising(game, mind_of(game, thinker).guilt, least_suspect_first)


def test_clues_add_up():
    game = classic()
    for target in ("c1", "c1", "c2"):
        game.night(f"cop shoot {target}")
    assert is_rising(game, mind_of(game, "cop").guilt, "c1 c2 c3")


def test_the_mafia_leave_alive_whom_the_town_suspects():
    game = ranked()
    game.day("c1 vote c2, c3 vote c2, c4 defend c3")
    heat, worth = mind_of(game, "boss").heat, prey(mind_of(game, "boss"))
    suspect, trusted = sorted(map(game.seat, ("c1", "girl")), key=heat.__getitem__, reverse=True)
    assert worth(suspect) < worth(trusted)


def test_a_block_says_nothing_on_a_night_with_a_death():
    game = ranked()
    game.night("girl block c1, boss kill c3")
    guilt = mind_of(game, "girl").guilt
    assert guilt(game.seat("c1")) == guilt(game.seat("c2"))


def test_a_partner_who_does_not_accuse_whom_he_compared_clears_him():
    game = ranked()
    game.night("journalist compare sheriff c1")
    game.day("journalist defend c3")
    assert is_rising(game, mind_of(game, "sheriff").guilt, "c1 c2")


def test_whoever_has_voted_as_the_hobo_is_above_suspicion():
    game = classic()
    game.night("cop shoot hobo")
    game.day("cop command c1")
    assert is_rising(game, mind_of(game, "c2").guilt, "hobo c3")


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


def test_what_he_alone_knows_changes_how_he_reads_the_votes():
    game = ranked()
    game.night("journalist compare sheriff thug")
    game.day("c1 vote thug, c3 defend thug")
    assert is_rising(game, mind_of(game, "journalist").odds.mafia.__getitem__, "c1 c4 c3")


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


@pytest.mark.parametrize("role", ["sheriff", "journalist", "doctor", "girl", "maniac"])
def test_the_mafia_prefer_a_role_that_they_have_interviewed(role):
    game = ranked()
    game.night(f"reporter interview {role}")
    assert is_rising(game, prey(mind_of(game, "reporter")), f"thug c1 {role}")


@pytest.mark.parametrize(
    ("start", "night", "killer", "least_wanted_first"),
    [
        (ranked, "boss ask among c1 c2 c3 c4", "boss", "c1 girl"),
        (ranked, "boss ask among c1 c2 c3 girl", "boss", "c4 c1"),
        (classic, "don kill hobo", "don", "hobo c1"),
        (
            lambda: classic("don m1 maniac woodman c1 c2"),
            "maniac kill woodman",
            "maniac",
            "woodman c1",
        ),
        (lambda: classic(WITH_CHEMIST), "chemist kill c1", "don", "c1 c2"),
    ],
)
def test_a_killer_weighs_what_he_has_learned(start, night, killer, least_wanted_first):
    game = start()
    game.night(night)
    assert is_rising(game, prey(mind_of(game.at_night(), killer)), least_wanted_first)


def test_the_doctor_guards_a_role_that_was_shown_and_not_a_member():
    game = ranked()
    game.night("doctor serum sheriff, boss kill c3 c4", boss_exposed=True)
    assert is_rising(game, ward(mind_of(game.at_night(), "doctor")), "boss c1 sheriff")


@pytest.mark.parametrize("mode", engine.MODES)
@pytest.mark.parametrize("strategy", ["random", "computer"])
def test_a_game_is_played_out_to_its_winner(mode, strategy):
    game, events = engine.deal(mode, 9, Options(), "1")
    sides = dict.fromkeys(("town", "mafia", "maniac"), strategy)
    assert computer.play_out(game, events, sides, Random(1)) == game.winner is not None
    assert "absent" not in {player.departure.cause for player in game.players if player.departure}
