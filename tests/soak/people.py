"""People who are hard on the bot. Each function makes somebody in a game one of them."""

from tests.soak.game import TYPO

SPAM = ("/help", "/rules", "/roles", "/vote", "/status", "/top", "/settings", "/newgame", "Hello?")
SPAM_MESSAGES, SPAM_SECONDS = 40, 30
MISTYPED = (
    *("/leve", "/stopgam", "/ pause", "\\kick", "/surender", "/voet 3", "/newgame clasique"),
    *("/extend -30", "/extend soon", "/kick Nobody Atall", "/addbots 999", "/warn 99", "/leave x"),
)


def spammer(run, game):
    """Floods the group and the bot with commands, lines and stickers."""
    person = game.chance.choice(game.people[1:])

    def spam():
        if game.is_over or not game.is_in_group(person):
            return
        match game.chance.choice(("group", "group", "private", "line", "sticker")):
            case "group":
                game.say(person, game.chance.choice(SPAM))
            case "private":
                game.write_privately(person, game.chance.choice(SPAM))
            case "line":
                game.write_privately(person)
            case "sticker":
                person.send_sticker(game.group, topic=game.topic)

    for _ in range(SPAM_MESSAGES):
        run.later(SPAM_SECONDS, spam)


def mistyper(run, game):
    """Gets commands wrong, as the host or as a player. None of it may reach others as a line."""
    person = game.chance.choice((game.host, game.chance.choice(game.people)))
    for text in game.chance.sample(MISTYPED, 3):
        game.say(person, text)
    game.write_privately(person, f"{game.chance.choice(('/surender', '/leve', '/ status'))} {TYPO}")


def double_tapper(run, game):
    """From now on, every tap of his comes twice."""
    person = game.chance.choice((game.host, game.chance.choice(game.people)))
    game.double_tappers.setdefault(person, len(person.taps))


def host_walks_out(run, game):
    """The host goes for good, half the time after he has paused the game."""
    host = game.host
    if not game.is_in_group(host) or host in game.regulars:
        return
    if game.chance.random() < 0.5:
        game.say(host, "/pause")
    match game.chance.choice(("leaves", "is banned", "blocks", "quits")):
        case "leaves":
            host.leave(game.group)
        case "is banned":
            game.group.ban(host)
        case "blocks":
            host.block()
        case "quits":
            game.say(host, "/leave")


# Those who leave no game standing for hours.
IN_REAL_TIME = (spammer, mistyper, double_tapper)
