"""`/schedule` and `/plans`, and the buttons that sign up for a plan or cancel it."""

from dataclasses import replace

from bot.handlers import admission, opening
from bot.handlers.arguments import MODE, PACE, TEXT
from bot.handlers.declarations import Command, Feature, Route
from bot.handlers.handler import Reply, reachable_person, renderer_for, rewrite
from bot.handlers.incoming import Membership, Request
from bot.handlers.preferences import setup_for
from bot.messages import Answer, Content
from bot.preferences.plan_times import LONGEST_TEXT, UnclearTime, read_plan_time
from bot.storage import groups, plans
from bot.table.phrases import Name, Phrase, Refusal
from bot.table.plan import Plan
from bot.table.setup import Pace
from bot.table.state import Person
from bot.transactions import UnitOfWork, planning
from bot.views import plans as plan_views
from bot.views.renderer import paragraphs
from engine import MODES

PLANS_PER_GROUP = 7
# In all groups together; in one group, whoever is no admin there has fewer.
PLANS_PER_PERSON = 10
PLANS_PER_MEMBER = 2
MOST_SIGN_UPS = 60


async def schedule(work: UnitOfWork, request: Request) -> Reply:
    if not (words := request.value(TEXT)):
        return await _listing(work, request)
    if not request.author and not request.is_admin:
        raise Refusal("anonymous")
    renderer = await renderer_for(work, request)
    chosen = await groups.preferences(work.connection, request.place.address.chat)
    try:
        mode, pace, when = _split(words)
        mode, pace = mode or chosen.usual_mode or next(iter(MODES)), pace or chosen.pace
        await admission.require_may_host(
            work, request.place, request.person, request.is_admin, mode, pace
        )
        zone = setup_for(work, chosen, mode, pace).time_zone
        planned = read_plan_time(when, renderer.language.code, zone, work.now)
    except UnclearTime as unclear:
        return paragraphs(renderer.say(unclear.cause), renderer.text("usage.schedule"))
    host = await opening.host_of(work, request)
    plan = Plan(
        id=opening.new_id(work),
        place=request.place,
        mode=mode,
        pace=pace,
        host=host and Person(host.id, host.name, host.language),
        host_is_admin=request.is_admin,
        rights=request.rights,
        local_time=planned.local,
        zone=zone,
        zone_is_chosen=chosen.time_zone is not None,
        is_weekly=planned.is_weekly,
    )
    await _require_room(work, plan)
    await opening.settle_language(work, request, chosen)
    plan.step = plan.first_step(work.now)
    await planning.schedule(work, plan)
    await planning.show(work, plan, to_foot=True)
    return None


async def list_plans(work: UnitOfWork, request: Request) -> Reply:
    return await _listing(work, request)


async def sign_up(work: UnitOfWork, request: Request) -> Reply:
    author, plan = request.require_author(), await _plan_tapped(work, request)
    if request.is_private:
        raise Refusal("stale")
    coming = await plans.signed_up(work.connection, plan.id)
    if all(person.id != author.id for person in coming):
        if len(coming) >= MOST_SIGN_UPS:
            raise Refusal("sign_up_full")
        await plans.sign_up(work.connection, plan.id, Person(author.id, author.name), work.now)
        # A weekly plan may outlive its group's name.
        plan.place = replace(plan.place, title=request.place.title, username=request.place.username)
        await plans.save(work.connection, plan)
        await planning.show(work, plan)
    if await reachable_person(work, request):
        return Phrase("toast.signed_up")
    # He is on the list, but can be reminded only once he has started the bot.
    return Answer(url=(await renderer_for(work, request)).link("plan", plan.id))


async def confirm_in_private(work: UnitOfWork, request: Request) -> Reply:
    """Answers the link that a newcomer is sent to after signing up."""
    plan = await plans.get(work.connection, request.word(0))
    coming = await plans.signed_up(work.connection, plan.id) if plan else []
    if not plan or all(person.id != request.person for person in coming):
        raise Refusal("plan_gone")
    renderer = await renderer_for(work, request)
    when = plan_views.when(renderer, plan)
    return Content(renderer.text("plan.signed_up", group=Name(plan.place.title), when=when))


async def sign_off(work: UnitOfWork, request: Request) -> Reply:
    plan = await _plan_tapped(work, request)
    if not await plans.sign_off(work.connection, plan.id, request.require_author().id):
        raise Refusal("not_signed_up")
    await planning.show(work, plan)
    return Phrase("toast.signed_off")


async def cancel(work: UnitOfWork, request: Request) -> Reply:
    """Cancels the tapped plan. A weekly one goes whichever week's list is tapped."""
    plan = await plans.get(work.connection, request.word(0))
    if not plan or plan.place.address.chat != request.place.address.chat:
        raise Refusal("plan_gone")
    if not (request.is_admin or (plan.host and plan.host.id == request.person)):
        has_failed = request.membership is Membership.CHECK_FAILED
        raise Refusal("check_failed" if has_failed else "not_your_plan")
    await planning.cancel(work, plan)
    rewrite(work, request, request.message, await _listing(work, request))
    return Phrase("toast.plan_cancelled")


def _split(text: str) -> tuple[str | None, Pace | None, str]:
    """The mode, the pace, and the words that are left for the time."""
    if len(text) > LONGEST_TEXT:
        raise UnclearTime(Phrase("plan.unclear.too_long", count=LONGEST_TEXT))
    words = text.split()
    modes = {word: mode for word in words if (mode := MODE.read(word))}
    paces = {word: pace for word in words if word not in modes and (pace := PACE.read(word))}
    if len(set(modes.values())) > 1 or len(set(paces.values())) > 1:
        raise UnclearTime(Phrase("plan.unclear.several_modes"))
    rest = " ".join(word for word in words if word not in modes and word not in paces)
    return next(iter(modes.values()), None), next(iter(paces.values()), None), rest


async def _require_room(work: UnitOfWork, plan: Plan) -> None:
    others = await plans.of_chat(work.connection, plan.place.address.chat)
    if any(map(plan.clashes_with, others)):
        raise Refusal("plan_clash")
    if len(others) >= PLANS_PER_GROUP:
        raise Refusal("group_plans_full", number=PLANS_PER_GROUP)
    if host := plan.host:
        here = sum(1 for other in others if other.host and other.host.id == host.id)
        if not plan.host_is_admin and here >= PLANS_PER_MEMBER:
            raise Refusal("own_plans_full", number=PLANS_PER_MEMBER)
        if await plans.count_hosted_by(work.connection, host.id) >= PLANS_PER_PERSON:
            raise Refusal("own_plans_full", number=PLANS_PER_PERSON)


async def _plan_tapped(work: UnitOfWork, request: Request) -> Plan:
    plan = await plans.get(work.connection, request.word(0))
    if not plan or plan.edition != request.number(1):
        raise Refusal("plan_gone")
    if not request.is_private and plan.place.address.chat != request.place.address.chat:
        raise Refusal("plan_gone")
    return plan


async def _listing(work: UnitOfWork, request: Request) -> Content:
    found = await plans.of_chat(work.connection, request.place.address.chat)
    counted = [(plan, len(await plans.signed_up(work.connection, plan.id))) for plan in found]
    return plan_views.listing(await renderer_for(work, request), counted)


_SCHEDULE = Route(schedule, checks_author=True, checks_rights=True, takes=(TEXT,))

FEATURE = Feature(
    commands=(
        Command("schedule", _SCHEDULE, menus=("group",)),
        Command("plans", Route(list_plans), menus=("group",)),
    ),
    buttons={
        "signup": Route(sign_up),
        "signoff": Route(sign_off),
        "unplan": Route(cancel, checks_author=True),
    },
    links={"plan": Route(confirm_in_private)},
)
