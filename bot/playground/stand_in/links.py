"""What Telegram makes tappable in plain text: commands, mentions, tags, links and card numbers."""

from collections.abc import Iterator

import regex

_TAG_LETTER = r"[\p{L}\p{Nd}_\u200c\u00b7\u0d80-\u0dff]"
_WORD = r"[\p{L}\p{N}_]"
# A domain may hold almost anything beyond Latin-1, emoji too, but no space or general punctuation.
_LABEL_LETTER = r"[A-Za-z0-9_~\-\u200c\u200d\u2010-\u2015[^\x00-\xbf\u2000-\u206f\p{Z}]]"
# Telegram knows every top-level domain. The stand-in takes any two letters, and these.
_TOP_LEVEL = (
    r"(?:[a-z]{2}|com|org|net|edu|gov|info|biz|app|dev|xyz|top|pro|bot|club|site|shop|online|рф)"
)
_BYTE = r"(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])"
_HOST = rf"(?:(?:{_LABEL_LETTER}++\.)+(?i:{_TOP_LEVEL})|(?:{_BYTE}\.){{3}}{_BYTE})"
_PATH = r"[^\s<>]*[^\s<>.,;:!?)]"

_PATTERNS = {
    "url": rf"\b(?i:https?|ftp|tg|ton)://{_PATH}"
    rf"|(?<!{_LABEL_LETTER}|[/#@.]){_HOST}(?!{_LABEL_LETTER})(?:[/?#]{_PATH})?",
    "email": r"(?<![\w.+-])[A-Za-z0-9_.+-]++@(?:[A-Za-z0-9_-]+\.)+[A-Za-z]{2,8}(?!\w)",
    "bot_command": rf"(?<!{_WORD}|[/<>])/[a-zA-Z0-9_]{{1,64}}(?:@[a-zA-Z0-9_]{{3,32}})?"
    rf"(?!{_WORD}|[/<>])",
    "mention": rf"(?<!{_WORD})@[a-zA-Z0-9_]{{4,32}}(?!{_WORD})",
    "hashtag": rf"(?<!{_TAG_LETTER})#(?={_TAG_LETTER}*?\p{{L}}){_TAG_LETTER}++(?!#)",
    "cashtag": rf"(?<!{_TAG_LETTER}|\$)\$(?:1INCH|[A-Z]{{1,8}})(?!{_TAG_LETTER}|\$)",
    "bank_card_number": r"(?<![\p{L}0-9_.,+-])[0-9](?:[ -]?[0-9]){12,18}(?![\p{L}0-9_-])",
}
_DETECTED = regex.compile(
    "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()), regex.V1
)
# Most texts hold nothing of the kind, and this is far quicker than the search.
_SUSPECT = regex.compile(r"[/@$#.]\S|[0-9][0-9 -]{12}")


def find_links(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, the end and the entity type of each tappable piece."""
    for line in regex.finditer(r".+", text):
        if _SUSPECT.search(line[0]):
            for found in _DETECTED.finditer(text, *line.span()):
                if found.lastgroup != "bank_card_number" or _has_check_digit(found[0]):
                    yield found.start(), found.end(), str(found.lastgroup)


def _has_check_digit(number: str) -> bool:
    """Luhn's test."""
    digits = [int(digit) for digit in reversed(number) if digit.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0
