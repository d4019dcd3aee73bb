"""Which seat has earned which of its mode's honours."""

from collections import Counter
from collections.abc import Sequence

from engine.events import MOVED, Event
from engine.honours.review import Deed, Review, named
from engine.modes import MODES
from engine.roles import SPEAK
from engine.rulings import EXCUSE, REPLACE
from engine.state import Game, Phase, Seat, Word
from engine.views import winners

_NO_MOVES = (SPEAK.words, (EXCUSE,))


def honours_earned(game: Game, events: Sequence[Event]) -> dict[Seat, tuple[str, ...]]:
    """The ids of the honours of whoever held each seat last, in the mode's order.

    There are none until the game is over, none in an unrated game, and none for a player who left
    or was removed for absence.
    """
    if not game.winner or game.unrated:
        return {}
    mode, won = MODES[game.mode], winners(game)
    roles = [mode.roles[player.role] for player in game.players]
    neutral = [seat for seat, role in enumerate(roles) if role.own_win]
    review = Review(game, events, [role.wins_with for role in roles], neutral)
    gone = {
        seat
        for seat, player in enumerate(game.players)
        if player.departure and player.departure.cause in ("left", "absent")
    }
    is_walkover = 2 * len(gone - set(won)) >= len(game.players) - len(won)
    own_phases = _phases_of_replacements(events)

    def is_own(deed: Deed) -> bool:
        return deed.seat not in own_phases or deed.phase in own_phases[deed.seat]

    earned: dict[Seat, tuple[str, ...]] = {}
    for honour in mode.honours:
        counts = Counter(deed.seat for deed in set(honour.deeds(review)) if is_own(deed))
        for seat in sorted(counts.keys() - gone):
            lacks_win = honour.needs_win and (is_walkover or seat not in won)
            if counts[seat] >= honour.times and not lacks_win:
                earned[seat] = (*earned.get(seat, ()), honour.id)
    return earned


def _phases_of_replacements(events: Sequence[Event]) -> dict[Seat, set[Phase]]:
    """For each seat that changed hands, the phases that its last holder played himself."""
    moves = [(at, e) for at, e in enumerate(events) if e.kind == MOVED and e.move not in _NO_MOVES]
    last_change = {named(event): at for at, event in moves if event.move == (REPLACE,)}
    found = {}
    for seat, since in last_change.items():
        phase = events[since].phase
        before: set[Word] = set()
        after: set[Word] = set()
        for at, event in moves:
            if (named(event), event.phase) == (seat, phase) and event.move != (REPLACE,):
                (before if at < since else after).add(event.move[0])
        found[seat] = {event.phase for event in events[since:]}
        # The moves of the man before him still stand, unless he has sent them anew.
        if not after or before - after:
            found[seat].discard(phase)
    return found
