"""Ranked's own honours."""

from collections.abc import Iterator

from engine.honours.common import COMMON_HONOURS
from engine.honours.review import Deed, Honour, Review, named


def _unseen_doubles(review: Review) -> Iterator[Deed]:
    for deed, words in review.acts("kill"):
        dead = {b.victim for b in review.blows("killed", deed.phase) if b.weapon == "mafia"}
        both_died = len(words) == 3 and dead == set(words[1:])
        if both_died and not review.events("boss_exposed", deed.phase):
            yield deed


def _serums(review: Review) -> Iterator[Deed]:
    for event in review.events("serum"):
        if event.terms["role"] == ("boss",):
            yield from (deed for deed, _ in review.acts("serum", phase=event.phase))


def _saving_blue_votes(review: Review) -> Iterator[Deed]:
    """Without the Doctor's blue vote, another townsman would have led the count alone."""
    for event in review.events("heavy_blue_vote"):
        doctor, day = named(event), event.phase
        scores = {named(e): e.numbers["count"] for e in review.events("score", day)}
        for blue in review.events("ballots_defend", day):
            saved = named(blue, "target")
            if doctor in blue.seats["players"] and saved != doctor and review.is_town(saved):
                rivals = [score for seat, score in scores.items() if seat != saved]
                would_lead = scores[saved] + event.numbers["count"] > max([0, *rivals])
                if would_lead and not review.left_in(saved, day):
                    yield Deed(doctor, day)


def _visitors_butchered(review: Review) -> Iterator[Deed]:
    for blow in review.blows("killed"):
        if blow.weapon == "butchery" and blow.attacker != blow.victim:
            yield Deed(blow.attacker, blow.phase)


def _mismatches(review: Review) -> Iterator[Deed]:
    """A pair that he has compared before is no news."""
    seen = set()
    for event in review.events("different_sides"):
        if (pair := frozenset(event.seats["players"])) not in seen:
            seen.add(pair)
            yield from (deed for deed, _ in review.acts("compare", phase=event.phase))


HONOURS = (
    Honour("clean_double", _unseen_doubles),
    Honour("wrong_house", _visitors_butchered),
    Honour("moment_of_truth", _serums),
    Honour("second_opinion", _saving_blue_votes),
    Honour("front_page", _mismatches, times=3),
    *COMMON_HONOURS,
)
