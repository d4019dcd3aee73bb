"""Where a game stands, for the town and for one seat."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from markupsafe import Markup

import engine
from bot.table import council
from bot.table.phrases import Move, Who
from bot.views import deal, lobby, relays, reports, stages
from bot.views.voice import Voice, bold, folded, lines, paragraphs
from engine import Event, Seat


def public(voice: Voice) -> Markup:
    table = voice.table
    if not table.is_running:
        count = voice.text("status.lobby", count=table.head_count)
        return lines(lobby.title(voice), count, stages.time_left(voice))
    town = engine.town_view(table.game)

    def role_if_shown(seat: Seat, form: str) -> str:
        role = town.shown.get(seat)
        return Markup(form).format(voice.narrator.role(role)) if role else ""

    out = (seat for seat in range(town.players) if seat not in town.living)
    gone = [voice.name(seat) + role_if_shown(seat, " — {}") for seat in out]
    living = [voice.numbered(seat) + role_if_shown(seat, " ({})") for seat in town.living]
    return paragraphs(
        lines(stages.heading(voice, town.phase), stages.time_left(voice)),
        lines(
            voice.text("status.living", number=len(living), names=voice.listed(living)),
            voice.text("ballot.silenced", players=Who(tuple(town.silenced)))
            if town.silenced and town.phase.kind == "day"
            else None,
        ),
        lines(voice.text("status.gone"), *gone) if gone else None,
    )


def private(voice: Voice, seat: Seat, history: Sequence[Event]) -> Markup:
    """His card, what he has left and all that he has been told, then what everybody knows."""
    view = engine.seat_view(voice.table.game, seat)
    standing = [voice.text("menu.yours", move=Move(view.role, words)) for words in view.moves]
    told = lines(*_told(voice, seat, history))
    return paragraphs(
        deal.card(voice, seat),
        lines(*map(voice.narrator.event, view.supplies), *standing, deal.hints(voice, seat))
        if view.alive
        else voice.text("status.you_are_out"),
        lines(voice.text("status.told"), folded(told)) if told else None,
        public(voice),
    )


def link_so_far(voice: Voice, said: Sequence[tuple[str, str]]) -> Markup:
    return lines(voice.text("status.link_so_far"), *(relays.quoted(*line) for line in said))


def _told(voice: Voice, seat: Seat, history: Sequence[Event]) -> Iterator[Markup]:
    secrets = (event for event in history if reports.is_secret_of(event, seat))
    for phase, events in groupby(secrets, key=lambda event: event.phase):
        yield bold(voice.narrator.phase(phase))
        yield from map(voice.narrator.event, events)
    for question in voice.table.questions:
        if seat in question.readers and question.answer is not None:
            yield voice.say(council.reply(question))
