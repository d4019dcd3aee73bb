"""What a computer player passes on to the people among his partners."""

from collections.abc import Sequence

import engine
from bot.table.context import CommandContext
from bot.table.notices import ChatLine
from bot.table.phrases import Phrase
from engine import Event


def pass_on_blocks(context: CommandContext, events: Sequence[Event]) -> None:
    """Tells a computer's human partners that it was stopped.

    Only he who was to make a move hears that it was stopped, even if it was another's order.
    """
    table = context.table
    for event in events:
        if event.kind != "stopped" or not isinstance(event.audience, tuple):
            continue
        for seat in event.audience:
            if table.chairs[seat].computer and (link := engine.link(table.game, seat)):
                untold = (
                    p for s, p in table.sitters() if s in link.members and not event.reaches(s)
                )
                context.show(ChatLine("link", seat, Phrase("partner.stopped"), tuple(untold)))
