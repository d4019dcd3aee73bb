"""`/privacy` and `/forgetme`."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.handlers.declarations import Feature, Route, anywhere
from bot.handlers.handler import Reply, renderer_for
from bot.handlers.incoming import Request
from bot.messages import Button, Content
from bot.storage import forgetting
from bot.table.phrases import Phrase, Refusal
from bot.table.state import Stage, Table
from bot.transactions import UnitOfWork, cleanup, planning
from bot.views import buttons, names
from bot.views.renderer import Renderer, paragraphs


async def page(work: UnitOfWork, request: Request) -> Reply:
    return Phrase("privacy.page")


async def ask_to_forget(work: UnitOfWork, request: Request) -> Reply:
    renderer = await renderer_for(work, request)
    if not request.is_private:
        link = Button(renderer.plain("button.to_bot"), url=renderer.link("forgetme"))
        return Content(renderer.text("forget.in_private"), ((link,),))
    tables = await forgetting.open_games_naming(work.connection, request.require_author().id)
    keys = (
        Button(renderer.plain("button.forget"), buttons.pack("forget"), style="danger"),
        Button(renderer.plain("button.remember"), buttons.pack("remember")),
    )
    text = paragraphs(
        renderer.text("forget.question"), _still_in(renderer, await work.load(tables))
    )
    return Content(text, (keys,))


async def remember(work: UnitOfWork, request: Request) -> Reply:
    if not request.is_private:
        raise Refusal("stale")
    return Content((await renderer_for(work, request)).text("forget.kept"))


async def forget(work: UnitOfWork, request: Request) -> Reply:
    if not request.is_private:
        raise Refusal("stale")
    person, connection = request.require_author().id, work.connection
    renderer = await renderer_for(work, request)
    await work.flush()
    # The games are locked first, so that none of them can end and rate him meanwhile.
    tables = await work.load(await forgetting.open_games_naming(connection, person))
    still_open = [table for table in tables if table.stage != Stage.OVER]
    for table in still_open:
        await forgetting.erase_later(connection, person, table.id)
    await planning.drop_person(work, person)
    await forgetting.erase_figures(connection, person)
    await forgetting.mark_finished(connection, person, but=[table.id for table in still_open])
    await cleanup.erase_from_finished_games(work, person)
    return Content(paragraphs(renderer.text("forget.done"), _still_in(renderer, still_open)))


def _still_in(renderer: Renderer, tables: Sequence[Table]) -> Markup | None:
    if not tables:
        return None
    titles = dict.fromkeys(table.place.title for table in tables)
    groups = renderer.language.join(map(names.shown, titles))
    return renderer.text("forget.still_in", groups=groups, count=len(tables))


FEATURE = Feature(
    commands=(
        anywhere("privacy", Route(page), "private"),
        anywhere("forgetme", Route(ask_to_forget), "private"),
    ),
    buttons={"forget": Route(forget), "remember": Route(remember)},
    links={"forgetme": Route(ask_to_forget)},
)
