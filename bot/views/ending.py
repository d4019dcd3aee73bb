"""The last message of a game: the winner, and every mask lifted and role shown (G13)."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.messages import Button, Post
from bot.splitting import MAX_TEXT, size_of
from bot.statistics.ratings import results
from bot.statistics.ratings.standing import Change
from bot.table.phrases import Name
from bot.views import addressing, atmosphere, honours, names, standings, themes
from bot.views.renderer import Renderer, lines, paragraphs
from engine import Seat

_ARROW = Markup(" → ")


def message(
    renderer: Renderer, changes: Sequence[Change] = (), counted: Sequence[results.Result] = ()
) -> Post | None:
    table = renderer.table
    if not table.chairs:
        return bare_message(renderer)
    head = paragraphs(
        atmosphere.closing(renderer) if table.ending == "finished" else None,
        lines(themes.title(table.own) if table.own.title else None, headline(renderer)),
        *cast(renderer),
    )
    foot = paragraphs(
        standings.changes(renderer, changes),
        _why_unrated(renderer, changes),
        renderer.text("ending.seed", seed=table.seed),
    )
    # Honours must not make two messages of one. If it is split anyway, they are told in full.
    texts = [paragraphs(head, told, foot) for told in honours.wordings(renderer, counted)]
    text = next((text for text in texts if size_of(text).fits(MAX_TEXT)), texts[0])
    return addressing.post(table, None, text, (history_buttons(renderer), _play_again(renderer)))


def bare_message(renderer: Renderer) -> Post | None:
    table = renderer.table
    if table.ending == "cancelled":
        return None
    if not table.chairs:
        return addressing.post(table, None, renderer.text("ending.lobby_stopped"))
    return addressing.post(table, None, headline(renderer), (_play_again(renderer),))


def history_buttons(renderer: Renderer) -> tuple[Button, ...]:
    return renderer.button("button.story", "story"), renderer.button("button.record", "record")


def headline(renderer: Renderer) -> Markup:
    table = renderer.table
    if table.ending != "finished":
        return renderer.text(f"ending.{table.ending}")
    personal = (
        renderer.text("ending.personal_win", player=_unmasked(renderer, seat), role=role)
        for seat in results.winners(table)
        if results.side_of(table, seat) != table.game.winner
        for role in [renderer.narrator.role(table.game.players[seat].role)]
    )
    return lines(renderer.text(f"ending.winner.{table.game.winner}"), *personal)


def cast(renderer: Renderer) -> list[Markup]:
    winners = results.winners(renderer.table)
    others = [seat for seat in range(len(renderer.table.chairs)) if seat not in winners]
    groups = (("ending.winners", winners), ("ending.others" if winners else "ending.cast", others))
    return [
        lines(renderer.text(heading), *(_player(renderer, seat) for seat in seats))
        for heading, seats in groups
        if seats
    ]


def who_was(renderer: Renderer, seat: Seat) -> Markup:
    """The seat's name, who was behind it, and its roles."""
    player = renderer.table.game.players[seat]
    roles = dict.fromkeys((player.dealt_role, player.role))
    return _unmasked(renderer, seat) + " — " + _ARROW.join(map(renderer.narrator.role, roles))


def _play_again(renderer: Renderer) -> tuple[Button, ...]:
    return (renderer.button("button.play_again", "again", style="success"),)


def _why_unrated(renderer: Renderer, changes: Sequence[Change]) -> Markup | None:
    table = renderer.table
    if table.game.hand_picked:
        return renderer.text("casting.public")
    if table.ending != "finished" or not any(chair.computer for chair in table.chairs):
        return None
    return renderer.text("ending.only_leavers_rated" if changes else "ending.unrated")


def _player(renderer: Renderer, seat: Seat) -> Markup:
    departure = renderer.table.game.players[seat].departure
    if not departure:
        return who_was(renderer, seat)
    when = renderer.text(f"when.{departure.phase.kind}", number=departure.phase.number)
    return who_was(renderer, seat) + " · " + renderer.text(f"fate.{departure.cause}", when=when)


def _unmasked(renderer: Renderer, seat: Seat) -> Markup:
    table = renderer.table
    chair = table.chairs[seat]
    others = [names.shown(person.name) for person in chair.former]
    if not table.setup.masked:
        # A vacant seat keeps the name of the last to sit in it.
        earlier = others[:-1] if chair.is_vacant else others
        if earlier:
            return renderer.text(
                "ending.after", name=renderer.name(seat), former=renderer.listed(earlier)
            )
        return renderer.name(seat)
    wearers = [[names.shown(person.name) for person in tenure.people] for tenure in chair.tenures]
    if chair.computer:
        wearers[-1].append(renderer.text("ending.computer"))
    return _ARROW.join(
        renderer.text(
            "ending.unmasked",
            mask=Name(tenure.label),
            people=_ARROW.join(people) or renderer.text("ending.computer"),
        )
        for tenure, people in zip(chair.tenures, wearers, strict=True)
    )
