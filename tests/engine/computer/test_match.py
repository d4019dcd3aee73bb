"""Games without people: by computers, at random, or some sides each way."""

from random import Random

import pytest

import engine
from engine import Options, computer
from engine.computer import match
from tests.engine.computer.kit import classic, ranked, verbs

SIDES = ("town", "mafia", "maniac")


@pytest.mark.parametrize("mode", engine.MODES)
@pytest.mark.parametrize("strategy", ["random", "silent", "computer"])
def test_a_game_is_played_out_to_its_winner(mode, strategy):
    game, events = engine.deal(mode, 9, Options(), "1")
    sides = dict.fromkeys(SIDES, strategy)
    assert computer.play_out(game, events, sides, Random(1)) == game.winner is not None
    assert "absent" not in {player.departure.cause for player in game.players if player.departure}


@pytest.fixture
def played(monkeypatch):
    """The moves that a match makes from that point on, as "name verb"."""

    def play_out(game, computers="", seed=1):
        made = set()

        def play(state, seat, words):
            made.add(f"{game.cast[seat]} {words[0]}")
            return engine.play(state, seat, words)

        monkeypatch.setattr(match, "play", play)
        sides = dict.fromkeys(SIDES, "random") | dict.fromkeys(computers.split(), "computer")
        computer.play_out(game.state, game.history, sides, Random(seed))
        return made

    return play_out


@pytest.mark.parametrize(("computers", "passes"), [("town", True), ("mafia", False), ("", False)])
def test_each_side_plays_by_its_own_strategy(played, computers, passes):
    """A computer Sheriff holds his fire on the first night. A random player never passes."""
    assert ("sheriff pass" in played(ranked(), computers)) is passes


def test_a_match_plays_picks_votes_commands_and_nights(played):
    game = classic()
    game.night("cop shoot hobo")
    assert played(game) >= {"lawyer defend", "c1 vote", "cop command", "don kill"}


def at_random(game, name):
    seat = game.seat(name)
    turns = (computer.at_random(game.state, seat, ["night"], Random(whim)) for whim in range(60))
    return {words for turn in turns for words in turn}


def test_a_random_player_uses_every_power():
    assert {words[0] for words in at_random(ranked(), "maniac")} == {"kill", "butcher", "torture"}


def test_a_random_player_names_any_number_of_targets_that_is_allowed():
    assert {len(words) - 1 for words in at_random(ranked(), "boss") if words[0] == "kill"} == {1, 2}


def test_a_computer_plays_a_power_that_it_has_no_tactic_for(moves, monkeypatch):
    monkeypatch.delitem(engine.MODES["ranked"].tactics.powers, "compare")
    assert verbs(moves(ranked(), "journalist")) == {"compare"}
