"""All that can go wrong: with one game and its people, and with the bot or Telegram as a whole."""

from bot.playground.scripted import buttons_for
from bot.playground.stand_in.faults import Trouble
from bot.playground.stand_in.groups import PIN
from bot.table.setup import DAY, HOUR

COMMANDS = ("/status", "/vote", "/roles", "/startgame", "/stopgame", "/newgame", "/nextgame")
# A message that alone fails a dozen times is given up.
MOST_FAILURES = 5

IN_A_GAME, IN_THE_WORLD = {}, {}


def _weighing(registry, weight):
    return lambda mishap: registry.update({mishap: weight}) or mishap


def in_a_game(weight):
    return _weighing(IN_A_GAME, weight)


def in_the_world(weight):
    return _weighing(IN_THE_WORLD, weight)


def _anybody(match):
    return match.chance.choice([p for p in match.people if not p.is_deleted])


def _any_guest(match):
    """Not the host, whom a paused game needs."""
    return match.chance.choice([p for p in match.people[1:] if not p.is_deleted] or [None])


def _any_button(match, person):
    """On any message that he ever had before him, however old."""
    chat = match.chance.choice((match.group, match.first_group, person.chat))
    messages = [message for message in chat.history if message.keyboard]
    message = match.chance.choice(messages[-match.chance.choice((2, 50)) :] or [None])
    # Each match is one game, and one in ten is stopped on purpose.
    keys = message.buttons if message else ()
    keys = [key for key in keys if key.data and not key.data.startswith(("again", "new", "stop"))]
    return (match.chance.choice(keys), message) if keys else None


@in_a_game(12)
def taps_any_button(world, match):
    person = _anybody(match)
    if found := _any_button(match, person):
        for _ in range(match.chance.choice((1, 1, 2, 4))):
            person.tap(*found)


@in_a_game(5)
def sends_anothers_or_forged_data(world, match):
    if found := _any_button(match, _anybody(match)):
        data, at = found[0].data, match.chance.randrange(len(found[0].data))
        forged = data[:at] + match.chance.choice(("", ":", "@", "9", "B", " ")) + data[at + 1 :]
        _anybody(match).send_data(match.chance.choice((data, forged)), found[1])


@in_a_game(2)
def hammers(world, match):
    person = _anybody(match)
    for _ in range(25):
        if match.chance.random() < 0.3:
            match.say(person, "/status")
        elif found := _any_button(match, person):
            person.tap(*found)


@in_a_game(8)
def talks(world, match):
    person = _anybody(match)
    match.say(person, "It was not me.")
    match.whisper(person)
    world.later(5, lambda: match.press(person, "send", person.chat))


@in_a_game(4)
def gives_a_command(world, match):
    person, command = _any_guest(match), match.chance.choice(COMMANDS)
    match.whisper(person, match.chance.choice(("/status", "/graveyard", "/surrender")))
    if message := match.say(person, command):
        person.edit(message, "/leave")


@in_a_game(1)
def writes_under_another_name(world, match):
    match.host.write_anonymously("/extend", match.group, topic=match.topic)
    match.host.write_as_channel("/stopgame", match.group, topic=match.topic)


@in_a_game(1)
def renames_himself(world, match):
    _anybody(match).name = _anybody(match).name


@in_a_game(3)
def blocks_the_bot(world, match):
    person = _any_guest(match)
    if person.chat.started and not person.chat.blocked:
        person.block()
        if match.chance.random() < 0.8:
            world.later(300, lambda: person.is_deleted or person.unblock())


@in_a_game(0.5)
def deletes_his_account(world, match):
    if (person := _any_guest(match)) not in world.regulars:
        person.delete_account()


@in_a_game(2)
def quits(world, match):
    person = _any_guest(match)
    if match.chance.random() < 0.5:
        match.say(person, "/leave")
    elif match.is_in_group(person):
        person.leave(match.group)


@in_a_game(0.3)
def everybody_walks_away(world, match):
    match.is_deserted = not match.table.timetable.pause and match.game not in world.broken_once


@in_a_game(2)
def host_intervenes(world, match):
    command = match.chance.choice(("kick", "replace", "replace", "warn", "next", "extend"))
    match.say(match.host, f"/{command}")
    world.later(5, lambda: match.press(match.host, command))


@in_a_game(1)
def host_pauses(world, match):
    match.is_forgotten = match.chance.random() < 0.15
    match.say(match.host, "/pause")
    world.later(5, lambda: _agree(match))


@in_a_game(0.4)
def host_stops(world, match):
    match.say(match.host, "/stopgame")
    world.later(10, lambda: match.press(match.host, "stop"))
    world.later(20, lambda: _agree(match))


def _agree(match):
    for person in match.people:
        match.press(person, "agree")


@in_a_game(3)
def panel_is_deleted(world, match):
    for message in match.group.bot_messages:
        if buttons_for(message, "join", "move"):
            message.delete()


@in_a_game(2)
def group_migrates(world, match):
    if match.group.kind == "basic":
        match.group = match.group.migrate(new_chat_first=match.chance.random() < 0.5)


@in_a_game(2)
def bot_loses_rights(world, match):
    if match.group.member(world.telegram.bot).is_admin:
        if match.chance.random() < 0.5:
            match.group.demote(world.telegram.bot)
        else:
            match.group.promote(world.telegram.bot, [PIN])


@in_a_game(1.5)
def bot_is_muted(world, match):
    bot = world.telegram.bot
    if match.group.member(bot).is_present:
        match.group.mute(bot)
        if match.chance.random() < 0.9:
            world.later(
                match.chance.choice((10, 600, 2 * DAY)),
                lambda: match.group.member(bot).is_present and match.group.unmute(bot),
            )


@in_a_game(0.4)
def bot_is_put_out(world, match):
    if match.chance.random() < 0.7:
        match.group.kick(world.telegram.bot)
    else:
        match.group.delete()


@in_a_game(3)
def topic_is_closed_or_deleted(world, match):
    group, topic = match.group, match.topic
    if not group.open_topics.get(topic):
        return
    if match.chance.random() < 0.4:
        group.delete_topic(topic)
    else:
        group.close_topic(topic)
        world.later(600, lambda: group.reopen_topic(topic))


@in_a_game(3)
def one_chat_fails(world, match):
    chance = match.chance
    world.telegram.fail(
        chance.choice(list(Trouble)),
        chat=chance.choice((match.group, _anybody(match).chat)),
        times=chance.randint(1, MOST_FAILURES),
        after_effect=chance.random() < 0.3,
        retry_after=chance.randint(1, 40),
    )


@in_a_game(1)
def game_meets_an_error(world, match):
    world.broken[match.table.seed] = match.chance.randint(1, 2)
    world.broken_once.add(match.game)


@in_the_world(6)
def bot_is_killed(world):
    world.box.fuse.left = world.chance.choice(
        (0, world.chance.randrange(8), world.chance.randrange(60))
    )


@in_the_world(1)
def bot_is_restarted(world):
    world.wants_restart = True


@in_the_world(10)
def update_comes_again(world):
    updates = world.telegram.updates
    waiting = updates.waiting()
    for update in world.chance.sample(updates.history[-60:], min(len(updates.history), 6)):
        tap = world.telegram.taps.get(update.json.get("callback_query", {}).get("id"))
        # A tap that expired unfetched does not come back.
        is_recent = world.clock.now() < update.expires_at and (not tap or tap.answer)
        if is_recent and update not in waiting:
            updates.repeat(update)


@in_the_world(5)
def calls_fail(world):
    chance = world.chance
    methods = ("sendMessage", "editMessageText", "answerCallbackQuery", "getUpdates")
    world.telegram.fail(
        chance.choice(list(Trouble)),
        chance.choice((*methods, "getChatMember")),
        times=chance.randint(1, MOST_FAILURES),
        after_effect=chance.random() < 0.4,
    )


@in_the_world(1)
def telegram_is_down(world):
    fault = world.telegram.fail(Trouble.BAD_GATEWAY, times=None)
    world.later(world.chance.choice((5, 30, 400)), fault.lift)
    world.note_trouble()


@in_the_world(2)
def disk_is_full(world):
    world.disk_failures += 1
    world.later(world.chance.choice((2, 10, 200)), world.free_disk)


def downtime(chance):
    return chance.choices((0, 1, 20, 400, 2 * HOUR, DAY + HOUR), (8, 4, 4, 2, 0.5, 0.3))[0]
