"""From Telegram's updates to `Incoming`."""

import re
from collections.abc import Collection

from telegram import (
    Bot,
    CallbackQuery,
    Chat,
    ChatMember,
    ChatMemberAdministrator,
    ChatMemberRestricted,
    ChatMemberUpdated,
    MaybeInaccessibleMessage,
    Message,
    MessageEntity,
    Update,
    User,
)
from telegram.ext import filters

from bot.handlers.command_line import read_line
from bot.handlers.incoming import (
    Attachment,
    Author,
    Blocking,
    BotAdded,
    BotStatus,
    Edited,
    Incoming,
    MemberLeft,
    Migration,
    PinNotice,
    Request,
    Talk,
    TopicReopened,
)
from bot.messages import Address
from bot.table.names import clean_name, clean_text
from bot.table.state import Place, Rights
from bot.views import buttons
from locales import closest_language

ALLOWED_UPDATES = ("message", "edited_message", "callback_query", "my_chat_member", "chat_member")
# Nobody still waits for the answer to a command that has lain in a backlog for this long.
OLD_AFTER = 300.0

_QUOTATIONS: list[str | None] = [MessageEntity.BLOCKQUOTE, MessageEntity.EXPANDABLE_BLOCKQUOTE]
_UNUSABLE_TAG = re.compile(r"</?tg-(?:emoji|time)\b[^>]*>")
# Editors add `.txt` to a file's name, and some ways of saving one leave it no ending at all.
_SETUP_FILE = re.compile(r"\.toml\b|\.txt$|^[^.]+$", re.IGNORECASE)
_LINK_TO_PAGE = re.compile(r"\?start=([a-z]+)_([\w-]+)$")


def parse(update: Update, bot: Bot, commands: Collection[str], now: float) -> Incoming | None:
    if update.callback_query:
        return _tap(update.callback_query)
    if update.my_chat_member:
        return _own_status(update.my_chat_member, bot, now)
    if (change := update.chat_member) and not is_present(change.new_chat_member):
        return MemberLeft(change.chat.id, change.new_chat_member.user.id)
    if message := update.message:
        # Whatever is not known to be a service message counts as written, new kinds too.
        if filters.StatusUpdate.ALL.check_update(update):
            return _service(message, bot)
        return _written(message, bot, commands, now)
    if (message := update.edited_message) and message.chat.type == Chat.PRIVATE:
        written = _written(message, bot, commands, now)
        return Edited(written) if isinstance(written, Talk) else None
    return None


def is_present(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED)


def is_admin(member: ChatMember) -> bool:
    return member.status in (ChatMember.ADMINISTRATOR, ChatMember.OWNER)


def rights_of(member: ChatMember | None, bot: Bot) -> Rights:
    as_admin = member if isinstance(member, ChatMemberAdministrator) else None
    return Rights(
        sees=bool(as_admin or bot.bot.can_read_all_group_messages),
        deletes=bool(as_admin and as_admin.can_delete_messages),
    )


def _tap(query: CallbackQuery) -> Request:
    name, args = buttons.unpack(clean_text(query.data or ""))
    message = query.message
    topic = _topic(message) if isinstance(message, Message) else None
    return Request(
        via="tap",
        name=name,
        args=args,
        author=_author(query.from_user),
        place=_place(message.chat, topic) if message else Place(Address(query.from_user.id), ""),
        message=message.message_id if message and _has_button(message, name) else None,
    )


def _has_button(message: MaybeInaccessibleMessage, action: str) -> bool:
    """Data can be sent with any message, and must not get a ballot or a report rewritten."""
    markup = message.reply_markup if isinstance(message, Message) else None
    keys = (key for row in (markup.inline_keyboard if markup else ()) for key in row)
    return any(buttons.unpack(str(key.callback_data))[0] == action for key in keys)


def _own_status(change: ChatMemberUpdated, bot: Bot, now: float) -> Incoming | None:
    member = change.new_chat_member
    if change.chat.type == Chat.PRIVATE:
        return Blocking(change.chat.id, blocked=not is_present(member))
    if change.chat.type == Chat.CHANNEL:
        return None
    return BotStatus(
        place=_place(change.chat, None),
        author=_author(change.from_user),
        was_present=is_present(change.old_chat_member),
        is_present=is_present(member),
        can_write=not isinstance(member, ChatMemberRestricted) or member.can_send_messages,
        rights=rights_of(member, bot),
        is_old=now - change.date.timestamp() > OLD_AFTER,
    )


def _service(message: Message, bot: Bot) -> Incoming | None:
    chat = message.chat.id
    if message.migrate_to_chat_id:
        return Migration(chat, message.migrate_to_chat_id)
    if message.migrate_from_chat_id:
        return Migration(message.migrate_from_chat_id, chat)
    if message.group_chat_created or any(user.id == bot.id for user in message.new_chat_members):
        return BotAdded(chat)
    if message.left_chat_member and message.left_chat_member.id != bot.id:
        return MemberLeft(chat, message.left_chat_member.id)
    if message.pinned_message and message.from_user and message.from_user.id == bot.id:
        return PinNotice(Address(chat, _topic(message)), message.message_id)
    if message.forum_topic_reopened:
        return TopicReopened(Address(chat, _topic(message)))
    return None


def _written(
    message: Message, bot: Bot, commands: Collection[str], now: float
) -> Request | Talk | None:
    if message.is_automatic_forward:
        return None
    # An anonymous admin or a channel comes with a stand-in account, which must never get a seat.
    user = None if message.sender_chat else message.from_user
    author = _author(user) if user and not user.is_bot else None
    place = _place(message.chat, _topic(message), _topic_name(message))
    is_from_group = bool(message.sender_chat and message.sender_chat.id == message.chat.id)
    is_old = now - message.date.timestamp() > OLD_AFTER
    replied = message.reply_to_message
    replied = None if not replied or replied.forum_topic_created else replied
    post = replied if replied and replied.is_automatic_forward else None
    is_from_own_channel = bool(post and message.sender_chat == post.sender_chat)
    writer = replied.from_user if replied and not replied.sender_chat else None

    typed = "" if message.forward_origin else message.text or message.caption or ""
    if author and place.address.is_private and (file := _setup_file(message)):
        return Request(
            via="command",
            name="setup",
            args=(),
            author=author,
            place=place,
            message=message.message_id,
            file=file,
        )
    if line := read_line(typed, bot.username, commands, place.address.is_private):
        is_start = place.address.is_private and line.name == "start" and not line.is_mistyped
        if is_old and not is_start:
            return None
        name, args = line.name, tuple(line.tail.split())
        if is_link := is_start and len(args) == 1:
            name, *payload = line.tail.split("_")
            args = tuple(payload)
        return Request(
            via="link" if is_link else "command",
            name=name,
            args=args,
            author=author,
            place=place,
            message=message.message_id,
            addressed=line.addressed,
            about=writer.id if writer and not writer.is_bot else None,
            tail=line.tail,
            mentions=_text_mentions(message),
            is_mistyped=line.is_mistyped,
            is_caption=not message.text,
            is_in_thread=bool(message.message_thread_id and not message.is_topic_message),
            is_comment=post is not None,
            is_admin=is_from_group,
        )
    if is_from_own_channel:
        return None
    is_own = replied and writer and writer.id == bot.id and not replied.forward_origin
    entities = replied.entities if replied and is_own else ()
    talk = Talk(
        author=author,
        place=place,
        message=message.message_id,
        text=clean_text(message.text) if message.text else None,
        reply_links=tuple(entity.url for entity in entities if entity.url),
        is_reply=replied is not None,
        about=writer.id if writer and not writer.is_bot else None,
        is_from_group=is_from_group,
        is_old=is_old,
        is_quotation=bool(message.forward_origin or message.parse_entities(_QUOTATIONS)),
        html=_html(message) if place.address.is_private else None,
        photo=message.photo[-1].file_id if message.photo else None,
    )
    return (None if typed.startswith("/") else _as_command(talk, commands)) or talk


def _setup_file(message: Message) -> Attachment | None:
    if not (document := message.document):
        return None
    is_meant = (message.caption or "").lower().startswith("/setup")
    if is_meant or _SETUP_FILE.search(document.file_name or ""):
        return Attachment(document.file_id, document.file_size or 0)
    return None


def _html(message: Message) -> str | None:
    """Its formatting, less the tags that only some bots may send or that mark our deadlines."""
    written = message.text_html if message.text else message.caption_html
    return _UNUSABLE_TAG.sub("", written) if written else None


def _text_mentions(message: Message) -> tuple[tuple[str, int], ...]:
    parse_entities = message.parse_entities if message.text else message.parse_caption_entities
    found = parse_entities([MessageEntity.TEXT_MENTION])
    return tuple((text, entity.user.id) for entity, text in found.items() if entity.user)


def _as_command(talk: Talk, commands: Collection[str]) -> Request | None:
    """A reply to a page of a command's menu, known by its link, stands for that command."""
    link = next(filter(None, map(_LINK_TO_PAGE.search, talk.reply_links)), None)
    is_ignored = talk.is_old or talk.place.address.is_private
    if is_ignored or not (talk.text and link and link[1] in commands):
        return None
    return Request(
        via="command",
        name=link[1],
        args=tuple(talk.text.split()),
        author=talk.author,
        place=talk.place,
        message=talk.message,
        tail=talk.text,
        replied_page=link[2],
        talk=talk,
        is_admin=talk.is_from_group,
    )


def _topic(message: Message) -> int | None:
    """Replies carry a thread id in any supergroup, so it alone does not mean a topic."""
    in_topic = message.is_topic_message and message.chat.type != Chat.PRIVATE
    return message.message_thread_id if in_topic else None


def _topic_name(message: Message) -> str | None:
    """A message that answers no other comes as a reply to the one that created its topic."""
    created = message.reply_to_message and message.reply_to_message.forum_topic_created
    return clean_name(created.name) if created else None


def _place(chat: Chat, topic: int | None, topic_name: str | None = None) -> Place:
    return Place(Address(chat.id, topic), clean_name(chat.title or ""), chat.username, topic_name)


def _author(user: User) -> Author:
    language = closest_language(user.language_code)
    return Author(user.id, clean_name(user.full_name), language, user.username)
