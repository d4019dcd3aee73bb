"""`/votes`: every public vote so far, by day or by player.

It reads only events that were addressed to the town. A button's data is `votes:GAME:d2:PAGE` for a
day, and `votes:GAME:s3:PAGE` for a seat.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from bot.messages import Button, Content, Keyboard
from bot.splitting import size_of
from bot.table.phrases import who
from bot.views import buttons, labels, names
from bot.views.narrator import Narrator
from bot.views.renderer import Renderer, bold, lines, paragraphs
from engine import MOVED, TOWN, Event, Phase, Seat
from engine.statements import is_statement

ACTION = "votes"
DAY, SEAT, PLAYERS = "d", "s", "p"

_DAYS_EACH_WAY = 12


@dataclass(frozen=True)
class _Line:
    day: int
    # The voter and whom he named. An outcome has neither.
    seats: tuple[Seat, ...]
    text: Markup


def by_day(renderer: Renderer, history: Sequence[Event], day: int | None, page: int) -> Content:
    """None is the latest day with a vote."""
    found = list(_lines(renderer, history))
    if not (days := sorted({line.day for line in found if line.seats})):
        return Content(renderer.text("votes.none_yet"))
    day = days[-1] if day is None else day
    near = (number for number in days if abs(number - min(day, days[-1])) <= _DAYS_EACH_WAY)
    keys = (_key(renderer, f"·{n}·" if n == day else str(n), f"{DAY}{n}") for n in near)
    keyboard = (*buttons.rows(keys, 6), (renderer.button("button.votes.players", ACTION, PLAYERS),))
    heading = renderer.text("votes.day", number=day)
    body = [line.text for line in found if line.day == day]
    if day not in days:
        is_seat_too = 0 < day <= len(renderer.table.chairs)
        hint = renderer.text("votes.seat_hint", number=day) if is_seat_too else None
        body = [lines(renderer.text("votes.none_that_day"), hint)]
    return _paged(renderer, heading, body, f"{DAY}{day}", page, keyboard)


def players(renderer: Renderer, among: Sequence[Seat] = (), why: str | None = None) -> Content:
    """A button for each of those seats, or for all. `why` is the key of the reason for asking."""
    chairs = renderer.table.chairs
    keys = (
        _key(renderer, names.on_button(chairs[seat].label, seat), f"{SEAT}{seat}")
        for seat in among or range(len(chairs))
    )
    back = (renderer.button("button.votes.days", ACTION),)
    text = lines(renderer.text(why) if why else None, renderer.text("votes.whose"))
    return Content(text, (*buttons.seat_rows(keys), back))


def by_player(renderer: Renderer, history: Sequence[Event], seat: Seat, page: int) -> Content:
    """His own votes, and those that named him."""
    his = (line for line in _lines(renderer, history) if seat in line.seats)
    body: list[Markup] = []
    for day, run in groupby(his, lambda line: line.day):
        body.append(bold(renderer.narrator.phase(Phase("day", day))))
        body += (bold(line.text) if line.seats[0] == seat else line.text for line in run)
    keyboard = (
        (
            renderer.button("button.votes.players", ACTION, PLAYERS),
            renderer.button("button.votes.days", ACTION),
        ),
    )
    heading = renderer.text("votes.player", player=who(seat))
    listed = body or [renderer.text("votes.none_yet")]
    return _paged(renderer, heading, listed, f"{SEAT}{seat}", page, keyboard)


def _lines(renderer: Renderer, history: Sequence[Event]) -> Iterator[_Line]:
    mode = renderer.narrator.mode
    verbs = {power.words[0] for power in mode.powers.values() if power.kind == "vote"}
    standing: dict[tuple[object, ...], Markup] = {}
    shown = labels.with_labels(renderer.table, history)
    for worn, run in groupby(shown, lambda each: each.before):
        narrator = Narrator(renderer.language, mode.id, [names.shown(label) for label in worn])
        for event, *_ in run:
            if event.audience != TOWN or event.phase.kind != "day":
                continue
            if event.kind == MOVED and event.move[0] in verbs:
                (seat,) = event.seats["player"]
                move = narrator.move(mode.filler.id, event.move)
                ballot = (event.phase, event.terms.get("step"), seat)
                before, standing[ballot] = standing.get(ballot), move
                if before != move:
                    key = "votes.changed" if before else "votes.cast"
                    text = renderer.text(
                        key, player=narrator.names([seat]), move=move, old=before or ""
                    )
                    named = (word for word in event.move if isinstance(word, int))
                    yield _Line(event.phase.number, (seat, *named), text)
            elif event.kind != MOVED and not is_statement(event):
                yield _Line(
                    event.phase.number, (), Markup("<i>{}</i>").format(narrator.event(event))
                )


def _paged(
    renderer: Renderer,
    heading: Markup,
    body: Iterable[Markup],
    subject: str,
    number: int,
    keyboard: Keyboard,
) -> Content:
    """One page of a long list, with its arrows: an edited message cannot be split."""
    pages = [Markup()]
    for line in body:
        if pages[-1] and not size_of(paragraphs(heading, lines(pages[-1], line))).fits():
            pages.append(Markup())
        pages[-1] = lines(pages[-1], line)
    number = min(number, len(pages) - 1)
    turns = (
        _key(renderer, arrow, subject, to)
        for arrow, to in (("‹", number - 1), ("›", number + 1))
        if to in range(len(pages))
    )
    return Content(paragraphs(heading, pages[number]), (tuple(turns), *keyboard))


def _key(renderer: Renderer, label: str, *args: object) -> Button:
    return Button(label, buttons.pack(ACTION, renderer.table.id, *args))
