"""Making a statement: who may, and about whom."""

from engine.events import Event, Refused
from engine.legal import validate
from engine.modes import MODES
from engine.roles import SPEAK
from engine.state import Game, Seat, Words
from engine.statements import FINDINGS, KINDS, KINDS_WITH_A_TERM, Statement, event_for


def say(game: Game, seat: Seat, statement: Statement) -> list[Event]:
    """The public event of a statement, or `Refused`. The game itself does not change.

    The living speak by day. Whoever has just left may speak once more, as his last words.
    """
    if not _has_just_left(game, seat):
        validate(game, MODES[game.mode], seat, SPEAK.words)
        if game.phase.kind != "day":
            raise Refused("statement_at_night")
    _check_term(game, statement)
    _check_targets(game, seat, statement)
    event = event_for(game.phase, seat, statement)
    if game.step:
        event.terms["step"] = (game.step,)
    return [event]


def statement_from(words: Words) -> Statement:
    """The inverse of `Statement.words`."""
    kind = next((kind for kind in KINDS if words[1:2] == (kind,)), None)
    terms = [word for word in words[2:] if isinstance(word, str)]
    if kind is None or len(terms) > 1:
        raise Refused("no_such_statement")
    return Statement(kind, tuple(word for word in words if isinstance(word, int)), *terms)


def _has_just_left(game: Game, seat: Seat) -> bool:
    departure = game.players[seat].departure if 0 <= seat < len(game.players) else None
    if departure is None or game.winner:
        return False
    return game.phase in (departure.phase, MODES[game.mode].phase_after(departure.phase))


def _check_term(game: Game, statement: Statement) -> None:
    kind, _, term = statement
    mode = MODES[game.mode]
    if kind not in KINDS or bool(term) != (kind in KINDS_WITH_A_TERM):
        raise Refused("no_such_statement")
    if not term or term == mode.filler.id or (kind == "report" and term in FINDINGS):
        return
    if term not in mode.roles:
        raise Refused("no_such_statement")
    if term not in game.dealt_roles:
        raise Refused("role_not_dealt", role=term)


def _check_targets(game: Game, seat: Seat, statement: Statement) -> None:
    kind, targets, term = statement
    wanted = 0 if kind == "claim" else FINDINGS.get(term, 1)
    if len(targets) != wanted:
        raise Refused("unfinished" if len(targets) < wanted else "too_many_words")
    for target in targets:
        if type(target) is not int or not 0 <= target < len(game.players):
            raise Refused("no_such_player")
        if target == seat:
            raise Refused("not_yourself")
        # A result may be about somebody who has left since.
        if kind != "report" and not game.players[target].alive:
            raise Refused("target_is_out")
    if len(set(targets)) < wanted:
        raise Refused("named_twice")
