"""Groups: members and their rights, topics, privacy mode, and all that can befall a bot there."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from bot.playground.stand_in.chats import Account, Chat, ChatServer, Message
from bot.playground.stand_in.markup import parse_plain
from bot.playground.stand_in.wire import Json, bad_request, forbidden

Kind = Literal["basic", "supergroup", "forum"]
Status = Literal["creator", "administrator", "member", "restricted", "left", "kicked"]

DELETE = "can_delete_messages"
PIN = "can_pin_messages"
MANAGE_TOPICS = "can_manage_topics"

LINKED_CHANNEL = {"id": -1_009_000_000_001, "type": "channel", "title": "The group's channel"}

ADMIN_RIGHTS = (
    *(DELETE, PIN, MANAGE_TOPICS, "is_anonymous", "can_manage_video_chats"),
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
    """An account's status in a group, and an admin's rights."""

    account: Account
    status: Status
    rights: frozenset[str] = frozenset()

    @property
    def is_present(self) -> bool:
        """Whether he is in the group."""
        return self.status not in ("left", "kicked")

    @property
    def is_admin(self) -> bool:
        """Whether he is an admin or the owner."""
        return self.status in ("creator", "administrator")

    def json(self) -> Json:
        """The Bot API's ChatMember."""
        json: Json = {"status": self.status, "user": self.account.json()}
        match self.status:
            case "creator":
                json["is_anonymous"] = False
            case "administrator":
                json |= {right: right in self.rights for right in ADMIN_RIGHTS}
                json |= {"can_manage_chat": True, "can_be_edited": False}
            case "restricted":
                json |= dict.fromkeys(_PERMISSIONS, False) | {"is_member": True, "until_date": 0}
            case "kicked":
                json["until_date"] = 0
        return json


class Group(Chat):
    """A group. What is done to a member can be done to the bot: `group.kick(telegram.bot)`."""

    def __init__(self, telegram: ChatServer, title: str, owner: Account, kind: Kind) -> None:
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
        # It is a channel's discussion group.
        self.has_linked_channel = False
        self._banned: set[int] = set()
        self._other_bot_posted = 0

    def __repr__(self) -> str:
        return f"<Group {self.title}>"

    def member(self, account: Account) -> Member:
        """His status here, which is "left" if he never came."""
        return self.members.get(account.id) or Member(account, "left")

    def add(self, account: Account) -> None:
        """He joins; a bot is added by the owner."""
        if account.id in self._banned:
            raise ValueError(f"{account.name} is banned from {self.title}.")
        by = self.owner if account.is_bot else account
        self._change(Member(account, "member"), by)
        self.post(by, service={"new_chat_members": [account.json()]})

    def remove(self, account: Account) -> None:
        """He leaves of his own accord."""
        self._depart(Member(account, "left"), by=account)

    def kick(self, account: Account) -> None:
        """The owner removes him. He can be added again."""
        self._depart(Member(account, "kicked"), by=self.owner)

    def ban(self, account: Account) -> None:
        """The owner removes him, or bars him if he is no member, until he is unbanned."""
        self._banned.add(account.id)
        if self.member(account).is_present:
            self.kick(account)
        else:
            self._change(Member(account, "kicked"), self.owner)

    def unban(self, account: Account) -> None:
        """Lets him join again."""
        self._banned.discard(account.id)
        self._change(Member(account, "left"), self.owner)

    def promote(self, account: Account, rights: Iterable[str] = (DELETE, PIN)) -> None:
        """Makes him an admin, or changes an admin's rights."""
        self._change(Member(account, "administrator", frozenset(rights)), self.owner)

    def demote(self, account: Account) -> None:
        """Makes an admin an ordinary member."""
        self._change(Member(account, "member"), self.owner)

    def mute(self, account: Account) -> None:
        """Takes all his permissions away."""
        self._change(Member(account, "restricted"), self.owner)

    def unmute(self, account: Account) -> None:
        """Gives his permissions back."""
        self._change(Member(account, "member"), self.owner)

    def delete(self) -> None:
        """Deletes the group."""
        self._change(Member(self.telegram.bot, "left"), self.owner)
        self.is_deleted = True

    def migrate(
        self,
        *,
        new_chat_first: bool = False,
        status_at: Literal[0, 1, 2] = 0,
        bot_rights: Iterable[str] | None = None,
    ) -> Group:
        """Turns a basic group into a supergroup, and returns that: another chat with another id.

        The bot gets a service message in each chat, and after `status_at` of the two an update
        as if it had just been added to the new one. With `bot_rights` it is an admin there.
        """
        if self.kind != "basic":
            raise ValueError("Only a basic group can become a supergroup.")
        successor = self.migrated_to = Group(self.telegram, self.title, self.owner, "supergroup")
        successor.members, successor._banned = dict(self.members), self._banned
        bot = self.telegram.bot
        if bot_rights is not None:
            successor.members[bot.id] = Member(bot, "administrator", frozenset(bot_rights))
        news: list[Callable[[], object]] = [
            lambda: self.post(self.owner, service={"migrate_to_chat_id": successor.id}),
            lambda: successor.post(self.owner, service={"migrate_from_chat_id": self.id}),
        ]
        if new_chat_first:
            news.reverse()
        if (member := successor.member(bot)).is_present:
            change = self.owner, Member(bot, "left").json(), member.json()
            news.insert(status_at, lambda: successor.report_membership("my_chat_member", *change))
        for tell in news:
            tell()
        return successor

    def another_bot_posts(self, text: str = "Hello") -> None:
        """Another bot writes, so that privacy mode keeps bare commands from ours until it posts."""
        self._other_bot_posted = self.append(_OTHER_BOT, body=parse_plain(text)).id

    def enable_topics(self) -> None:
        """Turns a supergroup into a forum, whose messages so far are in General."""
        if self.kind == "basic":
            raise ValueError("A basic group must first become a supergroup.")
        self.kind = "forum"

    def create_topic(self, name: str, *, by: Account | None = None) -> int:
        """Creates a topic in a forum, by default as the owner, and returns its id."""
        if self.kind != "forum":
            raise ValueError("Only a forum has topics.")
        topic = len(self.history) + 1
        self.open_topics[topic] = True
        created = {"forum_topic_created": {"name": name, "icon_color": 0x6FB9F0}}
        self.post(by or self.owner, service=created, topic=topic)
        return topic

    def close_topic(self, topic: int) -> None:
        """Closes a topic to all who may not manage topics."""
        self.open_topics[topic] = False
        self.post(self.owner, service={"forum_topic_closed": {}}, topic=topic)

    def reopen_topic(self, topic: int) -> None:
        """Opens a closed topic."""
        self.open_topics[topic] = True
        self.post(self.owner, service={"forum_topic_reopened": {}}, topic=topic)

    def delete_topic(self, topic: int) -> None:
        """Deletes a topic with its messages, which Telegram does not tell a bot."""
        del self.open_topics[topic]
        for message in self.history:
            if message.topic == topic:
                message.delete()

    @property
    def topics(self) -> dict[int, str]:
        """The names of the topics, closed ones too, by their ids."""
        first_messages = (self.history[topic - 1] for topic in self.open_topics)
        return {each.id: each.service["forum_topic_created"]["name"] for each in first_messages}

    def in_topic(self, topic: int | None) -> list[Message]:
        """What can be read in a topic, or with None outside any."""
        return [message for message in self.messages if message.topic == topic]

    def json(self) -> Json:
        json = {"id": self.id, "type": self._type, "title": self.title}
        return json | {"is_forum": True} if self.kind == "forum" else json

    def thread_json(self, message: Message) -> Json:
        if message.topic:
            return {"message_thread_id": message.topic, "is_topic_message": True}
        if self.kind == "supergroup" and (root := message.thread):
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
