"""What a host has chosen for one game, over the group's settings."""

from dataclasses import dataclass, field

from engine import DealPlan


@dataclass(frozen=True)
class OwnSetup:
    """All of it is public, and all of it is plain text.

    Attributes:
        title: the game's name.
        prologue: what the group reads before the deal.
        role_names: his names, by role id.
        mask_names: in place of the group's own.
        mafia: how many of the mafia there are; None leaves it to the line-up.
        line_up: role ids, with the mode's filler in the other seats; empty for the usual one.
        settings: values as they could be typed, by the setting's name, in the order given.
    """

    title: str = ""
    prologue: str = ""
    role_names: dict[str, str] = field(default_factory=dict)
    mask_names: tuple[str, ...] = ()
    mafia: int | None = None
    line_up: tuple[str, ...] = ()
    settings: dict[str, str] = field(default_factory=dict)

    @property
    def plan(self) -> DealPlan | None:
        """None if the roles follow from the options alone."""
        return DealPlan(self.line_up, self.mafia) if self.line_up or self.mafia else None


@dataclass
class Casting:
    """The referees' secret choices. A guest is his id; the computers are -1, -2 and so on."""

    roles: dict[int, str] = field(default_factory=dict)
    bonus_guest: int | None = None
    bonus_round: int | None = None


@dataclass(frozen=True)
class Typing:
    """What a host's next private message is for, and until when."""

    subject: tuple[str, ...]
    until: float


@dataclass(frozen=True)
class Topic:
    """A further topic of the group that the game uses."""

    id: int
    name: str | None = None
