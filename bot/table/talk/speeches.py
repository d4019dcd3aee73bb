"""What a computer player says, and where its line goes."""

import engine
from bot.table import chats, flow
from bot.table.context import CommandContext
from bot.table.discussion import Remark, Sentence
from bot.table.notices import ChatLine, ShowBallot
from bot.table.talk import turns, wording
from bot.table.talk.statements import KILLERS
from engine import MODES, SPEAK, Seat, Words, computer
from engine.computer import Memory, Seating

# The lines that a ballot's message has room for, beside a tally of thirty votes.
LINES_ON_A_BALLOT = 14
# So many may give the same reason against one player. After that it goes without saying.
ECHOES = 2


def speak(context: CommandContext, seat: Seat, memory: Memory, seating: Seating) -> None:
    """Has a computer make the statements that are due now, if any."""
    table = context.table
    if not (speech := computer.speech(table.game, seat, memory, seating)):
        # A mask that had spoken without a word would be known for a computer's.
        if table.setup.masked and seat in engine.must_yet_speak(table.game):
            _to_town(context, wording.remark(table, seat, [Sentence("remark.listening")]))
        return
    events = [event for said in speech.statements for event in engine.say(table.game, seat, said)]
    context.events += events
    memory.hear(events)
    sentences = wording.of_speech(table, seat, speech)
    remark = wording.remark(table, seat, sentences, is_important=speech.is_urgent)
    _to_town(context, remark, answers=speech.to if speech.is_urgent else None)
    turns.after_statements(context, seat, speech.statements)


def explain_vote(
    context: CommandContext, seat: Seat, vote: Words, memory: Memory, seating: Seating
) -> None:
    """Has a computer give the reason for its coming vote, unless that would be nothing new."""
    table, town = context.table, engine.town_view(context.table.game)
    reason = computer.reason_for(table.game, seat, vote, memory, seating)
    target = next((word for word in vote if isinstance(word, int)), town.subject)
    if not reason or target is None or seat in town.muted:
        return
    is_against = MODES[town.mode].tactics.ties[str(vote[0])] < 0
    sentence = wording.of_reason("against" if is_against else "for", seat, target, reason)
    stances = ("accuse", "call_vote") if is_against else ("vouch",)
    named_today = [
        said.targets[0]
        for speaker, said in memory.history.said.get(town.phase.number, ())
        if speaker == seat and said.kind in stances
    ]
    has_said_so = target in named_today
    is_change = seat in town.votes or bool(is_against and named_today and town.subject is None)
    # At a trial, his vote on the ballot has had its reason already.
    votes = memory.history.moves.get(town.phase.number, ())
    if is_against and target == town.subject:
        has_said_so |= any(voter == seat and target in words for voter, words in votes)
    if has_said_so or _is_echo(context, sentence) or _keeps_quiet(context, seat, town):
        return
    lead = [Sentence("remark.lead.changed")] if is_change else []
    _to_town(context, wording.remark(table, seat, [*lead, sentence]))


def confer(context: CommandContext, seat: Seat, memory: Memory, seating: Seating) -> None:
    """In the mafia's chat he answers a person's proposal, or else makes one of his own."""
    table, game, discussion = context.table, context.table.game, context.table.discussion
    link = engine.link(game, seat)
    people = seating.people.intersection(game.living, link.members if link else ())
    if not (link and link.id == KILLERS and people):
        return
    if (victim := discussion.proposed) is not None:
        reply = computer.reply(game, seat, victim, memory, seating)
        discussion.proposed = None
        sentence = wording.of_reason("victim", seat, victim, reply.reason)
        if reply.agrees:
            discussion.victim, sentence = victim, Sentence("remark.victim.agreed", player=victim)
    elif discussion.victim is None and table.is_night:
        has_moved = any(mover in people for mover, _ in engine.seat_view(game, seat).partner_moves)
        if has_moved or not (own := computer.proposal(game, seat, memory, seating)):
            return
        discussion.victim = own.target
        sentence = wording.of_reason("victim", seat, own.target, own.reason)
    else:
        return
    remark = wording.remark(table, seat, [sentence])
    context.show(ChatLine("link", seat, remark, chats.readers(table, seat, "link")))


def _is_echo(context: CommandContext, sentence: Sentence) -> bool:
    said = (each for remark in context.table.discussion.on_ballot for each in remark.sentences)
    return (
        sum((each.key, each.player) == (sentence.key, sentence.player) for each in said) >= ECHOES
    )


def _keeps_quiet(context: CommandContext, seat: Seat, town: engine.TownView) -> bool:
    """Whether a computer leaves its vote unexplained.

    Under masks, a line with every vote would mark him, and the last would follow the verdict.
    """
    table = context.table
    if not table.setup.masked:
        return False
    luck = engine.draw(table.seed, f"{town.phase}/{town.step}/explains/{seat}", 100) / 100
    is_late = len(town.voters) - len(town.votes) <= 2
    return is_late or luck > computer.temper(table.seed, seat).talk / 2


def _to_town(context: CommandContext, remark: Remark, answers: Seat | None = None) -> None:
    """While a ballot is open the line goes into it, above the buttons, which so stay in place.

    Under masks it must arrive as a person's does, and the buttons are in private. Where the ballot
    is open all day, a person who has written under it gets his answer there.
    """
    table, discussion = context.table, context.table.discussion
    if remark.seat in engine.must_yet_speak(table.game):
        flow.play(context, remark.seat, SPEAK.words)
    is_awaited = answers in discussion.awaiting_answer and turns.talks_in_ballot(table)
    if table.setup.masked or not table.has_ballot or is_awaited:
        discussion.awaiting_answer = [s for s in discussion.awaiting_answer if s != answers]
        context.show(ChatLine("town", remark.seat, remark))
        return
    lines = discussion.on_ballot
    if len(lines) >= LINES_ON_A_BALLOT:
        lines.remove(next((line for line in lines if not line.is_important), lines[0]))
    lines.append(remark)
    context.show(ShowBallot())
