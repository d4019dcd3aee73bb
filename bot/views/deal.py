"""The start of a game: one message for the group, and a role card for each player."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from markupsafe import Markup

import engine
from bot.messages import Outgoing, Post
from bot.statistics.ratings.results import lone_sides
from bot.table import moderation
from bot.table.phrases import Length, Name, Phrase
from bot.table.state import Person
from bot.views import addressing, atmosphere, line_up, lobby, names, stages, themes
from bot.views.referee import pages
from bot.views.renderer import GLUE, Renderer, folded, lines, paragraphs
from engine import Event, Seat, seed_hash
from locales import plain

# A longer card is folded under its summary, so that the deal is read in seconds.
LONGEST_OPEN_CARD_WORDS = 34


def messages(renderer: Renderer, events: Sequence[Event]) -> Iterator[Outgoing]:
    table = renderer.table
    if table.own.title or table.own.prologue:
        title = themes.title(table.own) if table.own.title else None
        opening = addressing.post(table, None, paragraphs(title, themes.prologue(table.own)))
        yield replace(opening, joins_next=not table.own.prologue)
    yield addressing.post(
        table, None, _start(renderer), stages.keyboard(renderer), holds_clock=True
    )
    for seat, person in table.sitters():
        own = renderer.to(person)
        told = lines(*(own.narrator.event(event) for event in events if event.reaches(seat)))
        text = _first_card(own, seat, told)
        yield addressing.post(table, person, text, (own.to_group(),), holds_clock=True)
    yield from (referee_sheet(renderer, referee) for referee in table.referees)


def card(renderer: Renderer, seat: Seat) -> Markup:
    """A player's role, his seat, and all of his powers, limits and goal."""
    view = engine.seat_view(renderer.table.game, seat)
    return paragraphs(
        lines(_role_line(renderer, view.role), _seat_line(renderer, seat)),
        renderer.narrator.role_card(view.role, view.town.line_up),
    )


def new_card(renderer: Renderer, seat: Seat) -> Markup:
    """For a player whose role has changed: its powers, how he now wins, and his chat."""
    return paragraphs(card(renderer, seat), hints(renderer, seat))


def spent_card(renderer: Renderer, seat: Seat) -> Markup:
    """For a player who is out: no powers, and a goal only if he can still reach it."""
    narrator, role = renderer.narrator, renderer.table.game.players[seat].role
    is_alone = narrator.mode.roles[role].wins_with in lone_sides(narrator.mode.id)
    view = engine.seat_view(renderer.table.game, seat)
    return paragraphs(
        lines(_role_line(renderer, view.role), _seat_line(renderer, seat)),
        None if is_alone else narrator.role_goal(view.role, view.town.line_up),
    )


def _first_card(renderer: Renderer, seat: Seat, told: Markup) -> Markup:
    """What he needs for his first move, with the rest of the card folded under it."""
    narrator, view = renderer.narrator, engine.seat_view(renderer.table.game, seat)
    powers = narrator.role_powers(view.role, view.town.line_up)
    is_short = len(plain(powers).split()) <= LONGEST_OPEN_CARD_WORDS
    summary = narrator.role_summary(view.role, view.town.line_up)
    seat_line = _seat_line(renderer, seat)
    is_masked = renderer.table.setup.masked
    partners = [
        narrator.text(f"role.{role}.emoji") + GLUE + renderer.name(other)
        for other, role in view.known.items()
    ]
    rest = paragraphs(
        hints(renderer, seat),
        told,
        summary if is_short else powers,
        narrator.role_goal(view.role, view.town.line_up),
        None if is_masked else seat_line,
    )
    return paragraphs(
        lines(_role_line(renderer, view.role), seat_line if is_masked else None),
        powers if is_short else summary,
        renderer.text("card.partners", players=renderer.listed(partners)) if partners else None,
        folded(rest),
    )


def _role_line(renderer: Renderer, role: str) -> Markup:
    narrator = renderer.narrator
    side = narrator.mode.roles[role].wins_with
    line = renderer.text("card.role", role=narrator.role(role))
    return line if side in lone_sides(narrator.mode.id) else line + " · " + narrator.side(side)


def _seat_line(renderer: Renderer, seat: Seat) -> Markup:
    table = renderer.table
    return renderer.text(
        "card.mask" if table.setup.masked else "card.seat",
        number=seat + 1,
        name=renderer.name(seat),
        group=Name(table.place.title),
    )


def hints(renderer: Renderer, seat: Seat) -> Markup:
    table = renderer.table
    link = engine.link(table.game, seat)
    partners = [table.chairs[other] for other in link.members if other != seat] if link else []
    if table.setup.masked:
        return renderer.text("card.masked_link" if partners else "card.masked_talk")
    if not (link and partners):
        return Markup()
    company = "computers" if all(chair.computer for chair in partners) else "link"
    return renderer.text(f"card.{company}.{link.id}")


def referee_sheet(renderer: Renderer, referee: Person) -> Post:
    """Who is who, with the way to his desk."""
    own = renderer.to(referee)
    text = paragraphs(own.text("referee.sheet"), pages.cast(own), own.text("referee.hint"))
    keyboard = ((own.button("button.referee.desk", "desk"),),)
    return addressing.post(renderer.table, referee, text, keyboard)


def _computers_listen(renderer: Renderer) -> Markup | None:
    table = renderer.table
    hint = "say.hint" if moderation.hears_talk(table) else "say.hint_unseen"
    return renderer.text(hint) if table.has_computers else None


def _start(renderer: Renderer) -> Markup:
    """What to do now, with the players, the roles and the house rules folded under it."""
    table, game = renderer.table, renderer.table.game
    mode = table.setup.mode
    details = paragraphs(
        _refereeing(renderer),
        lines(*map(renderer.say, moderation.shortcomings(table))),
        atmosphere.opening(renderer),
        renderer.listed(map(renderer.numbered, game.living)),
        lines(
            renderer.text("deal.roles"),
            line_up.by_side(renderer.narrator, mode, engine.town_view(game).line_up),
        ),
        lines(
            renderer.text("deal.surprises"),
            renderer.text(f"mode.{mode}.surprises"),
            *(
                renderer.narrator.optional(f"role.{role}.surprise")
                for role in dict.fromkeys(engine.town_view(game).line_up)
            ),
            *_house_rules(renderer),
        ),
        renderer.text("deal.hash", hash=seed_hash(table.seed)),
    )
    return paragraphs(
        lines(
            renderer.text("deal.players", count=len(table.chairs)),
            renderer.text("casting.public") if game.hand_picked else None,
            lobby.topic_lines(renderer),
        ),
        lines(
            stages.heading(renderer, game.phase),
            renderer.text("deal.read_card"),
            stages.time_left(renderer) if table.is_night else stages.call_to_act(renderer),
        ),
        _computers_listen(renderer),
        folded(details),
    )


def _refereeing(renderer: Renderer) -> Markup | None:
    """Who referees, and what that lets them see and do."""
    table = renderer.table
    if not table.referees:
        return None
    people = renderer.listed(names.shown(referee.name) for referee in table.referees)
    return lines(
        renderer.text("deal.referees", names=people, powers=Phrase("referee.powers")),
        renderer.text("deal.hold", length=Length(table.setup.hold)) if table.setup.hold else None,
    )


def _house_rules(renderer: Renderer) -> Iterator[Markup]:
    table, options = renderer.table, renderer.table.game.options
    if options.absence != "off":
        strictness = f"strict.{table.setup.mode}" if options.absence == "strict" else "lenient"
        yield renderer.text(f"deal.absence.{strictness}")
    if options.must_speak:
        yield renderer.text(f"deal.must_speak.{table.setup.mode}")
    if moderation.wants_quiet(table) and table.rights.deletes:
        quiet = table.setup.quiet
        kept = {"masked": table.setup.masked, "night": quiet.night, "outsiders": quiet.outsiders}
        yield from (renderer.text(f"deal.quiet.{whom}") for whom, is_on in kept.items() if is_on)
