"""What talk is worth, and whether computers can be led: `python -m benchmarks.talk`.

Every experiment plays the same deals, so a difference is taken game by game.
"""

import time
from collections.abc import Callable, Collection, Sequence
from functools import partial
from math import sqrt
from random import Random
from statistics import NormalDist, fmean, stdev
from typing import Annotated, Any

import typer

import engine
from bot.statistics.simulation import trials
from bot.statistics.simulation.results import CONFIDENCE, wilson_interval
from engine import MODES, Event, Seat, Statement, VerbKind, computer

SIZES = (9, 13)
LARGEST = 30


class Leader(computer.Match):
    """One seat opens each day by casting a vote at random, and says nothing."""

    leader: Seat = -1
    target: Seat = -1

    def play_step(self) -> None:
        game = self.game
        if game.phase.kind == "day" and game.step is None and self.leader in game.living:
            spared = game.living_of("mafia") if game.players[self.leader].side == "mafia" else ()
            others = [seat for seat in game.living if seat != self.leader and seat not in spared]
            self.target = self.target if self.target in others else self.chance.choice(others)
            self.open_day()
            if "vote" in engine.choices(game, self.leader).next:
                self.move(self.leader, ("vote", self.target))
        super().play_step()

    def open_day(self) -> None:
        """What he says before he votes."""

    def speak(self, seat: Seat) -> bool:
        return seat != self.leader and super().speak(seat)

    def turn(self, seat: Seat, kinds: Collection[VerbKind]) -> None:
        if seat != self.leader or "vote" not in kinds or self.game.step:
            super().turn(seat, kinds)


class Impostor(Leader):
    """He opens each day by claiming the town's best role and accusing, and then votes."""

    def open_day(self) -> None:
        tactics = MODES[self.game.mode].tactics
        said = [Statement("claim", term=tactics.investigator), Statement("accuse", (self.target,))]
        if "mafia" in tactics.findings:
            said.append(Statement("report", (self.target,), "mafia"))
        if self.leader not in engine.town_view(self.game).muted:
            self.say(self.leader, *said)


def winner(trial: trials.Trial, kind: type[computer.Match], number: int) -> str:
    game, dealt = trial.deal(number)
    match = kind(game, dealt, trial.strategies, Random(game.seed))
    if isinstance(match, Leader):
        match.leader = Random(number).choice(game.living_of("mafia"))
    return match.play_out()


def first_vote_is_followed(trial: trials.Trial, number: int) -> bool:
    game, dealt = trial.deal(number)
    match = Leader(game, dealt, {}, Random(game.seed))
    while game.phase.kind == "night" and not game.winner:
        match.play_step()
    silenced = engine.town_view(game).silenced
    match.leader = Random(number).choice([seat for seat in game.living if seat not in silenced])
    while game.phase.kind == "day" and not game.winner:
        match.play_step()
    departure = game.players[match.target].departure
    return departure is not None and departure.cause == "executed"


def true_reports(trial: trials.Trial, number: int) -> tuple[str, list[bool]]:
    """The winner of a game among computers, and what came of each uncontested true report.

    That is each day on which the true investigator reports a member of the mafia and nobody else
    alive claims his role, and whether that member is executed.
    """
    game, dealt = trial.deal(number)
    match = computer.Match(game, dealt, {}, Random(game.seed))
    role, history = MODES[game.mode].tactics.investigator, match.memories["computer"].history
    executed = []
    while not game.winner:
        phase, holder, living = game.phase, game.holder(role), game.living
        while game.phase == phase and not game.winner:
            match.play_step()
        said = history.said.get(phase.number, []) if phase.kind == "day" else []
        named = [s.targets[0] for who, s in said if (who, s.term) == (holder, "mafia")]
        members = [game.players[seat] for seat in named if game.players[seat].side == "mafia"]
        rivals = {t.speaker for t in history.testimony if t.statement.term == role} - {holder}
        if members and rivals.isdisjoint(living):
            executed.append(any(p.departure and p.departure.cause == "executed" for p in members))
    return game.winner, executed


def main(
    only_mode: Annotated[str, typer.Argument()] = "",
    games: Annotated[int, typer.Option(min=2)] = 1000,
    seed: int = 0,
    jobs: Annotated[int | None, typer.Option(min=1, help="Else one a core.")] = None,
) -> None:
    print(
        "| mode | seats | first vote followed | votes first | claims and accuses"
        " | true report followed | town talks | mafia talk |\n" + "|---" * 8 + "|"
    )
    modes = [mode for mode in MODES.values() if only_mode in ("", mode.id)]
    with trials.workers(jobs) as pool:
        each = partial(pool.map if pool else _map, iterable=range(games))
        for mode in modes:
            for players in SIZES:
                roles = engine.line_up(mode.id, players, mode.make_options())
                cells = _experiments(partial(trials.Trial, mode.id, roles, seed=seed), each)
                print("|", " | ".join((mode.id, str(players), *cells)), "|", flush=True)
    for mode in modes:
        print(f"{mode.id}: a decision at {LARGEST} seats takes {_decision_ms(mode.id):.2f} ms")


def _experiments(trial: Callable[..., trials.Trial], each: Callable[..., list[Any]]) -> list[str]:
    usual, reports = zip(*each(partial(true_reports, trial())), strict=True)
    silent = each(partial(winner, trial({"town": "silent", "mafia": "silent"}), computer.Match))
    town_talks = each(partial(winner, trial({"mafia": "silent"}), computer.Match))
    return [
        _share(each(partial(first_vote_is_followed, trial()))),
        _gain("mafia", usual, each(partial(winner, trial(), Leader))),
        _gain("mafia", usual, each(partial(winner, trial(), Impostor))),
        _share([executed for days in reports for executed in days]),
        _gain("town", silent, town_talks),
        _gain("mafia", town_talks, usual),
    ]


def _map(func: Callable[[int], object], iterable: range) -> list[object]:
    return list(map(func, iterable))


def _share(outcomes: Sequence[bool]) -> str:
    if not outcomes:
        return ""
    low, high = wilson_interval(sum(outcomes), len(outcomes))
    return f"{fmean(outcomes):.0%} ({100 * low:.0f}–{100 * high:.0f})"


def _gain(side: str, before: Sequence[str], after: Sequence[str]) -> str:
    """In points, with the rate from which it starts."""
    gains = [(new == side) - (old == side) for old, new in zip(before, after, strict=True)]
    margin = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * stdev(gains) / sqrt(len(gains))
    start = before.count(side) / len(before)
    return f"{100 * fmean(gains):+.1f} ± {100 * margin:.1f} on {start:.0%}"


def _decision_ms(mode: str) -> float:
    """The mean processor time of a turn as at a table: from the bare events, with its reason."""
    kinds: tuple[VerbKind, ...] = ("pick", "vote", "command", "night", "choice")
    times = []
    for seed in map(str, range(10)):
        game, events = engine.deal(mode, LARGEST, MODES[mode].make_options(), seed)
        seating = computer.Seating(seed)
        while not game.winner:
            for seat in game.living:
                events += _speak(game, seat, events, seating)
                started = time.process_time()
                memory = computer.Memory(events)
                moves = computer.decide(game, seat, kinds, memory, seating)
                for words in moves:
                    if engine.verb(game, seat, str(words[0])).kind == "vote":
                        computer.reason_for(game, seat, words, memory, seating)
                times += [time.process_time() - started] * bool(moves)
                events += [event for words in moves for event in engine.play(game, seat, words)]
            events += engine.end_step(game)
    return 1000 * fmean(times)


def _speak(
    game: engine.Game, seat: Seat, events: list[Event], seating: computer.Seating
) -> list[Event]:
    speech = computer.speech(game, seat, computer.Memory(events), seating)
    return [
        e for said in (speech.statements if speech else ()) for e in engine.say(game, seat, said)
    ]


if __name__ == "__main__":
    typer.run(main)
