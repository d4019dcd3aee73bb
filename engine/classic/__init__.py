"""Classic (C1 to C36): the game starts with a day, and three weapons meet at night."""

from datetime import time

from engine.classic import bonus, crossfire, dawn, line_up, orders, penalties, poison, weapons
from engine.classic.honours import HONOURS
from engine.classic.roles import civilian, hobo, thief
from engine.classic.tactics import TACTICS
from engine.defaults import ModeDefaults
from engine.mode import Mode
from engine.options import ABSENCE, MAFIA_SHARE, MUST_SPEAK
from engine.roles import DayStage, NightStage
from engine.rulings import COMMON_RULINGS, Ruling, for_this_phase
from engine.state import MAY_REVOTE, Phase

_REVOTE = Ruling(verb="revote", rule="G22", apply=for_this_phase(MAY_REVOTE), by="day")

CLASSIC = Mode(
    id="classic",
    min_players=4,
    first_phase=Phase("day", 1),
    options=(ABSENCE, MUST_SPEAK, MAFIA_SHARE, line_up.MANIACS_KIND, bonus.OPTION),
    defaults=ModeDefaults(
        time_zone="Asia/Baku",
        hours={"picks": time(13), "first_picks": time(15), "dusk": time(21), "dawn": time(22)},
        hall_admits_living=True,
    ),
    entries=line_up.ENTRIES,
    filler=civilian.CIVILIAN,
    rivals=(("maniac", "chemist"),),
    adjust_line_up=line_up.adjust,
    after_deal=bonus.draw_bonus,
    common_powers=(hobo.VOTE, hobo.COMMAND),
    votes_are_final=True,
    pick_ban=thief.unless_robbed,
    speech_is_due=penalties.speech_is_due,
    hides_voters=hobo.is_claimed,
    supplies=dawn.reminders,
    rulings=(*COMMON_RULINGS, _REVOTE),
    counting_orders=orders.counting_orders,
    performer=orders.performer,
    night_rules={
        NightStage.BLOCKS: (thief.meet_the_woodman,),
        NightStage.CROSSFIRE: (
            bonus.stop_weapons,
            crossfire.fight_duels,
            weapons.shelter_the_hidden,
            weapons.limit_borrowed_weapons,
        ),
        NightStage.PROTECTION: (weapons.rescue_citizens,),
        NightStage.FATES: (poison.take_effect,),
        NightStage.INFORMATION: (poison.announce, dawn.report),
    },
    day_rules={
        DayStage.WEIGHTS: (hobo.cast_claimed_votes,),
        DayStage.PENALTIES: (penalties.punish_missed_picks, penalties.remove_the_mute),
        DayStage.PROTECTION: (bonus.shield_its_holder,),
    },
    punish_missed_vote=penalties.punish_missed_vote,
    after_departures=hobo.lapse_claims,
    tactics=TACTICS,
    honours=HONOURS,
    cites={
        "departure": "C4",
        "vote": "C5",
        "count": "C6",
        "verdict": "C6",
        "removal": "C13",
        "orders": "C17",
        "healing": "C26",
    },
    codes={
        "acquitted": "acquitted:{player}",
        "bonus_by_day": "bonus:{player}",
        "bonus_by_night": "bonus:{player}",
        "foundling_to_mafia": "foundling_to_mafia",
        "foundling_to_town": "foundling_to_town",
        "cop_unmasked": "{player}={role}",
        "foundling_named": "{player}={role}",
        "you_were_foundling": "{player}={role}",
        "new_partner": "{player}={role}",
        "foundling_joined": "{player}={role}",
        "you_recruited": "{player}={role}",
    },
    shows_count=True,
    forecasts=dawn.FORECASTS,
    echoes=dawn.RESULTS | {"patient_saved", "patient_well", "new_partner"},
)
