"""What people script against stays as it was released, and is documented."""

import inspect
import json
from pathlib import Path

import pytest

import engine
from bot.playground.sandbox import Sandbox
from bot.preferences.stored import Preferences
from tests.playground.public_interface import PUBLIC, describe, public_objects

RELEASED = json.loads(Path(__file__).with_name("released_interface.json").read_text())
PAGE = Path(__file__).parents[2] / "docs" / "playground.md"
OPTIONAL = ("VAR_POSITIONAL", "VAR_KEYWORD")


def still_takes(old, new):
    """Whether every call that fitted the old parameters means the same with the new ones."""
    positional = [each for each in old if each[1] == "POSITIONAL_OR_KEYWORD"]
    added = [each for each in new if each not in old]
    return (
        new[: len(positional)] == positional
        and all(each in new for each in old)
        and all(default is not None or kind in OPTIONAL for _, kind, default in added)
    )


async def test_every_released_name_argument_and_attribute_is_still_there(database_url):
    today = await describe(database_url)

    assert RELEASED["names"].keys() - today["names"].keys() == set()
    changed = {
        path: today["names"][path]
        for path, arguments in RELEASED["names"].items()
        if not still_takes(arguments, today["names"][path])
    }
    assert changed == {}
    lost = [
        f"{owner}.{name}"
        for owner, names in RELEASED["attributes"].items()
        for name in names
        if name not in today["attributes"][owner]
    ]
    assert lost == []


async def test_a_setup_gives_its_modes_defaults_under_their_older_name(database_url):
    async with Sandbox.open(database_url) as box:
        people = [box.telegram.person(f"Player {number}") for number in range(5)]
        await box.start_game(box.telegram.group("Friends", people), people, "ranked")
        customs = (await box.table()).setup.customs

    assert (customs.time_zone, customs.lengths["night"]) == ("Europe/Moscow", 90)
    assert customs.hours["dusk"].hour == 23
    assert not (customs.talks_first or customs.last_words)
    assert not (customs.hall_admits_living or customs.hall_admits_links)


def test_names_that_have_moved_keep_their_older_import_paths():
    from bot.table import setup
    from engine.turns import hand_over

    assert (setup.Preferences, hand_over) == (Preferences, engine.hand_over)
    with pytest.raises(AttributeError, match="Preference'"):
        _ = setup.Preference


def test_every_public_class_function_and_method_has_a_docstring():
    def is_documented(found):
        if inspect.isclass(found):
            # A dataclass without a docstring is given its signature as one.
            return found.__doc__ and not found.__doc__.startswith(f"{found.__name__}(")
        return inspect.getdoc(found)

    undocumented = [
        path
        for path, found in public_objects()
        if (inspect.isclass(found) or inspect.isroutine(found) or isinstance(found, property))
        and not is_documented(found)
    ]
    assert undocumented == []


def test_the_manual_lists_every_public_name_with_its_module():
    rows = PAGE.read_text().splitlines()
    for module, names in PUBLIC.items():
        (row,) = (row for row in rows if row.startswith(f"| `{module}` |"))
        assert [name for name in names if f"`{name}`" not in row] == []
