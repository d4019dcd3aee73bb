"""What each of Telegram's errors means. `outcome_recorder` decides what follows from it."""

import warnings
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto

from telegram import error as errors
from telegram.warnings import PTBDeprecationWarning

# `retry_after` is about to become a timedelta; both forms are handled below.
warnings.filterwarnings("ignore", ".*retry_after", PTBDeprecationWarning)


class Cause(Enum):
    FLOOD = auto()
    # A server fault, a time-out or a dropped connection. The call may have gone through.
    PASSING = auto()
    CHAT_GONE = auto()
    MIGRATED = auto()
    MUTED = auto()
    TOPIC_GONE = auto()
    MESSAGE_GONE = auto()
    NOT_MODIFIED = auto()
    CANNOT_DELETE = auto()
    BAD_MARKUP = auto()
    BAD_KEYBOARD = auto()
    # It would fail in the same way again.
    REJECTED = auto()


@dataclass(frozen=True, slots=True)
class Failure:
    cause: Cause
    retry_after: float = 0
    new_chat: int = 0


_PHRASES = {
    Cause.NOT_MODIFIED: ("message is not modified",),
    Cause.BAD_MARKUP: ("can't parse entities", "entities_too_long", "message is too long"),
    Cause.MUTED: (
        "not enough rights to send text",
        "no rights to send a message",
        "chat_write_forbidden",
        "chat_send_plain_forbidden",
        "chat_restricted",
        "topic_closed",
    ),
    Cause.TOPIC_GONE: ("message thread not found", "topic_deleted"),
    Cause.MESSAGE_GONE: (
        "message to edit not found",
        "message to delete not found",
        "message can't be edited",
        "message_id_invalid",
    ),
    Cause.CANNOT_DELETE: ("message can't be deleted", "message_delete_forbidden"),
    Cause.BAD_KEYBOARD: ("button", "reply markup", "reply_markup", "keyboard"),
    Cause.CHAT_GONE: ("chat not found", "peer_id_invalid", "user_is_blocked", "channel_private"),
    Cause.REJECTED: ("not enough rights", "_forbidden"),
}


def classify(error: errors.TelegramError) -> Failure:
    if isinstance(error, errors.RetryAfter):
        wait = error.retry_after
        return Failure(Cause.FLOOD, wait.total_seconds() if isinstance(wait, timedelta) else wait)
    if isinstance(error, errors.ChatMigrated):
        return Failure(Cause.MIGRATED, new_chat=error.new_chat_id)
    if not isinstance(error, errors.BadRequest | errors.Forbidden):
        # A revoked token counts as passing too: the messages wait for the new one.
        return Failure(Cause.PASSING)
    text = error.message.lower()
    for cause, phrases in _PHRASES.items():
        if any(phrase in text for phrase in phrases):
            return Failure(cause)
    # A proxy's 403 has none of Telegram's words, and says nothing about the chat.
    if isinstance(error, errors.Forbidden):
        return Failure(Cause.CHAT_GONE if text.startswith("forbidden:") else Cause.PASSING)
    return Failure(Cause.REJECTED)
