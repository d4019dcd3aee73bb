"""Tells whether a message is a command of ours, a slip of the finger for one, or neither."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

import regex

from bot.table.names import clean_text

# Unicode's spaces, and the blank characters that keyboards and copied text put in their place.
_SPACE = regex.compile(r"[[\s\x1c-\x1f\u180e\u200b\u2060\u2800\u3164\ufeff\uffa0]--\n]", regex.V1)
_COMMAND = regex.compile(r"/([a-zA-Z0-9_]{1,64})(?:@([a-zA-Z0-9_]+))?(?:\s+(.*))?", regex.DOTALL)
_ATTEMPT = regex.compile(r"([/\\⁄∕]+|[!.])\s*(\p{L}\w*)(?:@([a-zA-Z0-9_]+))?\W*(\p{L}*)")
_LOOKALIKES = str.maketrans("авекмнорстухıə", "abekmhopctyxie")
# No slip of the finger is longer, so the rest of a message is not searched.
_LONGEST_ATTEMPT = 120


@dataclass(frozen=True)
class CommandLine:
    name: str
    # What follows the name, line breaks and all.
    tail: str = ""
    # It names this bot.
    addressed: bool = False
    # It is not carried out. `name` is what may have been meant, or empty.
    is_mistyped: bool = False


def read_line(text: str, bot: str, known: Collection[str], is_private: bool) -> CommandLine | None:
    """None for talk, and in a group for whatever may be another bot's command."""
    text, bot = clean_text(_SPACE.sub(" ", text)), bot.lower()
    text, mentions = _without_mention(text, bot)
    found = _COMMAND.fullmatch(text)
    if found and (name := found[1].lower()) in known and (found[2] or bot).lower() == bot:
        tail, more = _without_mention(found[3] or "", bot)
        addressed = bool(found[2] or mentions or more)
        # "/next game" and "/start game" are not /next and /start.
        if tail and (joined := name + tail.split()[0].lower()) in known:
            return CommandLine(joined, tail, addressed, is_mistyped=True)
        return CommandLine(name, tail, addressed)
    return _mistyped(text, bot, known, is_private, mentions)


def _without_mention(text: str, bot: str) -> tuple[str, bool]:
    first, *rest = text.split(maxsplit=1) or [""]
    return ("".join(rest), True) if first.lower() == f"@{bot}" else (text, False)


def _mistyped(
    text: str, bot: str, known: Collection[str], is_private: bool, mentions: bool
) -> CommandLine | None:
    attempt = _ATTEMPT.match(unicodedata.normalize("NFKC", text[:_LONGEST_ATTEMPT]))
    if not attempt:
        is_ours = is_private and text.startswith("/") and not text.startswith("//")
        return CommandLine("", text, is_mistyped=True) if is_ours else None
    mark, typed, addressee, next_word = (part.lower() for part in attempt.groups(""))
    addressed = mentions or addressee == bot
    # Every bot's username ends so. "/kick@Bob" is ours, with a space missing.
    if addressee.endswith("bot") and not (addressed or is_private):
        return None
    if mark in "!.":
        # Other bots' commands begin so, and sentences may.
        meant = typed if is_private and typed in known and not next_word else ""
        is_ours = bool(meant)
    else:
        meant = _closest(typed.translate(_LOOKALIKES), next_word, known)
        is_ours = bool(meant) or ((is_private or addressed) and "\\" not in mark)
    return CommandLine(meant, text, addressed, is_mistyped=True) if is_ours else None


def _closest(typed: str, next_word: str, known: Collection[str]) -> str:
    bare = typed.replace("_", "")
    if exact := next((name for name in (bare + next_word, bare) if name in known), None):
        return exact
    longest_first = sorted(known, key=len, reverse=True)
    for is_near in (_is_misspelt, _lacks_space):
        if near := next((name for name in longest_first if is_near(typed, name)), None):
            return near
    return ""


def _is_misspelt(typed: str, name: str) -> bool:
    """Short names allow less, since /note, /stop and /tip may be other bots' commands."""
    is_long = len(name) >= 7
    if len(name) < 4 or not (is_long or typed[0] == name[0]):
        return False
    errors = 2 if len(name) >= 8 or sorted(typed) == sorted(name) else 1
    return bool(regex.fullmatch(f"(?:{name}){{e<={errors}}}", typed))


def _lacks_space(typed: str, name: str) -> bool:
    """As in /addbots5 or /newgameclassic; but /kickme and /topic are words of their own."""
    return typed.startswith(name) and (len(name) >= 7 or not typed[len(name)].isalpha())
