"""Lines that the bot passes on, and the question of who should get one."""

import re
from collections.abc import Iterator

from markupsafe import Markup, escape

import engine
from bot.messages import Button, Post
from bot.table.names import shorten
from bot.table.notices import Channel, Line
from bot.table.phrases import Phrase
from bot.views import buttons, envelopes, names
from bot.views.voice import Voice, bold

HALL_LINK = "room"
LONGEST_EXCERPT = 80

_COMMAND = re.compile(r"(?<![\w/<])/[A-Za-z0-9_@]+")


def posts(voice: Voice, line: Line) -> Iterator[Post]:
    table = voice.table
    for reader in (None,) if line.channel in ("town", "last_words") else line.readers:
        own = voice.to(reader)
        text = own.say(line.text) if isinstance(line.text, Phrase) else line.text
        said = quoted(table.chairs[line.seat].label, text)
        yield envelopes.relayed(table, reader, _marked(own, line, said))


def quoted(speaker: str, text: str) -> Markup:
    # Set apart, a second line cannot pass for another speaker or for the bot.
    template = "{}\n<blockquote>{}</blockquote>" if "\n" in text else "{} {}"
    # Outside `code`, one tap on somebody's "/leave" would send it.
    inert = Markup(_COMMAND.sub(r"<code>\g<0></code>", str(escape(text))))
    return Markup(template).format(bold(names.shown(speaker) + ":"), inert)


def audience(voice: Voice, person: int, channel: Channel, names_group: bool) -> str:
    table, key = voice.table, f"audience.{channel}"
    seat = table.seat_of(person)
    if channel == "link" and seat is not None and (link := engine.link(table.game, seat)):
        key += f".{link.id}"
    if channel == "hall":
        key += f".{table.setup.mode}"
    return voice.plain(key) + (f" · {table.place.label}" if names_group else "")


def audience_button(
    voice: Voice, person: int, channel: Channel, draft: int, names_group: bool
) -> Button:
    data = buttons.pack("send", voice.table.id, draft, channel)
    return Button(audience(voice, person, channel, names_group), data)


def whose_ears(voice: Voice, text: str) -> Markup:
    return voice.text("talk.whose_ears", text=shorten(text, LONGEST_EXCERPT))


def _marked(voice: Voice, line: Line, said: Markup) -> Markup:
    table = voice.table
    if line.channel == "link" and (link := engine.link(table.game, line.seat)):
        return voice.text(f"relay.link.{link.id}", line=said)
    if line.channel == "town" and not table.setup.masked:
        return said
    if line.channel != "hall":
        return voice.text(f"relay.{line.channel}", line=said)
    if table.is_alive(line.seat):
        return voice.text("relay.hall.living", line=said)
    # The link is how a reply to this message is known to answer the dead (C37).
    url = voice.link(HALL_LINK, table.id)
    return voice.text(f"relay.hall.{table.setup.mode}", line=said, url=url)
