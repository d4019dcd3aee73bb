"""What an honour is, and the finished game as an honour's rule reads it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.events import MOVED, Event
from engine.state import Game, Phase, Seat, Side, Words


class Deed(NamedTuple):
    """Who did it and when. Without a phase it took the whole game."""

    seat: Seat
    phase: Phase | None = None


class Blow(NamedTuple):
    """One attack, as it ended."""

    attacker: Seat
    victim: Seat
    weapon: str
    phase: Phase


class Vote(NamedTuple):
    """A vote against a player, as it stood when the ballot closed."""

    voter: Seat
    target: Seat
    phase: Phase


class Review:
    """A finished game and its events. A player counts for the side on which he ended.

    `neutral` are the seats whose role has a win of its own: they are nobody's enemies.
    """

    def __init__(
        self, game: Game, events: Iterable[Event], sides: Sequence[Side], neutral: Collection[Seat]
    ) -> None:
        self.game, self.sides, self._neutral = game, sides, neutral
        self._by_kind: dict[str, list[Event]] = defaultdict(list)
        for event in events:
            self._by_kind[event.kind].append(event)

    def events(self, kind: str, phase: Phase | None = None) -> list[Event]:
        return [event for event in self._by_kind[kind] if phase in (None, event.phase)]

    def team(self, side: Side) -> list[Seat]:
        return [seat for seat, own in enumerate(self.sides) if own == side]

    def is_town(self, seat: Seat) -> bool:
        return self.sides[seat] == "town"

    def are_enemies(self, seat: Seat, other: Seat) -> bool:
        return self.sides[seat] != self.sides[other] and other not in self._neutral

    def role(self, seat: Seat) -> str:
        """The one that he ended with."""
        return self.game.players[seat].role

    def is_alive(self, seat: Seat) -> bool:
        return self.game.players[seat].alive

    def left_in(self, seat: Seat, phase: Phase) -> bool:
        departure = self.game.players[seat].departure
        return departure is not None and departure.phase == phase

    def executions(self) -> dict[Phase, Seat]:
        departures = ((seat, player.departure) for seat, player in enumerate(self.game.players))
        return {gone.phase: seat for seat, gone in departures if gone and gone.cause == "executed"}

    def votes(self) -> list[Vote]:
        """Those that their voters sent themselves, and not one that was cast in their name."""
        sent = {(named(event), event.move[:2], event.phase) for event in self.events(MOVED)}
        return [
            Vote(voter, target, event.phase)
            for event in self.events("ballots_vote")
            for target in event.seats["target"]
            for voter in event.seats["players"]
            if (voter, ("vote", target), event.phase) in sent
        ]

    def acts(self, *verbs: str, phase: Phase | None = None) -> Iterator[tuple[Deed, Words]]:
        """The night moves and picks that were carried out, each as its sender's deed."""
        cancelled = {(named(e), e.move, e.phase) for e in self.events("act_cancelled", phase)}
        for event in (*self.events("act", phase), *self.events("act_on_order", phase)):
            if event.move[0] in verbs and (named(event), event.move, event.phase) not in cancelled:
                yield Deed(named(event, "sender"), event.phase), event.move

    def blows(self, outcome: str, phase: Phase | None = None) -> list[Blow]:
        """The attacks that ended in that way, such as `killed` or `healed`."""
        return [
            Blow(named(event), named(event, "target"), event.terms["weapon"][0], event.phase)
            for event in self.events(f"attack_{outcome}", phase)
        ]

    def enemies_killed(self) -> list[Blow]:
        return [b for b in self.blows("killed") if self.are_enemies(b.attacker, b.victim)]


@dataclass(frozen=True, eq=False, slots=True)
class Honour:
    """One achievement. Its texts are `honour.<id>` and `honour.<id>.about`.

    Attributes:
        id: unique among all modes. It is stored with a player's result.
        deeds: finds what counts towards it. It must yield nothing that harms the doer's side.
        times: in how many phases of one game a player must have done so.
        needs_win: only a winner gets it, and not if half the losers walked out.
    """

    id: str
    deeds: Callable[[Review], Iterable[Deed]]
    times: int = 1
    needs_win: bool = False


def named(event: Event, placeholder: str = "player") -> Seat:
    """The one player whom the event names in that place."""
    return event.seats[placeholder][0]
