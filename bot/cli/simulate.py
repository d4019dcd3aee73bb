"""`mafia-bot simulate`"""

import json
import time
from collections import Counter
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.arguments import Mode

if TYPE_CHECKING:
    from bot.statistics.simulation.results import Results
    from bot.statistics.simulation.trials import Trial
    from engine import Winner


class Strategy(StrEnum):
    random = "random"
    computer = "computer"


class MafiaShare(StrEnum):
    third = "third"
    quarter = "quarter"


_ROLES_HELP = (
    "Switch roles of the usual line-up (+ROLE,-ROLE), or list your own (ROLE,ROLE=2);"
    " the mode's plain role fills the other seats."
)


def simulate(
    mode: Mode,
    players: Annotated[int | None, typer.Option(help="13, or as many as --roles lists.")] = None,
    games: Annotated[int, typer.Option(min=1)] = 1000,
    strategy: Annotated[Strategy, typer.Option(help="How everybody plays.")] = Strategy.computer,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    roles: Annotated[str, typer.Option(help=_ROLES_HELP, show_default=False)] = "",
    mafia: Annotated[MafiaShare | None, typer.Option(help="Their share, if not the usual.")] = None,
    jobs: Annotated[int | None, typer.Option(min=1, max=256, help="Else one a core.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play games without people, and print each side's win rate."""
    from bot.statistics.simulation.trials import Trial
    from engine import MODES

    line_up = _line_up(mode, players, roles, mafia)
    trial = Trial(mode, line_up, dict.fromkeys(MODES[mode].sides, strategy.value), seed)
    started = time.perf_counter()
    results = _run(trial, games, jobs)
    speed = games / (time.perf_counter() - started)
    (_print_json if as_json else _print_table)(trial, results, speed)


def _line_up(
    mode: str, players: int | None, roles: str, mafia: MafiaShare | None
) -> tuple[str, ...]:
    import locales
    from bot.statistics.simulation.line_up import BadRoles, parse_line_up
    from bot.views.narrator import Narrator
    from engine import MODES, Refused

    if mafia == MafiaShare.quarter and "mafia" not in MODES[mode].option_names:
        raise typer.BadParameter(f"{mode} has no such option", param_hint="--mafia")
    try:
        options = MODES[mode].make_options({"mafia": mafia.value} if mafia else {})
        return parse_line_up(mode, players, roles, options)
    except BadRoles as fault:
        raise typer.BadParameter(str(fault), param_hint="--roles") from None
    except Refused as refused:
        reason = Narrator(locales.language("en"), mode, ()).refusal(refused)
        raise typer.BadParameter(locales.plain(reason)) from None


def _run(trial: "Trial", games: int, jobs: int | None) -> "Results":
    from rich.console import Console
    from rich.progress import Progress

    from bot.statistics.simulation import trials

    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)
    # The workers are forked before the bar starts its thread.
    with trials.workers(jobs) as pool, bar:
        task = bar.add_task("Playing", total=games)
        return trials.run(trial, games, pool, lambda count: bar.advance(task, count))


def _print_json(trial: "Trial", results: "Results", speed: float) -> None:
    sides = _outcomes(trial)
    shortest, longest = results.shortest_and_longest
    report = {
        "mode": trial.mode,
        "players": len(trial.roles),
        "roles": Counter(trial.roles),
        "strategy": trial.strategies["town"],
        "seed": trial.seed,
        "games": results.games,
        "wins": {side: results.wins(side) for side in sides},
        "intervals": {side: [round(end, 4) for end in results.interval(side)] for side in sides},
        "rounds": {"mean": round(results.mean_rounds, 2), "min": shortest, "max": longest},
        "games_per_second": round(speed, 1),
    }
    print(json.dumps(report))


def _print_table(trial: "Trial", results: "Results", speed: float) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    figures = (Column(name, justify="right") for name in ("wins", "rate", "95% interval"))
    table = Table("side", *figures, box=box.SIMPLE_HEAD)
    for side in _contenders(trial, results):
        low, high = results.interval(side)
        table.add_row(
            side, str(results.wins(side)), f"{results.rate(side):.1%}", f"{low:.1%} – {high:.1%}"
        )
    roles = (role if n == 1 else f"{role} ×{n}" for role, n in Counter(trial.roles).items())
    shortest, longest = results.shortest_and_longest
    console = Console(highlight=False)
    console.print(f"{trial.mode}, {len(trial.roles)} {trial.strategies['town']} players")
    console.print(", ".join(roles), table)
    console.print(f"Rounds a game: {results.mean_rounds:.1f}, from {shortest} to {longest}")
    console.print(f"Games: {results.games}, at {speed:.0f} games a second (seed {trial.seed})")


def _outcomes(trial: "Trial") -> list["Winner"]:
    from engine import DRAW, MODES

    return [*MODES[trial.mode].sides, DRAW]


def _contenders(trial: "Trial", results: "Results") -> list["Winner"]:
    from engine import MODES

    present = {MODES[trial.mode].roles[role].wins_with for role in trial.roles}
    return [side for side in _outcomes(trial) if side in present or results.wins(side)]
