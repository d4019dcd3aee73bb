"""The menu of a game's own set-up: one private message, which each tap rewrites.

A button's data is `setup:GAME:PAGE:ARGUMENTS`. It names the value that it sets, so that a stale or
a doubled tap does just what its label said.
"""

from collections import Counter
from collections.abc import Iterator

from markupsafe import Markup

import locales
from bot.messages import Button, Content, Keyboard, Style
from bot.preferences import own_setup
from bot.preferences.catalogue import FORUM, LIVE, ROLES, Setting
from bot.preferences.changes import GroupSettings
from bot.preferences.masks import MOST_MASKS
from bot.table import casting, topics
from bot.table.names import LONGEST_NAME, shorten
from bot.table.phrases import Name
from bot.table.state import Stage
from bot.views import buttons, line_up, lobby, names, themes
from bot.views.narrator import Narrator
from bot.views.own_setup import files
from bot.views.renderer import Renderer, bold, folded, lines, paragraphs
from bot.views.settings import words
from engine import Refused

ACTION = "setup"
# The link by which a reply is known to answer a prompt.
PROMPT_LINK = "typing"
RULES, CLOCK, OPTIONS = SECTIONS = ("rules", "clock", "options")

_LONGEST = {"title": own_setup.LONGEST_TITLE, "prologue": own_setup.LONGEST_PROLOGUE}
_PROLOGUE_EXCERPT = 150


def home(renderer: Renderer, reader: int | None) -> Content:
    table = renderer.table
    own, mode = table.own, table.setup.mode
    heading = lines(
        renderer.text("setup.home", group=Name(table.place.label)), lobby.title(renderer)
    )
    file_row = (key(renderer, "file"), key(renderer, "topics"))
    desk = (renderer.button("button.referee.desk", "desk"),) if table.is_referee(reader) else ()
    if table.stage != Stage.LOBBY:
        return Content(paragraphs(heading, renderer.text("setup.is_fixed")), (file_row, desk))
    text = paragraphs(
        heading,
        names.with_inert_commands(shorten(own.prologue, _PROLOGUE_EXCERPT)),
        lines(
            *files.roles(renderer, mode, own),
            files.table_sizes(renderer, mode, table.setup.options, own),
            files.legend(renderer, mode, own),
        ),
        renderer.text("setup.about"),
        renderer.text("casting.about" if table.is_referee(reader) else "casting.for_referees"),
    )
    keyboard = (
        tuple(labelled(renderer, _word(renderer, what), "ask", what) for what in _LONGEST),
        (key(renderer, "names"), labelled(renderer, _word(renderer, "masks"), "ask", "masks")),
        (key(renderer, "line_up"), key(renderer, OPTIONS)),
        (key(renderer, RULES), key(renderer, CLOCK)),
        file_row,
        (key(renderer, "cast"), *desk) if desk else (),
    )
    return Content(text, keyboard)


def role_names(renderer: Renderer) -> Content:
    table, real = renderer.table, _real(renderer)
    text = paragraphs(
        renderer.text("setup.names"), files.legend(renderer, table.setup.mode, table.own)
    )
    keys = (labelled(renderer, real.role(role), "ask", "name", role) for role in real.mode.roles)
    return page(renderer, text, buttons.rows(keys, 2))


def prompt(renderer: Renderer, subject: tuple[str, ...], settings: GroupSettings) -> Content:
    """Asks for the title, the prologue, the masks, a role's name or a setting's value."""
    table, what = renderer.table, subject[0]
    own, back = table.own, "home"
    keyboard: Keyboard = ()
    if what == "setting":
        setting = own_setup.settings(table.setup.mode)[subject[1]]
        hint = setting.kind.hint(renderer.language)
        question, back = lines(words.explained(renderer, setting), hint), section_of(setting)
        now = renderer.text(
            "settings.now", value=words.value_text(renderer, setting, settings.value(setting))
        )
        keys = [_offer(renderer, settings, setting, o) for o in setting.kind.page_offers or ()]
        keyboard = buttons.rows(keys, 4 if len(keys) > 9 else 3)
    else:
        role = _real(renderer).role(subject[1]) if what == "name" else ""
        longest = _LONGEST.get(what, LONGEST_NAME)
        question = renderer.text(f"setup.ask.{what}", longest=longest, most=MOST_MASKS, role=role)
        now = {
            "title": names.shown(own.title),
            "prologue": themes.prologue(own),
            "masks": renderer.listed(map(names.shown, own.mask_names)),
            "name": names.shown(own.role_names.get(subject[-1], "")),
        }[what]
        keyboard = ((key(renderer, "clear", *subject),),) if now else ()
        now, back = folded(now), "names" if role else back
    mark = Markup('<a href="{}">✏️</a> ').format(renderer.link(PROMPT_LINK, table.id, *subject))
    text = paragraphs(mark + question, now, renderer.text("setup.how_to_answer"))
    return page(renderer, text, keyboard, back)


def roles(renderer: Renderer) -> Content:
    """The line-up for those in the lobby, a button for each role, and the number of mafia."""
    table, narrator = renderer.table, renderer.narrator
    mode, own = narrator.mode, table.own
    try:
        dealt = casting.line_up(table)
        shown = line_up.by_side(narrator, mode.id, dealt)
    except Refused as refused:
        dealt, shown = (), renderer.text("lobby.bad_line_up", reason=refused)
    text = paragraphs(
        lines(renderer.text("lobby.line_up", count=casting.table_size(table)), shown),
        lines(
            *files.roles(renderer, mode.id, own),
            files.table_sizes(renderer, mode.id, table.setup.options, own),
        ),
        renderer.text("setup.line_up", role=narrator.role(mode.filler.id)),
    )
    counts = Counter(own.line_up or dealt)
    singles, rows = [], []
    for role in mode.roles.values():
        name, count = narrator.role(role.id), counts[role.id]
        if not role.repeats:
            singles.append(_choice(renderer, name, bool(count), "role", role.id, int(not count)))
        elif role is not mode.filler:
            steps = (("−", max(count - 1, 0)), (f"{name} ×{count}", count), ("+", count + 1))
            rows.append(tuple(labelled(renderer, s, "role", role.id, n) for s, n in steps))
    numbers = (
        _choice(renderer, str(number), own.mafia == number, "mafia", number)
        for number in range(1, (mode.max_players + 1) // 2)
    )
    auto = _choice(renderer, _word(renderer, "mafia"), not own.mafia, "mafia", 0)
    usual = (key(renderer, "usual"),) if own.plan else ()
    return page(
        renderer,
        text,
        (*buttons.rows(singles, 2), *rows, (auto,), *buttons.rows(numbers, 7), usual),
    )


def section_of(setting: Setting) -> str:
    if setting.section.name in (LIVE, FORUM) or setting.name == "zone":
        return CLOCK
    return OPTIONS if setting.section.name == ROLES else RULES


def section(renderer: Renderer, name: str, settings: GroupSettings) -> Content:
    setup = renderer.table.setup
    shown = [
        setting
        for setting in own_setup.settings(setup.mode).values()
        # The line-up's page has the roles.
        if section_of(setting) == name and not setting.is_role
        if setting.section.name != (FORUM if setup.is_live else LIVE)
    ]
    text = paragraphs(
        bold(_word(renderer, name)),
        lines(*(words.explained(renderer, setting) for setting in shown)),
        renderer.text("setup.this_game_only"),
    )
    rows = (row for setting in shown for row in _rows_of(renderer, settings, setting))
    return page(renderer, text, (*rows, (key(renderer, "inherit", name),)))


def topic_list(renderer: Renderer) -> Content:
    table = renderer.table
    text = paragraphs(renderer.text("topics.about"), lobby.topic_lines(renderer))
    keyboard = tuple(
        (
            renderer.button(
                "button.setup.untopic", ACTION, "untopic", use, name=topics.name(table, use)
            ),
        )
        for use in table.topics
    )
    return page(renderer, text, keyboard)


def page(renderer: Renderer, text: Markup, keyboard: Keyboard, back: str = "home") -> Content:
    return Content(text, (*keyboard, (labelled(renderer, renderer.text("button.back"), back),)))


def key(renderer: Renderer, name: str, *args: object) -> Button:
    return labelled(renderer, _word(renderer, name), name, *args)


def labelled(renderer: Renderer, html: str, *args: object, style: Style | None = None) -> Button:
    return Button(locales.plain(html), buttons.pack(ACTION, renderer.table.id, *args), style=style)


def _choice(renderer: Renderer, html: str, is_chosen: bool, *args: object) -> Button:
    if is_chosen:
        return labelled(renderer, f"✓ {html}", *args, style="primary")
    return labelled(renderer, html, *args)


def _rows_of(
    renderer: Renderer, settings: GroupSettings, setting: Setting
) -> Iterator[tuple[Button, ...]]:
    label = words.label(renderer, setting)
    if setting.is_typed:
        value = words.value_text(renderer, setting, settings.value(setting))
        yield (labelled(renderer, label + f": {value} ›", "ask", "setting", setting.name),)
    else:
        yield (labelled(renderer, label, "explain", setting.name),)
    yield tuple(_offer(renderer, settings, setting, offer) for offer in setting.kind.offers)


def _offer(renderer: Renderer, settings: GroupSettings, setting: Setting, offer: str) -> Button:
    value = setting.kind.read(offer)
    text = offer if ":" in offer else words.value_text(renderer, setting, value)
    return _choice(renderer, text, value == settings.value(setting), "set", setting.name, offer)


def _word(renderer: Renderer, name: str) -> Markup:
    return renderer.text(f"button.setup.{name}")


def _real(renderer: Renderer) -> Narrator:
    return Narrator(locales.language(renderer.language.code), renderer.table.setup.mode, ())
