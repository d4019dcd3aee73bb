"""The ballot, which accuses, and the trial, which hangs or spares (Q17 to Q20)."""

from dataclasses import replace

from engine.day import VOTE, Day
from engine.options import Option
from engine.quick import absence
from engine.quick.roles import kamikaze
from engine.quick.roles.suicide import SUICIDE
from engine.roles import Power
from engine.scene import Scene
from engine.state import BALLOT, Game, Seat
from engine.steps import Step

OPTION = Option("trial", (True, False), True)

AGAINST = Power(name="vote", words=("vote",), rule="Q17", kind="vote", slot=VOTE)
ABSTAIN = replace(AGAINST, name="abstain", words=("abstain",), fewest=0, most=0)
HANG = replace(ABSTAIN, name="hang", words=("hang",), rule="Q19")
SPARE = replace(HANG, name="spare", words=("spare",))


def _close_ballot(scene: Scene) -> None:
    day, game = Day(scene), scene.game
    absence.note_missed_votes(day)
    scores = day.count()
    abstentions = _count(scene, ABSTAIN)
    leader = day.sole_leader(scores)
    if leader is None or scores[leader] <= abstentions:
        scene.announce("nobody_accused", "Q18")
        return
    game.subject = leader
    scene.announce("accused", "Q18", player=leader, count=scores[leader])
    if not OPTION.of(game.options):
        _hang(scene, leader)


def _close_trial(scene: Scene) -> None:
    accused = scene.game.subject
    if accused is None or _accused_has_left(scene.game):
        scene.announce("no_verdict", "Q19")
    elif _count(scene, HANG) > _count(scene, SPARE):
        _hang(scene, accused)
    else:
        scene.announce("spared", "Q19", player=accused)


def _count(scene: Scene, power: Power) -> int:
    """How many cast that vote. The referee is told who."""
    voters = sorted(move.seat for move in scene.game.moves if move.power == power.name)
    if voters:
        scene.note(f"ballots_{power.name}", power.rule, players=voters)
    return len(voters)


def _hang(scene: Scene, seat: Seat) -> None:
    if scene.role(seat) is kamikaze.KAMIKAZE:
        kamikaze.hang(scene, seat)
        return
    scene.remove(seat, "executed", "hanged", "Q19")
    if scene.role(seat) is SUICIDE:
        scene.announce("suicide_wins", "Q20", player=seat)


def _accused_has_left(game: Game) -> bool:
    return game.subject not in game.living


BALLOT_STEP = Step(BALLOT, resolve=_close_ballot)
TRIAL = Step(
    "trial",
    powers=(HANG, SPARE),
    takes_place=lambda game: game.subject is not None and bool(OPTION.of(game.options)),
    is_over=_accused_has_left,
    resolve=_close_trial,
)
