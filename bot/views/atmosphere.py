"""The lines that set the scene above a report (R38). They are chosen from public facts alone."""

from itertools import count, takewhile

from markupsafe import Markup

import engine
from bot.views.renderer import Renderer
from engine import Phase


def opening(renderer: Renderer) -> Markup:
    """The narrator's first lines; none if the host has written a prologue."""
    return Markup() if renderer.table.own.prologue else _tell(renderer, 0, "opening")


def after(renderer: Renderer, phase: Phase, departed: int) -> Markup:
    """A line for the scene, and one for how many have left."""
    outcome = ("nobody", "one", "several")[min(departed, 2)]
    return _tell(renderer, phase.number, f"{phase.kind}.scene", f"{phase.kind}.{outcome}")


def closing(renderer: Renderer) -> Markup:
    return _tell(renderer, 0, f"closing.{renderer.table.game.winner}")


def _tell(renderer: Renderer, turn: int, *situations: str) -> Markup:
    if not renderer.table.setup.story:
        return Markup()
    told = [renderer.text(_variant(renderer, situation, turn)) for situation in situations]
    return Markup("<i>{}</i>").format(Markup(" ").join(told))


def _variant(renderer: Renderer, situation: str, turn: int) -> str:
    """Each game walks its own order of the variants. That order follows from its public id."""
    keys = list(takewhile(renderer.language.has, (f"story.{situation}.{n}" for n in count(1))))
    return engine.shuffled(renderer.table.id.encode().hex(), situation, keys)[turn % len(keys)]
