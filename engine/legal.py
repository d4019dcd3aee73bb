"""Which moves are legal. One walk over a move's words both offers and validates them.

Simulations spend most of their time here, so the commonest cases come first and are written out.
"""

from dataclasses import dataclass

from engine.events import Refused
from engine.kits import Choices
from engine.mode import Mode
from engine.modes import MODES
from engine.roles import EARLY, PASS, SPEAK, Ban, Power, VerbKind
from engine.state import MAY_REVOTE, MUTED, SILENCED, Game, Move, Seat, Word, Words

__all__ = [
    "Choices",
    "Verb",
    "check_can_move",
    "choices",
    "is_open",
    "needs_text",
    "validate",
    "verb",
    "with_move",
]

_NO_TARGET = Ban("no_target", "G2")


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
    if game.winner or game.closed or not player.alive:
        return _NOTHING
    key = (player.role, player.dealt_role, game.step or game.phase.kind)
    kit = mode.kits.get(key) or mode.new_kit(player, game.phase.kind, game.step)
    verbs: Words = ()
    if kit.own:
        living = len(game.living)
        for power in kit.own:
            if power.verb in verbs or _ban(game, mode, seat, power):
                continue
            if living >= power.enough_living or _can_finish(game, seat, power, ()):
                verbs += (power.verb,)
    menu = kit.menus.get(verbs) or kit.new_menu(verbs)
    if game.statuses and game.has(seat, MUTED):
        return Choices(tuple(name for name in menu.next if name != SPEAK.verb), False)
    return menu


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
    return len(game.living) >= power.enough_living or _can_finish(game, seat, power, ())


def _walk(
    game: Game, mode: Mode, seat: Seat, words: Words
) -> tuple[Power, Choices, tuple[Seat, ...]]:
    """The move's power, what may follow its words, and the players named so far."""
    players = game.players
    if game.winner or game.closed or not (0 <= seat < len(players) and players[seat].alive):
        check_can_move(game, seat)
    player = players[seat]
    key = (player.role, player.dealt_role, game.step or game.phase.kind)
    kit = mode.kits.get(key) or mode.new_kit(player, game.phase.kind, game.step)
    power = kit.naming_one.get(words[0])
    if power is None or len(words) > 2:
        return _walk_any(game, mode, seat, kit.by_verb.get(words[0]), words)

    # Nearly every move is a verb and one player.
    if ban := _ban(game, mode, seat, power):
        raise Refused(*ban)
    if len(words) == 1:
        seats = game.living
        if not power.names_freely:
            seats = tuple(power.nameable(game, seat))
        elif not power.on_self:
            place = seats.index(seat)
            seats = seats[:place] + seats[place + 1 :]
        if not seats:
            raise Refused(*_NO_TARGET)
        return power, Choices(seats, False), ()
    target = words[1]
    if power.names_freely and target != seat and type(target) is int and target in game.living:
        named: tuple[Seat, ...] = (target,)
    else:
        named = _check_targets(game, seat, power, (target,))
    early = power.may_be_early and mode.takes_early_votes(game.phase)
    return power, _FINISHED_OR_EARLY if early else _FINISHED, named


def _walk_any(
    game: Game, mode: Mode, seat: Seat, powers: tuple[Power, ...] | None, words: Words
) -> tuple[Power, Choices, tuple[Seat, ...]]:
    """The same for a move of any form, given his powers that have its verb."""
    if not powers:
        raise _verb_refusal(game, mode, seat, words[0])
    power = powers[0]
    if len(power.words) > 1:
        if len(words) == 1:
            topics = tuple([p.words[1] for p in powers if is_open(game, mode, seat, p)])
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
            if len(game.living) < power.enough_living and not _can_finish(game, seat, power, ()):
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
    kind = power.kind
    if kind == "vote":
        may_be_barred = game.statuses or game.step or game.players[seat].acted
        if may_be_barred and (ban := _vote_ban(game, mode, seat, power)):
            return ban
    elif kind == "night":
        if mode.night_ban and (ban := mode.night_ban(game, seat)):
            return ban
    elif kind == "pick":
        if mode.pick_ban and (ban := mode.pick_ban(game, seat)):
            return ban
    elif power is SPEAK and game.has(seat, MUTED):
        return Ban("muted", mode.cites["silenced"])
    if power.once and power.name in game.uses:
        return Ban("used_up", power.rule)
    return power.ban(game, seat) if power.ban else None


def _vote_ban(game: Game, mode: Mode, seat: Seat, power: Power) -> Ban | None:
    for status in game.statuses:
        if status.seat == seat and status.kind == SILENCED:
            return Ban("muted" if game.has(seat, MUTED) else "silenced", mode.cites["silenced"])
    if seat == game.subject:
        return Ban("vote_is_about_you", power.rule)
    if game.players[seat].acted and (cast := game.move_in(seat, power.slot)):
        if mode.votes_are_final and not game.has(seat, MAY_REVOTE):
            return Ban("vote_is_final", power.rule)
        if cast.words[-1] == EARLY:
            return Ban("early_is_final", mode.cites["early"])
    return None


def _open_options(game: Game, seat: Seat, power: Power) -> tuple[str, ...]:
    resting = power.resting(game, seat)
    return tuple(o for o in power.options if o not in resting) if resting else power.options


def _check_targets(game: Game, seat: Seat, power: Power, words: Words) -> tuple[Seat, ...]:
    named: tuple[Seat, ...] = ()
    bans = None
    for word in words:
        if len(named) >= power.most:
            raise Refused("too_many_words", power.rule)
        if power.no_more and (ban := power.no_more(game, len(named))):
            raise Refused(*ban)
        if type(word) is not int or not 0 <= word < len(game.players):
            raise Refused("no_such_player")
        if not game.players[word].alive:
            raise Refused("target_is_out")
        if bans is None or power.spares_by_place or word in named:
            bans = power.ruled_out(game, seat, named)
        if word in bans:
            raise Refused(*bans[word])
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
