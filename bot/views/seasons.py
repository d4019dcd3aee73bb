"""A season's table, its champions, and the list of past seasons."""

from collections.abc import Sequence
from datetime import date, timedelta

from babel.dates import format_date
from markupsafe import Markup

from bot.messages import Button, Content
from bot.statistics.ratings.seasons import Season
from bot.statistics.ratings.standing import Standing
from bot.table import wall_clock
from bot.table.phrases import mode_name
from bot.views import buttons, names, standings
from bot.views.renderer import Renderer, lines, paragraphs
from engine import MODES

# What a button of `/top` carries in place of a season's number.
ALL_TIME, THIS_SEASON = "all", "now"


def table(
    renderer: Renderer, season: Season, zone: str, rows: Sequence[Standing], reader: int | None
) -> Markup:
    last_day = None
    if season.ends_on and season.ended_at is None:
        end = _date(renderer, season.ends_on - timedelta(days=1))
        last_day = renderer.text("season.last_day", end=end, zone=renderer.language.zone(zone))
    empty = renderer.text("season.empty" if season.ended_at is None else "season.nobody")
    return paragraphs(
        lines(_title(renderer, season, zone), last_day),
        standings.top(renderer, rows, reader) if rows else empty,
    )


def other_tables(
    renderer: Renderer, shown: Season | None, newest: Season, modes: Sequence[str]
) -> tuple[Button, ...]:
    """The buttons under a table. `shown` is None for the all-time one."""
    keys = []
    if shown:
        data = buttons.pack("top", ALL_TIME, *modes)
        keys.append(Button(renderer.plain("button.all_time"), data))
    if shown != newest:
        data = buttons.pack("top", THIS_SEASON, *modes)
        keys.append(Button(renderer.plain("button.this_season"), data))
    if newest.number > 1:
        keys.append(Button(renderer.plain("button.past_seasons"), buttons.pack("seasons")))
    return tuple(keys)


def announcement(
    renderer: Renderer,
    season: Season,
    champions: Sequence[Standing],
    best: Sequence[Standing],
    *,
    goes_on: bool,
) -> Markup:
    return paragraphs(
        lines(renderer.text("season.over", number=season.number), _champions(renderer, champions)),
        standings.top(renderer, best, None) if best else None,
        renderer.text("season.begun", number=season.number + 1) if goes_on else None,
    )


def listing(
    renderer: Renderer, past: Sequence[tuple[Season, list[Standing]]], zone: str, *, is_on: bool
) -> Content:
    """The newest first, each with its champions."""
    off = None if is_on else renderer.text("season.list.off")
    if not past:
        return Content(paragraphs(renderer.text("season.list.none"), off))
    text = paragraphs(
        renderer.text("season.list"),
        *(lines(_title(renderer, each, zone), _champions(renderer, best)) for each, best in past),
        renderer.text("season.list.how", number=past[0][0].number),
        off,
    )
    keys = tuple(Button(str(each.number), buttons.pack("top", each.number)) for each, _ in past)
    return Content(text, (keys,))


def question(renderer: Renderer, number: int) -> Content:
    """Asks whether to end the season of that number, or with 0 to begin the first."""
    data = buttons.pack("newseason", number)
    keys = (
        Button(renderer.plain("button.new_season"), data, style="danger"),
        Button(renderer.plain("button.keep_season"), buttons.pack("keepseason")),
    )
    key = "season.ask.next" if number else "season.ask.first"
    return Content(renderer.text(key, number=number), (keys,))


def _title(renderer: Renderer, season: Season, zone: str) -> Markup:
    start = _date(renderer, wall_clock.local_time(season.started_at, zone).date())
    if season.ended_at is None:
        return renderer.text("season.title", number=season.number, start=start)
    # A month that ends at midnight ends on the day before.
    last_moment = max(season.ended_at - 1, season.started_at)
    end = _date(renderer, wall_clock.local_time(last_moment, zone).date())
    return renderer.text("season.title.past", number=season.number, start=start, end=end)


def _champions(renderer: Renderer, champions: Sequence[Standing]) -> Markup:
    return lines(
        *(
            renderer.text(
                "season.champions",
                mode=mode_name(mode),
                names=renderer.language.join(names.of_people(people)),
                count=len(people),
            )
            for mode in MODES
            if (people := [(each.person, each.name) for each in champions if each.mode == mode])
        )
    )


def _date(renderer: Renderer, day: date) -> str:
    return format_date(day, "d MMM y", locale=renderer.language.code)
