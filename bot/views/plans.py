"""A planned game's sign-up message, its reminders and the list of a group's plans."""

from collections.abc import Sequence
from datetime import datetime

from markupsafe import Markup

from bot.messages import Button, Content, Panel, Post, Priority, Style
from bot.table.names import distinct
from bot.table.phrases import At, Name, Phrase, mode_name
from bot.table.plan import REMINDER_LEAD, Plan
from bot.table.setup import DAY, HOUR, MINUTE
from bot.table.state import Person
from bot.views import addressing, buttons, names
from bot.views.renderer import Renderer, lines, paragraphs
from locales import time_zone


def sign_up_panel(
    renderer: Renderer, plan: Plan, people: Sequence[Person], *, to_foot: bool
) -> Panel:
    coming = renderer.listed(map(names.shown, distinct([person.name for person in people])))
    text = paragraphs(
        lines(
            _title(renderer, plan),
            renderer.text("plan.when", when=when(renderer, plan), deadline=_left(renderer, plan)),
            renderer.text("plan.weekly") if plan.is_weekly else None,
            renderer.text("lobby.host", name=Name(plan.host.name)) if plan.host else None,
        ),
        renderer.text("plan.coming", number=len(people), names=coming)
        if people
        else renderer.text("plan.nobody_yet"),
        renderer.text("plan.how", span=renderer.language.duration(REMINDER_LEAD)),
        None
        if plan.zone_is_chosen
        else renderer.text("plan.zone_not_set", zone=renderer.language.zone(plan.zone)),
    )
    keys = (
        _button(renderer.plain("button.sign_up"), "signup", plan, "success"),
        _button(renderer.plain("button.sign_off"), "signoff", plan),
    )
    return Panel(
        to=plan.place.address,
        key=_key(plan),
        content=Content(text, (keys,)),
        priority=Priority.PROMPT if to_foot else Priority.COSMETIC,
        to_foot=to_foot,
    )


def closed_panel(renderer: Renderer, plan: Plan, outcome: Phrase) -> Panel:
    text = lines(_title(renderer, plan), when(renderer, plan), renderer.say(outcome))
    return Panel(
        to=plan.place.address,
        key=_key(plan),
        content=Content(text),
        priority=Priority.COSMETIC,
        closing=True,
    )


def reminder(renderer: Renderer, plan: Plan) -> Content:
    text = renderer.text(
        "plan.reminder",
        group=Name(plan.place.title),
        mode=mode_name(plan.mode),
        deadline=_left(renderer, plan),
    )
    return Content(text, ((_button(renderer.plain("button.sign_off"), "signoff", plan),),))


def roll(renderer: Renderer, people: Sequence[Person]) -> Post:
    """Tells the lobby's group whom it waits for."""
    called = renderer.listed(names.mention(person.name, person.id) for person in people)
    join = renderer.button("button.join", "join", style="success")
    return addressing.post(
        renderer.table, None, renderer.text("plan.roll", names=called), ((join,),)
    )


def call_to_lobby(renderer: Renderer) -> Content:
    table = renderer.table
    text = renderer.text(
        "plan.confirm",
        group=Name(table.place.title),
        mode=mode_name(table.setup.mode),
        deadline=At(table.timetable.deadline),
    )
    link = renderer.link("join", table.id)
    confirm = Button(renderer.plain("button.confirm_seat"), url=link, style="success")
    return Content(text, ((confirm,), renderer.to_group()))


def news(renderer: Renderer, plan: Plan, key: str) -> Content:
    """A private line about the plan, for somebody who has signed up."""
    return Content(renderer.text(key, group=Name(plan.place.title), when=when(renderer, plan)))


def listing(renderer: Renderer, plans: Sequence[tuple[Plan, int]]) -> Content:
    """The list of a group's plans, each given with the number who have signed up."""
    if not plans:
        return Content(paragraphs(renderer.text("plan.none"), renderer.text("usage.schedule")))
    entries, keyboard = [], []
    for number, (plan, coming) in enumerate(plans, 1):
        entries.append(
            renderer.text(
                "plan.entry_weekly" if plan.is_weekly else "plan.entry",
                number=number,
                when=when(renderer, plan),
                mode=mode_name(plan.mode),
                coming=coming,
            )
        )
        keyboard.append(
            (
                _button(renderer.plain("button.sign_up_for", number=number), "signup", plan),
                _button(renderer.plain("button.cancel_plan", number=number), "unplan", plan),
            )
        )
    return Content(lines(renderer.text("plan.list"), *entries), tuple(keyboard))


def when(renderer: Renderer, plan: Plan) -> Markup:
    local = datetime.fromtimestamp(plan.starts_at, time_zone(plan.zone))
    return renderer.text(
        "plan.time",
        day=renderer.language.day(local),
        hour=f"{local:%H:%M}",
        zone=renderer.language.zone(plan.zone),
    )


def _title(renderer: Renderer, plan: Plan) -> Markup:
    return renderer.text(f"plan.title.{plan.pace}", mode=mode_name(plan.mode))


def _left(renderer: Renderer, plan: Plan) -> Markup:
    """A countdown that the client keeps fresh."""
    left = max(plan.starts_at - renderer.now, MINUTE)
    unit = HOUR if left > DAY else MINUTE
    span = renderer.language.duration(round(left / unit) * unit)
    return Markup('<tg-time unix="{}" format="r">{}</tg-time>').format(
        int(plan.starts_at), renderer.text("time.in", span=span)
    )


def _button(label: str, action: str, plan: Plan, style: Style | None = None) -> Button:
    return Button(label, buttons.pack(action, plan.id, plan.edition), style=style)


def _key(plan: Plan) -> str:
    return f"plan:{plan.id}:{plan.edition}"
