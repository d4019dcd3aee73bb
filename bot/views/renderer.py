"""How the bot speaks to one reader: in his language, about one table, at one moment."""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property, partial

from markupsafe import Markup

import locales
from bot.messages import Address, Button, Style
from bot.table.names import NAMELESS
from bot.table.notices import ActionButton
from bot.table.phrases import At, Fact, Length, MoveDescription, Name, Phrase, Who
from bot.table.setup import DAY, HOUR, MINUTE
from bot.table.state import Person, Table
from bot.views import buttons, names, themes
from bot.views.narrator import Narrator
from engine import Phase, Refused, Seat

# A space at which a long list is not broken.
GLUE = "\u00a0"
# Telegram opens a link to a message that does not exist yet at the foot of the chat.
_NEWEST_MESSAGE = 999_999_999
_SUPERGROUP_OFFSET = 10**12


def lines(*parts: str | None) -> Markup:
    return Markup("\n").join(filter(None, parts))


def paragraphs(*parts: str | None) -> Markup:
    return Markup("\n\n").join(filter(None, parts))


def bold(text: str) -> Markup:
    return Markup("<b>{}</b>").format(text)


def entry(heading: str, text: str) -> Markup:
    return Markup("<b>{}.</b> {}").format(heading, text)


def folded(text: str) -> Markup:
    return Markup("<blockquote expandable>{}</blockquote>").format(text) if text else Markup()


class Renderer:
    def __init__(self, language: str, bot: str, now: float, table: Table | None = None) -> None:
        self.language = locales.language(language)
        self.bot = bot
        self.now = now
        self._table = table
        if table and table.own.role_names:
            link = partial(self.link, themes.REAL_NAME_LINK, table.id)
            self.language = themes.themed(
                self.language, table.setup.mode, table.own.role_names, link
            )

    @property
    def table(self) -> Table:
        assert self._table, "this renderer has no game"
        return self._table

    @cached_property
    def narrator(self) -> Narrator:
        labels = [names.shown(chair.label) for chair in self.table.chairs]
        return Narrator(self.language, self.table.setup.mode, labels)

    def narrator_of(self, mode: str) -> Narrator:
        """For a mode's roles and refusals outside any game."""
        return Narrator(self.language, mode, ())

    def to(self, reader: Person | None) -> "Renderer":
        """The renderer for a person at this table, or for its group."""
        language = (reader and reader.language) or self.table.setup.language
        if language == self.language.code:
            return self
        return Renderer(language, self.bot, self.now, self.table)

    def at(self, table: Table) -> "Renderer":
        """The same reader's renderer for another table."""
        return Renderer(self.language.code, self.bot, self.now, table)

    def text(self, key: str, /, **facts: Fact) -> Markup:
        return self.language.text(key, **{name: self._fact(f) for name, f in facts.items()})

    def plain(self, key: str, /, **facts: Fact) -> str:
        return locales.plain(self.text(key, **facts))

    def say(self, phrase: Phrase) -> Markup:
        return self.text(phrase.key, **phrase.facts)

    def name(self, seat: Seat) -> Markup:
        return names.shown(self.table.chairs[seat].label)

    def numbered(self, seat: Seat) -> Markup:
        is_nameless = self.table.chairs[seat].label.startswith(NAMELESS)
        name = self._call(seat) if is_nameless else self.name(seat)
        return Markup("{}.{}{}").format(seat + 1, GLUE, name)

    def listed(self, items: Iterable[str]) -> Markup:
        return Markup(", ").join(items)

    def button(
        self, key: str, action: str, *args: object, style: Style | None = None, **facts: Fact
    ) -> Button:
        """A button that acts on this renderer's game."""
        data = buttons.pack(action, self.table.id, *args)
        return Button(self.plain(key, **facts), data, style=style)

    def action(self, action: ActionButton) -> Button:
        args = (buttons.pack_phase(a) if isinstance(a, Phase) else a for a in action.args)
        data = buttons.pack(action.name, self.table.id, *args)
        return Button(locales.plain(self.say(action.label)), data)

    def link(self, *payload: object) -> str:
        """To the bot's private chat; with a payload, as if a button had been tapped there."""
        start = "?start=" + "_".join(map(str, payload)) if payload else ""
        return f"https://t.me/{self.bot}{start}"

    def to_bot(self, key: str) -> tuple[Button, ...]:
        return (Button(self.plain(key), url=self.link()),)

    def to_group(self) -> tuple[Button, ...]:
        return self.to_topic(self.table.place.address, "button.to_group")

    def to_topic(self, address: Address, key: str) -> tuple[Button, ...]:
        """Basic groups have no links, so there the row is empty."""
        place, chat, topic = self.table.place, address.chat, address.topic
        if place.username:
            path = f"{place.username}/{topic}" if topic else place.username
        elif chat < -_SUPERGROUP_OFFSET:
            path = f"c/{-chat - _SUPERGROUP_OFFSET}/{topic or _NEWEST_MESSAGE}"
        else:
            return ()
        return (Button(self.plain(key), url=f"https://t.me/{path}"),)

    def _fact(self, fact: Fact) -> object:
        match fact:
            case Phrase():
                return self.say(fact)
            case Name(text):
                return names.shown(text)
            case Who(seats, called):
                return self.language.join(map(self._call if called else self.name, seats))
            case MoveDescription(role, words):
                return self.narrator.move(role, words)
            case At(instant):
                return self.time(instant)
            case Length(seconds):
                return self.language.duration(seconds)
            case Refused():
                return self.narrator.refusal(fact)
            case _:
                return fact

    def _call(self, seat: Seat) -> Markup:
        chair = self.table.chairs[seat]
        if chair.person and not self.table.setup.masked:
            return names.mention(chair.label, chair.person.id)
        return self.name(seat)

    def time(self, instant: float) -> Markup:
        """A countdown that the client keeps fresh; in forum pace, with the group's wall clock."""
        setup, hold = self.table.setup, self.table.timetable.hold
        left = instant - max(self.now, hold.planned_start if hold else 0)
        if not setup.is_live and left > MINUTE:
            # The hour follows, so the countdown need not be exact.
            unit = HOUR if left > DAY else MINUTE
            left = round(left / unit) * unit
        countdown = Markup('<tg-time unix="{}" format="r">{}</tg-time>').format(
            int(instant), self.text("time.in", span=self.language.duration(left))
        )
        if setup.is_live:
            return countdown
        local = datetime.fromtimestamp(instant, locales.time_zone(setup.time_zone))
        return self.text(
            "time.forum",
            countdown=countdown,
            moment=self.language.moment(local),
            zone=self.language.zone(setup.time_zone),
        )
