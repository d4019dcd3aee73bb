"""The Hobo, who pays his attackers with his vote (C35, C36); and so the vote itself (C5)."""

from collections.abc import Iterator

from engine.classic.weapons import MAFIAS_GUN, listeners
from engine.day import Ballot, Day
from engine.night import Attack, Night
from engine.roles import Ban, NightStage, Power, Role, Supply
from engine.scene import Scene
from engine.state import SILENCED, Game, Seat

# A holder has the first status once for each claim. The Hobo has the second all day.
CLAIM = "claim"
CLAIMED = "claimed"

_VOTE_CLAIMED = Ban("vote_claimed", "C36")
_NO_CLAIM = Ban("no_claim", "C36")
_COMMAND_IS_FINAL = Ban("command_is_final", "C36")
_NOT_THE_HOBO = Ban("not_the_hobo", "C36")


def is_claimed(game: Game) -> bool:
    return bool(game.marked(CLAIM))


def cast_claimed_votes(day: Day) -> None:
    game = day.game
    for hobo in game.marked(CLAIMED):
        day.owing_no_vote.add(hobo)
        # G20: a command for a silenced Hobo is accepted, but not cast.
        if game.has(hobo, SILENCED):
            continue
        kind = "hobo_voted"
        for move in game.moves:
            if move.power == COMMAND.name:
                day.note("commanded", "C36", player=move.seat, target=move.targets[0])
                for _ in range(game.marked(CLAIM).count(move.seat)):
                    day.ballots.append(Ballot(hobo, move.targets[0], VOTE.name))
                    voter = {"player": hobo} if kind == "hobo_voted" else {}
                    day.announce(kind, "C36", target=move.targets[0], **voter)
                    kind = "text_message_vote"


def lapse_claims(scene: Scene) -> None:
    game = scene.game
    holders = sorted(set(game.marked(CLAIM)))
    if not holders:
        return
    [hobo] = game.marked(CLAIMED)
    for holder in holders:
        if not (game.players[holder].alive and game.players[hobo].alive):
            game.unmark(holder, CLAIM)
    if not game.players[hobo].alive:
        game.moves = [move for move in game.moves if move.power != COMMAND.name]
    elif not is_claimed(game):
        scene.tell(hobo, "vote_returned", "C35")


def _survive(night: Night, seat: Seat) -> None:
    for attack in night.in_flight(seat):
        night.settle(attack, "hobo", "C35")


def _grant_claims(night: Night, seat: Seat) -> None:
    game = night.game
    for attack in night.attacks:
        holder = _claimant(night, attack) if attack.outcome == "hobo" else None
        if holder is None:
            continue
        attack.outcome = "claimed"
        game.mark(holder, CLAIM, 1)
        night.confide((holder,), "claim_gained", "C35", seat, HOBO.id)
        if attack.weapon == MAFIAS_GUN and holder in night.mafia:
            partners = [member for member in night.mafia if member != holder]
            night.confide(partners, "claim_to_partner", "C35", seat, HOBO.id, holder=holder)
        if attack.borrowed and holder != attack.attacker:
            night.confide(listeners(night, attack), "claim_to_owner", "C35", seat, HOBO.id)
    if is_claimed(game):
        game.mark(seat, CLAIMED, 1)
        night.tell(seat, "your_vote_is_claimed", "C35")


def _claimant(night: Night, attack: Attack) -> Seat | None:
    game = night.game
    if attack.borrowed:
        owners = [seat for seat in game.living if night.role(seat).weapon == attack.weapon]
        if owners:
            return min(owners, key=lambda seat: game.players[seat].role != "don")
    return attack.attacker if game.players[attack.attacker].alive else None


def _vote_ban(game: Game, seat: Seat) -> Ban | None:
    is_his = game.statuses and game.has(seat, CLAIMED)
    return _VOTE_CLAIMED if is_his and is_claimed(game) else None


def _command_ban(game: Game, seat: Seat) -> Ban | None:
    if not (game.statuses and game.has(seat, CLAIM)):
        return _NO_CLAIM
    return _COMMAND_IS_FINAL if game.move_in(seat, COMMAND.slot) else None


def _supplies(game: Game, seat: Seat) -> Iterator[Supply]:
    if _vote_ban(game, seat):
        yield Supply("your_vote_is_claimed", "C35")


VOTE = Power(name="vote", words=("vote",), rule="C5", kind="vote", ban=_vote_ban)
COMMAND = Power(
    name="command",
    words=("command",),
    rule="C36",
    kind="command",
    ban=_command_ban,
    spared=lambda game, seat, named: dict.fromkeys(game.marked(CLAIMED), _NOT_THE_HOBO),
)

HOBO = Role(
    id="hobo",
    side="town",
    supplies=_supplies,
    at_night={NightStage.TARGETS: _survive, NightStage.INFORMATION: _grant_claims},
)
