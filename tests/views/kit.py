"""A finished table, from a game of random moves."""

from bot.messages import Address
from bot.table.state import Chair, Person, Place, Rights, Table
from bot.views.renderer import Renderer
from tests.engine.random_games import random_game
from tests.table.kit import setup_for

NAMES = ["Александра Константинопольская", "Əli Şükürov İğdır", "محمد عبد الله", "שרה כהן"]
NAMES += ["山田 太郎", "김민준", "🔥👨‍👩‍👧🇦🇿", "नमस्ते", "W" * 32, "Ann >_<"]


def finished(mode, players, language):
    """The renderer for it, and its events."""
    played = random_game(mode, players)
    setup = setup_for(mode, language=language)
    table = Table("g", played.end.seed, Place(Address(-1), "Friends"), setup, None, Rights(), 0)
    table.chairs = [Chair(name, Person(1, name)) for name in (NAMES * 3)[:players]]
    table.dealt, table.ending = played.end, "finished"
    return Renderer(language, "bot", 0, table), played.events
