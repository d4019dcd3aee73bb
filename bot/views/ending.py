"""The last message of a game: the winner, and every mask lifted and role shown (G13)."""

from markupsafe import Markup

from bot.messages import Keyboard, Post
from bot.table.phrases import Name
from bot.views import envelopes, names, story
from bot.views.voice import Voice, lines, paragraphs
from engine import Seat


def message(voice: Voice) -> Post | None:
    table = voice.table
    if table.ending == "cancelled":
        return None
    keyboard: Keyboard = ((voice.button("button.play_again", "again", style="success"),),)
    if not table.chairs:
        return envelopes.post(table, None, voice.text("ending.lobby_stopped"))
    return envelopes.post(table, None, paragraphs(_headline(voice), *_cast(voice)), keyboard)


def _headline(voice: Voice) -> Markup:
    table = voice.table
    if table.ending != "finished":
        return voice.text(f"ending.{table.ending}")
    return paragraphs(story.closing(voice), voice.text(f"ending.winner.{table.game.winner}"))


def _cast(voice: Voice) -> list[Markup]:
    game = voice.table.game
    winners = [seat for seat, player in enumerate(game.players) if player.side == game.winner]
    others = [seat for seat in range(len(game.players)) if seat not in winners]
    groups = (("ending.winners", winners), ("ending.others" if winners else "ending.cast", others))
    return [
        lines(voice.text(heading), *(_player(voice, seat) for seat in seats))
        for heading, seats in groups
        if seats
    ]


def _player(voice: Voice, seat: Seat) -> Markup:
    player = voice.table.game.players[seat]
    roles = dict.fromkeys((player.dealt_role, player.role))
    line = _unmasked(voice, seat) + " — " + Markup(" → ").join(map(voice.narrator.role, roles))
    if not player.departure:
        return line
    phase = player.departure.phase
    when = voice.text(f"when.{phase.kind}", number=phase.number)
    return line + " · " + voice.text(f"fate.{player.departure.cause}", when=when)


def _unmasked(voice: Voice, seat: Seat) -> Markup:
    table = voice.table
    chair = table.chairs[seat]
    others = [names.shown(person.name) for person in chair.former]
    if not table.setup.masked:
        if others and (chair.person or chair.computer):
            return voice.text("ending.after", name=voice.name(seat), former=voice.listed(others))
        return voice.name(seat)
    if chair.person:
        others.append(names.shown(chair.person.name))
    if chair.computer:
        others.append(voice.text("ending.computer"))
    return voice.text("ending.unmasked", mask=Name(chair.label), people=Markup(" → ").join(others))
