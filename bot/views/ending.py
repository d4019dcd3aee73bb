"""The last message of a game: the winner, and every mask lifted and role shown (G13)."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.messages import Button, Post
from bot.ratings import results
from bot.ratings.standing import Change
from bot.table.phrases import Name
from bot.views import atmosphere, envelopes, names, standings
from bot.views.voice import Voice, lines, paragraphs
from engine import Seat


def message(voice: Voice, changes: Sequence[Change] = ()) -> Post | None:
    table = voice.table
    if not table.chairs:
        return bare_message(voice)
    text = paragraphs(
        atmosphere.closing(voice) if table.ending == "finished" else None,
        headline(voice),
        *cast(voice),
        standings.changes(voice, changes),
        _why_unrated(voice, changes),
        voice.text("ending.seed", seed=table.seed),
    )
    return envelopes.post(table, None, text, (history_buttons(voice), _play_again(voice)))


def bare_message(voice: Voice) -> Post | None:
    table = voice.table
    if table.ending == "cancelled":
        return None
    if not table.chairs:
        return envelopes.post(table, None, voice.text("ending.lobby_stopped"))
    return envelopes.post(table, None, headline(voice), (_play_again(voice),))


def history_buttons(voice: Voice) -> tuple[Button, ...]:
    return voice.button("button.story", "story"), voice.button("button.record", "record")


def headline(voice: Voice) -> Markup:
    table = voice.table
    if table.ending != "finished":
        return voice.text(f"ending.{table.ending}")
    return voice.text(f"ending.winner.{table.game.winner}")


def cast(voice: Voice) -> list[Markup]:
    winners = results.winners(voice.table)
    others = [seat for seat in range(len(voice.table.chairs)) if seat not in winners]
    groups = (("ending.winners", winners), ("ending.others" if winners else "ending.cast", others))
    return [
        lines(voice.text(heading), *(_player(voice, seat) for seat in seats))
        for heading, seats in groups
        if seats
    ]


def who_was(voice: Voice, seat: Seat) -> Markup:
    """The seat's name, who was behind it, and its roles."""
    player = voice.table.game.players[seat]
    roles = dict.fromkeys((player.dealt_role, player.role))
    return _unmasked(voice, seat) + " — " + Markup(" → ").join(map(voice.narrator.role, roles))


def _play_again(voice: Voice) -> tuple[Button, ...]:
    return (voice.button("button.play_again", "again", style="success"),)


def _why_unrated(voice: Voice, changes: Sequence[Change]) -> Markup | None:
    table = voice.table
    if table.ending != "finished" or not any(chair.computer for chair in table.chairs):
        return None
    return voice.text("ending.only_leavers_rated" if changes else "ending.unrated")


def _player(voice: Voice, seat: Seat) -> Markup:
    departure = voice.table.game.players[seat].departure
    if not departure:
        return who_was(voice, seat)
    when = voice.text(f"when.{departure.phase.kind}", number=departure.phase.number)
    return who_was(voice, seat) + " · " + voice.text(f"fate.{departure.cause}", when=when)


def _unmasked(voice: Voice, seat: Seat) -> Markup:
    table = voice.table
    chair = table.chairs[seat]
    others = [names.shown(person.name) for person in chair.former]
    if not table.setup.masked:
        # A vacant seat keeps the name of the last to sit in it.
        earlier = others[:-1] if chair.is_vacant else others
        if earlier:
            return voice.text("ending.after", name=voice.name(seat), former=voice.listed(earlier))
        return voice.name(seat)
    if chair.person:
        others.append(names.shown(chair.person.name))
    if chair.computer:
        others.append(voice.text("ending.computer"))
    return voice.text("ending.unmasked", mask=Name(chair.label), people=Markup(" → ").join(others))
