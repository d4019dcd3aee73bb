"""Quick's own honours."""

from collections.abc import Iterator

from engine.honours.common import COMMON_HONOURS
from engine.honours.review import Deed, Honour, Review, named

_KILLERS = ("don", "mafioso", "maniac")


def _killers_found(review: Review) -> Iterator[Deed]:
    seen = set()
    for event in review.events("check_result"):
        if event.terms["role"][0] in _KILLERS and named(event) not in seen:
            seen.add(named(event))
            yield from (deed for deed, _ in review.acts("check", phase=event.phase))


def _blasts(review: Review) -> Iterator[Deed]:
    """Only by night: a revenge would reward him for getting himself hanged."""
    for blow in review.enemies_killed():
        if blow.weapon == "kamikaze":
            yield Deed(blow.attacker, blow.phase)


def _hanged_suicides(review: Review) -> Iterator[Deed]:
    executed = review.executions().items()
    return (Deed(seat, day) for day, seat in executed if review.role(seat) == "suicide")


def _alibis(review: Review) -> Iterator[Deed]:
    for event in review.events("check_misled"):
        if review.role(named(event, "target")) in ("don", "mafioso"):
            yield Deed(named(event), event.phase)


def _murders_seen(review: Review) -> Iterator[Deed]:
    """And the killer is hanged on the day that follows."""
    hanged = {day.number: seat for day, seat in review.executions().items()}
    for event in review.events("saw_visitors"):
        for blow in review.blows("killed", event.phase):
            is_caught = hanged.get(event.phase.number) == blow.attacker
            if (
                blow.victim == named(event, "target")
                and is_caught
                and not review.is_town(blow.attacker)
            ):
                yield from (deed for deed, _ in review.acts("visit", phase=event.phase))


def _guilty_but_spared(review: Review) -> Iterator[Deed]:
    for event in review.events("spared"):
        if review.role(named(event)) in _KILLERS and review.is_alive(named(event)):
            yield Deed(named(event), event.phase)


HONOURS = (
    Honour("last_laugh", _hanged_suicides),
    Honour("reasonable_doubt", _guilty_but_spared, needs_win=True),
    Honour("master_detective", _killers_found, times=3),
    Honour("perfect_alibi", _alibis),
    Honour("eyewitness", _murders_seen),
    Honour("out_with_a_bang", _blasts, needs_win=True),
    *COMMON_HONOURS,
)
