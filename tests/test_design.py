"""The source keeps to its design: no import circle, and no mode or role known to `bot/`."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import bot
from engine import MODES

# Names of the bot's own that a role happens to share.
HOMONYMS = {"doctor"}
NAMES = {*MODES, *(role for mode in MODES.values() for role in mode.roles)} - HOMONYMS


def test_no_module_imports_itself_by_way_of_others():
    graph = grimp.build_graph("bot", "engine", "locales", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 100


def named_in(source):
    """The modes and roles in a file's strings and attribute names. Docstrings may give examples."""
    tree = ast.parse(source)
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    words = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and node not in docstrings:
            words.update(re.findall(r"[a-z_]+", str(node.value)))
        elif isinstance(node, ast.Attribute):
            words.add(node.attr)
    return words & NAMES


def test_the_bot_names_no_mode_and_no_role():
    found = {
        path: named_in(path.read_text("utf-8")) for path in Path(bot.__path__[0]).rglob("*.py")
    }
    assert {path.name: names for path, names in found.items() if names} == {}


def test_the_search_finds_a_mode_and_a_role():
    assert named_in('"""A cop."""\nif mode == "ranked": options.maniac') == {"ranked", "maniac"}
