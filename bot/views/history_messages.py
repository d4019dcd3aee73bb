"""The story and the record of a game that is over, for one reader."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from markupsafe import Markup

from bot.messages import Address, Button, Content, Document, Post, Priority
from bot.splitting import size_of
from bot.table.phrases import Name, mode_name
from bot.table.state import Table
from bot.views import ending, labels, names
from bot.views.narrator import Narrator
from bot.views.renderer import Renderer, bold, lines, paragraphs
from bot.views.story import Chapter, StoryLine, tell_phases
from engine import Event, records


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
        renderer.text(
            "chronicle.heading", group=Name(table.own.title or table.place.title), mode=mode
        ),
        *ending.cast(renderer),
        renderer.text("account.bonus", player=renderer.name(bonus.seat), number=bonus.round)
        if bonus
        else None,
    )


def _chapters(renderer: Renderer, history: Sequence[Event]) -> list[Chapter]:
    """Every line calls a seat by the label that it had at that moment."""
    table, language = renderer.table, renderer.language
    told: dict[Markup, list[StoryLine]] = {}
    labelled = labels.with_labels(table, history)
    runs = groupby(labelled, lambda each: (labels.is_hand_over(each.event), each.before))
    for (are_hand_overs, worn), run in runs:
        narrator = Narrator(language, table.setup.mode, [names.shown(label) for label in worn])
        events = (each.event for each in run)
        for chapter in () if are_hand_overs else tell_phases(language, narrator, events):
            told.setdefault(chapter.heading, []).extend(chapter.lines)
        for event, _, after in run if are_hand_overs else ():
            (seat,) = event.seats["player"]
            text = renderer.text("seat.handed_over", old=Name(worn[seat]), new=Name(after[seat]))
            text = text if worn != after else narrator.event(event)
            told.setdefault(narrator.phase(event.phase), []).append(StoryLine(text, event.rule))
    return [Chapter(*chapter) for chapter in told.items()]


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
