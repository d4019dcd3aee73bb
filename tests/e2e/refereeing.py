"""A game whose host referees, and his way to the pages of his desk."""

from tests.e2e.kit import deal_roles

ROLES = {
    "classic": ("don", "mafioso", "cop", "doctor", *["civilian"] * 3),
    "ranked": ("boss", "deputy", "sheriff", "doctor", *["civilian"] * 3),
    "quick": ("don", "mafioso", "commissar", "doctor", *["civilian"] * 3),
}


async def refereed(club, monkeypatch, words, **preferences):
    deal_roles(monkeypatch, ROLES[words.split()[0]])
    game = club(8)
    await game.prefer(**preferences)
    await game.open(words, game.people[1:])
    await game.whisper(game.host, "/start")
    await game.tap(game.host, "be the referee")
    await game.say(game.host, "/startgame")
    return game


async def add_referee(game, name, answer="Agree"):
    person = game.outsider(name)
    await game.say(person, "/referee")
    person.open_link(game.group.find("Referees work").buttons[0].url)
    await game.settle()
    await game.tap(game.host, answer, game.host.chat.find(f"{name} asks"))
    return person


async def desk(game, referee, *labels):
    """Sends `/referee` and taps those buttons. Returns the desk's message."""
    await game.wait(2)
    await game.whisper(referee, "/referee")
    page = referee.chat.last
    for label in labels:
        await game.tap(referee, label, page)
    return page


async def on_seat(game, player, *labels):
    return await desk(game, game.host, "Seats", game.button_of(player), *labels)
