"""The jobs that the operator's commands leave for the running bot."""

from dataclasses import replace

from pydantic import BaseModel

from bot.handlers import membership
from bot.messages import Content, Post, Priority
from bot.storage import access, forgetting, groups, jobs, outbox_rows, plans, recent_groups
from bot.storage.jobs import Job
from bot.table import flow
from bot.table.context import CommandContext
from bot.table.phrases import Phrase
from bot.table.state import Stage
from bot.transactions import UnitOfWork, planning
from locales import DEFAULT_LANGUAGE

STOP_GAME = "stop_game"
ENFORCE_BAN = "enforce_ban"
SEND_NOTICE = "send_notice"

# A notice takes at most this share of the sending limit, and only while the outbox is short.
NOTICE_SHARE = 0.1
_NOTICE_GAP_SECONDS = 2


class Notice(BaseModel):
    """A notice to the groups that have played since some instant, and how far it has got."""

    text: str
    since: float
    language: str | None
    last_chat: int | None = None


async def stop_game(work: UnitOfWork, job: Job) -> None:
    if table := await work.table(job.subject):
        await work.run_first(table, _stop)


async def enforce_ban(work: UnitOfWork, job: Job) -> None:
    id_ = int(job.subject)
    if not await access.banned_among(work.connection, [id_]):
        return
    if id_ < 0:
        await planning.drop_group(work, id_)
        for table in await work.tables_in(id_):
            await work.run_first(table, _stop)
        return
    for plan in await plans.naming(work.connection, id_):
        if plan.host and plan.host.id == id_:
            await planning.cancel(work, plan)
    await planning.drop_person(work, id_)
    tables = await work.load(await forgetting.open_games_naming(work.connection, id_))
    for chat in sorted({table.place.address.chat for table in tables}):
        await membership.person_left(work, chat, id_)


async def send_notice(work: UnitOfWork, job: Job) -> None:
    notice = Notice.model_validate_json(job.data)
    limit = work.bot_context.settings.messages_per_second
    waiting, _ = await outbox_rows.backlog(work.connection)
    if waiting < limit:
        most = max(int(limit * NOTICE_SHARE * _NOTICE_GAP_SECONDS), 1)
        addresses = await recent_groups.since(
            work.connection, notice.since, notice.language, after=notice.last_chat, most=most
        )
        for address in addresses:
            chosen = await groups.preferences(work.connection, address.chat)
            renderer = work.renderer(chosen.language or DEFAULT_LANGUAGE)
            content = Content(renderer.text("operator.notice", text=notice.text))
            work.send(Post(to=address, content=content, priority=Priority.COSMETIC))
        if len(addresses) < most:
            return
        notice.last_chat = addresses[-1].chat
    rest = replace(job, due_at=work.now + _NOTICE_GAP_SECONDS, data=notice.model_dump_json())
    await jobs.schedule(work.connection, rest)


def _stop(context: CommandContext) -> None:
    if context.table.stage != Stage.OVER:
        context.announce(Phrase("operator.stopped"))
        flow.finish(context, "stopped")
