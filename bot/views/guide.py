"""What the bot says about itself and the rules, outside any game."""

from markupsafe import Markup

from bot.messages import Button, Content, Keyboard
from bot.table.phrases import mode_name
from bot.table.setup import Pace
from bot.views import buttons
from bot.views.command_menus import GROUP_COMMANDS, HOST_COMMANDS, PRIVATE_COMMANDS
from bot.views.voice import Voice, entry, folded, lines, paragraphs
from engine import MODES
from locales import LANGUAGES, language

FOLLOW_GROUP = "auto"
# One tap on a command sends it, except inside `code`.
_IRREVERSIBLE = ("leave", "surrender")


def choose_mode(voice: Voice, intro: str, pace: Pace | None = None) -> Content:
    about = (entry(voice.say(mode_name(mode)), voice.text(f"mode.{mode}.about")) for mode in MODES)
    keyboard = _mode_buttons(voice, "new", *filter(None, [pace]))
    return Content(paragraphs(voice.text(intro), *about), keyboard)


def welcome(voice: Voice) -> Content:
    url = f"{voice.link()}?startgroup=play&admin=delete_messages+pin_messages"
    keyboard = ((Button(voice.plain("button.add_to_group"), url=url),),)
    return Content(voice.text("guide.welcome"), keyboard)


def help_page(voice: Voice) -> Markup:
    def section(heading: str, commands: tuple[str, ...]) -> Markup:
        listed = (_command(each) + " — " + voice.text(f"command.{each}") for each in commands)
        return lines(voice.text(heading), folded(lines(*listed)))

    return paragraphs(
        voice.text("guide.help"),
        section("guide.in_group", GROUP_COMMANDS),
        section("guide.for_host", HOST_COMMANDS),
        section("guide.in_private", PRIVATE_COMMANDS),
    )


def which_mode(voice: Voice, page: str) -> Content:
    return Content(voice.text("guide.which_mode"), _mode_buttons(voice, page))


def rules(voice: Voice, mode: str) -> Markup:
    heading = voice.text("guide.rules", mode=mode_name(mode))
    conduct = voice.text("guide.conduct")
    return lines(heading, folded(paragraphs(voice.text(f"mode.{mode}.rules"), conduct)))


def roles(voice: Voice, mode: str, in_play: tuple[str, ...] | None = None) -> Markup:
    narrator = voice.narrator_of(mode)
    described = (
        entry(narrator.role(role), narrator.role_summary(role))
        for role in dict.fromkeys(in_play or MODES[mode].roles)
    )
    key = "guide.roles_in_play" if in_play else "guide.roles"
    heading = voice.text(key, mode=mode_name(mode))
    return lines(heading, folded(paragraphs(*described)))


def languages(voice: Voice, is_private: bool) -> Content:
    keys = [Button(language(code).name, buttons.pack("language", code)) for code in LANGUAGES]
    follow = Button(voice.plain("button.follow_group"), buttons.pack("language", FOLLOW_GROUP))
    keyboard = (tuple(keys), (follow,)) if is_private else (tuple(keys),)
    return Content(voice.text("language.yours" if is_private else "language.groups"), keyboard)


def _command(name: str) -> Markup:
    return Markup("<code>/{}</code>" if name in _IRREVERSIBLE else "/{}").format(name)


def _mode_buttons(voice: Voice, action: str, *args: str) -> Keyboard:
    return (
        tuple(
            Button(voice.plain(f"mode.{mode}.name"), buttons.pack(action, mode, *args))
            for mode in MODES
        ),
    )
