"""Every key that the source of `bot/` spells out has a text."""

import ast
import re
from pathlib import Path

import bot
from engine import MODES
from locales import DEFAULT_LANGUAGE
from tests.locales.kit import placeholders, texts

ENGLISH = texts(DEFAULT_LANGUAGE)
# A narrator finds a key under its mode's name, or under `rules`.
PER_MODE = {key.partition(".")[2] for key in ENGLISH if key.startswith((*MODES, "rules."))}
KEYS = ENGLISH.keys() | PER_MODE
TOPICS = {key.partition(".")[0] for key in ENGLISH}
# What takes a key as its first argument, and the prefix that it adds.
SPEAKERS = {"text": "", "plain": "", "button": "", "Phrase": "", "Refusal": "refusal."}
DOTTED = re.compile(r"[a-z_]+(\.[\w*]+)+")


def spellings(node):
    """The strings that an expression may be, with `*` for each computed part."""
    match node:
        case ast.Constant(str(value)):
            return [value]
        case ast.IfExp(_, yes, no):
            return spellings(yes) + spellings(no)
        case ast.JoinedStr(parts):
            return ["".join(p.value if isinstance(p, ast.Constant) else "*" for p in parts)]
    return []


def spoken(tree):
    """Each key that is handed to a speaker, with the call."""
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and call.args:
            name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
            if name in SPEAKERS:
                for spelling in spellings(call.args[0]):
                    if DOTTED.fullmatch(key := SPEAKERS[name] + spelling):
                        yield key, call


def keys_in(tree):
    """Those, and any other string that begins like our keys, since it may reach one later."""
    yield from (key for key, _ in spoken(tree))
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and DOTTED.fullmatch(key := str(node.value)):
            topic, _, rest = key.partition(".")
            if topic in TOPICS and rest not in ("json", "html", "png", "db", "id"):
                yield key


def has_text(key):
    if "*" not in key:
        return key in KEYS
    return any(map(re.compile(re.escape(key).replace(r"\*", ".+")).match, KEYS))


def without_text(tree):
    return {key for key in keys_in(tree) if not has_text(key)}


def unfilled(tree):
    for key, call in spoken(tree):
        given = {keyword.arg for keyword in call.keywords}
        # A keyword without a name is `**facts`, which may fill anything.
        if key in ENGLISH and None not in given:
            wanted = placeholders(ENGLISH[key][-1]) | ({"count"} if ENGLISH[key][1:] else set())
            yield from (f"{key}: {name}" for name in wanted - given)


def faults(find):
    root = Path(bot.__file__).parent
    return [
        f"{path.relative_to(root)}: {fault}"
        for path in root.rglob("*.py")
        for fault in find(ast.parse(path.read_text("utf-8")))
    ]


def test_every_key_has_a_text():
    assert faults(without_text) == []


def test_every_placeholder_is_given_a_value():
    assert faults(unfilled) == []


def test_the_search_finds_misspelt_keys_and_placeholders():
    source = ast.parse(
        'renderer.text("loby.empty" if empty else "lobby.players", number=1, nmaes=names)\n'
        'heading = "ending.wniners"\n'
        'Phrase(f"stage.edns.{stage}"), Phrase(f"stage.ends.{stage}")\n'
        'raise Refusal("stael")\n'
    )
    assert without_text(source) == {"loby.empty", "ending.wniners", "stage.edns.*", "refusal.stael"}
    assert list(unfilled(source)) == ["lobby.players: names"]
