"""The panels of the host's measures: a seat on offer, and a motion before the players."""

from bot.messages import Content, Keyboard, Panel, Priority
from bot.table import motions
from bot.table.notices import ShowMotion
from bot.table.phrases import Fact, Length, Phrase, who
from bot.views import addressing
from bot.views.renderer import Renderer, lines
from engine import Seat


def offer(renderer: Renderer, seat: Seat) -> Panel:
    table = renderer.table
    chair = table.chairs[seat]
    keyboard: Keyboard = ()
    if chair.offered_until is None:
        text = renderer.text("seat.offer_closed")
    else:
        key = "seat.vacated" if chair.is_vacant else "seat.offered"
        text = renderer.text(key, player=who(seat), number=chair.offered_until)
        keyboard = (
            (renderer.button("button.take_seat", "seat", seat, style="success"),),
            (renderer.button("button.give_to_computer", "computer", seat),),
        )
    return addressing.panel(
        table,
        None,
        f"offer:{seat}",
        text,
        keyboard,
        Priority.PROMPT,
        to_foot=bool(keyboard),
        closing=not keyboard,
    )


def motion(renderer: Renderer, notice: ShowMotion) -> Panel:
    motion, table = notice.motion, renderer.table
    about: dict[str, Fact] = {} if motion.seat is None else {"player": who(motion.seat)}
    key = f"motion.{motion.measure}"
    if motion.seconds:
        key, about = f"{key}.by", {"length": Length(motion.seconds)}
    proposal = renderer.text("motion.proposal", measure=Phrase(key, **about))
    if notice.result:
        state = renderer.text(f"motion.{notice.result}", number=len(motion.backers))
    else:
        voters = "players" if motions.dead_vote_too(table, motion.measure) else "living"
        state = lines(
            renderer.text(f"motion.needs.{voters}", number=motions.needed(table, motion.measure)),
            renderer.text("motion.open", number=len(motion.backers)),
        )
    agree = renderer.button("button.agree", "agree", motion.number)
    return addressing.panel(
        renderer.table,
        None,
        f"motion:{motion.number}",
        lines(proposal, state),
        () if notice.result else ((agree,),),
        Priority.PROMPT,
        closing=notice.result is not None,
    )


def confirm_stop(renderer: Renderer, is_proposal: bool) -> Content:
    row = (
        renderer.button("button.stop", "stop", style="danger"),
        renderer.button("button.keep_playing", "keep"),
    )
    note = renderer.text("host.stop_needs_majority") if is_proposal else None
    return Content(lines(renderer.text("host.confirm_stop"), note), (row,))
