"""Scripted users who play by themselves, so that a visitor can rehearse as the referee."""

from collections.abc import Iterable
from random import Random

import engine
from bot.playground.scripted import ScriptedUser
from bot.playground.stand_in.groups import Group
from bot.playground.stand_in.people import Person
from bot.table.state import Table

# Real seconds between two of their taps: slow enough to be watched.
TAP_SECONDS = 0.7


class Rehearsal:
    """The scripted users of one game. They never end a stage early: the referee sets the pace."""

    def __init__(
        self, table: Table, group: Group, people: Iterable[Person], chance: Random
    ) -> None:
        topic = table.place.address.topic
        self.game = table.id
        self.users = [ScriptedUser(person, group, chance, topic) for person in people]
        self._chance = chance

    def join(self) -> bool:
        """Has each scripted user take his next step towards a seat. False if none had one."""
        return sum(user.join() for user in self.users) > 0

    def act(self, table: Table) -> bool:
        """One of the living speaks, moves or votes. False if none has anything left to do."""
        if not table.is_running or table.timetable.pause:
            return False
        seats = {person.id: seat for seat, person in table.living_sitters()}
        users = [user for user in self.users if user.person.id in seats]
        self._chance.shuffle(users)
        silent, masked = engine.must_yet_speak(table.game), table.setup.masked
        return any(
            (seats[user.person.id] in silent and user.speak(table.game.phase, masked=masked))
            or user.use_menu()
            or user.vote()
            for user in users
        )
