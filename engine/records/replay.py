"""Playing a record through."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from engine.dealing import set_up
from engine.events import Event, Refused
from engine.legal import check_can_move
from engine.modes import MODES
from engine.records.notation import Notation
from engine.records.record import Record, RecordedPhase
from engine.referee import hand_over, rule
from engine.rulings import EXCUSE, REPLACE
from engine.state import Game, Phase, Seat
from engine.turns import end_step, play, waive_speaking


@dataclass
class ReplayedPhase:
    """What came of one phase of a record.

    Attributes:
        phase: which it was.
        events: all that it gave rise to, in order.
        refused: each refused move or ruling as it was written, with the reason.
        became: the new roles of those who lived through it, by seat.
    """

    phase: Phase
    events: list[Event] = field(default_factory=list)
    refused: list[tuple[str, Refused]] = field(default_factory=list)
    became: dict[Seat, str] = field(default_factory=dict)


@dataclass
class Replay:
    """What came of a record.

    Attributes:
        record: the record itself.
        game: the game as it stands after the last phase.
        deal: the events of the deal.
        phases: those that were played; none after the game's end.
    """

    record: Record
    game: Game
    deal: list[Event]
    phases: list[ReplayedPhase]

    @property
    def events(self) -> list[Event]:
        """All of the game's events in order."""
        return [*self.deal, *(event for phase in self.phases for event in phase.events)]


def replay(record: Record) -> Replay:
    """Play the record through. A refused move is noted, and the game goes on."""
    game, deal = set_up(record.mode, record.roles, record.options, record.seed, record.bonus)
    game.hand_picked = game.unrated = record.hand_picked
    notation = Notation(MODES[record.mode], record.names)
    phases = []
    roles = record.roles
    for recorded in record.phases:
        if game.winner:
            break
        phase = _play_phase(game, notation, recorded)
        before, roles = roles, tuple(player.role for player in game.players)
        phase.became = {seat: roles[seat] for seat in game.living if roles[seat] != before[seat]}
        phases.append(phase)
    return Replay(record, game, deal, phases)


def _play_phase(game: Game, notation: Notation, recorded: RecordedPhase) -> ReplayedPhase:
    phase = ReplayedPhase(game.phase)
    if recorded.waive_speaking:
        waive_speaking(game)
    _try_each(phase, recorded.rulings, lambda text: rule(game, notation.read_ruling(text)))
    _play_step(game, notation, phase, recorded.moves, recorded)
    unplayed = dict(recorded.steps)
    while game.step and not game.winner:
        _play_step(game, notation, phase, unplayed.pop(game.step, ()), recorded)
    reason = Refused("step_not_held")
    phase.refused += [(text, reason) for moves in unplayed.values() for text in moves]
    return phase


def _play_step(
    game: Game,
    notation: Notation,
    phase: ReplayedPhase,
    moves: Iterable[str],
    recorded: RecordedPhase,
) -> None:
    excused = set()

    def make(text: str) -> list[Event]:
        seat, words = notation.read(text)
        if words == (EXCUSE,):
            check_can_move(game, seat)
            excused.add(seat)
            return []
        return hand_over(game, seat) if words == (REPLACE,) else play(game, seat, words)

    _try_each(phase, moves, make)
    if not game.winner:
        phase.events += end_step(game, recorded.rolls, excused=excused)


def _try_each(
    phase: ReplayedPhase, texts: Iterable[str], command: Callable[[str], list[Event]]
) -> None:
    for text in texts:
        try:
            phase.events += command(text)
        except Refused as refused:
            phase.refused.append((text, refused))
