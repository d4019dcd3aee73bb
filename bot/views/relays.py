"""Lines that the bot passes on, and the question of who should get one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from markupsafe import Markup

import engine
from bot.messages import Button, Post, Writer
from bot.table import topics
from bot.table.discussion import Remark
from bot.table.names import shorten
from bot.table.notices import Channel, ChatLine
from bot.table.phrases import Phrase
from bot.table.state import Person, Table
from bot.views import addressing, buttons, names, remarks
from bot.views.renderer import Renderer, bold

HALL_LINK, QUESTION_LINK = "room", "question"
LONGEST_EXCERPT = 80


def posts(renderer: Renderer, line: ChatLine) -> Iterator[Post]:
    """One post for each reader, or one for the group."""
    table = renderer.table
    chair, writer = table.chairs[line.seat], None
    if person := chair.person:
        writer = Writer(person.id, str(renderer.to(person).text("sending.slow_down")))
    # Under masks a computer's line must arrive as a person's does, so none of them adds a message.
    setup = table.setup
    appends = line.channel == "town" and setup.masked and setup.is_live and table.has_computers
    readers: tuple[Person | None, ...] = line.readers
    if line.channel in ("town", "last_words"):
        readers = (None,)
    elif line.channel == "hall" and topics.HALL in table.topics:
        readers = (None, *readers)
    for reader in readers:
        own = renderer.to(reader)
        said = quoted(chair.label, _words(own, line.text))
        if line.channel == "referee":
            # A message of its own, whose link says whom a reply answers.
            url = own.link(QUESTION_LINK, table.id, line.seat)
            yield addressing.post(table, reader, own.text("relay.referee", line=said, url=url))
            continue
        post = addressing.relayed(table, reader, _marked(own, line, said))
        if line.channel == "hall" and not reader:
            post = replace(post, to=topics.address(table, topics.HALL))
        yield replace(post, writer=writer, appends=appends)


def reply_link(renderer: Renderer, seat: engine.Seat) -> Markup:
    """A referee's reply to a message that has this link goes to that seat."""
    url = renderer.link(QUESTION_LINK, renderer.table.id, seat)
    return Markup('<a href="{}">{}</a>').format(url, renderer.text("button.referee.write"))


def _words(renderer: Renderer, text: str | Phrase | Remark) -> str:
    if isinstance(text, Remark):
        return remarks.words(renderer, text)
    return renderer.say(text) if isinstance(text, Phrase) else text


def quoted(speaker: str, text: str) -> Markup:
    # Set apart, a second line cannot pass for another speaker or for the bot.
    template = "{}\n<blockquote>{}</blockquote>" if "\n" in text else "{} {}"
    # The bot's own sentences have their commands in `code` already, which cannot be nested.
    inert = text if isinstance(text, Markup) else names.with_inert_commands(text)
    return Markup(template).format(bold(names.shown(speaker) + ":"), inert)


def audience(renderer: Renderer, person: int, channel: Channel, his_games: Sequence[Table]) -> str:
    """The name of a line's audience, with the group's if he is in several games."""
    table, key = renderer.table, f"audience.{channel}"
    seat = table.seat_of(person)
    if channel == "link" and seat is not None and (link := engine.link(table.game, seat)):
        key += f".{link.id}"
    if channel == "hall":
        key += f".{table.setup.mode}"
    group = table.place.label_among(game.place for game in his_games)
    return renderer.plain(key) + (f" · {group}" if len(his_games) > 1 else "")


def audience_button(
    renderer: Renderer, person: int, channel: Channel, draft: int, his_games: Sequence[Table]
) -> Button:
    data = buttons.pack("send", renderer.table.id, draft, channel)
    return Button(audience(renderer, person, channel, his_games), data)


def ask_audience(renderer: Renderer, text: str) -> Markup:
    return renderer.text("talk.whose_ears", text=shorten(text, LONGEST_EXCERPT))


def _marked(renderer: Renderer, line: ChatLine, said: Markup) -> Markup:
    table = renderer.table
    if line.channel == "link" and (link := engine.link(table.game, line.seat)):
        return renderer.text(f"relay.link.{link.id}", line=said)
    if line.channel == "town" and not table.setup.masked:
        return said
    if line.channel != "hall":
        return renderer.text(f"relay.{line.channel}", line=said)
    if table.is_alive(line.seat):
        return renderer.text("relay.hall.living", line=said)
    # The link is how a reply to this message is known to answer the dead (C37).
    url = renderer.link(HALL_LINK, table.id)
    return renderer.text(f"relay.hall.{table.setup.mode}", line=said, url=url)
