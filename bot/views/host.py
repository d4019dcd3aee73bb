"""The panels of the host's measures: a seat on offer, and a motion before the living."""

from bot.messages import Button, Content, Keyboard, Panel, Priority
from bot.table.notices import ShowMotion
from bot.table.phrases import Phrase, who
from bot.views import buttons, envelopes, names
from bot.views.voice import Voice, lines
from engine import Seat


def offer(voice: Voice, seat: Seat) -> Panel:
    table = voice.table
    chair = table.chairs[seat]
    keyboard: Keyboard = ()
    if chair.offered_until is None:
        text = voice.text("seat.offer_closed")
    else:
        key = "seat.vacated" if chair.is_vacant else "seat.offered"
        text = voice.text(key, player=who(seat), number=chair.offered_until)
        keyboard = (
            (voice.button("button.take_seat", "seat", seat, style="success"),),
            (voice.button("button.give_to_computer", "computer", seat),),
        )
    return envelopes.panel(
        table,
        None,
        f"offer:{seat}",
        text,
        keyboard,
        Priority.PROMPT,
        to_foot=bool(keyboard),
        closing=not keyboard,
    )


def motion(voice: Voice, notice: ShowMotion) -> Panel:
    motion = notice.motion
    about = {} if motion.seat is None else {"player": who(motion.seat)}
    proposal = voice.text("motion.proposal", measure=Phrase(f"motion.{motion.measure}", **about))
    state = voice.text(f"motion.{notice.result or 'open'}", number=len(motion.backers))
    agree = voice.button("button.agree", "agree", motion.number)
    return envelopes.panel(
        voice.table,
        None,
        f"motion:{motion.number}",
        lines(proposal, state),
        () if notice.result else ((agree,),),
        Priority.PROMPT,
        closing=notice.result is not None,
    )


def whom(voice: Voice, action: str) -> Content:
    table = voice.table
    keys = (
        Button(
            names.on_button(table.chairs[seat].label, seat), buttons.pack(action, table.id, seat)
        )
        for seat in table.game.living
    )
    return Content(voice.text(f"host.whom.{action}"), buttons.seat_rows(keys))


def confirm_stop(voice: Voice) -> Content:
    row = (
        voice.button("button.stop", "stop", style="danger"),
        voice.button("button.keep_playing", "keep"),
    )
    return Content(voice.text("host.confirm_stop"), (row,))
