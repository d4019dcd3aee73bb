"""Quick (Q1 to Q25): short phases, a Commissar who checks, and a trial before a hanging."""

from engine.defaults import ModeDefaults
from engine.mode import Mode
from engine.options import ABSENCE, MAFIA_SHARE
from engine.quick import absence, dawn, ending, line_up, promotions, trial
from engine.quick.honours import HONOURS
from engine.quick.roles import civilian, commissar, kamikaze, lucky, mafia
from engine.quick.tactics import TACTICS
from engine.roles import NightStage
from engine.specs import MAFIA_LINK
from engine.state import Phase

QUICK = Mode(
    id="quick",
    min_players=4,
    first_phase=Phase("night", 1),
    options=(ABSENCE, MAFIA_SHARE, trial.OPTION),
    defaults=ModeDefaults(
        lengths={
            "lobby": 120.0,
            "reading": 15.0,
            "night": 45.0,
            "talk": 45.0,
            "vote": 40.0,
            trial.TRIAL.id: 20.0,
            kamikaze.REVENGE.id: 20.0,
        },
        hours={},
        paces=("live",),
        minimum_talk=0.0,
        settle_seconds=3.0,
        minimum_night=15.0,
        is_usual=True,
    ),
    entries=line_up.ENTRIES,
    filler=civilian.CIVILIAN,
    links=(MAFIA_LINK, commissar.POLICE),
    adjust_line_up=line_up.adjust,
    steps={"day": (trial.BALLOT_STEP, trial.TRIAL, kamikaze.REVENGE)},
    common_powers=(trial.AGAINST, trial.ABSTAIN, trial.HANG, trial.SPARE),
    counting_orders=mafia.counting_orders,
    blocks_come_before_orders=True,
    night_rules={
        NightStage.FATES: (dawn.write_obituaries,),
        NightStage.INFORMATION: (dawn.name_other_killers,),
    },
    absence_statuses=(absence.MISSED_VOTE,),
    after_steps=absence.punish_missed_votes,
    shows_roles_alive=True,
    after_departures=promotions.promote,
    winner=ending.winner,
    tactics=TACTICS,
    honours=HONOURS,
    cites={
        "departure": "Q16",
        "vote": "Q22",
        "count": "Q18",
        "verdict": "Q18",
        "removal": "Q22",
        "orders": "Q8",
        "healing": "Q9",
        "promotion": "Q4",
        "silenced": "Q15",
        "closed": "Q19",
    },
    chances={lucky.CHANCE: 50},
    codes={
        **dawn.CODES,
        "taken_along": "killed:{player}:kamikaze",
        "lucky": "lucky",
        "accused": "accused:{player}",
        "hanged": "hanged:{player}",
        "hanged_kamikaze": "hanged:{player}",
        "spared": "spared:{player}",
        "check_result": "{player}={role}",
        "you_were_checked": "checked",
        "you_were_saved": "saved",
        "saw_visitors": "saw:{players}",
    },
    echoes=frozenset({"you_were_checked", "you_were_saved", "patient_saved", "patient_well"}),
)
