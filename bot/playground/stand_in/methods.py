"""The Bot API methods that the bot uses, with Telegram's checks and its words for each refusal."""

from __future__ import annotations

import re
from collections.abc import Callable
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from bot.messages import Answer, Keyboard
from bot.playground.stand_in.chats import Chat, Message
from bot.playground.stand_in.groups import DELETE, PIN, Group
from bot.playground.stand_in.keyboards import parse_keyboard
from bot.playground.stand_in.markup import Text, parse_html, parse_plain
from bot.playground.stand_in.updates import BATCH, Webhook
from bot.playground.stand_in.wire import Json, Parameters, bad_request

if TYPE_CHECKING:
    from bot.playground.stand_in.telegram import StandIn

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_ANSWER = 200
DELETABLE_SECONDS = 48 * 3600

_COMMAND = re.compile(r"[a-z0-9_]{1,32}")
_SECRET = re.compile(r"[A-Za-z0-9_-]{0,256}")
_GIFTS = (
    *("unlimited_gifts", "limited_gifts", "unique_gifts"),
    *("premium_subscription", "gifts_from_channels"),
)


class Methods:
    def __init__(self, telegram: StandIn) -> None:
        self._telegram = telegram
        self.by_name: dict[str, Callable[[Parameters], Any]] = {
            "getMe": self.get_me,
            "getUpdates": self.get_updates,
            "setWebhook": self.set_webhook,
            "deleteWebhook": self.delete_webhook,
            "getWebhookInfo": self.get_webhook_info,
            "sendMessage": self.send_message,
            "sendPhoto": self.send_photo,
            "sendDocument": self.send_document,
            "editMessageText": self.edit_message_text,
            "editMessageReplyMarkup": self.edit_message_reply_markup,
            "deleteMessage": self.delete_message,
            "deleteMessages": self.delete_messages,
            "pinChatMessage": self.pin_chat_message,
            "unpinChatMessage": self.unpin_chat_message,
            "answerCallbackQuery": self.answer_callback_query,
            "getChat": self.get_chat,
            "getChatMember": self.get_chat_member,
            "setMyCommands": self.set_my_commands,
        }

    def get_me(self, _: Parameters) -> Json:
        reads_all = not self._telegram.privacy_mode
        abilities = {"can_join_groups": True, "can_read_all_group_messages": reads_all}
        return self._telegram.bot.json() | abilities

    async def get_updates(self, given: Parameters) -> list[Json]:
        self._choose_updates(given)
        return await self._telegram.updates.poll(
            given.number("offset"), given.number("limit") or BATCH, given.number("timeout")
        )

    def set_webhook(self, given: Parameters) -> bool:
        url, secret = given.text("url"), given.text("secret_token")
        if not url:
            return self.delete_webhook(given)
        if not _is_loopback(url):
            raise bad_request("bad webhook: the stand-in delivers only to a loopback address")
        if not _SECRET.fullmatch(secret):
            raise bad_request("secret token contains unallowed characters")
        self.delete_webhook(given)
        self._choose_updates(given)
        connections = min(max(given.number("max_connections") or 40, 1), 100)
        self._telegram.updates.set_webhook(Webhook(url, secret, connections))
        return True

    def delete_webhook(self, given: Parameters) -> bool:
        self._telegram.updates.set_webhook(None)
        if given.flag("drop_pending_updates"):
            self._telegram.updates.clear()
        return True

    def get_webhook_info(self, _: Parameters) -> Json:
        updates = self._telegram.updates
        return {
            "url": updates.webhook.url if updates.webhook else "",
            "has_custom_certificate": False,
            "pending_update_count": len(updates.waiting()),
        }

    def send_message(self, given: Parameters) -> Json:
        return self._send(given, self._text(given))

    def send_photo(self, given: Parameters) -> Json:
        photo = given.upload("photo")
        width, height = photo.picture_size()
        if width + height > 10_000 or max(width, height) > 20 * min(width, height):
            raise bad_request("PHOTO_INVALID_DIMENSIONS")
        return self._send(given, self._caption(given), photo=photo)

    def send_document(self, given: Parameters) -> Json:
        return self._send(given, self._caption(given), document=given.upload("document"))

    def edit_message_text(self, given: Parameters) -> Json:
        body = self._text(given)
        message = self._message(given, "to edit")
        if message.photo or message.document:
            raise bad_request("there is no text in the message to edit")
        return self._edit(message, body, _keyboard(given))

    def edit_message_reply_markup(self, given: Parameters) -> Json:
        message = self._message(given, "to edit")
        return self._edit(message, message.body, _keyboard(given))

    def delete_message(self, given: Parameters) -> bool:
        return self._delete([self._message(given, "to delete")])

    def delete_messages(self, given: Parameters) -> bool:
        ids = given.nested("message_ids", list)
        if not ids:
            raise bad_request("message identifiers are not specified")
        if len(ids) > 100:
            raise bad_request("too many message identifiers specified")
        if not all(isinstance(id, int) for id in ids):
            raise bad_request("invalid message identifier specified")
        return self._delete([each for each in map(self._chat(given).message, ids) if each])

    def pin_chat_message(self, given: Parameters) -> bool:
        message = self._message(given, "to pin")
        _check_may_pin(message.chat)
        message.chat.pin(message, self._telegram.bot)
        return True

    def unpin_chat_message(self, given: Parameters) -> bool:
        chat = self._chat(given)
        message = self._message(given, "to unpin") if given.number("message_id") else chat.pinned
        if message is None:
            raise bad_request("message to unpin not found")
        _check_may_pin(chat)
        chat.unpin(message)
        return True

    def answer_callback_query(self, given: Parameters) -> bool:
        tap = self._telegram.taps.get(given.text("callback_query_id"))
        now = self._telegram.clock.now()
        if tap is None or tap.answer is not None or now > tap.at + self._telegram.answer_seconds:
            raise bad_request(
                "query is too old and response timeout expired or query ID is invalid"
            )
        text, url = given.text("text"), given.text("url")
        if len(text) > MAX_ANSWER:
            raise bad_request("MESSAGE_TOO_LONG")
        if url and not (self._telegram.is_link_to_bot(url) and "?start=" in url):
            raise bad_request("URL_INVALID")
        tap.answer, tap.answered_at = Answer(text, given.flag("show_alert"), url or None), now
        return True

    def get_chat(self, given: Parameters) -> Json:
        chat = self._chat(given)
        json = chat.json() | {"accent_color_id": 0, "max_reaction_count": 11}
        json["accepted_gift_types"] = dict.fromkeys(_GIFTS, False)
        return json | {"pinned_message": chat.pinned.json(nested=True)} if chat.pinned else json

    def get_chat_member(self, given: Parameters) -> Json:
        chat, account = self._chat(given), self._telegram.account(given.number("user_id"))
        if account is None:
            raise bad_request("user not found")
        if not isinstance(chat, Group):
            return {"status": "member", "user": account.json()}
        bot = self._telegram.bot
        if chat.hides_members and account is not bot and not chat.member(bot).is_admin:
            raise bad_request("CHAT_ADMIN_REQUIRED")
        return chat.member(account).json()

    def set_my_commands(self, given: Parameters) -> bool:
        commands = given.nested("commands", list) or []
        if len(commands) > 100:
            raise bad_request("BOT_COMMANDS_TOO_MUCH")
        for each in commands:
            if not isinstance(each, dict) or not _COMMAND.fullmatch(str(each.get("command", ""))):
                raise bad_request("BOT_COMMAND_INVALID")
            if not 1 <= len(str(each.get("description", ""))) <= 256:
                raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
        scope = (given.nested("scope", dict) or {}).get("type", "default")
        menu = [(each["command"], each["description"]) for each in commands]
        self._telegram.command_menus[scope, given.text("language_code")] = menu
        return True

    def _choose_updates(self, given: Parameters) -> None:
        if (allowed := given.nested("allowed_updates", list)) is not None:
            self._telegram.updates.allowed = allowed

    def _chat(self, given: Parameters) -> Chat:
        if not given.text("chat_id"):
            raise bad_request("chat_id is empty")
        chat = self._telegram.chats.get(given.number("chat_id"))
        if chat is None:
            raise bad_request("chat not found")
        chat.check_access()
        return chat

    def _message(self, given: Parameters, purpose: str) -> Message:
        message = self._chat(given).message(given.number("message_id"))
        if message is None:
            raise bad_request(f"message {purpose} not found")
        return message

    def _text(self, given: Parameters) -> Text:
        body = self._parse(given, "text")
        if not body.plain.strip():
            raise bad_request("message text is empty")
        if len(body.plain) > MAX_TEXT:
            raise bad_request("message is too long")
        return body

    def _caption(self, given: Parameters) -> Text:
        body = self._parse(given, "caption")
        if len(body.plain) > MAX_CAPTION:
            raise bad_request("message caption is too long")
        return body

    def _parse(self, given: Parameters, name: str) -> Text:
        match given.text("parse_mode").lower():
            case "html":
                return parse_html(given.text(name), self._user)
            case "":
                return parse_plain(given.text(name))
        raise bad_request("unsupported parse_mode")

    def _user(self, id: int) -> Json | None:
        account = self._telegram.account(id)
        return account.json() if account else None

    def _send(self, given: Parameters, body: Text, **file: Any) -> Json:
        keyboard, chat = _keyboard(given), self._chat(given)
        topic = chat.topic_to_write_in(given.number("message_thread_id"))
        reply_to = _replied_message(given, chat)
        self._spend(chat)
        return chat.append(
            self._telegram.bot,
            body=body,
            keyboard=keyboard,
            topic=topic,
            reply_to=reply_to,
            protected=given.flag("protect_content"),
            **file,
        ).json()

    def _edit(self, message: Message, body: Text, keyboard: Keyboard) -> Json:
        if not message.from_bot or message.service:
            raise bad_request("message can't be edited")
        self._spend(message.chat)
        if (body, keyboard) == (message.body, message.keyboard):
            raise bad_request(
                "message is not modified: specified new message content and reply markup are "
                "exactly the same as a current content and reply markup of the message"
            )
        message.edit(body, keyboard)
        return message.json()

    def _delete(self, messages: list[Message]) -> bool:
        oldest = self._telegram.clock.now() - DELETABLE_SECONDS
        for message in messages:
            if message.at <= oldest or not (message.from_bot or message.chat.bot_may(DELETE)):
                raise bad_request("message can't be deleted")
        for message in messages:
            message.delete()
        return True

    def _spend(self, chat: Chat) -> None:
        self._telegram.flood.spend(chat.id, self._telegram.clock.now())


def _keyboard(given: Parameters) -> Keyboard:
    return parse_keyboard(given.nested("reply_markup", dict))


def _replied_message(given: Parameters, chat: Chat) -> Message | None:
    reply = Parameters(given.nested("reply_parameters", dict) or {})
    message = chat.message(reply.number("message_id"))
    if reply.values and message is None and not reply.flag("allow_sending_without_reply"):
        raise bad_request("message to be replied not found")
    return message


def _check_may_pin(chat: Chat) -> None:
    if not chat.bot_may(PIN):
        raise bad_request("not enough rights to manage pinned messages in the chat")


def _is_loopback(url: str) -> bool:
    try:
        parts = urlsplit(url)
        host = parts.hostname or ""
        return parts.scheme == "http" and (host == "localhost" or ip_address(host).is_loopback)
    except ValueError:
        return False
