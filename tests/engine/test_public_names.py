"""Every public name is documented, and a class lists its fields."""

import ast
import dataclasses
import inspect
import re
from functools import cache
from itertools import pairwise
from pathlib import Path

import engine
from engine import records

PUBLIC = [(package, name) for package in (engine, records) for name in package.__all__]


@cache
def constants():
    """The docstrings that follow an assignment at the top of one of the engine's files."""
    found = {}
    for file in Path(engine.__file__).parent.rglob("*.py"):
        for node, following in pairwise(ast.parse(file.read_text("utf-8")).body):
            match node, following:
                case (
                    ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)),
                    ast.Expr(ast.Constant(str(text))),
                ):
                    found[name] = text
    return found


def docstring(package, name):
    """As the source has it, since a dataclass without one is given its signature."""
    thing = getattr(package, name)
    if getattr(thing, "__name__", None) == name:
        return ast.get_docstring(ast.parse(inspect.getsource(thing)).body[0])
    return constants().get(name)


def test_every_public_name_has_a_docstring():
    assert [name for package, name in PUBLIC if not docstring(package, name)] == []


def fields_of(thing):
    if inspect.isclass(thing) and dataclasses.is_dataclass(thing):
        return [field.name for field in dataclasses.fields(thing) if field.name[0] != "_"]
    return list(getattr(thing, "_fields", ()))


def test_every_public_class_lists_its_fields():
    undocumented = [
        f"{name}.{field}"
        for package, name in PUBLIC
        for field in fields_of(getattr(package, name))
        if not re.search(rf"^\s+{field}: \S", docstring(package, name), re.MULTILINE)
    ]
    assert undocumented == []
