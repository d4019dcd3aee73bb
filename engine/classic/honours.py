"""Classic's own honours."""

from collections.abc import Iterator

from engine.classic.weapons import MAFIAS_GUN
from engine.honours.common import COMMON_HONOURS
from engine.honours.review import Deed, Honour, Review, named


def _woodmans_kills(review: Review) -> Iterator[Deed]:
    for blow in review.enemies_killed():
        if review.role(blow.attacker) == "woodman":
            yield Deed(blow.attacker, blow.phase)


def _woodmans_duels(review: Review) -> Iterator[Deed]:
    """He kills an enemy whose side is attacking him in that same night, and lives."""
    for woodman, victim, _, night in review.enemies_killed():
        if review.role(woodman) == "woodman" and not review.left_in(woodman, night):
            for deed, words in review.acts("kill", phase=night):
                if words[-1] == woodman and review.sides[deed.seat] == review.sides[victim]:
                    yield Deed(woodman, night)


def _cops_duels(review: Review) -> Iterator[Deed]:
    for blow in review.blows("outdrawn"):
        if review.role(blow.victim) == "cop" and review.sides[blow.attacker] == "mafia":
            yield Deed(blow.victim, blow.phase)


def _rescues(review: Review) -> Iterator[Deed]:
    for shot in review.blows("harmless"):
        rescued = review.blows("rescued", shot.phase)
        if any(blow.victim == shot.victim and blow.weapon == MAFIAS_GUN for blow in rescued):
            yield Deed(shot.attacker, shot.phase)


def _acquittals(review: Review) -> Iterator[Deed]:
    for event in review.events("acquitted"):
        for deed, _ in review.acts("defend", phase=event.phase):
            if review.is_town(named(event)) and named(event) != deed.seat:
                yield deed


def _shelters(review: Review) -> Iterator[Deed]:
    for blow in review.blows("basement"):
        yield from (deed for deed, _ in review.acts("hide", phase=blow.phase))


def _admissions(review: Review) -> Iterator[Deed]:
    """The admitted townsman's double vote falls on an enemy."""
    for event in review.events("admitted"):
        for voter, target, day in review.votes():
            is_his = (voter, day) == (named(event), event.phase)
            if is_his and review.is_town(voter) and review.are_enemies(voter, target):
                yield from (deed for deed, _ in review.acts("admit", phase=day))


HONOURS = (
    Honour("iron_duellist", _woodmans_duels),
    Honour("quick_draw", _cops_duels),
    Honour("borrowed_steel", _woodmans_kills),
    Honour("covering_fire", _rescues),
    Honour("objection", _acquittals),
    Honour("safe_house", _shelters, needs_win=True),
    Honour("back_door", _admissions),
    *COMMON_HONOURS,
)
