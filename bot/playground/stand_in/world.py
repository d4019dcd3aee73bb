"""All that the stand-in holds: the bot's account and profile, the people and their chats."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlsplit

from bot.clock import Clock
from bot.playground.stand_in.chats import Account, Chat, Message
from bot.playground.stand_in.files import Files
from bot.playground.stand_in.groups import DELETE, PIN, Group, Kind, Member
from bot.playground.stand_in.limits import FloodControl, Limits
from bot.playground.stand_in.markup import covered_text
from bot.playground.stand_in.people import Person, Tap
from bot.playground.stand_in.updates import UpdateQueue

NOTIFYING_MENTIONS = 5


@dataclass(slots=True)
class Profile:
    """What the bot says about itself. Texts are by language code, with "" for any other."""

    descriptions: dict[str, str] = field(default_factory=dict)
    short_descriptions: dict[str, str] = field(default_factory=dict)
    # The admin rights that it asks for when it is added.
    group_rights: frozenset[str] = frozenset()
    channel_rights: frozenset[str] = frozenset()


class World:
    """The state on which the Bot API's methods work. `StandIn` adds the calls and their faults."""

    def __init__(self, clock: Clock, bot: Account, limits: Limits | None) -> None:
        self.clock = clock
        # Seconds by which the dates that Telegram writes are behind the clock.
        self.clock_lag = 0.0
        self.privacy_mode = True
        self.can_join_groups = True
        # For how long a tap can be answered.
        self.answer_seconds = 15.0
        self.bot = bot
        self.profile = Profile()
        self.people: dict[int, Person] = {}
        self.chats: dict[int, Chat] = {}
        self.taps: dict[str, Tap] = {}
        # Every message and tap in every chat, oldest first.
        self.timeline: list[Message | Tap] = []
        self.command_menus: dict[tuple[str, str], list[tuple[str, str]]] = {}
        self.files = Files()
        self.updates = UpdateQueue(clock)
        self.flood = FloodControl(limits)

    def person(
        self, name: str, language: str = "en", *, username: str | None = None, started: bool = True
    ) -> Person:
        """A new user. With `started=False` the bot cannot write to him before he writes to it."""
        return Person(self, name, username, language, started=started)

    def group(
        self,
        title: str,
        people: Iterable[Person],
        *,
        kind: Kind = "supergroup",
        bot: Literal["admin", "member", "absent"] = "admin",
    ) -> Group:
        """A group that has long been there, so the bot gets no updates. The first person owns it.

        As an admin the bot may delete and pin.
        """
        owner, *others = people
        group = Group(self, title, owner, kind)
        group.members |= {person.id: Member(person, "member") for person in others}
        if bot == "admin":
            group.members[self.bot.id] = Member(self.bot, "administrator", frozenset({DELETE, PIN}))
        elif bot == "member":
            group.members[self.bot.id] = Member(self.bot, "member")
        return group

    def account(self, id: int) -> Account | None:
        """The bot or the person with this id."""
        return self.bot if id == self.bot.id else self.people.get(id)

    def record(self, entry: Message | Tap) -> None:
        """Adds a message or a tap to the timeline."""
        self.timeline.append(entry)

    def is_link_to_bot(self, url: str) -> bool:
        """Whether this is a `t.me` address of the bot."""
        parts = urlsplit(url if "://" in url else f"https://{url}")
        return parts.netloc == "t.me" and parts.path.strip("/").lower() == self.bot.username

    def command_menu(self, chat: Chat, person: Person) -> list[tuple[str, str]]:
        """The commands and descriptions that his client offers in this chat."""
        scopes = ["all_private_chats", "default"]
        if isinstance(chat, Group):
            admin = ["all_chat_administrators"] if chat.member(person).is_admin else []
            scopes = [*admin, "all_group_chats", "default"]
        keys = ((scope, code) for scope in scopes for code in (person.language or "", ""))
        return next(filter(None, map(self.command_menus.get, keys)), [])

    def notified_by(self, message: Message) -> list[Person]:
        """Those whom its mentions notified: only the first five do, and none added by an edit."""
        body = message.earlier[0][0] if message.earlier else message.body
        by_username = {f"@{each.username}".lower(): each for each in self.people.values()}
        mentioned = [
            self.people.get(entity["user"]["id"])
            if entity["type"] == "text_mention"
            else by_username.get(covered_text(body.plain, entity).lower())
            for entity in body.entities
            if entity["type"] in ("mention", "text_mention")
        ]
        return list(dict.fromkeys(filter(None, mentioned[:NOTIFYING_MENTIONS])))

    def another_poller_starts(self) -> None:
        """Another program with the bot's token starts to poll, which deletes the webhook."""
        self.updates.set_webhook(None)
