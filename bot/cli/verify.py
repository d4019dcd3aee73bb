"""`mafia-bot verify`"""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.terminal import fail, printable

if TYPE_CHECKING:
    from engine.records import Record
    from engine.verification import Verified


def verify(
    file: Annotated[Path, typer.Argument(help="A game's record.", readable=False)],
    shown_hash: Annotated[
        str | None, typer.Option("--hash", help="The hash in the game's start message.")
    ] = None,
) -> None:
    """Check that a game's roles, Bonus and chances follow from its seed.

    Exits with 1 if something does not, and with 2 if the file is no record.
    """
    from bot.cli.record_files import read_record
    from engine import records, verification

    if shown_hash is not None:
        shown_hash = "".join(shown_hash.lower().split())
        if not re.fullmatch(rf"[0-9a-f]{{{verification.HASH_DIGITS},64}}", shown_hash):
            expected = f"copy all {verification.HASH_DIGITS} hex digits from the start message"
            raise typer.BadParameter(expected, param_hint="--hash")
    try:
        record = read_record(file)
        verified = verification.verify(record, shown_hash)
    except records.NotARecord as fault:
        fail(f"{file}: {fault}", 2)
    except verification.Mismatch as mismatch:
        print(printable(f"Not verified: {mismatch}."))
        raise typer.Exit(1) from None
    for line in _report(record, verified, shown_hash is not None):
        print(printable(line))


def _report(record: "Record", verified: "Verified", has_hash: bool) -> list[str]:
    bonus = record.bonus
    seats = zip(record.names, record.roles, strict=True)
    compare = (
        "the one you gave" if has_hash else "compare it with the start message, or pass --hash"
    )
    checked = (
        "every chance follows from the seed, but not the deal, which was hand-picked"
        if verified.hand_picked
        else "the roles, the Bonus and every chance follow from the seed"
    )
    return [
        f"Verified: {checked}.",
        f"Seed:    {record.seed}",
        f"Hash:    {verified.hash} ({compare})",
        f"Bonus:   {f'{record.names[bonus.seat]}, in round {bonus.round}' if bonus else 'none'}",
        f"Chances: {verified.chances}",
        "Seats, which must be those of the start message:",
        *(f"  {number:>2}. {name}: {role}" for number, (name, role) in enumerate(seats, start=1)),
        "This does not prove that the seed and the seating were left to chance, that nobody",
        "saw the roles, or that the moves are the ones that were sent.",
    ]
