"""Scripted users, who play any game by tapping the buttons that they are sent.

They know no role and no language: only the action with which a button's data begins.
"""

import asyncio
import re
from collections.abc import Container, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from random import Random

from bot.messages import Button
from bot.playground.stand_in.chats import Chat, Message
from bot.playground.stand_in.groups import Group
from bot.playground.stand_in.people import Person, Tap

FINISHING = ("ready", "done", "early", "sleep")
# A message further up than this belongs to a phase that is over.
RECENT = 8
MOST_TAPS_ON_A_MENU = 8
# How often he goes on after a complete move, to extend it, change it or use another power.
SECOND_THOUGHTS = 0.45
# How often he votes with somebody else; without it, large towns would hardly ever agree.
HERD = 0.6
# He lets this long pass before he says that he is done, since his menu may be on its way.
PATIENCE_SECONDS = 4


def action_of(button: Button) -> str:
    """The action with which a button's data begins, or "" for a link."""
    return (button.data or "").partition(":")[0]


def buttons_for(message: Message, *actions: str) -> list[Button]:
    """The buttons of a message that have one of these actions, such as "join" or "move"."""
    return [button for button in message.buttons if action_of(button) in actions]


@dataclass
class _Menu:
    """How far he has got with one private menu."""

    taps: list[Tap] = field(default_factory=list)
    is_settled: bool = False


class ScriptedUser:
    """A person who taps at random what the bot offers him in one group or topic."""

    def __init__(
        self, person: Person, group: Group, chance: Random, topic: int | None = None
    ) -> None:
        self.person = person
        self.group = group
        self.topic = topic
        # Writes a line before each vote, which games with `must_speak` require.
        self.talks = False
        self.second_thoughts = SECOND_THOUGHTS
        self._chance = chance
        self._menus: dict[Message, _Menu] = {}
        self._voted: set[Message] = set()
        self._tapped: set[str | None] = set()
        self._spoken: set[Hashable] = set()
        self._joining: Tap | None = None

    def join(self) -> bool:
        """Takes the next step towards a seat, if there is one to take."""
        tap = self._joining
        if tap and tap.answer:
            self._joining = None
            if tap.answer.url:
                self.person.open_link(tap.answer.url)
                return True
        if found := self._untapped("join"):
            self._joining = self._tap(*found)
        return found is not None

    def play(self) -> bool:
        """Makes at most one tap: his private move first, then his vote, then that he is done."""
        self.follow_group()
        if self.person.is_deleted or not self.group.member(self.person).is_present:
            return False
        return self.use_menu() or self.vote() or self._finish()

    def follow_group(self) -> None:
        """Moves to the supergroup, if his group has become one."""
        self.group = self.group.migrated_to or self.group

    @property
    def has_joined(self) -> bool:
        """Whether he has tapped Join and got his answer."""
        return bool(self._tapped) and self._joining is None

    def use_menu(self) -> bool:
        """Taps once in a private menu that he has not finished. Says whether he did."""
        if self.person.chat.blocked:
            return False
        for message in _recent(self.person.chat, None):
            moves = buttons_for(message, "move")
            if not (buttons := moves * 4 + buttons_for(message, "step")):
                continue
            menu = self._menus.setdefault(message, _Menu())
            if not menu.is_settled and not self._settles(menu):
                menu.taps.append(self.person.tap(self._chance.choice(buttons), message))
                return True
        return False

    def speak(self, occasion: Hashable, *, masked: bool) -> bool:
        """Says one line to the town for each occasion, under a mask by way of the bot."""
        if occasion not in self._spoken:
            self._spoken.add(occasion)
            self.person.write(
                "🤔", None if masked else self.group, topic=None if masked else self.topic
            )
            return True
        for message in _recent(self.person.chat, None):
            for button in buttons_for(message, "send"):
                if button.data not in self._tapped and str(button.data).endswith(":town"):
                    self._tap(button, message)
                    return True
        return False

    def _settles(self, menu: _Menu) -> bool:
        # Only a complete move, or a refusal, is answered in words.
        answer = menu.taps[-1].answer if menu.taps else None
        is_content = bool(answer and answer.text) and self._chance.random() > self.second_thoughts
        menu.is_settled = is_content or len(menu.taps) >= MOST_TAPS_ON_A_MENU
        return menu.is_settled

    def vote(self) -> bool:
        """Votes on a panel in the group on which he has not voted. Says whether he did."""
        own_name = re.compile(rf"(?<!\w){re.escape(self.person.name)}(?!\w)")
        for ballot in _recent(self.group, self.topic):
            if ballot in self._voted or not (buttons := buttons_for(ballot, "move")):
                continue
            self._voted.add(ballot)
            if self.talks:
                self.person.write("🤔", self.group, topic=self.topic)
            choices = [button for button in buttons if not own_name.search(button.text)] or buttons
            cast = self._latest_vote(ballot)
            joins = [button for button in choices if button.data == cast]
            choices = joins if joins and self._chance.random() < HERD else choices
            self.person.tap(self._chance.choice(choices), ballot)
            return True
        return False

    def _latest_vote(self, ballot: Message) -> str | None:
        taps = (each for each in self.person.telegram.timeline[:-30:-1] if isinstance(each, Tap))
        return next((tap.data for tap in taps if tap.message is ballot), None)

    def _finish(self) -> bool:
        found = self._untapped(*FINISHING)
        if found and self.group.telegram.clock.now() >= found[1].at + PATIENCE_SECONDS:
            self._tap(*found)
        return found is not None

    def _tap(self, button: Button, message: Message) -> Tap:
        self._tapped.add(button.data)
        return self.person.tap(button, message)

    def _untapped(self, *actions: str) -> tuple[Button, Message] | None:
        for message in _recent(self.group, self.topic):
            for button in buttons_for(message, *actions):
                if button.data not in self._tapped:
                    return button, message
        return None


class Party:
    """Some people who play one game together. The first is the host."""

    def __init__(
        self, group: Group, people: Iterable[Person], chance: Random, topic: int | None = None
    ) -> None:
        self.users = [ScriptedUser(person, group, chance, topic) for person in people]
        self._chance = chance

    @property
    def group(self) -> Group:
        """The group in which they play."""
        return self.users[0].group

    def open_lobby(self, words: str) -> None:
        """The host sends `/newgame` with these words."""
        self.write_as_host(f"/newgame {words}")
        for user in self.users:
            user.talks = "forum" in words.split()

    def write_as_host(self, text: str) -> None:
        """The host writes in the game's group or topic."""
        host = self.users[0]
        host.person.write(text, host.group, topic=host.topic)

    def join(self) -> bool:
        """Everybody takes his next step towards a seat. False if nobody had one to take."""
        return sum(user.join() for user in self.users) > 0

    @property
    def has_joined(self) -> bool:
        """Whether everybody has tapped Join and got his answer."""
        return all(user.has_joined for user in self.users)

    def play(self, among: Container[int] | None = None) -> bool:
        """Gives each, or each whose id is among these, one tap. False if all of them are done."""
        users = [user for user in self.users if among is None or user.person.id in among]
        self._chance.shuffle(users)
        return sum(user.play() for user in users) > 0

    async def play_in_real_time(self, mode: str, pause: float) -> None:
        """One whole game against a bot that runs by itself, with this pause between taps."""
        self.open_lobby(mode)
        while self.join() or not self.has_joined:  # noqa: ASYNC110
            await asyncio.sleep(pause)
        self.write_as_host("/startgame")
        host = self.users[0]
        while not any(buttons_for(each, "again") for each in _recent(host.group, host.topic)):
            self.play()
            await asyncio.sleep(pause)


def _recent(chat: Chat, topic: int | None) -> Iterator[Message]:
    """The bot's latest messages that have buttons, newest first."""
    left = RECENT
    for message in reversed(chat.history):
        if message.keyboard and not message.deleted and message.topic == topic:
            yield message
            if not (left := left - 1):
                return
