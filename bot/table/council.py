"""Questions to the Council in a player's own words, which the referee answers (R25)."""

import engine
from bot.table.context import CommandContext
from bot.table.notices import ActionButton
from bot.table.phrases import Phrase, Refusal, who
from bot.table.state import Question
from engine import Event


def refer(context: CommandContext, events: list[Event]) -> None:
    table = context.table
    for event in events:
        if event.kind == engine.REFERRED and isinstance(event.audience, tuple):
            (asker,) = event.seats["player"]
            table.questions.append(Question(asker, table.chairs[asker].question, event.audience))
            ask_referee(context)


def ask_referee(context: CommandContext) -> None:
    """Puts before the referees each question to the Council that has no answer yet."""
    for number, question in enumerate(context.table.questions):
        if question.answer is None:
            context.tell_referees(
                Phrase("council.question", player=who(question.asker), text=question.text),
                ActionButton(Phrase("council.yes"), "reply", (number, 1)),
                ActionButton(Phrase("council.no"), "reply", (number, 0)),
            )


def answer(context: CommandContext, person: int | None, number: int, is_yes: bool) -> Phrase:
    table = context.table
    context.require_running()
    if not table.is_referee(person) or number not in range(len(table.questions)):
        raise Refusal("stale")
    question = table.questions[number]
    if question.answer is not None:
        raise Refusal("already_answered")
    question.answer = is_yes
    for seat in question.readers:
        context.tell(table.chairs[seat].person, reply(question))
    return reply(question)


def reply(question: Question) -> Phrase:
    word = Phrase("council.yes" if question.answer else "council.no")
    return Phrase("council.replied", text=question.text, answer=word)
