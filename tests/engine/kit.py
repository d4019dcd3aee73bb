"""A game told as a record tells it, for rule tests that read like the rulebook.

    night = classic().night("don kill cop, cop shoot m1, !m2 kill don")
    assert night.out == {"m1"}

A player is named after his role; `m1` is a Mafioso and `c1` a Civilian. Every move must be
accepted, but one marked `!`, which a rule must refuse: a slip of the pen in it fails the test.
Absence is off, and chances miss, unless set.
Whatever the engine says on the way must cite a rule and fit its English sentence.
"""

import pickle
import re
from itertools import cycle
from pathlib import Path

import pytest

import engine
from bot.views.narrator import Narrator
from engine import MODES, MOVED, TOWN, Refused, records
from engine.records.notation import Notation
from locales import language

CLASSIC = (
    "don m1 m2 cop doctor lawyer maniac woodman foundling bouncer keymaster thief hobo snitch"
    " c1 c2 c3 c4 c5 c6"
)
WITH_CHEMIST = CLASSIC.replace("maniac", "chemist")
RANKED = "boss deputy reporter thug maniac sheriff journalist doctor girl c1 c2 c3 c4"
QUICK = (
    "don m1 m2 doctor commissar lucky vagabond kamikaze mistress sergeant suicide maniac lawyer"
    " c1 c2 c3"
)


def rules_on(page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"^- \*\*([GCRQ]\d+)\*\*", text, re.MULTILINE)


RULES = rules_on("rules.md")

_SHORT_ROLES = {"m": "mafioso", "c": "civilian"}
# The refusals that a misspelt name or verb gets.
_SLIPS = {"no_such_move", "no_such_ruling", "no_such_player", "ambiguous_name", "open_quote"}
_shapes_checked = set()


def classic(cast=CLASSIC, **settings):
    return Scenario("classic", cast, **settings)


def ranked(cast=RANKED, **settings):
    return Scenario("ranked", cast, **settings)


def quick(cast=QUICK, **settings):
    return Scenario("quick", cast, **settings)


def names(text):
    return set(text.split())


def copy(game):
    return pickle.loads(pickle.dumps(game))


class Scenario:
    def __init__(self, mode, cast, bonus=None, seed="1", **options):
        """`bonus` is a name and a round."""
        self.cast = cast.split()
        stems = [name.rstrip("0123456789") for name in self.cast]
        roles = [_SHORT_ROLES.get(stem, stem) for stem in stems]
        self._record = {
            "mode": mode,
            "seed": seed,
            "options": {"absence": "off", **options},
            "bonus": bonus and {"player": bonus[0], "round": bonus[1]},
            "players": dict(zip(self.cast, roles, strict=True)),
            "phases": [],
        }
        self._notation = Notation(MODES[mode], self.cast)
        self._moves = []
        # The lists of the phase in play, by their keys in a record.
        self._lists = {"moves": self._moves}
        start = self._replay()
        self.state = start.game
        self._narrator = Narrator(language("en"), mode, self.cast)
        self._check_events(start.deal)
        # What the latest move gave rise to.
        self.events = []

    def day(self, *moves, absent=None, **later_steps):
        """Play the next day. Given `absent`, all others vote, in a way that executes nobody.

        The moves of each later step are given under its id, and that step must take place.
        """
        self.at_day().send(*moves)
        if absent is not None:
            self._vote_harmlessly(absent.split())
        for step, step_moves in later_steps.items():
            self.at_step(step).send(step_moves)
        return self.end()

    def night(self, *moves, by_chance=False, **rolls):
        """Play the next night."""
        misses = {} if by_chance else dict.fromkeys(MODES[self.state.mode].chances, False)
        return self.at_night().send(*moves).end(misses | rolls)

    def at_day(self):
        return self._reach("day")

    def at_night(self):
        return self._reach("night")

    def at_step(self, step):
        """Close the step in play, and expect that one to open."""
        self.events = engine.end_step(self.state)
        assert engine.current_step(self.state) == step
        self._moves = self._lists[step] = []
        return self

    def send(self, *moves):
        return self._make(moves, self._play, self._moves)

    def rule(self, *rulings):
        return self._make(rulings, self._rule, self._lists.setdefault("rulings", []))

    def _make(self, texts, command, accepted):
        for text in filter(None, (text.strip() for text in ",".join(texts).split(","))):
            if text.startswith("!"):
                with pytest.raises(Refused) as refused:
                    command(self.state, text[1:])
                self.check_refusal(refused.value)
                assert refused.value.reason not in _SLIPS, f"no rule refuses {text}: it is misspelt"
            else:
                self.events = command(self.state, text)
                accepted.append(text)
        return self

    def end(self, rolls=None):
        """End the phase, and report it as a replay of the whole record does."""
        self._record["phases"].append({**self._lists, "rolls": rolls})
        self._moves = []
        self._lists = {"moves": self._moves}
        replay = self._replay()
        assert len(replay.phases) == len(self._record["phases"]), "the game was already over"
        self.state = replay.game
        self._check_events(replay.phases[-1].events)
        return Report(self, records.summary(replay)["phases"][-1], replay.phases[-1].events)

    def reason(self, move):
        """Why the move would be refused now, or None."""
        return self._reason(self._play, move)

    def ruling_reason(self, ruling):
        return self._reason(self._rule, ruling)

    def _reason(self, command, text):
        try:
            command(copy(self.state), text)
        except Refused as refused:
            self.check_refusal(refused)
            return refused.reason
        return None

    def check_refusal(self, refused):
        self._check(refused.rule, self._narrator.refusal(refused))

    def refuses(self, move):
        reason = self.reason(move)
        assert reason not in _SLIPS, f"no rule refuses {move}: it is misspelt"
        return reason is not None

    def offered(self, name, *words):
        return set(engine.choices(self.state, self.seat(name), words).next)

    @property
    def winner(self):
        return self.state.winner

    @property
    def winners(self):
        return self.names(engine.winners(self.state))

    @property
    def living(self):
        return [self.cast[seat] for seat in self.state.living]

    @property
    def history(self):
        """The events of the deal and of every phase that has ended."""
        return self._replay().events

    def seat(self, name):
        return self.cast.index(name)

    def names(self, seats):
        return {self.cast[seat] for seat in seats}

    def parse(self, move):
        return self._notation.read(move)

    def player(self, name):
        return self.state.players[self.seat(name)]

    def view(self, name):
        view = engine.seat_view(self.state, self.seat(name))
        self._check_events(view.supplies)
        return view

    def knows(self, name):
        return {self.cast[seat]: role for seat, role in self.view(name).known.items()}

    def shown(self):
        return {self.cast[seat]: role for seat, role in engine.town_view(self.state).shown.items()}

    def public_votes(self):
        votes = engine.town_view(self.state).votes.items()
        return dict(self._notation.write(seat, words).split(maxsplit=1) for seat, words in votes)

    def _check_events(self, events):
        for event in events:
            facts = (*event.seats, *event.numbers, *event.terms.items(), event.move[:1])
            shape = (self.state.mode, event.kind, event.rule, facts)
            if shape not in _shapes_checked:
                self._check(event.rule, self._narrator.event(event))
                _shapes_checked.add(shape)

    def _check(self, rule, sentence):
        # A mode cites its own rulebook or the common one.
        assert rule in RULES, f"{rule} is not in docs/rules.md"
        assert rule[0] in ("G", self.state.mode[0].upper()), (rule, sentence)
        assert "None" not in sentence

    def _replay(self):
        return records.replay(records.parse(self._record))

    def _reach(self, kind):
        if self.state.phase.kind != kind:
            self.end()
        return self

    def _play(self, game, move):
        seat, words = self.parse(move)
        if words == ("excuse",):
            return []
        replaced = words == ("replace",)
        events = engine.hand_over(game, seat) if replaced else engine.play(game, seat, words)
        self._check_events(events)
        return events

    def _rule(self, game, ruling):
        events = engine.rule(game, self._notation.read_ruling(ruling))
        self._check_events(events)
        return events

    def _vote_harmlessly(self, absent):
        """In ranked they defend the absent. Otherwise each votes on the next, and all tie."""
        voted = {*absent, *self.public_votes()}
        voters = [n for n in self.living if n not in voted and "vote" in self.offered(n)]
        verb, targets = "vote", voters[1:] + voters[:1]
        if self.state.mode == "ranked":
            verb, targets = "defend", cycle(absent) if absent else targets
        self.send(*(f"{voter} {verb} {on}" for voter, on in zip(voters, targets, strict=False)))


class Report:
    """A phase: the keys of `mafia-bot replay --json`, and who was told what."""

    def __init__(self, scenario, keys, events):
        assert keys["refused"] == []
        self.phase, self.tally = keys["phase"], keys["tally"]
        self.revealed, self.became = keys["revealed"], keys["became"]
        self.out, self.news = _unique(keys["out"]), _unique(keys["news"])
        self.silenced, self.poisoned = _unique(keys["silenced"]), _unique(keys["poisoned"])
        self.learned = {name: _unique(codes) for name, codes in keys["learned"].items()}
        self._scenario = scenario
        assert {str(event.phase) for event in events} == {self.phase}
        self.events = [event for event in events if event.kind != MOVED]
        self.public_events = [event for event in self.events if event.audience == TOWN]
        self.heard = [event.kind for event in self.public_events]
        self.named_in_order = self._named(self.public_events)
        self.named = set(self.named_in_order)

    @property
    def explanations(self):
        """Each event as its rule, its kind and those it names: "C25 attack_killed don c1"."""
        return [" ".join([e.rule, e.kind, *self._named([e])]) for e in self.events]

    def who_learned(self, code):
        return {name for name, codes in self.learned.items() if code in codes}

    def about(self, kind):
        """Whom the public events of that kind name."""
        return set(self._named(event for event in self.public_events if event.kind == kind))

    def private_events(self, name):
        seat = self._scenario.seat(name)
        return [event for event in self.events if event.audience != TOWN and event.reaches(seat)]

    def told(self, name):
        return [event.kind for event in self.private_events(name)]

    def _named(self, events):
        cast = self._scenario.cast
        return [cast[seat] for event in events for seats in event.seats.values() for seat in seats]


def _unique(items):
    assert len(set(items)) == len(items), f"something is reported twice in {items}"
    return set(items)
