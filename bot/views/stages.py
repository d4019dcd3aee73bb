"""What a stage asks of the group, and by when."""

from collections import Counter

from markupsafe import Markup

from bot.messages import Button, Keyboard
from bot.table.phrases import At
from bot.table.stages import early_end
from bot.table.state import Stage
from bot.table.timetable import Timer
from bot.views import buttons
from bot.views.renderer import Renderer, lines
from engine import MODES, Phase, TownView, town_view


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
        if table.stage == Stage.TALK and not early_end(table).button:
            what = "stage.talk.no_button"
    due = table.timetable.due
    has_picks = Timer.PICKS in due and _may_have_pickers(town_view(table.game))
    return lines(
        renderer.text(what),
        renderer.text("stage.picks", deadline=At(due[Timer.PICKS])) if has_picks else None,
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


def _may_have_pickers(town: TownView) -> bool:
    """Whether, for all that the town knows, a role that picks by day is still in the game."""
    gone = Counter(role for seat, role in town.shown.items() if seat not in town.living)
    left = (MODES[town.mode].roles[role] for role in Counter(town.line_up) - gone)
    return any(power.kind == "pick" for role in left for power in role.powers)
