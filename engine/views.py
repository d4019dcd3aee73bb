"""What the town and each seat know of a game. Views are built up, never stripped down."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.events import Event
from engine.legal import is_open, with_move
from engine.links import circle, sees_passes
from engine.mode import Mode
from engine.modes import MODES
from engine.roles import PASS, Power, Supply
from engine.state import BALLOT, MUTED, SILENCED, Game, Move, Phase, Seat, Side, Words, current_step


class Offer(NamedTuple):
    """A public move that the step in play takes.

    Attributes:
        verb: its first word.
        names_player: whether a seat follows the verb.
    """

    verb: str
    names_player: bool


@dataclass(frozen=True, slots=True)
class TownView:
    """What everybody knows of a game.

    Attributes:
        mode: the id of its mode.
        phase: the phase in play.
        players: how many seats it has.
        line_up: the roles that were dealt, in rulebook order.
        living: the seats that are still in the game.
        shown: the roles that the town has been shown, by seat.
        votes: the votes of the step in play, by voter, in the order of casting.
        silenced: the living who have no vote today.
        early_votes: whether a vote may be marked `early` today.
        step: the id of the step in play.
        subject: the seat that the step is about, such as the accused.
        offers: the step's public moves.
        voters: who may vote in the step, as far as the town knows.
        roles_alive: the roles still in the game, in rulebook order; None if that is a secret.
        muted: the living who may not write in the group today.
    """

    mode: str
    phase: Phase
    players: int
    line_up: tuple[str, ...]
    living: tuple[Seat, ...]
    shown: dict[Seat, str]
    votes: dict[Seat, Words]
    silenced: tuple[Seat, ...]
    early_votes: bool
    step: str = BALLOT
    subject: Seat | None = None
    offers: tuple[Offer, ...] = ()
    voters: tuple[Seat, ...] = ()
    roles_alive: tuple[str, ...] | None = None
    muted: tuple[Seat, ...] = ()


@dataclass(frozen=True, slots=True)
class SeatView:
    """What one seat knows of a game.

    Attributes:
        town: what everybody knows.
        seat: whose view it is.
        alive: whether he is still in the game.
        role: the role that his card names.
        side: the side of that role.
        known: the roles that he was told in private, by seat.
        moves: his own standing moves.
        partner_moves: the standing moves of his link that he may see, each with its sender.
        supplies: what he has left of his limited powers, and what else holds for him, as events.
    """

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
    """What everybody knows of the game now."""
    mode, living = MODES[game.mode], game.living
    # A silence that showed at night would be known to last, and so give away its cause (R9).
    silenced = game.marked(SILENCED) if game.phase.kind == "day" and not game.winner else []
    offers = tuple(Offer(p.words[0], p.most > 0) for p in mode.votes_in(game.phase.kind, game.step))
    return TownView(
        mode=game.mode,
        phase=game.phase,
        players=len(game.players),
        line_up=tuple(sorted(game.dealt_roles, key=mode.role_order.__getitem__)),
        living=living,
        shown={seat: player.shown for seat, player in enumerate(game.players) if player.shown},
        votes=_votes(game, mode),
        silenced=tuple(seat for seat in living if seat in silenced),
        early_votes=mode.takes_early_votes(game.phase),
        step=current_step(game),
        subject=game.subject if game.step else None,
        offers=offers,
        voters=_voters(game) if offers else (),
        roles_alive=_roles_alive(game, mode) if mode.shows_roles_alive else None,
        muted=tuple(seat for seat in living if seat in silenced and game.has(seat, MUTED)),
    )


def seat_view(game: Game, seat: Seat) -> SeatView:
    """What that seat knows of the game now."""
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
            if move.seat in partners and _link_sees(game, seat, mode.powers[move.power])
        ),
        supplies=tuple(
            Event(kind, game.phase, rule, (seat,), {"players": players} if players else {})
            for kind, rule, players in _supplies(game, mode, seat)
        ),
    )


def awaited_voters(game: Game) -> tuple[Seat, ...] | None:
    """The living who can vote and have not; None while saying so would betray a role (G15)."""
    mode = MODES[game.mode]
    if game.winner or not mode.votes_in(game.phase.kind, game.step):
        return ()
    if mode.hides_voters and mode.hides_voters(game):
        return None
    votes = _votes(game, mode)
    return tuple(seat for seat in _voters(game) if seat not in votes)


def step_movers(game: Game) -> tuple[Seat, ...]:
    """All who can move in the step in play, or have. It gives roles away, so never show it."""
    mode = MODES[game.mode]
    moved = {move.seat for move in game.moves if mode.powers[move.power].kind != "table"}
    return tuple(
        seat
        for seat in game.living
        if game.can_move(seat) and (seat in moved or any(_useful_powers(game, mode, seat)))
    )


def awaited(game: Game) -> tuple[Seat, ...]:
    """Those of the `step_movers` who have sent neither a move nor a pass. As secret as they."""
    return tuple(
        seat
        for seat in step_movers(game)
        if not game.move_in(seat, PASS.slot) and owes_move(game, seat)
    )


def winners(game: Game) -> tuple[Seat, ...]:
    """All who have won, by their last role and however they left; nobody until the game is over."""
    roles = MODES[game.mode].roles
    held = [roles[player.role] for player in game.players] if game.winner else []
    return tuple(
        seat
        for seat, role in enumerate(held)
        if role.wins_with == game.winner or (role.own_win and role.own_win(game, seat))
    )


def owes_move(game: Game, seat: Seat) -> bool:
    """Whether he could vote, command, pick, choose or move, and has sent nothing for it."""
    mode = MODES[game.mode]
    sent = {
        mode.powers[move.power].kind
        for move in game.moves
        if move.seat == seat or (mode.powers[move.power].joint and move.seat in circle(game, seat))
    }
    if game.move_in(seat, PASS.slot):
        sent |= {"night", "pick", "choice"}
    return any(power.kind not in sent for power in _useful_powers(game, mode, seat))


def pass_is_a_miss(game: Game, seat: Seat) -> bool:
    """Whether a `pass` now would count against him as a missed pick (C15)."""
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


def outranked_orders(game: Game, seat: Seat) -> tuple[tuple[Seat, Words], ...]:
    """Of the standing orders that this seat sees, those that do not count, by sender."""
    mode, view = MODES[game.mode], seat_view(game, seat)
    shown = {*view.partner_moves, *((seat, words) for words in view.moves)}
    seen = [move for move in game.moves if (move.seat, move.words) in shown]
    counting = [move.words for move in mode.counting_orders(game, seen)]
    orders = (move for move in seen if mode.counting_orders(game, [move]))
    return tuple((order.seat, order.words) for order in orders if order.words not in counting)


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
        for powers in mode.kit(game.players[seat], game.phase.kind, game.step).values():
            yield from (power for power in powers if is_open(game, mode, seat, power))


def _useful_powers(game: Game, mode: Mode, seat: Seat) -> Iterator[Power]:
    """His open powers that a player is asked for."""
    for power in _open_powers(game, mode, seat):
        if power.kind != "table" and not power.is_moot(game.dealt_roles):
            yield power


def _votes(game: Game, mode: Mode) -> dict[Seat, Words]:
    return {move.seat: move.words for move in game.moves if mode.powers[move.power].kind == "vote"}


def _voters(game: Game) -> tuple[Seat, ...]:
    return tuple(s for s in game.living if s != game.subject and not game.has(s, SILENCED))


def _roles_alive(game: Game, mode: Mode) -> tuple[str, ...]:
    roles = (game.players[seat].role for seat in game.living)
    return tuple(sorted(roles, key=mode.role_order.__getitem__))


def _link_sees(game: Game, seat: Seat, power: Power) -> bool:
    return power.seen_by_link or (power is PASS and sees_passes(game, seat))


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
