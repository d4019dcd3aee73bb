"""A night in the working out: the facts that its stages gather, and the means to add to them."""

from dataclasses import dataclass
from enum import IntEnum, auto

from engine.scene import Act, Resolution, Scene
from engine.state import SILENCED, Seat

KILLED = "killed"
HEALED = "healed"


class NightStage(IntEnum):
    """A night's stages in order. They gather facts; nobody dies before the end of the fates."""

    BLOCKS = auto()  # moves are cancelled; the rest then spend their powers
    ATTACKS = auto()  # weapons are aimed, and shelters and treatments chosen
    CROSSFIRE = auto()  # attacks meet each other, and what stands in their way
    TARGETS = auto()  # attacks meet the roles that they do not simply kill
    PROTECTION = auto()  # what would still kill is warded off, last of all by healing
    FATES = auto()  # what is left lands
    INFORMATION = auto()  # everybody is told what he may know


@dataclass(slots=True, eq=False)
class Attack:
    weapon: str
    attacker: Seat
    # Whom it was aimed at, and whom it will hit.
    target: Seat
    victim: Seat
    rule: str
    # It is not in its owner's hands.
    borrowed: bool = False
    # A special rule has decided that it hits, so the victim's role and a rescue do not help.
    certain: bool = False
    # What came of it. It is in flight until this is set.
    outcome: str | None = None


class Night(Resolution):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        game, roles = self.game, self.mode.roles
        # The roles of those who are in the game while the night is worked out.
        self.cast = {seat: roles[game.players[seat].role] for seat in game.living}
        # G7: those who hear what the mafia are told at dawn.
        self.mafia = tuple(seat for seat in game.opening if game.players[seat].side == "mafia")
        self.attacks: list[Attack] = []
        self.healed: set[Seat] = set()
        self.dying: set[Seat] = set()
        self.changes: dict[Seat, str] = {}
        # Deaths that are announced in words of their own, with the role: a kind and a rule.
        self.obituaries: dict[Seat, tuple[str, str]] = {}

    def stop(self, seat: Seat, by: Act, rule: str) -> None:
        """Cancel what the player was to carry out, and tell him if there was anything (G6)."""
        if not self.cast[seat].stoppable:
            return
        acts = [a for a in self.acts if a.actor == seat and a.power.stoppable and not a.cancelled]
        for act in acts:
            act.cancelled = True
            self.note_act(act, "act_cancelled", rule, by=by.actor)
        if acts:
            self.tell(seat, "stopped", "G6")

    def was_stopped(self, seat: Seat) -> bool:
        return any(act.cancelled and act.actor == seat for act in self.acts)

    def outblock(self, stronger: str, weaker: str, wins: str, loses: str) -> None:
        """Settle two powers that cancel moves when either is aimed at the other's owner.

        `wins` and `loses` are the rules to cite, as seen by the stronger.
        """
        first, second = self.act(stronger), self.act(weaker)
        if first and second:
            if first.target == second.actor:
                self.stop(second.actor, first, wins)
            elif second.target == first.actor:
                self.stop(first.actor, second, loses)

    def attack(self, weapon: str, attacker: Seat, target: Seat, rule: str) -> Attack:
        self.attacks.append(Attack(weapon, attacker, target, target, rule))
        return self.attacks[-1]

    def in_flight(self, at: Seat | None = None) -> list[Attack]:
        return [a for a in self.attacks if a.outcome is None and at in (None, a.victim)]

    def settle(self, attack: Attack, outcome: str, rule: str) -> None:
        """End an attack. The referee's note on it has the kind `attack_<outcome>`."""
        attack.outcome = outcome
        self.note(
            f"attack_{outcome}",
            rule,
            player=attack.attacker,
            target=attack.victim,
            weapon=attack.weapon,
        )

    def silence(self, seat: Seat, days: int, rule: str) -> None:
        self.game.mark(seat, SILENCED, 2 * days - 1)
        self.note("loses_vote", rule, player=seat, count=days)
