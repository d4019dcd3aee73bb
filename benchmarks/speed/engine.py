"""The engine alone: whole 13-player games of random legal moves, against an earlier commit's."""

import os
import subprocess
import sys
from pathlib import Path
from shutil import unpack_archive, which
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.rig.findings import Finding, at_least
from engine import MODES

ROOT = Path(__file__).parents[2]
BASELINE, BASELINE_MODES = "3b3914e", ("classic", "ranked")
GAMES, RUNS = 200, 5


async def measure() -> list[Finding]:
    with TemporaryDirectory() as scratch:
        baseline = _check_out_baseline(Path(scratch))
        return [_finding(mode, baseline) for mode in MODES]


def _finding(mode: str, baseline: Path | None) -> Finding:
    rates, ratios, moves = [], [], 0.0
    # In turns, so that a machine that gets busier slows both alike.
    for seed in range(RUNS):
        rate, moves = _run(ROOT, mode, seed)
        rates.append(rate)
        if baseline and mode in BASELINE_MODES:
            ratios.append(rate / _run(baseline, mode, seed)[0])
    what = f"The engine alone, {mode}"
    speed = f"{median(rates):.0f} games/s of {moves:.0f} moves"
    if ratios:
        return at_least(f"{what}, against {BASELINE}", median(ratios), 2, "times", speed)
    if mode in BASELINE_MODES:
        speed += f" (not compared: git, or the commit {BASELINE}, is missing)"
    return Finding(what, "", speed)


def _check_out_baseline(folder: Path) -> Path | None:
    archive = folder / "engine.zip"
    command = ["git", "-C", str(ROOT), "archive", f"--output={archive}", BASELINE, "engine"]
    if not which("git") or subprocess.run(command, capture_output=True).returncode:
        return None
    unpack_archive(archive, folder)
    return folder


def _run(root: Path, mode: str, seed: int) -> tuple[float, float]:
    """Games a second and moves a game, with the `engine` in that folder."""
    script = Path(__file__).with_name("random_games.py")
    # -P: this file, beside the script, is also called `engine`.
    command = [sys.executable, "-P", str(script), mode, str(GAMES), str(seed)]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(root)})
    rate, moves = map(float, printed.split())
    return rate, moves
