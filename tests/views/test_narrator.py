"""Everything that the engine can say has a sentence, in every language."""

import re
from itertools import permutations
from pathlib import Path

import pytest
from markupsafe import Markup

import engine
from bot.views import themes
from bot.views.narrator import Narrator
from bot.views.story import tell_phases
from engine import EARLY, MODES, Options, Refused
from locales import LANGUAGES, language, plain
from tests.engine.random_games import random_games

NAMES = [f"Player {seat}" for seat in range(30)]
ENGLISH = language("en")
SOURCE = "\n".join(path.read_text("utf-8") for path in Path(engine.__file__).parent.rglob("*.py"))
REASONS = re.findall(r'(?:Ban|Refused)\("(\w+)"', SOURCE)


@pytest.fixture(params=MODES)
def mode(request):
    return MODES[request.param]


@pytest.fixture(params=LANGUAGES)
def narrator(request, mode):
    return Narrator(language(request.param), mode.id, NAMES)


def begun_moves(power):
    """Each stage of a move with that power, and whether another word may follow."""
    for option in [(option,) for option in power.options] or [()]:
        early = (EARLY,) if power.may_be_early else ()
        words = (*power.words, *option, *range(min(power.most, 5)), *early)
        for length in range(1, len(words) + 1):
            yield words[:length], length < len(words)


def test_every_event_of_random_games_is_told(mode, narrator):
    events = {
        (event.kind, event.move[:1], *event.terms.values()): event
        for played in random_games(mode.id)
        for event in played.events
    }
    assert len({kind for kind, *_ in events}) > 35
    for event in events.values():
        assert not re.search(r"[{}]|None", narrator.event(event)), event


def test_the_rare_events_and_refusals_have_texts_too():
    said = r'(?:(?:announce|note|Supply)\(\s*|(?:tell|confide|show|dismiss)\([^"]*?, )"([a-z_]+)", '
    keys = {f"event.{kind}" for kind in re.findall(said, SOURCE)}
    keys |= {f"event.attack_{kind}" for kind in re.findall(r'settle\([^"]*?, "(\w+)", ', SOURCE)}
    keys |= {f"refused.{reason}" for reason in REASONS}
    assert len(keys) > 100
    assert {key for key in keys if not ENGLISH.has(key)} == set()


def test_every_refusal_fits_a_toast(mode, narrator):
    assert REASONS
    for reason in REASONS:
        assert len(narrator.refusal(Refused(reason, count=15, role="doctor"))) < 150, reason


def test_every_role_has_a_name_a_card_and_a_summary(mode, narrator):
    assert len({narrator.role(role) for role in mode.roles}) == len(mode.roles)
    for role in mode.roles:
        assert narrator.role(role).endswith(f" {narrator.role_name(role)}")
        card = narrator.role_card(role, line_up=mode.roles)
        assert 10 < len(narrator.role_summary(role)) < len(card) < 1500


def test_every_step_of_every_move_has_its_button_its_question_and_its_phrase(mode, narrator):
    for power in mode.powers.values():
        role = next((r.id for r in mode.roles.values() if power in r.powers), mode.filler.id)
        for words, goes_on in begun_moves(power):
            if isinstance(words[-1], str):
                assert 0 < len(narrator.label(role, words)) <= 40, words
            if goes_on:
                assert narrator.question(role, words), words
            else:
                phrase = narrator.move(role, words)
                assert all(NAMES[word] in phrase for word in words if isinstance(word, int))


def test_every_supply_is_told(mode, narrator):
    supplies = [
        supply
        for played in random_games(mode.id)[8::6]
        for game in played.moments(every=25)
        for seat in game.living
        for supply in engine.seat_view(game, seat).supplies
    ]
    assert supplies and all(map(narrator.event, supplies))


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_rules_of_a_mode_fit_one_message(mode, code):
    assert len(plain(language(code).text(f"mode.{mode.id}.rules"))) < (
        2500 if code == "en" else 4000
    )


def test_a_verb_reads_by_the_movers_role():
    classic, ranked = (Narrator(ENGLISH, mode, ["Ann", "Bob"]) for mode in ("classic", "ranked"))
    assert classic.move("chemist", ("kill", 0)) == "poison Ann"
    assert classic.move("lawyer", ("defend", 0)) == "defend Ann"
    assert ranked.move("civilian", ("defend", 0, "early")) == "vote in defence of Ann, early"
    assert ranked.move("thug", ("kill", 0, 1)) == "kill Ann and Bob"
    assert ranked.move("boss", ("block", 1)) == "block Bob"


def test_c3_the_foundlings_card_is_a_civilians():
    narrator = Narrator(ENGLISH, "classic", NAMES)
    assert narrator.role_card("foundling", ()) == narrator.role_card("civilian", ())


def test_names_are_escaped_unless_they_are_markup():
    narrator = Narrator(ENGLISH, "ranked", ["<b>{first}&", Markup("<i>Bob</i>")])
    expected = "kill &lt;b&gt;{first}&amp; and scare <i>Bob</i>"
    assert narrator.move("boss", ("kill_and_scare", 0, 1)) == expected


def test_the_account_tells_what_came_of_each_move_and_by_which_rule():
    roles = ["boss", "girl", "civilian", "civilian", "civilian"]
    game, events = engine.set_up("ranked", roles, Options(absence="off"), "1")
    events += engine.play(game, 0, ("kill", 3)) + engine.play(game, 0, ("kill", 2))
    events += engine.play(game, 1, ("block", 0)) + engine.end_phase(game, {"girl_silences": False})
    narrator = Narrator(ENGLISH, "ranked", ["Ann", "Bea", "Cy", "Dan", "Eve"])
    [night] = tell_phases(ENGLISH, narrator, events)
    assert night.heading == "Night 1"
    assert [(line.rule, plain(line.text)) for line in night.lines] == [
        ("R20", "Ann (🎩 Boss): kill Cy."),
        ("R14", "Bea (💃 Girl): block Ann."),
        ("R18", "Bea stops Ann (🎩 Boss). Cancelled: kill Cy."),
        ("R16", "There was a 50% chance that the Girl's block also silences. It does not."),
        ("R2", "Nobody died last night."),
    ]


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("mode", MODES)
def test_a_card_leaves_out_what_concerns_only_roles_that_are_not_dealt(code, mode):
    narrator, roles = Narrator(language(code), mode, ()), MODES[mode].roles
    stem = narrator.role_name("maniac")[:5]
    for role in ("civilian", next(iter(roles))):
        assert stem in narrator.role_card(role, roles)
        assert stem not in narrator.role_card(role, [role])
    for role in roles:
        assert "<if" not in narrator.role_card(role, [role]) + narrator.role_summary(role)


# What a card must name in any game: the role that its holder serves, may become, or is taken for.
INDISPENSABLE = {
    "classic": {"keymaster": "bouncer", "snitch": "foundling"},
    "quick": {"sergeant": "commissar", "mafioso": "don"},
    "ranked": dict.fromkeys(("deputy", "reporter", "thug", "girl"), "boss"),
}


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("mode", MODES)
def test_no_card_names_a_role_that_is_not_dealt(code, mode):
    rules = MODES[mode]
    marked = themes.themed(language(code), mode, {role: f"#{role}#" for role in rules.roles}, str)
    narrator, named = Narrator(marked, mode, ()), set()
    for role, absent in permutations(rules.roles, 2):
        if absent in (rules.filler.id, INDISPENSABLE.get(mode, {}).get(role)):
            continue
        rivals = next((group for group in rules.rivals if absent in group), (absent,))
        line_up = {*rules.roles} - {*rivals} | {role}
        text = narrator.role_card(role, line_up) + narrator.role_summary(role, line_up)
        # The chemist is "the Maniac" too.
        if f"#{absent}#" in text and role not in rivals:
            named.add((role, absent))
        assert not re.search(r"  |,,| [,.]|</?if", text), text
    assert named == set()
