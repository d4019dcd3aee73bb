"""All that the page shows to one person, as JSON."""

from dataclasses import asdict
from functools import cache

from bot.playground.stand_in.chats import Account, Chat, Message
from bot.playground.stand_in.people import Person
from bot.playground.stand_in.wire import Json
from bot.playground.web.guide import guide
from bot.playground.web.playground import Playground
from locales import LANGUAGES, catalogues, own_name

_PREFIX = "playground."
MOST_FILE_MEGABYTES = 5
_SERVICE = {
    "pinned_message": "pinned",
    "forum_topic_created": "topic_created",
    "forum_topic_closed": "topic_closed",
    "forum_topic_reopened": "topic_reopened",
}


def snapshot(playground: Playground, me: Person, topic: int | None = None) -> Json:
    """His view of the private chat, and of one topic of the group."""
    group, words = playground.group, playground.language
    members = words.plain("playground.members", count=len(group.members))
    private = words.plain("playground.private_subtitle", name=me.name)
    return {
        "run": playground.run,
        "version": playground.version,
        "now": playground.box.clock.now(),
        "deadline": playground.deadline(topic),
        "topic": topic,
        "topics": [
            {"id": id, "name": name, "unread": _unread(playground, me, group, id)}
            for id, name in _topics(playground).items()
        ],
        "most_file_megabytes": MOST_FILE_MEGABYTES,
        "language": words.code,
        "languages": [(code, own_name(code)) for code in LANGUAGES],
        "texts": _texts(words.code),
        "me": _account(me),
        "people": [
            _account(person) | {"unread": _unread(playground, person, person.chat, None)}
            for person in playground.telegram.people.values()
        ],
        "guide": guide(playground.table(topic), group, me),
        "chats": {
            "group": {"id": group.id, "name": group.title, "subtitle": members}
            | _chat(playground, group, topic, me),
            "private": _account(playground.telegram.bot)
            | {"subtitle": private}
            | _chat(playground, me.chat, None, me),
        },
    }


@cache
def _texts(code: str) -> dict[str, object]:
    return {
        message.id.removeprefix(_PREFIX): message.string
        for catalogue in catalogues(code)
        for message in catalogue
        if isinstance(message.id, str) and message.id.startswith(_PREFIX)
    }


def _topics(playground: Playground) -> dict[int | None, str]:
    """Empty until the group has a topic."""
    topics: dict[int | None, str] = {None: playground.language.plain("playground.topic.general")}
    return topics | playground.group.topics if playground.group.topics else {}


def _unread(playground: Playground, person: Person, chat: Chat, topic: int | None) -> int:
    read = playground.read.get((person.id, chat.id, topic), 0)
    return sum(
        message.id > read and message.topic == topic and message.sender is not person
        for message in chat.messages
    )


def _account(account: Account) -> Json:
    return {"id": account.id, "name": account.name, "bot": account.is_bot}


def _chat(playground: Playground, chat: Chat, topic: int | None, me: Person) -> Json:
    menu = playground.telegram.command_menu(chat, me)
    shown = (each for each in chat.history if not each.deleted and each.topic == topic)
    return {
        "topic": topic,
        "messages": [_message(message) for message in shown],
        "pinned": max((each.id for each in chat.pins if each.topic == topic), default=None),
        "read": playground.read.get((me.id, chat.id, topic), 0),
        "commands": [{"command": command, "description": about} for command, about in menu],
    }


def _message(message: Message) -> Json:
    json = {
        "id": message.id,
        "at": message.at,
        "edits": len(message.earlier),
        "sender": _account(message.sender),
        "text": message.text,
        "entities": message.entities,
        "keyboard": [[asdict(button) for button in row] for row in message.keyboard],
        "protected": message.protected,
        "reaction": message.reaction,
    }
    url = f"/files/{message.chat.id}/{message.id}"
    if message.photo:
        width, height = message.photo.picture_size()
        json["photo"] = {"url": url, "width": width, "height": height}
    if file := message.document:
        json["document"] = {"url": url, "name": file.filename, "bytes": len(file.content)}
    if answered := message.reply_to:
        sender = _account(answered.sender)
        attached = answered.document.filename if answered.document else "🖼"
        text = answered.text or attached
        json["reply_to"] = {"id": answered.id, "sender": sender, "text": text}
    return json | _service(message) if message.service else json


def _service(message: Message) -> Json:
    about = {"name": message.sender.name}
    if left := message.service.get("left_chat_member"):
        return {"service": "left", "about": {"other": left["first_name"]}}
    if "new_chat_members" not in message.service:
        return {"service": _SERVICE[next(iter(message.service))], "about": about}
    (member,) = message.service["new_chat_members"]
    kind = "joined" if member["id"] == message.sender.id else "added"
    return {"service": kind, "about": about | {"other": member["first_name"]}}
