"""Groups: members and their rights, topics, privacy mode, and all that can befall a bot there."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from bot.playground.stand_in.chats import Account, Chat, Message
from bot.playground.stand_in.markup import parse_plain
from bot.playground.stand_in.wire import Json, bad_request, forbidden

if TYPE_CHECKING:
    from bot.playground.stand_in.telegram import StandIn

Kind = Literal["basic", "supergroup", "forum"]
Status = Literal["creator", "administrator", "member", "restricted", "left", "kicked"]

DELETE = "can_delete_messages"
PIN = "can_pin_messages"
MANAGE_TOPICS = "can_manage_topics"

_ADMIN_RIGHTS = (
    *(DELETE, PIN, MANAGE_TOPICS, "can_be_edited", "is_anonymous", "can_manage_video_chats"),
    *("can_restrict_members", "can_promote_members", "can_change_info", "can_invite_users"),
    *("can_post_stories", "can_edit_stories", "can_delete_stories"),
)
_PERMISSIONS = (
    *(PIN, MANAGE_TOPICS, "can_send_messages", "can_send_audios", "can_send_documents"),
    *("can_send_photos", "can_send_videos", "can_send_video_notes", "can_send_voice_notes"),
    *("can_send_polls", "can_send_other_messages", "can_add_web_page_previews"),
    *("can_react_to_messages", "can_edit_tag", "can_change_info", "can_invite_users"),
)
_OTHER_BOT = Account(4_000_000_000, "Another bot", "another_bot", is_bot=True)


@dataclass(frozen=True, slots=True)
class Member:
    account: Account
    status: Status
    rights: frozenset[str] = frozenset()

    @property
    def is_present(self) -> bool:
        return self.status not in ("left", "kicked")

    @property
    def is_admin(self) -> bool:
        return self.status in ("creator", "administrator")

    def json(self) -> Json:
        json: Json = {"status": self.status, "user": self.account.json()}
        match self.status:
            case "creator":
                json["is_anonymous"] = False
            case "administrator":
                json |= {right: right in self.rights for right in _ADMIN_RIGHTS}
                json["can_manage_chat"] = True
            case "restricted":
                json |= dict.fromkeys(_PERMISSIONS, False) | {"is_member": True, "until_date": 0}
            case "kicked":
                json["until_date"] = 0
        return json


class Group(Chat):
    """Whatever is done to a member can be done to the bot: `group.kick(telegram.bot)`."""

    def __init__(self, telegram: StandIn, title: str, owner: Account, kind: Kind) -> None:
        number = len(telegram.chats) + 1
        super().__init__(telegram, -number if kind == "basic" else -1_002_000_000_000 - number)
        self.title = title
        self.owner = owner
        self.kind = kind
        self.members = {owner.id: Member(owner, "creator")}
        self.open_topics: dict[int, bool] = {}
        self.migrated_to: Group | None = None
        self.is_deleted = False
        # Telegram answers `getChatMember` for certain only if the bot is an admin.
        self.hides_members = False
        self._other_bot_posted = 0

    def __repr__(self) -> str:
        return f"<Group {self.title}>"

    def member(self, account: Account) -> Member:
        return self.members.get(account.id) or Member(account, "left")

    def add(self, account: Account) -> None:
        by = self.owner if account.is_bot else account
        self._change(Member(account, "member"), by)
        self.post(by, service={"new_chat_members": [account.json()]})

    def remove(self, account: Account) -> None:
        """He leaves of his own accord."""
        self._depart(Member(account, "left"), by=account)

    def kick(self, account: Account) -> None:
        self._depart(Member(account, "kicked"), by=self.owner)

    def promote(self, account: Account, rights: Iterable[str] = (DELETE, PIN)) -> None:
        """Makes him an admin, or changes an admin's rights."""
        self._change(Member(account, "administrator", frozenset(rights)), self.owner)

    def demote(self, account: Account) -> None:
        self._change(Member(account, "member"), self.owner)

    def mute(self, account: Account) -> None:
        self._change(Member(account, "restricted"), self.owner)

    def unmute(self, account: Account) -> None:
        self._change(Member(account, "member"), self.owner)

    def delete(self) -> None:
        self._change(Member(self.telegram.bot, "left"), self.owner)
        self.is_deleted = True

    def migrate(self, *, new_chat_first: bool = False) -> Group:
        """Turns a basic group into a supergroup, which is another chat with another id."""
        if self.kind != "basic":
            raise ValueError("Only a basic group can become a supergroup.")
        successor = self.migrated_to = Group(self.telegram, self.title, self.owner, "supergroup")
        successor.members = dict(self.members)
        notices = [
            (self, {"migrate_to_chat_id": successor.id}),
            (successor, {"migrate_from_chat_id": self.id}),
        ]
        for chat, notice in reversed(notices) if new_chat_first else notices:
            chat.post(self.owner, service=notice)
        return successor

    def another_bot_posts(self, text: str = "Hello") -> None:
        """Until our bot posts again, privacy mode keeps bare commands from it."""
        self._other_bot_posted = self.append(_OTHER_BOT, body=parse_plain(text)).id

    def create_topic(self, name: str) -> int:
        if self.kind != "forum":
            raise ValueError("Only a forum has topics.")
        topic = len(self.history) + 1
        self.open_topics[topic] = True
        created = {"forum_topic_created": {"name": name, "icon_color": 0x6FB9F0}}
        self.post(self.owner, service=created, topic=topic)
        return topic

    def close_topic(self, topic: int) -> None:
        self.open_topics[topic] = False
        self.post(self.owner, service={"forum_topic_closed": {}}, topic=topic)

    def reopen_topic(self, topic: int) -> None:
        self.open_topics[topic] = True
        self.post(self.owner, service={"forum_topic_reopened": {}}, topic=topic)

    def delete_topic(self, topic: int) -> None:
        """Telegram tells a bot nothing of this."""
        del self.open_topics[topic]
        for message in self.history:
            if message.topic == topic:
                message.delete()

    def in_topic(self, topic: int | None) -> list[Message]:
        return [message for message in self.messages if message.topic == topic]

    def json(self) -> Json:
        json = {"id": self.id, "type": self._type, "title": self.title}
        return json | {"is_forum": True} if self.kind == "forum" else json

    def thread_json(self, message: Message) -> Json:
        if message.topic:
            return {"message_thread_id": message.topic, "is_topic_message": True}
        if self.kind == "supergroup" and (root := message.reply_to):
            while root.reply_to:
                root = root.reply_to
            return {"message_thread_id": root.id}
        return {}

    def bot_sees(self, message: Message) -> bool:
        bot = self.member(self.telegram.bot)
        if not bot.is_present:
            return False
        if bot.is_admin or not self.telegram.privacy_mode or message.service:
            return True
        if message.reply_to and message.reply_to.from_bot:
            return True
        commands = message.marked("bot_command")
        if not commands or not message.text.startswith(commands[0]):
            return False
        if addressee := commands[0].partition("@")[2]:
            return addressee.lower() == self.telegram.bot.username
        since = self._other_bot_posted
        return not since or any(each.from_bot for each in self.history[since:])

    def bot_may(self, right: str) -> bool:
        bot = self.member(self.telegram.bot)
        # Any admin of a basic group may delete.
        return right in bot.rights or (bot.is_admin and self.kind == "basic" and right == DELETE)

    def check_access(self) -> None:
        if self.migrated_to:
            raise bad_request(
                "group chat was upgraded to a supergroup chat",
                migrate_to_chat_id=self.migrated_to.id,
            )
        if self.is_deleted:
            raise forbidden("the group chat was deleted")
        bot = self.members.get(self.telegram.bot.id)
        if bot is None:
            raise bad_request("chat not found")
        if bot.status == "kicked":
            raise forbidden(f"bot was kicked from the {self._type} chat")
        if bot.status == "left":
            raise forbidden(f"bot is not a member of the {self._type} chat")

    def topic_to_write_in(self, thread: int) -> int | None:
        if self.member(self.telegram.bot).status == "restricted":
            raise bad_request("not enough rights to send text messages to the chat")
        if self.kind != "forum" or not thread:
            return None
        if thread not in self.open_topics:
            raise bad_request("message thread not found")
        if not self.open_topics[thread] and not self.bot_may(MANAGE_TOPICS):
            raise bad_request("TOPIC_CLOSED")
        return thread

    @property
    def _type(self) -> str:
        return "group" if self.kind == "basic" else "supergroup"

    def _depart(self, member: Member, by: Account) -> None:
        self.post(by, service={"left_chat_member": member.account.json()})
        self._change(member, by)

    def _change(self, new: Member, by: Account) -> None:
        old = self.member(new.account)
        self.members[new.account.id] = new
        self.revision += 1
        if new.account is self.telegram.bot:
            self.report_membership("my_chat_member", by, old.json(), new.json())
        elif self.member(self.telegram.bot).is_admin:
            self.report_membership("chat_member", by, old.json(), new.json())
