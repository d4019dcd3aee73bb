"""All that the page shows to one person, as JSON."""

from dataclasses import asdict
from functools import cache

import engine
from bot.playground.scripted import buttons_for
from bot.playground.stand_in.chats import Account, Chat, Message
from bot.playground.stand_in.people import Person
from bot.playground.stand_in.wire import Json
from bot.playground.web.visit import Visit
from bot.table import lobby
from bot.table.state import Stage, Table
from locales import LANGUAGES, catalogues, language

_PREFIX = "playground."
# Ranked's standard game, and most of classic's roles.
_FULL_TABLE = 13


def snapshot(visit: Visit, me: Person) -> Json:
    group, words = visit.group, visit.language
    members = words.plain("playground.members", count=len(group.members))
    private = words.plain("playground.private_subtitle", name=me.name)
    return {
        "run": visit.run,
        "version": visit.version,
        "now": visit.box.clock.now(),
        "deadline": visit.deadline,
        "language": words.code,
        "languages": [(code, language(code).name) for code in LANGUAGES],
        "texts": _texts(words.code),
        "me": _account(me),
        "people": [
            _account(person) | {"unread": _unread(visit, person)}
            for person in visit.telegram.people.values()
        ],
        "guide": _guide(visit, me),
        "chats": {
            "group": {"id": group.id, "name": group.title, "subtitle": members}
            | _chat(visit, group, me),
            "private": _account(visit.telegram.bot)
            | {"subtitle": private}
            | _chat(visit, me.chat, me),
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


def _guide(visit: Visit, me: Person) -> Json:
    """The step that he has reached, the hint for it, and the command or button that it names."""
    table = visit.table
    if table is None:
        return {"step": "open", "hint": "open", "command": "/newgame classic"}
    if table.stage == Stage.OVER:
        other = "ranked" if table.setup.mode == "classic" else "classic"
        hint = "again" if table.dealt else "open"
        return {"step": hint, "hint": hint, "command": f"/newgame {other}"}
    if table.stage == Stage.LOBBY:
        return _lobby_guide(visit, table, me)
    seat = table.seat_of(me.id)
    if seat is None or not table.is_alive(seat):
        return {"step": "play", "hint": "switch" if table.living_sitters() else "watch"}
    has_voted = table.stage == Stage.BALLOT and seat in engine.town_view(table.game).votes
    return {"step": "play", "hint": "voted" if has_voted else table.stage}


def _lobby_guide(visit: Visit, table: Table, me: Person) -> Json:
    if not table.is_guest(me.id) and not table.is_referee(me.id):
        return {"step": "join", "hint": "join", "button": _button(visit.group, "join")}
    if not table.is_host(me.id):
        return {"step": "start", "hint": "wait"}
    if not table.guests:
        return {"step": "fill", "hint": "people"}
    if lobby.obstacle_to_start(table):
        command = f"/addbots {max(_FULL_TABLE - table.head_count, 1)}"
        return {"step": "fill", "hint": "fill", "command": command}
    return {"step": "start", "hint": "start", "button": _button(visit.group, "start")}


def _button(chat: Chat, action: str) -> Json | None:
    found = (key for each in reversed(chat.messages) for key in buttons_for(each, action))
    return next(map(asdict, found), None)


def _unread(visit: Visit, person: Person) -> int:
    read = visit.read.get((person.id, person.id), 0)
    return sum(message.id > read for message in person.chat.bot_messages)


def _account(account: Account) -> Json:
    return {"id": account.id, "name": account.name, "bot": account.is_bot}


def _chat(visit: Visit, chat: Chat, me: Person) -> Json:
    menu = visit.telegram.command_menu(chat, me)
    # The notice of a pin says nothing once the message is no longer pinned.
    pinned = {message.id for message in chat.pins}
    shown = [
        message
        for message in chat.history
        if not message.deleted
        and ((pin := message.service.get("pinned_message")) is None or pin["message_id"] in pinned)
    ]
    return {
        "messages": [_message(message) for message in shown],
        "pinned": chat.pinned and chat.pinned.id,
        "read": visit.read.get((me.id, chat.id), 0),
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
    }
    url = f"/files/{message.chat.id}/{message.id}"
    if message.photo:
        width, height = message.photo.picture_size()
        json["photo"] = {"url": url, "width": width, "height": height}
    if file := message.document:
        json["document"] = {"url": url, "name": file.filename, "bytes": len(file.content)}
    if answered := message.reply_to:
        sender = _account(answered.sender)
        json["reply_to"] = {"id": answered.id, "sender": sender, "text": answered.text}
    return json | _service(message) if message.service else json


def _service(message: Message) -> Json:
    about = {"name": message.sender.name}
    if "new_chat_members" not in message.service:
        return {"service": "pinned", "about": about}
    (member,) = message.service["new_chat_members"]
    kind = "joined" if member["id"] == message.sender.id else "added"
    return {"service": kind, "about": about | {"other": member["first_name"]}}
