"""A player's private menu: a button for each word that the engine offers him next."""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from markupsafe import Markup

import engine
from bot.messages import Button, Keyboard, Panel, Priority
from bot.table import open_moves
from bot.table.notices import ShowMenu
from bot.table.phrases import At, MoveDescription, Who, who
from bot.table.state import Stage
from bot.views import addressing, buttons, names, stages
from bot.views.renderer import Renderer, lines, paragraphs
from engine import PASS, Game, Seat, Words

CHOSEN = "✓ "
OVERRIDES = " ⚠️"

_PRIORITIES = {"prompt": Priority.PROMPT, "tap": Priority.REPLY}


def panel(renderer: Renderer, notice: ShowMenu) -> Iterator[Panel]:
    table = renderer.table
    person = table.chairs[notice.seat].person
    if not (person and table.is_running and notice.phase in open_moves.open_phases(table)):
        return
    menu = _Menu(renderer.to(person), open_moves.board(table, notice.phase), notice.seat)
    if menu.verbs or notice.cause in ("tap", "deadline"):
        is_prompt = notice.cause == "prompt"
        yield addressing.panel(
            table,
            person,
            f"menu:{notice.phase}",
            menu.text(notice.words),
            menu.keyboard(notice.words),
            _PRIORITIES.get(notice.cause, Priority.COSMETIC),
            to_foot=is_prompt,
            holds_clock=is_prompt,
            awaited=menu.is_awaited(notice.words),
            unhurried=notice.cause == "partner",
            # A forum game's menu stands for hours, and its player may have forgotten the answer.
            answered=table.setup.is_live and menu.is_settled(notice),
            perishable=bool(notice.words) or menu.shows_own_move,
        )


def standing_moves(
    renderer: Renderer, game: Game, seat: Seat, own: Iterable[Words]
) -> Iterator[Markup]:
    """A line for each of these moves of his and each of his partners', and if it counts."""
    view, outranked = engine.seat_view(game, seat), engine.outranked_orders(game, seat)
    for mover, words in (*((seat, words) for words in own), *view.partner_moves):
        move = MoveDescription(
            view.role if mover == seat else view.known.get(mover, view.role), words
        )
        if mover == seat:
            line = renderer.text("menu.yours", move=move)
        else:
            line = renderer.text("menu.partners", player=who(mover), move=move)
        yield renderer.text("menu.outranked", line=line) if (mover, words) in outranked else line


class _Menu:
    def __init__(self, renderer: Renderer, game: Game, seat: Seat) -> None:
        self.renderer, self.game, self.seat = renderer, game, seat
        self.view = engine.seat_view(game, seat)
        self.verbs = open_moves.menu_verbs(renderer.table, game, seat)
        self.in_advance = game is not renderer.table.game
        self._overridden_by_verb = cache(partial(engine.overridden_by, game, seat))
        # The usual move's targets stand on the first page, so that it takes one tap.
        after_usual = engine.choices(game, seat, (self.verbs[0],)).next if self.verbs else ()
        takes_seats = after_usual and all(isinstance(word, int) for word in after_usual)
        self.first_page: Words = (self.verbs[0],) if takes_seats else ()

    @property
    def shows_own_move(self) -> bool:
        return any(self._own_moves())

    def is_settled(self, notice: ShowMenu) -> bool:
        """Whether his move is made, and this change adds nothing to what his tap was answered."""
        if notice.words or notice.cause not in ("tap", "partner") or not self.shows_own_move:
            return False
        outranked = engine.outranked_orders(self.game, self.seat)
        return notice.cause == "tap" or all(seat != self.seat for seat, _ in outranked)

    def is_awaited(self, words: Words) -> bool:
        is_unanswered = bool(words) or not self.shows_own_move
        return bool(self.verbs) and is_unanswered and not self.in_advance

    def text(self, words: Words) -> Markup:
        renderer, narrator, role = self.renderer, self.renderer.narrator, self.view.role
        begun = words or self.first_page
        question = narrator.question(role, begun) if begun else renderer.text("menu.choose")
        return paragraphs(
            lines(
                stages.heading(renderer, self.game.phase) + " · " + narrator.role(role),
                renderer.text("menu.in_advance") if self.in_advance else None,
                question if self.verbs else renderer.text("menu.closed"),
            ),
            lines(
                *standing_moves(renderer, self.game, self.seat, self._own_moves()),
                self._override_warning(words),
            ),
            lines(*map(narrator.event, self.view.supplies)),
            self._deadline(),
        )

    def keyboard(self, words: Words) -> Keyboard:
        if words:
            return (*self._next_words(words), self._way_back(words))
        others = [(verb,) for verb in self.verbs if (verb,) != self.first_page]
        last_row = [self._pass_button()] if self.verbs else []
        if self.renderer.table.stage != Stage.BALLOT:
            last_row += stages.finish_button(self.renderer)
        return (
            *(self._next_words(self.first_page) if self.first_page else ()),
            *buttons.rows(map(self._word_button, others), 1),
            tuple(last_row),
            self.renderer.to_group(),
        )

    def _own_moves(self) -> Iterator[Words]:
        votes = engine.MODES[self.game.mode].vote_verbs
        return (words for words in self.view.moves if words[0] not in votes)

    def _overridden(self, words: Words) -> tuple[Seat, ...]:
        return self._overridden_by_verb(str(words[0])) if self.view.partner_moves else ()

    def _override_warning(self, words: Words) -> Markup | None:
        moves = [words] if words else [*((verb,) for verb in self.verbs), PASS.words]
        partners = sorted({seat for move in moves for seat in self._overridden(move)})
        return (
            self.renderer.text("menu.overrides", players=Who(tuple(partners))) if partners else None
        )

    def _deadline(self) -> Markup | None:
        table = self.renderer.table
        if self.in_advance or table.timetable.pause:
            return None
        deadlines = [
            at for verb in self.verbs if (at := open_moves.deadline(table, self.seat, verb))
        ]
        if not deadlines:
            return None
        return self.renderer.text("menu.deadline", deadline=At(min(deadlines)))

    def _next_words(self, words: Words) -> Keyboard:
        options = engine.choices(self.game, self.seat, words).next
        seats = [(*words, word) for word in options if isinstance(word, int)]
        others = [(*words, word) for word in options if isinstance(word, str)]
        keys = [self._word_button(move) for move in others]
        width = 5 if all(len(key.text) <= 5 for key in keys) else 1
        return (*buttons.seat_rows(map(self._word_button, seats)), *buttons.rows(keys, width))

    def _word_button(self, words: Words) -> Button:
        last = words[-1]
        if isinstance(last, int):
            label = names.on_button(self.renderer.table.chairs[last].label, last)
        else:
            label = self.renderer.narrator.label(self.view.role, words)
        return self._marked(label, words)

    def _pass_button(self) -> Button:
        if engine.pass_is_a_miss(self.game, self.seat):
            return self._marked(self.renderer.plain("button.pass_is_a_miss"), PASS.words)
        return self._word_button(PASS.words)

    def _marked(self, label: str, words: Words) -> Button:
        chosen = any(move[: len(words)] == words for move in self.view.moves)
        label = (CHOSEN if chosen else "") + label + (OVERRIDES if self._overridden(words) else "")
        return Button(label, self._data(words), style="success" if chosen else None)

    def _way_back(self, words: Words) -> tuple[Button, ...]:
        """Back to a shorter move that is complete makes that move."""
        renderer, shorter = self.renderer, words[:-1]
        to_first_page = self._data(())
        back = to_first_page if shorter == self.first_page else self._data(shorter)
        row = [Button(renderer.plain("button.back"), back)]
        if words in self.view.moves:
            row.append(Button(renderer.plain("button.enough"), to_first_page, style="success"))
        return tuple(row)

    def _data(self, words: Words) -> str:
        game, phase = self.renderer.table.id, buttons.pack_phase(self.game.phase)
        if not words:
            return buttons.pack("step", game, phase)
        return buttons.pack("move", game, phase, buttons.pack_words(words))
