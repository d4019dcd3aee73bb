"""The rules of both modes. A command goes in; events come out, or a refusal with its reason.

The engine knows seats, not people, and has no I/O, clock or wording.
"""

from engine.chance import draw, shuffled
from engine.dealing import deal, line_up, set_up
from engine.events import MOVED, REFEREE, REFERRED, TOWN, Audience, Event, Refused
from engine.legal import Choices, Verb, choices, needs_text, verb
from engine.links import Link, link
from engine.mode import Mode
from engine.modes import MODES
from engine.roles import EARLY, LEAVE, PASS, SPEAK, SURRENDER, Power, Role, VerbKind
from engine.state import (
    SILENCED,
    Bonus,
    Departure,
    Game,
    Options,
    Phase,
    Player,
    Seat,
    Side,
    Winner,
    Word,
    Words,
)
from engine.turns import coming_night, end_phase, hand_over, play, waive_speaking
from engine.views import (
    SeatView,
    TownView,
    awaited_voters,
    must_yet_speak,
    overridden_by,
    owes_move,
    pass_is_a_miss,
    seat_view,
    town_view,
)

__all__ = [
    "EARLY",
    "LEAVE",
    "MODES",
    "MOVED",
    "PASS",
    "REFEREE",
    "REFERRED",
    "SILENCED",
    "SPEAK",
    "SURRENDER",
    "TOWN",
    "Audience",
    "Bonus",
    "Choices",
    "Departure",
    "Event",
    "Game",
    "Link",
    "Mode",
    "Options",
    "Phase",
    "Player",
    "Power",
    "Refused",
    "Role",
    "Seat",
    "SeatView",
    "Side",
    "TownView",
    "Verb",
    "VerbKind",
    "Winner",
    "Word",
    "Words",
    "awaited_voters",
    "choices",
    "coming_night",
    "deal",
    "draw",
    "end_phase",
    "hand_over",
    "line_up",
    "link",
    "must_yet_speak",
    "needs_text",
    "overridden_by",
    "owes_move",
    "pass_is_a_miss",
    "play",
    "seat_view",
    "set_up",
    "shuffled",
    "town_view",
    "verb",
    "waive_speaking",
]
