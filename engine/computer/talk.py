"""What a computer player says in public, and why it votes as it does."""

from engine.computer.memory import Memory, Seating
from engine.state import MUTED, Game, Seat, Words
from engine.tactics import reasons
from engine.tactics.reasons import Reason
from engine.tactics.speech import Speech, choose, with_reason
from engine.views import town_view


def speech(game: Game, seat: Seat, memory: Memory, seating: Seating) -> Speech | None:
    """What he says now. Once the memory has heard its statements, he does not say it again."""
    if not can_speak(game, seat):
        return None
    me = memory.situation(game, seat, seating.seed)
    chosen = choose(me, seating.people)
    return chosen and with_reason(me, chosen)


def can_speak(game: Game, seat: Seat) -> bool:
    return game.phase.kind == "day" and game.can_move(seat) and not game.has(seat, MUTED)


def reason_for(
    game: Game, seat: Seat, vote: Words, memory: Memory, seating: Seating
) -> Reason | None:
    """Why he casts a vote that `decide` gave him. None if the vote is on nobody."""
    me = memory.situation(game, seat, seating.seed)
    named = [word for word in vote if isinstance(word, int)]
    target = named[0] if named else town_view(game).subject
    tie = me.tactics.ties.get(vote[0])
    if target is None or tie is None:
        return None
    return (reasons.against if tie < 0 else reasons.in_favour)(me, target)
