"""The commands that change a game. Each checks first, and only then changes anything."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from engine.events import MOVED, REFEREE, TOWN, Audience, Event, Refused
from engine.leaving import concede_if_agreed, leave
from engine.legal import validate, with_move
from engine.links import circle, sees_passes
from engine.mode import Mode
from engine.modes import MODES
from engine.referee import hand_over, hold_seat
from engine.resolver import resolve_ballot, resolve_night
from engine.roles import LEAVE, PASS, SPEAK, SURRENDER, Power
from engine.rulings import EXCUSE, REPLACE
from engine.scene import Scene
from engine.speaking import say, statement_from
from engine.state import Game, Move, Phase, Seat, Words, current_step
from engine.statements import SAY

__all__ = [
    "EXCUSE",
    "REPLACE",
    "coming_night",
    "end_phase",
    "end_step",
    "hand_over",
    "open_phase",
    "play",
    "waive_speaking",
]


def play(game: Game, seat: Seat, words: Words, keep: Collection[str] = ()) -> list[Event]:
    """Make a move and return its events, or raise `Refused` and change nothing.

    `keep` names the verbs that are past their deadline and outlast a pass.
    The `words` of a `Statement` are taken too.
    """
    if words and words[0] == SAY:
        return say(game, seat, statement_from(words))
    mode = MODES[game.mode]
    power, move = validate(game, mode, seat, tuple(words))
    player = game.players[seat]
    audience: Audience = TOWN
    terms: dict[str, tuple[str, ...]] = {}
    if power.kind != "vote":
        audience = _private_audience(game, seat, power)
        terms["role"] = (mode.card(player).id,)
    if game.step:
        terms["step"] = (game.step,)
    events = [
        Event(MOVED, game.phase, power.rule, audience, {"player": (seat,)}, terms, {}, move.words)
    ]
    if power.kind == "table":
        events += _table_move(game, mode, move, keep, terms)
    elif player.acted or power.joint:
        game.moves = with_move(game, mode, move)
        player.acted = True
    else:
        # His first move of the phase has none to replace.
        game.moves.append(move)
        player.acted = True
    if is_over := mode.steps_by_id[current_step(game)].is_over:
        game.closed = not game.winner and is_over(game)
    return events


def _table_move(
    game: Game, mode: Mode, move: Move, keep: Collection[str], terms: dict[str, tuple[str, ...]]
) -> list[Event]:
    """Make a move that may be sent at any time. A pass notes in `terms` what has outlasted it."""
    scene, seat, power = Scene(game, mode), move.seat, mode.powers[move.power]
    player = game.players[seat]
    if power is SPEAK:
        player.spoke = player.spoke or game.phase.kind == "day"
    elif power is LEAVE:
        leave(scene, mode, seat)
    else:
        kept = [m for m in game.moves if m.seat == seat and m.words[0] in keep]
        game.moves = with_move(game, mode, move)
        player.acted = True
        if power is SURRENDER:
            concede_if_agreed(scene, mode)
        elif kept := [m for m in kept if m not in game.moves]:
            game.moves += kept
            terms["kept"] = tuple(str(m.words[0]) for m in kept)
    return scene.events


def end_step(
    game: Game, rolls: Mapping[str, bool] | None = None, *, excused: Collection[Seat] = ()
) -> list[Event]:
    """Work out the step in play, and open the next one that takes place.

    After a phase's last step that is the next phase's first, unless the game is over. `rolls`
    fixes chances by name. `excused` are the seats that wait for a replacement, and so answer for
    nothing in this phase (G17).
    """
    if game.winner:
        raise Refused("game_over")
    mode = MODES[game.mode]
    scene = Scene(game, mode, rolls)
    for seat in game.living if excused else ():
        if seat in excused:
            scene.events += hold_seat(game, seat)
    _resolve(scene, mode)
    if not _open_next_step(game, mode):
        _end_phase(scene, mode)
    return scene.events


def end_phase(
    game: Game, rolls: Mapping[str, bool] | None = None, *, excused: Collection[Seat] = ()
) -> list[Event]:
    """Close the step in play and all that follow it in this phase, as `end_step` does."""
    events = end_step(game, rolls, excused=excused)
    while game.step:
        events += end_step(game, rolls)
    return events


def waive_speaking(game: Game) -> None:
    """Switch `must_speak` off for the rest of the game."""
    if game.options.must_speak:
        game.options = replace(game.options, must_speak=False)
        game.speaking_waived = game.phase


def coming_night(game: Game) -> Game:
    """A copy as if dusk fell now, with nobody leaving and everybody having spoken."""
    night = game.copy()
    if night.phase.kind == "day" and not night.winner:
        for player in night.players:
            player.spoke = True
        _close_phase(night)
        night.turn += 1
        open_phase(night, MODES[game.mode].phase_after(game.phase))
    return night


def open_phase(game: Game, phase: Phase) -> None:
    game.phase = phase
    game.opening = {seat: game.players[seat].role for seat in game.living}
    for player in game.players:
        player.acted = False
        if phase.kind == "day":
            player.spoke = False


def _resolve(scene: Scene, mode: Mode) -> None:
    game = scene.game
    if resolve := mode.step_in_play(game).resolve:
        resolve(scene)
    elif game.step is None:
        (resolve_night if game.phase.kind == "night" else resolve_ballot)(scene, mode)


def _open_next_step(game: Game, mode: Mode) -> bool:
    """Says whether the phase has another step that takes place."""
    steps = mode.steps[game.phase.kind]
    done = [step.id for step in steps].index(current_step(game))
    for step in steps[done + 1 :]:
        if step.takes_place is None or step.takes_place(game):
            game.step, game.closed = step.id, False
            # The steps are one phase, so a surrender holds through them (G12).
            game.moves = [move for move in game.moves if move.slot == SURRENDER.slot]
            return True
    return False


def _end_phase(scene: Scene, mode: Mode) -> None:
    game = scene.game
    if mode.after_steps:
        mode.after_steps(scene)
    _close_phase(game)
    mode.after_departures(scene)
    game.winner = mode.winner(game)
    if not game.winner:
        game.turn += 1
        open_phase(game, mode.phase_after(game.phase))


def _close_phase(game: Game) -> None:
    game.moves = []
    game.closed = False
    game.step = game.subject = None
    game.statuses = [status for status in game.statuses if status.until > game.turn]


def _private_audience(game: Game, seat: Seat, power: Power) -> Audience:
    if power is LEAVE:
        return REFEREE
    withdraws = power is PASS and (
        sees_passes(game, seat) or game.move_in(seat, SURRENDER.slot) is not None
    )
    if power.seen_by_link or withdraws:
        return circle(game, seat)
    return (seat,)
