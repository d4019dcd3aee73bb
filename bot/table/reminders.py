"""Words before a deadline. Nothing public may hint at who has a move (G15)."""

import engine
from bot.table import open_moves, prompts
from bot.table.context import CommandContext
from bot.table.notices import ActionButton, Say
from bot.table.phrases import At, Phrase, Who, who
from bot.table.state import Stage, Table
from engine import PASS, Seat

# Telegram notifies only about this many of those whom a message mentions.
NOTIFYING_MENTIONS = 5


def remind(context: CommandContext) -> None:
    table = context.table
    deadline = At(table.timetable.deadline)
    reminder = _urged(table, Phrase(f"remind.{table.stage}", deadline=deadline))
    awaited = engine.awaited_voters(table.game) if table.stage == Stage.BALLOT else None
    if table.setup.is_live and not table.setup.masked and awaited is not None:
        if people := tuple(seat for seat in awaited if table.chairs[seat].person):
            called = Who(people, called=True)
            context.announce(
                _urged(table, Phrase("remind.voters", players=called, deadline=deadline))
            )
            for seat in people[NOTIFYING_MENTIONS:]:
                _nudge(context, seat, reminder, in_group=True)
        return
    in_group = table.stage == Stage.BALLOT and not table.setup.masked
    for seat, _ in table.living_sitters():
        if _owes(table, seat):
            _nudge(context, seat, reminder, in_group)


def remind_pickers(context: CommandContext) -> None:
    table = context.table
    for seat, _ in table.living_sitters():
        sent = {words[0] for words in engine.seat_view(table.game, seat).moves}
        for verb in open_moves.verbs_of_kind(table.game, seat, "pick"):
            deadline = open_moves.deadline(table, seat, verb)
            if deadline and not sent & {verb, *PASS.words}:
                _nudge(context, seat, Phrase("remind.pick", deadline=At(deadline)), in_group=False)


def remind_mute(context: CommandContext) -> None:
    table = context.table
    room = "in_topic" if table.place.address.topic else "in_group"
    warning = Phrase(
        f"remind.speak.{table.setup.mode}",
        where=Phrase("remind.under_mask" if table.setup.masked else f"remind.{room}"),
        deadline=At(table.timetable.deadline),
    )
    for seat in engine.must_yet_speak(table.game):
        if person := table.chairs[seat].person:
            context.show(Say(warning, person, leads_to_group=not table.setup.masked))


def call_roll(context: CommandContext) -> None:
    """Tells the host who has neither voted nor written today, while a replacement can help."""
    table = context.table
    silenced = engine.town_view(table.game).silenced
    gone = [
        seat
        for seat in table.game.living
        if (table.chairs[seat].person or table.setup.masked)
        and not table.chairs[seat].seen_today
        and table.chairs[seat].offered_until is None
        and seat not in silenced
    ]
    if not gone:
        return
    phrase = Phrase("remind.roll_call", players=who(*gone), deadline=At(table.timetable.deadline))
    actions = [ActionButton(Phrase("button.offer", player=who(s)), "replace", (s,)) for s in gone]
    # The group hears it too: its admins have the host's powers, and he may be out of reach.
    context.announce(phrase, *actions)
    context.tell(table.host, phrase, *actions)


def _urged(table: Table, reminder: Phrase) -> Phrase:
    """Adds that the game may be closed. Not by `stirred`, which a secret pick also sets."""
    if table.stage != Stage.BALLOT or any(chair.seen_today for chair in table.chairs):
        return reminder
    # Under masks, or while the mode hides its voters, it is a secret whether a person cast a vote.
    hides_voters = table.setup.masked or engine.awaited_voters(table.game) is None
    if hides_voters and engine.town_view(table.game).votes:
        return reminder
    return Phrase("remind.or_close", reminder=reminder)


def _owes(table: Table, seat: Seat) -> bool:
    game = table.game
    if table.stage == Stage.NIGHT:
        return engine.owes_move(game, seat)
    has_voted = seat in engine.town_view(game).votes
    return bool(open_moves.verbs_of_kind(game, seat, "command", *([] if has_voted else ["vote"])))


def _nudge(context: CommandContext, seat: Seat, reminder: Phrase, in_group: bool) -> None:
    """The buttons that he needs come with it, or the way to them."""
    if person := context.table.chairs[seat].person:
        context.show(Say(reminder, person, leads_to_group=in_group))
    if not in_group:
        prompts.prompt(context, seat)
