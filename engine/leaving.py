"""Leaving in mid-phase, alone (G16) or with the whole mafia (G12), and the moves that it undoes."""

from collections.abc import Sequence

from engine.events import Refused
from engine.legal import validate, with_move
from engine.links import circle
from engine.mode import Mode
from engine.roles import SURRENDER
from engine.scene import Scene
from engine.state import Move, Seat


def leave(scene: Scene, mode: Mode, seat: Seat) -> None:
    scene.remove(seat, "left", "left", "G16")
    if not _go_on_without(scene, mode, (seat,)):
        concede_if_agreed(scene, mode)


def concede_if_agreed(scene: Scene, mode: Mode) -> None:
    game = scene.game
    mafia = game.living_of("mafia")
    if mafia and all(game.move_in(seat, SURRENDER.slot) for seat in mafia):
        scene.announce("mafia_concede", "G12")
        for seat in mafia:
            scene.remove(seat, "surrendered", "surrendered", "G12", shown=True)
        _go_on_without(scene, mode, mafia)


def _go_on_without(scene: Scene, mode: Mode, gone: Sequence[Seat]) -> bool:
    """G16, after a departure in mid-phase. Says whether the game is over."""
    game = scene.game
    standing, game.moves = game.moves, []
    for move in standing:
        if any(target in gone for target in move.targets):
            _drop(scene, mode, move, "G16")
        elif move.seat not in gone or mode.powers[move.power].kind == "pick":
            game.moves.append(move)
    roles = [player.role for player in game.players]
    mode.after_departures(scene)
    changed = [seat for seat in game.living if game.players[seat].role != roles[seat]]
    for seat in changed:
        _review_night_moves(scene, mode, circle(game, seat))
    game.winner = mode.winner(game)
    return game.winner is not None


def _review_night_moves(scene: Scene, mode: Mode, seats: Sequence[Seat]) -> None:
    """After a promotion, what those players sent stands only if they could send it now."""
    game = scene.game
    standing, game.moves = game.moves, []
    for move in standing:
        if move.seat not in seats or mode.powers[move.power].kind != "night":
            game.moves.append(move)
            continue
        try:
            game.moves = with_move(game, mode, validate(game, mode, move.seat, move.words)[1])
        except Refused:
            _drop(scene, mode, move, mode.cites["promotion"])


def _drop(scene: Scene, mode: Mode, move: Move, rule: str) -> None:
    player = scene.game.players[move.seat]
    if player.alive:
        kind = mode.powers[move.power].kind
        scene.game.forgive(move.seat, kind)
        scene.tell(move.seat, "move_dropped", rule, move.words, role=mode.card(player).id)
