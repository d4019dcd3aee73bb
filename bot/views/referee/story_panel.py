"""The panel on which a referee writes his story, and sees what the waiting report will say."""

from collections.abc import Iterator
from dataclasses import replace

from markupsafe import Markup

import locales
from bot.messages import Keyboard, Outgoing, Panel, Priority
from bot.table import narration
from bot.table.names import shorten
from bot.table.notices import CloseNarration, Outlook, PreviewStory, ShowNarration
from bot.table.phrases import At
from bot.views import addressing, buttons, ending, passages, reports, stages
from bot.views.renderer import Renderer, folded, lines, paragraphs

ACTION = "narrate"
WRITE, DELETE, PREVIEW, PUBLISH, DONE = "write", "delete", "preview", "publish", "done"
LONGEST_EXCERPT = 60

_KEY = "story"


def panel(renderer: Renderer, notice: ShowNarration) -> Panel:
    table, renderer = renderer.table, renderer.to(notice.reader)
    text = paragraphs(
        _waiting(renderer) if notice.outlook else renderer.text("referee.story.next"),
        _passages(renderer),
        _outcome(renderer, notice.outlook) if notice.outlook else None,
    )
    keyboard = _keyboard(renderer, is_held=notice.outlook is not None)
    priority = Priority.PROMPT if notice.to_foot else Priority.REPLY
    return addressing.panel(
        table, notice.reader, _KEY, text, keyboard, priority, to_foot=notice.to_foot
    )


def closed(renderer: Renderer, notice: CloseNarration) -> Panel:
    table, text = renderer.table, renderer.to(notice.reader).say(notice.reason)
    return addressing.panel(table, notice.reader, _KEY, text, (), Priority.REPLY, closing=True)


def preview(renderer: Renderer, notice: PreviewStory) -> Iterator[Outgoing]:
    """The group's messages, in the group's language, for the referee alone."""
    table, reader, outlook = renderer.table, notice.reader, notice.outlook
    messages = passages.story(table, reader, table.story_so_far)
    if outlook:
        ahead = renderer.at(outlook.table)
        messages.append(addressing.post(table, reader, reports.for_town(ahead, outlook.news)))
    for message in messages:
        # Tapping again and again must not pile them up.
        yield replace(message, priority=Priority.REPLY)


def _waiting(renderer: Renderer) -> Markup:
    table = renderer.table
    return lines(
        stages.heading(renderer, table.game.phase) + " · " + renderer.text("referee.story.closed"),
        renderer.text("stage.paused")
        if table.timetable.pause
        else renderer.text("referee.story.deadline", deadline=At(table.timetable.deadline)),
    )


def _outcome(renderer: Renderer, outlook: Outlook) -> Markup:
    ahead = renderer.at(outlook.table)
    secrets = reports.for_referee(ahead, outlook.news.events)
    return paragraphs(
        lines(
            renderer.text("referee.story.facts"),
            reports.facts(ahead, outlook.news),
            ending.headline(ahead) if outlook.table.ending else None,
        ),
        lines(renderer.text("referee.story.secrets"), folded(secrets)) if secrets else None,
    )


def _passages(renderer: Renderer) -> Markup:
    story = renderer.table.refereeing.story
    listed = (
        Markup("{}. {}<i>{}</i>").format(
            number,
            "🖼 " if passage.photo else "",
            shorten(" ".join(locales.plain(passage.html).split()), LONGEST_EXCERPT),
        )
        for number, passage in enumerate(story, start=1)
    )
    heading = renderer.text("referee.story.yours" if story else "referee.story.empty")
    return lines(heading, *listed)


def _keyboard(renderer: Renderer, is_held: bool) -> Keyboard:
    table = renderer.table
    story, phase = table.refereeing.story, buttons.pack_phase(table.game.phase)
    changes = []
    for index, passage in enumerate(story):
        number, check = index + 1, narration.fingerprint(passage)
        changes += [
            renderer.button("button.referee.rewrite", ACTION, WRITE, index, number=number),
            renderer.button("button.referee.delete", ACTION, DELETE, index, check, number=number),
        ]
    last = (
        renderer.button("button.referee.publish", ACTION, PUBLISH, phase, style="success")
        if is_held
        else renderer.button("button.referee.done", ACTION, DONE)
    )
    look = [renderer.button("button.referee.preview", ACTION, PREVIEW)] if story or is_held else []
    return (
        *buttons.rows(changes, 4),
        (renderer.button("button.referee.add", ACTION, WRITE), *look),
        (last,),
        (renderer.button("button.referee.desk", "desk"),),
    )
