"""The start of a game: one message for the group, and a role card for each player."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

import engine
from bot.messages import Outgoing
from bot.table import moderation
from bot.table.phrases import Name
from bot.views import addressing, atmosphere, line_up, stages
from bot.views.renderer import Renderer, folded, lines, paragraphs
from engine import Event, Seat
from engine.verification import seed_hash


def messages(renderer: Renderer, events: Sequence[Event]) -> Iterator[Outgoing]:
    table = renderer.table
    yield addressing.post(
        table, None, _start(renderer), stages.keyboard(renderer), holds_clock=True
    )
    for seat, person in table.sitters():
        own = renderer.to(person)
        told = lines(*(own.narrator.event(event) for event in events if event.reaches(seat)))
        text = paragraphs(card(own, seat), told, hints(own, seat))
        yield addressing.post(table, person, text, (own.to_group(),), holds_clock=True)
    if table.referee:
        yield addressing.post(table, table.referee, referee_sheet(renderer.to(table.referee)))


def card(renderer: Renderer, seat: Seat) -> Markup:
    table = renderer.table
    view = engine.seat_view(table.game, seat)
    role = view.role
    return paragraphs(
        lines(
            renderer.text("card.role", role=renderer.narrator.role(role)),
            renderer.text(
                "card.mask" if table.setup.masked else "card.seat",
                number=seat + 1,
                name=renderer.name(seat),
                group=Name(table.place.title),
            ),
        ),
        renderer.narrator.role_card(role, view.town.line_up),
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


def referee_sheet(renderer: Renderer) -> Markup:
    players = renderer.table.game.players
    return paragraphs(
        renderer.text("referee.sheet"),
        lines(
            *(
                renderer.numbered(seat) + " — " + renderer.narrator.role(player.role)
                for seat, player in enumerate(players)
            )
        ),
        renderer.text("referee.hint"),
    )


def _start(renderer: Renderer) -> Markup:
    table, game = renderer.table, renderer.table.game
    mode = table.setup.mode
    surprises = lines(renderer.text(f"mode.{mode}.surprises"), *_house_rules(renderer))
    return paragraphs(
        atmosphere.opening(renderer),
        lines(
            renderer.text("deal.players", count=len(table.chairs)),
            renderer.listed(map(renderer.numbered, game.living)),
        ),
        lines(
            renderer.text("deal.roles"),
            line_up.by_side(renderer.narrator, mode, engine.town_view(game).line_up),
        ),
        lines(renderer.text("deal.surprises"), folded(surprises)),
        renderer.text("deal.hash", hash=seed_hash(table.seed)),
        lines(*map(renderer.say, moderation.shortcomings(table))),
        lines(
            stages.heading(renderer, game.phase),
            renderer.text("deal.read_card"),
            stages.call_to_act(renderer),
        ),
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
