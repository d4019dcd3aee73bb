"""What a plan's timer does: announce the game, remind, open its lobby, and see who came."""

from bot.handlers import admission, next_game, opening
from bot.handlers.preferences import setup_for
from bot.storage import groups, plans
from bot.storage.jobs import Job
from bot.table import gathering
from bot.table.phrases import Phrase, Refusal
from bot.table.plan import LONGEST_DELAY, MOST_UNJOINED, Plan
from bot.table.setup import MINUTE
from bot.table.state import Stage, Table
from bot.transactions import UnitOfWork, planning
from bot.views import plans as plan_views

_RETRY_SECONDS = MINUTE


async def run(work: UnitOfWork, job: Job) -> None:
    if not (plan := await plans.get(work.connection, job.subject)):
        return
    if plan.step == "review":
        await _review(work, plan)
    elif work.now > plan.starts_at + LONGEST_DELAY:
        await _miss(work, plan)
    elif work.now >= plan.starts_at:
        await _open(work, plan)
    elif plan.step == "announce":
        plan.step = plan.first_step(work.now)
        await planning.schedule(work, plan)
        await planning.show(work, plan, to_foot=True)
    else:
        await planning.tell_signed_up(work, plan, lambda to: plan_views.reminder(to, plan))
        plan.step = "open"
        await planning.schedule(work, plan)
        await planning.show(work, plan, to_foot=True)


async def follow_zone(work: UnitOfWork, job: Job) -> None:
    """Moves a plan to its group's new time zone.

    The plan keeps its hour on the group's new clock. If that has passed, the game is off.
    """
    if not (plan := await plans.get(work.connection, job.subject)):
        return
    chosen = await groups.preferences(work.connection, job.chat)
    was_at, plan.zone = plan.starts_at, setup_for(work, chosen, plan.mode, plan.pace).time_zone
    plan.zone_is_chosen = chosen.time_zone is not None
    if plan.starts_at == was_at or not plan.is_shown:
        await planning.schedule(work, plan, job.due_at if plan.step == "review" else None)
    elif plan.starts_at <= work.now:
        await planning.call_off(work, plan)
        await planning.tell_group(work, plan, Phrase("plan.hour_has_passed"))
        await _go_on(work, plan)
        return
    else:
        await planning.tell_signed_up(
            work, plan, lambda to: plan_views.news(to, plan, "plan.moved")
        )
        plan.step, plan.is_delayed = plan.first_step(work.now), False
        await planning.schedule(work, plan)
    if plan.is_shown:
        await planning.show(work, plan)


async def _open(work: UnitOfWork, plan: Plan) -> None:
    try:
        table, is_new = await _lobby_for(work, plan)
    except Refusal as refusal:
        await _delay(work, plan, refusal.phrase)
        return
    await work.run(table, gathering.wait_for_signed_up)
    coming = await plans.signed_up(work.connection, plan.id)
    if absent := [person for person in coming if not table.is_guest(person.id)]:
        work.send(plan_views.roll(work.renderer_at(table), absent))
    await planning.tell_signed_up(
        work,
        plan,
        lambda to: plan_views.call_to_lobby(work.renderer(to.language.code, table)),
        but=[person.id for person in table.guests],
    )
    if is_new:
        await next_game.call(work, table, but=[person.id for person in coming])
    await planning.close_sign_up(work, plan, Phrase("plan.opened"))
    plan.lobby = table.id
    await _go_on(work, plan)


async def _lobby_for(work: UnitOfWork, plan: Plan) -> tuple[Table, bool]:
    """A lobby that somebody has opened there already will do. Says whether it is a new one."""
    if table := await work.table_at(plan.place.address):
        await work.run_timers(table)
        if table.stage == Stage.LOBBY:
            return table, False
        if table.stage != Stage.OVER:
            raise Refusal("place_taken")
    host = plan.host.id if plan.host else None
    await admission.require_may_open(
        work, plan.place, host, plan.host_is_admin, plan.mode, plan.pace
    )
    table = await opening.open_lobby(work, plan.place, plan.host, plan.rights, plan.mode, plan.pace)
    table.hosting.seeks_host = not (plan.host or table.hosting.admins_only)
    return table, True


async def _delay(work: UnitOfWork, plan: Plan, reason: Phrase) -> None:
    """Tells the group once, and tries again for a while."""
    left = plan.starts_at + LONGEST_DELAY - work.now
    if left <= _RETRY_SECONDS:
        plan.unjoined += 1
        await _miss(work, plan)
        return
    if not plan.is_delayed:
        language = (await planning.group_renderer(work, plan)).language
        span = language.duration(round(left / MINUTE) * MINUTE)
        await planning.tell_group(work, plan, Phrase("plan.delayed", reason=reason, span=span))
    plan.step, plan.is_delayed = "open", True
    await planning.schedule(work, plan, work.now + _RETRY_SECONDS)


async def _miss(work: UnitOfWork, plan: Plan) -> None:
    if plan.is_shown:
        when = plan_views.when(await planning.group_renderer(work, plan), plan)
        await planning.tell_group(work, plan, Phrase("plan.missed", when=when))
        await planning.call_off(work, plan)
    await _go_on(work, plan)


async def _review(work: UnitOfWork, plan: Plan) -> None:
    table = await work.table(plan.lobby)
    has_people = table is not None and bool(table.guests or table.chairs)
    is_open = table is not None and table.stage == Stage.LOBBY
    if table and is_open and not has_people and table.timetable.deadline < plan.announces_at:
        await planning.schedule(work, plan, max(table.timetable.deadline, work.now) + MINUTE)
        return
    if table:
        plan.unjoined = 0 if has_people else plan.unjoined + 1
    plan.lobby, plan.step = None, "announce"
    await _schedule_or_stop(work, plan)


async def _go_on(work: UnitOfWork, plan: Plan) -> None:
    """Moves a weekly plan on to its next game, and removes any other plan."""
    if not plan.is_weekly:
        await planning.remove(work, plan)
        return
    plan.move_on(work.now)
    if plan.lobby:
        plan.step = "review"
        await planning.schedule(work, plan, work.now + MINUTE)
    else:
        await _schedule_or_stop(work, plan)


async def _schedule_or_stop(work: UnitOfWork, plan: Plan) -> None:
    if plan.unjoined < MOST_UNJOINED:
        await planning.schedule(work, plan)
    else:
        await planning.tell_group(work, plan, Phrase("plan.stopped", count=plan.unjoined))
        await planning.cancel(work, plan)
