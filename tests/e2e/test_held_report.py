"""The report waits for the referee's story."""

import pytest

from bot.table.state import Stage
from tests.e2e import past
from tests.e2e.refereeing import desk, on_seat, refereed

HALF_AN_HOUR = 1800


@pytest.fixture
async def held(club, monkeypatch):
    """A forum night in which the Boss kills the Doctor has closed."""
    game = await refereed(club, monkeypatch, "ranked forum")
    game.victim = game.the("doctor")
    await game.choose(game.the("boss"), game.victim)
    await game.wait(game.time_left - 1)
    game.before = {p: len(p.chat.bot_messages) for p in game.people[1:]}
    await game.skip()
    return game


def panel(game):
    return game.host.chat.find(button="Add more")


async def test_moves_close_and_only_the_referee_learns_the_outcome(held):
    assert (held.table.stage, held.time_left) == (Stage.HELD, pytest.approx(HALF_AN_HOUR))
    assert held.victim.name in panel(held).text.partition("The town will hear")[2]
    assert "moves are closed" in held.group.last.text
    assert {p: len(p.chat.bot_messages) for p in held.before} == held.before
    await held.whisper(held.victim, "/status")
    assert "out of the game" not in held.victim.chat.last.text
    assert "moves are closed" in await held.choose(held.victim, held.victim)


async def test_the_players_are_kept_quiet_until_the_report(held):
    assert (await held.say(held.victim, "I am the Doctor!")).deleted
    assert not (await held.say(held.host, "Patience")).deleted
    await held.skip()
    assert not (await held.say(held.the("sheriff"), "Poor thing")).deleted


async def test_it_goes_out_by_itself_and_the_day_loses_no_time(held):
    await held.skip()
    assert held.victim not in held.living
    assert held.time_left == pytest.approx(24 * 3600)


async def test_a_night_after_a_held_verdict_has_its_whole_length(held):
    await held.skip()
    await held.vote_in_a_ring()
    await held.skip()
    await held.skip()
    assert (held.phase, held.time_left) == ("night 2", pytest.approx(HALF_AN_HOUR))


async def test_his_story_replaces_the_stock_lines_with_its_formatting_and_pictures(held):
    host = held.host
    host.write("<b>Fog</b> &amp; rain", html=True)
    host.send_photo(caption="The harbour")
    await held.whisper(host, "A frist draft")
    await held.tap(host, "✏️ 3", panel(held))
    await held.whisper(host, "A shot rang out")
    await held.box.restart()
    await held.tap(host, "Preview", panel(held))
    assert held.hearers("A shot rang out") == {host}
    before = len(held.group.bot_messages)
    await held.tap(host, "Publish", panel(held))
    fog, photo, report, *_ = held.group.bot_messages[before:]
    assert (fog.text, fog.entities[0]["type"]) == ("Fog & rain", "bold")
    assert photo.photo
    assert report.text.startswith("A shot rang out\n\n☀️ Day 1")
    assert not any("frist" in text for text in held.group.texts)


async def test_a_move_that_he_enters_redraws_the_preview(held):
    await on_seat(held, held.victim, "Enter a move", "Heal", held.button_of(held.victim))
    await held.wait(5)
    assert "Nobody died" in panel(held).text
    await held.skip()
    assert held.victim in held.living


async def test_a_ruling_redraws_a_waiting_verdict(held):
    await held.skip()
    await held.vote_in_a_ring()
    await held.skip()
    boss = held.the("boss")
    await on_seat(held, boss, "Fine 3")
    await held.wait(5)
    assert boss.name in panel(held).text.partition("For you alone")[0]
    await held.skip()
    assert boss not in held.living


async def test_nobody_escapes_a_closed_move_by_leaving(club, monkeypatch):
    game = await refereed(club, monkeypatch, "quick", hold=300)
    doctor, civilian = game.the("doctor"), game.the("civilian")
    await game.choose(game.the("don"), doctor)
    await game.skip()
    for quitter in (doctor, civilian):
        assert "as soon as the report is out" in await game.whisper(quitter, "/leave")
    await game.skip()
    fates = {p: game.table.game.players[game.table.seat_of(p.id)] for p in (doctor, civilian)}
    assert [player.departure.cause for player in fates.values()] == ["killed", "left"]


async def test_only_the_step_that_brings_the_report_is_held(club, monkeypatch):
    game = await refereed(club, monkeypatch, "quick", hold=300)
    await game.skip_to(Stage.BALLOT)
    await game.vote(game.the("doctor"), game.the("don"))
    await game.skip()
    assert game.table.stage_name == "trial"
    await game.skip()
    assert game.table.stage == Stage.HELD


async def test_a_live_game_holds_nothing_unless_asked(club, monkeypatch):
    game = await refereed(club, monkeypatch, "ranked")
    await game.skip()
    assert game.phase == "day 1"


@pytest.mark.parametrize("end", ["stop", "surrender", "removal"])
async def test_his_words_outlive_a_game_that_ends_without_a_report(club, monkeypatch, end):
    game = await refereed(club, monkeypatch, "ranked")
    await desk(game, game.host, "Write the story")
    await game.whisper(game.host, "It was a dark night")
    mafia = [game.the("boss"), game.the("deputy")]
    if end == "stop":
        await game.stop_game()
    for member in mafia if end != "stop" else ():
        if end == "surrender":
            await game.whisper(member, "/surrender")
        else:
            await on_seat(game, member, "Remove", "Remove")
    assert game.table.stage == Stage.OVER
    assert game.group in game.hearers("It was a dark night")
    assert "dark night" not in str(await past.rows(game.box, "outbox"))
    assert game.table.story_so_far == ()


def panels(referee):
    return [message for message in referee.chat.bot_messages if message.button("Add more")]


async def test_only_the_newest_panel_has_buttons_and_only_until_its_report(held):
    host = held.host
    await held.whisper(host, "Fog")
    (waiting,) = panels(host)
    await held.skip()
    assert (panels(host), waiting.text) == ([], "The report is out.")
    await desk(held, host, "Write the story")
    await held.vote_in_a_ring()
    await held.skip()
    assert [bool(each.button("Publish")) for each in panels(host)] == [True]
    await held.stop_game()
    assert panels(host) == []
    assert await past.rows(held.box, "panels") == []


async def test_whoever_steps_down_loses_his_panel(held):
    await held.whisper(held.host, "/leave")
    assert panels(held.host) == []


async def test_editing_a_message_changes_the_story(held):
    host = held.host
    first, photo, replaced = host.write("Frog"), host.send_photo(caption="Dock"), host.write("Old")
    await held.settle()
    await held.tap(host, "✏️ 3", panel(held))
    await held.whisper(host, "New")
    host.edit(first, "<b>Fog</b>", html=True)
    host.edit(photo, "Harbour")
    host.edit(replaced, "Older")
    await held.wait(5)
    assert "1. Fog\n2. 🖼 Harbour\n3. New" in panel(held).text
    before = len(held.group.bot_messages)
    await held.skip()
    fog, harbour, *_ = held.group.bot_messages[before:]
    assert (fog.text, fog.entities[0]["type"], harbour.text) == ("Fog", "bold", "Harbour")
    said = host.chat.texts
    host.edit(first, "Too late")
    await held.settle()
    assert held.table.story_so_far == () and len(host.chat.texts) == len(said)


async def test_an_edit_counts_before_and_after_he_says_where_the_message_goes(club, monkeypatch):
    game = await refereed(club, monkeypatch, "ranked")
    message = game.host.write("One")
    await game.settle()
    game.host.edit(message, "Two")
    await game.tap(game.host, "next report", game.host.chat.last)
    assert [passage.html for passage in game.table.story_so_far] == ["Two"]
    game.host.edit(message, "Three")
    await game.settle()
    assert [passage.html for passage in game.table.story_so_far] == ["Three"]


async def test_next_sends_the_report_out_and_promises_no_pardon(held):
    await held.say(held.host, "/next")
    assert held.phase == "day 1" and not held.hearers("Nobody is punished")


async def test_whoever_loses_a_closed_move_is_not_asked_to_choose_again(held):
    await held.say(held.host, f"/kick {held.victim.name}")
    assert held.the("boss") in held.hearers("no longer counts")
    assert not held.hearers("choose again")
