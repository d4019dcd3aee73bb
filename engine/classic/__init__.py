"""Classic (C1 to C36): the game starts with a day, and three weapons meet at night."""

from engine.classic import bonus, crossfire, dawn, line_up, orders, penalties, poison, weapons
from engine.classic.roles import civilian, hobo, thief
from engine.mode import Mode
from engine.roles import DayStage, NightStage
from engine.state import Phase

CLASSIC = Mode(
    id="classic",
    min_players=4,
    first_phase=Phase("day", 1),
    option_names=("absence", "must_speak", "mafia", "maniac", "bonus"),
    entries=line_up.ENTRIES,
    filler=civilian.CIVILIAN,
    rivals=(("maniac", "chemist"),),
    adjust_line_up=line_up.adjust,
    after_deal=bonus.draw_bonus,
    common_powers=(hobo.VOTE, hobo.COMMAND),
    votes_are_final=True,
    speech_is_due=penalties.speech_is_due,
    hides_voters=hobo.is_claimed,
    supplies=dawn.reminders,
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
    shows_roles=lambda game: True,
    after_departures=hobo.lapse_claims,
    cites={
        "mafia": "G7",
        "departure": "C4",
        "vote": "C5",
        "count": "C6",
        "verdict": "C6",
        "removal": "C13",
        "orders": "C17",
        "healing": "C26",
    },
)
