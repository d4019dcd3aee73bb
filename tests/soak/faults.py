"""All that the simulation makes go wrong: in one game, and with the bot or Telegram as a whole.

Each fault is a function with a weight, which says how often it is drawn.
"""

from bot.playground.scripted import buttons_for
from bot.playground.stand_in.faults import Trouble
from bot.playground.stand_in.groups import PIN
from bot.table.setup import DAY, HOUR
from tests.soak import people
from tests.soak.audit import was_unsaved

COMMANDS = ("/status", "/vote", "/roles", "/startgame", "/stopgame", "/newgame", "/nextgame")
# A message that alone fails a dozen times is given up.
MOST_FAILURES = 5

GAME_FAULTS, SYSTEM_FAULTS = {}, {}


def _registering(registry, weight):
    return lambda fault: registry.update({fault: weight}) or fault


def game_fault(weight):
    return _registering(GAME_FAULTS, weight)


def system_fault(weight):
    return _registering(SYSTEM_FAULTS, weight)


game_fault(2)(people.spammer)
game_fault(4)(people.mistyper)
game_fault(3)(people.double_tapper)
game_fault(1.5)(people.host_walks_out)


def _anybody(game):
    return game.chance.choice([p for p in game.people if not p.is_deleted])


def _any_guest(game):
    """Not the host, whom a paused game needs."""
    return game.chance.choice(
        [p for p in game.people[1:] if not p.is_deleted and p is not game.host]
    )


def _any_button(game, person):
    """On any message that he ever had before him, however old."""
    chat = game.chance.choice((game.group, game.first_group, person.chat))
    messages = [message for message in chat.history if message.keyboard]
    message = game.chance.choice(messages[-game.chance.choice((2, 50)) :] or [None])
    # Each game is one game, and one in ten is stopped on purpose.
    keys = message.buttons if message else ()
    keys = [key for key in keys if key.data and not key.data.startswith(("again", "new", "stop"))]
    return (game.chance.choice(keys), message) if keys else None


@game_fault(12)
def taps_any_button(run, game):
    person = _anybody(game)
    if found := _any_button(game, person):
        for _ in range(game.chance.choice((1, 1, 2, 4))):
            person.tap(*found)


@game_fault(5)
def sends_anothers_or_forged_data(run, game):
    if found := _any_button(game, _anybody(game)):
        data, at = found[0].data, game.chance.randrange(len(found[0].data))
        forged = data[:at] + game.chance.choice(("", ":", "@", "9", "B", " ")) + data[at + 1 :]
        _anybody(game).send_data(game.chance.choice((data, forged)), found[1])


@game_fault(2)
def hammers(run, game):
    person = _anybody(game)
    for _ in range(25):
        if game.chance.random() < 0.3:
            game.say(person, "/status")
        elif found := _any_button(game, person):
            person.tap(*found)


@game_fault(8)
def talks(run, game):
    person = _anybody(game)
    game.say(person, "It was not me.")
    game.write_privately(person)
    run.later(5, lambda: game.press(person, "send", person.chat))


@game_fault(4)
def gives_a_command(run, game):
    person, command = _any_guest(game), game.chance.choice(COMMANDS)
    game.write_privately(person, game.chance.choice(("/status", "/graveyard", "/surrender")))
    if message := game.say(person, command):
        person.edit(message, "/leave")


@game_fault(1)
def writes_under_another_name(run, game):
    if game.is_in_group(game.host):
        game.host.write_as_channel("/stopgame", game.group, topic=game.topic)
        game.host.send_unknown(game.group, topic=game.topic)
        if game.group.member(game.host).is_admin:
            game.host.write_anonymously("/extend", game.group, topic=game.topic)


@game_fault(1)
def renames_himself(run, game):
    _anybody(game).rename(_anybody(game).name)


@game_fault(3)
def blocks_the_bot(run, game):
    person = _any_guest(game)
    if person.chat.started and not person.chat.blocked:
        person.block()
        if game.chance.random() < 0.8:
            run.later(300, lambda: person.is_deleted or person.unblock())


@game_fault(0.5)
def deletes_his_account(run, game):
    if (person := _any_guest(game)) not in run.regulars:
        person.delete_account()


@game_fault(2)
def quits(run, game):
    person = _any_guest(game)
    if game.chance.random() < 0.5:
        game.say(person, "/leave")
    elif game.is_in_group(person):
        person.leave(game.group)


@game_fault(0.3)
def everybody_walks_away(run, game):
    game.is_deserted = not game.table.timetable.pause and game.id not in run.broken_once


@game_fault(2)
def host_intervenes(run, game):
    command = game.chance.choice(("kick", "replace", "replace", "warn", "next", "extend"))
    game.say(game.host, f"/{command}")
    run.later(5, lambda: game.press(game.host, command))


@game_fault(1)
def host_pauses(run, game):
    game.is_forgotten = game.chance.random() < 0.15
    game.say(game.host, "/pause")
    run.later(5, lambda: _agree(game))


@game_fault(0.4)
def host_stops(run, game):
    game.say(game.host, "/stopgame")
    run.later(10, lambda: game.press(game.host, "stop"))
    run.later(20, lambda: _agree(game))


def _agree(game):
    for person in game.people:
        game.press(person, "agree")


@game_fault(3)
def panel_is_deleted(run, game):
    for message in game.group.bot_messages:
        if buttons_for(message, "join", "move"):
            message.delete()


@game_fault(2)
def group_migrates(run, game):
    if game.group.kind == "basic":
        game.group = game.group.migrate(
            new_chat_first=game.chance.random() < 0.5, status_at=game.chance.randrange(3)
        )


@game_fault(2)
def bot_loses_rights(run, game):
    if game.group.member(run.telegram.bot).is_admin:
        if game.chance.random() < 0.5:
            game.group.demote(run.telegram.bot)
        else:
            game.group.promote(run.telegram.bot, [PIN])


@game_fault(1.5)
def bot_is_muted(run, game):
    bot = run.telegram.bot
    if game.group.member(bot).is_present:
        game.group.mute(bot)
        if game.chance.random() < 0.9:
            run.later(
                game.chance.choice((10, 600, 2 * DAY)),
                lambda: game.group.member(bot).is_present and game.group.unmute(bot),
            )


@game_fault(0.4)
def bot_is_put_out(run, game):
    if game.chance.random() < 0.7:
        game.group.kick(run.telegram.bot)
    else:
        game.group.delete()


@game_fault(3)
def topic_is_closed_or_deleted(run, game):
    group, topic = game.group, game.topic
    if not group.open_topics.get(topic):
        return
    if game.chance.random() < 0.4:
        group.delete_topic(topic)
    else:
        group.close_topic(topic)
        run.later(600, lambda: group.reopen_topic(topic))


@game_fault(3)
def one_chat_fails(run, game):
    chance = game.chance
    run.telegram.fail(
        chance.choice(list(Trouble)),
        chat=chance.choice((game.group, _anybody(game).chat)),
        times=chance.randint(1, MOST_FAILURES),
        after_effect=chance.random() < 0.3,
        retry_after=chance.randint(1, 40),
    )


@game_fault(1)
def game_meets_an_error(run, game):
    run.broken[game.table.seed] = game.chance.randint(1, 2)
    run.broken_once.add(game.id)


@system_fault(6)
def bot_is_killed(run):
    run.box.countdown.left = run.chance.choice(
        (0, run.chance.randrange(8), run.chance.randrange(60))
    )


@system_fault(1)
def bot_is_restarted(run):
    run.wants_restart = True


@system_fault(10)
def update_comes_again(run):
    updates = run.telegram.updates
    waiting = updates.waiting()
    for update in run.chance.sample(updates.history[-60:], min(len(updates.history), 6)):
        tap = run.telegram.taps.get(update.json.get("callback_query", {}).get("id"))
        # A tap that expired unfetched does not come back.
        is_recent = run.clock.now() < update.expires_at and (not tap or tap.answer)
        # One that was turned down in memory alone is forgotten at a restart, and Telegram then
        # repeats it in its place, not after later taps.
        is_forgotten = tap and was_unsaved(tap) and any(at >= tap.at for at in run.crashes)
        if is_recent and update not in waiting and not is_forgotten:
            updates.repeat(update)


@system_fault(5)
def calls_fail(run):
    chance = run.chance
    methods = ("sendMessage", "editMessageText", "answerCallbackQuery", "getUpdates")
    run.telegram.fail(
        chance.choice(list(Trouble)),
        chance.choice((*methods, "getChatMember")),
        times=chance.randint(1, MOST_FAILURES),
        after_effect=chance.random() < 0.4,
    )


@system_fault(2)
def a_call_is_slow(run):
    run.telegram.delay(
        run.chance.uniform(1, 8), run.chance.choice(("sendMessage", "getChatMember"))
    )


@system_fault(2)
def clock_jumps(run):
    """The bot's clock is set wrong, forward or back, or right again."""
    run.box.machine_clock.error = run.chance.choice((0, 0, 5, -5, 360, -360, HOUR, -HOUR))
    run.note_trouble()


@system_fault(1)
def telegram_is_down(run):
    fault = run.telegram.fail(Trouble.BAD_GATEWAY, times=None)
    run.later(run.chance.choice((5, 30, 400)), fault.lift)
    run.note_trouble()


@system_fault(2)
def disk_is_full(run):
    run.disk_failures += 1
    run.later(run.chance.choice((2, 10, 200)), run.free_disk)


def downtime(chance):
    return chance.choices((0, 1, 20, 400, 2 * HOUR, DAY + HOUR), (8, 4, 4, 2, 0.5, 0.3))[0]
