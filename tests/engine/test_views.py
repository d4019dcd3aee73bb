"""What the town and each seat see: moves, links, supplies and overridden orders."""

import pytest

import engine
from tests.engine.kit import WITH_CHEMIST, classic, names, ranked


@pytest.mark.parametrize(
    ("start", "move", "audience"),
    [
        (classic, "lawyer defend c1", "lawyer"),
        (classic, "don pass", "don"),
        (classic, "m1 surrender", "don m1 m2"),
        (lambda: classic().at_night(), "m1 kill c1", "don m1 m2"),
        (lambda: classic().at_night(), "m1 refuse_deal", "don m1 m2"),
        (lambda: classic().at_night(), "don pass", "don m1 m2"),
        (lambda: classic().at_night().send("m2 leave"), "m1 hide don", "don m1"),
        (lambda: classic().at_night(), "cop shoot c1", "cop"),
        (ranked, "thug scare c1", "boss deputy reporter thug"),
        (ranked, "sheriff shoot c1", "sheriff journalist"),
        (ranked, "journalist pass", "sheriff journalist"),
        (ranked, "girl block c1", "girl"),
        (ranked, "thug block c1", "thug"),
        (ranked, "reporter interview c1", "reporter"),
    ],
)
def test_a_move_is_seen_by_its_sender_and_those_who_share_it(start, move, audience):
    game = start().send(move)
    sender, words = game.parse(move)
    assert {name for name in game.living if game.events[-1].reaches(game.seat(name))} == names(
        audience
    )
    assert game.view(game.cast[sender]).moves == (words,)
    partners = {name for name in game.living if (sender, words) in game.view(name).partner_moves}
    assert partners == names(audience) - {game.cast[sender]}


def test_the_town_view_shows_the_line_up_but_not_the_seats():
    view = engine.town_view(ranked("c1 girl thug boss c2").send("thug leave").state)
    assert view.line_up == ("boss", "thug", "girl", "civilian", "civilian")
    assert (view.mode, view.players, view.living, view.early_votes) == (
        "ranked",
        5,
        (0, 1, 3, 4),
        False,
    )


def test_a_seat_sees_his_card_and_all_that_the_town_sees():
    game = classic("don foundling c1 c2 c3").send("c1 vote don, c3 leave")
    view = game.view("foundling")
    assert (view.seat, view.alive, view.role, view.side) == (1, True, "civilian", "town")
    assert view.town == engine.town_view(game.state)
    assert (str(view.town.phase), view.town.shown) == ("day 1", {4: "civilian"})
    assert game.view("c3").alive is False


def test_a_supply_is_told_to_its_owner_alone():
    game = classic().at_night()
    [supply] = game.view("m1").supplies
    assert (str(supply.phase), supply.rule, game.names(supply.audience)) == (
        "night 1",
        "C18",
        {"m1"},
    )


@pytest.mark.parametrize(
    ("move", "terms"), [("c1 vote c2", {}), ("foundling pass", {"role": ("civilian",)})]
)
def test_c3_a_move_is_reported_under_the_movers_card_and_a_vote_under_none(move, terms):
    game = classic().send(move)
    [event] = game.events
    seat, words = game.parse(move)
    assert (str(event.phase), event.seats, event.move) == ("day 1", {"player": (seat,)}, words)
    assert event.terms == terms


def test_r9_the_town_view_lists_the_silenced_by_day_only():
    game = ranked()
    game.night("maniac torture c1")
    assert game.names(engine.town_view(game.state).silenced) == {"c1"}
    assert engine.town_view(game.at_night().state).silenced == ()


def test_links_keep_their_dead_and_take_in_a_found_foundling():
    game = classic()
    assert engine.link(game.state, game.seat("foundling")) is None
    game.night("don kill foundling, cop shoot m1")
    link = engine.link(game.state, game.seat("foundling"))
    assert (link.id, game.names(link.members)) == ("mafia", names("don m1 m2 foundling"))


def test_half_of_the_pair_is_no_link():
    assert engine.link(ranked("sheriff boss c1 c2 c3").state, 0) is None
    assert engine.link(ranked("sheriff boss c1 c2 journalist").state, 0) == engine.Link(
        "pair", (0, 4)
    )


@pytest.mark.parametrize(
    ("start", "moves", "name", "verb", "losers"),
    [
        (classic, "m1 kill c1, m2 kill c1", "don", "kill", "m1 m2"),
        (classic, "m1 kill c1", "don", "hide", ""),
        (classic, "m1 kill c1", "don", "pass", ""),
        (classic, "don kill c1", "m1", "kill", ""),
        (classic, "m2 kill c1", "m1", "kill", "m2"),
        (classic, "m1 kill c1", "m2", "kill", ""),
        (ranked, "thug kill c1", "deputy", "scare", "thug"),
        (ranked, "thug kill c1", "boss", "pass", "thug"),
        (ranked, "thug kill c1", "reporter", "interview", ""),
        (ranked, "deputy kill c1", "thug", "kill", ""),
        (ranked, "sheriff shoot c1", "journalist", "compare", "sheriff"),
        (ranked, "sheriff shoot c1", "journalist", "pass", ""),
    ],
)
def test_whose_order_a_move_would_override(start, moves, name, verb, losers):
    game = start().at_night().send(moves)
    assert game.names(engine.overridden_by(game.state, game.seat(name), verb)) == names(losers)


@pytest.mark.parametrize(
    ("start", "nights", "name", "supplies"),
    [
        (classic, [], "m1", "hide_unused"),
        (classic, ["don hide m1, don kill woodman"], "m1", "hide_used unarmed"),
        (classic, ["woodman block c1, cop shoot woodman"], "woodman", "block_used holds_cop"),
        (classic, ["cop shoot woodman"], "cop", "unarmed"),
        (classic, ["cop shoot woodman"], "maniac", ""),
        (classic, ["doctor heal c1"], "doctor", ""),
        (classic, ["doctor heal c1"] * 2, "doctor", "heal_exhausted"),
        (classic, ["thief steal lawyer"], "lawyer", "no_pick_today"),
        (classic, ["cop shoot hobo"], "cop", "claim_held"),
        (classic, ["cop shoot hobo"], "hobo", "your_vote_is_claimed"),
        (classic, ["cop shoot m1"], "m1", ""),
        (lambda: classic(WITH_CHEMIST), ["chemist kill c1"], "c1", "you_are_poisoned"),
        (ranked, [], "thug", "double_unused"),
        (ranked, ["boss kill c1 c2"], "boss", "double_used"),
        (ranked, ["doctor serum c1"], "doctor", "serum_used"),
    ],
)
def test_a_player_sees_what_he_has_left(start, nights, name, supplies):
    game = start()
    for moves in nights:
        game.night(moves)
    assert [event.kind for event in game.view(name).supplies] == supplies.split()


def test_the_dead_see_no_moves_and_hear_of_none_dropped():
    game = classic().send("lawyer defend c1, m1 surrender, lawyer leave, don leave")
    assert game.view("lawyer").moves == game.view("don").partner_moves == ()
    assert game.day("c1 leave").told("lawyer") == []


def test_supplies_name_whom_they_concern_and_end_with_the_game():
    game = classic("don lawyer c1 c2")
    for _ in range(2):
        game.day("lawyer defend c1, don vote c1")
    assert [event.seats for event in game.view("lawyer").supplies] == [{"players": (2,)}]
    assert [event.seats for event in game.view("don").supplies] == [{}]
    game.day("c1 vote don")
    assert game.view("lawyer").supplies == ()


def test_overriding_is_told_only_of_partners():
    game = ranked().send("sheriff shoot c1, deputy kill c1")
    assert engine.overridden_by(game.state, game.seat("deputy"), "scare") == ()
    assert engine.overridden_by(game.state, game.seat("maniac"), "kill") == ()


def test_a_lone_don_is_still_the_mafia_but_half_a_pair_is_no_link():
    game = classic("don c1 c2 c3")
    assert engine.link(game.state, game.seat("don")) == engine.Link("mafia", (game.seat("don"),))
    game = ranked("boss sheriff c1 c2 c3")
    assert engine.link(game.state, game.seat("sheriff")) is None


@pytest.mark.parametrize(
    ("start", "moves", "name", "losers"),
    [
        (classic, "m1 kill c1, don kill c2", "m1", "m1"),
        (classic, "m1 kill c1, don kill c1", "m1", ""),
        (classic, "m1 kill c1, don kill c2", "c1", ""),
        (ranked, "thug kill c1, boss pass", "deputy", "thug"),
        (ranked, "thug kill c1, deputy kill c1", "thug", ""),
    ],
)
def test_which_of_the_orders_that_a_seat_sees_do_not_count(start, moves, name, losers):
    game = start().at_night().send(moves)
    outranked = engine.outranked_orders(game.state, game.seat(name))
    assert game.names(tuple(seat for seat, _ in outranked)) == names(losers)
