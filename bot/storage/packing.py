"""Compressed text, in which a finished game's state and events are kept.

It is text, so that a state stays in its column and every query treats both forms alike.
"""

import base64
import zlib

_MARK = "zlib:"


def pack(text: str) -> str:
    return _MARK + base64.b64encode(zlib.compress(text.encode(), 9)).decode()


def is_packed(stored: str) -> bool:
    return stored.startswith(_MARK)


def unpack(stored: str) -> str:
    """The text itself, whether or not it was packed. Raises ValueError if it is damaged."""
    if not is_packed(stored):
        return stored
    try:
        return zlib.decompress(base64.b64decode(stored[len(_MARK) :], validate=True)).decode()
    except zlib.error as error:
        raise ValueError("damaged packed text") from error
