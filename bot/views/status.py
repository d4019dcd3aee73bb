"""Where a game stands, for the town and for one seat."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from markupsafe import Markup

import engine
from bot.table import council
from bot.table.phrases import Phrase, Who
from bot.views import deal, line_up, lobby, menu, relays, reports, stages
from bot.views.renderer import Renderer, bold, folded, lines, paragraphs
from engine import Event, Seat


def public(renderer: Renderer) -> Markup:
    table = renderer.table
    if not table.is_running:
        count = renderer.text("status.lobby", count=table.head_count)
        return lines(lobby.title(renderer), count, stages.time_left(renderer))
    town = engine.town_view(table.game)

    def role_if_shown(seat: Seat, form: str) -> str:
        role = town.shown.get(seat)
        return Markup(form).format(renderer.narrator.role(role)) if role else ""

    out = (seat for seat in range(town.players) if seat not in town.living)
    gone = [renderer.name(seat) + role_if_shown(seat, " — {}") for seat in out]
    living = [renderer.numbered(seat) + role_if_shown(seat, " ({})") for seat in town.living]
    return paragraphs(
        lines(stages.heading(renderer, town.phase), stages.time_left(renderer)),
        lines(
            renderer.text("status.living", number=len(living), names=renderer.listed(living)),
            line_up.roles_alive(renderer),
            renderer.text("ballot.silenced", players=Who(tuple(town.silenced)))
            if town.silenced and town.phase.kind == "day"
            else None,
        ),
        lines(renderer.text("status.gone"), *gone) if gone else None,
    )


def private(renderer: Renderer, seat: Seat, history: Sequence[Event]) -> Markup:
    """His card, what he has left and all that he has been told, then what everybody knows."""
    view = engine.seat_view(renderer.table.game, seat)
    standing = menu.standing_moves(renderer, renderer.table.game, seat, view.moves)
    told = lines(*_told(renderer, seat, history))
    return paragraphs(
        deal.card(renderer, seat) if view.alive else deal.spent_card(renderer, seat),
        lines(*map(renderer.narrator.event, view.supplies), *standing, deal.hints(renderer, seat))
        if view.alive
        else renderer.text("status.you_are_out"),
        lines(renderer.text("status.told"), folded(told)) if told else None,
        public(renderer),
    )


def link_so_far(renderer: Renderer, said: Sequence[tuple[str, str]]) -> Markup:
    return lines(renderer.text("status.link_so_far"), *(relays.quoted(*line) for line in said))


def chat_log(renderer: Renderer, chat: Phrase, said: Sequence[tuple[str, str]]) -> Markup:
    log = lines(*(relays.quoted(*line) for line in said))
    return lines(bold(renderer.say(chat)), log or renderer.text("referee.chat_empty"))


def _told(renderer: Renderer, seat: Seat, history: Sequence[Event]) -> Iterator[Markup | None]:
    secrets = (event for event in history if reports.is_secret_of(event, seat))
    for phase, events in groupby(secrets, key=lambda event: event.phase):
        yield bold(renderer.narrator.phase(phase))
        yield from (reports.secret(renderer, event, seat) for event in events)
    for question in renderer.table.questions:
        if seat in question.readers and question.answer is not None:
            yield renderer.say(council.reply(question))
