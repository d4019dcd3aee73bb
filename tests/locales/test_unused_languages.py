"""A language that nobody uses is not kept in memory."""

import subprocess
import sys

AN_ENGLISH_EVENING = """
import asyncio, sys
import locales
from bot.playground.sandbox import Sandbox

async def evening():
    async with Sandbox.open(sys.argv[1]) as box:
        people = [box.telegram.person(name) for name in ("Ann", "Bob", "Cy", "Dan")]
        group = box.telegram.group("Friends", people)
        for line in ("/language", "/settings", "/settings night 45", "/schedule friday 21:00"):
            people[0].write(line, group)
            await box.advance(60)
        await box.play(await box.start_game(group, people, "quick"))
        print(bool(group.find("Winners")), locales.language.cache_info().currsize)

asyncio.run(evening())
"""


def test_an_english_evening_loads_english_alone(tmp_path):
    command = [sys.executable, "-c", AN_ENGLISH_EVENING, f"sqlite:///{tmp_path}/mafia.db"]

    assert subprocess.check_output(command, text=True).split() == ["True", "1"]
