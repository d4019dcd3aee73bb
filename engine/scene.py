"""A change to a game in the making, and the events that it gives rise to."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from engine.events import REFEREE, TOWN, Audience, Event, Fact, make_event
from engine.mode import Mode
from engine.roles import Power, Role
from engine.state import Cause, Departure, Game, Move, Seat, Words


@dataclass(slots=True, eq=False)
class Act:
    """A move that counts, in the hands of the player who carries it out."""

    power: Power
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
    def __init__(self, game: Game, mode: Mode) -> None:
        self.game = game
        self.mode = mode
        self.events: list[Event] = []

    def role(self, seat: Seat) -> Role:
        return self.mode.roles[self.game.players[seat].role]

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

    def __init__(self, game: Game, mode: Mode, excused: Collection[Seat]) -> None:
        super().__init__(game, mode)
        self.excused = excused
        self.acts: list[Act] = []

    def take_up(self, moves: Iterable[Move]) -> None:
        """Make acts in an order that owes nothing to who sent first, nor to who sits where."""
        game, mode = self.game, self.mode
        for move in sorted(moves, key=lambda move: (mode.power_order[move.power], move.seat)):
            power = mode.powers[move.power]
            actor = mode.performer(game, move) if power.order else move.seat
            self.acts.append(Act(power, actor, move.words, move.targets, move.seat))
            kind = "act" if actor == move.seat else "act_on_order"
            self.note_act(self.acts[-1], kind, power.rule, sender=move.seat)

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
        for act in self.acts:
            if not act.cancelled:
                if act.power.once:
                    self.game.use(act.power.name)
                if act.power.times_each:
                    self.game.use(act.power.name, act.target)
