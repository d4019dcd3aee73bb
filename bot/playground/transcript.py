"""Chats printed for a terminal."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from rich.console import Console
from rich.table import Table
from rich.text import Text

from bot.messages import Keyboard
from bot.playground.stand_in.chats import Chat, Message
from bot.playground.stand_in.markup import Text as Body
from bot.playground.stand_in.markup import utf16_length
from bot.playground.stand_in.people import Tap
from locales import Language

_ENTITY_STYLES = {
    "bold": "bold",
    "italic": "italic",
    "underline": "underline",
    "strikethrough": "strike",
    "bot_command": "cyan",
    "text_mention": "cyan",
    "date_time": "yellow",
    "expandable_blockquote": "dim",
}
_BUTTON_STYLES = {"danger": "red", "success": "green", "primary": "blue", None: "magenta"}


def print_chat(
    console: Console, chat: Chat, timeline: Sequence[Message | Tap], title: str, language: Language
) -> None:
    """Every message as it was left, and in a private chat its owner's taps with their answers."""
    lines = Table.grid(padding=(0, 2))
    lines.add_column(style="dim", justify="right")
    lines.add_column(overflow="fold")
    for entry in timeline:
        if isinstance(entry, Tap):
            text = _tap(entry, language) if entry.message.chat is chat and chat.id > 0 else None
        else:
            text = _message(entry) if entry.chat is chat and not entry.service else None
        if text:
            minutes, seconds = divmod(int(entry.at - timeline[0].at), 60)
            lines.add_row(f"{minutes}:{seconds:02}", text + "\n")
    console.rule(Text(title, "bold"))
    for line in console.render_lines(lines, pad=False):
        row = Text.assemble(*((segment.text, segment.style or "") for segment in line))
        row.rstrip()
        console.print(row, soft_wrap=True)


def _message(message: Message) -> Text | None:
    if message.deleted:
        return None
    if not message.from_bot:
        return Text.assemble((f"{message.sender.name}: ", "bold green"), message.text)
    parts = [_styled(message.body)] if message.text else []
    if upload := message.photo or message.document:
        parts.insert(0, Text(f"({upload.filename}, {len(upload.content) // 1000} kB)", "dim"))
    # A closed lobby or ballot has lost its buttons: show the last that it had.
    keyboards = [message.keyboard, *(keyboard for _, keyboard in reversed(message.earlier))]
    return Text("\n").join([*parts, *_rows(next(filter(None, keyboards), ()))])


def _tap(tap: Tap, language: Language) -> Text:
    line = language.plain("playground.demo.taps", name=tap.person.name, button=f"[{tap.label}]")
    answer = f" → {tap.answer.text}" if tap.answer and tap.answer.text else ""
    return Text.assemble((line, "green"), (answer, "italic"))


def _styled(body: Body) -> Text:
    text = Text(body.plain)
    units = accumulate(map(utf16_length, body.plain), initial=0)
    place = {unit: index for index, unit in enumerate(units)}
    for entity in body.entities:
        start, end = entity["offset"], entity["offset"] + entity["length"]
        text.stylize(_ENTITY_STYLES.get(entity["type"], ""), place[start], place[end])
    return text


def _rows(keyboard: Keyboard) -> Iterable[Text]:
    for row in keyboard:
        yield Text(" ").join(Text(f"[{key.text}]", _BUTTON_STYLES[key.style]) for key in row)
