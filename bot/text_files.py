"""The encoding of a file that somebody has saved in an editor."""

import codecs

# UTF-32's little-endian mark begins like UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def encoding_of(raw: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if raw.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the empty half of its first character.
    return {0: "utf-16-be", 1: "utf-16-le"}.get(raw.find(b"\0"), "utf-8")
