"""The lines that set the scene above a report (R38). They are chosen from public facts alone."""

from itertools import count, takewhile

from markupsafe import Markup

import engine
from bot.views.voice import Voice
from engine import Phase


def opening(voice: Voice) -> Markup:
    return _tell(voice, 0, "opening")


def after(voice: Voice, phase: Phase, departed: int) -> Markup:
    """A line for the scene, and one for how many have left."""
    outcome = ("nobody", "one", "several")[min(departed, 2)]
    return _tell(voice, phase.number, f"{phase.kind}.scene", f"{phase.kind}.{outcome}")


def closing(voice: Voice) -> Markup:
    return _tell(voice, 0, f"closing.{voice.table.game.winner}")


def _tell(voice: Voice, turn: int, *situations: str) -> Markup:
    if not voice.table.setup.story:
        return Markup()
    told = [voice.text(_variant(voice, situation, turn)) for situation in situations]
    return Markup("<i>{}</i>").format(Markup(" ").join(told))


def _variant(voice: Voice, situation: str, turn: int) -> str:
    """Each game walks its own order of the variants. That order follows from its public id."""
    keys = list(takewhile(voice.language.has, (f"story.{situation}.{n}" for n in count(1))))
    return engine.shuffled(voice.table.id.encode().hex(), situation, keys)[turn % len(keys)]
