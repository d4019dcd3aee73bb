"""R25: the questions that the mafia may put to the Council."""

from collections.abc import Callable
from typing import Any

from engine.events import REFERRED
from engine.night import Night
from engine.ranked.blocks import STOPPED_SOMEBODY
from engine.ranked.ranks import ORDER, spare_the_boss
from engine.roles import Ban, NightStage, Power
from engine.scene import Act
from engine.state import Game, Seat

TOWN_ROLES = ("sheriff", "journalist", "doctor", "girl")

_NO_NIGHT_BEFORE = Ban("no_night_before", "R25")
_NO_REFEREE = Ban("no_referee", "R25")
_NOT_MEMBERS = Ban("not_about_members", "R25")


def _visited(night: Night, act: Act) -> bool:
    players = night.game.players
    return any(
        players[move.seat].role == act.option and act.target in move.targets
        for move in night.game.last_night
    )


def _girl_blocked(night: Night, act: Act) -> bool:
    game = night.game
    return any(
        status.kind == STOPPED_SOMEBODY
        and status.until == game.turn
        and game.players[status.seat].role == "girl"
        for status in game.statuses
    )


def _town_roles(night: Night, act: Act) -> bool:
    return sum(role in TOWN_ROLES for role in night.game.opening.values()) == int(act.option)


def _among(night: Night, act: Act) -> bool:
    return any(night.cast[seat].id in TOWN_ROLES for seat in act.targets)


def _refer(night: Night, act: Act) -> None:
    night.tell(night.mafia, REFERRED, "R25", player=act.sender)


def _answering(truth: Callable[[Night, Act], bool]) -> Callable[[Night, Act], None]:
    def answer(night: Night, act: Act) -> None:
        kind = "council_yes" if truth(night, act) else "council_no"
        night.tell(night.mafia, kind, "R25", act.words, role="boss")

    return answer


def _after_night_1(game: Game, seat: Seat) -> Ban | None:
    return _NO_NIGHT_BEFORE if game.phase.number == 1 else None


def _members(game: Game, seat: Seat, named: tuple[Seat, ...]) -> dict[Seat, Ban]:
    return dict.fromkeys(game.living_of("mafia"), _NOT_MEMBERS)


def _question(topic: str, answer: Callable[[Night, Act], None], **form: Any) -> Power:
    return Power(
        name=f"ask_{topic}",
        words=("ask", topic),
        rule="R25",
        slot=ORDER,
        order=True,
        at_night={NightStage.INFORMATION: answer},
        **form,
    )


QUESTIONS = (
    _question(
        "visited",
        _answering(_visited),
        options=(*TOWN_ROLES, "maniac"),
        ban=_after_night_1,
        spared=spare_the_boss,
        leaves_enough=True,
    ),
    _question("girl_blocked", _answering(_girl_blocked), fewest=0, most=0, ban=_after_night_1),
    _question(
        "town_roles",
        _answering(_town_roles),
        options=tuple(str(count) for count in range(len(TOWN_ROLES) + 1)),
        fewest=0,
        most=0,
    ),
    _question(
        "among", _answering(_among), fewest=4, most=30, spared=_members, spares_by_place=False
    ),
    _question(
        "referee",
        _refer,
        needs_text=True,
        fewest=0,
        most=0,
        ban=lambda game, seat: None if game.options.referee else _NO_REFEREE,
    ),
)
