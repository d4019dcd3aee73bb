"""A whole game without people."""

from collections.abc import Collection, Iterable, Mapping
from random import Random
from typing import Literal

from engine.computer.memory import Memory, Seating
from engine.computer.moves import at_random, decide
from engine.computer.talk import can_speak
from engine.events import Event
from engine.roles import VerbKind
from engine.state import Game, Seat, Side, Winner, Words
from engine.statements import Statement, event_for
from engine.tactics.speech import choose
from engine.turns import end_step, play

# A `silent` computer makes no statements, and hears none.
Strategy = Literal["random", "silent", "computer"]

TALK_ROUNDS = 3
_PUBLIC: tuple[VerbKind, ...] = ("vote", "command", "choice")


class Match:
    """A game in play, each side by its strategy. A side without one plays as computers."""

    def __init__(
        self,
        game: Game,
        dealt: Iterable[Event],
        strategies: Mapping[Side, Strategy],
        chance: Random,
    ) -> None:
        self.game, self.strategies, self.chance = game, strategies, chance
        self.seating = Seating(str(chance.getrandbits(64)))
        dealt = list(dealt)
        kinds = {self.strategy(seat) for seat in game.living} - {"random"}
        self.memories = {kind: Memory(dealt) for kind in kinds}

    def strategy(self, seat: Seat) -> Strategy:
        return self.strategies.get(self.game.players[seat].side, "computer")

    def play_out(self) -> Winner:
        while not self.game.winner:
            self.play_step()
        return self.game.winner

    def play_step(self) -> None:
        """As at a live table: the talk and the day's picks, then a word before each vote."""
        game, seats = self.game, list(self.game.living)
        self.chance.shuffle(seats)
        if game.step is None and game.phase.kind == "night":
            self._round(seats, ["night"])
        else:
            if game.step is None:
                self._talk(seats)
                self._round(seats, ["pick"])
                self.chance.shuffle(seats)
            elif game.subject is not None and self.speak(game.subject):
                self._talk(seats)
            for seat in seats:
                if game.step is None:
                    self.speak(seat)
                self.turn(seat, _PUBLIC)
            if self._have_heard_news(seats):
                self._talk(seats)
                self._round(self._have_heard_news(seats), _PUBLIC)
        self._hear(end_step(game))

    def turn(self, seat: Seat, kinds: Collection[VerbKind]) -> None:
        if memory := self.memories.get(self.strategy(seat)):
            moves = decide(self.game, seat, kinds, memory, self.seating)
        else:
            moves = at_random(self.game, seat, kinds, self.chance)
        for words in moves:
            self.move(seat, words)

    def move(self, seat: Seat, words: Words) -> None:
        self._hear(play(self.game, seat, words))

    def say(self, seat: Seat, *statements: Statement) -> None:
        events = [event_for(self.game.phase, seat, statement) for statement in statements]
        self.memories["computer"].hear(events)

    def speak(self, seat: Seat) -> bool:
        """Gives him the floor, and says whether he took it."""
        if self.strategy(seat) != "computer" or not can_speak(self.game, seat):
            return False
        me = self.memories["computer"].situation(self.game, seat, self.seating.seed)
        speech = choose(me, self.seating.people)
        if speech:
            self.say(seat, *speech.statements)
        return speech is not None

    def _talk(self, seats: list[Seat]) -> None:
        """The word before each vote is the last round."""
        for _ in range(TALK_ROUNDS - 1):
            if not sum(map(self.speak, seats)):
                break

    def _have_heard_news(self, seats: list[Seat]) -> list[Seat]:
        """Who has voted before the latest claim or report, and may think again."""
        memory = self.memories.get("computer")
        early = memory.history.voted_before_testimony if memory else ()
        return [seat for seat in seats if seat in early]

    def _round(self, seats: list[Seat], kinds: Collection[VerbKind]) -> None:
        for seat in seats:
            self.turn(seat, kinds)

    def _hear(self, events: list[Event]) -> None:
        for memory in self.memories.values():
            memory.hear(events)


def play_out(
    game: Game, dealt: Iterable[Event], strategies: Mapping[Side, Strategy], chance: Random
) -> Winner:
    """Plays a game from its deal to its end, each side by its strategy."""
    return Match(game, dealt, strategies, chance).play_out()
