"""Computer players. Each decides from its seat's view, its own events and its legal moves."""

from engine.computer.match import Strategy, play_out
from engine.computer.memory import Memory
from engine.computer.partners import Company
from engine.computer.remarks import REASONS, reason_for
from engine.computer.strategies import at_random, decide

__all__ = [
    "REASONS",
    "Company",
    "Memory",
    "Strategy",
    "at_random",
    "decide",
    "play_out",
    "reason_for",
]
