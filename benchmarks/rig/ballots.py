"""Games that stand at their first ballot, and votes to throw at them."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from statistics import median

from benchmarks.rig.processes import Process
from benchmarks.rig.world import Snapshot, World
from bot.messages import Button
from bot.playground.sandbox import Sandbox
from bot.playground.scripted import Party, buttons_for
from bot.playground.stand_in.chats import Message
from bot.playground.stand_in.people import Person, Tap
from bot.table.state import Stage

# Long enough for any run, with no reminder in it.
LONG_BALLOT = 3600


@dataclass(frozen=True)
class Vote:
    voter: Person
    button: Button
    ballot: Message

    def cast(self) -> Tap:
        return self.voter.tap(self.button, self.ballot)


@dataclass(frozen=True)
class Cost:
    taps_a_second: float
    # Of processor time, in all of the process's threads.
    milliseconds_a_tap: float
    megabytes: float


async def start_games(
    world: World, box: Sandbox, modes: Sequence[str], players: int = 13
) -> list[Party]:
    """One game for each of `modes`, which are the words after /newgame."""
    parties = [world.party(players) for _ in modes]
    await deal(box, parties, modes)
    return parties


async def deal(box: Sandbox, parties: Sequence[Party], modes: Sequence[str]) -> None:
    """Takes each party from /newgame to its deal. It needs a bot without limits."""
    for party, mode in zip(parties, modes, strict=True):
        party.open_lobby(mode)
    await box.settle()
    for party in parties:
        party.join()
    await box.settle()
    for party in parties:
        party.write_as_host("/startgame")
    await box.settle()


async def open_ballots(
    world: World, modes: Sequence[str], players: int = 13, seconds: float = LONG_BALLOT
) -> list[Party]:
    """Nobody moves before the ballot, so all are alive at it."""
    brief = {"reading_seconds": 0, "talk_seconds": 1, "night_seconds": 1}
    async with world.virtual(limited=False, vote_seconds=seconds, **brief) as box:
        parties = await start_games(world, box, modes, players)
        await box.advance(2)
    assert all(world.table(party.group).stage == Stage.BALLOT for party in parties)
    return parties


def votes(world: World, parties: Sequence[Party], each: int) -> list[Vote]:
    """So many in each game, in a random order. Beyond one a player, they change their votes."""
    cast = []
    for party in parties:
        ballot = party.group.pinned
        assert ballot
        for number in range(each):
            voter = party.users[number % len(party.users)].person
            others = [key for key in buttons_for(ballot, "move") if voter.name not in key.text]
            cast.append(Vote(voter, world.chance.choice(others), ballot))
    world.chance.shuffle(cast)
    return cast


async def answered(world: World, taps: Sequence[Tap]) -> list[float]:
    """Waits for the answers, and gives their times."""
    await world.until(lambda: all(tap.answered_at for tap in reversed(taps)))
    return [tap.answered_at or 0 for tap in taps]


def require_counted(taps: Sequence[Tap]) -> None:
    """A refusal is cheaper than a vote, so a run with any would flatter the bot."""
    refused = [tap.text for tap in taps if not tap.text.startswith("Counted")]
    if refused:
        raise RuntimeError(f"{len(refused)} votes were not counted: {refused[0]}")


async def work_off(world: World, start: Snapshot, contender: str, backlog: Sequence[Vote]) -> Cost:
    """All the votes wait at once, and no delay is added."""
    async with world.real(start, contender, latency=0) as process:
        return await _time(world, process, backlog, counts=contender.startswith("bot"))


async def _time(world: World, process: Process, backlog: Sequence[Vote], *, counts: bool) -> Cost:
    before = process.cpu_seconds
    taps = [vote.cast() for vote in backlog]
    began = world.clock.now()
    seconds = max(await answered(world, taps)) - began
    if counts:
        require_counted(taps)
    spent = process.cpu_seconds - before
    return Cost(len(taps) / seconds, 1000 * spent / len(taps), process.megabytes)


async def compare(
    world: World, cases: Sequence[tuple[Snapshot, Sequence[Vote]]], runs: int
) -> list[Cost]:
    """The bot's median costs for each start and backlog, from alternating runs."""
    found: list[list[Cost]] = [[] for _ in cases]
    for _ in range(runs):
        for (start, backlog), costs in zip(cases, found, strict=True):
            costs.append(await work_off(world, start, "bot without its sender", backlog))
    return [Cost(*map(median, zip(*map(astuple, costs), strict=True))) for costs in found]
