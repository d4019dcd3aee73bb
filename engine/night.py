"""The night of either mode: moves as data, passing through named stages."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from engine.chance import draw
from engine.events import CHANCE_HIT, CHANCE_MISSED, REFEREE, Event
from engine.mode import Mode
from engine.roles import NightStage
from engine.scene import Act, Resolution
from engine.state import SILENCED, Game, Move, Seat

KILLED = "killed"
HEALED = "healed"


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
    def __init__(
        self, game: Game, mode: Mode, rolls: Mapping[str, bool], excused: Collection[Seat]
    ) -> None:
        super().__init__(game, mode, excused)
        self._rolls = rolls
        self.cast = {seat: mode.roles[game.players[seat].role] for seat in game.living}
        # In rulebook order, so that the order of the report says nothing about seats.
        self._ruled = [(seat, role) for seat, role in self.cast.items() if role.at_night]
        self._ruled.sort(key=lambda held: list(mode.entries).index(held[1]))
        # G7: those who hear what the mafia are told at dawn.
        self.mafia = tuple(seat for seat in game.opening if game.players[seat].side == "mafia")
        self.attacks: list[Attack] = []
        self.healed: set[Seat] = set()
        self.hidden: set[Seat] = set()
        self.dying: set[Seat] = set()
        self.changes: dict[Seat, str] = {}
        # Deaths that are announced in words of their own, with the role: a kind and a rule.
        self.obituaries: dict[Seat, tuple[str, str]] = {}

    def resolve(self) -> list[Event]:
        self._take_orders()
        self._run(NightStage.BLOCKS)
        self.spend()
        self._run(NightStage.ATTACKS)
        self._run(NightStage.CROSSFIRE)
        self._run(NightStage.TARGETS)
        self._run(NightStage.PROTECTION)
        self._heal()
        self._run(NightStage.FATES)
        self._seal_fates()
        self._run(NightStage.INFORMATION)
        self.game.last_night = [
            Move(act.actor, act.power.name, act.power.slot, act.words, act.targets)
            for act in self.acts
            if not act.cancelled
        ]
        return self.events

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

    def roll(self, chance: str, rule: str) -> bool:
        percent = self.mode.chances[chance]
        hit = self._rolls.get(chance)
        if hit is None:
            hit = draw(self.game.seed, f"{self.game.phase}/{chance}", 100) < percent
        self.note(CHANCE_HIT if hit else CHANCE_MISSED, rule, chance=chance, count=percent)
        return hit

    def _take_orders(self) -> None:
        game, powers = self.game, self.mode.powers
        moves = [move for move in game.moves if powers[move.power].kind == "night"]
        counting = self.mode.counting_orders(game, game.moves)
        # Members who agree give one order between them.
        orders = {move.slot: move for move in reversed(counting)}
        self.take_up([*orders.values(), *(m for m in moves if not powers[m.power].order)])
        for move in sorted(moves, key=lambda move: (move.seat, move.slot)):
            if powers[move.power].order and move not in counting:
                role, rule = self.cast[move.seat].id, self.mode.cites["orders"]
                self.tell(REFEREE, "order_overruled", rule, move.words, player=move.seat, role=role)

    def _run(self, stage: NightStage) -> None:
        for seat, role in self._ruled:
            if stage in role.at_night:
                role.at_night[stage](self, seat)
        for rule in self.mode.night_rules.get(stage, ()):
            rule(self)
        for act in self.acts:
            if stage in act.power.at_night and not act.cancelled:
                act.power.at_night[stage](self, act)

    def _heal(self) -> None:
        for attack in self.in_flight():
            if attack.victim in self.healed:
                self.settle(attack, HEALED, self.mode.cites["healing"])

    def _seal_fates(self) -> None:
        for attack in self.in_flight():
            self.settle(attack, KILLED, attack.rule)
            self.dying.add(attack.victim)
        for seat, role in self.changes.items():
            self.become(seat, role)
        rule = self.mode.cites["departure"]
        for seat in sorted(self.dying):
            if seat in self.obituaries:
                self.remove(seat, "killed", *self.obituaries[seat], shown=True)
            else:
                self.remove(seat, "killed", "killed", rule)
        if not self.dying:
            self.announce("nobody_died", rule)
