"""The order of chats, on the scheduler alone."""

from types import SimpleNamespace

from bot.delivery.calls import Tier, Turn, Urgency
from bot.delivery.chat_scheduler import ChatScheduler


def turn(game, urgency):
    return Turn(0, SimpleNamespace(message=SimpleNamespace(game=game), urgency=urgency, since=0))


def test_a_call_keeps_its_place_while_its_chat_is_tidied():
    scheduler = ChatScheduler(per_second=1)
    first = {Tier.AWAITED: turn("a", Urgency.PROMPT)}
    scheduler.book(1, {**first, Tier.FREE: turn("a", Urgency.COSMETIC)}, now=0)
    scheduler.book(2, {Tier.AWAITED: turn("b", Urgency.PROMPT)}, now=0)
    scheduler.book(3, {Tier.AWAITED: turn("c", Urgency.MENU_PAGE)}, now=0)
    assert scheduler.take(0, room=lambda tier: 0, most=10) == {1: Tier.FREE}
    scheduler.book(1, first, now=0.1)
    assert list(scheduler.take(0.1, room=lambda tier: 2, most=10)) == [2, 1]
