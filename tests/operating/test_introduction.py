"""The menus, descriptions and admin rights that the bot gives Telegram."""

import pytest

import locales
from bot.bot_api import introduction
from bot.playground.sandbox import Sandbox
from bot.playground.stand_in.faults import Trouble
from bot.playground.stand_in.groups import DELETE, PIN
from locales import LANGUAGES, language


@pytest.fixture
async def box(database_url):
    async with Sandbox.open(database_url) as box:
        yield box


def ours(kind="description"):
    return {
        "" if code == "en" else code: language(code).plain(f"introduction.{kind}")
        for code in LANGUAGES
    }


def written(texts):
    return {code: text for code, text in texts.items() if text}


async def test_it_describes_itself_in_each_language_and_asks_for_its_rights(box):
    profile = box.telegram.profile
    assert profile.descriptions == ours()
    assert profile.short_descriptions == ours("short_description")
    assert {DELETE, PIN} <= profile.group_rights


async def test_a_later_start_sets_nothing_and_reads_no_language(box, monkeypatch, caplog):
    monkeypatch.setattr(introduction, "_texts", None)
    box.telegram.calls.clear()
    await box.restart()
    assert not [call for call in box.telegram.calls if call.method.startswith("setMy")]
    assert not caplog.records


async def test_an_upgrade_renews_our_texts_but_not_the_operators(box, monkeypatch):
    box.telegram.profile.descriptions["ru"] = "Mine"
    newer = introduction._Texts({}, {"description": "Newer", "short_description": "New"})
    monkeypatch.setattr(introduction, "_texts", lambda _: newer)
    monkeypatch.setattr(locales, "digest", lambda _: "changed")
    await box.restart()
    assert box.telegram.profile.descriptions == dict.fromkeys(ours(), "Newer") | {"ru": "Mine"}


async def test_the_operators_general_text_is_not_hidden_by_ours_until_he_erases_it(box):
    profile = box.telegram.profile
    profile.descriptions[""] = "Our club's bot"
    await box.restart()
    assert written(profile.descriptions) == {"": "Our club's bot"}
    assert profile.short_descriptions == ours("short_description")
    del profile.descriptions[""]
    await box.restart()
    assert profile.descriptions == ours()


async def test_what_failed_is_registered_at_the_next_start(box, monkeypatch):
    monkeypatch.setattr(locales, "digest", lambda _: "changed")
    menus = dict(box.telegram.command_menus)
    box.telegram.command_menus.clear()
    box.telegram.fail(Trouble.SERVER_ERROR, "setMyCommands")
    await box.restart()
    assert box.telegram.command_menus != menus
    await box.restart()
    assert box.telegram.command_menus == menus
