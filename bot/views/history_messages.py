"""The story and the record of a game that is over, for one reader."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from markupsafe import Markup

from bot.messages import Address, Button, Content, Document, Post, Priority
from bot.splitting import size_of
from bot.table.phrases import Name, mode_name
from bot.table.state import Table
from bot.views import ending, names
from bot.views.narrator import Narrator
from bot.views.renderer import Renderer, bold, lines, paragraphs
from bot.views.story import Chapter, StoryLine, tell_phases
from engine import MOVED, REPLACE, Event, Seat, records


def story(renderer: Renderer, history: Sequence[Event], reader: int, record: Button) -> list[Post]:
    """As few messages as hold it, each made of whole phases."""
    table = renderer.table
    chapters = _chapters(renderer, history)
    parts = [
        _cast(renderer),
        *(_chapter(chapter) for chapter in chapters if chapter.lines),
        paragraphs(
            ending.headline(renderer), renderer.text("chronicle.rules", mode=table.setup.mode)
        ),
    ]
    pages = list(_pages(parts))
    return [
        Post(
            to=Address(reader),
            priority=Priority.CHAT,
            content=Content(page, ((record,),) if page is pages[-1] else ()),
        )
        for page in pages
    ]


def record_text(table: Table, history: Sequence[Event]) -> str:
    record = records.export(table.game, history, [chair.label for chair in table.chairs])
    return json.dumps(record, ensure_ascii=False, indent=2) + "\n"


def record(renderer: Renderer, history: Sequence[Event], reader: int) -> Document:
    table = renderer.table
    filename = f"mafia-{table.id}.json"
    caption = renderer.text("chronicle.record", group=Name(table.place.title), file=filename)
    return Document(
        to=Address(reader),
        priority=Priority.CHAT,
        filename=filename,
        text=record_text(table, history),
        caption=str(caption),
    )


def _cast(renderer: Renderer) -> Markup:
    table, bonus = renderer.table, renderer.table.game.bonus
    mode = mode_name(table.setup.mode)
    return paragraphs(
        renderer.text("chronicle.heading", group=Name(table.place.title), mode=mode),
        *ending.cast(renderer),
        renderer.text("account.bonus", player=renderer.name(bonus.seat), number=bonus.round)
        if bonus
        else None,
    )


def _chapters(renderer: Renderer, history: Sequence[Event]) -> list[Chapter]:
    """Every line calls a seat by the label that it had at that moment."""
    table, language = renderer.table, renderer.language
    labels = [[tenure.label for tenure in chair.tenures] for chair in table.chairs]
    to_come = Counter(event.seats["player"][0] for event in history if _is_hand_over(event))

    def label(seat: Seat) -> str:
        # A game that an older release stored has its last label only.
        return labels[seat][max(len(labels[seat]) - 1 - to_come[seat], 0)]

    told: dict[Markup, list[StoryLine]] = {}
    for are_hand_overs, run in groupby(history, _is_hand_over):
        narrator = Narrator(
            language, table.setup.mode, [names.shown(label(s)) for s in range(len(labels))]
        )
        for chapter in () if are_hand_overs else tell_phases(language, narrator, run):
            told.setdefault(chapter.heading, []).extend(chapter.lines)
        for event in run if are_hand_overs else ():
            (seat,) = event.seats["player"]
            old = label(seat)
            to_come[seat] -= 1
            text = renderer.text("seat.handed_over", old=Name(old), new=Name(label(seat)))
            text = text if old != label(seat) else narrator.event(event)
            told.setdefault(narrator.phase(event.phase), []).append(StoryLine(text, event.rule))
    return [Chapter(*chapter) for chapter in told.items()]


def _is_hand_over(event: Event) -> bool:
    return event.kind == MOVED and event.move[0] == REPLACE


def _chapter(chapter: Chapter) -> Markup:
    told = (Markup("• {} [{}]").format(line.text, line.rule) for line in chapter.lines)
    return lines(bold(chapter.heading), *told)


def _pages(parts: Iterable[Markup]) -> Iterator[Markup]:
    """A part that is too long even by itself is left to the sender, who cuts between lines."""
    page = Markup()
    for part in parts:
        if page and not size_of(paragraphs(page, part)).fits():
            yield page
            page = Markup()
        page = paragraphs(page, part)
    yield page
