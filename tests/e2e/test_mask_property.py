"""Whatever anybody tries, twin games in which other people wear the masks look the same.

The commands, buttons and links are taken from the routes and the modes from the registry, so
later ones are covered without a change here.
"""

from contextlib import asynccontextmanager
from itertools import product

import pytest

import engine
from bot.handlers import routes
from bot.playground.sandbox import Sandbox
from bot.table import computers, flow
from bot.table.state import Stage
from bot.views import buttons
from engine import MODES
from tests.e2e.kit import NAMES, GameDriver

COMPUTER = "computer"
# Who has each seat, and who takes over the third. The first two are dead. Ann is the host, and
# Dan an admin whose mask is the same in both.
ONE = (("Bob", COMPUTER, "Cy", "Ann", "Eve", "Dan", COMPUTER, COMPUTER), "Fay")
OTHER = (("Ann", "Eve", COMPUTER, COMPUTER, "Cy", "Dan", "Bob", COMPUTER), "Gus")
# With these a player acts under his mask, so the group is meant to see which mask it was.
AS_THE_MASK = {"move", "early", "send", "leave", "surrender", "say"}
# He is warned in private first: see `test_masks.py`.
AFTER_A_WARNING = {"release"}
HOURS = 3600.0
SHUFFLED = engine.shuffled


class Masquerade(GameDriver):
    """Hal, the group's owner, has no seat, and sets the scene."""

    async def begin(self, mode, wearers, replacement, monkeypatch):
        self.named = {person.name: person for person in self.people}
        self.owner, self.host = self.host, self.named["Ann"]
        self.group.promote(self.named["Dan"])
        self.everybody = self.people[1:]
        # Alive or dead; the same in both; replaced or alive; a replacement or an outsider.
        self.is_thorough = mode == next(iter(MODES))
        names = ("Ann", "Dan", "Cy", "Fay") if self.is_thorough else ("Ann", "Dan")
        self.actors = [self.named[name] for name in names]
        lengths = dict.fromkeys(MODES[mode].defaults.lengths, 9 * HOURS)
        await self.prefer(masks=True, absence="off", language="en", lengths={mode: lengths})
        for person in self.people:
            person.write("/start")
        await self.open(mode, [self.named[name] for name in wearers if name != COMPUTER])
        await self.say(self.host, f"/addbots {wearers.count(COMPUTER)}")
        self.since = self.box.clock.now() + 1
        await self.wait(2)
        self._seat(monkeypatch, wearers)
        await self.say(self.host, "/startgame")
        await self.say(self.owner, "/kick 1")
        await self.say(self.owner, "/kick 2")
        if replacement:
            await self.say(self.owner, "/replace 3")
            await self.tap(self.named[replacement], "Take")
        await self.wait(1)
        assert self.table.is_running and len(self.table.game.living) == len(wearers) - 2
        return self

    def _seat(self, monkeypatch, wearers):
        """Seats them in that order, with the mafia last, so that the game goes on."""

        def shuffled(seed, label, items):
            if label != "seating":
                return SHUFFLED(seed, label, items)
            left = {c.person.name: c for c in items if c.person}
            machines = (chair for chair in items if chair.computer)
            return [left.get(name) or next(machines) for name in wearers]

        def deal(mode, players, options, seed):
            roles = engine.line_up(mode, players, options)
            ordered = sorted(roles, key=lambda role: MODES[mode].roles[role].side != "town")
            return engine.set_up(mode, ordered, options, seed)

        monkeypatch.setattr(engine, "shuffled", shuffled)
        monkeypatch.setattr(engine, "deal", deal)

    async def try_everything(self):
        """Yields after each thing that all have tried."""
        self.other_topic = self.group.create_topic("Second table")
        self.owner.write(f"/newgame {self.table.setup.mode}", self.group, topic=self.other_topic)
        await self.wait(1)
        # A replacement cannot sit at two tables either, and is warned that this may show.
        for person in self.everybody[:5]:
            person.tap("Join", self.group.find(button="Join"))
        yield "joining another lobby"
        game, anchor, dan = self.table.id, self.group.last, self.named["Dan"]
        commands = {name: each.group or each.private for name, each in routes.COMMANDS.items()}
        for names in self._batches(commands):
            for name, person in product(names, self.actors):
                person.write(f"/{name}", self.group, topic=self.topic)
                if name not in AS_THE_MASK and routes.COMMANDS[name].private:
                    person.write(f"/{name}")
            yield f"the commands {names}"
        for name in ("replace", "warn"):
            for seat in range(len(self.table.chairs)):
                dan.write(f"/{name} {seat + 1}", self.group, topic=self.topic)
            yield f"/{name} for each seat"
        await self.say(dan, "/kick Bob", await self.say(self.named["Bob"], "Hi"))
        yield "naming a person"
        taps = {**routes.LINKS, **routes.TAPS}
        for names in self._batches(
            {n: taps[n] for n in taps.keys() - AS_THE_MASK - AFTER_A_WARNING}
        ):
            for name, person in product(names, self.actors):
                if name in routes.TAPS:
                    person.send_data(buttons.pack(name, game, 6), anchor)
                if name in routes.LINKS:
                    person.write(f"/start {name}_{game}_6")
            yield f"the buttons and links {names}"
        await self.say(self.host, "/next")
        for person in self.everybody[::-1]:
            person.send_data(buttons.pack("agree", game, self.table.motions_made), anchor)
            yield f"{person.name} agrees"

    def _batches(self, named_routes):
        """As many as one may send at once. What is about no game is tried in one mode only."""
        names = sorted(
            n for n, route in named_routes.items() if self.is_thorough or route.needs_game
        )
        return [names[start : start + 5] for start in range(0, len(names), 5)]

    def seen(self):
        """What the group and Dan have been shown since the last look."""
        dan, since, self.since = self.named["Dan"], self.since, self.box.clock.now()
        calls = [*self.telegram.calls_to(chat=self.group), *self.telegram.calls_to(chat=dan.chat)]
        shown = [
            (c.at, c.method, c.parameters)
            for c in calls
            if c.at >= since and c.method != "getChatMember"
        ]
        return shown + [(tap.data, tap.answer) for tap in dan.taps if tap.at >= since]


@pytest.fixture
def masquerade(tmp_path, monkeypatch):
    # Computers keep still, as people may: how a mask plays is no secret.
    monkeypatch.setattr(computers, "act", lambda context, _: flow.end_stage_if_done(context))
    monkeypatch.setattr(computers, "talk", lambda context, _: None)

    @asynccontextmanager
    async def play(mode, wearers, replacement=None):
        async with Sandbox.open(f"sqlite:///{tmp_path}/{wearers[0]}.db") as box:
            friends = Masquerade(box, (NAMES[7], *NAMES[:7]), kind="forum")
            yield await friends.begin(mode, wearers, replacement, monkeypatch)

    return play


@pytest.mark.long
@pytest.mark.parametrize("mode", MODES)
async def test_nothing_that_can_be_tried_tells_who_wears_a_mask(masquerade, mode):
    async def evening(twin):
        async with masquerade(mode, *twin) as friends:
            seen = {"the deal": friends.seen()}
            async for tried in friends.try_everything():
                await friends.wait(2)
                seen[tried] = friends.seen()
                assert friends.table.is_running, tried
                if friends.table.timetable.pause:
                    await friends.say(friends.owner, "/resume")
            return seen

    one, other = await evening(ONE), await evening(OTHER)

    assert sum(map(bool, one.values())) > 12
    for tried, seen in one.items():
        assert seen == other[tried], tried


@pytest.mark.long
@pytest.mark.parametrize("mode", MODES)
async def test_no_stage_closes_early_at_a_moment_that_tells_who_is_out(masquerade, mode):
    async def evening(wearers):
        async with masquerade(mode, wearers) as friends:
            closed_by = []
            for _ in range(3):
                stage = friends.table.period
                action = {Stage.TALK: "ready", Stage.NIGHT: "sleep"}.get(stage[0], "done")
                data = buttons.pack(action, friends.table.id, buttons.pack_phase(stage[1]))
                await friends.wait(46)
                for person in friends.everybody:
                    person.send_data(data, friends.group.last)
                    await friends.wait(1)
                    if friends.table.period != stage:
                        closed_by.append(person.name)
                        break
                else:
                    await friends.say(friends.owner, "/next")
            return closed_by, friends.seen()

    closed_by, seen = await evening(ONE[0])

    assert set(closed_by) == {"Eve"}
    assert (closed_by, seen) == await evening(OTHER[0])
