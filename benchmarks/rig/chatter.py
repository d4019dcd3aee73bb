"""Groups that write as much as they may, and one that only votes."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from itertools import count, cycle

from benchmarks.rig import ballots
from benchmarks.rig.agenda import Agenda
from benchmarks.rig.world import World
from bot.playground.sandbox import Sandbox
from bot.playground.scripted import Party, buttons_for
from bot.playground.stand_in.people import Person
from bot.playground.stand_in.wire import Call
from bot.preferences.stored import Preferences
from bot.storage import groups

SECONDS = 180
_NUMBER = re.compile(r"line-(\d+)")


@dataclass
class Line:
    """A typed line. `shown_at` is when the last of its readers got it."""

    writer: int
    at: float
    readers_left: int
    shown_at: float = 0


class Chatter(Agenda):
    """Each load is set up without limits, and plans what its people do once the limits hold."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.lines: list[Line] = []
        # When each writer was told to slow down.
        self.warnings: list[tuple[int, float]] = []
        # By a game's part in the run: the seconds that each vote took to show.
        self.vote_waits: dict[str, list[float]] = {}
        self.starts: list[Callable[[], object]] = []
        self.crowded_games: list[Party] = []
        self._votes: dict[int, list[tuple[str, str, float]]] = {}
        self.on_call = self._notice

    @property
    def unshown_votes(self) -> int:
        return sum(map(len, self._votes.values()))

    async def voters(self, box: Sandbox) -> None:
        """The unrelated group: one of 30 votes every 6 s."""
        (party,) = await self._at_ballot(box, "ranked", 1, 30)
        for number, user in enumerate(party.users):
            self._at(
                1 + number * SECONDS / 30, partial(self._vote, "unrelated", party, user.person)
            )

    async def commands(self, box: Sandbox) -> None:
        """Each minute three people send seven `/help` each, one sends `/vote`, and one votes."""
        (party,) = await self._at_ballot(box, "classic", 1, 13)
        people = [user.person for user in party.users]
        for minute in range(SECONDS // 60):
            for number, person in zip(range(21), cycle(people[3 * minute :][:3]), strict=False):
                self._at(60 * minute + number / 3, partial(person.write, "/help", party.group))
            self._at(60 * minute + 7, partial(people[-1].write, "/vote", party.group))
            self._at(60 * minute + 7.5, partial(self._vote, "own", party, people[minute]))

    async def graveyards(self, box: Sandbox) -> None:
        """In each of three Graveyards of 30, five of the dead write every 6 s."""
        for party in await self._at_ballot(box, "classic", 3, 30):
            table = self.world.table(party.group)
            dead = [
                self.world.telegram.people[person.id]
                for seat, person in table.sitters()
                if table.game.players[seat].role == "civilian"
            ][:5]
            for person in dead:
                person.write("/leave")
            for user in party.users:
                user.person.write("/graveyard")
            for person in dead:
                self._keep_writing(person, 6, readers=29)
        await box.settle()

    async def masked_topics(self, box: Sandbox) -> None:
        """Two masked games in two topics of a group, each with a line every 4 s."""
        parties = self.world.parties_in_topics(2, 7)
        async with box.app.database.transaction() as connection:
            await groups.save(connection, parties[0].group.id, Preferences(masks=True))
        await ballots.deal(box, parties, ["classic"] * 2)
        for party in parties:
            table = self.world.table(party.group, party.users[0].topic)
            town = [p for s, p in table.sitters() if table.game.players[s].role == "civilian"]
            for person in town[:2]:
                self._keep_writing(self.world.telegram.people[person.id], 8, readers=1)

    async def crowded_group(self, _: Sandbox) -> None:
        """Twenty games try to start together in one group's topics."""
        self.crowded_games = self.world.parties_in_topics(20, 4)
        for party in self.crowded_games:
            self._at(0, partial(party.open_lobby, "classic"))
            for second in range(2, 60, 2):
                self._at(second, party.join)
            self._at(60, partial(party.write_as_host, "/startgame"))

    async def _at_ballot(self, box: Sandbox, mode: str, games: int, players: int) -> list[Party]:
        parties = await ballots.start_games(self.world, box, [mode] * games, players)
        await box.advance(2)
        return parties

    def _at(self, second: float, action: Callable[[], object]) -> None:
        self.starts.append(partial(self.later, second, action))

    def _keep_writing(self, person: Person, gap: float, readers: int) -> None:
        def write() -> None:
            person.write(f"line-{len(self.lines)} of what I think about all this")
            self.lines.append(Line(person.id, self.world.clock.now(), readers))

        for second in count(self.world.chance.uniform(0, gap), gap):
            if second >= SECONDS:
                return
            self._at(second, write)

    def _vote(self, part: str, party: Party, voter: Person) -> None:
        ballot = party.group.find(button=party.users[0].person.name)
        voter.tap(next(b for b in buttons_for(ballot, "move") if voter.name not in b.text), ballot)
        cast = part, voter.name, self.world.clock.now()
        self._votes.setdefault(party.group.id, []).append(cast)

    def _notice(self, call: Call) -> None:
        chat, text = call.chat or 0, str(call.parameters.get("text"))
        for number in _NUMBER.findall(text):
            line = self.lines[int(number)]
            line.readers_left -= 1
            line.shown_at = call.at
        if "slow down" in text:
            self.warnings.append((chat, call.at))
        voters = " ".join(row.partition(": ")[2] for row in text.splitlines() if " · " in row)
        for vote in [vote for vote in self._votes.get(chat, ()) if vote[1] in voters]:
            self._votes[chat].remove(vote)
            self.vote_waits.setdefault(vote[0], []).append(call.at - vote[2])


Load = Callable[[Chatter, Sandbox], Awaitable[None]]
