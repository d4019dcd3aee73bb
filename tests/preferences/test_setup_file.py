"""A set-up file, as people save it and get it wrong, and `mafia-bot check`."""

import re
from pathlib import Path

import pytest

from bot.preferences import own_setup, setup_file
from bot.preferences.changes import GroupSettings
from bot.preferences.kinds import Length
from bot.views.own_setup import files
from bot.views.renderer import Renderer
from engine import MODES
from locales import LANGUAGES, language, plain
from tests.kit import mafia_bot

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.toml"))
CLEAN = """\
mode = "ranked"
pace = "forum"
title = "Ночной экспресс"
mafia = 3
line_up = ["boss", "deputy", "deputy", "sheriff"]
mask_names = ["Fox", "Owl"]

[role_names]
sheriff = "Inspector"

[settings]
dusk = "20:00"
story = false
"""


def faults(text, language="en"):
    with pytest.raises(setup_file.BadFile) as caught:
        setup_file.read(text if isinstance(text, bytes) else text.encode())
    return [plain(line) for line in files.faults(Renderer(language, "", 0), caught.value)]


def test_the_examples_load_and_name_every_role():
    assert len(EXAMPLES) == 2
    for path in EXAMPLES:
        file = setup_file.read(path.read_bytes())
        assert file.own.role_names.keys() == MODES[file.mode].roles.keys()
        assert setup_file.read(setup_file.write(file).encode()) == file


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        f"```toml\n{CLEAN}```\n".encode(),
        CLEAN.replace('"Inspector"', "“Inspector”").encode(),
        CLEAN.replace("line_up", "Line-Up").replace('"ranked"', '" Ranked "').encode(),
        CLEAN.replace("sheriff =", '"Шериф" =').replace('"deputy"', '"Second rank"').encode(),
        CLEAN.replace('"20:00"', '"8 pm"').replace("false", '"no"').encode(),
        CLEAN.replace('"20:00"', "20:00:00").replace("= 3", '= "3"').encode(),
        CLEAN.replace('["Fox", "Owl"]', '"Fox, Owl"').encode(),
        CLEAN.replace(
            '["boss", "deputy", "deputy", "sheriff"]', "{ sheriff = 1, boss = 1, deputy = 2 }"
        ).encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert setup_file.read(saved) == setup_file.read(CLEAN.encode())


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"20:00"', "20:00", "Line 12, column 10: A text or an hour goes between"),
        ("mafia = 3", "mafia = 3\nmafia = 4", "Line 5, column 10: This key or section is given"),
        ('mode = "ranked"', "", "mode: The file must name its mode"),
        ('"ranked"', '"quick"', "pace: Quick: this mode is not played at that pace."),
        (
            "sheriff =",
            "sherrif =",
            "role_names.sherrif: I do not know “sherrif”. Did you mean sheriff",
        ),
        ('"Inspector"', '"Doctor"', "role_names: Two roles would have one name: Doctor."),
        ('"Inspector"', f'"{"x" * 33}"', "role_names.sheriff: That is too long. Characters: 33"),
        ('"20:00"', '"9"', "settings.dusk: That could be 09:00 or 21:00."),
        ("story = false", 'dawn = "20:05"', "settings: A night from 20:00 to 20:05"),
        ("story = false", 'prologue = "Hi"', "settings.prologue: This key belongs at the top"),
        ("mafia = 3", "story = true", "story: This key belongs under the line [settings]."),
        ("story = false", 'hosts = "anybody"', "settings.hosts: I do not know"),
        ('"sheriff"]', '"boss"]', "line_up: Boss: a game can have only one."),
        ("= 3", "= 2.5", "mafia: This must be a whole number from 1 to 30."),
        ('"Owl"', '"FOX"', "mask_names: Two names look alike: FOX."),
    ],
)
def test_a_fault_is_told_with_its_place_and_cause(old, new, told):
    assert faults(CLEAN.replace(old, new))[0].startswith(told)


def test_several_faults_are_told_at_once_in_his_language():
    assert faults(CLEAN.replace("= 3", "= 0").replace('"Owl"', "[]"), "ru") == [
        "mafia: Здесь нужно целое число от 1 до 30.",
        'mask_names: Здесь нужен один текст в "кавычках".',
    ]


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b" \n", "is empty"),
        (CLEAN.encode("cp1251"), "not UTF-8"),
        (b"#" * (setup_file.MAX_BYTES + 1), "too large"),
        (b"a" + b".a" * 20_000 + b" = 1", "not TOML"),
        (b"a = " + b"[" * 20_000, "not TOML"),
        (b"mode = " + b"9" * 20_000, "not TOML"),
    ],
    ids=range(6),
)
def test_what_is_no_set_up_is_refused_whole(content, told):
    (fault,) = faults(content)
    assert told in fault


@pytest.mark.parametrize("mode", MODES)
def test_every_value_that_is_written_reads_back(mode):
    for setting in own_setup.settings(mode).values():
        offers = (*setting.kind.offers, *(setting.kind.page_offers or ()))
        typed = ("UTC+5:30",) if setting.name == "zone" else ()
        for value in (GroupSettings().value(setting), *map(setting.read, (*offers, *typed))):
            read = setting.read(own_setup.as_typed(setting, value))
            assert read == value or (read is None and value == setting.default)


def test_check_says_what_a_file_holds_or_what_is_wrong(tmp_path):
    (bad := tmp_path / "bad.toml").write_text(CLEAN.replace("= 3", "= 0"), "utf-8")
    good, refused, missing = (
        mafia_bot("check", str(p)) for p in (EXAMPLES[0], bad, tmp_path / "x")
    )
    assert (good.exit_code, refused.exit_code, missing.exit_code) == (0, 1, 2)
    assert "Inspector = 🤠 Sheriff" in good.stdout
    assert "bad.toml: mafia: This must be a whole number" in refused.stderr


@pytest.mark.parametrize("language", ["", 'language = "ru"', 'language = "en"'])
@pytest.mark.parametrize("length", ["1 год", "ГОД", "1год 30 хв", "1:30 год"])
def test_a_unit_that_may_be_a_year_is_refused(language, length):
    (fault,) = faults(f'{CLEAN}hold = "{length}"\n{language}')
    assert "settings.hold" in fault and "a year in one language" in fault


@pytest.mark.parametrize(("length", "more"), [("1 год", 'language = "uk"'), ("1 година", "")])
def test_the_files_own_language_says_that_it_is_an_hour(length, more):
    file = setup_file.read(f'{CLEAN}hold = "{length}"\n{more}'.encode())
    assert file.own.settings["hold"] == "1 h"


def test_a_number_with_a_point_is_read_as_it_was_typed():
    text = (
        CLEAN.replace('"20:00"', "20.30")
        .replace('"Ночной экспресс"', "4.50")
        .replace("= 3", "= 3.0")
    )
    own = setup_file.read(text.encode()).own
    assert (own.settings["dusk"], own.title, own.mafia) == ("20:30", "4.50", 3)


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("mode", MODES)
def test_a_lengths_hint_gives_only_examples_that_it_takes(code, mode):
    for setting in own_setup.settings(mode).values():
        if isinstance(setting.kind, Length):
            examples = re.findall("<code>(.*?)</code>", setting.kind.hint(language(code)))
            assert examples and all(map(setting.read, examples))
