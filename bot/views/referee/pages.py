"""A referee's pages: the seats, this phase's moves, the secret chats, and what he can do there.

They are one message, which each tap rewrites. A button's data is `ref:GAME:PAGE:ARGUMENTS`.
"""

from collections.abc import Iterable, Iterator

from markupsafe import Markup

import engine
from bot.messages import Button, Content, Keyboard, Style
from bot.table import narration, queued_moves, referees, rulings
from bot.table.open_moves import PRIVATE_KINDS, verbs_of_kind
from bot.table.phrases import Fact, MoveDescription, Name, Refusal, Who, phase_name, who
from bot.table.referee_state import STORY
from bot.table.state import Stage
from bot.views import buttons, names, stages
from bot.views.renderer import Renderer, bold, lines, paragraphs
from engine import EXCUSE, Game, Phase, Seat, Words

ACTION = "ref"


def home(renderer: Renderer) -> Content:
    table = renderer.table
    people = renderer.listed(names.shown(referee.name) for referee in table.referees)
    text = paragraphs(
        lines(
            renderer.text("referee.home", group=Name(table.place.label)),
            stages.heading(renderer, table.game.phase) if table.is_running else None,
            stages.time_left(renderer),
        ),
        lines(
            renderer.text("referee.colleagues", names=people),
            renderer.text("referee.how_to_share")
            if len(table.referees) < referees.MOST_REFEREES
            else None,
        ),
    )
    story = "button.referee.report" if table.stage == Stage.HELD else "button.referee.story"
    in_game = (
        (_key(renderer, "seats"), _key(renderer, "phase")),
        (_key(renderer, "chats"), _button(renderer, "button.referee.town", "write", "town")),
        (_button(renderer, story, "write", STORY, style="primary"),),
    )
    set_up = renderer.button("button.setup.open", "setup")
    keyboard = (*(in_game if table.is_running else ()), (set_up, _key(renderer, "resign")))
    return Content(text, keyboard, protected=True)


def seats(renderer: Renderer) -> Content:
    chairs = renderer.table.chairs
    keys = (
        _labelled(renderer, names.on_button(chair.label, seat), "seat", seat)
        for seat, chair in enumerate(chairs)
    )
    return _page(renderer, cast(renderer), buttons.seat_rows(keys))


def cast(renderer: Renderer) -> Markup:
    """Each seat's name, the person behind it, and its role."""
    return lines(*(_seat_line(renderer, seat) for seat in range(len(renderer.table.chairs))))


def seat(renderer: Renderer, seat: Seat) -> Content:
    table, chair = renderer.table, renderer.table.chairs[seat]
    view = engine.seat_view(table.game, seat)
    text = paragraphs(
        _seat_line(renderer, seat),
        lines(*_moves(renderer, table.game, [seat]), *map(renderer.narrator.event, view.supplies)),
    )
    to_him = f"{narration.SEAT} {seat}"
    keys = [_button(renderer, "button.referee.write", "write", to_him)] if chair.person else []
    fines: list[Button] = []
    if view.alive:
        keys += _entry_keys(renderer, seat)
        keys += [
            _ruling(renderer, "button.referee.excuse_for", (EXCUSE, seat), phase)
            for phase in rulings.excusable(table)
        ]
        for words in engine.open_rulings(table.game, seat):
            if words[0] != EXCUSE:
                key = _ruling(renderer, f"button.ruling.{words[0]}", words, table.game.phase)
                (fines if words[2:] else keys).append(key)
        keys += [_key(renderer, "warn", seat), *[_key(renderer, "unwarn", seat)][: chair.warnings]]
        keys += [_key(renderer, "offer", seat), _key(renderer, "remove", seat)]
    return _page(renderer, text, (*buttons.rows(keys, 2), tuple(fines)), "seats")


def phase(renderer: Renderer) -> Content:
    """The standing moves and votes, and who still owes what."""
    table, game = renderer.table, renderer.table.game
    sent = lines(*_moves(renderer, game, game.living))
    queued = table.moves_in_advance and queued_moves.preview(table)
    text = paragraphs(
        lines(stages.heading(renderer, game.phase), sent or renderer.text("referee.no_moves")),
        lines(renderer.text("referee.for_tonight"), *_moves(renderer, queued, queued.living))
        if queued
        else None,
        lines(*_owed(renderer)) or renderer.text("referee.owed.nothing"),
    )
    return _page(renderer, text, ((_button(renderer, "button.referee.refresh", "phase"),),))


def chats(renderer: Renderer) -> Content:
    table = renderer.table
    found = list(enumerate(narration.secret_chats(table), start=1))
    listed = (f"{n}. " + renderer.say(narration.addressee_name(table, chat)) for n, chat in found)
    keyboard = tuple(
        (
            _button(renderer, "button.referee.read", "read", chat, number=number),
            _button(renderer, "button.referee.write_in", "write", chat, number=number),
        )
        for number, chat in found
    )
    return _page(renderer, lines(renderer.text("referee.chats"), *listed), keyboard)


def writing(renderer: Renderer, prompt: Markup) -> Content:
    return Content(prompt, ((_button(renderer, "button.referee.cancel", "home"),),), protected=True)


def entry(renderer: Renderer, seat: Seat, phase: Phase, words: Words) -> Content:
    """The next word of a move in a player's name. A tap that completes the move makes it."""
    table, narrator = renderer.table, renderer.narrator
    game = rulings.entry_board(table, phase)
    role, options = engine.seat_view(game, seat).role, engine.choices(game, seat, words)
    verbs = rulings.entry_verbs(table, game, seat)
    if words and not (words[0] in verbs and options.next):
        raise Refusal("stale")
    ahead = options.next if words else verbs

    def key(label: str, move: Words, is_whole: bool) -> Button:
        packed = buttons.pack_phase(phase), buttons.pack_words(move)
        return _labelled(renderer, label, "do" if is_whole else "move", seat, *packed)

    players, others = [], []
    for word in ahead:
        if not engine.needs_text(move := (*words, word)):
            is_last = not engine.choices(game, seat, move).next
            if isinstance(word, int):
                players.append(key(names.on_button(table.chairs[word].label, word), move, is_last))
            else:
                others.append(key(narrator.label(role, move), move, is_last))
    if options.complete:
        others.append(key(renderer.plain("button.referee.enter_it"), words, is_whole=True))
    text = lines(
        renderer.text("referee.entering", player=who(seat), phase=phase_name(phase)),
        narrator.question(role, words) if words else None,
    )
    return _page(
        renderer, text, (*buttons.seat_rows(players), *buttons.rows(others, 2)), "seat", seat
    )


def confirm_removal(renderer: Renderer, seat: Seat) -> Content:
    sure = _button(renderer, "button.referee.remove", "removed", seat, style="danger")
    text = renderer.text("referee.confirm_removal", player=who(seat))
    return _page(renderer, text, ((sure,),), "seat", seat)


def confirm_resignation(renderer: Renderer) -> Content:
    sure = _button(renderer, "button.referee.resign", "resigned", style="danger")
    return _page(renderer, renderer.text("referee.confirm_resignation"), ((sure,),))


def _seat_line(renderer: Renderer, seat: Seat) -> Markup:
    table, chair = renderer.table, renderer.table.chairs[seat]
    player = table.game.players[seat]
    name = renderer.numbered(seat)
    if table.setup.masked and not chair.is_vacant:
        behind = Name(chair.person.name) if chair.person else renderer.text("ending.computer")
        name = renderer.text("ending.unmasked", mask=name, people=behind)
    notes = (
        None if player.alive else renderer.text("referee.is_out"),
        renderer.text("referee.is_vacant") if chair.is_vacant else None,
        f"⚠️ {chair.warnings}" if chair.warnings else None,
    )
    roles = map(renderer.narrator.role, dict.fromkeys((player.dealt_role, player.role)))
    return Markup(" · ").join([name + " — " + Markup(" → ").join(roles), *filter(None, notes)])


def _moves(renderer: Renderer, game: Game, seats: Iterable[Seat]) -> Iterator[Markup]:
    for seat in seats:
        view = engine.seat_view(game, seat)
        for words in view.moves:
            move = MoveDescription(view.role, words)
            yield renderer.text("referee.move", player=who(seat), move=move)


def _owed(renderer: Renderer) -> Iterator[Markup]:
    game = renderer.table.game
    votes = engine.town_view(game).votes
    views = [engine.seat_view(game, seat) for seat in game.living]
    debts = {
        "vote": [s for s in game.living if s not in votes and verbs_of_kind(game, s, "vote")],
        "move": [
            view.seat
            for view in views
            if verbs_of_kind(game, view.seat, *PRIVATE_KINDS)
            and engine.owes_move(game, view.seat)
            and all(words == votes.get(view.seat) for words in view.moves)
        ],
        "word": list(engine.must_yet_speak(game)),
    }
    for what, seats in debts.items():
        if seats:
            label = bold(renderer.text(f"referee.owed.{what}"))
            yield label + " " + renderer.text("addressee.seat", player=Who(tuple(seats)))


def _entry_keys(renderer: Renderer, seat: Seat) -> Iterator[Button]:
    table = renderer.table
    for each in rulings.entry_phases(table):
        if rulings.entry_verbs(table, rulings.entry_board(table, each), seat):
            args = seat, buttons.pack_phase(each)
            yield _button(renderer, "button.referee.enter", "move", *args, phase=phase_name(each))


def _ruling(renderer: Renderer, key: str, words: Words, phase: Phase) -> Button:
    args = words[1], buttons.pack_phase(phase), buttons.pack_words(words)
    return _button(renderer, key, "rule", *args, phase=phase_name(phase), number=words[-1])


def _page(renderer: Renderer, text: Markup, keyboard: Keyboard, *back: object) -> Content:
    way_back = _labelled(renderer, renderer.plain("button.back"), *(back or ["home"]))
    return Content(text, (*keyboard, (way_back,)), protected=True)


def _key(renderer: Renderer, page: str, *args: object) -> Button:
    return _button(renderer, f"button.referee.{page}", page, *args)


def _button(
    renderer: Renderer, key: str, *args: object, style: Style | None = None, **facts: Fact
) -> Button:
    return renderer.button(key, ACTION, *args, style=style, **facts)


def _labelled(renderer: Renderer, label: str, *args: object) -> Button:
    return Button(label, buttons.pack(ACTION, renderer.table.id, *args))
