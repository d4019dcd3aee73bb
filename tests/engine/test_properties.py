"""What holds in every game, tried on random ones of every mode and all sizes."""

import json
from random import Random

import pytest
from pydantic import TypeAdapter

import engine
from engine import MODES, MOVED, Event, Game, Refused, records
from tests.engine.kit import copy
from tests.engine.random_games import (
    END,
    Command,
    any_words,
    finish,
    random_game,
    random_games,
    refusal,
)

GAME, EVENTS = TypeAdapter(Game), TypeAdapter(list[Event])

pytestmark = pytest.mark.parametrize("mode", MODES)


def test_every_game_whose_players_vote_ends(mode):
    assert all(played.end.winner for played in random_games(mode))


def test_the_random_games_try_every_kind_of_move(mode):
    made = {command.words for played in random_games(mode) for command in played.commands}
    untried = {
        name
        for name, power in MODES[mode].powers.items()
        if not any(words[: len(power.words)] == power.words for words in made)
    }
    assert untried <= {"ask_referee"}


def is_offered(game, seat, words):
    """Whether a player could build the move from what `choices` offers, word by word."""
    for length, word in enumerate(words):
        if word not in engine.choices(game, seat, words[:length]).next:
            return False
    return engine.choices(game, seat, words).complete


def test_every_offered_move_is_accepted_and_none_leads_to_a_dead_end(mode):
    chance = Random(1)
    for played in random_games(mode):
        for game in played.moments(every=15):
            seat = chance.choice(game.living)
            for verb in engine.choices(game, seat).next:
                words = finish(game, seat, verb, chance)
                assert engine.play(copy(game), seat, words)[0].move == words


def test_any_other_move_is_refused_and_changes_nothing(mode):
    chance, refusals = Random(2), 0
    for played in random_games(mode):
        for game in played.moments(every=15):
            trial = copy(game)
            for _ in range(8):
                seat = chance.randrange(len(game.players))
                words = any_words(game, seat, chance)
                if is_offered(game, seat, words):
                    engine.play(copy(game), seat, words)
                else:
                    with pytest.raises(Refused):
                        engine.play(trial, seat, words)
                    refusals += 1
            assert trial == game
    assert refusals > 500


def test_saving_and_loading_at_any_point_changes_nothing(mode):
    for played in random_games(mode)[::2]:
        game, events = copy(played.start), []
        for command in played.commands:
            game = GAME.validate_json(GAME.dump_json(game))
            events += command.apply(game)
        assert game == played.end
        assert EVENTS.validate_json(EVENTS.dump_json(events)) == played.events[-len(events) :]


def test_no_command_on_a_copy_changes_its_original(mode):
    for players in range(5, 21, 3):
        played = random_game(mode, players, ruled=True)
        game = copy(played.start)
        for command in played.commands:
            original, saved, game = game, GAME.dump_json(game), game.copy()
            command.apply(game)
            assert GAME.dump_json(original) == saved
        assert game == played.end


def test_the_record_replays_to_the_same_game(mode):
    for played in random_games(mode):
        names = [f"Player '{seat}" for seat in range(len(played.end.players))]
        record = json.loads(json.dumps(records.export(played.end, played.events, names)))
        replay = records.replay(records.parse(record))
        assert (replay.game, replay.events) == (played.end, played.events)


def test_the_record_of_a_game_with_rulings_replays_to_the_same_end(mode):
    made = set()
    for players in range(5, 21):
        played = random_game(mode, players, ruled=True)
        made |= {command.words[0] for command in played.commands if command.seat is None}
        names = [f"Player {seat}" for seat in range(players)]
        replay = records.replay(records.parse(records.export(played.end, played.events, names)))
        assert [phase.refused for phase in replay.phases if phase.refused] == []
        assert outcomes(replay.events) == outcomes(played.events)
        assert (replay.game.winner, replay.game.unrated) == (played.end.winner, played.end.unrated)
    assert made >= {ruling.verb for ruling in MODES[mode].rulings}


def outcomes(events):
    """A record takes a phase's rulings first, and leaves out the votes that they dropped."""
    kept = [event for event in events if event.kind != MOVED]
    return sorted(kept, key=lambda event: not event.kind.startswith(engine.RULED))


def reordered(commands, game, chance):
    """The commands in another order, but each player's own, and the pair's (R4), as they were."""

    def sender(command):
        link = engine.link(game, command.seat)
        return "pair" if link and link.id == "pair" else command.seat

    queues = {}
    for command in commands:
        queues.setdefault(sender(command), []).append(command)
    return [queues[sender(command)].pop(0) for command in chance.sample(commands, len(commands))]


def test_the_order_of_different_players_night_moves_does_not_matter(mode):
    chance, nights = Random(3), 0
    for played in random_games(mode):
        game, other, sent = copy(played.start), copy(played.start), []
        for command in played.commands:
            events = command.apply(game)
            if command.words != END:
                sent.append(command)
                continue
            somebody_left = any(earlier.words[0] in ("leave", "surrender") for earlier in sent)
            if other.phase.kind == "night" and not somebody_left:
                sent, nights = reordered(sent, other, chance), nights + 1
            for earlier in sent:
                earlier.apply(other)
            assert (command.apply(other), other) == (events, game)
            sent = []
    assert nights > 50


def outlook(game, seat, probes):
    """All that the engine will tell a seat when asked."""
    verbs = engine.choices(game, seat).next
    return (
        engine.seat_view(game, seat),
        engine.link(game, seat),
        engine.owes_move(game, seat),
        engine.pass_is_a_miss(game, seat),
        [(verb, engine.choices(game, seat, (verb,))) for verb in verbs],
        [str(refusal(game, seat, words) or engine.choices(game, seat, words)) for words in probes],
    )


class Twin:
    """The same game but for what is hidden: two seats swap roles, and some secret moves are lost.

    `unaware` are the seats that have so far been told exactly the same in both games.
    """

    def __init__(self, played, chance):
        start, self._chance = played.start, chance
        first, second = chance.sample(range(len(start.players)), 2)
        self._swap = {first: second, second: first}
        roles = [player.dealt_role for player in start.players]
        swapped = [roles[self._swap.get(seat, seat)] for seat in range(len(roles))]
        self.real, told = engine.set_up(start.mode, roles, start.options, start.seed, start.bonus)
        self.game, twin_told = engine.set_up(start.mode, swapped, start.options, start.seed)
        cards = MODES[start.mode].card
        self.unaware = {
            seat
            for seat, player in enumerate(self.real.players)
            if cards(player) is cards(self.game.players[seat])
        }
        self._compare(told, twin_told)

    def follow(self, command):
        secret = self.real.phase.kind == "night" and command.words not in (END, ("leave",))
        events = command.apply(self.real)
        twin_command = (
            Command(self._swap.get(command.seat, command.seat), command.words)
            if secret
            else command
        )
        try:
            lost = secret and self._chance.random() < 0.05
            twin_events = [] if lost else twin_command.apply(self.game)
        except Refused:
            twin_events = []
        self._compare(events, twin_events)
        if self.real.winner or self.game.winner:
            self.unaware = set()

    def _compare(self, events, twin_events):
        def told(all_events, seat):
            return [event for event in all_events if event.reaches(seat)]

        aware = {seat for seat in self.unaware if told(events, seat) != told(twin_events, seat)}
        # The mafia share their once-a-game powers, and so what their head knows of them (G6).
        mafia = set(self.real.living_of("mafia"))
        if aware & mafia and any(event.kind != MOVED for event in events + twin_events):
            aware |= mafia
        self.unaware -= aware


def test_a_seat_sees_nothing_that_he_has_not_been_told(mode):
    chance, turns_compared = Random(4), []
    for played in random_games(mode) * 3:
        twin = Twin(played, chance)
        for command in played.commands:
            if command.words == END or chance.random() < 0.02:
                for seat in chance.sample(sorted(twin.unaware), min(3, len(twin.unaware))):
                    probes = [any_words(twin.real, seat, chance) for _ in range(3)]
                    assert outlook(twin.real, seat, probes) == outlook(twin.game, seat, probes)
                    turns_compared.append(twin.real.turn)
            twin.follow(command)
            if not twin.unaware:
                break
    assert sum(turn >= 3 for turn in turns_compared) > 100
