"""What people and faults will do later."""

import heapq
from itertools import count


class Schedule:
    """Actions, each due at a random time."""

    def __init__(self, clock, chance):
        self._clock, self._chance = clock, chance
        self._actions, self._numbers = [], count()

    @property
    def next_at(self):
        return self._actions[0][0] if self._actions else None

    def later(self, at_most, action):
        """Runs the action within that many seconds."""
        at = self._clock.now() + self._chance.uniform(0, at_most)
        heapq.heappush(self._actions, (at, next(self._numbers), action))

    def run_due(self):
        while self._actions and self._actions[0][0] <= self._clock.now():
            heapq.heappop(self._actions)[2]()

    def clear(self):
        self._actions.clear()
