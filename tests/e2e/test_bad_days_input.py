"""Forged data, awkward names, long reports and hammering."""

from random import Random

import pytest

from bot.handlers import routes
from bot.playground.sandbox import Sandbox
from bot.table.state import Stage
from tests.e2e.kit import NAMES, GameDriver

MARKUP = ("Ann >_<", "<b>", "A&B", "a_b*[", "{name}", "%s", "/stopgame", "@admin", "&lt;", "x.com")
JUNK = (
    *("", " ", "-1", "0", "1", "4", "29", "30", "999999999", "9" * 30, "1.5", "٣", "²", "1_0"),
    *("d", "d0", "d1", "n1", "d-1", "n99", "d 1", "x1", "@", "@A", "@d", "@AA", "@~", "None"),
    *("vote", "vote @", "vote @A early", "vote vote", "@A vote", "kill @AB", "pass", "pass @A"),
    *("leave", "speak", "surrender", "excuse", "replace", "ask", "ask referee", "wield cop"),
    *("ask visited", "ask among @AAAA", "heal_from x", "classic", "ru", "link", "town", "story"),
    *("<b>", "{x}", "%s", "'; --", "\0", "\u202e", "🐍", "../.."),
)
# Whoever has the right to these may use them with any data, and that ends or empties the game.
ENDING = ("stop", "leave", "kick", "forget")


def forgeries(chance, game, actions, seen, separator=":"):
    """For each action: junk, junk about this game, and a real button with one part changed."""
    for action in actions:
        yield separator.join((action, *chance.choices(JUNK, k=chance.randrange(3))))
        for length in range(4):
            yield separator.join((action, game, *chance.choices(JUNK, k=length)))
        parts = chance.choice(seen).split(":")
        parts[chance.randrange(len(parts))] = chance.choice(JUNK)
        yield separator.join((action, *parts[1:]))


def refusals(telegram):
    """But for that of an edit that changes nothing, which does no harm."""
    harmless = "Bad Request: message is not modified"
    return [call for call in telegram.refused_calls if not call.error.startswith(harmless)]


def data_seen(telegram):
    messages = (message for chat in telegram.chats.values() for message in chat.history)
    return sorted({key.data for message in messages for key in message.buttons if key.data})


@pytest.mark.parametrize("words", ["classic", "ranked forum"])
async def test_no_forged_tap_or_link_goes_unanswered_or_pauses_a_game(box, club, words):
    """The `box` fixture also fails on any error in the log."""
    chance, friends = Random(words), club(9)
    await friends.prefer(masks="forum" in words, absence="off", must_speak=False)
    await friends.open(words)
    outsider = friends.outsider()
    everybody = [*friends.people, outsider]
    for person in everybody:
        await friends.whisper(person, "/start")
    await friends.say(friends.host, "/settings")

    while friends.table.stage != Stage.OVER:
        table, seen = friends.table, data_seen(box.telegram)
        phase = table.dealt and table.game.phase
        moves = [f"move:{table.id}:{phase.kind[0]}{phase.number}:{w}" for w in JUNK if phase]
        forged = [*forgeries(chance, table.id, [*routes.TAPS, "", "x"], seen), *moves]
        for number, data in enumerate(forged):
            is_ending = data.startswith((*ENDING, "start"))
            person = outsider if is_ending else chance.choice(everybody)
            message = chance.choice(chance.choice((friends.group, person.chat)).bot_messages)
            person.send_data(data.encode()[:64].decode(errors="ignore"), message)
            if number % 40 == 0:
                await friends.wait(1)
        for payload in forgeries(chance, table.id, [*routes.LINKS, "x"], seen, "_"):
            chance.choice(everybody).write(f"/start {payload}")
        await friends.wait(1)
        assert friends.table.is_running or not phase
        assert friends.table.status != "paused"

        if not phase:
            await friends.say(friends.host, "/startgame")
        elif table.game.turn:
            await friends.stop_game()
        else:
            await friends.say(friends.host, "Still here")
            await friends.skip()

    assert all(tap.answer for tap in box.telegram.taps.values())
    assert not refusals(box.telegram)


async def test_forged_data_gets_no_other_message_rewritten(box, club):
    friends = await club(5).start_at_ballot("classic")
    game, host = friends.table.id, friends.host
    targets = (friends.ballot, friends.group.find("Ready to vote"), host.chat.find("Your role"))
    before = [(message.text, message.buttons) for message in targets]

    for data in ("rules:classic", "roles:ranked", "language:", f"keep:{game}", f"warn:{game}:0"):
        assert data.partition(":")[0] in routes.TAPS
        for message in targets:
            host.send_data(data, message)
        await friends.wait(1)

    assert [(message.text, message.buttons) for message in targets] == before


async def test_an_admin_of_another_group_has_no_power_by_its_buttons(box, club):
    friends, others = await club(5).start("classic"), club(2, title="Others")
    await others.open("classic", [])
    await others.whisper(others.host, "/start")
    before = friends.table

    for action in ("stop", "kick", "replace", "warn", "bots", "computer"):
        assert action in routes.TAPS
        for chat in (others.group, others.host.chat):
            others.host.send_data(f"{action}:{before.id}:0", chat.last)
        await friends.wait(0.5)

    assert friends.table == before and all(tap.text for tap in others.host.taps)


@pytest.mark.parametrize("words", ["classic", "ranked"])
async def test_names_that_look_like_markup_are_shown_as_they_are(box, words):
    friends = GameDriver(box, MARKUP, title="<i>{group} & /leave")
    party = await box.start_game(friends.group, friends.people, words)
    await friends.say(friends.host, "/status")
    assert all(name in friends.group.last.text for name in MARKUP)

    await box.play(party)

    ending = friends.group.find(button="Play again")
    assert all(name in ending.text for name in MARKUP)
    assert "<i>{group} & /leave" in friends.host.chat.find("Your role").text
    assert not refusals(box.telegram)
    for message in (m for chat in box.telegram.chats.values() for m in chat.bot_messages):
        assert not message.marked("mention") + message.marked("url")
        assert "/stopgame" not in message.marked("bot_command")


async def test_names_that_run_backwards_hide_or_clash_are_kept_in_order_and_apart(box):
    names = ("שרה", "\u202eevil", "Bob", "Bob", "Воb", "\u200b\u2800", "\u3164", "W" * 128, "Ann")
    friends = await GameDriver(box, names).start("classic")
    await friends.skip_to(Stage.BALLOT)
    hebrew, turned, bob, *_, ann = friends.people
    labels = [chair.label for chair in friends.table.chairs]
    ann.name = "Bob"

    await friends.vote(hebrew, turned)
    answer = await friends.vote(ann, bob)

    assert len(set(labels)) == len(names) and all(0 < len(label) < 40 for label in labels)
    assert labels == [chair.label for chair in friends.table.chairs]
    assert "evil · 1: \u200e\u2068שרה\u2069\u200e" in friends.ballot.text
    assert friends.label_of(bob) in answer and friends.label_of(bob).startswith("Bob #")
    assert f"{friends.label_of(bob)} · 1: Ann" in friends.ballot.text
    assert not friends.hearers("\u202e")


async def test_a_report_longer_than_a_message_comes_whole_with_its_buttons_last(box):
    names = [f"{number:02}@a" + "😀" * 124 for number in range(30)]
    friends = GameDriver(box, ["Referee", *names])
    await friends.prefer(absence="strict")
    await friends.open("classic", friends.people[1:])
    await friends.whisper(friends.host, "/start")
    await friends.tap(friends.host, "be the referee")
    await friends.say(friends.host, "/startgame")
    await friends.whisper(friends.host, "😀" * 1990)
    await friends.tap(friends.host, friends.host.chat.last.buttons[0], friends.host.chat.last)
    await friends.skip_to(Stage.BALLOT)
    don, cop = friends.the("don"), friends.the("cop")
    don.tap(f"{friends.table.seat_of(cop.id) + 1}. {cop.name[:4]}", friends.ballot)
    seen = len(friends.group.texts)

    await friends.skip()

    report = "".join(friends.group.texts[seen:])
    assert "😀" * 1990 in report and report.count("Role:") >= 29
    assert sum("Role:" in text or "😀" * 1990 in text for text in friends.group.texts[seen:]) > 1
    assert friends.group.find(button="Play again")
    assert not refusals(box.telegram)


async def test_a_hammerer_is_slowed_down_and_answered_and_others_are_not(box, club):
    friends = await club(5).start("ranked")
    await friends.skip()
    ann, bob, cy, dan, _ = friends.people

    taps = []
    for target in (bob, cy) * 5:
        taps += [ann.tap(friends.button_of(target), friends.ballot) for _ in range(10)]
        await friends.wait(0.5)
    counted = [tap for tap in taps if tap.text.startswith("Counted")]

    assert 25 <= len(counted) <= 35
    assert all(tap in counted or tap.text.startswith("Not so fast") for tap in taps)
    assert (await friends.vote(dan, bob)).startswith("Counted")


async def test_a_tap_that_came_too_fast_does_not_count_when_it_comes_again(box, club):
    friends = await club(5).start("ranked")
    await friends.skip()
    ann, bob, cy = friends.people[:3]
    taps = [ann.tap(friends.button_of(target), friends.ballot) for target in [bob] * 12 + [cy]]
    await box.settle()
    too_fast = box.telegram.updates.history[-1]

    await box.restart()
    box.telegram.updates.repeat(too_fast)
    await friends.settle()

    assert taps[-1].text.startswith("Not so fast") and "Bob · 1: Ann" in friends.ballot.text


@pytest.mark.parametrize("with_what", ["commands", "buttons"])
async def test_a_groups_sending_budget_is_not_spent_on_a_hammerer(database_url, with_what):
    async with Sandbox.open(database_url, limited=True) as box:
        friends = GameDriver(box, NAMES[:2])
        ann, bob = friends.people
        await friends.say(bob, "/rules")
        page, started = friends.group.last, box.clock.now()
        choices = [button.data for button in page.buttons]

        for turn in range(60):
            if with_what == "commands":
                bob.write(("/help", "/rules", "/top")[turn % 3], friends.group)
            else:
                bob.send_data(choices[turn % 2], page)
            await friends.wait(2)

        calls = box.telegram.calls_to("sendMessage", "editMessageText", chat=friends.group)
        assert sum(call.at > started + 60 for call in calls) <= 5
        await friends.say(ann, "/newgame classic")
        await friends.wait(1)
        assert friends.group.find(button="Join")


async def test_the_dead_cannot_talk_in_the_tail_of_hammered_commands(club):
    friends = await club(7).start("classic")
    dead = friends.the("doctor")
    await friends.say(dead, "/leave")

    hints = [dead.write("/status it was Bob", friends.group) for _ in range(20)]
    await friends.settle()

    assert all(hint.deleted for hint in hints)
