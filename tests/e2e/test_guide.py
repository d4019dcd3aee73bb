"""Command menus, the help pages and the choice of a language."""

import pytest

from bot.handlers import routes
from engine import MODES
from locales import LANGUAGES, language


def test_every_command_is_in_a_menu():
    listed = {name for section in routes.MENUS.values() for name in section}
    assert listed | {"start"} == routes.COMMANDS.keys()


def test_every_command_that_takes_words_says_which():
    for name, command in routes.COMMANDS.items():
        for route in filter(None, (command.group, command.private)):
            is_explained = route.explain or language("en").has(f"usage.{name}")
            assert is_explained or all(parameter.takes_rest for parameter in route.takes), name


async def test_menus_are_registered_for_groups_and_private_chats(box):
    scopes = {str(call.parameters["scope"]) for call in box.telegram.calls_to("setMyCommands")}
    assert any("all_group_chats" in scope for scope in scopes)
    assert any("all_private_chats" in scope for scope in scopes)


@pytest.mark.parametrize("code", LANGUAGES)
async def test_help_rules_and_roles_are_delivered_in_every_language(club, code):
    friends = club(1, language=code)
    assert "/newgame" in await friends.whisper(friends.host, "/help")

    for page in ("rules", "roles"):
        for mode in MODES:
            await friends.whisper(friends.host, f"/{page}")
            name, message = language(code).plain(f"mode.{mode}.name"), friends.host.chat.last
            await friends.choose(friends.host, name)
            assert message.text.startswith(name)
            assert len(message.text) > 500

    assert not friends.telegram.refused_calls


async def test_in_a_game_roles_lists_those_in_play(club):
    friends = await club(5).start("classic")
    await friends.say(friends.host, "/roles")

    assert "Doctor" in friends.group.last.text
    assert language("en").plain("classic.role.woodman.name") not in friends.group.last.text


async def test_a_group_speaks_its_first_hosts_language_in_private_too(box, club):
    friends = club(5)
    friends.host.language = "ru"
    bob, cy = friends.people[1:3]
    await friends.whisper(bob, "/language en")

    await box.start_game(friends.group, friends.people, "classic")

    russian = language("ru").plain("card.role", role="")
    assert friends.group.find(language("ru").plain("deal.roles"))
    assert cy.chat.find(russian)
    assert bob.chat.find("Your role")


async def test_a_player_changes_his_own_language_in_mid_game(club):
    friends = await club(5).start("classic")
    await friends.whisper(friends.host, "/language")
    await friends.choose(friends.host, language("ru").name)

    status = await friends.whisper(friends.host, "/status")

    assert language("ru").plain("card.role", role="") in status


async def test_a_groups_language_is_for_its_admins_and_waits_for_the_next_game(club):
    friends = await club(5).start("classic")
    await friends.say(friends.people[1], "/language")
    assert "Only the host" in await friends.tap(friends.people[1], language("ru").name)

    await friends.tap(friends.host, language("ru").name)
    await friends.say(friends.host, "/status")

    assert language("ru").plain("language.from_next_game") in friends.group.texts
    assert "Alive (5)" in friends.group.last.text


async def test_no_tap_on_the_help_puts_a_player_out_of_his_game(club):
    friends = club(1)
    await friends.whisper(friends.host, "/help")

    page = friends.host.chat.last
    assert "/status" in page.marked("bot_command")
    assert "/leave" in page.text
    assert not {"/leave", "/surrender"} & set(page.marked("bot_command"))
