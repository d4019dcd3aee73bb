"""`mafia-bot replay`, on files as people really save them."""

import json
import tomllib

import pytest

from bot.cli.record_files import MAX_BYTES, read_record
from tests.kit import mafia_bot

TOML = """\
mode = "ranked"
options = { absence = "off" }

[players]
"Анна" = "boss"
Bob = "deputy"
Cat = "doctor"
Dan = "girl"
Eve = "civilian"
Fay = "civilian"

[[phases]]
moves = ["Bob kill Eve", "Dan block Анна", "Cat heal Zed"]
rolls = { girl_silences = true }

[[phases]]
moves = ["Eve vote Анна"]

[[phases]]
moves = ["Bob surrender"]
"""
JSON = json.dumps(tomllib.loads(TOML), ensure_ascii=False, indent=1)


@pytest.fixture
def saved(tmp_path):
    def save(content, name="game.toml"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return save


def replay(*arguments):
    return mafia_bot("replay", *arguments)


def test_a_game_is_told_with_the_rule_behind_each_outcome(saved):
    result = replay(saved(TOML))
    lines = [line.strip() for line in result.stdout.splitlines()]
    assert result.exit_code == 0
    assert {
        "Night 1",
        "G2   Refused: “Cat heal Zed”. There is no such player in this game.",
        "R18  Dan stops Анна (🎩 Boss). Cancelled: kill Eve.",
        "R9   To all: Анна cannot vote today.",
        "R3   To Bob: The mafia have a new leader: Bob — 🎩 Boss.",
        "G11  The town wins: no mafia and no Maniac are left.",
    } <= set(lines)


def test_json_gives_a_line_for_each_file(saved):
    result = replay("--json", saved(TOML), saved(JSON, "game.json"))
    first, second = map(json.loads, result.stdout.splitlines())
    assert first == second
    assert first["winner"] == "town"
    assert first["phases"][0]["learned"] == {"Анна": ["stopped"]}


@pytest.mark.parametrize("text", [TOML, JSON], ids=["toml", "json"])
@pytest.mark.parametrize(
    "rewrite",
    [
        pytest.param(lambda text: text.encode("utf-8-sig"), id="byte-order mark"),
        pytest.param(lambda text: text.encode("utf-16"), id="UTF-16"),
        pytest.param(lambda text: text.encode("utf-16-be"), id="UTF-16 without a mark"),
        pytest.param(lambda text: text.encode("utf-32"), id="UTF-32"),
        pytest.param(lambda text: text.replace("\n", " \r\n"), id="Windows line ends"),
        pytest.param(lambda text: text.replace("\n", "\r"), id="old Mac line ends"),
        pytest.param(lambda text: text.replace('"', "”"), id="curly quotes"),
        pytest.param(lambda text: f"```toml\n{text}\n```\n", id="code fence"),
    ],
)
def test_a_file_is_read_however_it_was_saved(saved, text, rewrite):
    result = replay("--json", saved(TOML), saved(rewrite(text), "game.txt"))
    plain, rewritten = result.stdout.splitlines()
    assert rewritten == plain


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        (TOML.encode("cp1251"), "the text is not UTF-8"),
        (TOML.encode("cp1251") + b"\n", "the text is not UTF-8"),
        (TOML.replace('"Анна"', "Анна"), "line 5, column 1: not valid TOML"),
        (TOML.replace("rolls", "rols"), "phases[1]: unknown key 'rols'; did you mean 'rolls'?"),
        ('{"mode": "ranked",}', "JSON allows no comma after the last item"),
        (JSON.replace('"Fay"', '"Eve"'), "the key 'Eve' is given twice"),
        ("seed = " + "9" * 5000, "a number has too many digits"),
        (" " * MAX_BYTES + TOML, "too large: a record has at most 1,000,000 bytes"),
        ('{"phases": ' + "[" * 100_000, "nested more than 8 levels deep"),
        ("\n" + "key." * 100_000 + "a = 1", "nested more than 8 levels deep"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_file_is_named_with_its_cause_and_the_others_are_replayed(saved, content, message):
    bad = saved(content, "bad.toml")
    result = replay("--json", bad, saved(TOML))
    assert result.exit_code == 2
    assert result.stderr.startswith(f"{bad}: ")
    assert message in result.stderr
    assert json.loads(result.stdout)["winner"] == "town"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["Ян", "Əli", "Şəhla", "Ö", "李", "😀😀", "a\u200bb"])
def test_one_foreign_name_in_a_short_file_is_read_as_written(tmp_path, name, encoding):
    players = {name: "boss", "A": "civilian", "B": "civilian", "C": "civilian"}
    text = json.dumps({"mode": "ranked", "players": players}, ensure_ascii=False)
    (path := tmp_path / "game.json").write_bytes(text.encode(encoding))
    assert read_record(path).names[0] == name


def test_a_missing_file_or_a_folder_is_named(saved, tmp_path):
    result = replay("--json", str(tmp_path / "gone.toml"), str(tmp_path), saved(TOML))
    assert result.exit_code == 2
    assert result.stderr.count("cannot be read") == 2
    assert len(result.stdout.splitlines()) == 1


def test_brackets_and_dots_in_names_and_comments_are_no_nesting(saved):
    name = "[{." * 20
    text = f"# {name}\n" + TOML.replace("Fay", f'"{name}"')
    assert replay("--json", saved(text)).exit_code == 0


def test_a_name_stays_text_in_the_terminal(saved):
    result = replay(saved(TOML.replace("Fay", '"<b>&amp;\\u001b[31m"')))
    assert "<b>&amp;\\x1b[31m — 👤 Civilian" in result.stdout


def test_an_unknown_language_is_refused(saved):
    result = replay("--language", "xx", saved(TOML))
    assert result.exit_code == 2
    assert "choose from en" in result.stderr
