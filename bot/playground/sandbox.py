"""The real bot, the stand-in and a clock that moves only when it is told to."""

import secrets
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random
from typing import Any, Self

from sqlalchemy import bindparam, select

from bot.app import App
from bot.clock import SkippingClock, VirtualClock
from bot.playground.scripted import Party
from bot.playground.stand_in.direct import DirectRequest
from bot.playground.stand_in.groups import Group
from bot.playground.stand_in.people import Person
from bot.playground.stand_in.server import LOOPBACK, serve
from bot.playground.stand_in.telegram import TELEGRAMS_LIMITS, StandIn
from bot.settings import Settings
from bot.storage import games, schema
from bot.table.state import Stage, Table

NO_LIMITS = dict.fromkeys(
    ("messages_per_second", "chat_messages_per_second", "group_messages_per_minute"), 1_000_000
)
# A scripted user's time between two taps.
TAP_SECONDS = 2.0
# More rounds than this at one instant, or in one game, mean that the bot goes in circles.
_MOST_ROUNDS = 5000
_POLL_RETRY_SECONDS = 1.0

_GAMES = schema.games.c
_LATEST = (
    select(_GAMES.state).order_by(_GAMES.ended_at.is_not(None), _GAMES.ended_at.desc()).limit(1)
)
_LATEST_THERE = _LATEST.where(_GAMES.chat == bindparam("chat"), _GAMES.topic == bindparam("topic"))


class Stuck(Exception):
    """What was waited for will never happen."""


class Sandbox:
    """The bot (`app`), the stand-in (`telegram`) and their `clock`. `Sandbox.open` makes one.

    Nothing happens until one of its methods lets the bot run.
    """

    app: App

    def __init__(
        self,
        telegram: StandIn,
        clock: VirtualClock | SkippingClock,
        settings: Settings,
        seed: int | None,
        *,
        over_http: bool,
        shuffled: bool,
    ) -> None:
        self.telegram = telegram
        self.clock = clock
        self.settings = settings
        # The scripted users' choices. The bot's own chances and the order of steps are apart.
        self.chance = Random(seed)
        self._entropy = Random(self.chance.random())
        self._order = Random(self.chance.random()) if shuffled else None
        self._over_http = over_http
        self._updates_offered = 0

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        database_url: str,
        *,
        seed: int | None = 0,
        limited: bool = False,
        shuffled: bool = False,
        over_http: bool = False,
        clock: VirtualClock | SkippingClock | None = None,
        **settings: Any,
    ) -> AsyncIterator[Self]:
        """Starts the bot. Other keywords are its settings; the environment is not read.

        `limited`: Telegram's rate limits hold, so messages can take time to come.
        `shuffled`: the bot's three steps run in an order drawn from the seed.
        """
        clock = clock or VirtualClock()
        telegram = StandIn(clock, limits=TELEGRAMS_LIMITS if limited else None)
        # Anything on this machine can reach the port, a web page too.
        telegram.token = f"{telegram.bot.id}:{secrets.token_urlsafe()}"
        async with AsyncExitStack() as stack:
            url = await stack.enter_async_context(serve(telegram)) if over_http else None
            chosen = Settings.isolated(
                bot_token=telegram.token,
                telegram_api_url=url or f"http://{LOOPBACK}",
                database_url=database_url,
                **({} if limited else NO_LIMITS) | settings,
            )
            box = cls(telegram, clock, chosen, seed, over_http=over_http, shuffled=shuffled)
            await box.start()
            stack.push_async_callback(box.stop)
            await box.settle()
            yield box

    async def start(self) -> None:
        """Starts a new bot on the same database, after `stop`."""
        request = None if self._over_http else DirectRequest(self.telegram)
        self.app = await App.open(
            self.settings, clock=self.clock, request=request, entropy=self._entropy
        )

    async def stop(self) -> None:
        """Stops the bot cleanly. People can still act, and their updates wait."""
        await self.app.close()

    async def restart(self, downtime: float = 0) -> None:
        """Stops the bot, and `downtime` seconds later starts a new one on the same database."""
        await self.stop()
        self.clock.advance(downtime)
        await self.start()
        await self.settle()

    async def settle(self) -> None:
        """Runs the bot until it has nothing left to do at this instant."""
        steps = [self.app.poll, self.app.run_timers, self.app.send_ready]
        # The steps that may have work. One that does some may leave work for any of them.
        unsure = list(steps)
        for _ in range(_MOST_ROUNDS):
            step = unsure.pop(self._order.randrange(len(unsure)) if self._order else 0)
            was_lost = self.app.outages.is_lost
            if await step() or (was_lost and not self.app.outages.is_lost):
                unsure += [each for each in steps if each not in unsure]
            if not unsure:
                self._updates_offered = len(self.telegram.updates.history)
                return
        raise Stuck("The bot never comes to rest.")

    async def advance(self, seconds: float) -> None:
        """Lets time pass, running the bot at every moment at which it has something to do."""
        end = self.clock.now() + seconds
        await self.settle()
        while self.clock.now() < end:
            await self._wake(by=end)

    async def wait_for(self, condition: Callable[[], object], within: float = 3600) -> None:
        """Lets time pass until the condition holds. Raises Stuck after `within` seconds."""
        end = self.clock.now() + within
        await self.settle()
        while not condition():
            if self.clock.now() >= end:
                raise Stuck(f"It did not happen within {within} s.")
            await self._wake(by=end)

    async def skip_to_deadline(self, group: Group | None = None, topic: int | None = None) -> None:
        """Lets time pass until the lobby, talk, ballot or night that is open now has ended."""
        await self.settle()
        table = await self.table(group, topic)
        if table is None or table.stage == Stage.OVER or table.timetable.pause:
            raise Stuck("No deadline is running.")
        period = table.id, table.period
        while table and (table.id, table.period) == period and not table.timetable.pause:
            await self._wake()
            table = await self.table(group, topic)

    async def table(self, group: Group | None = None, topic: int | None = None) -> Table | None:
        """The stored state of the latest game in a group or its topic, or in any group."""
        place = {"chat": group.id, "topic": topic or 0} if group else {}
        async with self.app.database.reading() as connection:
            state = await connection.scalar(_LATEST_THERE if group else _LATEST, place)
        return games.decode(state) if state else None

    async def start_game(
        self, group: Group, people: Iterable[Person], mode: str, topic: int | None = None
    ) -> Party:
        """The first person sends `/newgame` with these words, all join, and he starts the game."""
        party = Party(group, people, self.chance, topic)
        party.open_lobby(mode)
        await self.wait_for(party.join, within=120)
        await self.wait_for(lambda: not party.join() and party.has_joined, within=120)
        party.write_as_host("/startgame")
        await self.settle()
        return party

    async def play(self, party: Party, until: Callable[[Table], object] | None = None) -> Table:
        """The living play on until the game is over, or until its state meets the condition."""
        host = party.users[0]
        await self.settle()
        for _ in range(_MOST_ROUNDS):
            host.follow_group()
            table = await self.table(host.group, host.topic)
            if table is None:
                raise Stuck(f"There is no game in {host.group.title}.")
            if table.stage == Stage.OVER or (until and until(table)):
                return table
            if party.play(among={person.id for _, person in table.living_sitters()}):
                await self.advance(TAP_SECONDS)
            else:
                await self._wake()
        raise Stuck("The game does not end.")

    async def _wake(self, by: float | None = None) -> None:
        """Moves on to the bot's next moment, but no further than `by`, and runs it."""
        # What the users have just done is taken at this instant.
        if self._updates_offered == len(self.telegram.updates.history):
            now = self.clock.now()
            must_poll_again = self.app.outages.is_lost or self.telegram.updates.waiting()
            retry = now + _POLL_RETRY_SECONDS if must_poll_again else None
            moments = [at for at in (await self.app.next_wakeup(), retry, by) if at is not None]
            if not moments:
                raise Stuck("The bot waits for nothing.")
            # A wake-up that is due but brings no work must not hold the clock for ever.
            self.clock.advance(max(min(moments) - now, 0.001))
        await self.settle()
