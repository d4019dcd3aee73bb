"""Questions to the Council in a player's own words, which the referee answers (R25)."""

import engine
from bot.table.notices import Action
from bot.table.phrases import Phrase, Refusal, who
from bot.table.state import Question
from bot.table.step import Step
from engine import Event


def refer(step: Step, events: list[Event]) -> None:
    table = step.table
    for event in events:
        if event.kind == engine.REFERRED and isinstance(event.audience, tuple):
            (asker,) = event.seats["player"]
            table.questions.append(Question(asker, table.chairs[asker].question, event.audience))
            ask_referee(step)


def ask_referee(step: Step) -> None:
    """Puts before him each question to the Council that he has not answered."""
    for number, question in enumerate(step.table.questions):
        if question.answer is None:
            step.tell(
                step.table.referee,
                Phrase("council.question", player=who(question.asker), text=question.text),
                Action(Phrase("council.yes"), "reply", (number, 1)),
                Action(Phrase("council.no"), "reply", (number, 0)),
            )


def answer(step: Step, person: int | None, number: int, is_yes: bool) -> Phrase:
    table = step.table
    step.require_running()
    if not table.is_referee(person) or number not in range(len(table.questions)):
        raise Refusal("stale")
    question = table.questions[number]
    if question.answer is not None:
        raise Refusal("already_answered")
    question.answer = is_yes
    for seat in question.readers:
        step.tell(table.chairs[seat].person, reply(question))
    return reply(question)


def reply(question: Question) -> Phrase:
    word = Phrase("council.yes" if question.answer else "council.no")
    return Phrase("council.replied", text=question.text, answer=word)
