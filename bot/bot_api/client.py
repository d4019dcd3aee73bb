"""The library's client, spared the building of objects that nobody reads.

Telegram repeats a message, with all its buttons, in the reply to its sending and in every tap on
it. Turning those into objects would cost more than all else that a vote needs.
"""

from typing import Any

from telegram import Bot

from bot.views.buttons import unpack

Json = dict[str, Any]

_WHEREABOUTS = ("message_id", "date", "chat", "message_thread_id", "is_topic_message")


class Client(Bot):
    __slots__ = ()

    async def _do_post(self, endpoint: str, data: Json, **timeouts: Any) -> Any:
        result = await super()._do_post(endpoint, data, **timeouts)
        if endpoint == "getUpdates" and isinstance(result, list):
            return [without_echo(update) for update in result]
        if endpoint in ("sendMessage", "editMessageText") and isinstance(result, dict):
            return _whereabouts(result)
        return result


def without_echo(update: Json) -> Json:
    """Of a tapped message, it keeps only where that is, and one button with the tap's action."""
    tap = update.get("callback_query")
    if not (isinstance(tap, dict) and isinstance(message := tap.get("message"), dict)):
        return update
    action = unpack(str(tap.get("data")))[0]
    keys = (
        key for row in message.get("reply_markup", {}).get("inline_keyboard", ()) for key in row
    )
    tapped = next((key for key in keys if unpack(str(key.get("callback_data")))[0] == action), None)
    keyboard = {"reply_markup": {"inline_keyboard": [[tapped]]}} if tapped else {}
    return update | {"callback_query": tap | {"message": _whereabouts(message) | keyboard}}


def _whereabouts(message: Json) -> Json:
    return {field: message[field] for field in _WHEREABOUTS if field in message}
