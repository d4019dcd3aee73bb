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
def docstrings():
    """Of all that the engine defines at the top of a file. A constant's follows its assignment."""
    found = {}
    for folder in (Path(package.__file__).parent for package in (engine, records)):
        for body in (ast.parse(file.read_text("utf-8")).body for file in folder.glob("*.py")):
            for node, following in pairwise([*body, None]):
                match node, following:
                    case ast.FunctionDef(name) | ast.ClassDef(name), _:
                        found[name] = ast.get_docstring(node)
                    case (
                        ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)),
                        ast.Expr(ast.Constant(str(text))),
                    ):
                        found[name] = text
    return found


def test_every_public_name_has_a_docstring():
    assert [name for _, name in PUBLIC if not docstrings().get(name)] == []


def fields_of(thing):
    if inspect.isclass(thing) and dataclasses.is_dataclass(thing):
        return [field.name for field in dataclasses.fields(thing) if field.name[0] != "_"]
    return list(getattr(thing, "_fields", ()))


def test_every_public_class_lists_its_fields():
    undocumented = [
        f"{name}.{field}"
        for package, name in PUBLIC
        for field in fields_of(getattr(package, name))
        if not re.search(rf"^\s+{field}: \S", docstrings()[name], re.MULTILINE)
    ]
    assert undocumented == []
