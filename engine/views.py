"""What the town and each seat know of a game. Views are built up, never stripped down."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.day import VOTE
from engine.events import Event
from engine.legal import is_open, with_move
from engine.links import circle
from engine.mode import Mode
from engine.modes import MODES
from engine.roles import PASS, Power, Supply
from engine.state import SILENCED, Game, Move, Phase, Seat, Side, Words


@dataclass(frozen=True, slots=True)
class TownView:
    mode: str
    phase: Phase
    players: int
    line_up: tuple[str, ...]
    living: tuple[Seat, ...]
    shown: dict[Seat, str]
    # Today's votes in the order of casting.
    votes: dict[Seat, Words]
    silenced: tuple[Seat, ...]
    early_votes: bool


@dataclass(frozen=True, slots=True)
class SeatView:
    town: TownView
    seat: Seat
    alive: bool
    role: str
    side: Side
    known: dict[Seat, str]
    moves: tuple[Words, ...]
    partner_moves: tuple[tuple[Seat, Words], ...]
    supplies: tuple[Event, ...]


def town_view(game: Game) -> TownView:
    mode, living = MODES[game.mode], game.living
    # A silence that showed at night would be known to last, and so give away its cause (R9).
    silenced = game.marked(SILENCED) if game.phase.kind == "day" and not game.winner else []
    return TownView(
        mode=game.mode,
        phase=game.phase,
        players=len(game.players),
        line_up=tuple(sorted(game.dealt_roles, key=list(mode.roles).index)),
        living=living,
        shown={seat: player.shown for seat, player in enumerate(game.players) if player.shown},
        votes={move.seat: move.words for move in game.moves if move.slot == VOTE},
        silenced=tuple(seat for seat in living if seat in silenced),
        early_votes=mode.takes_early_votes(game.phase),
    )


def seat_view(game: Game, seat: Seat) -> SeatView:
    mode, player = MODES[game.mode], game.players[seat]
    card = mode.card(player)
    partners = [other for other in circle(game, seat) if other != seat and player.alive]
    return SeatView(
        town=town_view(game),
        seat=seat,
        alive=player.alive,
        role=card.id,
        side=card.side,
        known=dict(player.known),
        moves=tuple(move.words for move in game.moves if move.seat == seat and player.alive),
        partner_moves=tuple(
            (move.seat, move.words)
            for move in game.moves
            if move.seat in partners and _link_sees(game, mode.powers[move.power])
        ),
        supplies=tuple(
            Event(kind, game.phase, rule, (seat,), {"players": players} if players else {})
            for kind, rule, players in _supplies(game, mode, seat)
        ),
    )


def awaited_voters(game: Game) -> tuple[Seat, ...] | None:
    """The living who can vote and have not; None while saying so would betray a role (G15)."""
    mode = MODES[game.mode]
    if game.phase.kind != "day" or game.winner:
        return ()
    if mode.hides_voters and mode.hides_voters(game):
        return None
    return tuple(s for s in game.living if not game.has(s, SILENCED) and not game.move_in(s, VOTE))


def owes_move(game: Game, seat: Seat) -> bool:
    """Whether he could vote, command, pick or move, and has sent nothing for it."""
    mode = MODES[game.mode]
    sent = {
        mode.powers[move.power].kind
        for move in game.moves
        if move.seat == seat or (mode.powers[move.power].joint and move.seat in circle(game, seat))
    }
    sent.add("table")
    if game.move_in(seat, PASS.slot):
        sent |= {"night", "pick"}
    unsent = (power for power in _open_powers(game, mode, seat) if power.kind not in sent)
    return any(not power.is_moot(game.dealt_roles) for power in unsent)


def pass_is_a_miss(game: Game, seat: Seat) -> bool:
    mode = MODES[game.mode]
    return (
        game.options.absence == "strict"
        and mode.card(game.players[seat]).removed_for_misses is not None
        and not game.is_forgiven(seat, "pick")
        and any(power.kind == "pick" for power in _open_powers(game, mode, seat))
    )


def must_yet_speak(game: Game) -> tuple[Seat, ...]:
    """The living who have yet to speak today; with a night move or not, or it would show."""
    due = game.phase.kind == "day" and MODES[game.mode].speech_is_due(game)
    if not (due and game.options.must_speak) or game.winner:
        return ()
    return tuple(seat for seat in game.living if not game.players[seat].spoke)


def overridden_by(game: Game, seat: Seat, verb: str) -> tuple[Seat, ...]:
    """Partners whose order or move counts now, and may not once he has sent that verb."""
    mode = MODES[game.mode]

    def counting(moves: list[Move]) -> list[Move]:
        joint = [move for move in moves if mode.powers[move.power].joint]
        return [*mode.counting_orders(game, moves), *joint]

    now = [m for m in counting(game.moves) if m.seat != seat and m.seat in circle(game, seat)]
    losers: set[Seat] = set()
    for power in _open_powers(game, mode, seat):
        if now and power.words[0] == verb:
            aims = [(other,) for other in power.nameable(game, seat)] if power.most else [()]
            for targets in aims:
                move = Move(seat, power.name, power.slot, (*power.words, *targets), targets)
                then = counting(with_move(game, mode, move))
                losers.update(move.seat for move in now if move not in then)
    return tuple(sorted(losers))


def _open_powers(game: Game, mode: Mode, seat: Seat) -> Iterator[Power]:
    if game.can_move(seat):
        for powers in mode.kit(game.players[seat], game.phase.kind).values():
            yield from (power for power in powers if is_open(game, mode, seat, power))


def _link_sees(game: Game, power: Power) -> bool:
    return power.seen_by_link or (power is PASS and game.phase.kind == "night")


def _supplies(game: Game, mode: Mode, seat: Seat) -> Iterator[Supply]:
    player = game.players[seat]
    if not player.alive or game.winner:
        return
    card = mode.card(player)
    for power in card.powers:
        if power.once:
            state = "used" if game.used(power.name) else "unused"
            yield Supply(f"{power.name}_{state}", power.rule)
        if power.times_each:
            spent = tuple(s for s in game.living if game.used(power.name, s) >= power.times_each)
            if spent:
                yield Supply(f"{power.name}_exhausted", power.rule, spent)
    for supplies in (card.supplies, mode.supplies):
        if supplies:
            yield from supplies(game, seat)
