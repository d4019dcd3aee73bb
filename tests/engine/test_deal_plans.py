"""A host's own line-up, number of mafia and hand-picked deal, and what `verify` says of them."""

from collections import Counter
from dataclasses import replace

import pytest

import engine
from engine import MODES, Bonus, DealPlan, Options, Refused, records
from engine.verification import Mismatch, verify

SEED = "5eed"


def deal(mode, players, **plan):
    return engine.deal(mode, players, Options(), SEED, DealPlan(**plan))


def record_of(game, events):
    names = [f"P{seat}" for seat in range(len(game.players))]
    return records.parse(records.export(game, events, names))


def test_an_own_line_up_is_filled_up_shuffled_rated_and_verified():
    game, events = deal("classic", 7, roles=("hobo", "mafioso", "don", "civilian"))
    assert Counter(game.dealt_roles) == {"don": 1, "mafioso": 1, "hobo": 1, "civilian": 4}
    assert not (game.hand_picked or game.unrated or verify(record_of(game, events)).hand_picked)


@pytest.mark.parametrize(
    ("mode", "number", "mafia"),
    [
        ("classic", 1, "don"),
        ("quick", 5, "don mafioso mafioso mafioso mafioso"),
        ("ranked", 5, "boss deputy deputy reporter thug"),
        ("ranked", 3, "boss reporter thug"),
        ("ranked", 2, "boss reporter"),
    ],
)
def test_the_host_sets_the_number_of_mafia(mode, number, mafia):
    roles = engine.line_up(mode, 15, Options(), DealPlan(mafia=number))
    assert [role for role in roles if MODES[mode].roles[role].side == "mafia"] == mafia.split()
    assert len(roles) == 15


def test_some_seats_are_given_their_roles_and_the_seed_deals_the_rest():
    plan = DealPlan(seats={0: "civilian", 6: "don"})
    deals = [engine.deal("classic", 9, Options(), f"{n:x}", plan)[0] for n in range(20)]
    assert {(game.dealt_roles[0], game.dealt_roles[6]) for game in deals} == {("civilian", "don")}
    assert len({game.dealt_roles.index("cop") for game in deals}) > 3
    assert Counter(deals[0].dealt_roles) == Counter(engine.line_up("classic", 9, Options()))


def test_the_bonus_may_be_given_whole_or_in_part():
    drawn = deal("classic", 9)[0].bonus
    assert deal("classic", 9, bonus_seat=0, bonus_round=5)[0].bonus == Bonus(0, 5)
    assert deal("classic", 9, bonus_seat=8)[0].bonus == Bonus(8, drawn.round)
    assert deal("classic", 9, bonus_round=9)[0].bonus == Bonus(drawn.seat, 9)


@pytest.mark.parametrize("plan", [{"seats": {1: "don"}}, {"bonus_round": 7}])
def test_g24_a_hand_picked_deal_is_unrated_and_its_record_says_so(plan):
    game, events = deal("classic", 9, **plan)
    record = record_of(game, events)
    assert game.unrated
    assert records.replay(record).game == game
    assert verify(record).hand_picked
    with pytest.raises(Mismatch):
        verify(replace(record, hand_picked=False))


@pytest.mark.parametrize(
    ("mode", "plan", "reason"),
    [
        ("classic", {"roles": ("don", "boss")}, "no_such_role"),
        ("classic", {"roles": ("don", "cop", "cop")}, "role_only_once"),
        ("classic", {"roles": ("don", "maniac", "chemist")}, "role_only_once"),
        ("classic", {"roles": ("cop",)}, "nobody_to_beat"),
        ("classic", {"roles": ("don", *["civilian"] * 6)}, "roles_do_not_fit"),
        ("classic", {"mafia": 0}, "mafia_number"),
        ("classic", {"mafia": 3}, "already_won"),
        ("classic", {"mafia": 10**9}, "roles_do_not_fit"),
        ("classic", {"seats": {0: "hobo"}}, "role_not_in_line_up"),
        ("classic", {"seats": {0: "don", 1: "don"}}, "role_not_in_line_up"),
        ("classic", {"seats": {0: "boss"}}, "no_such_role"),
        ("classic", {"seats": {6: "don"}}, "no_such_player"),
        ("classic", {"bonus_seat": 6}, "no_such_player"),
        ("classic", {"bonus_round": 0}, "bonus_round"),
        ("ranked", {"bonus_seat": 0}, "no_bonus"),
    ],
)
def test_a_plan_that_cannot_be_dealt_is_refused(mode, plan, reason):
    with pytest.raises(Refused) as refused:
        deal(mode, 6, **plan)
    assert refused.value.reason == reason


@pytest.mark.parametrize("mode", MODES)
def test_a_record_still_verifies_after_the_line_up_is_tuned(mode):
    record = record_of(*engine.deal(mode, 13, Options(), SEED))
    later = {role: tuple(n + 6 for n in ns) for role, ns in MODES[mode].entries.items()}
    with engine.register(replace(MODES[mode], entries=later)):
        assert Counter(engine.line_up(mode, 13, Options())) != Counter(record.roles)
        assert not verify(record).hand_picked
