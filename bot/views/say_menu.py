"""The buttons of `/say`. A half-made statement lives in their data, as its words."""

from markupsafe import Markup

from bot.messages import Button, Content
from bot.table.phrases import who
from bot.table.talk.cast import nameable_roles
from bot.views import buttons, names
from bot.views.renderer import Renderer
from engine import Seat, Statement, Words
from engine.statements import FINDINGS, KINDS, KINDS_WITH_A_TERM


def first_page(renderer: Renderer, heading: str = "say.menu") -> Content:
    keys = (_key(renderer, renderer.plain(f"say.button.{kind}"), (kind,)) for kind in KINDS)
    return Content(renderer.text(heading), (*buttons.rows(keys, 2), renderer.to_group()), True)


def next_page(renderer: Renderer, seat: Seat, begun: Statement) -> Content | None:
    """What he has yet to choose. None if the statement is whole."""
    table, (kind, targets, term) = renderer.table, begun
    words = begun.words[1:]
    if kind in KINDS_WITH_A_TERM and not term:
        terms = [*(FINDINGS if kind == "report" else ()), *nameable_roles(table)]
        keys = [_key(renderer, _label(renderer, each), (kind, each)) for each in terms]
        question = renderer.text("say.choose.finding" if kind == "report" else "say.choose.role")
    elif kind != "claim" and len(targets) < FINDINGS.get(term, 1):
        # A result may be about somebody who has left since.
        seats = range(len(table.chairs)) if kind == "report" else table.game.living
        keys = [
            _key(renderer, names.on_button(table.chairs[other].label, other), (*words, other))
            for other in seats
            if other not in (seat, *targets)
        ]
        question = _ask_for_player(renderer, begun)
    else:
        return None
    back = renderer.button("say.button.back", "say")
    return Content(question, (*buttons.seat_rows(keys), (back,)), protected=True)


def _ask_for_player(renderer: Renderer, begun: Statement) -> Markup:
    label = _label(renderer, begun.term or begun.kind)
    if begun.targets:
        return renderer.text("say.choose.second", statement=label, player=who(*begun.targets))
    return renderer.text("say.choose.player", statement=label)


def _label(renderer: Renderer, word: str) -> str:
    if word in (*KINDS, *FINDINGS):
        return renderer.plain(f"say.button.{word}")
    return renderer.narrator.role(word).striptags()


def _key(renderer: Renderer, label: str, words: Words) -> Button:
    return Button(label, buttons.pack("say", renderer.table.id, buttons.pack_words(words)))
