"""Ranked (R1 to R35): the game starts with a night, and the mafia has ranks."""

from datetime import time

from engine.defaults import USUAL_LENGTHS, ModeDefaults
from engine.mode import Mode
from engine.options import ABSENCE, MUST_SPEAK
from engine.ranked import blocks, line_up, penalties, ranks, self_attack, voting
from engine.ranked.honours import HONOURS
from engine.ranked.roles import civilian
from engine.ranked.tactics import TACTICS
from engine.roles import DayStage, NightStage
from engine.rulings import COMMON_RULINGS
from engine.specs import MAFIA_LINK, LinkRule
from engine.state import BALLOT, Phase
from engine.steps import Step

RANKED = Mode(
    id="ranked",
    min_players=5,
    first_phase=Phase("night", 1),
    options=(ABSENCE, MUST_SPEAK),
    defaults=ModeDefaults(
        time_zone="Europe/Moscow",
        lengths={**USUAL_LENGTHS, "night": 90.0},
        hours={"dusk": time(23), "dawn": time(23, 30)},
        talks_first=False,
        last_words=False,
        hall_admits_links=False,
    ),
    entries=line_up.ENTRIES,
    filler=civilian.CIVILIAN,
    links=(MAFIA_LINK, LinkRule("pair", "R4")),
    steps={"day": (Step(BALLOT, is_over=voting.most_voted_early),)},
    common_powers=(voting.RED, voting.BLUE),
    early_from_day=3,
    night_ban=penalties.unless_he_spoke,
    speech_is_due=lambda game: True,
    rulings=(*COMMON_RULINGS, self_attack.RULING),
    counting_orders=ranks.counting_orders,
    performer=ranks.performer,
    night_rules={
        NightStage.BLOCKS: (blocks.thug_meets_girl,),
        NightStage.INFORMATION: (voting.announce_the_silenced, penalties.note_the_idle),
    },
    day_rules={DayStage.WEIGHTS: (voting.weigh, voting.announce_an_early_end)},
    punish_missed_vote=penalties.punish_missed_vote,
    absence_statuses=(penalties.IDLE,),
    shows_roles=lambda game: game.headcount > 10,
    after_departures=ranks.promote,
    tactics=TACTICS,
    honours=HONOURS,
    forecasts=frozenset({"night_missed"}),
    cites={
        "departure": "R2",
        "vote": "R5",
        "count": "R6",
        "verdict": "R7",
        "removal": "R11",
        "orders": "R19",
        "healing": "R33",
        "promotion": "R3",
        "silenced": "R9",
        "early": "R13",
        "closed": "R13",
    },
    chances={
        "boss_exposed": 75,
        "thug_silences": 50,
        "girl_silences": 50,
        "torture_traced": 50,
        "doctor_exposed": 50,
    },
    codes={
        "interview": "interview:{role}",
        "butchered": "maniac_trace:{player}",
        "torture_traced": "maniac_trace:{player}",
        "same_side": "same",
        "different_sides": "different",
        "council_yes": "yes",
        "council_no": "no",
    },
)
