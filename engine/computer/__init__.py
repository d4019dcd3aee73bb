"""Computer players. Each goes by its seat's view, its own events and its legal moves.

How they reason is in `engine.tactics`, and how they use a mode's powers in its `tactics.py`.
"""

from engine.computer.mafia_chat import Proposal, Reply, proposal, reply
from engine.computer.match import Match, Strategy, play_out
from engine.computer.memory import Memory, Seating
from engine.computer.moves import at_random, decide
from engine.computer.talk import reason_for, speech
from engine.tactics.reasons import REASONS, Reason
from engine.tactics.speech import OCCASIONS, Speech
from engine.tactics.tempers import TEMPERS, Temper, temper

__all__ = [
    "OCCASIONS",
    "REASONS",
    "TEMPERS",
    "Match",
    "Memory",
    "Proposal",
    "Reason",
    "Reply",
    "Seating",
    "Speech",
    "Strategy",
    "Temper",
    "at_random",
    "decide",
    "play_out",
    "proposal",
    "reason_for",
    "reply",
    "speech",
    "temper",
]
