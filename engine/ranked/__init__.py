"""Ranked (R1 to R35): the game starts with a night, and the mafia has ranks."""

from engine.mode import Mode
from engine.ranked import blocks, line_up, penalties, ranks, voting
from engine.ranked.roles import civilian
from engine.roles import DayStage, NightStage
from engine.state import Phase

RANKED = Mode(
    id="ranked",
    min_players=5,
    first_phase=Phase("night", 1),
    option_names=("absence", "must_speak"),
    entries=line_up.ENTRIES,
    filler=civilian.CIVILIAN,
    common_powers=(voting.RED, voting.BLUE),
    votes_are_final=False,
    early_from_day=3,
    night_ban=penalties.unless_he_spoke,
    speech_is_due=lambda game: True,
    counting_orders=ranks.counting_orders,
    performer=ranks.performer,
    night_rules={
        NightStage.BLOCKS: (blocks.thug_meets_girl,),
        NightStage.INFORMATION: (voting.announce_the_silenced, penalties.note_the_idle),
    },
    day_rules={DayStage.WEIGHTS: (voting.weigh,)},
    punish_missed_vote=penalties.punish_missed_vote,
    shows_roles=lambda game: game.headcount > 10,
    after_departures=ranks.promote,
    cites={
        "mafia": "G7",
        "departure": "R2",
        "pair": "R4",
        "vote": "R5",
        "count": "R6",
        "verdict": "R7",
        "removal": "R11",
        "orders": "R19",
        "healing": "R33",
    },
    chances={
        "boss_exposed": 75,
        "thug_silences": 50,
        "girl_silences": 50,
        "torture_traced": 50,
        "doctor_exposed": 50,
    },
)
