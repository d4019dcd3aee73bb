"""A mode that exists only in the tests, to show that one folder is all that a mode takes."""

from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from babel.messages.pofile import read_po

import engine
from locales import DEFAULT_LANGUAGE, language
from tests.tiny_mode.mode import TINY


@contextmanager
def installed():
    """The mode in the registry, and its texts among the English ones, for a `with` block."""
    with Path(__file__).with_name("tiny.po").open("rb") as file:
        texts = {message.id: (message.string,) for message in read_po(file) if message.id}
    with engine.register(TINY), patch.dict(language(DEFAULT_LANGUAGE)._forms, texts):
        yield TINY
