"""The picture of a finished game."""


def paint(sketch: str) -> bytes:
    """A PNG. Pillow and the fonts are loaded when the first game ends."""
    from bot.views.picture.chart import draw
    from bot.views.picture.sketch import SKETCH

    return draw(SKETCH.validate_json(sketch))
