"""A pace is a function from a stage to its timers."""

from datetime import date, datetime, timedelta

from bot.table.setup import HOUR, MINUTE, Setup, span
from bot.table.state import Stage
from bot.table.timetable import DEADLINES, LONGEST_HOLD, PromptWait, Timer, Timetable
from engine import MODES, Phase
from locales import time_zone

VOTE_REMINDER = 20.0
# A reminder closer to the deadline than this could not be acted on.
SHORTEST_NOTICE = 3.0
# Every stage waits this long for its prompts, so that its length does not show how many there are.
USUAL_DELIVERY = 2.0

FORUM_MARGIN = 15 * MINUTE
SHORTEST_FORUM_DAY = 3 * HOUR
FORUM_NOTICE = {Timer.REMIND: 2 * HOUR, Timer.REMIND_SPEAK: 2 * HOUR, Timer.ROLL_CALL: 4 * HOUR}
FORUM_PICK_NOTICE = HOUR
FORUM_NIGHT_NOTICE = 15 * MINUTE
# The length of a step that has no hour of its own.
FORUM_STEP = HOUR
# A dusk up to this long past the hour of dawn is a late one. Any later, and people are asleep.
LATEST_DUSK = 3 * HOUR


def first_stage(setup: Setup, phase: Phase) -> Stage:
    if phase.kind == "night":
        return Stage.NIGHT
    return Stage.TALK if setup.is_live and setup.defaults.talks_first else Stage.BALLOT


def lobby(setup: Setup, now: float) -> Timetable:
    return Timetable({Timer.END: now + setup.lengths["lobby" if setup.is_live else "forum_lobby"]})


def plan(setup: Setup, phase: Phase, stage: str, now: float) -> Timetable:
    """The timers of a stage that opens now. `stage` is as in `Table.stage_name`."""
    is_first = phase == MODES[setup.mode].first_phase and stage == first_stage(setup, phase)
    if setup.is_live:
        return _live(setup, stage, is_first, now)
    if stage not in (Stage.BALLOT, Stage.NIGHT):
        return Timetable({Timer.END: now + FORUM_STEP})
    calendar = _Calendar(setup)
    if stage == Stage.NIGHT:
        return Timetable(_forum_night(calendar, is_first, now))
    return Timetable(_forum_day(calendar, is_first, now))


def after_hold(setup: Setup, phase: Phase, stage: str, now: float, held: float) -> Timetable:
    """As `plan`, for a stage that loses none of its time to a report that was held that long."""
    if setup.is_live or stage not in (Stage.BALLOT, Stage.NIGHT):
        return plan(setup, phase, stage, now)
    if stage == Stage.NIGHT:
        usual = now + _Calendar(setup).span("dusk", "dawn")
        return Timetable(
            _night_until(max(usual, plan(setup, phase, stage, now - held).deadline), now)
        )
    # The day is tied to the group's hours, so that the delays of a long game do not add up.
    timetable = plan(setup, phase, stage, now - held)
    timetable.shift(held)
    return timetable


def after_pause(
    setup: Setup, phase: Phase, stage: str, due: dict[str, float], now: float
) -> dict[str, float]:
    """A stage's timers once a pause is over.

    A forum stage keeps its usual hours, so that no pause can have it end while people sleep.
    """
    calendar = _Calendar(setup)
    if stage == Stage.NIGHT:
        is_in_time = due[Timer.END] - now >= FORUM_MARGIN
        dawn = due[Timer.END] if is_in_time else calendar.after(now + FORUM_MARGIN, "dawn")
        return {**due, **_night_until(dawn, now)}
    anew = plan(setup, phase, stage, now).due
    # Picks that have closed stay closed.
    pending = {name: at for name, at in anew.items() if name in due or name not in DEADLINES}
    return {**due, **{name: max(at, due.get(name, at)) for name, at in pending.items()}}


def _live(setup: Setup, stage: str, is_first: bool, now: float) -> Timetable:
    lengths = setup.lengths
    if stage == Stage.BALLOT:
        length = lengths["vote"] + (0 if setup.defaults.talks_first else lengths["talk"])
    else:
        length = lengths[stage]
    length += lengths["reading"] if is_first else 0
    start = now + min(USUAL_DELIVERY, length / 20)
    due: dict[str, float] = {Timer.END: start + length}
    if stage == Stage.TALK:
        due[Timer.MINIMUM_TALK] = start + setup.defaults.minimum_talk
    if stage == Stage.NIGHT and setup.defaults.minimum_night:
        due[Timer.MINIMUM_NIGHT] = start + setup.defaults.minimum_night
    if stage == Stage.BALLOT and (notice := min(VOTE_REMINDER, length / 3)) >= SHORTEST_NOTICE:
        due[Timer.REMIND] = start + length - notice
    if stage in (Stage.TALK, Stage.BALLOT) and setup.options.must_speak:
        # A ballot that follows the talk may close within seconds.
        at_once = stage == Stage.BALLOT and setup.defaults.talks_first
        due[Timer.REMIND_SPEAK] = start if at_once else start + length / 2
    return Timetable(due, PromptWait(start, now + LONGEST_HOLD))


class _Calendar:
    """The group's hours as instants, whatever daylight saving does between them."""

    def __init__(self, setup: Setup) -> None:
        self.hours = setup.hours
        self._zone = time_zone(setup.time_zone)

    def day_of(self, instant: float) -> date:
        return datetime.fromtimestamp(instant, self._zone).date()

    def on(self, day: date, hour: str) -> float:
        return datetime.combine(day, self.hours[hour], self._zone).timestamp()

    def after(self, instant: float, hour: str) -> float:
        return min(at for at in self._around(instant, hour) if at > instant)

    def by(self, instant: float, hour: str) -> float:
        return max(at for at in self._around(instant, hour) if at <= instant)

    def span(self, start: str, end: str) -> float:
        return span(self.hours[start], self.hours[end])

    def _around(self, instant: float, hour: str) -> list[float]:
        return [self.on(self.day_of(instant) + timedelta(days), hour) for days in range(-2, 3)]


def _forum_night(calendar: _Calendar, is_first: bool, now: float) -> dict[str, float]:
    if is_first:
        dawn = calendar.on(calendar.day_of(now) + timedelta(days=1), "dusk")
        if dawn - now < SHORTEST_FORUM_DAY:
            dawn = calendar.after(dawn, "dusk")
        return {Timer.END: dawn, Timer.REMIND: _before(dawn, FORUM_NOTICE[Timer.REMIND], now)}
    dawn = calendar.after(now, "dawn")
    usual = calendar.span("dusk", "dawn")
    is_late = now - calendar.by(now, "dawn") < LATEST_DUSK
    if is_late or dawn - now < min(FORUM_MARGIN, usual / 2):
        dawn = now + usual
    return _night_until(dawn, now)


def _night_until(dawn: float, now: float) -> dict[str, float]:
    return {Timer.END: dawn, Timer.REMIND: _before(dawn, FORUM_NIGHT_NOTICE, now)}


def _forum_day(calendar: _Calendar, is_first: bool, now: float) -> dict[str, float]:
    dusk = calendar.after(now + min(SHORTEST_FORUM_DAY, calendar.span("dawn", "dusk") / 2), "dusk")
    picks = [Timer.PICKS, Timer.FIRST_PICKS] if is_first else [Timer.PICKS]
    picks = [name for name in picks if name in calendar.hours]
    first_deadline = min((calendar.by(dusk, name) for name in picks), default=dusk)
    if is_first and first_deadline - now < SHORTEST_FORUM_DAY:
        dusk = calendar.after(dusk, "dusk")
    # Picks come first, so that they close before the day does when both fall at one hour.
    due: dict[str, float] = {}
    for name in picks:
        usual = calendar.by(dusk, name)
        due[name] = usual if usual - now >= FORUM_MARGIN else (now + dusk) / 2
    if due:
        due[Timer.REMIND_PICKS] = _before(min(due.values()), FORUM_PICK_NOTICE, now)
    for name, notice in FORUM_NOTICE.items():
        due[name] = _before(dusk, notice, now)
    return {**due, Timer.END: dusk}


def _before(deadline: float, notice: float, now: float) -> float:
    return max(deadline - notice, (now + deadline) / 2)


def remind_again(setup: Setup, stage: Stage, timetable: Timetable, now: float) -> None:
    """After an extension: a reminder that has gone out named a deadline that is no more."""
    if stage == Stage.BALLOT:
        notice = VOTE_REMINDER if setup.is_live else FORUM_NOTICE[Timer.REMIND]
    elif stage == Stage.NIGHT and not setup.is_live:
        notice = FORUM_NIGHT_NOTICE
    else:
        return
    if (at := timetable.deadline - notice) > now:
        timetable.due.setdefault(Timer.REMIND, at)
