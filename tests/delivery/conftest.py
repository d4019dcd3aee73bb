"""A sender on a virtual clock, between the database and the stand-in for Telegram."""

import pytest
from sqlalchemy import func, select
from telegram import Bot

from bot.clock import VirtualClock
from bot.delivery.sender import Sender
from bot.playground.stand_in.direct import DirectRequest
from bot.playground.stand_in.telegram import TOKEN, StandIn
from bot.settings import Settings
from bot.storage import outbox
from tests.delivery.kit import paint


class Reports(list):
    """A listener that notes what it is told: `("group_gone", chat)`."""

    def __getattr__(self, name):
        async def note(connection, *details):
            self.append((name, *details))

        return note


class SenderHarness:
    def __init__(self, database):
        self.database = database
        self.clock = VirtualClock()
        self.started = self.clock.now()
        self.telegram = StandIn(self.clock)
        self.ann, self.bob = self.telegram.person("Ann"), self.telegram.person("Bob")
        self.group = self.new_group()
        self.reports = Reports()
        self.request = DirectRequest(self.telegram)
        self.restart()

    def restart(self, painter=paint, **settings):
        bot = Bot(TOKEN, request=self.request, get_updates_request=self.request)
        settings = Settings.isolated(**settings)
        self.sender = Sender(self.database, bot, self.clock, settings, self.reports, painter)

    def new_group(self, **options):
        return self.telegram.group("Friends", [self.ann, self.bob], **options)

    async def change(self, how, *details):
        async with self.database.transaction() as connection:
            await how(connection, *details)

    async def queue(self, *messages):
        await self.change(outbox.enqueue, messages, self.clock.now())

    async def send(self, *messages):
        """Queues them, and lets a minute pass."""
        await self.queue(*messages)
        await self.wait(60)

    async def wait(self, seconds):
        end = self.clock.now() + seconds
        await self.sender.send_ready()
        while (turn := await self.sender.next_wakeup()) is not None and turn <= end:
            self.clock.advance(turn - self.clock.now())
            await self.sender.send_ready()
        self.clock.advance(end - self.clock.now())

    def times(self, chat=None):
        """Of the sends and edits, in seconds since the start."""
        calls = self.telegram.calls_to("sendMessage", "editMessageText", chat=chat)
        return [round(call.at - self.started, 2) for call in calls]

    def methods(self):
        return [call.method for call in self.telegram.calls]

    async def count(self, table):
        async with self.database.reading() as connection:
            return await connection.scalar(select(func.count()).select_from(table))


@pytest.fixture
def harness(database):
    harness = SenderHarness(database)
    yield harness
    assert harness.telegram.floods == 0
