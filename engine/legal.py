"""Which moves are legal. One walk over a move's words both offers and validates them."""

from dataclasses import dataclass

from engine.events import Refused
from engine.mode import Mode
from engine.modes import MODES
from engine.roles import EARLY, PASS, SPEAK, Ban, Power, VerbKind
from engine.state import MAY_REVOTE, MUTED, SILENCED, Game, Move, Seat, Word, Words

_NO_TARGET = Ban("no_target", "G2")


# Never changed once made, but not frozen: that would make it slower to build.
@dataclass(slots=True)
class Choices:
    """How a begun move may go on.

    Attributes:
        next: the words that may come next.
        complete: whether the move may also be sent as it is.
    """

    next: tuple[Word, ...]
    complete: bool


@dataclass(frozen=True, slots=True)
class Verb:
    """What a menu needs to know of a verb.

    Attributes:
        kind: when and where its moves are made.
        late_on_first_day: in a forum game it is due at `first_picks` on day 1.
        is_moot: it is legal, but of no effect with the roles of this game.
    """

    kind: VerbKind
    late_on_first_day: bool = False
    is_moot: bool = False


_NOTHING = Choices((), complete=False)
_FINISHED = Choices((), complete=True)
_FINISHED_OR_EARLY = Choices((EARLY,), complete=True)


def choices(game: Game, seat: Seat, words: Words = ()) -> Choices:
    """How a begun move may go on, never into a dead end. Refused if it starts no legal move."""
    mode = MODES[game.mode]
    if words:
        return _walk(game, mode, seat, words)[1]
    player = game.players[seat]
    if not game.can_move(seat):
        return _NOTHING
    verbs: list[Word] = []
    for name, powers in mode.kit(player, game.phase.kind, game.step).items():
        for power in powers:
            if is_open(game, mode, seat, power):
                verbs.append(name)
                break
    return Choices(tuple(verbs), False)


def verb(game: Game, seat: Seat, name: str) -> Verb:
    """Describe one of the verbs that `choices` offers the seat."""
    power = _walk(game, MODES[game.mode], seat, (name,))[0]
    return Verb(power.kind, power.late_on_first_day, power.is_moot(game.dealt_roles))


def needs_text(words: Words) -> bool:
    """Whether the move comes with a question in the player's own words."""
    whole = tuple(words)
    return any(p.needs_text and p.words == whole for m in MODES.values() for p in m.powers.values())


def validate(game: Game, mode: Mode, seat: Seat, words: Words) -> tuple[Power, Move]:
    if not words:
        raise Refused("unfinished")
    power, ahead, targets = _walk(game, mode, seat, words)
    if not ahead.complete:
        raise Refused("unfinished", power.rule)
    return power, Move(seat, power.name, power.slot, words, targets)


def with_move(game: Game, mode: Mode, move: Move) -> list[Move]:
    """The standing moves as they will be once this one is accepted (G4)."""
    seat, slot, power = move.seat, move.slot, mode.powers[move.power]
    if power is PASS:
        binding = ("vote", "command")
        rest = [m for m in game.moves if m.seat != seat or mode.powers[m.power].kind in binding]
    else:
        replaced = (slot, PASS.slot) if power.kind in ("night", "pick", "choice") else (slot,)
        rest = [m for m in game.moves if m.seat != seat or m.slot not in replaced]
        if power.joint:
            rest = [m for m in rest if m.slot != slot]
    rest.append(move)
    return rest


def check_can_move(game: Game, seat: Seat) -> None:
    if game.winner:
        raise Refused("game_over")
    if game.closed:
        raise Refused("step_over" if game.step else "day_over", MODES[game.mode].cites["closed"])
    if not 0 <= seat < len(game.players):
        raise Refused("no_such_player")
    if not game.players[seat].alive:
        raise Refused("you_are_out")


def is_open(game: Game, mode: Mode, seat: Seat, power: Power) -> bool:
    """Whether he has any legal move with that power now."""
    if _ban(game, mode, seat, power):
        return False
    # A shortcut for the commonest case: without a rule of its own, only he is ruled out.
    if power.names_freely:
        return len(game.living) + power.on_self > power.fewest
    return _can_finish(game, seat, power, ())


def _walk(
    game: Game, mode: Mode, seat: Seat, words: Words
) -> tuple[Power, Choices, tuple[Seat, ...]]:
    """The move's power, what may follow its words, and the players named so far."""
    check_can_move(game, seat)
    powers = mode.kit(game.players[seat], game.phase.kind, game.step).get(words[0])
    if not powers:
        raise _verb_refusal(game, mode, seat, words[0])
    power = powers[0]
    if len(power.words) > 1:
        if len(words) == 1:
            topics = tuple(p.words[1] for p in powers if is_open(game, mode, seat, p))
            if not topics:
                raise Refused(*(_ban(game, mode, seat, power) or _NO_TARGET))
            return power, Choices(topics, complete=False), ()
        matching = [power for power in powers if power.words[1] == words[1]]
        if not matching:
            raise Refused("no_such_move")
        power = matching[0]
    if ban := _ban(game, mode, seat, power):
        raise Refused(*ban)

    rest = words[len(power.words) :]
    if power.options:
        options = _open_options(game, seat, power)
        if not rest:
            if not _can_finish(game, seat, power, ()):
                raise Refused(*_NO_TARGET)
            return power, Choices(options, complete=False), ()
        if rest[0] not in options:
            resting = power.not_twice_running if rest[0] in power.options else None
            raise Refused(*resting) if resting else Refused("no_such_move")
        rest = rest[1:]

    if power.may_be_early and len(rest) > power.most and rest[-1] == EARLY:
        named = _check_targets(game, seat, power, rest[:-1])
        if not mode.takes_early_votes(game.phase):
            raise Refused("too_soon_for_early", mode.cites["early"], mode.early_from_day)
        return power, _FINISHED, named
    named = _check_targets(game, seat, power, rest) if rest else ()
    return power, _ahead(game, mode, seat, power, named), named


def _verb_refusal(game: Game, mode: Mode, seat: Seat, name: Word) -> Refused:
    for kind, steps in mode.steps.items():
        for step in (None, *(later.id for later in steps[1:])):
            if name in mode.kit(game.players[seat], kind, step):
                return Refused("not_this_step" if kind == game.phase.kind else f"only_by_{kind}")
    if any(power.words[0] == name for power in mode.powers.values()):
        return Refused("not_your_move")
    return Refused("no_such_move")


def _ban(game: Game, mode: Mode, seat: Seat, power: Power) -> Ban | None:
    if power.kind == "vote":
        if game.statuses and game.has(seat, SILENCED):
            return Ban("muted" if game.has(seat, MUTED) else "silenced", mode.cites["silenced"])
        if seat == game.subject:
            return Ban("vote_is_about_you", power.rule)
        cast = game.move_in(seat, power.slot)
        if cast and mode.votes_are_final and not game.has(seat, MAY_REVOTE):
            return Ban("vote_is_final", power.rule)
        if cast and cast.words[-1] == EARLY:
            return Ban("early_is_final", mode.cites["early"])
    elif power.kind == "night":
        if mode.night_ban and (ban := mode.night_ban(game, seat)):
            return ban
    elif power.kind == "pick":
        if mode.pick_ban and (ban := mode.pick_ban(game, seat)):
            return ban
    elif power is SPEAK and game.statuses and game.has(seat, MUTED):
        return Ban("muted", mode.cites["silenced"])
    if power.once and game.used(power.name):
        return Ban("used_up", power.rule)
    return power.ban(game, seat) if power.ban else None


def _open_options(game: Game, seat: Seat, power: Power) -> tuple[str, ...]:
    resting = power.resting(game, seat)
    return tuple(option for option in power.options if option not in resting)


def _check_targets(game: Game, seat: Seat, power: Power, words: Words) -> tuple[Seat, ...]:
    named: tuple[Seat, ...] = ()
    for word in words:
        if len(named) >= power.most:
            raise Refused("too_many_words", power.rule)
        if power.no_more and (ban := power.no_more(game, len(named))):
            raise Refused(*ban)
        if type(word) is not int or not 0 <= word < len(game.players):
            raise Refused("no_such_player")
        if not game.players[word].alive:
            raise Refused("target_is_out")
        # Without a rule of its own, a power rules out only him and those already named.
        is_clear = power.names_freely and word != seat and word not in named
        if not is_clear and (ban := power.ruled_out(game, seat, named).get(word)):
            raise Refused(*ban)
        named += (word,)
    return named


def _ahead(game: Game, mode: Mode, seat: Seat, power: Power, named: tuple[Seat, ...]) -> Choices:
    count = len(named)
    missing = power.fewest - count
    if count == power.most or (power.no_more and power.no_more(game, count)):
        early = power.may_be_early and mode.takes_early_votes(game.phase)
        return _FINISHED_OR_EARLY if early else _FINISHED
    seats = power.nameable(game, seat, named)
    if len(seats) < missing:
        seats = [other for other in seats if _can_finish(game, seat, power, (*named, other))]
        if not seats:
            raise Refused(*_NO_TARGET)
    return Choices(tuple(seats), missing <= 0)


def _can_finish(game: Game, seat: Seat, power: Power, named: tuple[Seat, ...]) -> bool:
    missing = power.fewest - len(named)
    if missing <= 0:
        return True
    # No power is stricter about a later name than about an earlier one, so enough now will do.
    if len(game.living) - len(power.ruled_out(game, seat, named)) >= missing:
        return True
    seats = power.nameable(game, seat, named)
    return len(seats) >= missing or any(
        _can_finish(game, seat, power, (*named, other)) for other in seats
    )
