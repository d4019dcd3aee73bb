"""A change to a game in the making, and the events that it gives rise to."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

from engine.chance import draw
from engine.events import (
    CHANCE_HIT,
    CHANCE_MISSED,
    REFEREE,
    TOWN,
    Audience,
    Event,
    Fact,
    make_event,
)
from engine.specs import PowerSpec, RoleSpec
from engine.state import Cause, Departure, Game, Seat, Words


class ModeSpec(Protocol):
    """What a scene reads of its `Mode`, whose rules are themselves functions of scenes."""

    @property
    def roles(self) -> Mapping[str, RoleSpec]: ...
    @property
    def powers(self) -> Mapping[str, PowerSpec]: ...
    @property
    def cites(self) -> Mapping[str, str]: ...
    @property
    def chances(self) -> Mapping[str, int]: ...
    @property
    def shows_roles(self) -> Callable[[Game], bool]: ...


@dataclass(slots=True, eq=False)
class Act:
    """A move that counts, in the hands of the player who carries it out."""

    power: PowerSpec
    actor: Seat
    words: Words
    targets: tuple[Seat, ...]
    sender: Seat
    cancelled: bool = False

    @property
    def target(self) -> Seat:
        return self.targets[0]

    @property
    def option(self) -> str:
        return str(self.words[len(self.power.words)])


class Scene:
    """The means by which a rule changes a game and says what happened."""

    def __init__(self, game: Game, mode: ModeSpec, rolls: Mapping[str, bool] | None = None) -> None:
        self.game = game
        self.mode = mode
        self.rolls = rolls
        self.events: list[Event] = []

    def role(self, seat: Seat) -> RoleSpec:
        return self.mode.roles[self.game.players[seat].role]

    def roll(self, chance: str, rule: str) -> bool:
        """Whether one of the mode's chances hits: as the record fixes it, or else by the seed."""
        percent = self.mode.chances[chance]
        hit = self.rolls.get(chance) if self.rolls else None
        if hit is None:
            hit = draw(self.game.seed, f"{self.game.phase}/{chance}", 100) < percent
        self.note(CHANCE_HIT if hit else CHANCE_MISSED, rule, chance=chance, count=percent)
        return hit

    def tell(
        self, audience: Audience | Seat, kind: str, rule: str, words: Words = (), /, **facts: Fact
    ) -> None:
        audience = (audience,) if isinstance(audience, int) else audience
        if audience:
            self.events.append(make_event(self.game.phase, audience, kind, rule, words, facts))

    def announce(self, kind: str, rule: str, /, **facts: Fact) -> None:
        self.events.append(make_event(self.game.phase, TOWN, kind, rule, (), facts))

    def note(self, kind: str, rule: str, /, **facts: Fact) -> None:
        """For the referee, and for the story that is told when the game is over."""
        self.events.append(make_event(self.game.phase, REFEREE, kind, rule, (), facts))

    def show(self, seat: Seat, kind: str, rule: str) -> None:
        """Announce a player's role."""
        player = self.game.players[seat]
        player.shown = player.role
        self.announce(kind, rule, player=seat, role=player.role)

    def confide(
        self, audience: Iterable[Seat], kind: str, rule: str, seat: Seat, role: str, **facts: Fact
    ) -> None:
        """Tell some players in private which role a player has."""
        audience = tuple(audience)
        for listener in audience:
            if listener != seat:
                self.game.players[listener].known[seat] = role
        self.tell(audience, kind, rule, player=seat, role=role, **facts)

    def become(self, seat: Seat, role: str) -> None:
        player = self.game.players[seat]
        player.role = role
        player.side = self.mode.roles[role].side

    def remove(self, seat: Seat, cause: Cause, kind: str, rule: str, shown: bool = False) -> None:
        """Take a player out of the game. One rule hides his role or not, whatever the cause."""
        player = self.game.players[seat]
        player.alive = False
        self.game.living = tuple([other for other in self.game.living if other != seat])
        player.departure = Departure(self.game.phase, cause)
        if shown or self.mode.shows_roles(self.game):
            self.show(seat, kind, rule)
        else:
            self.announce(f"{kind}_hidden", rule, player=seat)


class Resolution(Scene):
    """What the working out of a day and of a night have in common."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene.game, scene.mode, scene.rolls)
        self.events = scene.events
        self.acts: list[Act] = []

    def note_act(self, act: Act, kind: str, rule: str, **facts: Fact) -> None:
        role = self.game.players[act.actor].role
        self.tell(REFEREE, kind, rule, act.words, player=act.actor, role=role, **facts)

    def act(self, power: str) -> Act | None:
        """The use of that power, unless there is none or it was cancelled."""
        for act in self.acts:
            if act.power.name == power and not act.cancelled:
                return act
        return None

    def spend(self) -> None:
        """Count the uses of limited powers."""
        for act in self.acts:
            if not act.cancelled:
                if act.power.once:
                    self.game.use(act.power.name)
                if act.power.times_each:
                    self.game.use(act.power.name, act.target)
