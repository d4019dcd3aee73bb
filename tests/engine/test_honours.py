"""Each honour has a game that earns it, and one that differs in a move and does not."""

from dataclasses import replace

import pytest

from engine import MODES, honours_earned
from locales import LANGUAGES, language
from tests.engine.kit import Scenario

TOWN = "c1 c2 c3 c4 c5 c6 c7 c8"


def played(mode, cast, script):
    """Phases are parted by `|`, and begin with `d` or `n`. The last word may be a side that then
    wins by executions."""
    game = Scenario(mode, cast.replace("*", TOWN))
    for part in script.split("|"):
        kind, _, moves = part.strip().partition(" ")
        if kind == "n":
            game.night(moves)
        elif kind == "d":
            moves, _, trial = moves.partition(";")
            game.day(moves, **({"trial": trial} if trial else {}))
        while kind not in "dn" and not game.winner:
            victim = next(n for n in reversed(game.living) if game.player(n).side != kind)
            voter = next(n for n in reversed(game.living) if n != victim)
            trial = {"trial": f"{voter} hang"} if mode == "quick" else {}
            game.day(f"{voter} vote {victim}", **trial)
    return game


def earners(game, honour):
    assert game.winner
    earned = honours_earned(game.state, game.history)
    return game.names(seat for seat, honours in earned.items() if honour in honours)


SAVES = (
    "n don kill c1, doctor heal c1 | n don kill c2, doctor heal c2"
    " | n don kill c3, doctor heal c3 | town"
)
CLEAN_TOWN = "d c1 vote m1 | d c1 vote m2 | d c1 vote don"
WOODMANS_GUN = "n cop shoot woodman | n woodman wield cop m1, don kill woodman | town"

# The honour; the mode, cast and game; who earns it; and the change after which nobody does.
CASES = [
    ("guardian_angel", "classic", "don doctor *", SAVES, "doctor", "heal c3>heal c4"),
    ("lone_wolf", "classic", "maniac don c1 c2 c3", "d c1 vote don | maniac", "maniac",
     "| maniac>| town"),
    ("last_of_the_family", "classic", "don m1 m2 *", "d c1 vote m1 | d c2 vote m2 | mafia", "don",
     "c2 vote m2>don vote m2"),
    ("above_suspicion", "classic", "don c1 c2 c3 c4 c5",
     "d don vote c1 | d don vote c2 | d don vote c3 | d don vote c4, c5 vote c4", "don",
     "don vote c1>don vote c1, c2 vote c1, c1 vote don"),
    ("sharpshooter", "ranked", "boss deputy1 deputy2 sheriff *",
     "n | n sheriff shoot deputy1 | n sheriff shoot deputy2 | n sheriff shoot boss", "sheriff",
     "n | n>n sheriff shoot c1 | n"),
    ("parting_shot", "ranked", "boss deputy sheriff *",
     "n boss kill sheriff, sheriff shoot deputy | town", "sheriff", "shoot deputy>shoot c1"),
    ("not_tonight", "ranked", "boss girl *", "n boss kill c1, girl block boss | town", "girl",
     "boss kill c1>boss scare c1"),
    ("told_you_so", "classic", "don *",
     "d c1 vote don, c2 vote c3, don vote c3 | d c2 vote don", "c1",
     "| d>| d c2 vote c4 | d"),
    ("bloodhound", "classic", "don m1 m2 m3 *",
     "d c1 vote m1 | d c1 vote m2 | d c1 vote m3 | d c1 vote don", "c1",
     "d c1 vote m1>d c1 vote c2 | d c1 vote m1"),
    ("steady_nerves", "classic", "don c1 c2 c3 c4 c5 c6",
     "d don vote c6 | n don kill c5 | d don vote c4 | n don kill c3 | d c1 vote don", "c1",
     "n don kill c3>n"),
    ("not_a_scratch", "classic", "don m1 m2 *", "d | mafia", "don m1 m2", "d |>d c1 vote m2 |"),
    ("flawless_town", "classic", "don m1 m2 *", CLEAN_TOWN, TOWN,
     "d c1 vote m1>d c1 vote c2 | d c1 vote m1"),
    ("iron_duellist", "classic", "don m1 cop woodman *", WOODMANS_GUN, "woodman",
     "kill woodman>kill c1"),
    ("borrowed_steel", "classic", "don m1 cop woodman *", WOODMANS_GUN, "woodman",
     "cop m1>cop c1"),
    ("quick_draw", "classic", "don m1 cop *", "n don kill cop, cop shoot m1 | town", "cop",
     "kill cop>kill c1"),
    ("covering_fire", "classic", "don cop *", "n don kill c1, cop shoot c1 | town", "cop",
     "shoot c1>shoot c2"),
    ("objection", "classic", "don m1 lawyer *", "d c2 vote c1, lawyer defend c1 | town", "lawyer",
     "c1, lawyer defend c1>m1, lawyer defend m1"),
    ("safe_house", "classic", "don m1 cop *", "n don hide m1, cop shoot m1 | mafia", "don",
     "shoot m1>shoot c1"),
    ("back_door", "classic", "don m1 bouncer keymaster *",
     "d bouncer bar c1, keymaster admit c1, c1 vote m1 | town", "keymaster", "vote m1>vote c2"),
    ("clean_double", "ranked", "boss doctor *", "n boss kill c1 c2, doctor heal c3 | town", "boss",
     "heal c3>heal c2"),
    ("wrong_house", "ranked", "boss maniac girl *", "n maniac butcher c1, girl block c1 | town",
     "maniac", "block c1>block c2"),
    ("moment_of_truth", "ranked", "boss deputy doctor *", "n doctor serum boss | town", "doctor",
     "serum boss>serum deputy"),
    ("second_opinion", "ranked", "boss doctor *",
     "d boss vote c1, c2 vote c1, doctor defend c1 | town", "doctor",
     "c2 vote c1>c2 vote c3, c4 vote c3"),
    ("front_page", "ranked", "boss journalist *",
     "n journalist compare boss c1 | n journalist compare boss c2 | n journalist compare boss c3"
     " | town", "journalist", "boss c3>c1 boss"),
    ("last_laugh", "quick", "don suicide *", "d c1 vote suicide; c1 hang | town", "suicide",
     "d c1 vote suicide; c1 hang>n don kill suicide"),
    ("reasonable_doubt", "quick", "don c1 c2 c3", "d c1 vote don; c2 spare | mafia", "don",
     "| mafia>| town"),
    ("master_detective", "quick", "don m1 m2 commissar *",
     "n commissar check don | n commissar check m1 | n commissar check m2 | town", "commissar",
     "check m2>check don"),
    ("perfect_alibi", "quick", "don lawyer commissar *",
     "n commissar check don, lawyer shield don | town", "lawyer", "shield don>shield c1"),
    ("eyewitness", "quick", "don vagabond *", "n don kill c1, vagabond visit c1 | town",
     "vagabond", "visit c1>visit c2"),
    ("out_with_a_bang", "quick", "don m1 kamikaze *", "n don kill kamikaze | town", "kamikaze",
     "| town>| mafia"),
]  # fmt: skip


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_a_game_earns_it_and_one_nearly_does(case):
    honour, mode, cast, script, who, change = case
    assert earners(played(mode, cast, script), honour) == set(who.split())
    old, new = change.split(">")
    assert old in script
    assert earners(played(mode, cast, script.replace(old, new, 1)), honour) == set()


def test_every_honour_has_its_own_id_a_case_and_its_texts():
    honours = {honour for mode in MODES.values() for honour in mode.honours}
    assert sorted(honour.id for honour in honours) == sorted(case[0] for case in CASES)
    keys = [f"honour.{honour.id}{part}" for honour in honours for part in ("", ".about")]
    assert all(language(code).has(key) for code in LANGUAGES for key in keys)


def test_a_running_game_and_an_unrated_one_have_none():
    game = played("classic", "don doctor *", SAVES.removesuffix("| town"))
    assert honours_earned(game.state, game.history) == {}
    game = played("classic", "don doctor *", SAVES)
    assert honours_earned(replace(game.state, unrated=True), game.history) == {}


def test_whoever_walks_out_gets_none():
    script = SAVES.replace("| town", "| d doctor leave | town")
    assert earners(played("classic", "don doctor *", script), "guardian_angel") == set()


def test_a_win_over_those_who_walked_out_earns_nothing():
    script = "d c1 leave, c2 leave, c3 leave, c4 leave | mafia"
    assert earners(played("classic", "don m1 m2 *", script), "not_a_scratch") == set()


@pytest.mark.parametrize(
    ("old", "new", "is_his"),
    [
        ("n don kill c1", "d doctor replace | n don kill c1", True),
        ("doctor heal c1", "doctor replace, doctor heal c1", True),
        ("doctor heal c1", "doctor heal c4, doctor replace, doctor heal c1", True),
        ("doctor heal c1", "doctor heal c1, doctor replace", False),
        ("n don kill c2", "d doctor replace | n don kill c2", False),
    ],
)
def test_a_replacement_gets_only_what_he_did_himself(old, new, is_his):
    game = played("classic", "don doctor *", SAVES.replace(old, new))
    assert earners(game, "guardian_angel") == ({"doctor"} if is_his else set())


def test_a_replacement_has_no_part_in_what_took_the_whole_game():
    game = played("classic", "don m1 m2 *", CLEAN_TOWN.replace("m2", "m2, c8 replace"))
    assert earners(game, "flawless_town") == set(TOWN.split()) - {"c8"}


def test_saving_an_enemy_is_no_deed():
    script = " | ".join(f"n cop shoot {m}, doctor heal {m}" for m in ("m1", "m2", "don"))
    game = played("classic", "don m1 m2 cop doctor *", script + " | town")
    assert earners(game, "guardian_angel") == set()
