"""Typed text in a form that can be compared, whatever keyboard it came from."""

import unicodedata

import regex

# Uzbek writes oʻ and gʻ with any of these, or with none.
_APOSTROPHES = str.maketrans(dict.fromkeys("ʻʼʹ‘’`´′", "'"))
# Dashes of all kinds, and the letters that people replace when their keyboard lacks them.
_PLAINER = str.maketrans("−–—‑ıə", "----ie")
_QUOTES = "\"'«»“”„"


def fold(text: str) -> str:
    """Without case, accents, apostrophes in words, spare spaces, or quotes and stops around it.

    The Turkish İ, I, ı and i are one letter.
    """
    decomposed = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES).casefold())
    bare = regex.sub(r"\p{M}|(?<=\p{L})'", "", decomposed).translate(_PLAINER)
    return " ".join(bare.split()).lstrip(_QUOTES).rstrip(_QUOTES + ".,;! ")


def letters(text: str) -> str:
    """The folded letters and digits alone: `New York`, `new_york` and `new-york` are alike."""
    return regex.sub(r"[^\p{L}\p{N}]", "", fold(text))
