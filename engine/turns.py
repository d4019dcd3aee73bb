"""The commands that change a game. Each checks first, and only then changes anything."""

from collections.abc import Collection, Mapping
from copy import deepcopy
from dataclasses import replace

from engine.day import Day
from engine.events import MOVED, REFEREE, TOWN, Audience, Event, Refused
from engine.leaving import concede_if_agreed, leave
from engine.legal import check_can_move, validate, with_move
from engine.links import circle
from engine.modes import MODES
from engine.night import Night
from engine.roles import EARLY, LEAVE, PASS, SPEAK, SURRENDER, Power
from engine.scene import Scene
from engine.state import IDLE, WARNED, Game, Phase, Seat, Words
from engine.victory import check_end

# What the host does, as a record writes it down. No player can send these.
EXCUSE = "excuse"
REPLACE = "replace"


def play(game: Game, seat: Seat, words: Words, keep: Collection[str] = ()) -> list[Event]:
    """Make a move. `keep` names the verbs that are past their deadline and outlast a pass."""
    mode = MODES[game.mode]
    power, move = validate(game, mode, seat, tuple(words))
    player = game.players[seat]
    scene = Scene(game, mode)
    terms: dict[str, tuple[str, ...]] = {}
    if power.kind != "vote":
        terms["role"] = (mode.card(player).id,)
    audience = _audience(game, seat, power)
    scene.events.append(
        Event(MOVED, game.phase, power.rule, audience, {"player": (seat,)}, terms, {}, move.words)
    )
    if power is SPEAK:
        player.spoke = player.spoke or game.phase.kind == "day"
    elif power is LEAVE:
        leave(scene, seat)
    elif power is SURRENDER:
        game.moves = with_move(game, mode, move)
        player.acted = True
        concede_if_agreed(scene)
    else:
        kept = [m for m in game.moves if m.seat == seat and m.words[0] in keep] if keep else []
        game.moves = with_move(game, mode, move)
        if power is PASS and (kept := [m for m in kept if m not in game.moves]):
            game.moves += kept
            terms["kept"] = tuple(str(m.words[0]) for m in kept)
        player.acted = True
        if move.words[-1] == EARLY:
            early = sum(standing.words[-1] == EARLY for standing in game.moves)
            game.closed = 2 * early > game.headcount
    return scene.events


def end_phase(
    game: Game, rolls: Mapping[str, bool] | None = None, *, excused: Collection[Seat] = ()
) -> list[Event]:
    """Work out the phase and, unless that ends the game, open the next."""
    if game.winner:
        raise Refused("game_over")
    mode = MODES[game.mode]
    scene = Scene(game, mode)
    excused = [seat for seat in game.living if seat in excused] if excused else ()
    for seat in excused:
        scene.tell(REFEREE, MOVED, "G17", (EXCUSE,), player=seat)
    if game.phase.kind == "night":
        scene.events += Night(game, mode, rolls or {}, excused).resolve()
    else:
        scene.events += Day(game, mode, excused).resolve()
    _close_phase(game)
    mode.after_departures(scene)
    if not check_end(game):
        game.turn += 1
        open_phase(game, mode.phase_after(game.phase))
    return scene.events


def hand_over(game: Game, seat: Seat) -> list[Event]:
    """G17: a replacement takes the seat, and answers for nothing that came before."""
    check_can_move(game, seat)
    mode = MODES[game.mode]
    player = game.players[seat]
    player.misses = 0
    player.spoke = True
    game.unmark(seat, WARNED)
    game.unmark(seat, IDLE)
    # He may have come too late for today's pick or tonight's move.
    game.forgive(seat, "pick")
    game.forgive(seat, "night")
    scene = Scene(game, mode)
    scene.tell(REFEREE, MOVED, "G17", (REPLACE,), player=seat)
    return scene.events


def waive_speaking(game: Game) -> None:
    """Switch `must_speak` off for the rest of the game."""
    if game.options.must_speak:
        game.options = replace(game.options, must_speak=False)
        game.speaking_waived = game.phase


def coming_night(game: Game) -> Game:
    """A copy as if dusk fell now, with nobody leaving and everybody having spoken."""
    night = deepcopy(game)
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


def _close_phase(game: Game) -> None:
    game.moves = []
    game.closed = False
    game.statuses = [status for status in game.statuses if status.until > game.turn]


def _audience(game: Game, seat: Seat, power: Power) -> Audience:
    if power.kind == "vote":
        return TOWN
    if power is LEAVE:
        return REFEREE
    withdraws = power is PASS and (
        game.phase.kind == "night" or game.move_in(seat, SURRENDER.slot) is not None
    )
    if power.seen_by_link or withdraws:
        return circle(game, seat)
    return (seat,)
