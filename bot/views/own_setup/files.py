"""What a set-up holds, and what is wrong with its file."""

from collections.abc import Iterator
from itertools import groupby

from markupsafe import Markup

from bot.preferences import own_setup
from bot.preferences.setup_file import BadFile, SetupFile
from bot.table.own_setup import OwnSetup
from bot.table.phrases import Name, Phrase, mode_name
from bot.views import line_up, names, themes
from bot.views.narrator import Narrator
from bot.views.renderer import Renderer, folded, lines, paragraphs
from bot.views.settings import words
from engine import Options, Refused
from locales import language


def faults(renderer: Renderer, bad: BadFile) -> Iterator[Markup]:
    for fault in bad.faults:
        if isinstance(fault.cause, Refused):
            cause = renderer.narrator_of(bad.mode or "").refusal(fault.cause)
        else:
            cause = renderer.say(fault.cause)
        if fault.setting:
            cause += " " + fault.setting.kind.hint(renderer.language)
        if isinstance(fault.place, Phrase):
            yield renderer.say(fault.place) + ": " + cause
        else:
            yield Markup("<code>{}</code>: {}").format(fault.place, cause) if fault.place else cause


def heading(renderer: Renderer, file: SetupFile) -> Markup:
    pace = renderer.text(f"settings.value.{file.pace}") if file.pace else None
    title = themes.title(file.own) if file.own.title else None
    return Markup(" · ").join(filter(None, (title, renderer.say(mode_name(file.mode)), pace)))


def contents(renderer: Renderer, file: SetupFile) -> Markup:
    """All that it says, as it was understood."""
    mode, own = file.mode, file.own
    known = own_setup.settings(mode)
    values = ((known[name], known[name].read(text)) for name, text in own.settings.items())
    stated = sorted(
        words.label(renderer, setting) + ": " + words.value_text(renderer, setting, value)
        for setting, value in values
    )
    return paragraphs(
        lines(
            heading(renderer, file),
            table_sizes(renderer, mode, own_setup.options_of(mode, own), own),
        ),
        themes.prologue(own),
        lines(*roles(renderer, mode, own), legend(renderer, mode, own), masks(renderer, own)),
        lines(*stated),
    )


def table_sizes(renderer: Renderer, mode: str, options: Options, own: OwnSetup) -> Markup:
    try:
        sizes = own_setup.sizes(mode, options, own)
    except Refused as refused:
        return renderer.text("setup.no_sizes", reason=renderer.narrator_of(mode).refusal(refused))
    runs = [[n for _, n in run] for _, run in groupby(enumerate(sizes), lambda p: p[1] - p[0])]
    listed = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return renderer.text("setup.sizes", sizes=listed)


def roles(renderer: Renderer, mode: str, own: OwnSetup) -> Iterator[Markup]:
    if own.line_up:
        listed = line_up.by_side(renderer.narrator_of(mode), mode, own.line_up)
        yield lines(renderer.text("setup.own_line_up"), listed)
    if own.mafia:
        yield renderer.text("setup.own_mafia", number=own.mafia)


def legend(renderer: Renderer, mode: str, own: OwnSetup) -> Markup:
    """Each of his names beside the real one."""
    real = Narrator(language(renderer.language.code), mode, ())
    pairs = own.role_names.items()
    return folded(
        lines(*(renderer.text("theme.pair", name=Name(n), role=real.role(r)) for r, n in pairs))
    )


def masks(renderer: Renderer, own: OwnSetup) -> Markup | None:
    listed = renderer.listed(map(names.shown, own.mask_names))
    return renderer.text("setup.own_masks", names=listed) if listed else None
