"""The settings menu: one message, edited in place.

A button names the value that it sets and the page that it is on, so a stale or a doubled tap does
just what its label said.
"""

from collections.abc import Iterator

from markupsafe import Markup

import engine
import locales
from bot.messages import Button, Content, Keyboard, Style
from bot.preferences import kinds
from bot.preferences.catalogue import DEFAULT, ROLES, SETTINGS, Setting
from bot.preferences.pages import HOME, RESET, SECTION_PAGES, USUAL_PLAYERS, Page, table_sizes
from bot.table.setup import Setup
from bot.views import buttons, line_up, names
from bot.views.renderer import Renderer, bold, folded, lines, paragraphs
from bot.views.settings import words
from bot.views.settings.words import Current
from engine import Refused

COMMAND = "settings"
# What a button does.
OPEN, SET, EXPLAIN, RESTORE, CLOSE = "open", "set", "explain", "restore", "close"

_TICK = "✓ "
_MOST_UNFOLDED = 8
_LARGER_TABLES = (6, 7, 8, 10, 13, 16, 20)
_ALL_HOURS = tuple(f"{hour:02}:00" for hour in range(24))


def content(renderer: Renderer, current: Current, page: Page) -> Content:
    if page == HOME:
        body, keyboard = _overview(renderer, current), _sections(renderer)
    elif page == RESET:
        body = renderer.text("settings.reset.sure")
        sure = _button(renderer.plain("settings.button.reset_all"), RESTORE, HOME, style="danger")
        keyboard = ((_back(renderer, page), sure),)
    elif page.setting:
        body = _one_setting(renderer, current, page.setting)
        keyboard = _one_settings_keys(renderer, current, page, page.setting)
    else:
        body, keyboard = _section(renderer, current, page), _section_keys(renderer, current, page)
    # A reply carries this link back, and so says which page it answers.
    mark = Markup('<a href="{}">⚙️</a> ').format(renderer.link(COMMAND, page.pack()))
    running = renderer.text("settings.game_running") if current.is_game_running else None
    return Content(paragraphs(mark + bold(title(renderer, page)), running, body), keyboard)


def closed(renderer: Renderer) -> Content:
    return Content(renderer.text("settings.closed"))


def title(renderer: Renderer, page: Page) -> Markup:
    setting = page.setting
    name = (
        words.label(renderer, setting) if setting else renderer.text(f"settings.page.{page.name}")
    )
    return words.in_mode(renderer, page.mode, name)


def _overview(renderer: Renderer, current: Current) -> Markup:
    basics = SECTION_PAGES[0].settings
    # An option that several modes have is one value, and is listed once.
    others = {s.place or s.name: s for s in SETTINGS.values() if s not in basics}.values()
    changed = [
        words.stated(renderer, current, setting)
        for setting in others
        if current.value(setting) != current.default(setting)
    ]
    listed = lines(*changed)
    return paragraphs(
        lines(*(words.stated(renderer, current, setting) for setting in basics)),
        lines(
            renderer.text("settings.changed"),
            folded(listed) if len(changed) > _MOST_UNFOLDED else listed,
        )
        if changed
        else renderer.text("settings.nothing_changed"),
        renderer.text("settings.page.home.about"),
    )


def _sections(renderer: Renderer) -> Keyboard:
    keys = [_button(locales.plain(title(renderer, page)), OPEN, page) for page in SECTION_PAGES]
    reset = _button(renderer.plain("settings.page.reset"), OPEN, RESET)
    close = _button(renderer.plain("settings.button.close"), CLOSE, HOME, style="success")
    return (*buttons.rows(keys, 2), (reset, close))


def _section(renderer: Renderer, current: Current, page: Page) -> Markup:
    setup = current.setups[page.mode] if page.mode else None
    explained = (words.explained(renderer, each) for each in page.settings if not each.is_role)
    key = f"settings.page.{page.name}.about"
    return paragraphs(
        _line_up(renderer, setup, page) if setup and page.name == ROLES else None,
        lines(*explained),
        _remark(renderer, setup, page) if setup else None,
        renderer.text(key) if renderer.language.has(key) else None,
    )


def _remark(renderer: Renderer, setup: Setup, page: Page) -> Markup | None:
    if page.name == "forum":
        return renderer.text("settings.hours_are_in", zone=renderer.language.zone(setup.time_zone))
    if page.name == "live" and not setup.defaults.talks_first:
        day = renderer.language.duration(setup.lengths["talk"] + setup.lengths["vote"])
        return renderer.text("settings.open_ballot", length=day)
    return None


def _line_up(renderer: Renderer, setup: Setup, page: Page) -> Markup:
    players = page.players or USUAL_PLAYERS
    narrator = renderer.narrator_of(setup.mode)
    try:
        roles = engine.line_up(setup.mode, players, setup.options)
    except Refused as refused:
        shown = renderer.text("settings.line_up_refused", reason=narrator.refusal(refused))
    else:
        shown = line_up.by_side(narrator, setup.mode, roles)
    heading = renderer.text("lobby.line_up", count=players)
    return paragraphs(lines(heading, shown), words.refused_sizes(renderer, setup))


def _section_keys(renderer: Renderer, current: Current, page: Page) -> Keyboard:
    rows = [_table_sizes(page, page.mode)] if page.mode and page.name == ROLES else []
    for setting in page.settings:
        rows += _rows_for(renderer, current, page, setting)
    restore = _button(renderer.plain("settings.button.reset_page"), RESTORE, page)
    return (*rows, (_back(renderer, page), restore))


def _table_sizes(page: Page, mode: str) -> tuple[Button, ...]:
    def key(size: int) -> Button:
        is_shown = size == (page.players or USUAL_PLAYERS)
        text = f"·{size}·" if is_shown else str(size)
        return _button(text, OPEN, Page(ROLES, mode, size), style="primary" if is_shown else None)

    sizes = table_sizes(mode)
    return tuple(key(size) for size in sizes if size == sizes[0] or size in _LARGER_TABLES)


def _rows_for(
    renderer: Renderer, current: Current, page: Page, setting: Setting
) -> Iterator[tuple[Button, ...]]:
    label = locales.plain(words.label(renderer, setting))
    if setting.is_typed:
        value = locales.plain(words.value_text(renderer, setting, current.value(setting)))
        heading = _button(f"{label}: {value} ›", OPEN, Page.of(setting))
    else:
        heading = _button(label, EXPLAIN, page, setting.id)
    # Cities' names need the room of their own page.
    offers = () if isinstance(setting.kind, kinds.Zone) else setting.kind.offers
    keys = tuple(_offer(renderer, current, page, setting, offer) for offer in offers)
    yield from [(heading, *keys)] if setting.is_role else filter(None, [(heading,), keys])


def _one_setting(renderer: Renderer, current: Current, setting: Setting) -> Markup:
    value = current.value(setting)
    now = renderer.text("settings.now", value=words.value_text(renderer, setting, value))
    listed = folded(renderer.listed(map(names.shown, value))) if isinstance(value, list) else None
    return paragraphs(
        words.about(renderer, setting),
        lines(now, listed),
        lines(renderer.text("settings.reply"), words.what_to_type(renderer, setting)),
    )


def _one_settings_keys(
    renderer: Renderer, current: Current, page: Page, setting: Setting
) -> Keyboard:
    kind = setting.kind
    offers, width = (_ALL_HOURS, 4) if isinstance(kind, kinds.Hour) else (kind.offers, 3)
    keys = (_offer(renderer, current, page, setting, offer) for offer in offers)
    usual = words.value_text(renderer, setting, current.default(setting))
    restore = _button(
        renderer.plain("settings.button.default", value=usual), SET, page, setting.id, DEFAULT
    )
    return (*buttons.rows(keys, width), (restore,), (_back(renderer, page),))


def _offer(
    renderer: Renderer, current: Current, page: Page, setting: Setting, offer: str
) -> Button:
    value = setting.kind.read(offer)
    text = locales.plain(words.value_text(renderer, setting, value))
    if isinstance(setting.kind, kinds.Length) and setting.kind.is_brief:
        assert isinstance(value, float)
        text = "{}:{:02}".format(*divmod(int(value), 60))
    if value == current.value(setting):
        return _button(_TICK + text, SET, page, setting.id, offer, style="primary")
    return _button(text, SET, page, setting.id, offer)


def _back(renderer: Renderer, page: Page) -> Button:
    return _button(renderer.plain("settings.button.back"), OPEN, page.parent)


def _button(text: str, action: str, page: Page, *args: str, style: Style | None = None) -> Button:
    return Button(text, buttons.pack(COMMAND, action, page.pack(), *args), style=style)
