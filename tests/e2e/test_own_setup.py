"""A host's own set-up: by buttons, as a file, and with a casting."""

from pathlib import Path

import pytest

from bot.preferences import setup_file
from bot.table.state import Stage
from tests.e2e.refereeing import add_referee, desk, on_seat

TRAIN = (Path(__file__).parents[2] / "examples" / "night-train.toml").read_bytes()


@pytest.fixture
async def lobby(club):
    """The host has no seat."""
    game = club(8)
    await game.open("classic", game.people[1:])
    await game.whisper(game.host, "/start")
    return game


async def menu(game, *labels, person=None):
    """Follows the lobby's button and taps those of the menu. Returns the menu's message."""
    person = person or game.host
    await game.wait(3)
    person.open_link(game.group.find(button="Set up").button("Set up").url)
    await game.wait(2)
    page = person.chat.last
    for label in labels:
        await game.tap(person, label, page)
        await game.wait(1)
    return page


async def send_file(game, person, content, name="game.toml"):
    person.send_document(name, content)
    await game.wait(3)
    return person.chat.last


async def test_his_title_and_names_stay_text_and_the_real_name_is_a_tap_away(lobby):
    await menu(lobby, "Title")
    assert "Characters: 65" in await lobby.whisper(lobby.host, "x" * 65)
    await lobby.whisper(lobby.host, "<b>Noir</b> {0}")
    await menu(lobby, "Role names", "Commissar")
    await lobby.whisper(lobby.host, "<i>Eye & {spy}")
    await menu(lobby, "Prologue")
    await lobby.whisper(lobby.host, "Rain.\nType /leave")
    await lobby.wait(20)
    assert "<b>Noir</b> {0}" in (panel := lobby.group.find(button="Join")).text
    assert "<i>Eye & {spy}" in panel.text

    await lobby.say(lobby.host, "/startgame")
    await lobby.wait(10)
    assert "/leave" in lobby.group.find("Rain.").marked("code")
    cop = lobby.the("cop")
    card = cop.chat.find("Your role: 👮 <i>Eye & {spy}")
    assert not lobby.hearers("Commissar") - {lobby.host}
    cop.open_link(next(each["url"] for each in card.entities if "url" in each))
    await lobby.wait(2)
    assert "<i>Eye & {spy} (in the rules: Commissar)" in cop.chat.last.text
    await lobby.say(cop, "/roles")
    assert "(in the rules: Commissar)" in lobby.group.last.text


async def test_his_line_up_and_lengths_outlast_a_change_of_the_groups_settings(lobby):
    await menu(lobby, "Line-up", "Doctor", "Keymaster", "1")
    await menu(lobby, "Hours and lengths", "Night")
    await lobby.whisper(lobby.host, "95 sec")
    await lobby.say(lobby.host, "/settings night 3 min, vote 2 min")
    await lobby.say(lobby.host, "/startgame")
    assert (lobby.table.setup.lengths["night"], lobby.table.setup.lengths["vote"]) == (95, 120)
    roles = sorted(player.role for player in lobby.table.game.players)
    assert roles == [*["civilian"] * 3, "cop", "don", "keymaster", "lawyer"]
    assert not lobby.table.game.unrated


async def test_only_a_host_edits_and_a_line_for_another_game_is_no_title(lobby, club):
    assert "Only the game's host" in (await menu(lobby, person=lobby.people[1])).text
    other = club(0, people=[lobby.host, *map(lobby.telegram.person, "WXYZ")], title="Other")
    await other.start("classic")
    prompt = await menu(lobby, "Title")
    await lobby.whisper(lobby.host, "I am the Don")
    assert lobby.table.own.title == ""
    await lobby.whisper(lobby.host, "Noir", reply_to=prompt)
    assert lobby.table.own.title == "Noir"


async def test_a_casting_is_dealt_told_as_such_and_bars_its_author(lobby):
    await lobby.tap(lobby.host, "be the referee")
    await menu(lobby, "Casting", "Bob", "Don", "Cy", "Lawyer", "Whose Bonus", "Dan")
    await menu(lobby, "Casting", "round", "2")
    second = await add_referee(lobby, "Rex")
    await menu(lobby, "Casting", person=second)
    assert "cannot take a seat" in await lobby.tap(second, "Join")
    await desk(lobby, second, "Step down", "Step down")
    assert "cannot take a seat" in await lobby.tap(second, "Join")

    await lobby.say(lobby.people[-1], "/leave")
    await lobby.say(lobby.host, "/startgame")
    await lobby.wait(10)
    assert "Lawyer" not in lobby.group.find("casting does not fit").text
    await lobby.say(lobby.host, "/addbots 1")
    await lobby.say(lobby.host, "/startgame")
    await lobby.wait(10)
    game, (_, bob, cy, dan, *_) = lobby.table.game, lobby.people
    assert (lobby.role_of(bob), lobby.role_of(cy)) == ("don", "lawyer")
    assert (game.bonus.seat, game.bonus.round) == (lobby.table.seat_of(dan.id), 2)
    assert game.unrated and "hand-picked" in lobby.group.find("The game begins").text


async def test_the_lobbys_deadline_deals_as_much_of_a_casting_as_fits(lobby):
    await lobby.tap(lobby.host, "be the referee")
    await menu(lobby, "Casting", "Bob", "Don", "Cy", "Lawyer")
    await lobby.say(lobby.people[-1], "/leave")
    await lobby.skip()
    assert lobby.role_of(lobby.people[1]) == "don"
    assert lobby.hearers("was left to chance") == {lobby.host}


async def test_his_file_gives_another_group_the_same_game(lobby, club):
    await lobby.say(lobby.host, "/settings talk 100 sec")
    await menu(lobby, "Mask names")
    await lobby.whisper(lobby.host, "Fox, Owl")
    await lobby.whisper(lobby.host, "/setup")
    await lobby.wait(3)
    sent = next(message.document for message in lobby.host.chat.messages if message.document)

    other = club(0, people=[lobby.host], title="Other")
    await send_file(lobby, lobby.host, sent.content, "mafia.toml.txt")
    await other.say(lobby.host, "/setup")
    assert other.table.setup == lobby.table.setup
    assert other.table.setup.own_masks == ("Fox", "Owl")


async def test_a_file_changes_an_open_lobby_but_not_the_pace_that_people_joined(lobby):
    chooser = await send_file(lobby, lobby.host, TRAIN)
    await lobby.tap(lobby.host, "Friends", chooser)
    await lobby.wait(3)
    assert "keeps its own pace" in chooser.text
    assert (lobby.table.setup.mode, lobby.table.setup.pace) == ("ranked", "live")
    assert lobby.table.head_count == 7


async def test_a_file_loads_only_where_he_may_host(lobby):
    bob = lobby.people[1]
    chooser = await send_file(lobby, bob, TRAIN)
    assert "Only the game's host" in await lobby.tap(bob, "Friends", chooser)
    await lobby.stop_game()
    assert "admin" in await lobby.tap(bob, "Friends", chooser)
    assert lobby.table.stage == Stage.OVER


async def test_a_bad_file_gets_place_and_cause_in_his_language(lobby):
    ivan = lobby.telegram.person("Ivan", "ru")
    refusal = await send_file(lobby, ivan, TRAIN.replace(b'"21:00"', b'"25:00"'))
    assert "не удалось загрузить" in refusal.text and "settings.dusk: " in refusal.text
    assert "слишком велик" in (await send_file(lobby, ivan, b"#" * 70_000)).text


@pytest.mark.parametrize("mode", ["classic", "ranked", "quick"])
async def test_every_page_opens_in_every_mode_and_a_blank_file_loads(club, mode):
    game = club(1)
    await game.whisper(game.host, f"/setup {mode}")
    assert setup_file.read(game.host.chat.last.document.content).mode == mode
    await game.open(mode, [])
    page = await menu(game)
    for label in ("Line-up", "mode's options", "House rules", "Hours and lengths", "Topics"):
        await game.tap(game.host, label, page)
        await game.wait(1)
        await game.tap(game.host, "Back", page)
        await game.wait(1)
        assert "Your set-up" in page.text


async def test_a_themed_masked_forum_game_from_its_file_to_the_unmasking(club):
    game = club(14, kind="forum")
    host, players = game.host, game.people[1:]
    await send_file(game, host, TRAIN)
    await game.say(host, "/setup")
    await game.join(*players)
    await game.tap(host, "be the referee")
    second = await add_referee(game, "Rex")
    await game.say(host, "/startgame")
    await game.wait(30)
    assert "Snow has closed the pass" in game.group.find("Night Train to Trieste\n\nSnow").text
    assert all(chair.label.startswith("The ") for chair in game.table.chairs)
    assert game.the("sheriff").chat.find("Your role: 🤠 Inspector")

    # The first night's report waits for their story, through a restart.
    victim, leaver, fined = game.all("civilian")[:3]
    boss, phantom = game.the("boss"), game.the("maniac")
    await game.choose(boss, victim)
    await game.choose(phantom, victim)
    await game.skip()
    assert game.table.stage == Stage.HELD
    await game.whisper(second, "A scream in the corridor.")
    await game.box.restart(downtime=60)
    await game.wait(5)
    assert game.group not in game.hearers("A scream")
    await game.tap(host, "Publish now", host.chat)
    await game.wait(30)
    assert game.group in game.hearers("A scream in the corridor.")
    assert victim not in game.living

    # A ruling, and a replacement under a new mask.
    await on_seat(game, fined, "No vote today")
    old_mask, newcomer = game.label_of(leaver), game.outsider("Nova")
    await game.whisper(leaver, "/leave")
    await game.wait(10)
    tap = newcomer.tap("Take the seat", game.group)
    await game.settle()
    newcomer.open_link(tap.answer.url)
    await game.wait(5)
    assert game.label_of(newcomer) != old_mask

    # The town executes the Phantom, and the mafia give up.
    await game.skip_to(Stage.BALLOT)
    for voter in game.living:
        if voter not in (fined, phantom):
            await game.vote(voter, phantom, "🔴")
    await game.skip_to(Stage.HELD)
    await game.tap(second, "Publish now", second.chat)
    assert phantom not in game.living
    for member in [p for role in ("boss", "deputy", "reporter", "thug") for p in game.all(role)]:
        await game.whisper(member, "/surrender")
    await game.wait(60)

    assert (game.table.ending, game.table.game.winner) == ("finished", "town")
    ending = game.group.find(button="Play again").text
    assert f"{game.label_of(phantom)} ({phantom.name}) — 🔪 Phantom" in ending
    assert f"{old_mask} ({leaver.name}) → {game.label_of(newcomer)} (Nova)" in ending
    for real in ("Sheriff", "Maniac", "Boss", "Civilian"):
        assert game.hearers(real) <= {host}
