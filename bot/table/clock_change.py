"""What a game does when the system's clock is set back. Set forward, it counts as an outage."""

from bot.table.context import CommandContext


def set_back(context: CommandContext, seconds: float) -> None:
    """Moves the game's times back with the clock. A forum game keeps its hours of the day."""
    table, timetable = context.table, context.table.timetable
    hours = dict(timetable.due)
    timetable.shift(-seconds)
    if not table.setup.is_live:
        timetable.due = hours
    if pause := timetable.pause:
        pause.since -= seconds
        pause.expires_at = pause.expires_at and pause.expires_at - seconds
        pause.repeats_at = pause.repeats_at and pause.repeats_at - seconds
    for chair in table.chairs:
        chair.last_words_until = max(chair.last_words_until - seconds, 0.0)
        chair.lines_sent_at = [at - seconds for at in chair.lines_sent_at]
