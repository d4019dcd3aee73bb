"""Every chance is an HMAC of the game's seed and a label, so there is no generator to store."""

import hashlib
import hmac
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

# 96 bits: one line on a phone.
HASH_DIGITS = 24


def seed_hash(seed: str) -> str:
    """What the players are shown before they play: the start of the SHA-256 of the seed's text."""
    return _sha256(seed)[:HASH_DIGITS]


def is_hash_of(seed: str, shown: str) -> bool:
    return len(shown) >= HASH_DIGITS and _sha256(seed).startswith(shown)


def _sha256(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def _digest(seed: str, label: str) -> bytes:
    return hmac.digest(seed.encode(), label.encode(), "sha256")


def draw(seed: str, label: str, below: int) -> int:
    """A number from 0 up to, but not including, `below`."""
    return int.from_bytes(_digest(seed, label)) % below


def shuffled(seed: str, label: str, items: Sequence[T]) -> list[T]:
    """The items, sorted by a digest of each one's position."""
    order = sorted(range(len(items)), key=lambda index: _digest(seed, f"{label}/{index}"))
    return [items[index] for index in order]
