"""Compressed text, in which a finished game's state and events are kept.

It stays in the columns of the plain JSON, so that every query and copy treats the two alike.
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
