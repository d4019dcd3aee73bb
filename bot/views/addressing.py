"""Addressing a game's messages."""

from dataclasses import replace
from typing import TypedDict, Unpack

from bot.messages import Address, Content, Keyboard, Panel, Post, Priority
from bot.table.state import Person, Table
from bot.views import names


class PanelFlags(TypedDict, total=False):
    holds_clock: bool
    pinned: bool
    to_foot: bool
    awaited: bool
    doubted: bool
    closing: bool
    unhurried: bool
    answered: bool
    perishable: bool


def post(
    table: Table,
    reader: Person | None,
    html: str,
    keyboard: Keyboard = (),
    *,
    holds_clock: bool = False,
) -> Post:
    """A post to a person, or to the group if there is none.

    One that opens a stage shares its message with that stage's menu or ballot, if it has one.
    """
    return Post(
        to=address(table, reader),
        game=table.id,
        priority=Priority.PROMPT if reader else Priority.REPORT,
        content=content(reader, html, keyboard),
        holds_clock=holds_clock and table.timetable.hold is not None,
        joins_next=holds_clock,
    )


def relayed(table: Table, reader: Person | None, html: str) -> Post:
    return Post(
        to=address(table, reader),
        game=table.id,
        priority=Priority.CHAT,
        content=content(reader, html),
        relayed=True,
    )


def panel(
    table: Table,
    reader: Person | None,
    key: str,
    html: str,
    keyboard: Keyboard,
    priority: Priority,
    **flags: Unpack[PanelFlags],
) -> Panel:
    flags["holds_clock"] = flags.get("holds_clock", False) and table.timetable.hold is not None
    return Panel(
        to=address(table, reader),
        game=table.id,
        key=f"{table.id}:{key}",
        priority=priority,
        content=content(reader, html, keyboard),
        **flags,
    )


def headed(message: Post | Panel, label: str) -> Post | Panel:
    html = f"<u>{names.shown(label)}</u>\n{message.content.html}"
    return replace(message, content=replace(message.content, html=html))


def address(table: Table, reader: Person | None) -> Address:
    return Address(reader.id) if reader else table.place.address


def content(reader: Person | None, html: str, keyboard: Keyboard = ()) -> Content:
    """Whatever a game says in private is a secret, and cannot be forwarded."""
    return Content(html, keyboard, protected=reader is not None)
