"""A game told from its events, phase by phase, with the rule behind each outcome.

It holds every secret, so it is only for a game that is over, or for a record.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from bot.views.narrator import Narrator
from engine import EXCUSE, MODES, MOVED, REPLACE, TOWN, Event, Game, Phase, winners
from engine.records import Replay
from locales import Language


class StoryLine(NamedTuple):
    text: Markup
    rule: str


class Chapter(NamedTuple):
    heading: Markup
    lines: list[StoryLine]


def tell_phases(
    language: Language, narrator: Narrator, events: Iterable[Event], *, full: bool = False
) -> list[Chapter]:
    """A chapter for each phase. A `full` account also says who hears each line, as a host needs."""
    phases: dict[Phase, list[Event]] = {}
    for event in events:
        phases.setdefault(event.phase, []).append(event)
    return [
        Chapter(narrator.phase(phase), list(_lines(language, narrator, events, full)))
        for phase, events in phases.items()
    ]


def tell_replay(language: Language, replay: Replay) -> Iterator[Chapter]:
    """The line-up, each phase in full with its refused moves, and the end."""
    record, game = replay.record, replay.game
    narrator = Narrator(language, record.mode, record.names)
    cast = [
        StoryLine(language.text("account.seat", player=name, role=narrator.role(role)), "")
        for name, role in zip(record.names, record.roles, strict=True)
    ]
    if record.bonus:
        name, number = record.names[record.bonus.seat], record.bonus.round
        cast.append(StoryLine(language.text("account.bonus", player=name, number=number), "C12"))
    cast += _lines(
        language,
        narrator,
        (e for e in replay.deal if e.kind not in narrator.mode.echoes),
        full=True,
    )
    yield Chapter(language.text(f"mode.{record.mode}.name"), cast)

    for phase in replay.phases:
        lines = [
            StoryLine(
                language.text("account.refused", move=text, why=narrator.refusal(why)), why.rule
            )
            for text, why in phase.refused
        ]
        lines += _lines(language, narrator, phase.events, full=True)
        yield Chapter(narrator.phase(phase.phase), lines)
    yield _ending(language, narrator, game)


def _lines(
    language: Language, narrator: Narrator, events: Iterable[Event], full: bool
) -> Iterator[StoryLine]:
    for event in events:
        # The moves that counted are told by the referee's notes, with what came of them.
        if event.kind == MOVED and event.move[0] not in (EXCUSE, REPLACE):
            continue
        if event.kind in narrator.mode.echoes and not full:
            continue
        text = narrator.event(event)
        if isinstance(event.audience, tuple):
            text = language.text(
                "account.private", players=narrator.names(event.audience), text=text
            )
        elif event.audience == TOWN and full:
            text = language.text("account.public", text=text)
        yield StoryLine(text, event.rule)


def _ending(language: Language, narrator: Narrator, game: Game) -> Chapter:
    if game.winner is None:
        living = language.text("account.living", players=narrator.names(game.living))
        heading = language.text("account.goes_on", phase=narrator.phase(game.phase))
        return Chapter(heading, [StoryLine(living, "")])
    lines = [
        StoryLine(
            language.text(f"account.won.{game.winner}"), MODES[game.mode].endings[game.winner]
        )
    ]
    if seats := winners(game):
        lines.append(
            StoryLine(language.text("account.winners", players=narrator.names(seats)), "G13")
        )
    return Chapter(language.text("account.end"), lines)
