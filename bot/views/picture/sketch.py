"""What the picture of a game shows, in words and numbers. `chart` draws it."""

from dataclasses import dataclass

from pydantic import TypeAdapter

import locales
from bot.messages import Picture, Priority
from bot.statistics.ratings import results
from bot.table.phrases import Name, mode_name
from bot.table.roster import COMPUTER_MARK
from bot.views.renderer import Renderer
from engine import MODES, Phase, Seat, Side


@dataclass(frozen=True)
class Column:
    is_night: bool
    number: int
    # "Night 3", and "N3".
    name: str
    label: str


@dataclass(frozen=True)
class Row:
    name: str
    role: str
    side: Side
    has_won: bool
    # The column in which he left, and its cause.
    left: tuple[int, str] | None


@dataclass(frozen=True)
class Sketch:
    title: str
    subtitle: str
    winner: str | None
    columns: list[Column]
    rows: list[Row]
    # The words for each side and cause that is shown, and for `day`, `night` and `won`.
    legend: dict[str, str]
    # All of the mode's sides, so that each keeps its colour from game to game.
    sides: tuple[str, ...] = ()


SKETCH = TypeAdapter(Sketch)


def picture(renderer: Renderer) -> Picture | None:
    """A game that was stopped before anybody left has nothing to show."""
    table = renderer.table
    if not (table.dealt and any(player.departure for player in table.dealt.players)):
        return None
    return Picture(
        to=table.place.address,
        game=table.id,
        priority=Priority.CHAT,
        sketch=SKETCH.dump_json(_sketch(renderer)).decode(),
    )


def _sketch(renderer: Renderer) -> Sketch:
    table, game = renderer.table, renderer.table.game
    phases = [MODES[game.mode].first_phase]
    while len(phases) <= game.turn:
        phases.append(MODES[game.mode].phase_after(phases[-1]))
    winners = results.winners(table)
    rows = [_row(renderer, seat, seat in winners, phases) for seat in range(len(game.players))]
    shown = {"day", "night", *(row.side for row in rows), *(r.left[1] for r in rows if r.left)}
    return Sketch(
        title=renderer.plain(f"picture.ending.{game.winner or table.ending}"),
        subtitle=renderer.plain(
            "picture.subtitle",
            group=Name(table.own.title or table.place.title),
            mode=mode_name(game.mode),
            count=len(rows),
        ),
        winner=game.winner,
        columns=[_column(renderer, phase) for phase in phases],
        rows=rows,
        sides=MODES[game.mode].sides,
        legend={
            key: renderer.plain(f"picture.legend.{key}")
            for key in sorted(shown | ({"won"} if winners else set()))
        },
    )


def _column(renderer: Renderer, phase: Phase) -> Column:
    name = locales.plain(renderer.narrator.phase(phase))
    label = renderer.plain(f"picture.{phase.kind}", number=phase.number)
    return Column(phase.kind == "night", phase.number, name, label)


def _row(renderer: Renderer, seat: Seat, has_won: bool, phases: list[Phase]) -> Row:
    chair, player = renderer.table.chairs[seat], renderer.table.game.players[seat]
    name = chair.label
    if renderer.table.setup.masked:
        wearer = COMPUTER_MARK if chair.computer or not chair.people else chair.people[-1].name
        name = f"{wearer} · {chair.label}"
    roles = dict.fromkeys((player.dealt_role, player.role))
    departure = player.departure
    return Row(
        name=name,
        role=" › ".join(locales.plain(renderer.narrator.role_name(role)) for role in roles),
        side=MODES[renderer.table.setup.mode].roles[player.role].wins_with,
        has_won=has_won,
        left=(phases.index(departure.phase), departure.cause) if departure else None,
    )
