"""The honours of every mode that does not say otherwise. They know sides, and no roles."""

from collections.abc import Iterator

from engine.honours.review import Deed, Honour, Review, named

# The verbs of the night moves that attack.
_ATTACKS = ("kill", "kill_and_scare", "butcher")


def _saves(review: Review) -> Iterator[Deed]:
    for blow in review.blows("healed"):
        for deed, _ in review.acts("heal", "heal_from", phase=blow.phase):
            if review.sides[deed.seat] == review.sides[blow.victim]:
                yield deed


def _lone_wins(review: Review) -> Iterator[Deed]:
    return map(Deed, review.team("maniac"))


def _town_never_erred(review: Review) -> Iterator[Deed]:
    executed = review.executions()
    shot_its_own = any(
        review.is_town(blow.attacker) and review.is_town(blow.victim)
        for blow in review.blows("killed")
    )
    for seat in review.team("town") if len(executed) >= 3 and not shot_its_own else ():
        if all(review.are_enemies(seat, other) for other in executed.values()):
            yield Deed(seat)


def _mafia_lost_nobody(review: Review) -> Iterator[Deed]:
    mafia = review.team("mafia")
    if len(mafia) >= 3 and all(map(review.is_alive, mafia)):
        yield from map(Deed, mafia)


def _last_of_the_mafia(review: Review) -> Iterator[Deed]:
    mafia = review.team("mafia")
    living = list(filter(review.is_alive, mafia))
    # Or it would pay to have one's partners executed.
    traitors = {vote.voter for vote in review.votes() if vote.target in mafia}
    if len(mafia) >= 3 and len(living) == 1 and living[0] not in traitors:
        yield Deed(living[0])


def _never_voted_against(review: Review) -> Iterator[Deed]:
    votes = review.votes()
    for seat in filter(review.is_alive, review.team("mafia")):
        days = {vote.phase for vote in votes if vote.voter == seat}
        if len(days) >= 4 and all(vote.target != seat for vote in votes):
            yield Deed(seat)


def _unerring_votes(review: Review) -> Iterator[Deed]:
    votes = [vote for vote in review.votes() if review.is_town(vote.voter)]
    wrong = {vote.voter for vote in votes if not review.are_enemies(vote.voter, vote.target)}
    return (Deed(vote.voter, vote.phase) for vote in votes if vote.voter not in wrong)


def _right_alone(review: Review) -> Iterator[Deed]:
    votes, executed = review.votes(), review.executions()
    for voter, target, phase in votes:
        if not (review.is_town(voter) and review.are_enemies(voter, target)):
            continue
        is_alone = sum((vote.target, vote.phase) == (target, phase) for vote in votes) == 1
        town_erred = phase in executed and review.is_town(executed[phase])
        next_day = (day for day in executed if day.number == phase.number + 1)
        if is_alone and town_erred and any(executed[day] == target for day in next_day):
            yield Deed(voter, phase)


def _last_vote_of_three(review: Review) -> Iterator[Deed]:
    game = review.game
    executed = review.executions().get(game.phase)
    for voter, target, phase in review.votes() if len(game.players) >= 7 else ():
        if (target, phase, game.headcount) == (executed, game.phase, 3) and review.is_town(voter):
            yield Deed(voter, phase)


def _shots(review: Review) -> Iterator[Deed]:
    """Enemies whom a townsman chose to shoot, and killed."""
    for blow in review.enemies_killed():
        for deed, words in review.acts("shoot", "wield", phase=blow.phase):
            if (deed.seat, words[-1]) == (blow.attacker, blow.victim) and review.is_town(deed.seat):
                yield deed


def _clean_shots(review: Review) -> Iterator[Deed]:
    careless = {blow.attacker for blow in review.blows("killed") if review.is_town(blow.victim)}
    return (deed for deed in _shots(review) if deed.seat not in careless)


def _dying_shots(review: Review) -> Iterator[Deed]:
    return (deed for deed in _shots(review) if deed.phase and review.left_in(deed.seat, deed.phase))


def _killers_stopped(review: Review) -> Iterator[Deed]:
    for event in review.events("act_cancelled"):
        killer, blocker = named(event), named(event, "by")
        partners = review.team(review.sides[killer])
        struck = any(deed.seat in partners for deed, _ in review.acts(*_ATTACKS, phase=event.phase))
        if event.move[0] in _ATTACKS and review.is_town(blocker) and not struck:
            yield Deed(blocker, event.phase)


COMMON_HONOURS = (
    Honour("guardian_angel", _saves, times=3),
    Honour("lone_wolf", _lone_wins, needs_win=True),
    Honour("last_of_the_family", _last_of_the_mafia, needs_win=True),
    Honour("above_suspicion", _never_voted_against, needs_win=True),
    Honour("sharpshooter", _clean_shots, times=3),
    Honour("parting_shot", _dying_shots),
    Honour("not_tonight", _killers_stopped, needs_win=True),
    Honour("told_you_so", _right_alone),
    Honour("bloodhound", _unerring_votes, times=4),
    Honour("steady_nerves", _last_vote_of_three, needs_win=True),
    Honour("not_a_scratch", _mafia_lost_nobody, needs_win=True),
    Honour("flawless_town", _town_never_erred, needs_win=True),
)
