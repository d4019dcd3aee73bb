"""The engine's events, refusals, roles and moves as sentences.

A role's or a power's texts are found by its id, so a new role needs nothing here.
"""

import re
from collections.abc import Collection, Iterable, Sequence

from markupsafe import Markup

from engine import EARLY, MODES, Event, Phase, Power, Refused, Seat, Side, Words
from locales import Language, plain

# A part of a card that is left out unless one of those roles is dealt. This finds the innermost.
ONLY_WITH_ROLES = re.compile(r"<if ([a-z ]+)>((?:(?!<if ).)*?)</if>", re.DOTALL)


class Narrator:
    def __init__(self, language: Language, mode: str, names: Sequence[str]) -> None:
        """`names` are by seat; they are escaped unless they are `Markup`."""
        self._language = language
        self.mode = MODES[mode]
        self._names = names

    def event(self, event: Event) -> Markup:
        values: dict[str, object] = {**event.numbers}
        for name, seats in event.seats.items():
            values[name] = self.names(seats)
        for name, terms in event.terms.items():
            if name == "role":
                values[name] = self.role(terms[0])
            elif not event.move and name != "step":
                values[name] = self.text(f"{name}.{terms[0]}")
        if event.move:
            values["move"] = self.move(
                event.terms.get("role", (self.mode.filler.id,))[0], event.move
            )
        return self._language.text(f"event.{event.kind}", **values)

    def refusal(self, refused: Refused) -> Markup:
        role = refused.role and self.role_name(refused.role)
        return self._language.text(f"refused.{refused.reason}", count=refused.count, role=role)

    def names(self, seats: Iterable[Seat]) -> Markup:
        return self._language.join(self._names[seat] for seat in seats)

    def phase(self, phase: Phase) -> Markup:
        return self._language.text(f"phase.{phase.kind}", number=phase.number)

    def role(self, role: str) -> Markup:
        return self.text(f"role.{role}.emoji") + " " + self.role_name(role)

    def role_name(self, role: str) -> Markup:
        return self.text(f"role.{role}.name")

    def role_card(self, role: str, line_up: Collection[str]) -> Markup:
        """A role's powers and limits, then how it wins."""
        return self.role_powers(role, line_up) + "\n\n" + self.role_goal(role, line_up)

    def role_powers(self, role: str, line_up: Collection[str]) -> Markup:
        """A power that concerns other roles has its own paragraph, for games that have them."""
        # C3: even asked by his true role, the card says no more than he knows.
        shown = self.mode.roles[self.mode.roles[role].disguise or role]
        key = f"role.{shown.id}.card"
        extras = [power for power in shown.powers if power.concerns and not power.is_moot(line_up)]
        keys = [key, *(f"{key}.{power.name}" for power in extras)]
        return _for_line_up(Markup("\n").join(map(self.text, keys)), line_up)

    def role_goal(self, role: str, line_up: Collection[str]) -> Markup:
        return _for_line_up(self.text(f"goal.{self.mode.roles[role].side}"), line_up)

    def role_summary(self, role: str, line_up: Collection[str] | None = None) -> Markup:
        """Without a line-up it is for any game of the mode."""
        return _for_line_up(self.text(f"role.{role}.summary"), line_up or self.mode.roles)

    def side(self, side: Side) -> Markup:
        return self.text(f"side.{side}")

    def move(self, role: str, words: Words) -> Markup:
        """A complete move as a short phrase."""
        try:
            power = self.mode.power_for(role, words)
        except KeyError:
            # What the host does to a seat.
            return self.text(f"move.{words[0]}")
        key, option = f"move.{power.name}", _option(power, words)
        seats = [word for word in words if isinstance(word, int)]
        values = {"option": option, "targets": self.names(seats)}
        values.update(zip(("first", "second"), (self._names[s] for s in seats), strict=False))
        phrase = self.text(f"{key}.{option}", key, **values)
        return self.text("move.early", move=phrase) if words[-1] == EARLY else phrase

    def question(self, role: str, words: Words) -> Markup:
        """What to choose next after a begun move."""
        power = self.mode.power_for(role, words)
        key = f"question.{power.name}"
        seats = [word for word in words if isinstance(word, int)]
        if len(words) < len(power.words):
            return self.text(f"question.{words[0]}")
        if power.options and not _option(power, words):
            return self.text(f"{key}.option")
        if not seats:
            return self.text(key)
        if power.may_be_early:
            return self.text("question.early", move=self.move(role, words))
        return self.text(f"{key}.more", targets=self.names(seats))

    def label(self, role: str, words: Words) -> str:
        """The button for the last of the words, when that is not a seat."""
        power = self.mode.power_for(role, words)
        key = f"label.{power.name}"
        if words[-1] == EARLY:
            return plain(self.text("label.early"))
        if len(words) < len(power.words):
            return plain(self.text(f"label.{words[0]}"))
        if option := _option(power, words):
            return plain(self.text(f"{key}.{option}", "label.option", option=option))
        return plain(self.text(key))

    def text(self, *keys: str, **values: object) -> Markup:
        """The first of those texts that exists: the mode's own, or else the one for all modes."""
        if (found := self.optional(*keys, **values)) is None:
            raise KeyError(f"{self.mode.id}.{keys[-1]}")
        return found

    def optional(self, *keys: str, **values: object) -> Markup | None:
        """As `text`, for what a mode need not have."""
        for key in keys:
            for full in (f"{self.mode.id}.{key}", f"rules.{key}"):
                if self._language.has(full):
                    return self._language.text(full, **values)
        return None


def _for_line_up(text: Markup, line_up: Collection[str]) -> Markup:
    def kept(part: re.Match[str]) -> str:
        return part[2] if any(role in line_up for role in part[1].split()) else ""

    html, found = str(text), 1
    while found:
        html, found = ONLY_WITH_ROLES.subn(kept, html)
    return Markup("\n".join(line.rstrip() for line in html.rstrip().split("\n")))


def _option(power: Power, words: Words) -> str | None:
    given = words[len(power.words) :]
    return str(given[0]) if power.options and given else None
