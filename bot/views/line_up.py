"""The roles in play, side by side."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from bot.views.narrator import Narrator
from bot.views.renderer import GLUE, lines
from engine import MODES


def by_side(narrator: Narrator, mode: str, roles: Sequence[str]) -> Markup:
    sides: dict[str, list[Markup]] = {}
    for role, count in Counter(roles).items():
        times = f"{GLUE}×{count}" if count > 1 else ""
        name = narrator.role(role).replace(" ", GLUE, 1)
        sides.setdefault(MODES[mode].roles[role].side, []).append(name + times)
    return lines(*(Markup(", ").join(members) for members in sides.values()))
