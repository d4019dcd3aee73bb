"""When a computer follows the others' votes, and when it stands against them."""

from tests.engine.kit import classic, ranked


def test_other_votes_do_not_outweigh_what_he_knows(moves):
    game = classic("don m1 cop c1 c2 c3 c4 c5")
    game.night("cop shoot c1")
    assert "vote c1" not in moves(game.send("c2 vote c1"), "cop")


def test_the_maniac_joins_the_first_vote(moves):
    assert moves(classic("don maniac c1 c2 c3 c4").send("c1 vote c2"), "maniac") == {"vote c2"}


def test_a_trusted_vote_draws_more_than_a_suspects(moves):
    game = ranked("boss deputy doctor sheriff c1 c2 c3 c4")
    game.night("doctor serum sheriff, boss kill c3 c4", boss_exposed=True)
    assert moves(game.send("sheriff vote c1, boss vote c2"), "deputy") == {"vote c1"}


def test_the_doctor_with_his_heavy_vote_is_readier_to_defend(moves):
    game = ranked("boss doctor c1 c2 c3 c4 c5").at_day().send("c1 vote c2, c3 vote c2")
    assert moves(game, "doctor") == {"defend c2"}
    assert "defend c2" not in moves(game, "c4")


def test_a_member_sometimes_dares_to_defend_a_partner(moves):
    game = ranked("boss deputy c1 c2 c3 c4 c5").at_day().send("c1 vote deputy, c2 vote deputy")
    assert moves(game, "boss") > {"defend deputy"}


def test_no_member_spends_his_vote_on_a_defence_in_the_endgame(moves):
    game = ranked("boss deputy c1 c2 c3 c4").at_day().send("c1 vote deputy, c2 vote deputy")
    assert "defend deputy" not in moves(game, "boss")


def test_a_defence_draws_no_votes_against(moves):
    game = ranked("boss maniac c1 c2 c3 c4 c5").at_day()
    game.send("c1 defend c2, c3 defend c2, c4 vote c5")
    assert moves(game, "maniac") == {"vote c5"}
