"""The roles in play, side by side."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

import engine
from bot.views.narrator import Narrator
from bot.views.renderer import GLUE, Renderer, lines
from engine import MODES


def by_side(narrator: Narrator, mode: str, roles: Sequence[str]) -> Markup:
    sides: dict[str, list[Markup]] = {}
    for role, count in Counter(roles).items():
        times = f"{GLUE}×{count}" if count > 1 else ""
        name = narrator.role(role).replace(" ", GLUE, 1)
        sides.setdefault(MODES[mode].roles[role].wins_with, []).append(name + times)
    return lines(*(Markup(", ").join(members) for members in sides.values()))


def living(renderer: Renderer) -> Markup:
    """How many are left, and in which roles where the mode makes that public."""
    town = engine.town_view(renderer.table.game)
    count = renderer.text("report.living", count=len(town.living))
    return lines(count, roles_alive(renderer))


def roles_alive(renderer: Renderer) -> Markup:
    town = engine.town_view(renderer.table.game)
    return by_side(renderer.narrator, town.mode, town.roles_alive or ())
