"""The narrator's lines (R38), and the names of masks and computer players."""

import re
from collections import Counter
from types import SimpleNamespace

import pytest

from bot.table.names import clean_name, distinct
from bot.table.own_setup import OwnSetup
from bot.views import atmosphere, names
from bot.views.renderer import Renderer
from engine import Phase
from locales import LANGUAGES, language, plain
from tests.locales.kit import placeholders, texts

# Thirty players who lose one a phase are done in fifteen.
ROUNDS = 16

pytestmark = pytest.mark.parametrize("code", LANGUAGES)


def lines(code):
    return {key: text for key, (text, *_) in texts(code).items() if key.startswith("story.")}


def role_names(code):
    return {text for key, (text, *_) in texts(code).items() if re.search(r"\.role\..*\.name$", key)}


def names_a_role(code, text):
    """Also in another case or with a suffix, unless the name is too short to tell."""
    return any(
        re.search(rf"\b{role}" + (r"\b" if len(role) < 4 else ""), text, re.IGNORECASE)
        for role in role_names(code)
    )


def told(code, game_id, departed):
    table = SimpleNamespace(own=OwnSetup(), id=game_id, setup=SimpleNamespace(story=True))
    renderer = Renderer(code, "mafia_bot", 0, table)
    phases = [Phase(kind=k, number=n) for n in range(1, ROUNDS + 1) for k in ("day", "night")]
    return [plain(atmosphere.after(renderer, phase, departed)) for phase in phases]


@pytest.mark.parametrize("departed", [0, 1, 2])
def test_r38_a_long_game_repeats_no_line(code, departed):
    tale = "\n".join(told(code, "abc123", departed))
    heard = Counter({line: tale.count(line) for line in lines(code).values() if line in tale})
    assert heard.total() == ROUNDS * 4
    assert [line for line, times in heard.items() if times > 1] == []


def test_r38_the_next_game_tells_another_story(code):
    assert told(code, "abc123", 1) == told(code, "abc123", 1) != told(code, "abc124", 1)


def test_r38_no_line_names_a_role_or_a_player(code):
    assert names_a_role(code, language(code).plain("classic.role.doctor.name"))
    before_the_end = {key: line for key, line in lines(code).items() if ".closing." not in key}
    assert [key for key, line in before_the_end.items() if names_a_role(code, line)] == []
    assert [key for key, line in before_the_end.items() if placeholders(line)] == []


def test_every_line_can_be_reached(code):
    # Variants are counted from 1 up to the first gap.
    for situation, count in Counter(key.rpartition(".")[0] for key in lines(code)).items():
        assert {f"{situation}.{n}" for n in range(1, count + 1)} <= lines(code).keys()


@pytest.mark.parametrize(("key", "at_least"), [("names.masks", 60), ("names.computers", 30)])
def test_stock_names_are_short_plain_and_unlike_any_other(code, key, at_least):
    stock = language(code).plain(key).splitlines()
    assert len(stock) >= at_least
    assert distinct(stock) == stock
    assert [name for name in stock if len(name) > 14 or names_a_role(code, name)] == []
    assert [name for name in stock if plain(names.shown(clean_name(name))) != name] == []
