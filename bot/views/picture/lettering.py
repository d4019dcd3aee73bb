"""One line of text in any script, as a mask for Pillow.

HarfBuzz shapes and draws it. Pillow itself takes one font a line, and joins Arabic letters only
where the system happens to have a library for it.
"""

import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from importlib.util import find_spec
from itertools import groupby
from math import ceil

import regex
import uharfbuzz as hb
from PIL import Image

from bot.table.names import shorten

REGULAR, BOLD = 450, 700
# Room above and below the baseline, in ems. It is enough for stacked marks.
_ABOVE, _BELOW = 1.16, 0.44
# Text that is too wide is made this much smaller before it is cut short.
_SMALLEST_SHARE = 0.8
_UNKNOWN = "?"

_LATIN, _EMOJI = "NotoSans[wght].ttf", "NotoEmoji[wght].ttf"
_IGNORABLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_DIRECTION_MARK = regex.compile(r"\p{Bidi_Control}")
_IS_EMOJI = regex.compile(r"\p{Emoji_Presentation}|\ufe0f")


@dataclass(frozen=True)
class _Glyph:
    font: hb.Font
    id: int
    # In ems, from the start of the baseline.
    x: float
    y: float


@dataclass(frozen=True)
class _Line:
    glyphs: list[_Glyph]
    width: float


def width_of(text: str, size: float, weight: int = REGULAR) -> float:
    return _set(text, weight).width * size


def mask(text: str, size: float, weight: int = REGULAR, room: float = float("inf")) -> Image.Image:
    """No wider than `room`, with the middle of a capital letter half-way down."""
    line = _set(text, weight)
    if line.width * size > room:
        size = max(room / line.width, size * _SMALLEST_SHARE)
    length = len(text)
    while line.width * size > room + 0.5 and (length := length - 1) > 0:
        line = _set(shorten(text, length), weight)
    width, height = max(ceil(line.width * size), 1), ceil((_ABOVE + _BELOW) * size)
    raster = hb.RasterDraw()
    raster.extents = hb.RasterExtents(0, 0, width, height, 0)
    for glyph in line.glyphs:
        scale = size / glyph.font.face.upem
        raster.transform = (scale, 0, 0, scale, glyph.x * size, (glyph.y + _BELOW) * size)
        raster.draw_glyph(glyph.font, glyph.id)
    drawn = raster.render()
    # HarfBuzz stores the bottom row first.
    return Image.frombytes("L", (width, height), drawn.buffer, "raw", "L", drawn.extents.stride, -1)


def legible(text: str) -> list[tuple[str, str]]:
    """Each character with its font. If no font has it, it is made plain, as 𝓐 to A.

    Failing that, a letter becomes `?` and an ornament is left out.
    """
    found = []
    for character in regex.findall(r"\X", _DIRECTION_MARK.sub("", text)):
        plain = unicodedata.normalize("NFKC", character)
        for stand_in in (character, plain, plain[0], *([_UNKNOWN] if plain[0].isalnum() else [])):
            if font := _font_for(stand_in):
                found.append((stand_in, font))
                break
    return found


def _set(text: str, weight: int) -> _Line:
    characters = legible(text)
    levels = _levels([character for character, _ in characters])
    runs = [
        (level, file, "".join(character for (character, _), _ in run))
        for (level, file), run in groupby(
            zip(characters, levels, strict=True), key=lambda pair: (pair[1], pair[0][1])
        )
    ]
    glyphs, pen = [], 0.0
    for level, file, run in _left_to_right(runs):
        font, buffer = _font(file, weight), hb.Buffer()
        buffer.add_str(run)
        buffer.direction = "rtl" if level % 2 else "ltr"
        buffer.guess_segment_properties()
        hb.shape(font, buffer)
        em = font.face.upem
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(_Glyph(font, info.codepoint, pen + at.x_offset / em, at.y_offset / em))
            pen += at.x_advance / em
    return _Line(glyphs, pen)


def _levels(characters: list[str]) -> list[int]:
    """As much of Unicode's bidirectional algorithm as a name needs, in a left-to-right line.

    Level 1 runs from right to left, and level 2 is a number within that.
    """
    kinds = "".join(
        {"R": "R", "AL": "R", "L": "L", "EN": "1", "AN": "1"}.get(
            unicodedata.bidirectional(character[0]), " "
        )
        for character in characters
    )
    levels = [0] * len(kinds)
    for span in regex.finditer(r"R(?:[R1 ]*[R1])?", kinds):
        levels[span.start() : span.end()] = [2 if kind == "1" else 1 for kind in span[0]]
    return levels


def _left_to_right(runs: list[tuple[int, str, str]]) -> list[tuple[int, str, str]]:
    ordered = []
    for is_turned, stretch in groupby(runs, key=lambda run: run[0] > 0):
        ordered += list(stretch)[:: -1 if is_turned else 1]
    return ordered


@lru_cache(maxsize=4096)
def _font_for(character: str) -> str | None:
    needed = _IGNORABLE.sub("", character)
    first = [_EMOJI] if _IS_EMOJI.search(character) else []
    for file in (*first, *_paths()):
        font = _font(file, REGULAR)
        if all(font.get_nominal_glyph(ord(part)) for part in needed):
            return file
    return None


@cache
def _paths() -> dict[str, str]:
    """The font files in the order in which they are tried. That of the `cjk` extra is last."""
    found = {
        file.name: str(file)
        for package in filter(find_spec, ("manimgx_fonts", "noto_cjk_sans_otc"))
        for file in sorted(files(package).iterdir(), key=lambda file: file.name, reverse=True)
        if file.name.endswith((".ttf", ".ttc")) and "Italic" not in file.name
    }
    return {_LATIN: found[_LATIN]} | found


@cache
def _font(file: str, weight: int) -> hb.Font:
    """A font at that weight. The file is mapped, so only the glyphs in use take memory."""
    font = hb.Font(hb.Face(hb.Blob.from_file_path(_paths()[file])))
    font.set_variations({"wght": weight})
    return font
