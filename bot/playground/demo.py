"""A whole game between scripted users, through the real bot over HTTP, printed chat by chat."""

from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console

from bot.playground.sandbox import Sandbox
from bot.playground.transcript import print_chat
from locales import Language

# Time enough for the last messages to pass Telegram's limits.
_AFTERMATH_SECONDS = 120


async def show_game(
    console: Console, mode: str, players: int, seed: int, language: Language
) -> None:
    with TemporaryDirectory() as folder:
        database_url = f"sqlite:///{Path(folder, 'demo.db')}"
        async with Sandbox.open(database_url, seed=seed, limited=True, over_http=True) as box:
            names = language.plain("playground.names").split()[:players]
            people = [box.telegram.person(name, language.code, started=False) for name in names]
            group = box.telegram.group(language.plain("playground.group"), people)
            await box.play(await box.start_game(group, people, mode))
            await box.advance(_AFTERMATH_SECONDS)

    timeline = box.telegram.timeline
    # The group comes last, so that the game's story and its end are what stays on the screen.
    for person in people:
        title = language.plain("playground.demo.private", name=person.name)
        print_chat(console, person.chat, timeline, title, language)
    title = language.plain("playground.demo.group", name=group.title)
    print_chat(console, group, timeline, title, language)
    command = f"mafia-bot demo {mode} --players {players} --seed {seed} --language {language.code}"
    console.print(language.plain("playground.demo.seed", command=command), soft_wrap=True)
