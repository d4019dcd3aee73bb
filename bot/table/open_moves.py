"""Which of a seat's legal moves the clock allows now."""

import engine
from bot.table import queued_moves
from bot.table.phrases import Refusal
from bot.table.state import Stage, Table
from bot.table.timetable import Timer
from engine import PASS, Game, Phase, Seat, Words

# The kinds of move that are made in a private menu.
PRIVATE_KINDS = ("night", "pick", "command", "choice")


def open_phases(table: Table) -> list[Phase]:
    """The phases for which moves are taken: in forum pace a day takes its night's too."""
    phase = table.game.phase
    if table.stage == Stage.HELD:
        return []
    if table.setup.is_live or phase.kind == "night":
        return [phase]
    return [phase, queued_moves.coming_phase(table)]


def board(table: Table, phase: Phase) -> Game:
    """The game on which a move for that phase is judged."""
    if phase not in open_phases(table):
        raise Refusal("stale")
    return table.game if phase == table.game.phase else queued_moves.preview(table)


def verbs_of_kind(game: Game, seat: Seat, *kinds: str) -> list[str]:
    names = map(str, engine.choices(game, seat).next)
    verbs = {name: engine.verb(game, seat, name) for name in names}
    return [name for name, verb in verbs.items() if verb.kind in kinds and not verb.is_moot]


def menu_verbs(table: Table, game: Game, seat: Seat) -> list[str]:
    """What he may do in private."""
    verbs = verbs_of_kind(game, seat, *PRIVATE_KINDS)
    closed = closed_picks(table, game, seat) if verbs else ()
    return [verb for verb in verbs if verb not in closed]


def closed_picks(table: Table, game: Game, seat: Seat) -> frozenset[str]:
    picks = verbs_of_kind(game, seat, "pick") if game.phase.kind == "day" else []
    return frozenset(verb for verb in picks if deadline(table, seat, verb) is None)


def deadline(table: Table, seat: Seat, verb: str) -> float | None:
    """Until when a verb of the current phase is taken; None if it is not taken now (C11)."""
    due = table.timetable.due
    about = engine.verb(table.game, seat, verb)
    if about.kind == "vote":
        return due[Timer.END] if table.has_ballot else None
    if about.kind != "pick":
        return due[Timer.END]
    if table.setup.is_live:
        return due[Timer.END] if table.stage == Stage.TALK else None
    late = about.late_on_first_day and table.game.phase.number == 1
    return due.get(Timer.FIRST_PICKS if late else Timer.PICKS)


def require_on_time(table: Table, game: Game, seat: Seat, words: Words) -> None:
    if game is not table.game:
        return
    if not words or words == PASS.words:
        if closed_picks(table, game, seat) and not menu_verbs(table, game, seat):
            raise Refusal("picks_closed")
    elif deadline(table, seat, verb := str(words[0])) is None:
        is_vote = engine.verb(game, seat, verb).kind == "vote"
        raise Refusal("ballot_not_open" if is_vote else "picks_closed")
