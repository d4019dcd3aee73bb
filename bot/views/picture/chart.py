"""Players down the side, phases across, and a line for each life."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from itertools import cycle, groupby
from math import ceil
from typing import Literal

from PIL import Image, ImageDraw

from bot.views.picture import lettering
from bot.views.picture.lettering import BOLD, REGULAR
from bot.views.picture.sketch import Row, Sketch

# A phone shows the picture about a third as wide.
WIDTH, MARGIN = 1080, 32
BANNER, HEADER, LEGEND_LINE = 168, 60, 52
SMALL_TEXT = 26
# The column of cups, at the right edge.
CUPS = 52

PAPER, INK, FAINT, RULE = "#ffffff", "#1d2330", "#5d6675", "#d9dde5"
NIGHT, GOLD, WINNERS = "#e3e7f1", "#a86f00", "#fff4d1"
# For a mode's sides in order. They differ in lightness too, for those who cannot tell hues apart.
SIDE_COLOURS = ("#1769c2", "#cf3a1e", "#52208a", "#0b6b4f", "#8a4b00")
MARKS = {"executed": "⚖️", "killed": "💀", "absent": "💤", "left": "🚪", "surrendered": "🏳️"}
CUP = "🏆"


@dataclass(frozen=True)
class _Scale:
    row: int
    name: int
    role: int
    mark: int
    # Where the roles begin; None puts each under its name.
    roles_at: int | None
    phases_at: int


_ROOMY = _Scale(row=100, name=40, role=31, mark=60, roles_at=None, phases_at=500)
_COMPACT = _Scale(row=50, name=31, role=27, mark=44, roles_at=380, phases_at=630)
_MOST_IN_ROOMY = 14


def draw(sketch: Sketch) -> bytes:
    png = BytesIO()
    _Chart(sketch).draw().save(png, "PNG")
    return png.getvalue()


class _Chart:
    def __init__(self, sketch: Sketch) -> None:
        self._sketch = sketch
        sides = dict.fromkeys([*sketch.sides, *(row.side for row in sketch.rows)])
        self._colours = dict(zip(sides, cycle(SIDE_COLOURS)))
        self._scale = scale = _ROOMY if len(sketch.rows) <= _MOST_IN_ROOMY else _COMPACT
        self._right = WIDTH - MARGIN - CUPS
        self._column = (self._right - scale.phases_at) / len(sketch.columns)
        self._bottom = BANNER + HEADER + scale.row * len(sketch.rows)
        self._legend = list(self._lay_out_legend())
        height = self._legend[-1][2] + LEGEND_LINE
        self._image = Image.new("RGB", (WIDTH, height), PAPER)
        self._pen = ImageDraw.Draw(self._image)

    def draw(self) -> Image.Image:
        rows = self._sketch.rows
        tops = [BANNER + HEADER + seat * self._scale.row for seat in range(len(rows))]
        self._banner()
        for row, top in zip(rows, tops, strict=True):
            if row.has_won:
                self._pen.rectangle((0, top, WIDTH, top + self._scale.row), WINNERS)
        self._phases()
        for top in (*tops, self._bottom):
            self._pen.line((0, top, WIDTH, top), RULE, 2)
        for seat, (row, top) in enumerate(zip(rows, tops, strict=True)):
            self._player(seat, row, top + self._scale.row / 2)
            self._life(row, top + self._scale.row / 2)
        for key, x, y in self._legend:
            self._legend_entry(key, x, y)
        return self._image

    def _banner(self) -> None:
        sketch, room = self._sketch, WIDTH - 2 * MARGIN
        self._pen.rectangle((0, 0, WIDTH, BANNER), self._colours.get(sketch.winner or "", INK))
        self._write(sketch.title, MARGIN, 60, 58, PAPER, BOLD, room)
        self._write(sketch.subtitle, MARGIN, 126, 32, PAPER, room=room)

    def _phases(self) -> None:
        columns, y = self._sketch.columns, BANNER + HEADER / 2
        for index, column in enumerate(columns):
            if column.is_night:
                box = (self._x(index), BANNER + 1, self._x(index + 1), self._bottom)
                self._pen.rectangle(box, NIGHT)
        for headings in ([c.name for c in columns], [c.label for c in columns]):
            if all(self._fits(heading, self._column - 4) for heading in headings):
                for index, heading in enumerate(headings):
                    self._write(heading, self._x(index + 0.5), y, SMALL_TEXT, FAINT, at="centre")
                return
        # Too crowded for that: a number for each round, or for every few.
        every = ceil((lettering.width_of("00", SMALL_TEXT) + 8) / (2 * self._column))
        for number, run in groupby(enumerate(columns), key=lambda pair: pair[1].number):
            indexes = [index for index, _ in run]
            if (number - 1) % every == 0:
                x = self._x(indexes[0] + len(indexes) / 2)
                self._write(str(number), x, y, SMALL_TEXT, FAINT, at="centre")

    def _player(self, seat: int, row: Row, y: float) -> None:
        scale, colour = self._scale, self._colours[row.side]
        self._write(str(seat + 1), MARGIN + 26, y, SMALL_TEXT, FAINT, at="right")
        x, end = MARGIN + 42, scale.phases_at - 18
        if scale.roles_at:
            self._write(row.name, x, y, scale.name, INK, BOLD, scale.roles_at - x - 14)
            self._write(row.role, scale.roles_at, y, scale.role, colour, room=end - scale.roles_at)
        else:
            self._write(row.name, x, y - 19, scale.name, INK, BOLD, end - x)
            self._write(row.role, x, y + 24, scale.role, colour, room=end - x)

    def _life(self, row: Row, y: float) -> None:
        scale, colour = self._scale, self._colours[row.side]
        end = self._x(row.left[0] + 0.5) if row.left else self._right
        self._pen.line((scale.phases_at, y, end, y), colour, scale.mark // 5)
        if row.has_won:
            self._write(CUP, WIDTH - MARGIN - 8, y, scale.mark * 0.72, GOLD, BOLD, at="centre")
        if not row.left:
            return
        index, cause = row.left
        self._mark(cause, end, y, scale.mark, colour)
        # Far below the header, the eye loses the column.
        label, x = self._sketch.columns[index].label, end + scale.mark / 2 + 6
        if self._fits(label, (self._right + 12 if row.has_won else WIDTH) - x):
            self._write(label, x, y, SMALL_TEXT, INK)

    def _lay_out_legend(self) -> Iterator[tuple[str, int, int]]:
        legend = self._sketch.legend
        x, y = MARGIN, self._bottom + LEGEND_LINE - 4
        for key in (*self._colours, "won", *MARKS, "day", "night"):
            if key in legend:
                width = 50 + ceil(lettering.width_of(legend[key], SMALL_TEXT + 2))
                if x + width > WIDTH - MARGIN:
                    x, y = MARGIN, y + LEGEND_LINE
                yield key, x, y
                x += width + 30

    def _legend_entry(self, key: str, x: int, y: int) -> None:
        if key in self._colours:
            self._pen.line((x, y, x + 40, y), self._colours[key], 12)
        elif key in MARKS:
            self._mark(key, x + 20, y, 42, FAINT)
        elif key == "won":
            self._write(CUP, x + 20, y, 32, GOLD, BOLD, at="centre")
        else:
            fill = NIGHT if key == "night" else PAPER
            self._pen.rectangle((x + 4, y - 16, x + 36, y + 16), fill, FAINT)
        self._write(self._sketch.legend[key], x + 50, y, SMALL_TEXT + 2, INK)

    def _mark(self, cause: str, x: float, y: float, size: int, colour: str) -> None:
        self._image.paste(colour, (round(x - size / 2), round(y - size / 2)), _disc(size))
        self._write(MARKS[cause], x, y, size * 0.6, PAPER, BOLD, at="centre")

    def _write(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: str,
        weight: int = REGULAR,
        room: float = WIDTH,
        at: Literal["left", "centre", "right"] = "left",
    ) -> None:
        mask = lettering.mask(text, size, weight, room)
        x -= mask.width * {"left": 0, "centre": 0.5, "right": 1}[at]
        self._image.paste(colour, (round(x), round(y - mask.height / 2)), mask)

    def _fits(self, label: str, room: float) -> bool:
        return lettering.width_of(label, SMALL_TEXT) + 6 <= room

    def _x(self, column: float) -> float:
        return self._scale.phases_at + column * self._column


@lru_cache
def _disc(size: int) -> Image.Image:
    """Drawn large and reduced, for a smooth edge."""
    large = Image.new("L", (4 * size, 4 * size))
    ImageDraw.Draw(large).ellipse((0, 0, 4 * size - 1, 4 * size - 1), 255)
    return large.reduce(4)
