"""What referees write: the story that opens a report, and messages to players.

An addressee is `story`, `story N` (in place of that passage), `town`, `hall`, `link ID` or
`seat N`.
"""

import engine
from bot.table import held_report, topics
from bot.table.context import CommandContext
from bot.table.notices import FromReferee, PreviewStory
from bot.table.phrases import Phrase, Refusal, who
from bot.table.referee_state import STORY, Passage
from bot.table.state import Person, Stage, Table

TOWN, HALL, LINK, SEAT = "town", "hall", "link", "seat"
# They go out together, and with the report and a ballot must fit a group's minute.
MOST_PASSAGES = 10
# The speaker's name in the log of a secret chat.
SPEAKER = "⚖️"


def secret_chats(table: Table) -> list[str]:
    """The addressees of the game's secret chats."""
    links = (engine.link(table.game, seat) for seat in range(len(table.chairs)))
    return [*dict.fromkeys(f"{LINK} {link.id}" for link in links if link), HALL]


def addressee_name(table: Table, addressee: str) -> Phrase:
    kind, _, which = addressee.partition(" ")
    if kind == SEAT:
        return Phrase("addressee.seat", player=who(int(which)))
    if kind == HALL:
        return Phrase(f"audience.hall.{table.setup.mode}")
    if kind == LINK:
        seats = _members(table, which)
        return Phrase("addressee.link", players=who(*seats))
    return Phrase("addressee.town" if kind == TOWN else "audience.story")


def begin(context: CommandContext, referee: int | None, addressee: str) -> Phrase:
    """His next message goes there. Only the story goes on taking the ones after it."""
    table, person = context.table, context.require_referee(referee)
    context.require_running()
    _require_known(table, addressee)
    table.refereeing.writing_to[person.id] = addressee
    kind, _, which = addressee.partition(" ")
    if kind != STORY:
        return Phrase("referee.write_now", addressee=addressee_name(table, addressee))
    held_report.show(context, None if which else person)
    return Phrase("referee.rewrite_now", number=int(which) + 1) if which else Phrase("referee.tell")


def end(context: CommandContext, referee: int | None) -> None:
    """Forgets whom the referee was writing to, so that his next message goes nowhere by itself."""
    context.table.refereeing.writing_to.pop(context.require_referee(referee).id, None)


def expected(table: Table, referee: int, is_only_game: bool) -> str | None:
    """Where his next message goes without a question."""
    is_narrating = table.stage == Stage.HELD and is_only_game
    return table.refereeing.writing_to.get(referee, STORY if is_narrating else None)


def write(
    context: CommandContext, referee: int | None, addressee: str, passage: Passage, text: str
) -> Phrase | None:
    """`text` is the passage without its formatting. The story's panel is its own answer."""
    table, person = context.table, context.require_referee(referee)
    context.require_running()
    _require_known(table, addressee)
    kind, _, which = addressee.partition(" ")
    writing_to = table.refereeing.writing_to
    if kind == STORY:
        _add_to_story(table, passage, int(which) if which else None)
        if person.id in writing_to:
            writing_to[person.id] = STORY
        held_report.show(context, person)
        return None
    readers = _readers(table, kind, which)
    writing_to.pop(person.id, None)
    name = addressee_name(table, addressee)
    if kind in (LINK, HALL) and text:
        context.link_lines.append((which or HALL, SPEAKER, text))
    colleagues = (other for other in table.referees if other != person and kind != TOWN)
    topic = topics.HALL if kind == HALL else None
    context.show(FromReferee(passage, name, (*readers, *colleagues), topic))
    return Phrase("referee.sent" if readers else "referee.unread", addressee=name)


def revise(context: CommandContext, passage: Passage) -> None:
    """Follows an edit of the message that a passage of the story came from, if there is one."""
    table, story = context.table, context.table.refereeing.story
    for number, old in enumerate(story):
        # Telegram also reports edits that change nothing, such as a reaction.
        if passage.source and old.source == passage.source and old != passage:
            story[number] = passage
            writer = next((each for each in table.referees if each.id == passage.source[0]), None)
            held_report.show(context, writer)


def delete(context: CommandContext, referee: int | None, number: int, check: int) -> Phrase:
    """`check` is the passage's `fingerprint`, as a colleague may have changed the story."""
    table = context.table
    context.require_referee(referee)
    story, writing_to = table.refereeing.story, table.refereeing.writing_to
    if number >= len(story) or fingerprint(story[number]) != check:
        raise Refusal("stale")
    del story[number]
    # The later passages have new numbers, so a rewriting that was begun is now an addition.
    writing_to.update({person: STORY for person, to in writing_to.items() if to.startswith(STORY)})
    held_report.show(context, None if referee in writing_to else context.require_referee(referee))
    return Phrase("referee.deleted")


def fingerprint(passage: Passage) -> int:
    return engine.draw(passage.html, passage.photo or "", 10**6)


def preview(context: CommandContext, referee: int | None) -> None:
    """Sends him the story and the report as the group will see them, with the buttons below."""
    person = context.require_referee(referee)
    context.require_running()
    context.show(PreviewStory(person, held_report.outlook(context)))
    held_report.show(context, person)


def _add_to_story(table: Table, passage: Passage, in_place_of: int | None) -> None:
    story = table.refereeing.story
    if in_place_of is not None:
        story[in_place_of] = passage
    elif len(story) < MOST_PASSAGES:
        story.append(passage)
    else:
        raise Refusal("story_full", number=MOST_PASSAGES)


def _require_known(table: Table, addressee: str) -> None:
    passages = (f"{STORY} {number}" for number in range(len(table.refereeing.story)))
    seats = (f"{SEAT} {seat}" for seat in range(len(table.chairs)))
    if addressee not in (STORY, TOWN, *passages, *seats, *secret_chats(table)):
        raise Refusal("audience_closed")


def _members(table: Table, link_id: str) -> list[int]:
    links = (engine.link(table.game, seat) for seat in range(len(table.chairs)))
    return [seat for seat, link in enumerate(links) if link and link.id == link_id]


def _readers(table: Table, kind: str, which: str) -> list[Person | None]:
    """None is the group."""
    if kind == TOWN:
        return [None]
    if kind == HALL:
        seats = [seat for seat, chair in enumerate(table.chairs) if chair.in_hall]
    else:
        seats = _members(table, which) if kind == LINK else [int(which)]
    people = (p for s, p in table.sitters() if s in seats and not table.chairs[s].has_gone)
    return [None, *people] if kind == HALL and topics.HALL in table.topics else list(people)
