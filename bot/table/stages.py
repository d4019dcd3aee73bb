"""The stages of a running game: which comes when, and what ends each before its deadline.

Talk leads to the ballot. Every other stage is one step of the engine's, which says what follows.
"""

from collections.abc import Callable
from dataclasses import dataclass

import engine
from bot.table import masks
from bot.table.setup import Setup
from bot.table.state import Stage, Table
from bot.table.timetable import Timer
from engine import Game, Seat


@dataclass(frozen=True)
class EarlyEnd:
    """What ends a live stage before its deadline."""

    is_due: Callable[[Table], bool]
    # The button with which a player says that he is done, if the stage has one.
    button: str | None = None


def opening(setup: Setup, game: Game) -> Stage:
    """The stage with which the game's current step begins."""
    stage = _STAGE_OF_STEP.get(engine.current_step(game), Stage.STEP)
    has_talk = stage == Stage.BALLOT and setup.is_live and setup.defaults.talks_first
    return Stage.TALK if has_talk else stage


def early_end(table: Table) -> EarlyEnd:
    """What ends the open stage early (G15, Q24)."""
    if not table.setup.is_live or table.stage == Stage.HELD:
        return _NEVER
    ends_by_moves = table.setup.defaults.settle_seconds is not None and table.stage != Stage.TALK
    if ends_by_moves:
        return _ONCE_ALL_HAVE_MOVED
    end = _EARLY_ENDS[table.stage]
    # Whose taps were waited for would then show who has lost his seat, and who has taken it.
    return EarlyEnd(_without_taps) if end.button and masks.has_changed_hands(table) else end


def closing_delay(table: Table, now: float) -> float:
    """The seconds that a stage stays open once it is due to end, for second thoughts (Q24)."""
    if early_end(table) is not _ONCE_ALL_HAVE_MOVED:
        return 0.0
    earliest = table.timetable.due.get(Timer.MINIMUM_NIGHT, now)
    return max(table.setup.defaults.settle_seconds or 0.0, earliest - now)


def _all_have_moved(table: Table) -> bool:
    return not engine.awaited(table.game)


def _without_taps(table: Table) -> bool:
    has_final_votes = table.stage == Stage.BALLOT and engine.MODES[table.setup.mode].votes_are_final
    needs_no_taps = has_final_votes or not table.living_sitters()
    return needs_no_taps and _EARLY_ENDS[table.stage].is_due(table)


def _most_are_ready(table: Table) -> bool:
    people, waited_for = len(table.living_sitters()), len(_unfinished(table))
    has_lasted = Timer.MINIMUM_TALK not in table.timetable.due
    is_enough = not waited_for if masks.hides_who_is_out(table) else 2 * waited_for < people
    is_agreed = not people or (has_lasted and is_enough)
    return is_agreed and not table.timetable.computer_turns


def _all_have_voted(table: Table) -> bool:
    """Where a vote can be changed, each voter must also have said that he is done."""
    if engine.awaited_voters(table.game) != () or table.timetable.computer_turns:
        return False
    if engine.MODES[table.setup.mode].votes_are_final or not table.living_sitters():
        return True
    town = engine.town_view(table.game)
    exempt = () if table.setup.masked else town.silenced
    return not town.early_votes and all(seat in exempt for seat in _unfinished(table))


def _all_are_asleep(table: Table) -> bool:
    return not (_unfinished(table) or table.timetable.computer_turns)


def _unfinished(table: Table) -> list[Seat]:
    """The people's seats that have yet to tap Ready, Done or Sleep.

    Under masks the dead are waited for too, or an early end would show who they are.
    """
    living = table.living_sitters()
    people = table.sitters() if table.setup.masked and living else living
    return [seat for seat, _ in people if seat not in table.finished]


_STAGE_OF_STEP = {"ballot": Stage.BALLOT, "night": Stage.NIGHT}
_NEVER = EarlyEnd(lambda _: False)
_ONCE_ALL_HAVE_MOVED = EarlyEnd(_all_have_moved)
_EARLY_ENDS = {
    Stage.TALK: EarlyEnd(_most_are_ready, "ready"),
    Stage.BALLOT: EarlyEnd(_all_have_voted, "done"),
    Stage.STEP: _ONCE_ALL_HAVE_MOVED,
    Stage.NIGHT: EarlyEnd(_all_are_asleep, "sleep"),
}
FINISH_BUTTONS = {stage: end.button for stage, end in _EARLY_ENDS.items() if end.button}
