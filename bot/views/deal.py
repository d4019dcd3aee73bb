"""The start of a game: one message for the group, and a role card for each player."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

import engine
from bot.messages import Outgoing
from bot.table import order
from bot.table.phrases import Name
from bot.views import atmosphere, envelopes, line_up, stages
from bot.views.voice import Voice, folded, lines, paragraphs
from engine import Event, Seat
from engine.verification import seed_hash


def messages(voice: Voice, events: Sequence[Event]) -> Iterator[Outgoing]:
    table = voice.table
    yield envelopes.post(table, None, _start(voice), stages.keyboard(voice), holds_clock=True)
    for seat, person in table.sitters():
        own = voice.to(person)
        told = lines(*(own.narrator.event(event) for event in events if event.reaches(seat)))
        text = paragraphs(card(own, seat), told, hints(own, seat))
        yield envelopes.post(table, person, text, (own.to_group(),), holds_clock=True)
    if table.referee:
        yield envelopes.post(table, table.referee, referee_sheet(voice.to(table.referee)))


def card(voice: Voice, seat: Seat) -> Markup:
    table = voice.table
    view = engine.seat_view(table.game, seat)
    role = view.role
    return paragraphs(
        lines(
            voice.text("card.role", role=voice.narrator.role(role)),
            voice.text(
                "card.mask" if table.setup.masked else "card.seat",
                number=seat + 1,
                name=voice.name(seat),
                group=Name(table.place.title),
            ),
        ),
        voice.narrator.role_card(role, view.town.line_up),
    )


def hints(voice: Voice, seat: Seat) -> Markup:
    table = voice.table
    link = engine.link(table.game, seat)
    partners = [table.chairs[other] for other in link.members if other != seat] if link else []
    if table.setup.masked:
        return voice.text("card.masked_link" if partners else "card.masked_talk")
    if not (link and partners):
        return Markup()
    company = "computers" if all(chair.computer for chair in partners) else "link"
    return voice.text(f"card.{company}.{link.id}")


def referee_sheet(voice: Voice) -> Markup:
    players = voice.table.game.players
    return paragraphs(
        voice.text("referee.sheet"),
        lines(
            *(
                voice.numbered(seat) + " — " + voice.narrator.role(player.role)
                for seat, player in enumerate(players)
            )
        ),
        voice.text("referee.hint"),
    )


def _start(voice: Voice) -> Markup:
    table, game = voice.table, voice.table.game
    mode = table.setup.mode
    surprises = lines(voice.text(f"mode.{mode}.surprises"), *_house_rules(voice))
    return paragraphs(
        atmosphere.opening(voice),
        lines(
            voice.text("deal.players", count=len(table.chairs)),
            voice.listed(map(voice.numbered, game.living)),
        ),
        lines(
            voice.text("deal.roles"),
            line_up.by_side(voice.narrator, mode, engine.town_view(game).line_up),
        ),
        lines(voice.text("deal.surprises"), folded(surprises)),
        voice.text("deal.hash", hash=seed_hash(table.seed)),
        lines(*map(voice.say, order.shortcomings(table))),
        lines(
            stages.heading(voice, game.phase),
            voice.text("deal.read_card"),
            stages.call_to_act(voice),
        ),
    )


def _house_rules(voice: Voice) -> Iterator[Markup]:
    table, options = voice.table, voice.table.game.options
    if options.absence != "off":
        strictness = f"strict.{table.setup.mode}" if options.absence == "strict" else "lenient"
        yield voice.text(f"deal.absence.{strictness}")
    if options.must_speak:
        yield voice.text(f"deal.must_speak.{table.setup.mode}")
    if order.wants_quiet(table) and table.rights.deletes:
        quiet = table.setup.quiet
        kept = {"masked": table.setup.masked, "night": quiet.night, "outsiders": quiet.outsiders}
        yield from (voice.text(f"deal.quiet.{whom}") for whom, is_on in kept.items() if is_on)
