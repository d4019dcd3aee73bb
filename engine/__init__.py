"""The rules of every mode. A command goes in; events come out, or a refusal with its reason.

The engine knows seats, not people, and has no I/O, clock or wording.
"""

from engine.chance import draw, seed_hash, shuffled
from engine.dealing import deal, set_up
from engine.defaults import ModeDefaults
from engine.events import MOVED, REFEREE, REFERRED, TOWN, Audience, Event, Refused
from engine.honours.awarding import honours_earned
from engine.legal import Choices, Verb, choices, needs_text, verb
from engine.line_ups import DealPlan, line_up
from engine.links import Link, link
from engine.mode import Mode
from engine.modes import MODES, all_sides, register
from engine.options import Option
from engine.referee import hand_over, open_rulings, rule
from engine.roles import EARLY, LEAVE, PASS, SPEAK, SURRENDER, Power, Role, VerbKind
from engine.rulings import EXCUSE, REPLACE, RULED, Ruling
from engine.speaking import say
from engine.specs import LinkRule
from engine.state import (
    BALLOT,
    DRAW,
    NIGHT,
    SILENCED,
    Bonus,
    Departure,
    Game,
    Options,
    OptionValue,
    Phase,
    Player,
    Seat,
    Side,
    Winner,
    Word,
    Words,
    current_step,
)
from engine.statements import Statement
from engine.steps import Step
from engine.turns import coming_night, end_phase, end_step, play, waive_speaking
from engine.views import (
    Offer,
    SeatView,
    TownView,
    awaited,
    awaited_voters,
    must_yet_speak,
    outranked_orders,
    overridden_by,
    owes_move,
    pass_is_a_miss,
    seat_view,
    step_movers,
    town_view,
    winners,
)

__all__ = [
    "BALLOT",
    "DRAW",
    "EARLY",
    "EXCUSE",
    "LEAVE",
    "MODES",
    "MOVED",
    "NIGHT",
    "PASS",
    "REFEREE",
    "REFERRED",
    "REPLACE",
    "RULED",
    "SILENCED",
    "SPEAK",
    "SURRENDER",
    "TOWN",
    "Audience",
    "Bonus",
    "Choices",
    "DealPlan",
    "Departure",
    "Event",
    "Game",
    "Link",
    "LinkRule",
    "Mode",
    "ModeDefaults",
    "Offer",
    "Option",
    "OptionValue",
    "Options",
    "Phase",
    "Player",
    "Power",
    "Refused",
    "Role",
    "Ruling",
    "Seat",
    "SeatView",
    "Side",
    "Statement",
    "Step",
    "TownView",
    "Verb",
    "VerbKind",
    "Winner",
    "Word",
    "Words",
    "all_sides",
    "awaited",
    "awaited_voters",
    "choices",
    "coming_night",
    "current_step",
    "deal",
    "draw",
    "end_phase",
    "end_step",
    "hand_over",
    "honours_earned",
    "line_up",
    "link",
    "must_yet_speak",
    "needs_text",
    "open_rulings",
    "outranked_orders",
    "overridden_by",
    "owes_move",
    "pass_is_a_miss",
    "play",
    "register",
    "rule",
    "say",
    "seat_view",
    "seed_hash",
    "set_up",
    "shuffled",
    "step_movers",
    "town_view",
    "verb",
    "waive_speaking",
    "winners",
]
