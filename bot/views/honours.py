"""Honours: those of a game in its final message, and a person's own in `/stats`."""

from collections.abc import Iterator, Mapping, Sequence

from markupsafe import Markup

from bot.statistics.ratings.results import Result
from bot.views import names
from bot.views.renderer import Renderer, folded, lines
from engine import MODES

# The honours that a final message names.
MOST_TOLD = 5


def wordings(renderer: Renderer, results: Sequence[Result]) -> Iterator[Markup]:
    """Ever shorter ways to tell a game's honours, down to nothing."""
    shown = names.of_people([(result.person.id, result.person.name) for result in results])
    told = [
        Markup("{} — <b>{}</b>: {}").format(renderer.listed(earners), *_words(renderer, honour.id))
        for honour in MODES[renderer.table.setup.mode].honours
        if (earners := [n for r, n in zip(results, shown, strict=True) if honour.id in r.honours])
    ]
    for count in range(min(len(told), MOST_TOLD), 0, -1):
        more = renderer.text("honours.more") if count < len(told) else None
        yield lines(renderer.text("honours.heading"), *told[:count], more)
    if told:
        yield renderer.text("honours.only_in_stats")
    yield Markup()


def kept(renderer: Renderer, counts: Mapping[str, int]) -> Markup:
    """`counts` says how often he has earned each. One that no mode has any longer is left out."""

    def line(honour: str) -> Markup:
        name, about = _words(renderer, honour)
        times = f" ×{counts[honour]}" if counts[honour] > 1 else ""
        return Markup("<b>{}</b>{}: {}").format(name, times, about)

    known = dict.fromkeys(honour.id for mode in MODES.values() for honour in mode.honours)
    if not (his := [honour for honour in known if honour in counts]):
        return Markup()
    heading = renderer.text("honours.kept", number=len(his), total=len(known))
    return lines(heading, folded(lines(*map(line, his))))


def _words(renderer: Renderer, honour: str) -> tuple[Markup, Markup]:
    return renderer.text(f"honour.{honour}"), renderer.text(f"honour.{honour}.about")
