"""Events as messages: the town's go to the group, a seat's to its player, all to the referee."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from markupsafe import Markup

import engine
from bot.messages import Keyboard, Outgoing
from bot.table import chats
from bot.table.notices import Happened
from bot.table.phrases import MoveDescription, Who, who
from bot.table.state import Stage
from bot.table.topics import BALLOT
from bot.views import addressing, atmosphere, deal, line_up, passages, stages, topics
from bot.views.renderer import Renderer, lines, paragraphs
from engine import REFEREE, SPEAK, TOWN, Event, Phase, Seat


def messages(renderer: Renderer, news: Happened) -> Iterator[Outgoing]:
    table = renderer.table
    text = for_town(renderer, news)
    if news.closed:
        keyboard = stages.keyboard(renderer) if table.is_running else ()
        if news.closed.kind == "day" and BALLOT in table.topics:
            heading = renderer.text("report.verdict", number=news.closed.number)
            yield topics.result(renderer, lines(heading, facts(renderer, news)))
        yield from passages.story(table, None, news.story)
        yield addressing.post(table, None, text, keyboard, holds_clock=True)
    elif text:
        yield addressing.post(table, None, text)
    if sentences := _sentences(renderer, news):
        yield from _private(renderer, news, sentences)
    for referee in table.referees:
        if text := for_referee(renderer.to(referee), news.events):
            yield (addressing.post if news.closed else addressing.relayed)(table, referee, text)


def for_town(renderer: Renderer, news: Happened) -> Markup:
    """A phase's report without the referees' story, or the public news in mid-phase."""
    public = facts(renderer, news)
    return _report(renderer, news, news.closed, public) if news.closed else public


def facts(renderer: Renderer, news: Happened) -> Markup:
    """The public sentences alone."""
    return lines(*_public(renderer, _sentences(renderer, news)))


def _sentences(renderer: Renderer, news: Happened) -> list[Event]:
    # A game that has ended has no coming day for anybody to be silenced on.
    untold = (engine.MOVED,) if renderer.table.is_running else (engine.MOVED, engine.SILENCED)
    return [event for event in news.events if event.kind not in untold]


def is_secret_of(event: Event, seat: Seat) -> bool:
    return event.kind != engine.MOVED and isinstance(event.audience, tuple) and event.reaches(seat)


def secret(renderer: Renderer, event: Event, seat: Seat) -> Markup | None:
    """What he is told. Once he can make no move, nothing that is about moves to come."""
    table, narrator = renderer.table, renderer.narrator
    if table.stage == Stage.HELD and renderer.language.has(f"event.{event.kind}.held"):
        return narrator.event(replace(event, kind=f"{event.kind}.held"))
    if event.kind not in narrator.mode.forecasts or (table.is_running and table.is_alive(seat)):
        return narrator.event(event)
    is_also_news = renderer.language.has(f"event.{event.kind}.past")
    return narrator.event(replace(event, kind=f"{event.kind}.past")) if is_also_news else None


def _public(renderer: Renderer, events: Sequence[Event]) -> Iterator[Markup]:
    """The town's news, and where the rules keep no weight secret, the count behind a verdict."""
    narrator = renderer.narrator
    scores = [event for event in events if event.kind == "score"]
    for event in events:
        if event.audience == TOWN or (
            narrator.mode.shows_count and event.kind in ("tie", "penalty_votes")
        ):
            yield narrator.event(event)
        elif narrator.mode.shows_count and scores and event is scores[0]:
            counted = (
                Markup("{} · {}").format(
                    renderer.name(*each.seats["player"]), each.numbers["count"]
                )
                for each in scores
            )
            yield renderer.text("report.count", scores=renderer.listed(counted))


def _report(renderer: Renderer, news: Happened, closed: Phase, facts: Markup) -> Markup:
    """A morning report opens its day; a verdict is followed by its night."""
    table = renderer.table
    tale = None if news.story else atmosphere.after(renderer, closed, len(news.departed))
    next_heading = stages.heading(renderer, table.game.phase) if table.is_running else None
    call = stages.call_to_act(renderer) if table.is_running else None
    if closed.kind == "night":
        heading = next_heading or renderer.text("report.last_dawn")
        count = line_up.living(renderer)
        return paragraphs(tale, lines(heading, facts), lines(count, call) if call else None)
    heading = renderer.text("report.verdict", number=closed.number)
    weighted = renderer.narrator.optional("ballot.note")
    return paragraphs(tale, lines(heading, facts, weighted), lines(next_heading, call))


def _private(renderer: Renderer, news: Happened, events: Sequence[Event]) -> Iterator[Outgoing]:
    table = renderer.table
    for seat, person in table.sitters():
        own = renderer.to(person)
        told = lines(*(secret(own, e, seat) for e in events if is_secret_of(e, seat)))
        sees_off = seat in news.departed and table.is_running
        if told and news.closed:
            told = lines(stages.heading(own, news.closed), told)
        if sees_off:
            text, keyboard = _farewell(own, seat)
            yield addressing.post(table, person, paragraphs(told, text), keyboard)
        elif seat in news.recast and table.is_running:
            text = paragraphs(told, deal.new_card(own, seat))
            yield addressing.post(table, person, text, (own.to_group(),))
        elif told:
            yield replace(addressing.post(table, person, told), joins_next=True)


def _farewell(renderer: Renderer, seat: Seat) -> tuple[Markup, Keyboard]:
    table = renderer.table
    departure = table.game.players[seat].departure
    assert departure
    has_last_words = table.chairs[seat].last_words_until > renderer.now
    text = lines(
        renderer.text(f"farewell.{departure.cause}"),
        renderer.text("farewell.last_words") if has_last_words else None,
        renderer.text("farewell.silence"),
        renderer.text("farewell.masked") if table.setup.masked and table.setup.is_live else None,
    )
    if not chats.may_enter_hall(table, seat) or table.chairs[seat].in_hall:
        return text, ()
    return text, ((renderer.button(f"hall.{table.setup.mode}.enter", "hall", 1),),)


def for_referee(renderer: Renderer, events: Sequence[Event]) -> Markup:
    """The moves and outcomes that the town does not hear."""
    return lines(*(_referee_line(renderer, event) for event in events if event.audience != TOWN))


def _referee_line(renderer: Renderer, event: Event) -> Markup | None:
    game = renderer.table.game
    if event.kind == engine.MOVED:
        (seat,) = event.seats["player"]
        if event.audience == REFEREE or event.move == SPEAK.words:
            return None
        move = MoveDescription(game.players[seat].role, event.move)
        return renderer.text("referee.move", player=who(seat), move=move)
    if not isinstance(event.audience, tuple):
        sentence = renderer.narrator.event(event)
        return renderer.text("referee.outcome", text=sentence, rule=event.rule)
    told = next(filter(None, (secret(renderer, event, seat) for seat in event.audience)), None)
    return renderer.text("referee.told", players=Who(event.audience), text=told) if told else None
