"""Short ways to write outgoing messages."""

from bot.messages import Address, Button, Content, Panel, Post, Priority
from tests.kit import png

KEYBOARD = ((Button("Vote", data="move:1", style="danger"),),)


def to(chat, topic=None):
    return Address(chat.id, topic)


def post(chat, html, *, topic=None, keyboard=(), protected=False, **flags):
    return Post(to=to(chat, topic), content=Content(html, keyboard, protected), **flags)


def line(chat, html, *, game="g", **flags):
    return post(chat, html, relayed=True, priority=Priority.CHAT, game=game, **flags)


def panel(chat, html, *, key="ballot", topic=None, **flags):
    return Panel(to=to(chat, topic), key=key, content=Content(html, KEYBOARD), **flags)


def ballot(chat, html, **flags):
    return panel(chat, html, **{"game": "g", "pinned": True, "priority": Priority.COSMETIC} | flags)


def paint(sketch):
    return png(int(sketch), 10)
