"""What holds at every turn of games between computers."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest

import engine
from engine import MODES, REFEREE, Bonus, Options, Power, Refused, Role, Statement, computer
from engine.state import Status
from engine.statements import FINDINGS, KINDS
from tests.engine.computer.kit import ALL_KINDS
from tests.engine.kit import copy

SIZES = (5, 7, 9, 10, 13, 13, 17, 21)
# Not worth a night's kill to a computer; and a question that only a person can type.
UNASKED = {"ask_visited", "ask_girl_blocked", "ask_town_roles", "ask_referee"}
# Their moment seldom comes, so they have examples of their own.
RARE = {"wield_mafia", "wield_maniac", "kill_and_scare", "ask_among", "poison", "torture"}
RARE |= {"refuse_deal", "scare", "take", "wield_cop", "command"}


def turn(game, seat, memory, seating):
    """All that he would say and do now, with his reasons."""
    moves = computer.decide(game, seat, ALL_KINDS, memory, seating)
    return (
        computer.speech(game, seat, memory, seating),
        moves,
        [computer.reason_for(game, seat, words, memory, seating) for words in moves],
        computer.proposal(game, seat, memory, seating),
    )


def turns(mode, players, seed):
    """Each turn of a game with strict absence, before it is played."""
    game, events = engine.deal(mode, players, Options(), str(seed))
    memory, seating = computer.Memory(events), computer.Seating(str(seed))
    while not game.winner:
        for seat in game.living:
            speech, moves, *_ = taken = turn(game, seat, memory, seating)
            yield game, events, seat, taken
            for words in (*(said.words for said in (speech.statements if speech else ())), *moves):
                happened = engine.play(game, seat, words)
                memory.hear(happened)
                events += happened
        happened = engine.end_step(game)
        memory.hear(happened)
        events += happened


def with_other_secrets(game, seat, chance):
    """A world that the seat cannot tell from this one."""
    other, view = copy(game), engine.seat_view(game, seat)
    other.seed = "another seed"
    other.bonus = Bonus(chance.choice(game.living), game.phase.number)
    known = {seat, *view.known, *view.town.shown}
    for group in (game.living, set(range(len(game.players))) - set(game.living)):
        strangers = [s for s in group if s not in known]
        for mine, theirs in zip(strangers, chance.sample(strangers, len(strangers)), strict=True):
            player, source = other.players[mine], game.players[theirs]
            player.role, player.dealt_role = source.role, source.dealt_role
            player.side, player.known = source.side, source.known
            if player.alive:
                other.opening[mine] = source.role
    seen = {seat, *(partner for partner, _ in view.partner_moves)}
    other.moves = [move for move in game.moves if move.seat in seen or move.slot == "vote"]
    other.last_night = [move for move in game.last_night if move.seat == seat]
    other.statuses += [Status("treated", s, game.turn) for s in game.living]
    return other


@pytest.mark.parametrize("mode", MODES)
def test_a_decision_rests_on_nothing_but_what_the_seat_knows(mode):
    chance, changed = Random(1), 0
    for players, seed in ((9, 1), (16, 4)):
        for game, events, seat, taken in turns(mode, players, seed):
            other = with_other_secrets(game, seat, chance)
            own = computer.Memory(event for event in events if event.reaches(seat))
            assert turn(other, seat, own, computer.Seating(str(seed))) == taken
            changed += bool(taken[1]) and other.players != game.players
    assert changed > 50


@cache
def played(mode):
    """The powers used, and the kinds of all events, over games of many sizes."""
    powers, kinds = set(), set()
    for seed in range(len(SIZES)):
        for game, events, seat, taken in turns(mode, SIZES[seed % len(SIZES)], seed):  # noqa: B007
            role = game.players[seat].role
            powers.update(MODES[mode].power_for(role, words).name for words in taken[1])
        kinds.update(event.kind for event in events)
    return powers, kinds


@pytest.mark.parametrize("mode", MODES)
def test_every_power_with_a_tactic_is_used(mode):
    assert set(MODES[mode].tactics.powers) - played(mode)[0] <= UNASKED | RARE


@pytest.mark.parametrize("mode", MODES)
def test_strict_absence_finds_no_fault_with_computers(mode):
    faults = {"absent", "penalty_votes", "pick_missed", "missed_picks", "night_missed"}
    assert not faults & played(mode)[1]


def test_a_power_that_has_no_tactic_is_played_legally(monkeypatch):
    swap = Power(name="swap", words=("swap",), rule="G2", options=("a", "b"), fewest=2, most=3)
    juggler = Role(id="juggler", side="town", powers=(swap,))
    classic = MODES["classic"]
    monkeypatch.setitem(
        MODES, "classic", replace(classic, entries={**classic.entries, juggler: (4,)})
    )
    made = [
        words for seed in (1, 2) for *_, taken in turns("classic", 13, seed) for words in taken[1]
    ]
    assert any(words[0] == "swap" for words in made)


def test_what_is_for_the_referee_is_not_remembered():
    *_, (_, events, _, _) = turns("classic", 7, 1)
    memory = computer.Memory(event for event in events if event.audience == REFEREE)
    assert (memory.told, vars(memory.history)) == ({}, vars(computer.Memory().history))


@pytest.mark.parametrize(
    ("mode", "side", "games"),
    [("ranked", "mafia", 30), ("ranked", "town", 12), ("quick", "town", 12)],
)
def test_computers_beat_chance_on_the_same_deals(mode, side, games):
    def wins(strategy):
        by_side = dict.fromkeys(MODES[mode].sides, "random") | {side: strategy}
        deals = (engine.deal(mode, 9, Options(), str(seed)) for seed in range(games))
        return sum(computer.play_out(*deal, by_side, Random(1)) == side for deal in deals)

    assert wins("computer") - wins("random") > 0.15 * games


class Babbler(computer.Match):
    """Seats also say things at random, true or not, as a person or a predecessor might have."""

    def speak(self, seat):
        game, chance, memory = self.game, self.chance, self.memories["computer"]
        term = chance.choice(["", "", *FINDINGS, *game.dealt_roles])
        targets = chance.sample(range(len(game.players)), FINDINGS.get(term, chance.random() < 0.7))
        kind = ("report" if targets else "claim") if term else chance.choice(KINDS)
        with suppress(Refused):
            speaker = chance.randrange(len(game.players))
            memory.hear(engine.say(game, speaker, Statement(kind, tuple(targets), term)))
        people = frozenset(game.living) - {seat}
        for _ in range(5):
            speech = computer.speech(game, seat, memory, self.seating._replace(people=people))
            if speech is None:
                return False
            assert speech.reason is None or speech.reason.kind in computer.REASONS
            for statement in speech.statements:
                memory.hear(engine.say(game, seat, statement))
        raise AssertionError(f"he does not stop talking: {speech}")


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("players", [6, 15])
def test_computers_answer_any_talk_legally_and_then_fall_silent(mode, players):
    game, dealt = engine.deal(mode, players, Options(), "1")
    assert Babbler(game, dealt, {}, Random(players)).play_out() == game.winner is not None
