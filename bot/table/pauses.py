"""Pauses and outages, and giving back the time that the players could not use."""

from bot.table import flow, paces, prompts
from bot.table.context import CommandContext
from bot.table.notices import Resumed, ShowBallot, ShowLobby, ShowOffer
from bot.table.phrases import Length, Name, Phrase
from bot.table.setup import DAY
from bot.table.state import Place, Stage
from bot.table.timetable import Pause, PauseCause
from engine import LEAVE

# A forgotten pause would keep its players and its group from any other game.
LONGEST_PAUSE = {"live": DAY, "forum": 30 * DAY}
# Prompts that were later than this leave a visibly wrong deadline on the panels.
NOTICEABLE_DELAY = 5.0
NOTICEABLE_OUTAGE = 15.0


def pause(context: CommandContext, cause: PauseCause) -> None:
    table = context.table
    timetable = table.timetable
    # A fault outranks any other cause.
    is_paused = timetable.pause and (cause != "fault" or timetable.pause.cause == "fault")
    if table.stage == Stage.OVER or is_paused:
        return
    if not timetable.pause:
        timetable.release(context.now)
    since = timetable.pause.since if timetable.pause else context.now
    # A game stopped by a fault waits for its repair, however long that takes.
    expires_at = None if cause == "fault" else since + LONGEST_PAUSE[table.setup.pace]
    timetable.pause = Pause(cause, since, expires_at)
    if cause == "muted":
        _tell_everybody(context, Phrase("pause.muted", group=Name(table.place.title)))
        announce_mute(context)
    else:
        context.announce(Phrase(f"pause.{cause}"))


def announce_mute(context: CommandContext) -> None:
    """Says in the group that the bot is muted, and again each day, since a message waits no longer.

    Telegram does not always say when a mute ends: this message gets through and shows it.
    """
    table = context.table
    assert table.timetable.pause
    table.timetable.pause.repeats_at = context.now + DAY
    context.announce(Phrase("pause.muted", group=Name(table.place.title)))


def pause_by_host(
    context: CommandContext, seconds: float | None, *, is_agreed: bool = False
) -> None:
    """For that long, or until `/resume`. It replaces a pause of a set length that is running."""
    table, timetable = context.table, context.table.timetable
    if not timetable.pause:
        timetable.release(context.now)
    since = timetable.pause.since if timetable.pause else context.now
    until = context.now + seconds if seconds else since + LONGEST_PAUSE[table.setup.pace]
    timetable.pause = Pause("host", since, until, is_timed=bool(seconds), is_agreed=is_agreed)
    if seconds:
        context.announce(Phrase("pause.timed", length=Length(seconds)))
    else:
        context.announce(Phrase("pause.agreed" if is_agreed else "pause.host"))
    prompts.redraw(context)


def resume(context: CommandContext) -> None:
    table, timetable = context.table, context.table.timetable
    assert timetable.pause
    lost = context.now - timetable.pause.since
    timetable.pause, table.hosting.muted_by = None, None
    if table.motion and table.motion.measure in ("pause", "resume"):
        prompts.lapse_motion(context)
    if table.is_running and not table.setup.is_live and lost > paces.FORUM_MARGIN:
        phase = table.game.phase
        timetable.due = paces.after_pause(
            table.setup, phase, table.stage_name, timetable.due, context.now
        )
    _give_back(context, lost)
    _call_back(context, Phrase("pause.resumed"))
    flow.end_stage_if_done(context)


def expire(context: CommandContext) -> None:
    """Handles a pause that has run out: one of a set length ends, any other closes the game."""
    table, current = context.table, context.table.timetable.pause
    if current and current.is_timed:
        resume(context)
        return
    # A player who kept the bot muted has left the game, and that may decide it.
    if (seat := table.seat_of(table.hosting.muted_by)) is not None and table.is_alive(seat):
        flow.play(context, seat, LEAVE.words)
    if table.stage != Stage.OVER:
        flow.finish(context, "abandoned")


def unmute(context: CommandContext) -> None:
    if (current := context.table.timetable.pause) and current.cause == "muted":
        resume(context)


def make_up_for_outage(context: CommandContext, seconds: float) -> None:
    table = context.table
    if table.stage == Stage.OVER:
        return
    if pause := table.timetable.pause:
        pause.expires_at = pause.expires_at and pause.expires_at + seconds
    elif seconds < NOTICEABLE_OUTAGE:
        # A quarter of an hour for each failed poll would keep a forum night open for ever.
        if table.setup.is_live or table.timetable.is_near(context.now + paces.FORUM_MARGIN):
            table.timetable.shift(seconds)
    elif _give_back(context, seconds):
        _call_back(context, Phrase("pause.outage"))


def start_clock(context: CommandContext) -> None:
    """Starts the stage's clock, once its prompts have arrived or been waited for long enough."""
    table = context.table
    if table.timetable.release(context.now) > NOTICEABLE_DELAY and table.has_ballot:
        context.show(ShowBallot())


def move_to(context: CommandContext, place: Place) -> None:
    """Moves the game to the group's new id, or out of a lost topic. Old buttons stay behind."""
    table = context.table
    table.place = place
    if table.stage != Stage.OVER:
        _call_back(context, Phrase("pause.moved"))
        for seat, chair in enumerate(table.chairs):
            if chair.offered_until is not None:
                context.show(ShowOffer(seat))


def lose_group(context: CommandContext) -> None:
    if context.table.stage != Stage.OVER:
        _tell_everybody(context, Phrase("pause.group_lost", group=Name(context.table.place.title)))
        flow.finish(context, "stopped")


def _give_back(context: CommandContext, seconds: float) -> bool:
    table = context.table
    for chair in table.chairs:
        if chair.last_words_until > context.now - seconds:
            chair.last_words_until += seconds
    if table.setup.is_live:
        table.timetable.shift(seconds)
        return True
    return table.timetable.keep_open_until(context.now + paces.FORUM_MARGIN)


def _call_back(context: CommandContext, reason: Phrase) -> None:
    context.show(Resumed(reason))
    prompts.redraw(context)
    if context.table.stage == Stage.LOBBY:
        context.show(ShowLobby(to_foot=True))
    if context.table.has_ballot:
        context.show(ShowBallot(to_foot=True))


def _tell_everybody(context: CommandContext, phrase: Phrase) -> None:
    former = {person.id for person in context.table.former_sitters()}
    for person in {person.id: person for person in context.table.people()}.values():
        if person.id not in former:
            context.tell(person, phrase)
