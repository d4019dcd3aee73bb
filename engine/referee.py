"""The commands of a game's host. Like moves they are checked first, and leave events to replay."""

from engine.events import MOVED, REFEREE, TOWN, Audience, Event, Refused, make_event
from engine.legal import check_can_move
from engine.modes import MODES
from engine.rulings import EXCUSE, REPLACE, RULED, Ruling
from engine.state import EXCUSED, WARNED, Game, Seat, Words


def rule(game: Game, words: Words) -> list[Event]:
    """Make a referee's ruling and return its events, or raise `Refused` and change nothing.

    The words are a verb, a seat and, for a fine, a number as text: `("fine", 3, "2")`. The verbs
    are those of `Mode.rulings`, and `REPLACE`. The event's kind is `ruled_<verb>`. It reaches the
    town by day, and by night the player alone (G24).
    """
    if len(words) == 2 and words[0] == REPLACE:
        return hand_over(game, _seat(game, words[1]))
    ruling, seat, number = _validate(game, tuple(words))
    ruling.apply(game, seat, number)
    game.unrated |= ruling.unrates
    facts = {"player": seat, "count": number} if ruling.numbers else {"player": seat}
    audience: Audience = TOWN if game.phase.kind == "day" else (seat,)
    return [make_event(game.phase, audience, f"{RULED}_{ruling.verb}", ruling.rule, (), facts)]


def open_rulings(game: Game, seat: Seat) -> tuple[Words, ...]:
    """Every ruling on that seat that `rule` would accept now, in whole words, `REPLACE` aside."""
    if game.winner or not game.players[seat].alive:
        return ()
    found: list[Words] = []
    for ruling in MODES[game.mode].rulings:
        if not _misfit(game, ruling):
            begun = (ruling.verb, seat)
            found += [(*begun, number) for number in ruling.numbers] or [begun]
    return tuple(found)


def hand_over(game: Game, seat: Seat) -> list[Event]:
    """G17: a replacement takes the seat, and answers for nothing that came before."""
    check_can_move(game, seat)
    player = game.players[seat]
    player.misses = 0
    player.spoke = True
    for status in (WARNED, *MODES[game.mode].absence_statuses):
        game.unmark(seat, status)
    # He may have come too late for today's pick or tonight's move.
    game.forgive(seat, "pick")
    game.forgive(seat, "night")
    return [_note(game, seat, REPLACE)]


def hold_seat(game: Game, seat: Seat) -> list[Event]:
    """G17: the seat waits for a replacement, so no penalty falls on it in this phase."""
    game.mark(seat, EXCUSED, 0)
    return [_note(game, seat, EXCUSE)]


def _note(game: Game, seat: Seat, verb: str) -> Event:
    facts: dict[str, int | str] = {"player": seat}
    if game.step:
        facts["step"] = game.step
    return make_event(game.phase, REFEREE, MOVED, "G17", (verb,), facts)


def _validate(game: Game, words: Words) -> tuple[Ruling, Seat, int]:
    if game.winner:
        raise Refused("game_over")
    ruling = next((r for r in MODES[game.mode].rulings if (r.verb,) == words[:1]), None)
    if ruling is None:
        raise Refused("no_such_ruling", "G24")
    if misfit := _misfit(game, ruling):
        raise Refused(misfit, ruling.rule)
    length = 2 + bool(ruling.numbers)
    if len(words) != length:
        raise Refused("unfinished" if len(words) < length else "too_many_words", ruling.rule)
    seat = _seat(game, words[1])
    if not ruling.numbers:
        return ruling, seat, 1
    if words[2] not in ruling.numbers:
        raise Refused("ruling_number", ruling.rule, int(ruling.numbers[-1]))
    return ruling, seat, int(words[2])


def _misfit(game: Game, ruling: Ruling) -> str | None:
    """The reason why it does not fit this moment, if it does not."""
    if ruling.by not in (None, game.phase.kind):
        return f"ruling_by_{ruling.by}"
    if ruling.until_ballot_closes and (game.step or game.closed):
        return "ballot_has_closed"
    return None


def _seat(game: Game, word: object) -> Seat:
    if type(word) is not int or not 0 <= word < len(game.players):
        raise Refused("no_such_player")
    if not game.players[word].alive:
        raise Refused("target_is_out")
    return word
