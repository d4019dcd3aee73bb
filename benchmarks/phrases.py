"""How well the bot reads statements in model-labelled chat: `python -m benchmarks.phrases`.

A line of `statements/LANGUAGE.tsv` is its labels, a tab and its text. A label is a statement with
seats by their numbers, such as `report mafia 3`; several are joined by `; `, and `-` is none.
"""

import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from bot.table.talk.cast import role_names
from bot.table.talk.reader import Cast, Reader
from engine import Statement
from locales import LANGUAGES

FOLDER = Path(__file__).with_name("statements")


class Reading(NamedTuple):
    text: str
    labelled: set[str]
    found: set[str]


class Score(NamedTuple):
    """Counts of statements. One is right only if its kind, its players and its role all are."""

    right: int
    found: int
    labelled: int


def measured_languages() -> list[str]:
    return [code for code in LANGUAGES if (FOLDER / f"{code}.tsv").exists()]


def reader_for(language: str) -> Reader:
    casts = tomllib.loads((FOLDER / "casts.toml").read_text("utf-8"))
    players = [[name] for name in casts["players"][language]]
    roles = role_names(language, casts["mode"], casts["roles"])
    return Reader(language, Cast(casts["mode"], players, roles))


def label(statement: Statement) -> str:
    return " ".join(
        word if isinstance(word, str) else str(word + 1) for word in statement.words[1:]
    )


def readings(language: str) -> Iterator[Reading]:
    reader = reader_for(language)
    for line in (FOLDER / f"{language}.tsv").read_text("utf-8").splitlines():
        if line.strip() and not line.startswith("#"):
            labels, text = line.split("\t", 1)
            found = set(map(label, reader.statements(text)))
            yield Reading(text, set(labels.split("; ")) - {"-"}, found)


def score(lines: Sequence[Reading]) -> Score:
    return Score(
        sum(len(line.found & line.labelled) for line in lines),
        sum(len(line.found) for line in lines),
        sum(len(line.labelled) for line in lines),
    )


def main(
    errors: Annotated[
        bool, typer.Option(help="List the lines that were misread or missed.")
    ] = False,
) -> None:
    read = {code: list(readings(code)) for code in measured_languages()}
    print("| language | lines | precision | recall |\n|---|---|---|---|")
    for code, lines in read.items():
        right, found, labelled = score(lines)
        shares = (f"{right / max(total, 1):.1%} ({right}/{total})" for total in (found, labelled))
        print("|", " | ".join((code, str(len(lines)), *shares)), "|")
    for text, wanted, got in (line for lines in read.values() for line in lines if errors):
        if wanted != got:
            print("misread" if got - wanted else "missed", sorted(wanted), sorted(got), text)


if __name__ == "__main__":
    typer.run(main)
