"""The line-up for every size, the options, the deal and the chances."""

from collections import Counter

import pytest

from engine import MODES, Options, Refused, deal, line_up
from tests.engine.kit import RULES, ranked, rules_on

# The player counts at which a role gets a seat, as on the rules pages.
CLASSIC_ENTRIES = {
    "don": [4],
    "cop": [4],
    "doctor": [5],
    "lawyer": [7],
    "maniac": [8],
    "woodman": [9],
    "foundling": [11],
    "bouncer": [13],
    "keymaster": [14],
    "thief": [15],
    "hobo": [16],
    "snitch": [17],
}
RANKED_ENTRIES = {
    "boss": [5],
    "deputy": [7, 22],
    "reporter": [13],
    "thug": [11],
    "maniac": [9],
    "sheriff": [5],
    "journalist": [6],
    "doctor": [5],
    "girl": [8],
}


def seats(mode, players, **options):
    return Counter(line_up(mode, players, Options(**options)))


def refusal(mode, players, **options):
    with pytest.raises(Refused) as refused:
        seats(mode, players, **options)
    return refused.value.reason


def entered(entries, players):
    return Counter(role for role, counts in entries.items() for n in counts if players >= n)


def test_c1_the_classic_line_up_for_every_size():
    for players in range(4, 31):
        expected = entered(CLASSIC_ENTRIES, players) + Counter(mafioso=players // 3 - 1)
        expected["civilian"] = players - expected.total()
        assert seats("classic", players, maniac="knife") == expected


@pytest.mark.parametrize(("players", "mafia"), [(4, 1), (7, 1), (8, 2), (11, 2), (30, 7)])
def test_c1_the_mafia_may_be_a_quarter(players, mafia):
    dealt = seats("classic", players, mafia="quarter")
    assert (dealt["don"], dealt["mafioso"], dealt.total()) == (1, mafia - 1, players)


def test_c1_the_thief_cannot_be_forced_on_fewer_than_15():
    assert refusal("classic", 14, roles={"thief": True}) == "role_needs_players"
    assert seats("classic", 15, roles={"thief": True})["thief"] == 1


@pytest.mark.parametrize(
    ("players", "option", "dealt"),
    [
        (19, "auto", "maniac"),
        (20, "auto", "chemist"),
        (20, "knife", "maniac"),
        (8, "chemist", "chemist"),
    ],
)
def test_c2_the_maniac_has_a_knife_or_poison(players, option, dealt):
    roles = line_up("classic", players, Options(maniac=option))
    assert [role for role in roles if role in ("maniac", "chemist")] == [dealt]


@pytest.mark.parametrize(("players", "roles"), [(7, {}), (25, {"maniac": False})])
def test_c2_no_chemist_is_dealt_where_there_is_no_maniac(players, roles):
    dealt = seats("classic", players, maniac="chemist", roles=roles)
    assert dealt["maniac"] == dealt["chemist"] == 0


def test_r1_thirteen_have_one_of_each_role_and_four_civilians():
    assert seats("ranked", 13) == Counter([*RANKED_ENTRIES, *["civilian"] * 4])


def test_r1_the_ranked_line_up_for_every_size():
    for players in range(5, 31):
        expected = entered(RANKED_ENTRIES, players)
        expected["civilian"] = players - expected.total()
        assert seats("ranked", players) == expected


def test_options_a_switched_role_trades_seats_with_a_civilian():
    usual, own = seats("classic", 10), seats("classic", 10, roles={"cop": False, "hobo": True})
    assert (usual - own, own - usual) == (Counter(cop=1), Counter(hobo=1))


def test_options_a_role_forced_on_keeps_its_usual_number_of_seats():
    assert seats("ranked", 30, roles={"deputy": True}) == seats("ranked", 30)


def test_options_the_head_of_the_mafia_cannot_be_switched_off():
    assert seats("classic", 9, roles={"don": False})["don"] == 1
    assert seats("ranked", 9, roles={"boss": False})["boss"] == 1


def test_options_the_roles_must_fit_the_table():
    assert seats("classic", 4, roles={"hobo": True, "snitch": True})["civilian"] == 0
    too_many = {"hobo": True, "snitch": True, "lawyer": True}
    assert refusal("classic", 4, roles=too_many) == "roles_do_not_fit"


@pytest.mark.parametrize(
    ("mode", "players", "roles", "why"),
    [
        ("ranked", 4, "", ("too_few_players", "G1", 5, None)),
        ("classic", 31, "", ("too_many_players", "G1", 30, None)),
        ("classic", 4, "hobo snitch lawyer", ("roles_do_not_fit", "G1", 5, None)),
        ("classic", 14, "thief", ("role_needs_players", "C1", 15, "thief")),
    ],
)
def test_a_refused_line_up_says_how_many_players_it_takes(mode, players, roles, why):
    with pytest.raises(Refused) as caught:
        seats(mode, players, roles=dict.fromkeys(roles.split(), True))
    refused = caught.value
    assert (refused.reason, refused.rule, refused.count, refused.role) == why


def test_options_each_mode_offers_its_own():
    assert MODES["ranked"].option_names == ("absence", "must_speak")
    assert MODES["classic"].option_names == ("absence", "must_speak", "mafia", "maniac", "bonus")


def test_options_a_line_up_that_is_already_won_is_refused():
    roles = {"deputy": True, "thug": True, "journalist": False}
    assert refusal("ranked", 6, roles=roles) == "already_won"
    assert seats("ranked", 7, roles=roles)["thug"] == 1


@pytest.mark.parametrize("mode", MODES)
def test_the_deal_follows_the_seed_and_favours_no_seat(mode):
    assert deal(mode, 9, Options(), "ab") == deal(mode, 9, Options(), "ab")
    games = [deal(mode, 5, Options(), f"{seed:x}")[0] for seed in range(1000)]
    doctors = Counter([player.role for player in game.players].index("doctor") for game in games)
    assert all(160 < doctors[seat] < 240 for seat in range(5))
    assert Counter(player.role for player in games[0].players) == seats(mode, 5)


@pytest.mark.parametrize(("players", "last_round"), [(4, 1), (8, 2), (9, 3)])
def test_c12_the_bonus_falls_on_any_seat_in_the_first_rounds(players, last_round):
    drawn = {deal("classic", players, Options(), f"{seed:x}")[0].bonus for seed in range(300)}
    assert {(bonus.seat, bonus.round) for bonus in drawn} == {
        (seat, number + 1) for seat in range(players) for number in range(last_round)
    }


def test_c12_there_is_no_bonus_if_it_is_off_nor_in_ranked():
    assert deal("classic", 9, Options(bonus=False), "1")[0].bonus is None
    assert deal("ranked", 9, Options(), "1")[0].bonus is None


def test_r16_r22_r27_r31_the_chances_are_as_stated_and_independent():
    moves = "boss kill c1 c2, thug block c3, girl block c4, maniac torture c1, doctor serum c2"
    hits, games = Counter(), 400
    for seed in range(games):
        night = ranked(seed=f"{seed:x}").night(moves, by_chance=True)
        hits.update([*night.silenced, *night.revealed, *night.news])
        hits["both blocks"] += len(night.silenced) == 2
    expected = {
        "boss": 75,
        "c3": 50,
        "c4": 50,
        "maniac_trace:c1": 50,
        "doctor": 50,
        "both blocks": 25,
    }
    assert {key: 100 * hits[key] / games for key in expected} == pytest.approx(expected, abs=6)


@pytest.mark.parametrize(
    ("move", "rule", "chance", "percent"),
    [
        ("thug block c1", "R16", "thug_silences", 50),
        ("girl block c1", "R16", "girl_silences", 50),
        ("boss kill c1 c2", "R22", "boss_exposed", 75),
        ("maniac torture c1", "R27", "torture_traced", 50),
        ("doctor serum c1", "R31", "doctor_exposed", 50),
    ],
)
def test_the_referee_is_told_each_chance_with_its_odds(move, rule, chance, percent):
    [roll] = [event for event in ranked().night(move).events if event.kind == "chance_missed"]
    assert (roll.rule, roll.terms, roll.numbers) == (
        rule,
        {"chance": (chance,)},
        {"count": percent},
    )


def test_r16_each_night_has_its_own_chance():
    game = ranked()
    nights = [game.night(f"girl block c{1 + night % 2}", by_chance=True) for night in range(20)]
    assert {len(night.silenced) for night in nights} == {0, 1}


@pytest.mark.parametrize("page", ["rules.md", "rules.ru.md"])
def test_the_rules_pages_have_every_rule_once(page):
    sizes = Counter(rule[0] for rule in RULES)
    assert rules_on(page) == [f"{book}{n + 1}" for book in "GCRQ" for n in range(sizes[book])]


@pytest.mark.parametrize(("drawn", "is_exposed"), [(74, True), (75, False)])
def test_r22_a_chance_of_75_percent_is_75_draws_of_100(monkeypatch, drawn, is_exposed):
    monkeypatch.setattr("engine.scene.draw", lambda seed, label, size: drawn if size == 100 else 0)
    assert ("boss" in ranked().night("boss kill c1 c2", by_chance=True).revealed) is is_exposed


@pytest.mark.parametrize(
    ("players", "switched", "is_dealt"),
    [(7, {}, True), (8, {}, False), (8, {"vagabond": True}, True), (9, {}, True)],
)
def test_q1_the_vagabond_skips_a_table_of_eight_unless_he_is_asked_for(players, switched, is_dealt):
    assert ("vagabond" in line_up("quick", players, Options(roles=switched))) == is_dealt
