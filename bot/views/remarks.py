"""The words of a line that the bot speaks for a seat."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.table.discussion import Remark, Sentence
from bot.table.roster import COMPUTER_MARK
from bot.table.talk.wording import split_wordings
from bot.views import names
from bot.views.renderer import Renderer, bold, lines
from engine import Seat


def words(renderer: Renderer, remark: Remark) -> Markup:
    return Markup(" ").join(_sentence(renderer, each) for each in remark.sentences)


def on_ballot(renderer: Renderer, remarks: Sequence[Remark]) -> Markup:
    said = (bold(renderer.name(each.seat) + ":") + " " + words(renderer, each) for each in remarks)
    return Markup("<blockquote>{}</blockquote>").format(lines(*said)) if remarks else Markup()


def _sentence(renderer: Renderer, sentence: Sentence) -> Markup:
    text = renderer.text(
        sentence.key,
        player=_name(renderer, sentence.player),
        other=_name(renderer, sentence.other),
        role=sentence.role and renderer.narrator.role_name(sentence.role),
    )
    wordings = split_wordings(str(text))
    # It was chosen in the game's language, and the reader's may have fewer.
    return Markup(wordings[sentence.wording % len(wordings)][1])


def _name(renderer: Renderer, seat: Seat | None) -> str:
    """As players call each other: without a computer's mark, unless that tells two apart."""
    if seat is None:
        return ""
    labels = [chair.label for chair in renderer.table.chairs]
    bare = labels[seat].removeprefix(f"{COMPUTER_MARK} ")
    return names.shown(labels[seat] if bare in labels else bare)
