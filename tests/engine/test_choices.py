"""The moves that a seat is offered, and the reason why any other is refused."""

import pytest

import engine
from tests.engine.kit import classic, names, ranked

TABLE = names("pass speak leave")


@pytest.mark.parametrize(
    ("name", "by_day", "by_night"),
    [
        ("don", "vote surrender", "kill hide refuse_deal surrender"),
        ("m1", "vote surrender", "kill hide refuse_deal surrender"),
        ("cop", "vote", "shoot"),
        ("doctor", "vote", "heal"),
        ("lawyer", "vote defend", ""),
        ("maniac", "vote", "kill"),
        ("woodman", "vote", "block"),
        ("bouncer", "vote bar", ""),
        ("keymaster", "vote admit", ""),
        ("thief", "vote", "steal"),
        *((name, "vote", "") for name in ("foundling", "hobo", "snitch", "c1")),
    ],
)
def test_each_classic_role_is_offered_its_verbs(name, by_day, by_night):
    game = classic()
    assert game.offered(name) == names(by_day) | TABLE
    assert game.at_night().offered(name) == names(by_night) | TABLE


@pytest.mark.parametrize(
    ("name", "verbs"),
    [
        ("boss", "kill kill_and_scare scare ask surrender"),
        ("deputy", "kill kill_and_scare scare ask surrender"),
        ("reporter", "interview kill kill_and_scare scare ask surrender"),
        ("thug", "block kill kill_and_scare scare ask surrender"),
        ("maniac", "kill butcher torture"),
        ("sheriff", "shoot"),
        ("journalist", "compare"),
        ("doctor", "heal heal_from serum poison"),
        ("girl", "block"),
        ("c1", ""),
    ],
)
def test_each_ranked_role_is_offered_its_verbs(name, verbs):
    game = ranked()
    assert game.offered(name) == names(verbs) | TABLE
    assert game.at_day().offered(name) - {"surrender"} == names("vote defend") | TABLE


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ("", "c1 vote c1", "not_yourself"),
        ("c1 vote c2", "c1 vote c3", "vote_is_final"),
        ("c2 leave", "c1 vote c2", "target_is_out"),
        ("c1 leave", "c1 vote c2", "you_are_out"),
        ("", "c1 vote", "unfinished"),
        ("", "c1 vote nobody", "no_such_player"),
        ("", "c1 vote c2 c3", "too_many_words"),
        ("", "c1 dance", "no_such_move"),
        ("", "c1 bar c2", "not_your_move"),
        ("", "don kill c1", "only_by_night"),
        ("", "c1 command c2", "no_claim"),
    ],
)
def test_g2_a_refusal_gives_its_reason(before, move, reason):
    assert classic().send(before).reason(move) == reason


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("c1 vote c2", "only_by_day"),
        ("boss kill thug", "own_side"),
        ("boss scare c1 c1", "named_twice"),
        ("thug scare boss", "not_the_boss"),
        ("boss ask girl_blocked", "no_night_before"),
        ("boss ask among thug", "not_about_members"),
        ("boss ask weather", "no_such_move"),
    ],
)
def test_g2_a_ranked_refusal_gives_its_reason(move, reason):
    assert ranked().reason(move) == reason


@pytest.mark.parametrize(
    ("name", "verb", "kind", "late"),
    [
        ("lawyer", "defend", "pick", False),
        ("bouncer", "bar", "pick", True),
        ("keymaster", "admit", "pick", True),
        ("c1", "vote", "vote", False),
        ("c1", "pass", "table", False),
    ],
)
def test_c11_a_verb_says_which_deadline_it_has(name, verb, kind, late):
    game = classic()
    assert engine.verb(game.state, game.seat(name), verb) == engine.Verb(kind, late)


def test_r25_a_human_referee_takes_any_question_that_is_not_blocked():
    assert engine.needs_text(("ask", "referee")) and not engine.needs_text(("ask", "girl_blocked"))
    assert ranked(referee=True).night("thug ask referee").told("deputy") == [engine.REFERRED]
    assert ranked(referee=True).night("thug ask referee, girl block boss").told("deputy") == []


def test_no_words_are_no_move():
    game = classic()
    assert not engine.choices(game.state, 0).complete
    with pytest.raises(engine.Refused):
        engine.play(game.state, 0, ())


@pytest.mark.parametrize("seat", [-1, 4])
def test_a_seat_that_does_not_exist_cannot_move(seat):
    with pytest.raises(engine.Refused, match="no_such_player"):
        engine.play(classic("don c1 c2 c3").state, seat, ("pass",))


def test_a_whole_move_is_complete_and_has_nothing_to_follow():
    game = classic()
    vote = ("vote", game.seat("c2"))
    assert engine.choices(game.state, game.seat("c1"), vote) == engine.Choices((), complete=True)


def test_r13_early_is_offered_after_a_vote_from_day_three():
    game = ranked()
    offered = []
    for _ in range(3):
        offered.append(game.at_day().offered("c1", "vote", game.seat("c2")))
        game.end()
    assert offered == [set(), set(), {engine.EARLY}]


def test_whoever_is_out_is_offered_nothing():
    game = classic().send("c1 leave")
    assert engine.choices(game.state, game.seat("c1")) == engine.Choices((), complete=False)


def test_g12_surrender_is_offered_to_the_mafia_alone():
    game = classic()
    assert {name for name in game.cast if "surrender" in game.offered(name)} == names("don m1 m2")


@pytest.mark.parametrize(
    ("seat", "words", "reason"),
    [
        (0, (), "unfinished"),
        (4, ("vote", 1), "no_such_player"),
        (0, ("vote", 4), "no_such_player"),
        (0, ("vote", -1), "no_such_player"),
        (0, ("vote", "c1"), "no_such_player"),
    ],
)
def test_a_move_that_no_menu_makes_is_refused_with_its_reason(seat, words, reason):
    with pytest.raises(engine.Refused) as refused:
        engine.play(classic("don c1 c2 c3").state, seat, words)
    assert refused.value.reason == reason
