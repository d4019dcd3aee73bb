"""What a stage asks of the group, and by when."""

from markupsafe import Markup

from bot.messages import Button, Keyboard
from bot.table.phrases import At
from bot.table.stages import early_end
from bot.table.state import Stage
from bot.table.timetable import Timer
from bot.views import buttons
from bot.views.renderer import Renderer, lines
from engine import Phase


def heading(renderer: Renderer, phase: Phase) -> Markup:
    return renderer.text(f"stage.heading.{phase.kind}", phase=renderer.narrator.phase(phase))


def time_left(renderer: Renderer) -> Markup:
    table = renderer.table
    if table.timetable.pause:
        return renderer.text("stage.paused")
    return renderer.text(f"stage.ends.{table.stage}", deadline=At(table.timetable.deadline))


def call_to_act(renderer: Renderer) -> Markup:
    table, setup = renderer.table, renderer.table.setup
    if table.stage == Stage.NIGHT:
        what = "stage.night.live" if early_end(table).button else "stage.night.forum"
    elif table.stage == Stage.STEP:
        return Markup()
    else:
        what = f"stage.{table.stage}" + (".masked" if setup.masked else "")
    due = table.timetable.due
    return lines(
        renderer.text(what),
        renderer.text("stage.picks", deadline=At(due[Timer.PICKS])) if Timer.PICKS in due else None,
        # An open ballot shows the deadline itself.
        None if table.stage == Stage.BALLOT else time_left(renderer),
    )


def keyboard(renderer: Renderer) -> Keyboard:
    """Everybody gets the same buttons, role or not."""
    table = renderer.table
    if table.has_ballot:
        return () if table.setup.is_live else (renderer.to_bot("button.to_bot"),)
    return (renderer.to_bot("button.to_bot") + finish_button(renderer),)


def finish_button(renderer: Renderer) -> tuple[Button, ...]:
    table = renderer.table
    if not (action := early_end(table).button):
        return ()
    return (renderer.button(f"button.{action}", action, buttons.pack_phase(table.game.phase)),)
