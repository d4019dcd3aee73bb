"""The Bot API methods that send, copy, edit, delete and answer, with Telegram's checks."""

from typing import Any

from telegram.constants import ReactionEmoji

from bot.messages import Answer, Keyboard
from bot.playground.stand_in.chat_methods import find_chat, find_message
from bot.playground.stand_in.chats import Chat, Message
from bot.playground.stand_in.files import FileKind
from bot.playground.stand_in.groups import DELETE
from bot.playground.stand_in.keyboards import parse_keyboard
from bot.playground.stand_in.markup import Text, parse_entities, parse_html
from bot.playground.stand_in.wire import Json, Parameters, Upload, bad_request
from bot.playground.stand_in.world import World

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_ANSWER = 200
DELETABLE_SECONDS = 48 * 3600

_REACTIONS = {emoji.replace("\ufe0f", "") for emoji in ReactionEmoji}
# What a copy does not take from its original.
_ORIGIN = ("sender_chat", "is_automatic_forward", "forward_origin", "media_group_id")


def send_message(world: World, given: Parameters) -> Json:
    return _send(world, given, _text(world, given)).json()


def send_photo(world: World, given: Parameters) -> Json:
    photo = _file(world, given, "photo")
    width, height = photo.picture_size()
    if width + height > 10_000 or max(width, height) > 20 * min(width, height):
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    return _send(world, given, _caption(world, given), photo=photo).json()


def send_document(world: World, given: Parameters) -> Json:
    document = _file(world, given, "document")
    return _send(world, given, _caption(world, given), document=document).json()


def copy_message(world: World, given: Parameters) -> Json:
    original = find_message(world, given, "to copy", "from_chat_id")
    if original.service:
        raise bad_request("the message can't be copied")
    has_new_caption = (original.photo or original.document) and "caption" in given.values
    copy = _send(
        world,
        given,
        _caption(world, given) if has_new_caption else original.body,
        photo=original.photo,
        document=original.document,
        extra={name: value for name, value in original.extra.items() if name not in _ORIGIN},
    )
    return {"message_id": copy.id}


def get_file(world: World, given: Parameters) -> Json:
    return world.files.prepare_download(given.text("file_id"))


def edit_message_text(world: World, given: Parameters) -> Json:
    body = _text(world, given)
    message = find_message(world, given, "to edit")
    if message.photo or message.document:
        raise bad_request("there is no text in the message to edit")
    return _edit(world, message, body, _keyboard(given))


def edit_message_caption(world: World, given: Parameters) -> Json:
    body = _caption(world, given)
    message = find_message(world, given, "to edit")
    if not (message.photo or message.document):
        raise bad_request("there is no caption in the message to edit")
    return _edit(world, message, body, _keyboard(given))


def edit_message_reply_markup(world: World, given: Parameters) -> Json:
    message = find_message(world, given, "to edit")
    return _edit(world, message, message.body, _keyboard(given))


def delete_message(world: World, given: Parameters) -> bool:
    return _delete(world, [find_message(world, given, "to delete")])


def delete_messages(world: World, given: Parameters) -> bool:
    ids = given.nested("message_ids", list)
    if not ids:
        raise bad_request("message identifiers are not specified")
    if len(ids) > 100:
        raise bad_request("too many message identifiers specified")
    if not all(isinstance(id, int) for id in ids):
        raise bad_request("invalid message identifier specified")
    return _delete(world, [each for each in map(find_chat(world, given).message, ids) if each])


def set_message_reaction(world: World, given: Parameters) -> bool:
    message = find_message(world, given, "to react")
    reactions = given.nested("reaction", list) or []
    if len(reactions) > 1:
        raise bad_request("REACTIONS_TOO_MANY")
    emoji = None
    for reaction in reactions:
        emoji = str(reaction.get("emoji") if isinstance(reaction, dict) else None)
        allowed = message.chat.allowed_reactions
        if emoji.replace("\ufe0f", "") not in (_REACTIONS if allowed is None else allowed):
            raise bad_request("REACTION_INVALID")
    message.reaction = emoji
    message.chat.revision += 1
    return True


def answer_callback_query(world: World, given: Parameters) -> bool:
    tap, now = world.taps.get(given.text("callback_query_id")), world.clock.now()
    if tap is None or tap.answer is not None or now > tap.at + world.answer_seconds:
        raise bad_request("query is too old and response timeout expired or query ID is invalid")
    text, url = given.text("text"), given.text("url")
    if len(text) > MAX_ANSWER:
        raise bad_request("MESSAGE_TOO_LONG")
    if url and not (world.is_link_to_bot(url) and "?start=" in url):
        raise bad_request("URL_INVALID")
    tap.answer, tap.answered_at = Answer(text, given.flag("show_alert"), url or None), now
    return True


def _text(world: World, given: Parameters) -> Text:
    body = _parse(world, given, "text", "entities")
    if not body.plain.strip():
        raise bad_request("message text is empty")
    if len(body.plain) > MAX_TEXT:
        raise bad_request("message is too long")
    return body


def _caption(world: World, given: Parameters) -> Text:
    body = _parse(world, given, "caption", "caption_entities")
    if len(body.plain) > MAX_CAPTION:
        raise bad_request("message caption is too long")
    return body


def _parse(world: World, given: Parameters, text: str, entities: str) -> Text:
    def find_user(id: int) -> Json | None:
        account = world.account(id)
        return account.json() if account else None

    match given.text("parse_mode").lower():
        case "html":
            return parse_html(given.text(text), find_user)
        case "":
            return parse_entities(given.text(text), given.nested(entities, list) or [])
    raise bad_request("unsupported parse_mode")


def _file(world: World, given: Parameters, kind: FileKind) -> Upload:
    value = given.values.get(kind)
    if isinstance(value, str) and value and not value.startswith("attach://"):
        return world.files.to_send_again(kind, value)
    return given.upload(kind)


def _send(world: World, given: Parameters, body: Text, **content: Any) -> Message:
    keyboard, chat = _keyboard(given), find_chat(world, given)
    reply_to = _replied_message(given, chat)
    topic = chat.topic_to_write_in(given.number("message_thread_id"))
    world.flood.spend(chat.id, world.clock.monotonic(), paid=given.flag("allow_paid_broadcast"))
    return chat.append(
        world.bot,
        body=body,
        keyboard=keyboard,
        topic=topic,
        reply_to=reply_to,
        protected=given.flag("protect_content"),
        **content,
    )


def _edit(world: World, message: Message, body: Text, keyboard: Keyboard) -> Json:
    if not message.from_bot or message.service:
        raise bad_request("message can't be edited")
    world.flood.spend(message.chat.id, world.clock.monotonic(), is_edit=True)
    if (body, keyboard) == (message.body, message.keyboard):
        raise bad_request(
            "message is not modified: specified new message content and reply markup are "
            "exactly the same as a current content and reply markup of the message"
        )
    message.edit(body, keyboard)
    return message.json()


def _delete(world: World, messages: list[Message]) -> bool:
    oldest = world.clock.now() - DELETABLE_SECONDS
    for message in messages:
        is_out_of_reach = message.at <= oldest or "forum_topic_created" in message.service
        if is_out_of_reach or not (message.from_bot or message.chat.bot_may(DELETE)):
            raise bad_request("message can't be deleted")
    for message in messages:
        message.delete()
    return True


def _keyboard(given: Parameters) -> Keyboard:
    return parse_keyboard(given.nested("reply_markup", dict))


def _replied_message(given: Parameters, chat: Chat) -> Message | None:
    reply = Parameters(given.nested("reply_parameters", dict) or {})
    message = chat.message(reply.number("message_id"))
    if reply.values and message is None and not reply.flag("allow_sending_without_reply"):
        raise bad_request("message to be replied not found")
    return message
