"""Keeping a plan, its timer and its sign-up message in step with each other and with its group."""

from collections.abc import Callable, Collection
from dataclasses import replace

from bot.messages import Address, Content, Post, Priority
from bot.storage import groups, jobs, people, plans, waiting_list
from bot.storage.jobs import Job
from bot.table.phrases import Phrase
from bot.table.plan import Plan
from bot.table.state import Rights
from bot.transactions.unit_of_work import UnitOfWork
from bot.views import plans as plan_views
from bot.views.renderer import Renderer
from locales import DEFAULT_LANGUAGE

PLAN_STEP = "plan_step"


async def schedule(work: UnitOfWork, plan: Plan, due_at: float | None = None) -> None:
    """Saves the plan, and sets its timer: for its next step, unless another time is given."""
    await plans.save(work.connection, plan)
    await jobs.schedule(work.connection, replace(_timer(plan), due_at=due_at or plan.due_at))


async def show(work: UnitOfWork, plan: Plan, *, to_foot: bool = False) -> None:
    """Edits the sign-up message, or posts it if there is none."""
    if not plan.is_shown:
        plan.is_shown = to_foot = True
        await plans.save(work.connection, plan)
    coming = await plans.signed_up(work.connection, plan.id)
    renderer = await group_renderer(work, plan)
    work.send(plan_views.sign_up_panel(renderer, plan, coming, to_foot=to_foot))


async def close_sign_up(work: UnitOfWork, plan: Plan, outcome: Phrase) -> None:
    if plan.is_shown:
        work.send(plan_views.closed_panel(await group_renderer(work, plan), plan, outcome))
    await plans.clear_sign_ups(work.connection, plan.id)


async def call_off(work: UnitOfWork, plan: Plan) -> None:
    """Calls off the plan's next game, and tells those who signed up for it."""
    await tell_signed_up(work, plan, lambda to: plan_views.news(to, plan, "plan.called_off"))
    await close_sign_up(work, plan, Phrase("plan.cancelled"))


async def remove(work: UnitOfWork, plan: Plan) -> None:
    await plans.remove(work.connection, plan.id)
    await jobs.cancel(work.connection, _timer(plan))


async def cancel(work: UnitOfWork, plan: Plan) -> None:
    await call_off(work, plan)
    await remove(work, plan)


async def tell_signed_up(
    work: UnitOfWork, plan: Plan, view: Callable[[Renderer], Content], but: Collection[int] = ()
) -> None:
    usual = await group_renderer(work, plan)
    for person in await plans.signed_up(work.connection, plan.id):
        if person.id not in but and (await people.profile(work.connection, person.id)).reachable:
            content = view(work.renderer(person.language) if person.language else usual)
            work.send(Post(to=Address(person.id), content=content, priority=Priority.PROMPT))


async def tell_group(work: UnitOfWork, plan: Plan, phrase: Phrase) -> None:
    content = Content((await group_renderer(work, plan)).say(phrase))
    work.send(Post(to=plan.place.address, content=content, priority=Priority.PROMPT))


async def group_renderer(work: UnitOfWork, plan: Plan) -> Renderer:
    chosen = await groups.preferences(work.connection, plan.place.address.chat)
    return work.renderer(chosen.language or DEFAULT_LANGUAGE)


async def drop_person(work: UnitOfWork, person: int, chat: int | None = None) -> None:
    """Erases his sign-ups and `/nextgame` requests. His plans go on without a host."""
    await waiting_list.leave(work.connection, person, chat)
    for plan in await plans.naming(work.connection, person, chat):
        await plans.sign_off(work.connection, plan.id, person)
        if plan.host and plan.host.id == person:
            plan.host = None
            await plans.save(work.connection, plan)
        if plan.is_shown:
            await show(work, plan)


async def drop_group(work: UnitOfWork, chat: int) -> None:
    """Cancels its plans, its other jobs and its `/nextgame` requests."""
    for plan in await plans.of_chat(work.connection, chat):
        await cancel(work, plan)
    await jobs.cancel_all(work.connection, chat)
    await waiting_list.clear(work.connection, chat)


async def move_group(work: UnitOfWork, old: int, new: int) -> None:
    await jobs.move(work.connection, old, new)
    for plan in await plans.of_chat(work.connection, old):
        await _move(work, plan, Address(new))


async def move_to_general(work: UnitOfWork, deleted_topic: Address) -> None:
    for plan in await plans.of_chat(work.connection, deleted_topic.chat):
        if plan.place.address == deleted_topic:
            await _move(work, plan, Address(deleted_topic.chat))


async def change_rights(work: UnitOfWork, chat: int, rights: Rights) -> None:
    for plan in await plans.of_chat(work.connection, chat):
        await plans.save(work.connection, replace(plan, rights=rights))


async def _move(work: UnitOfWork, plan: Plan, address: Address) -> None:
    """Moves a plan to a new address, and posts its sign-up message again there."""
    plan.place = replace(plan.place, address=address, topic_name=None)
    await plans.save(work.connection, plan)
    if plan.is_shown:
        await show(work, plan, to_foot=True)


def _timer(plan: Plan) -> Job:
    return Job(PLAN_STEP, plan.place.address.chat, plan.id)
