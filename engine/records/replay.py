"""Playing a record through."""

from dataclasses import dataclass, field

from engine.dealing import set_up
from engine.events import Event, Refused
from engine.legal import check_can_move
from engine.modes import MODES
from engine.records.notation import Notation
from engine.records.record import Record, RecordedPhase
from engine.referee import hand_over
from engine.rulings import EXCUSE, REPLACE
from engine.state import Game, Phase, Seat
from engine.turns import end_phase, play, waive_speaking


@dataclass
class ReplayedPhase:
    phase: Phase
    events: list[Event] = field(default_factory=list)
    # Each move as it was written, with the reason.
    refused: list[tuple[str, Refused]] = field(default_factory=list)
    # The new roles of those who live through the phase.
    became: dict[Seat, str] = field(default_factory=dict)


@dataclass
class Replay:
    record: Record
    game: Game
    deal: list[Event]
    phases: list[ReplayedPhase]

    @property
    def events(self) -> list[Event]:
        return [*self.deal, *(event for phase in self.phases for event in phase.events)]


def replay(record: Record) -> Replay:
    game, deal = set_up(record.mode, record.roles, record.options, record.seed, record.bonus)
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
    excused = set()
    if recorded.waive_speaking:
        waive_speaking(game)
    for text in recorded.moves:
        try:
            seat, words = notation.read(text)
            if words == (EXCUSE,):
                check_can_move(game, seat)
                excused.add(seat)
            elif words == (REPLACE,):
                phase.events += hand_over(game, seat)
            else:
                phase.events += play(game, seat, words)
        except Refused as refused:
            phase.refused.append((text, refused))
    if not game.winner:
        phase.events += end_phase(game, recorded.rolls, excused=excused)
    return phase
