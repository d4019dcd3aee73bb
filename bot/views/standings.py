"""Ratings: a game's changes, a group's table, and a person's figures."""

from collections.abc import Iterable, Iterator, Sequence

from markupsafe import Markup

from bot.statistics.ratings.standing import Change, Standing, Tally
from bot.table.phrases import Name, mode_name
from bot.views import names
from bot.views.renderer import Renderer, bold, folded, lines, paragraphs
from engine import MODES


def changes(renderer: Renderer, moved: Sequence[Change]) -> Markup:
    def line(change: Change, name: Markup) -> Markup:
        step = f"{change.after - change.before:+}".replace("-", "−").replace("+0", "±0")
        return Markup("{} {} ({})").format(name, change.after, step)

    if not moved:
        return Markup()
    best_first = sorted(moved, key=lambda change: change.before - change.after)
    shown = names.of_people([(change.person, change.name) for change in best_first])
    return lines(renderer.text("ending.ratings"), folded(lines(*map(line, best_first, shown))))


def top(renderer: Renderer, standings: Sequence[Standing], reader: int | None) -> Markup:
    tables = [
        lines(renderer.text("top.heading", mode=mode_name(mode)), *_table(renderer, rows, reader))
        for mode in MODES
        if (rows := [standing for standing in standings if standing.mode == mode])
    ]
    return paragraphs(*tables) or renderer.text("top.empty")


def stats(
    renderer: Renderer,
    name: str,
    tallies: Sequence[Tally],
    standings: Sequence[Standing],
    scope: str,
) -> Markup:
    """`scope` is `here` for one group, or `everywhere`."""
    if not tallies:
        return renderer.text(f"stats.empty.{scope}", name=Name(name))
    return paragraphs(
        renderer.text(f"stats.heading.{scope}", name=Name(name)),
        *(
            _in_mode(renderer, mode, played, [s for s in standings if s.mode == mode], scope)
            for mode in MODES
            if (played := [tally for tally in tallies if tally.mode == mode])
        ),
    )


def _table(renderer: Renderer, rows: Sequence[Standing], reader: int | None) -> Iterator[Markup]:
    shown = names.of_people([(row.person, row.name) for row in rows])
    for number, (row, name) in enumerate(zip(rows, shown, strict=True), start=1):
        if row.line > number:
            yield Markup("…")
        yield Markup("{}. {} — <b>{}</b> · {}").format(
            row.place,
            bold(name) if row.person == reader else name,
            row.points,
            renderer.text("stats.score", wins=row.wins, count=row.games),
        )


def _in_mode(
    renderer: Renderer,
    mode: str,
    played: Sequence[Tally],
    standings: Sequence[Standing],
    scope: str,
) -> Markup:
    def scores(named: Iterable[tuple[str, list[Tally]]]) -> Iterator[Markup]:
        for what, tallies in named:
            if tallies:
                wins = sum(tally.games for tally in tallies if tally.outcome == "won")
                score = renderer.text("stats.score", wins=wins, count=sum(t.games for t in tallies))
                yield Markup("{}: {}").format(what, score)

    narrator = renderer.narrator_of(mode)
    by_side = (
        (renderer.text(f"stats.{s}"), [t for t in played if t.side == s]) for s in MODES[mode].sides
    )
    by_role = ((narrator.role(r), [t for t in played if t.role == r]) for r in MODES[mode].roles)
    return lines(
        *scores([(bold(renderer.say(mode_name(mode))), list(played))]),
        *(
            renderer.text(
                f"stats.rating.{scope}",
                group=Name(standing.group),
                points=standing.points,
                place=standing.place,
                among=standing.among,
            )
            for standing in standings
        ),
        *scores(by_side),
        folded(lines(*scores(by_role))),
    )
