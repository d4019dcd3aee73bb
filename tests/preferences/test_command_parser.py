"""Whole typed lines, and the catalogue that they are read against."""

import re
from dataclasses import fields, replace
from datetime import time
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from bot.preferences.catalogue import HOME, RESET, Page, pages, settings, unpack_page
from bot.preferences.changes import BadChange, GroupSettings, to_defaults
from bot.preferences.command_parser import read_line
from bot.preferences.stored import Preferences, own_options
from bot.table.setup import Quiet
from engine import MODES, ModeDefaults, Option, register
from locales import LANGUAGES, language
from tests.table.kit import setup_for


def after(text, page=HOME):
    return GroupSettings().changed(read_line(text, page))


@pytest.mark.parametrize(
    "typed",
    [
        "classic talk 90s",
        "Classic, Talk: 1:30",
        "classic talk=90s",
        "classic talk - 90 sec",
        "Classic · Talk: 1 min 30 sec",
        "классика разговор 1,5 мин",
        "KLASSİK müzakirə 90 san",
    ],
)
def test_a_mode_a_name_and_a_value_are_read_however_they_are_joined(typed):
    assert after(typed) == Preferences(lengths={"classic": {"talk": 90}})


@pytest.mark.parametrize(
    ("typed", "chosen"),
    [
        ("time zone new york", {"time_zone": "America/New_York"}),
        ("tz -5", {"time_zone": "UTC-05:00"}),
        ("tz - 5", {"time_zone": "UTC-05:00"}),
        ("zone — Baku", {"time_zone": "Asia/Baku"}),
        ("must_speak false", {"must_speak": False}),
        ("Последнее слово: да", {"last_words": True}),
        ("language русский", {"language": "ru"}),
        ("dil Azerbaijani", {"language": "az"}),
        ("absence off", {"absence": "off"}),
        ("classic mafia 1/4", {"options": {"classic": {"mafia": "quarter"}}}),
        ("maniac chemist", {"options": {"classic": {"maniac": "chemist"}}}),
        ("classic maniac off", {"roles": {"classic": {"maniac": False}}}),
        ("Железный Дровосек вкл", {"roles": {"classic": {"woodman": True}}}),
        ("quiet night on; story off", {"quiet": Quiet(night=True), "story": False}),
        ("night 2m", {"lengths": {mode: {"night": 120} for mode in MODES}}),
        ("Commissar off", {"roles": {"classic": {"cop": False}, "quick": {"commissar": False}}}),
        (
            "quick trial 30s, trial off",
            {"lengths": {"quick": {"trial": 30}}, "options": {"quick": {"trial": False}}},
        ),
        ("pace quick, game quick", {"game": "quick"}),
        ("ranked forum lobby 1:30", {"lengths": {"ranked": {"forum_lobby": 5400}}}),
        (
            "masks on\nnames Night Owl,\nStory On",
            {"masks": True, "mask_names": ["Night Owl", "Story On"]},
        ),
    ],
)
def test_a_line_changes_the_settings_that_it_names(typed, chosen):
    assert after(typed) == Preferences(**chosen)


def test_the_page_replied_to_supplies_what_the_line_leaves_out():
    talk = Preferences(lengths={"ranked": {"talk": 90}})
    assert after("talk 90s", Page("live", "ranked")) == talk
    assert after("1 min, 30 sec", Page("talk", "ranked")) == talk
    assert after("ranked talk 90s", Page("night", "classic")) == talk
    assert after("Talk, Night", Page("mask_names")).mask_names == ["Talk", "Night"]


@pytest.mark.parametrize(
    "typed", ["axşam 9", "9pm", "evening 9", "axşam saat 9-da", "dusk 21", "закат в 9 вечера"]
)
def test_a_part_of_the_day_is_not_taken_for_a_settings_name(typed):
    assert after(typed, Page("dusk", "ranked")).hours == {"ranked": {"dusk": time(21)}}
    assert after("gecə 2", Page("dawn", "ranked")).hours == {"ranked": {"dawn": time(2)}}


def test_hours_typed_together_are_judged_together():
    with pytest.raises(BadChange):
        after("classic dusk 22:30")
    hours = {"classic": {"dusk": time(22, 30), "dawn": time(23, 30)}}
    assert after("classic dusk 22:30, dawn 11.30 pm").hours == hours


@pytest.mark.parametrize(
    ("typed", "page", "asked"),
    [
        ("roles", HOME, Page("roles", "classic")),
        ("ranked", HOME, Page("roles", "ranked")),
        ("ranked 12", HOME, Page("roles", "ranked", 12)),
        ("players 4", HOME, Page("roles", "classic", 4)),
        ("27", Page("roles", "ranked", 6), Page("roles", "ranked", 27)),
        ("ranked dusk", HOME, Page("dusk", "ranked")),
        ("story", HOME, Page("rules")),
        ("reset", HOME, RESET),
    ],
)
def test_a_name_without_a_value_asks_for_its_page(typed, page, asked):
    assert read_line(typed, page) == asked


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("colour blue", "no_such_setting"),
        ("ranked lawyer on", "no_such_setting"),
        ("classic don off", "no_such_setting"),
        ("ranked 4", "no_such_table"),
        ("talk 2 h", "unfit.too_long"),
        ("talk -90s", "unfit.not_a_length"),
        ("story off, pace sideways", "unfit.no_such_value"),
    ],
)
def test_a_bad_line_is_refused_for_what_is_wrong_with_it(typed, error):
    with pytest.raises(BadChange) as refused:
        read_line(typed)
    assert refused.value.cause.key == f"settings.{error}"


def test_every_preference_length_hour_and_optional_role_has_its_setting():
    places = {setting.place for setting in settings().values() if setting.place}
    assert {place[0] for place in places} == {field.name for field in fields(Preferences)}
    assert {("quiet", field.name) for field in fields(Quiet)} <= places
    for mode, rules in MODES.items():
        lengths, has_forum = rules.defaults.lengths, "forum" in rules.defaults.paces
        assert {("lengths", mode, n) for n in lengths if has_forum or n != "forum_lobby"} <= places
        assert {("hours", mode, name) for name in rules.defaults.hours if has_forum} <= places
        assert {("options", mode, option.name) for option in own_options(rules)} <= places
        assert {("roles", mode, r.id) for r in MODES[mode].roles.values() if r.optional} <= places


def test_the_defaults_leave_no_trace_but_the_language_and_the_masks():
    chosen = after("lang ru, night 2m, doctor off, dusk 20:00, quiet dead off, names A, B")
    restored = GroupSettings(chosen).changed(to_defaults(settings().values()))
    assert restored == Preferences(language="ru", mask_names=["A", "B"])


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_setting_is_typed_by_the_name_on_the_menu(code):
    for setting in settings().values():
        name = language(code).plain(next(filter(language(code).has, setting.text_keys)))
        offer = (setting.kind.offers or setting.kind.page_offers or ["Holmes"])[-1]
        asked = read_line(f"{setting.mode or ''} {name} {offer}".strip())
        assert asked == [(setting, setting.read(offer))]


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize(
    ("key", "page"),
    [
        ("page.home.about", HOME),
        ("page.live.about", Page("live", "ranked")),
        ("page.forum.about", Page("forum", "classic")),
        ("no_such_setting", HOME),
        ("masks.idle", HOME),
        ("type.hours_together", HOME),
        ("type.brief_length", Page("night", "classic")),
        ("type.long_length", Page("forum_lobby", "classic")),
        ("type.hour", Page("dusk", "classic")),
        ("type.zone", Page("zone")),
        ("type.masks", Page("mask_names")),
    ],
)
def test_every_example_that_the_bot_gives_works(code, key, page):
    text = language(code).text(f"settings.{key}", mode="ranked", shortest=1, longest=2, most=3)
    examples = re.findall("<code>(?:/settings )?(.*?)</code>", text)
    assert examples
    for example in examples:
        assert after(example, page) != Preferences()


def test_the_manual_lists_every_setting_and_its_examples_work():
    manual = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
    assert [
        s.id for s in settings().values() if not s.is_role and f"| `{s.name}` |" not in manual
    ] == []
    *changes, preview = re.findall(r"^/settings (.+?)(?:  .*)?$", manual, re.MULTILINE)
    assert changes and all(after(example) != Preferences() for example in changes)
    assert read_line(preview) == Page("roles", "ranked", 12)


def test_a_page_survives_a_button_and_nothing_else_passes_for_one():
    for page in (*pages(), Page("roles", "ranked", 30)):
        assert unpack_page(page.pack()) == page
    for forged in ("", "roles", "talk-chess", "roles-ranked-4", "live-ranked-9", "story"):
        assert unpack_page(forged) is None


def test_a_preset_sets_every_live_length_of_its_mode_within_their_limits():
    fast = {"lobby": 90, "reading": 20, "talk": 90, "vote": 30, "night": 30}
    assert after("classic speed fast") == Preferences(lengths={"classic": fast})
    assert after("ranked скорость медленно").lengths["ranked"]["night"] == 180
    assert after("classic speed fast, speed usual") == Preferences()
    hurried = GroupSettings(operator_lengths={"vote": 20})
    assert hurried.changed(read_line("classic speed fast")).lengths["classic"]["vote"] == 15


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("story off", "usual"), ("speed slow", "slow"), ("speed slow, talk 100s", None)],
)
def test_the_menu_ticks_the_preset_that_the_lengths_fit(typed, shown):
    assert GroupSettings(after(typed)).value(settings()["classic-preset"]) == shown


def test_the_usual_mode_can_be_chosen_or_switched_off():
    assert Preferences().usual_mode in MODES
    assert after("game ранговая").usual_mode == "ranked"
    assert after("usual game off").usual_mode is None
    assert after("game off, game default") == Preferences()


def test_a_game_is_set_up_to_confirm_votes():
    assert not setup_for("classic").confirm_votes
    assert setup_for("classic", chosen=after("confirm votes on")).confirm_votes


def test_options_stored_at_the_top_still_count():
    stored = '{"mafia": "quarter", "maniac": "auto", "bonus": false}'
    chosen = TypeAdapter(Preferences).validate_json(stored)
    assert chosen == after("classic mafia quarter, bonus off")
    options = setup_for("classic", chosen=chosen).options
    assert (options.mafia, options.maniac, options.bonus) == ("quarter", "auto", False)


def test_a_registered_mode_brings_its_own_settings():
    ranked = MODES["ranked"]
    lengths = {**ranked.defaults.lengths, "duel": 25.0}
    mode = replace(
        ranked,
        id="saloon",
        options=(
            Option("mafia", ("third", "quarter"), "quarter"),
            Option("duel", (True, False), True),
        ),
        defaults=ModeDefaults(lengths=lengths, paces=("live",), is_usual=True),
    )
    with register(mode):
        assert setup_for("saloon").options.mafia == "quarter"
        assert Page("forum", "saloon") not in pages()
        assert Preferences(pace="forum").pace_of("saloon") == "live"
        assert MODES[Preferences().usual_mode].defaults.is_usual
        assert "0:25" in settings()["saloon-duel"].kind.offers
        chosen = after("saloon duel 40s, mafia 1/3, duel off")
        setup = setup_for("saloon", chosen=chosen)
        assert (setup.lengths["duel"], setup.options.mafia) == (40, "third")
        assert setup.options.extra == {"duel": False}
    assert "saloon-duel" not in settings()
    assert setup_for("classic", chosen=chosen) == setup_for("classic")
