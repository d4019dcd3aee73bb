"""The engine's events, refusals, roles and moves as sentences.

A role's or a power's texts are found by its id, so a new role needs nothing here.
"""

from collections.abc import Collection, Iterable, Sequence

from markupsafe import Markup

from engine import EARLY, MODES, Event, Phase, Power, Refused, Seat, Side, Words
from locales import Language, plain


class Narrator:
    def __init__(self, language: Language, mode: str, names: Sequence[str]) -> None:
        """`names` are by seat; they are escaped unless they are `Markup`."""
        self._language = language
        self._mode = MODES[mode]
        self._names = names

    def event(self, event: Event) -> Markup:
        values: dict[str, object] = {**event.numbers}
        for name, seats in event.seats.items():
            values[name] = self.names(seats)
        for name, terms in event.terms.items():
            if name == "role":
                values[name] = self.role(terms[0])
            elif not event.move:
                values[name] = self._text(f"{name}.{terms[0]}")
        if event.move:
            values["move"] = self.move(
                event.terms.get("role", (self._mode.filler.id,))[0], event.move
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
        return self._text(f"role.{role}.emoji") + " " + self.role_name(role)

    def role_name(self, role: str) -> Markup:
        return self._text(f"role.{role}.name")

    def role_card(self, role: str, line_up: Collection[str]) -> Markup:
        """A power that concerns other roles has its own paragraph, for games that have them."""
        rules = self._mode.roles[role]
        # C3: even asked by his true role, the card says no more than he knows.
        shown = self._mode.roles[rules.disguise or role]
        key = f"role.{shown.id}.card"
        extras = [power for power in shown.powers if power.concerns and not power.is_moot(line_up)]
        keys = [key, *(f"{key}.{power.name}" for power in extras)]
        powers = Markup("\n").join(map(self._text, keys))
        return powers + "\n\n" + self._text(f"goal.{rules.side}")

    def role_summary(self, role: str) -> Markup:
        return self._text(f"role.{role}.summary")

    def side(self, side: Side) -> Markup:
        return self._text(f"side.{side}")

    def move(self, role: str, words: Words) -> Markup:
        """A complete move as a short phrase."""
        try:
            power = self._mode.power_for(role, words)
        except KeyError:
            # What the host does to a seat.
            return self._text(f"move.{words[0]}")
        key, option = f"move.{power.name}", _option(power, words)
        seats = [word for word in words if isinstance(word, int)]
        values = {"option": option, "targets": self.names(seats)}
        values.update(zip(("first", "second"), (self._names[s] for s in seats), strict=False))
        phrase = self._text(f"{key}.{option}", key, **values)
        return self._text("move.early", move=phrase) if words[-1] == EARLY else phrase

    def question(self, role: str, words: Words) -> Markup:
        """What to choose next after a begun move."""
        power = self._mode.power_for(role, words)
        key = f"question.{power.name}"
        seats = [word for word in words if isinstance(word, int)]
        if len(words) < len(power.words):
            return self._text(f"question.{words[0]}")
        if power.options and not _option(power, words):
            return self._text(f"{key}.option")
        if not seats:
            return self._text(key)
        if power.may_be_early:
            return self._text("question.early", move=self.move(role, words))
        return self._text(f"{key}.more", targets=self.names(seats))

    def label(self, role: str, words: Words) -> str:
        """The button for the last of the words, when that is not a seat."""
        power = self._mode.power_for(role, words)
        key = f"label.{power.name}"
        if words[-1] == EARLY:
            return plain(self._text("label.early"))
        if len(words) < len(power.words):
            return plain(self._text(f"label.{words[0]}"))
        if option := _option(power, words):
            return plain(self._text(f"{key}.{option}", "label.option", option=option))
        return plain(self._text(key))

    def _text(self, *keys: str, **values: object) -> Markup:
        """The first of those texts that exists: the mode's own, or else the one for all modes."""
        for key in keys:
            for full in (f"{self._mode.id}.{key}", f"rules.{key}"):
                if self._language.has(full):
                    return self._language.text(full, **values)
        raise KeyError(f"{self._mode.id}.{keys[-1]}")


def _option(power: Power, words: Words) -> str | None:
    given = words[len(power.words) :]
    return str(given[0]) if power.options and given else None
