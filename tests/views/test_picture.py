"""The picture of a finished game, and its lettering in many scripts."""

import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image, ImageColor

from bot.views.picture import chart, lettering, paint, sketch
from tests.views.kit import NAMES, finished


@pytest.mark.parametrize(
    ("mode", "players", "language"),
    [("classic", 4, "en"), ("ranked", 14, "az"), ("classic", 30, "ru"), ("ranked", 30, "en")],
)
def test_the_picture_shows_who_left_when_and_fits_a_phone(mode, players, language):
    renderer, _ = finished(mode, players, language)
    game, drawn = renderer.table.game, sketch.picture(renderer).sketch
    shown = sketch.SKETCH.validate_json(drawn)
    for row, player in zip(shown.rows, game.players, strict=True):
        assert (row.left is None) == player.alive
        if row.left:
            column, phase = shown.columns[row.left[0]], player.departure.phase
            assert (column.is_night, column.number) == (phase.kind == "night", phase.number)
    image = Image.open(BytesIO(paint(drawn)))
    assert image.width == 1080 and image.height < 2 * image.width
    colours = dict(zip(("town", "mafia", "maniac"), chart.SIDE_COLOURS, strict=False))
    assert image.getpixel((2, 2)) == ImageColor.getrgb(colours.get(game.winner, chart.INK))


@pytest.mark.parametrize("name", NAMES)
def test_every_letter_of_a_name_is_drawn_within_its_room(name):
    assert "".join(character for character, _ in lettering.legible(name)) == name
    mask = lettering.mask(name, 30, room=200)
    assert mask.width <= 201 and mask.getbbox()


@pytest.mark.parametrize(("typed", "drawn"), [("𝓐𝓷𝓷", "Ann"), ("꧁Max꧂", "Max"), ("ᏣᎳ 7", "?? 7")])
def test_what_no_font_has_is_made_plain(typed, drawn):
    assert "".join(character for character, _ in lettering.legible(typed)) == drawn


def test_without_the_cjk_extra_its_letters_are_question_marks():
    check = (
        "import sys; sys.modules['noto_cjk_sans_otc'] = None;"
        "from bot.views.picture import lettering;"
        "assert lettering.mask('李 Li', 30).getbbox();"
        "print(''.join(letter for letter, _ in lettering.legible('李 Li')))"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "? Li\n"


def test_arabic_letters_join():
    assert lettering.width_of("سسس", 30) < 0.9 * 3 * lettering.width_of("س", 30)


def test_hebrew_words_run_from_right_to_left():
    line, second_word = lettering.mask("שרה כהן", 30), lettering.mask("כהן", 30)
    left_end = (0, 0, second_word.width - 2, line.height)
    assert line.crop(left_end).tobytes() == second_word.crop(left_end).tobytes()


def test_the_bot_starts_without_pillow_and_the_fonts():
    check = "import sys, bot.app; sys.exit(bool({'PIL', 'uharfbuzz'} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
