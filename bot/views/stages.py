"""What a stage asks of the group, and by when."""

from markupsafe import Markup

from bot.messages import Button, Keyboard
from bot.table.phrases import At
from bot.table.state import Stage
from bot.table.timetable import Timer
from bot.views import buttons
from bot.views.voice import Voice, lines
from engine import Phase

FINISH_ACTIONS = {Stage.TALK: "ready", Stage.BALLOT: "done", Stage.NIGHT: "sleep"}


def heading(voice: Voice, phase: Phase) -> Markup:
    return voice.text(f"stage.heading.{phase.kind}", phase=voice.narrator.phase(phase))


def time_left(voice: Voice) -> Markup:
    table = voice.table
    if table.timetable.pause:
        return voice.text("stage.paused")
    return voice.text(f"stage.ends.{table.stage}", deadline=At(table.timetable.deadline))


def call_to_act(voice: Voice) -> Markup:
    table, setup = voice.table, voice.table.setup
    if table.stage == Stage.NIGHT:
        what = f"stage.night.{setup.pace}"
    else:
        what = f"stage.{table.stage}" + (".masked" if setup.masked else "")
    due = table.timetable.due
    return lines(
        voice.text(what),
        voice.text("stage.picks", deadline=At(due[Timer.PICKS])) if Timer.PICKS in due else None,
        # An open ballot shows the deadline itself.
        None if table.stage == Stage.BALLOT else time_left(voice),
    )


def keyboard(voice: Voice) -> Keyboard:
    """Everybody gets the same buttons, role or not."""
    table = voice.table
    if table.stage == Stage.BALLOT:
        return () if table.setup.is_live else (voice.to_bot("button.to_bot"),)
    return (voice.to_bot("button.to_bot") + finish_button(voice),)


def finish_button(voice: Voice) -> tuple[Button, ...]:
    table = voice.table
    if not table.setup.is_live:
        return ()
    action = FINISH_ACTIONS[table.stage]
    return (voice.button(f"button.{action}", action, buttons.pack_phase(table.game.phase)),)
