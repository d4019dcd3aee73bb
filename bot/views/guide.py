"""What the bot says about itself and the rules, outside any game."""

from markupsafe import Markup

from bot.messages import Button, Content, Keyboard
from bot.table.phrases import mode_name
from bot.table.setup import Pace
from bot.views import buttons
from bot.views.command_menus import Menus
from bot.views.narrator import Narrator
from bot.views.renderer import Renderer, entry, folded, lines, paragraphs
from engine import MODES
from locales import LANGUAGES, language, own_name

FOLLOW_GROUP = "auto"
ADDED_BY_LINK = "play"
# One tap on a command sends it, except inside `code`.
_IRREVERSIBLE = ("leave", "surrender")


def choose_mode(renderer: Renderer, intro: str, pace: Pace | None = None) -> Content:
    about = (
        entry(renderer.say(mode_name(mode)), renderer.text(f"mode.{mode}.about")) for mode in MODES
    )
    keyboard = mode_buttons(renderer, "new", *filter(None, [pace]))
    return Content(paragraphs(renderer.text(intro), *about), keyboard)


def welcome(renderer: Renderer) -> Content:
    url = f"{renderer.link()}?startgroup={ADDED_BY_LINK}&admin=delete_messages+pin_messages"
    keyboard = ((Button(renderer.plain("button.add_to_group"), url=url),),)
    return Content(renderer.text("guide.welcome"), keyboard)


def help_page(renderer: Renderer, menus: Menus) -> Markup:
    def section(heading: str, commands: tuple[str, ...]) -> Markup:
        listed = (_command(each) + " — " + renderer.text(f"command.{each}") for each in commands)
        return lines(renderer.text(heading), folded(lines(*listed)))

    return paragraphs(
        renderer.text("guide.help"),
        section("guide.in_group", menus["group"]),
        section("guide.for_host", menus["host"]),
        section("guide.in_private", menus["private"]),
    )


def which_mode(renderer: Renderer, page: str) -> Content:
    return Content(renderer.text("guide.which_mode"), mode_buttons(renderer, page))


def rules(renderer: Renderer, mode: str) -> Markup:
    heading = renderer.text("guide.rules", mode=mode_name(mode))
    conduct = renderer.text("guide.conduct")
    return lines(heading, folded(paragraphs(renderer.text(f"mode.{mode}.rules"), conduct)))


def roles(renderer: Renderer, mode: str, in_play: tuple[str, ...] | None = None) -> Markup:
    listed = dict.fromkeys(in_play or MODES[mode].roles)
    described = (role_entry(renderer, mode, role, in_play) for role in listed)
    key = "guide.roles_in_play" if in_play else "guide.roles"
    heading = renderer.text(key, mode=mode_name(mode))
    return lines(heading, folded(paragraphs(*described)))


def role_entry(
    renderer: Renderer, mode: str, role: str, in_play: tuple[str, ...] | None = None
) -> Markup:
    """Its name, with the real one if the host has given it another, and what it does."""
    narrator = renderer.narrator_of(mode)
    real = Narrator(language(renderer.language.code), mode, ()).role_name(role)
    name = narrator.role(role)
    if narrator.role_name(role) != real:
        name = renderer.text("theme.real_name", name=name, role=real)
    return entry(name, narrator.role_summary(role, in_play))


def languages(renderer: Renderer, is_private: bool) -> Content:
    keys = [Button(own_name(code), buttons.pack("language", code)) for code in LANGUAGES]
    follow = Button(renderer.plain("button.follow_group"), buttons.pack("language", FOLLOW_GROUP))
    rows = tuple(tuple(keys[start : start + 3]) for start in range(0, len(keys), 3))
    keyboard = (*rows, (follow,)) if is_private else rows
    return Content(renderer.text("language.yours" if is_private else "language.groups"), keyboard)


def _command(name: str) -> Markup:
    return Markup("<code>/{}</code>" if name in _IRREVERSIBLE else "/{}").format(name)


def mode_buttons(renderer: Renderer, action: str, *args: str) -> Keyboard:
    return (
        tuple(
            Button(renderer.plain(f"mode.{mode}.name"), buttons.pack(action, mode, *args))
            for mode in MODES
        ),
    )
