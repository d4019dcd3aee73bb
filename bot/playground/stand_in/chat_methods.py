"""The Bot API methods about a chat: its pins, its members and its topics."""

from bot.playground.stand_in.chats import Chat, Message
from bot.playground.stand_in.groups import DELETE, LINKED_CHANNEL, MANAGE_TOPICS, PIN, Group
from bot.playground.stand_in.wire import Json, Parameters, bad_request
from bot.playground.stand_in.world import World

MAX_TOPIC_NAME = 128

_GIFTS = (
    *("unlimited_gifts", "limited_gifts", "unique_gifts"),
    *("premium_subscription", "gifts_from_channels"),
)


def find_chat(world: World, given: Parameters, name: str = "chat_id") -> Chat:
    """The chat that a parameter names, if the bot can reach it."""
    if not given.text(name):
        raise bad_request(f"{name} is empty")
    chat = world.chats.get(given.number(name))
    if chat is None:
        raise bad_request("chat not found")
    chat.check_access()
    return chat


def find_message(world: World, given: Parameters, purpose: str, chat: str = "chat_id") -> Message:
    """The message that the parameters name. `purpose` is a part of the refusal."""
    message = find_chat(world, given, chat).message(given.number("message_id"))
    if message is None:
        raise bad_request(f"message {purpose} not found")
    return message


def pin_chat_message(world: World, given: Parameters) -> bool:
    message = find_message(world, given, "to pin")
    _check_may_pin(message.chat)
    message.chat.pin(message, world.bot)
    return True


def unpin_chat_message(world: World, given: Parameters) -> bool:
    chat = find_chat(world, given)
    message = find_message(world, given, "to unpin") if given.number("message_id") else chat.pinned
    if message is None:
        raise bad_request("message to unpin not found")
    _check_may_pin(chat)
    chat.unpin(message)
    return True


def get_chat(world: World, given: Parameters) -> Json:
    chat = find_chat(world, given)
    json = chat.json() | {"accent_color_id": 0, "max_reaction_count": 11}
    json["accepted_gift_types"] = dict.fromkeys(_GIFTS, False)
    if isinstance(chat, Group) and chat.has_linked_channel:
        json["linked_chat_id"] = LINKED_CHANNEL["id"]
    if chat.allowed_reactions is not None:
        json["available_reactions"] = [
            {"type": "emoji", "emoji": emoji} for emoji in chat.allowed_reactions
        ]
    return json | {"pinned_message": chat.pinned.json(nested=True)} if chat.pinned else json


def get_chat_member(world: World, given: Parameters) -> Json:
    chat, account = find_chat(world, given), world.account(given.number("user_id"))
    if account is None:
        raise bad_request("user not found")
    if not isinstance(chat, Group):
        return {"status": "member", "user": account.json()}
    if chat.hides_members and account is not world.bot and not chat.member(world.bot).is_admin:
        raise bad_request("CHAT_ADMIN_REQUIRED")
    return chat.member(account).json()


def get_chat_member_count(world: World, given: Parameters) -> int:
    chat = find_chat(world, given)
    return sum(each.is_present for each in chat.members.values()) if isinstance(chat, Group) else 2


def get_chat_administrators(world: World, given: Parameters) -> list[Json]:
    chat = find_chat(world, given)
    if not isinstance(chat, Group):
        raise bad_request("there are no administrators in the private chat")
    return [
        member.json()
        for member in chat.members.values()
        if member.is_admin
        and (member.account is world.bot or not member.account.is_bot or given.flag("return_bots"))
    ]


def leave_chat(world: World, given: Parameters) -> bool:
    chat = find_chat(world, given)
    if not isinstance(chat, Group):
        raise bad_request("chat member status can't be changed in private chats")
    chat.remove(world.bot)
    return True


def create_forum_topic(world: World, given: Parameters) -> Json:
    forum, name = _forum(world, given), given.text("name").strip()
    if not forum.bot_may(MANAGE_TOPICS):
        raise bad_request("not enough rights to create a topic")
    if not name:
        raise bad_request("name must be non-empty")
    if len(name) > MAX_TOPIC_NAME:
        raise bad_request("topic name is too long")
    world.flood.spend(forum.id, world.clock.monotonic())
    topic = forum.create_topic(name, by=world.bot)
    return {"message_thread_id": topic, **forum.history[topic - 1].service["forum_topic_created"]}


def close_forum_topic(world: World, given: Parameters) -> bool:
    forum, topic = _topic(world, given, MANAGE_TOPICS)
    if not forum.open_topics[topic]:
        raise bad_request("TOPIC_NOT_MODIFIED")
    forum.close_topic(topic)
    return True


def reopen_forum_topic(world: World, given: Parameters) -> bool:
    forum, topic = _topic(world, given, MANAGE_TOPICS)
    if forum.open_topics[topic]:
        raise bad_request("TOPIC_NOT_MODIFIED")
    forum.reopen_topic(topic)
    return True


def delete_forum_topic(world: World, given: Parameters) -> bool:
    forum, topic = _topic(world, given, DELETE)
    forum.delete_topic(topic)
    return True


def _forum(world: World, given: Parameters) -> Group:
    chat = find_chat(world, given)
    if not isinstance(chat, Group) or chat.kind != "forum":
        raise bad_request("the chat is not a forum")
    return chat


def _topic(world: World, given: Parameters, right: str) -> tuple[Group, int]:
    forum, topic = _forum(world, given), given.number("message_thread_id")
    if topic not in forum.open_topics:
        raise bad_request("TOPIC_ID_INVALID")
    may_as_creator = right == MANAGE_TOPICS and forum.history[topic - 1].from_bot
    if not (forum.bot_may(right) or may_as_creator):
        raise bad_request("CHAT_ADMIN_REQUIRED")
    return forum, topic


def _check_may_pin(chat: Chat) -> None:
    if not chat.bot_may(PIN):
        raise bad_request("not enough rights to manage pinned messages in the chat")
