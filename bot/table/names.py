"""Names that can be read and told apart."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

import regex

LONGEST_NAME = 32
NAMELESS = "👤"

# Joiners and the emoji selector are invisible too, but emoji and some scripts need them.
_INVISIBLE = regex.compile(
    r"[[\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}\u2800]--[\u200c\u200d\ufe0f\n]]",
    regex.V1,
)
_LOOSE_JOINER = regex.compile(r"(?<=^|\s)[\u200c\u200d\p{M}]+|[\u200c\u200d]+(?=$|\s)")
_PILE = regex.compile(r"([\p{M}\u200c\u200d]{3})[\p{M}\u200c\u200d]+")
_UNSEEN_DIFFERENCE = regex.compile(r"[\s\u200c\u200d\ufe0f]")
_LOOKALIKES = str.maketrans("авекмнорстухіјѕοαβεκμνρτχl10", "abekmhopctyxijsoabekmnptxiio")


def clean_text(text: str) -> str:
    """The text without the characters that hide, or that turn the text around them."""
    return _PILE.sub(r"\1", _INVISIBLE.sub("", text.replace("\t", " "))).strip()


def clean_name(name: str) -> str:
    visible = _LOOSE_JOINER.sub("", clean_text(unicodedata.normalize("NFC", name)))
    return shorten(" ".join(visible.split()), LONGEST_NAME) or NAMELESS


def shorten(name: str, longest: int) -> str:
    """Cuts between whole characters as a reader sees them."""
    if len(name) <= longest:
        return name
    kept = ""
    for character in regex.findall(r"\X", name):
        if len(kept) + len(character) >= longest:
            break
        kept += character
    return kept.rstrip() + "…"


def distinct(names: Sequence[str]) -> list[str]:
    """Names that look alike each get their seat's number."""
    labels = list(names)
    # A numbered name may now look like somebody else's, so look again.
    while True:
        counts = Counter(map(_looks, labels))
        if len(counts) == len(labels):
            return labels
        labels = [
            f"{name} #{seat + 1:02}" if counts[_looks(label)] > 1 else label
            for seat, (name, label) in enumerate(zip(names, labels, strict=True))
        ]


def distinct_from(others: Sequence[str], name: str, seat: int) -> str:
    taken = set(map(_looks, others))
    while _looks(name) in taken:
        name = f"{name} #{seat + 1:02}"
    return name


def group_label(label: str, chat: int, others: Iterable[tuple[str, int]]) -> str:
    """Where another group's label looks the same, the end of the chat's id tells them apart."""
    has_twin = any(other != chat and _looks(text) == _looks(label) for text, other in others)
    return f"{label} #{abs(chat) % 10_000:04}" if has_twin else label


def _looks(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    return _UNSEEN_DIFFERENCE.sub("", folded).translate(_LOOKALIKES)
