"""Time that the players could not use is given back to them."""

from bot.table import flow, paces, prompts
from bot.table.notices import Resumed, ShowBallot, ShowLobby, ShowOffer
from bot.table.phrases import Name, Phrase
from bot.table.setup import DAY
from bot.table.state import Place, Stage
from bot.table.step import Step
from bot.table.timetable import Pause, PauseCause

# A forgotten pause would keep its players and its group from any other game.
LONGEST_PAUSE = {"live": DAY, "forum": 30 * DAY}
# Prompts that were later than this leave a visibly wrong deadline on the panels.
NOTICEABLE_DELAY = 5.0
NOTICEABLE_OUTAGE = 15.0


def pause(step: Step, cause: PauseCause) -> None:
    table = step.table
    timetable = table.timetable
    # A fault outranks any other cause.
    is_paused = timetable.pause and (cause != "fault" or timetable.pause.cause == "fault")
    if table.stage == Stage.OVER or is_paused:
        return
    if not timetable.pause:
        timetable.release(step.now)
    since = timetable.pause.since if timetable.pause else step.now
    # A game stopped by a fault waits for its repair, however long that takes.
    expires_at = None if cause == "fault" else since + LONGEST_PAUSE[table.setup.pace]
    timetable.pause = Pause(cause, since, expires_at)
    if cause == "muted":
        reason = Phrase("pause.muted", group=Name(table.place.title))
        _tell_everybody(step, reason)
        # Telegram does not always say when a mute ends: this message gets through and shows it.
        step.announce(reason)
    else:
        step.announce(Phrase(f"pause.{cause}"))


def resume(step: Step) -> None:
    table, timetable = step.table, step.table.timetable
    assert timetable.pause
    lost = step.now - timetable.pause.since
    timetable.pause = None
    if table.is_running and not table.setup.is_live and lost > paces.FORUM_MARGIN:
        phase = table.game.phase
        timetable.due = paces.after_pause(table.setup, phase, table.stage, timetable.due, step.now)
    _give_back(step, lost)
    _call_back(step, Phrase("pause.resumed"))
    flow.end_stage_if_done(step)


def unmute(step: Step) -> None:
    if (current := step.table.timetable.pause) and current.cause == "muted":
        resume(step)


def make_up_for_outage(step: Step, seconds: float) -> None:
    table = step.table
    if table.stage == Stage.OVER:
        return
    if pause := table.timetable.pause:
        pause.expires_at = pause.expires_at and pause.expires_at + seconds
    elif seconds < NOTICEABLE_OUTAGE:
        # A quarter of an hour for each failed poll would keep a forum night open for ever.
        if table.setup.is_live or table.timetable.is_near(step.now + paces.FORUM_MARGIN):
            table.timetable.shift(seconds)
    elif _give_back(step, seconds):
        _call_back(step, Phrase("pause.outage"))


def start_clock(step: Step) -> None:
    """The stage's prompts have arrived, or have been waited for long enough."""
    table = step.table
    if table.timetable.release(step.now) > NOTICEABLE_DELAY and table.stage == Stage.BALLOT:
        step.show(ShowBallot())


def move_to(step: Step, place: Place) -> None:
    """The group has a new id, or has lost the game's topic. Old buttons stay behind."""
    table = step.table
    table.place = place
    if table.stage != Stage.OVER:
        _call_back(step, Phrase("pause.moved"))
        for seat, chair in enumerate(table.chairs):
            if chair.offered_until is not None:
                step.show(ShowOffer(seat))


def lose_group(step: Step) -> None:
    if step.table.stage != Stage.OVER:
        _tell_everybody(step, Phrase("pause.group_lost", group=Name(step.table.place.title)))
        flow.finish(step, "stopped")


def _give_back(step: Step, seconds: float) -> bool:
    table = step.table
    for chair in table.chairs:
        if chair.last_words_until > step.now - seconds:
            chair.last_words_until += seconds
    if table.setup.is_live:
        table.timetable.shift(seconds)
        return True
    return table.timetable.keep_open_until(step.now + paces.FORUM_MARGIN)


def _call_back(step: Step, reason: Phrase) -> None:
    step.show(Resumed(reason))
    prompts.redraw(step)
    if step.table.stage == Stage.LOBBY:
        step.show(ShowLobby(to_foot=True))
    if step.table.stage == Stage.BALLOT:
        step.show(ShowBallot(to_foot=True))


def _tell_everybody(step: Step, phrase: Phrase) -> None:
    former = {person.id for person in step.table.former_sitters()}
    for person in {person.id: person for person in step.table.people()}.values():
        if person.id not in former:
            step.tell(person, phrase)
