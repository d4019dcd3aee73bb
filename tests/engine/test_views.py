"""What the table may ask of a game: offered moves, views, and who is still awaited."""

import pytest

import engine
from tests.engine.kit import WITH_CHEMIST, classic, names, ranked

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


def test_g15_the_barred_are_awaited_and_the_silenced_are_not():
    game = classic("don bouncer c1 c2").send("bouncer bar c1, don vote c1")
    assert game.names(engine.awaited_voters(game.state)) == names("bouncer c1 c2")
    game = ranked("boss c1 c2 c3 c4")
    assert engine.awaited_voters(game.state) == ()
    game.night("boss scare c1 c2")
    assert game.names(engine.awaited_voters(game.state)) == names("boss c3 c4")


def test_g15_nobody_is_said_to_be_awaited_while_the_hobo_is_claimed():
    game = classic()
    game.night("cop shoot hobo")
    assert engine.awaited_voters(game.state) is None


@pytest.mark.parametrize(
    ("start", "moves", "name", "owes"),
    [
        (classic, "", "c1", True),
        (classic, "c1 pass", "c1", True),
        (classic, "c1 vote c2", "c1", False),
        (classic, "lawyer vote c2", "lawyer", True),
        (classic, "lawyer vote c2, lawyer pass", "lawyer", False),
        (classic, "lawyer vote c2, lawyer defend c1", "lawyer", False),
        (ranked, "", "c1", False),
        (ranked, "", "girl", True),
        (ranked, "girl pass", "girl", False),
        (ranked, "girl block c1, c1 leave", "girl", True),
        (ranked, "girl leave", "girl", False),
        (ranked, "sheriff shoot c1", "journalist", False),
        (ranked, "sheriff shoot c1", "doctor", True),
    ],
)
def test_who_still_owes_a_move(start, moves, name, owes):
    game = start().send(moves)
    assert engine.owes_move(game.state, game.seat(name)) is owes


@pytest.mark.parametrize(("absence", "warned"), [("strict", "lawyer bouncer"), ("lenient", "")])
def test_c15_for_whom_a_pass_is_a_miss(absence, warned):
    game = classic(absence=absence)
    seats = [seat for seat in game.state.living if engine.pass_is_a_miss(game.state, seat)]
    assert game.names(seats) == names(warned)


def test_c16_r12_who_has_yet_to_speak():
    game = classic("don c1 c2 c3", must_speak=True).send("don speak, c1 speak")
    assert game.names(engine.must_yet_speak(game.state)) == {"c2", "c3"}
    game.day("c2 speak, c3 speak")
    assert engine.must_yet_speak(game.at_day().state) == ()
    game = ranked("boss c1 c2 c3 c4", must_speak=True)
    assert engine.must_yet_speak(game.state) == ()
    assert len(engine.must_yet_speak(game.at_day().state)) == 5
    assert engine.must_yet_speak(ranked().at_day().state) == ()


def test_r12_speaking_can_be_waived_in_mid_game():
    game = ranked(must_speak=True).at_day().at_night().send("!boss kill c1")
    engine.waive_speaking(game.state)
    assert not game.refuses("boss kill c1")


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


def test_c11_a_pick_past_its_deadline_outlasts_a_pass():
    game = classic().send("lawyer defend c1")
    engine.play(game.state, game.seat("lawyer"), ("pass",), keep=frozenset({"defend"}))
    assert set(game.view("lawyer").moves) == {("pass",), ("defend", game.seat("c1"))}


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


def test_the_coming_night_offers_its_moves_by_day_and_changes_nothing():
    game = ranked(must_speak=True)
    game.night("girl block c1")
    night = engine.coming_night(game.send("c3 vote c2").state)
    offered = game.names(engine.choices(night, game.seat("girl"), ("block",)).next)
    assert (str(night.phase), offered) == ("night 2", set(game.cast) - {"girl", "c1"})
    assert game.end().out == {"c2"}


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


def test_r25_a_human_referee_takes_any_question_that_is_not_blocked():
    assert engine.needs_text(("ask", "referee")) and not engine.needs_text(("ask", "girl_blocked"))
    assert ranked(referee=True).night("thug ask referee").told("deputy") == [engine.REFERRED]
    assert ranked(referee=True).night("thug ask referee, girl block boss").told("deputy") == []


@pytest.mark.parametrize(("mode", "verbs"), [("classic", "vote"), ("ranked", "vote defend")])
def test_a_mode_names_the_verbs_of_its_ballot(mode, verbs):
    assert engine.MODES[mode].vote_verbs == tuple(verbs.split())
    assert engine.MODES[mode].votes_are_final is (mode == "classic")


@pytest.mark.parametrize(
    ("mode", "fixed"), [("classic", "don mafioso chemist civilian"), ("ranked", "boss civilian")]
)
def test_the_host_may_switch_all_but_these_roles(mode, fixed):
    roles = engine.MODES[mode].roles.values()
    assert {role.id for role in roles if not role.optional} == names(fixed)


@pytest.mark.parametrize(
    ("role", "words", "power"),
    [
        ("maniac", ("kill", 1), "maniac_kill"),
        ("thug", ("kill", 1), "mafia_kill"),
        ("boss", ("block", 1), "thug_block"),
        ("boss", ("ask", "among"), "ask_among"),
    ],
)
def test_a_verb_means_what_it_does_for_that_role(role, words, power):
    assert engine.MODES["ranked"].power_for(role, words).name == power


def test_no_words_are_no_move():
    game = classic()
    assert not engine.choices(game.state, 0).complete
    with pytest.raises(engine.Refused):
        engine.play(game.state, 0, ())


def test_c11_keeping_a_pick_keeps_nothing_else_and_nothing_twice():
    game = classic().send("lawyer defend c1, lawyer vote c2, bouncer bar c3, don surrender")
    for name, keep in [("lawyer", {"vote"}), ("bouncer", {"defend"}), ("don", {"bar"})]:
        engine.play(game.state, game.seat(name), ("pass",), keep=keep)
    assert game.view("lawyer").moves == (("vote", game.seat("c2")), ("pass",))
    assert game.view("bouncer").moves == game.view("don").moves == (("pass",),)


def test_c11_a_pass_keeps_only_his_own_pick():
    game = classic().send("lawyer defend c1")
    [event] = engine.play(game.state, game.seat("c1"), ("pass",), keep={"defend"})
    assert (game.view("lawyer").moves, "kept" in event.terms) == (
        (("defend", game.seat("c1")),),
        False,
    )


def test_c15_a_pass_is_no_miss_with_no_tool_by_night_or_after_a_dropped_pick():
    def warned(game):
        return game.names(s for s in game.state.living if engine.pass_is_a_miss(game.state, s))

    game = classic(absence="strict").send("bouncer bar c1, c1 leave")
    assert warned(game) == {"lawyer"}
    game.day("lawyer defend c2", absent="")
    assert warned(game) == set()
    game.night("thief steal lawyer")
    assert warned(game) == {"bouncer"}


def test_r12_waiving_what_is_off_changes_nothing():
    game = ranked()
    engine.waive_speaking(game.state)
    assert game.state == ranked().state


def test_the_coming_night_after_a_quiet_day_is_the_night_that_comes():
    game = classic("don c1 c2 c3").send("don speak, c1 speak, c2 speak, c3 speak, don pass")
    foreseen = engine.coming_night(game.state)
    assert foreseen == game.at_night().state
    assert all(player.acted is False for player in foreseen.players)


def test_the_coming_night_at_night_is_this_one():
    game = ranked().send("boss kill c1")
    assert engine.coming_night(game.state) == game.state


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


@pytest.mark.parametrize(("other", "owes"), [("snitch", True), ("c3", False)])
def test_c34_refusing_the_deal_is_owed_only_in_a_game_with_a_snitch(other, owes):
    game = classic(f"don woodman c1 c2 {other}")
    game.night("don hide don, don kill woodman")

    assert game.at_night().offered("don") >= {"refuse_deal"}
    assert engine.verb(game.state, game.seat("don"), "refuse_deal").is_moot is not owes
    assert engine.owes_move(game.state, game.seat("don")) is owes


def test_another_players_move_does_not_cover_a_member():
    game = ranked().send("deputy kill c1, doctor heal c1")
    assert engine.owes_move(game.state, game.seat("boss"))


def test_overriding_is_told_only_of_partners():
    game = ranked().send("sheriff shoot c1, deputy kill c1")
    assert engine.overridden_by(game.state, game.seat("deputy"), "scare") == ()
    assert engine.overridden_by(game.state, game.seat("maniac"), "kill") == ()


def test_g17_an_excuse_is_kept_for_the_record_and_from_the_players():
    game = classic()
    excuse = engine.end_phase(game.state, excused=[game.seat("c1")])[0]
    assert (excuse.move, excuse.audience) == (("excuse",), engine.REFEREE)
    assert game.names(excuse.seats["player"]) == {"c1"}


@pytest.mark.parametrize("seat", [-1, 4])
def test_a_seat_that_does_not_exist_cannot_move(seat):
    with pytest.raises(engine.Refused, match="no_such_player"):
        engine.play(classic("don c1 c2 c3").state, seat, ("pass",))
