"""A group of friends and the real bot, for tests that read like an evening at the table."""

from datetime import datetime

from pydantic import TypeAdapter

import engine
from bot.preferences.stored import Preferences
from bot.storage import games, groups
from bot.table.state import Stage
from locales import time_zone

_PREFERENCES = TypeAdapter(Preferences)

NAMES = (
    *("Ann", "Bob", "Cy", "Dan", "Eve", "Fay", "Gus", "Hal", "Ida", "Jon", "Kit", "Lou", "Max"),
    *("Ned", "Oli", "Pam", "Quin", "Ray", "Sue", "Tom", "Una", "Vic", "Wes", "Xan", "Yul", "Zoe"),
    *("Abe", "Bea", "Cal", "Dot"),
)


def deal_roles(monkeypatch, roles, bonus=None):
    """Every game is then dealt these roles, by seat."""

    def deal(mode, _, options, seed):
        return engine.set_up(mode, roles, options, seed, bonus)

    monkeypatch.setattr(engine, "deal", deal)


class GameDriver:
    """Each action lets the bot come to rest, and `table` is then the game's stored state."""

    def __init__(self, box, names, *, title="Friends", language="en", people=None, **group):
        self.box, self.telegram = box, box.telegram
        self.people = people or [box.telegram.person(name, language) for name in names]
        self.group = box.telegram.group(title, self.people, **group)
        self.topic = self.group.create_topic("Mafia") if group.get("kind") == "forum" else None
        self.host = self.people[0]
        self.table = None

    # Setting the scene.

    async def prefer(self, **chosen):
        async with self.box.app.database.transaction() as connection:
            await groups.save(connection, self.group.id, _PREFERENCES.validate_python(chosen))

    def outsider(self, name="Zed"):
        """A member of the group who does not play."""
        person = self.telegram.person(name)
        self.group.add(person)
        return person

    async def open(self, words, players=None):
        await self.say(self.host, f"/newgame {words}")
        await self.box.wait_for(lambda: self.group.bot_messages)
        await self.join(*(self.people if players is None else players))

    async def join(self, *people):
        lobby = self.group.find(button="Join")
        taps = [person.tap("Join", lobby) for person in people]
        await self.settle()
        for tap in taps:
            if tap.answer.url:
                tap.person.open_link(tap.answer.url)
        await self.settle()

    async def start(self, words, players=None, *, computers=0):
        await self.open(words, players)
        if computers:
            await self.say(self.host, f"/addbots {computers}")
        await self.say(self.host, "/startgame")
        return self

    async def start_at_ballot(self, words):
        await self.start(words)
        await self.skip_to(Stage.BALLOT)
        return self

    async def start_at_night(self, words):
        """At the night that follows a first day with no execution."""
        await self.start(words)
        await self.spare_everybody()
        return self

    # Acting.

    async def settle(self):
        await self.box.settle()
        self.table = await self.box.table(self.group, self.topic)

    async def wait(self, seconds):
        await self.box.advance(seconds)
        await self.settle()

    async def say(self, person, text, reply_to=None):
        message = person.write(text, self.group, topic=self.topic, reply_to=reply_to)
        await self.settle()
        return message

    async def whisper(self, person, text, reply_to=None):
        """Writes to the bot, and returns what the private chat then ends with."""
        person.write(text, reply_to=reply_to)
        await self.settle()
        return person.chat.last.text

    async def tap(self, person, label, where=None):
        """Taps in the group, and returns the answer's text. It is never half of a double tap."""
        if person.taps and getattr(label, "text", label) in (person.taps[-1].label or ""):
            await self.box.advance(max(person.taps[-1].at + 1 - self.box.clock.now(), 0))
        tap = person.tap(label, where or self.group)
        await self.wait(0.2)
        return tap.text

    async def choose(self, person, *steps):
        """Taps through his private menu. A step is a button's text, or a player."""
        for step in steps:
            label = step if isinstance(step, str) else self.button_of(step)
            answer = await self.tap(person, label, person.chat)
        return answer

    async def vote(self, voter, target, colour=""):
        label = f"{colour} {self.button_of(target)}".strip()
        return await self.tap(voter, label, voter.chat if self.table.setup.masked else self.ballot)

    async def vote_in_a_ring(self, *, but=None):
        """Each of the living votes against the next, so that it is a tie."""
        ring = [person for person in self.living if person is not but]
        for voter, target in zip(ring, [*ring[1:], ring[0]], strict=True):
            await self.vote(voter, target)

    async def stop_game(self):
        await self.say(self.host, "/stopgame")
        await self.tap(self.host, "Stop the game")
        await self.agree()

    async def pause(self):
        """Until `/resume`."""
        await self.say(self.host, "/pause")
        await self.agree()

    async def agree(self):
        """The players back the open proposal, if there is one, until it is carried."""
        for _, sitter in list(self.table.sitters()):
            if self.table.motion:
                await self.tap(self.telegram.people[sitter.id], "I agree")

    async def skip(self):
        await self.box.skip_to_deadline(self.group, self.topic)
        await self.settle()

    async def skip_to(self, stage):
        while self.table.stage != stage:
            assert self.table.stage != Stage.OVER
            await self.skip()

    async def execute(self, victim):
        """Goes to the next ballot, where all but the victim vote against him."""
        await self.skip_to(Stage.BALLOT)
        for voter in self.living:
            await self.vote(voter, victim if voter is not victim else self.other_than(victim))
        if self.table.stage == Stage.BALLOT:
            await self.skip()

    async def spare_everybody(self):
        """Goes to the next ballot, and ends it in a tie."""
        await self.skip_to(Stage.BALLOT)
        await self.vote_in_a_ring()
        if self.table.stage == Stage.BALLOT:
            await self.skip()

    # Looking, also behind the scenes.

    @property
    def ballot(self):
        return self.group.find("whom does the town")

    @property
    def phase(self):
        return str(self.table.game.phase)

    @property
    def time_left(self):
        return self.table.timetable.deadline - self.box.clock.now()

    @property
    def living(self):
        return [self.telegram.people[person.id] for _, person in self.table.living_sitters()]

    def all(self, role):
        return [person for person in self.living if self.role_of(person) == role]

    def the(self, role):
        return self.all(role)[0]

    def other_than(self, *people):
        return next(person for person in self.living if person not in people)

    def role_of(self, person):
        return self.table.game.players[self.table.seat_of(person.id)].role

    def label_of(self, person):
        return self.table.chairs[self.table.seat_of(person.id)].label

    def button_of(self, person):
        return f"{self.table.seat_of(person.id) + 1}. {self.label_of(person)}"

    def hearers(self, text):
        """Everybody whose private chat with the bot has this text, and the group if it has."""
        chats = [*(person.chat for person in self.telegram.people.values()), self.group]
        found = (chat for chat in chats if any(text in said for said in chat.texts))
        return {getattr(chat, "person", chat) for chat in found}

    async def preferences(self):
        async with self.box.app.database.reading() as connection:
            return await groups.preferences(connection, self.group.id)

    async def moves(self, person=None):
        """The words of every accepted move, or of his alone."""
        async with self.box.app.database.reading() as connection:
            events = await games.history(connection, self.table.id)
        made = [event for event in events if event.kind == engine.MOVED]
        seat = person and self.table.seat_of(person.id)
        return [event.move for event in made if not person or event.seats["player"] == (seat,)]

    def local_time(self, instant=None):
        zone = time_zone(self.table.setup.time_zone)
        return datetime.fromtimestamp(instant or self.box.clock.now(), zone).strftime("%H:%M")
