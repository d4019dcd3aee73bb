"""When a game is planned for, as people type it: `friday 21:00`, `every sat 9pm`, `in 2 hours`."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

import regex

from bot.preferences.calendar_words import CalendarWords, calendar_words
from bot.preferences.hours import is_spoken_hour, read_hour
from bot.preferences.lengths import names_a_year, read_length
from bot.preferences.words import InvalidValue, spellings
from bot.table import wall_clock
from bot.table.phrases import Fact, Phrase
from bot.table.setup import DAY, MINUTE
from locales import LANGUAGES
from locales.folding import fold

LONGEST_TEXT = 120
SHORTEST_LEAD = 2 * MINUTE
MOST_DAYS_AHEAD = 60
# An hour without a day is tomorrow's only if it is this near, as 01:00 is at 23:00.
_NEAR = timedelta(hours=12)
_FIRST_MORNING_HOUR = 6

_WORD = (
    r"(?<!\p{L})(?:\L<kept>(*SKIP)(*FAIL)"
    r"|(?P<word>\L<words>)(?:'?(?P<ending>\L<endings>))?(?!\p{L})\.?)"
)
_DAY = r"(?<![\d:.])(?P<day>\d\d?)(?![\d:]|\.\d)(?:-?\L<endings>(?!\p{L})|\.)?"
_MONTH = r"(?<!\p{L})(?P<month>\L<months>)(?:'?\L<endings>)?(?!\p{L})\.?"
_NAMED_DATES = (rf"{_DAY}[ -]*{_MONTH}", rf"{_MONTH} ?{_DAY}")
_YEAR = regex.compile(r" (20\d\d)(?![\d:])")
_NUMERIC_DATE = regex.compile(
    r"(?<![\d:./-])(?:(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)(?:t(?=\d))?"
    r"|(?P<day>\d\d?)(?P<mark>[./])(?P<month>\d\d?)(?:(?P=mark)(?P<year>\d{4}|\d\d))?\.?(?![\d:]))"
)


class UnclearTime(Exception):
    """A time that cannot be planned for, and why."""

    def __init__(self, cause: Phrase, *, is_unread: bool = False) -> None:
        super().__init__(cause.key)
        self.cause = cause
        # The words may make sense in another language.
        self.is_unread = is_unread


@dataclass(frozen=True)
class PlannedTime:
    local: datetime
    is_weekly: bool


def read_plan_time(text: str, language: str, zone: str, now: float) -> PlannedTime:
    """In the group's language, or else in any other of ours. Raises UnclearTime.

    Languages are not mixed, since one's word for tomorrow is another's for the morning.
    """
    if len(text) > LONGEST_TEXT:
        raise _unclear("too_long", count=LONGEST_TEXT)
    folded = " ".join(regex.sub(r"(?<!\d),|,(?!\d)|[;@]| - ", " ", fold(text)).split())
    if names_a_year(folded.rpartition(" ")[2], language):
        raise _unclear("too_far", count=MOST_DAYS_AHEAD)
    errors = []
    for code in dict.fromkeys((language, *LANGUAGES)):
        try:
            planned = _Reader(folded, calendar_words(code), zone, now).read()
        except UnclearTime as error:
            if not error.is_unread:
                raise
            errors.append(error)
        else:
            _require_within_reach(planned.local, zone, now)
            return planned
    raise errors[0]


class _Reader:
    """Takes the words for the day out of the text. What is left must be an hour."""

    def __init__(self, text: str, words: CalendarWords, zone: str, now: float) -> None:
        self._text = text
        self._words = words
        self._zone = zone
        self._instant = now
        self._now = wall_clock.local_time(now, zone)
        self._today = self._now.date()

    def read(self) -> PlannedTime:
        words = self._words
        if self._take(words.daily):
            raise _unclear("several_days")
        is_weekly = bool(self._take(words.weekly))
        if delay := self._delay():
            return PlannedTime(delay, is_weekly)
        is_next = bool(self._take(words.next))
        named = self._take(words.weekdays, words.endings | words.weekly_endings)
        is_weekly |= any(each["ending"] in words.weekly_endings for each in named)
        weekdays = {words.weekdays[each["word"]] for each in named}
        near = self._take(words.near_days, words.endings)
        days = {self._today + timedelta(words.near_days[each["word"]]) for each in near}
        self._take(words.fillers)
        days.update(filter(None, [self._named_date() or self._numeric_date()]))
        if len(weekdays) > 1 or len(days) > 1:
            raise _unclear("several_days")
        if is_next and not weekdays:
            raise _unread()
        hour = self._hour(has_day=bool(weekdays or days))
        if days and weekdays and min(days).weekday() not in weekdays:
            raise _unclear("other_weekday", date=f"{min(days):%Y-%m-%d}")
        if days:
            return PlannedTime(datetime.combine(min(days), hour), is_weekly)
        if weekdays:
            return PlannedTime(self._coming(min(weekdays), hour, is_next), is_weekly)
        local = datetime.combine(self._today, hour)
        if local <= self._now and local + timedelta(1) - self._now < _NEAR:
            local += timedelta(1)
        return PlannedTime(local, is_weekly)

    def _take(
        self, words: Collection[str], endings: Collection[str] = ()
    ) -> list[regex.Match[str]]:
        pattern = regex.compile(
            _WORD,
            kept=_or_nothing(self._words.hour_phrases),
            words=_or_nothing(words),
            endings=_or_nothing(endings),
        )
        found = list(pattern.finditer(self._text))
        self._text = " ".join(pattern.sub(" ", self._text).split())
        return found

    def _delay(self) -> datetime | None:
        """For "in 2 hours". It is rounded up to a whole minute."""
        whole = self._text
        marked, rest = self._take(self._words.from_now), self._text
        self._text = whole
        endings = _or_nothing(self._words.endings)
        bare = regex.sub(r"(?<=\p{L})\L<endings>$", "", rest, endings=endings)
        for text in (rest, bare) if marked else ():
            with suppress(InvalidValue):
                seconds = min(read_length(text), (MOST_DAYS_AHEAD + 1) * DAY)
                minute = -((self._instant + seconds) // -MINUTE) * MINUTE
                return wall_clock.local_time(minute, self._zone)
        return None

    def _named_date(self) -> date | None:
        months, endings = list(self._words.months), _or_nothing(self._words.endings)
        for pattern in _NAMED_DATES:
            if found := regex.search(pattern, self._text, months=months, endings=endings):
                before, after = self._text[: found.start()], self._text[found.end() :]
                year = _YEAR.match(after)
                # Alone, 2030 is the hour.
                if year and not regex.search(r"\w", before + after[year.end() :]):
                    year = None
                self._text = f"{before} {after[year.end() if year else 0 :]}"
                month = self._words.months[found["month"]]
                return self._date(int(found["day"]), month, year[1] if year else None)
        return None

    def _numeric_date(self) -> date | None:
        for found in _NUMERIC_DATE.finditer(self._text):
            day, month = int(found["day"]), int(found["month"])
            rest = f"{self._text[: found.start()]} {self._text[found.end() :]}"
            is_short = found["mark"] == "." and not found["year"]
            # 21.10 is an hour unless another follows.
            has_hour = regex.search(r"\d", rest) or is_spoken_hour(rest, self._words.language)
            if is_short and not (1 <= month <= 12 and day and has_hour):
                continue
            if found["mark"] == "/" and (self._words.writes_month_first or month > 12):
                if day != month and max(day, month) <= 12:
                    raise _unclear("day_or_month", date=found[0])
                day, month = max(day, month), min(day, month)
            self._text = rest
            return self._date(day, month, found["year"])
        return None

    def _date(self, day: int, month: int, year: str | None) -> date:
        """The date of that day and month.

        Without a year, the nearest such date: one that is just over is not next year's.
        """
        this = self._today.year
        years = (
            [int(year) + (2000 if len(year) == 2 else 0)] if year else [this - 1, this, this + 1]
        )
        dates = []
        for each in years:
            with suppress(ValueError):
                dates.append(date(each, month, day))
        if not dates:
            raise _unclear("no_such_date")
        return min(dates, key=lambda each: abs(each - self._today))

    def _hour(self, *, has_day: bool) -> time:
        text = " ".join(self._text.split())
        if not regex.search(r"\w", text):
            raise _unclear("no_hour")
        # An hour is read in all languages at once, and Turkish "morning" is Azerbaijani "tomorrow".
        foreign = set(text.split()) - self._words.morning
        if foreign & set(spellings("typed.morning")) & set(spellings("typed.near_days")):
            raise _unread()
        try:
            hour = read_hour(text, [self._words.language])
        except InvalidValue as error:
            if error.reason == "not_an_hour":
                raise _unread() from None
            raise UnclearTime(error.cause) from None
        if self._words.has_12_hour_clock and regex.fullmatch(r"(?:at )?[1-9][:.]\d\d", text):
            late = hour.replace(hour=hour.hour + 12)
            halves = InvalidValue("which_half", early=f"{hour:%H:%M}", late=f"{late:%H:%M}")
            raise UnclearTime(halves.cause)
        nightly = spellings("typed.midnight", "typed.at_night", "typed.evening")
        is_of_a_night = regex.search(r"\L<nightly>|(?<![\d:.])24", text, nightly=nightly)
        if has_day and hour.hour < _FIRST_MORNING_HOUR and is_of_a_night:
            raise _unclear("which_night", hour=f"{hour:%H:%M}")
        return hour

    def _coming(self, weekday: int, hour: time, is_next: bool) -> datetime:
        ahead = (weekday - self._today.weekday()) % 7
        local = datetime.combine(self._today + timedelta(ahead), hour)
        if local <= self._now or (is_next and not ahead):
            return local + timedelta(7)
        if is_next and weekday > self._today.weekday():
            later = local + timedelta(7)
            raise _unclear("which_week", early=f"{local:%Y-%m-%d}", late=f"{later:%Y-%m-%d}")
        return local


def _require_within_reach(local: datetime, zone: str, now: float) -> None:
    clock = wall_clock.local_time(now, zone)
    if local - clock > timedelta(MOST_DAYS_AHEAD):
        raise _unclear("too_far", count=MOST_DAYS_AHEAD)
    if local.date() < clock.date() or wall_clock.instant_of(local, zone) <= now:
        raise _unclear("past", now=f"{clock:%H:%M}")
    if (shown := wall_clock.times_shown(local, zone)) != 1:
        raise _unclear("comes_twice" if shown else "skipped", hour=f"{local:%H:%M}")
    if wall_clock.instant_of(local, zone) - now < SHORTEST_LEAD:
        raise _unclear("too_soon")


def _or_nothing(words: Collection[str]) -> list[str]:
    """The words, or one that matches nothing: an empty list would match everywhere."""
    return list(words) or ["\0"]


def _unclear(reason: str, /, **facts: Fact) -> UnclearTime:
    return UnclearTime(Phrase(f"plan.unclear.{reason}", **facts))


def _unread() -> UnclearTime:
    return UnclearTime(Phrase("plan.unclear.unread"), is_unread=True)
