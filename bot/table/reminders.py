"""Words before a deadline. Nothing public may hint at who has a move (G15)."""

import engine
from bot.table import offers
from bot.table.notices import Action, Say
from bot.table.phrases import At, Phrase, Who, who
from bot.table.state import Stage
from bot.table.step import Step


def remind(step: Step) -> None:
    table = step.table
    deadline = At(table.timetable.deadline)
    awaited = engine.awaited_voters(table.game) if table.stage == Stage.BALLOT else None
    if table.setup.is_live and not table.setup.masked and awaited is not None:
        if people := tuple(seat for seat in awaited if table.chairs[seat].person):
            called = Who(people, called=True)
            step.announce(Phrase("remind.voters", players=called, deadline=deadline))
        return
    for seat, person in table.living_sitters():
        if table.stage == Stage.NIGHT:
            owes = engine.owes_move(table.game, seat)
        else:
            owes = bool(offers.verbs_of_kind(table.game, seat, "vote", "command"))
            owes = owes and (
                seat not in engine.town_view(table.game).votes
                or bool(offers.verbs_of_kind(table.game, seat, "command"))
            )
        if owes:
            step.tell(person, Phrase(f"remind.{table.stage}", deadline=deadline))


def remind_pickers(step: Step) -> None:
    table = step.table
    for seat, person in table.living_sitters():
        sent = {words[0] for words in engine.seat_view(table.game, seat).moves}
        for verb in offers.verbs_of_kind(table.game, seat, "pick"):
            deadline = offers.deadline(table, seat, verb)
            if deadline and not sent & {verb, *offers.PASS}:
                step.tell(person, Phrase("remind.pick", deadline=At(deadline)))


def remind_mute(step: Step) -> None:
    table = step.table
    where = Phrase("remind.under_mask" if table.setup.masked else "remind.in_group")
    for seat in engine.must_yet_speak(table.game):
        step.tell(
            table.chairs[seat].person,
            Phrase(
                f"remind.speak.{table.setup.mode}",
                where=where,
                deadline=At(table.timetable.deadline),
            ),
        )


def call_roll(step: Step) -> None:
    """Tells the host who has neither voted nor written today, while a replacement can help."""
    table = step.table
    silenced = engine.town_view(table.game).silenced
    gone = [
        seat
        for seat, _ in table.living_sitters()
        if not table.chairs[seat].seen_today
        and table.chairs[seat].offered_until is None
        and seat not in silenced
    ]
    if not gone:
        return
    phrase = Phrase("remind.roll_call", players=who(*gone), deadline=At(table.timetable.deadline))
    actions = [Action(Phrase("button.offer", player=who(s)), "replace", (s,)) for s in gone]
    step.show(Say(phrase, table.host, tuple(actions)))
