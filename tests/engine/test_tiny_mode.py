"""A mode that only the tests register: a step that waits, a personal win and an option."""

import pytest

import engine
from engine import MODES, Options, Refused, records
from tests.tiny_mode import installed

PLAYERS = {
    "Ann": "bandit",
    "Bob": "prophet",
    "Cy": "villager",
    "Dan": "villager",
    "Eve": "villager",
}


@pytest.fixture(autouse=True)
def tiny():
    with installed() as mode:
        yield mode


def replayed(*phases, **options):
    record = {"mode": "tiny", "options": {"absence": "off", **options}, "players": PLAYERS}
    return records.replay(records.parse(record | {"phases": list(phases)}))


def test_the_day_waits_for_the_later_step():
    game, _ = engine.set_up("tiny", list(PLAYERS.values()), Options(absence="off"), "1")
    assert engine.current_step(game) == "ballot"
    engine.end_step(game)
    town = engine.town_view(game)
    assert (str(game.phase), town.step, town.offers, town.voters) == ("day 1", "omen", (), ())
    assert (engine.awaited(game), engine.verb(game, 1, "foretell").kind) == ((1,), "choice")
    with pytest.raises(Refused, match="not_this_step"):
        engine.play(game, 0, ("vote", 1))
    engine.play(game, 1, ("foretell", 2))
    assert (engine.awaited(game), engine.step_movers(game)) == ((), (1,))
    engine.end_step(game)
    assert (str(game.phase), engine.current_step(game)) == ("night 1", "night")


def test_ending_the_phase_closes_every_step():
    game, _ = engine.deal("tiny", 5, Options(absence="off"), "1")
    assert engine.end_phase(game)[-1].kind == "omen_read"
    assert str(game.phase) == "night 1"


@pytest.mark.parametrize(("victim", "winners"), [("Cy", "Bob Cy Dan Eve"), ("Dan", "Cy Dan Eve")])
def test_a_role_wins_by_itself_beside_a_side(victim, winners):
    days = [{"omen": ["Bob foretell Cy"]}, {"moves": [f"Ann kill {victim}"]}]
    result = records.summary(replayed(*days, {"moves": ["Eve vote Ann"]}))
    assert (result["winner"], result["winners"]) == ("town", winners.split())
    assert result["phases"][1]["news"] == (["omen"] if victim == "Cy" else [])


def test_its_own_option_goes_through_a_record_and_back(tiny):
    replay = replayed({"omen": ["Bob foretell Cy"]}, omens=False)
    assert [(text, why.reason) for text, why in replay.phases[0].refused] == [
        ("Bob foretell Cy", "step_not_held")
    ]
    assert replay.game.options == tiny.make_options({"absence": "off", "omens": False})
    assert records.export(replay.game, replay.events, list(PLAYERS))["options"]["omens"] is False


def test_registering_lasts_for_the_block_alone(tiny):
    assert (tiny.sides, engine.all_sides()[-1]) == (("town", "mafia", "prophet"), "prophet")
    with engine.register(tiny):
        pass
    assert MODES["tiny"] is tiny
