"""The library's client, spared the building of objects that nobody reads.

Telegram repeats a message, with all its buttons, in the reply to its sending and in every tap on
it. Turning those into objects would cost more than all else that a vote needs.
"""

from typing import Any

from telegram import Bot

Json = dict[str, Any]

_WHEREABOUTS = ("message_id", "date", "chat", "message_thread_id", "is_topic_message")


class Client(Bot):
    __slots__ = ()

    async def _do_post(self, endpoint: str, data: Json, **timeouts: Any) -> Any:
        result = await super()._do_post(endpoint, data, **timeouts)
        if endpoint == "getUpdates" and isinstance(result, list):
            return [without_echo(update) for update in result]
        if endpoint in ("sendMessage", "editMessageText"):
            return _whereabouts(result)
        return result


def without_echo(update: Json) -> Json:
    """Of a tapped message, it keeps only where that is."""
    tap = update.get("callback_query")
    if isinstance(tap, dict) and "message" in tap:
        return update | {"callback_query": tap | {"message": _whereabouts(tap["message"])}}
    return update


def _whereabouts(message: object) -> object:
    if not isinstance(message, dict):
        return message
    return {field: message[field] for field in _WHEREABOUTS if field in message}
