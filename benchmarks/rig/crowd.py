"""Groups that play live games at a human pace, in virtual time or in real time."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from benchmarks.rig.agenda import Agenda
from benchmarks.rig.watch import SENDS, Waits, Watch
from benchmarks.rig.world import World
from bot.playground.scripted import ScriptedUser, buttons_for
from bot.playground.stand_in.chats import Message
from bot.playground.stand_in.wire import Call
from bot.table.state import Stage, Table

PLAYERS = 13
MODES = ("classic", "ranked")
# In seconds: a lobby's filling, a first look at a menu, and each further tap on it.
GATHERING, FIRST_TAP, NEXT_TAP = 60, (3, 25), (1, 3)
# The votes are spread over this share of the ballot's time.
VOTING = 0.9
# How often a player goes on after a complete move, to change it or to add to it.
SECOND_THOUGHTS = 0.2
# Between a game's end and the group's next lobby.
BREAK = 5
_LOOK_SECONDS, _ANSWER_SECONDS = 10, 0.2


@dataclass
class Played:
    """One game, from its lobby on."""

    mode: str
    opened_at: float
    # Sends and edits, in the group and in private.
    calls: list[Call] = field(default_factory=list)
    # For each round: how many of the calls came before it.
    calls_before: dict[int, int] = field(default_factory=dict)
    ended_at: float | None = None
    # Those of the calls that told of the end.
    closing_calls: int = 0


class GameDriver:
    """Plays one group's games. Nobody taps Ready, Done or Sleep, and nobody writes."""

    def __init__(self, crowd: "Crowd", mode: str, *, plays_again: bool) -> None:
        self._crowd, self._world, self._mode = crowd, crowd.world, mode
        self._plays_again = plays_again
        self.party = self._world.party(PLAYERS)
        self._users = {user.person.id: user for user in self.party.users}
        for user in self.party.users:
            user.second_thoughts = SECOND_THOUGHTS
        self._watch = Watch(crowd.waits)
        self._awaits_redraw: set[int] = set()

    def open_lobby(self) -> None:
        self._game = Played(self._mode, self._world.clock.now())
        self._crowd.games.append(self._game)
        self.party.open_lobby(self._mode)

    def notice(self, call: Call) -> None:
        assert call.chat
        chat = self._world.telegram.chats[call.chat]
        if call.method in SENDS:
            table = self._look()
            self._watch.sent(call)
            message = next(m for m in reversed(chat.history) if m.from_bot and not m.service)
            if call.method == "sendMessage":
                self._read(message, table)
        else:
            self._watch.edited(call, chat.history[int(call.parameters["message_id"]) - 1])
            if call.chat in self._awaits_redraw:
                self._awaits_redraw.remove(call.chat)
                self._later(NEXT_TAP, partial(self._use_menu, self._users[call.chat]))
        self._game.calls.append(call)
        self._game.closing_calls += self._game.ended_at is not None

    def _read(self, message: Message, table: Table) -> None:
        if user := self._users.get(message.chat.id):
            self._awaits_redraw.discard(user.person.id)
            if buttons_for(message, "move"):
                self._later(FIRST_TAP, partial(self._use_menu, user))
        elif buttons_for(message, "join"):
            for user in self.party.users:
                self._later((1, GATHERING), user.join)
            self._later((GATHERING + 1, GATHERING + 5), self._start)
        elif buttons_for(message, "move"):
            left = table.timetable.deadline - self._world.clock.now()
            for _, person in table.living_sitters():
                self._later((3, VOTING * left), partial(self._vote, self._users[person.id]))

    def _start(self) -> None:
        self._look()
        self._watch.started(self._world.clock.now())
        self.party.write_as_host("/startgame")
        self._keep_looking(self._game)

    def _use_menu(self, user: ScriptedUser) -> None:
        if user.use_menu():
            self._awaits_redraw.add(user.person.id)
            self._watch.stepped(user.person.taps[-1])
            self._later((_ANSWER_SECONDS, _ANSWER_SECONDS), partial(self._read_answer, user))

    def _read_answer(self, user: ScriptedUser) -> None:
        """An answer in words ends his wait for the menu: the move is made, or refused."""
        tap = user.person.taps[-1]
        if tap.answer is None:
            self._later((_ANSWER_SECONDS, _ANSWER_SECONDS), partial(self._read_answer, user))
        elif tap.answer.text and user.person.id in self._awaits_redraw:
            self._awaits_redraw.remove(user.person.id)
            self._later(NEXT_TAP, partial(self._use_menu, user))

    def _vote(self, user: ScriptedUser) -> None:
        if user.vote():
            self._watch.voted(user.person.taps[-1])

    def _keep_looking(self, game: Played) -> None:
        if game.ended_at is None:
            self._look()
            self._later((_LOOK_SECONDS, _LOOK_SECONDS), partial(self._keep_looking, game))

    def _look(self) -> Table:
        table = self._world.table(self.party.group)
        self._watch.see(table, self._world.clock.now())
        if table.is_running:
            self._game.calls_before.setdefault(table.game.phase.number, len(self._game.calls))
        if table.stage == Stage.OVER and self._game.ended_at is None:
            self._game.ended_at = table.ended_at
            if self._plays_again:
                self._later((BREAK, BREAK), self.open_lobby)
        return table

    def _later(self, between: tuple[float, float], action: Callable[[], object]) -> None:
        self._crowd.later(self._world.chance.uniform(*between), action)


class Crowd(Agenda):
    """Many groups, each with its driver."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.waits = Waits()
        self.games: list[Played] = []
        self.groups = 0
        self._drivers: dict[int, GameDriver] = {}
        self.on_call = lambda call: self._drivers[call.chat or 0].notice(call)

    def grow(self, groups: int, over: float, *, plays_again: bool = True) -> None:
        """So many more groups, half in each mode, start at random within so many seconds."""
        for _ in range(groups):
            driver = GameDriver(self, MODES[self.groups % len(MODES)], plays_again=plays_again)
            chats = [driver.party.group.id, *(user.person.id for user in driver.party.users)]
            self._drivers |= dict.fromkeys(chats, driver)
            self.groups += 1
            self.later(self.world.chance.uniform(0, over), driver.open_lobby)
