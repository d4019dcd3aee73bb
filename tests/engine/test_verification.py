"""Checking a record's deal and chances against its seed."""

from collections import Counter
from random import Random

import pytest

import engine
from engine import MODES, Options
from engine.records import export, parse
from engine.verification import Mismatch, seed_hash, verify
from tests.engine.random_games import random_game

SEED = "000102030405060708090a0b0c0d0e0f"


def record_of(mode, players, seed=0):
    played = random_game(mode, players, seed)
    return export(played.end, played.events, [f"P{seat + 1}" for seat in range(players)])


def mismatch(record, shown_hash=None):
    with pytest.raises(Mismatch) as found:
        verify(parse(record), shown_hash)
    return str(found.value)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("players", [5, 9, 13, 21, 30])
def test_a_game_that_was_dealt_from_its_seed_is_verified(mode, players):
    record = record_of(mode, players)
    verified = verify(parse(record), seed_hash(record["seed"]))
    assert verified.hash == seed_hash(record["seed"])
    assert verified.chances == sum(len(phase.get("rolls", ())) for phase in record["phases"])


def test_the_hash_and_the_deal_are_the_same_for_ever_and_on_every_python():
    assert seed_hash(SEED) == "d65df89f702eec58ca3c7bf2"
    game, _ = engine.deal("classic", 7, Options(), SEED)
    assert [player.role for player in game.players] == [
        "mafioso",
        "don",
        "civilian",
        "cop",
        "civilian",
        "doctor",
        "lawyer",
    ]
    assert game.bonus == engine.Bonus(seat=3, round=1)
    assert engine.draw(SEED, "night 1/boss_exposed", 100) == 83


def test_swapped_roles_are_named():
    record = record_of("ranked", 9)
    players = record["players"]
    other = next(name for name, role in players.items() if role != players["P1"])
    players["P1"], players[other] = players[other], players["P1"]
    expected = f"seat 1, P1: the seed gives {players[other]}, and the record has {players['P1']}"
    assert mismatch(record) == f"the role of {expected}"


@pytest.mark.parametrize("change", ["round", "player", "gone"])
def test_a_changed_bonus_is_named(change):
    record = record_of("classic", 9)
    bonus = record.pop("bonus")
    if change == "round":
        record["bonus"] = bonus | {"round": bonus["round"] + 1}
    if change == "player":
        record["bonus"] = bonus | {"player": "P1" if bonus["player"] != "P1" else "P2"}
    changed = record.get("bonus")
    dealt = "{player} in round {round}".format(**bonus)
    recorded = "{player} in round {round}".format(**changed) if changed else "none"
    assert mismatch(record) == f"the Bonus: the seed gives {dealt}, and the record has {recorded}"


def test_every_changed_chance_is_named():
    phases = record_of("ranked", 21)["phases"]
    rolled = [(n, chance) for n, phase in enumerate(phases) for chance in phase.get("rolls", ())]
    assert len(rolled) > 3
    for index, chance in rolled:
        record = record_of("ranked", 21)
        record["phases"][index]["rolls"][chance] ^= True
        drawn, recorded = ("true", "false") if phases[index]["rolls"][chance] else ("false", "true")
        assert mismatch(record) == (
            f"the chance {chance} on night {index // 2 + 1}:"
            f" the seed gives {drawn}, and the record has {recorded}"
        )


def test_the_hash_must_be_the_seeds_and_whole():
    record = record_of("classic", 9)
    right = seed_hash(record["seed"])
    for shown in (seed_hash(SEED), right[:-1], ""):
        assert mismatch(record, shown) == f"the hash: the seed's is {right}, not {shown}"


def test_a_record_typed_by_hand_has_nothing_to_verify():
    players = {"A": "boss", "B": "doctor", "C": "girl", "D": "civilian"}
    assert mismatch({"mode": "ranked", "players": players}) == "the record has no seed"
    assert mismatch({"mode": "ranked", "seed": 8, "players": players}).startswith("the role of")


@pytest.mark.parametrize("mode", MODES)
def test_every_seat_gets_every_role_equally_often(mode):
    deals, players, chance = 3000, 9, Random(1)
    seen = Counter()
    for _ in range(deals):
        game, _ = engine.deal(mode, players, Options(), chance.randbytes(16).hex())
        seen.update((seat, player.role) for seat, player in enumerate(game.players))
    for role, count in Counter(engine.line_up(mode, players, Options())).items():
        share = count / players
        deviation = (deals * share * (1 - share)) ** 0.5
        assert all(abs(seen[seat, role] - deals * share) < 4 * deviation for seat in range(players))
