"""The settings menu: one message, edited in place.

A button names the value that it sets and the page that it is on, so a stale or a doubled tap does
just what its label said.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup

import locales
from bot.messages import Button, Content, Keyboard, Style
from bot.preferences import catalogue
from bot.preferences.catalogue import DEFAULT, FORUM, HOME, LIVE, RESET, ROLES, Page, Setting
from bot.preferences.changes import GroupSettings
from bot.views import buttons, line_up, names
from bot.views.renderer import Renderer, bold, folded, lines, paragraphs
from bot.views.settings import words
from engine import MODES, Refused

COMMAND = "settings"
# What a button does.
OPEN, SET, EXPLAIN, RESTORE, CLOSE = "open", "set", "explain", "restore", "close"

_MOST_UNFOLDED = 8
_USUAL_PLAYERS = 10
_LARGER_TABLES = (6, 7, 8, 10, 13, 16, 20)


def title(renderer: Renderer, page: Page) -> Markup:
    own = page.setting
    name = words.label(renderer, own) if own else renderer.text(f"settings.page.{page.name}")
    return words.in_mode(renderer, page.mode, name)


def content(renderer: Renderer, group: GroupSettings, page: Page) -> Content:
    view = _PageView(renderer, group, page)
    if setting := page.setting:
        body, keyboard = view.one_setting(setting)
    else:
        body, keyboard = {HOME: view.overview, RESET: view.reset}.get(page, view.section)()
    # A reply carries this link back, and so says which page it answers.
    mark = Markup('<a href="{}">⚙️</a> ').format(renderer.link(COMMAND, page.pack()))
    running = renderer.text("settings.game_running") if group.is_game_running else None
    return Content(paragraphs(mark + bold(title(renderer, page)), running, body), keyboard)


@dataclass(frozen=True)
class _PageView:
    renderer: Renderer
    group: GroupSettings
    page: Page

    def overview(self) -> tuple[Markup, Keyboard]:
        renderer, group, sections = self.renderer, self.group, catalogue.sections()
        basics = sections[0].settings
        changed = [
            words.stated(renderer, group, s)
            for s in catalogue.settings().values()
            if s.place and s not in basics and group.value(s) != group.default(s)
        ]
        listed = folded(lines(*changed)) if len(changed) > _MOST_UNFOLDED else lines(*changed)
        heading = renderer.text("settings.changed" if changed else "settings.nothing_changed")
        body = paragraphs(
            lines(*(words.stated(renderer, group, setting) for setting in basics)),
            lines(heading, listed),
            renderer.text("settings.page.home.about"),
        )
        keys = [_button(title(renderer, page), OPEN, page) for page in sections]
        reset = _button(title(renderer, RESET), OPEN, RESET)
        close = _button(renderer.text("settings.button.close"), CLOSE, HOME, style="success")
        return body, (*buttons.rows(keys, 2), (reset, close))

    def reset(self) -> tuple[Markup, Keyboard]:
        text = self.renderer.text
        sure = _button(text("settings.button.reset_all"), RESTORE, HOME, style="danger")
        return text("settings.reset.sure"), ((self._back(HOME), sure),)

    def section(self) -> tuple[Markup, Keyboard]:
        renderer, page = self.renderer, self.page
        mode = page.mode if page.name == ROLES else None
        key = f"settings.page.{page.name}.about"
        body = paragraphs(
            self._line_up(mode) if mode else None,
            lines(*(words.explained(renderer, s) for s in page.settings if not s.is_role)),
            self._remark(page.mode) if page.mode else None,
            renderer.text(key) if renderer.language.has(key) else None,
        )
        rows = [self._table_sizes(mode)] if mode else []
        rows += (row for setting in page.settings for row in self._rows_of(setting) if row)
        restore = _button(renderer.text("settings.button.reset_page"), RESTORE, page)
        return body, (*rows, (self._back(HOME), restore))

    def one_setting(self, setting: Setting) -> tuple[Markup, Keyboard]:
        renderer, value = self.renderer, self.group.value(setting)
        body = paragraphs(
            words.about(renderer, setting),
            lines(
                renderer.text("settings.now", value=words.value_text(renderer, setting, value)),
                folded(renderer.listed(map(names.shown, value))) if isinstance(value, list) else "",
            ),
            lines(renderer.text("settings.reply"), setting.kind.hint(renderer.language)),
        )
        keys = [self._offer(setting, offer) for offer in setting.kind.page_offers or ()]
        usual = words.value_text(renderer, setting, self.group.default(setting))
        label = renderer.text("settings.button.default", value=usual)
        restore = _button(label, SET, self.page, setting.id, DEFAULT)
        rows = buttons.rows(keys, 4 if len(keys) > 9 else 3)
        return body, (*rows, (restore,), (self._back(setting.section),))

    def _remark(self, mode: str) -> Markup | None:
        renderer, defaults = self.renderer, MODES[mode].defaults
        if self.page.name == FORUM:
            zone = renderer.language.zone(self.group.chosen.time_zone or defaults.time_zone)
            return renderer.text("settings.hours_are_in", zone=zone)
        if self.page.name == LIVE and not defaults.talks_first:
            day = sum(self.group.value(s) for s in self.page.settings if s.name in ("talk", "vote"))
            return renderer.text("settings.open_ballot", length=renderer.language.duration(day))
        return None

    def _line_up(self, mode: str) -> Markup:
        renderer, players = self.renderer, self.page.players or _USUAL_PLAYERS
        narrator, roles = renderer.narrator_of(mode), words.line_up(self.group, mode, players)
        if isinstance(roles, Refused):
            shown = renderer.text("settings.line_up_refused", reason=narrator.refusal(roles))
        else:
            shown = line_up.by_side(narrator, mode, roles)
        heading = renderer.text("lobby.line_up", count=players)
        return paragraphs(lines(heading, shown), words.refused_sizes(renderer, self.group, mode))

    def _table_sizes(self, mode: str) -> tuple[Button, ...]:
        shown, sizes = self.page.players or _USUAL_PLAYERS, catalogue.table_sizes(mode)
        return tuple(
            _button(f"·{size}·", OPEN, Page(ROLES, mode, size), style="primary")
            if size == shown
            else _button(str(size), OPEN, Page(ROLES, mode, size))
            for size in sizes
            if size == sizes[0] or size in _LARGER_TABLES
        )

    def _rows_of(self, setting: Setting) -> Iterator[tuple[Button, ...]]:
        label = words.label(self.renderer, setting)
        if setting.is_typed:
            value = words.value_text(self.renderer, setting, self.group.value(setting))
            heading = _button(label + f": {value} ›", OPEN, setting.page)
        else:
            heading = _button(label, EXPLAIN, self.page, setting.id)
        keys = tuple(self._offer(setting, offer) for offer in setting.kind.offers)
        yield from [(heading, *keys)] if setting.is_role else [(heading,), keys]

    def _offer(self, setting: Setting, offer: str) -> Button:
        value = setting.kind.read(offer)
        text = offer if ":" in offer else words.value_text(self.renderer, setting, value)
        if value == self.group.value(setting):
            return _button(f"✓ {text}", SET, self.page, setting.id, offer, style="primary")
        return _button(text, SET, self.page, setting.id, offer)

    def _back(self, to: Page) -> Button:
        return _button(self.renderer.text("settings.button.back"), OPEN, to)


def _button(text: str, action: str, page: Page, *args: str, style: Style | None = None) -> Button:
    return Button(
        locales.plain(text), buttons.pack(COMMAND, action, page.pack(), *args), style=style
    )
