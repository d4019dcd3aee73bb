"""Running the users' planned actions beside the bot, in virtual time or in real time."""

import asyncio
import heapq
from collections.abc import Callable
from itertools import count

from benchmarks.rig.watch import EDITS, SENDS
from benchmarks.rig.world import LATENCY, World
from bot.playground.sandbox import Sandbox
from bot.playground.stand_in.wire import Call

_LOOP_TURNS_A_CALL = 3


class Agenda:
    """What the users will do, and when."""

    def __init__(self, world: World) -> None:
        self.world = world
        # Told of each send and edit that has gone through.
        self.on_call: Callable[[Call], object] = lambda _: None
        self._actions: list[tuple[float, int, Callable[[], object]]] = []
        self._numbers = count()
        self._calls_seen = len(world.telegram.calls)

    def later(self, seconds: float, action: Callable[[], object]) -> None:
        at = self.world.clock.now() + seconds
        heapq.heappush(self._actions, (at, next(self._numbers), action))

    async def play_in_real_time(self, seconds: float) -> None:
        end = self.world.clock.now() + seconds

        def is_over() -> bool:
            self._act()
            return self.world.clock.now() >= end

        await self.world.until(is_over, within=2 * seconds)

    async def play_in_virtual_time(
        self, box: Sandbox, seconds: float, tick: float = LATENCY
    ) -> None:
        """Time moves in ticks. Each call takes one, and the bot's own work takes none."""
        app, clock = box.app, self.world.clock
        needs_step = asyncio.Event()
        app.database.on_enqueue.append(needs_step.set)
        app.sender.on_call_done = needs_step.set
        end, timer = clock.now() + seconds, await app.next_due()
        while (now := clock.now()) < end:
            has_updates = bool(self.world.telegram.updates.waiting())
            if has_updates:
                await app.poll()
                self.world.telegram.updates.clear()
            if is_due := timer is not None and timer <= now:
                await app.run_timers()
            turn = app.sender.next_turn()
            if sends := needs_step.is_set() or (turn is not None and turn <= now):
                needs_step.clear()
                await app.sender.step()
            clock.advance(tick)
            if has_updates or is_due or sends:
                # The calls that have just started are made, and then reported as done.
                for _ in range(_LOOP_TURNS_A_CALL):
                    await asyncio.sleep(0)
                timer = await app.next_due()
            self._act()
        app.database.on_enqueue.remove(needs_step.set)

    def _act(self) -> None:
        calls = self.world.telegram.calls
        for call in calls[self._calls_seen :]:
            if call.chat and call.took_effect and call.method in (*SENDS, *EDITS):
                self.on_call(call)
        self._calls_seen = len(calls)
        while self._actions and self._actions[0][0] <= self.world.clock.now():
            heapq.heappop(self._actions)[2]()
