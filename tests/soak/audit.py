"""The promises, checked after a run against what the stand-in's users saw."""

import re
from collections import Counter, defaultdict
from functools import cache

from bot.messages import Priority
from bot.playground.sandbox import Stuck
from bot.splitting import split
from bot.views import buttons
from bot.views.renderer import Renderer
from engine import EARLY, MOVED, link, records
from engine.statements import is_statement
from locales import LANGUAGES, language, plain
from tests.soak.game import LINE, TYPO

# Moves that come from a command, a line of talk or the host, and not from a move's button.
_UNTAPPED = {"leave", "speak", "surrender", "excuse", "replace"}
_LINE = re.compile(re.escape(LINE).replace(r"\{\}", r"\d+"))
# Telegram delivers an unconfirmed tap again for this long.
_TAP_LIFETIME = 150


class AuditFailure(AssertionError):
    """A promise was not kept."""


def require(condition, complaint):
    if not condition:
        raise AuditFailure(complaint)


def audit(telegram, database, crashes):
    """`crashes` are the moments at which the bot died. Returns the run's totals."""
    totals = Counter()
    journal, tables = database.journal(), database.tables()
    posts_by_game, taps = defaultdict(list), defaultdict(list)
    for entry in journal:
        posts_by_game[entry.post.game].append(entry.post)
    # What comes of a step within a phase is told on that step's panel.
    group_panels = defaultdict(list)
    for panel in database.panels():
        if not panel.to.is_private:
            group_panels[panel.game].append(panel)
    for tap in telegram.taps.values():
        taps[tap.data.split(":")[1] if ":" in tap.data else None].append(tap)
    for table in tables:
        _has_ended(table, posts_by_game[table.id])
        totals[table.ending] += 1
        if table.dealt:
            events = database.events(table.id)
            totals["confirmed moves"] += _moves_are_those_confirmed(
                table, events, taps[table.id], posts_by_game[table.id], crashes
            )
            _equals_its_replay(table, events)
            told = posts_by_game[table.id] + group_panels[table.id]
            _secrets_went_to_their_seats(table, events, told)
            totals["games"] += 1
            totals[f"games of {table.setup.mode}"] += 1
    totals["messages"] = _posts_arrived_in_order(telegram, journal, tables)
    _lines_were_passed_on_once(journal)
    _all_formatting_was_kept(telegram)
    require(not database.people_held(), "Somebody is still held by a game that is over.")
    require(not database.unsent(), "The outbox never emptied.")
    require(database.is_intact(), "The database is damaged.")
    return totals


def _has_ended(table, posts):
    if not table.ending:
        raise Stuck(f"Game {table.id} never ended: {table.stage}, {table.timetable}.")
    winner = table.dealt and table.game.winner
    require(bool(winner) == (table.ending == "finished"), f"{table.ending}, yet won by {winner}.")
    if table.dealt:
        key = f"ending.winner.{winner}" if winner else f"ending.{table.ending}"
        verdict = language(table.setup.language).text(key)
        said = sum(verdict in post.content.html for post in posts if not post.to.is_private)
        require(said == 1, f"The end of game {table.id} was announced {said} times.")


def _equals_its_replay(table, events):
    """The phase in which a game was stopped has no result, and is not in its record."""
    record = records.export(table.game, events, [chair.label for chair in table.chairs])
    replay = records.replay(records.parse(record))
    require(replay.game.winner == table.game.winner, f"Game {table.id} replays to another winner.")
    require(not any(phase.refused for phase in replay.phases), "A stored move is illegal.")
    worked_out = {phase.phase for phase in replay.phases}
    stored, replayed = (
        [event for event in story if event.kind != MOVED and event.phase in worked_out]
        for story in (events, replay.events)
    )
    require(stored == replayed, f"Game {table.id} replays to other events.")


def _moves_are_those_confirmed(table, events, taps, posts, crashes):
    """Each confirmed tap is stored once and in order, and no tap that was refused is."""
    stored, tapped = defaultdict(list), defaultdict(list)
    for event in events:
        if event.kind == MOVED and event.move[0] not in _UNTAPPED:
            stored[event.seats["player"][0], event.phase].append(event.move)
    seats = {
        person.id: seat
        for seat, chair in enumerate(table.chairs)
        for person in filter(None, (*chair.former, chair.person))
    }
    confirmed, previous = 0, {}
    for tap in taps:
        move, fate = _move_of(tap), _fate_of(tap, crashes)
        # The second half of a double tap gets the first one's answer, if any, and may do nothing.
        if previous.get(tap.person) == (tap.data, "made") and fate in ("made", "unknown"):
            fate = "unknown"
        elif move and not _was_too_fast(tap):
            previous[tap.person] = tap.data, fate
        confirmed += fate == "made"
        require(fate != "made" or tap.person.id in seats, "An outsider's move was confirmed.")
        if move and fate != "refused" and tap.person.id in seats:
            tapped[seats[tap.person.id], move[0]].append((move[1], fate))
    for seat, phase in stored.keys() | tapped.keys():
        chair, his = table.chairs[seat], tapped[seat, phase]
        if his and his[-1][1] == "left" and _had_to_be_made(table, events, posts, seat, phase):
            his[-1] = his[-1][0], "made"
        was_computer = chair.computer or len(chair.former) != _handovers(events, seat)
        require(
            _explains(his, stored[seat, phase], others_too=was_computer or not chair.person),
            f"Game {table.id}, {phase}, seat {seat}: tapped {his}, stored {stored[seat, phase]}.",
        )
    return confirmed


def _handovers(events, seat):
    return sum(event.move == ("replace",) and event.seats["player"] == (seat,) for event in events)


def _had_to_be_made(table, events, posts, seat, night):
    """The last move left by day, unless he was told why not or a partner could override it."""
    chair, departure = table.chairs[seat], table.game.players[seat].departure
    if chair.former or departure or link(table.game, seat):
        return False
    own = (post for post in posts if post.to.chat == chair.person.id)
    was_told = any(_says("advance.refused").search(plain(post.content.html)) for post in own)
    return not was_told and any(event.phase == night for event in events)


def _move_of(tap):
    action, args = buttons.unpack(tap.data)
    try:
        if action == "move":
            return buttons.unpack_phase(args[1]), buttons.unpack_words(args[2])
        return (buttons.unpack_phase(args[1]), EARLY) if action == "early" else None
    except (IndexError, ValueError):
        return None


def _fate_of(tap, crashes):
    if not (tap.answer and tap.text):
        return "unknown"
    if _says("toast.voted", "toast.voted_but_mute", "toast.moved").match(tap.text):
        return "made"
    if _says("toast.left_for_night").match(tap.text):
        return "left"
    # That a tap was turned down for want of a database can only be kept in memory.
    if was_unsaved(tap):
        return "unknown" if any(0 <= at - tap.at <= _TAP_LIFETIME for at in crashes) else "refused"
    return "refused"


def _was_too_fast(tap):
    """Such a tap does nothing, so it does not part the two halves of a double tap."""
    return bool(tap.answer and _says("trouble.too_fast").match(tap.text))


def was_unsaved(tap):
    return bool(tap.answer and _says("trouble.not_saved").match(tap.text))


@cache
def _says(*keys):
    """Matches these texts in any language, by their longest fixed part."""
    blanks = dict.fromkeys(("move", "reason"), "\0")
    texts = (language(code).plain(key, **blanks) for code in LANGUAGES for key in keys)
    return re.compile("|".join(".*" + re.escape(max(t.split("\0"), key=len)) for t in texts))


def _explains(taps, moves, *, others_too):
    """Whether the moves are the taps in order, less some that were not confirmed as made."""
    reached = {0}
    for words, fate in taps:
        if others_too and reached:
            reached = set(range(min(reached), len(moves) + 1))
        ahead = (at for at in reached if at < len(moves))
        taken = {at + 1 for at in ahead if words in (moves[at], moves[at][-1])}
        reached = taken if fate == "made" else taken | reached
    return bool(reached) if others_too else len(moves) in reached


def _secrets_went_to_their_seats(table, events, posts):
    for post in posts:
        require(post.content.protected or not post.to.is_private, "A secret can be forwarded.")
    # A replacement changes a seat's name, so that its earlier sentences cannot be made again.
    if any(event.move == ("replace",) for event in events):
        return
    narrator = Renderer(table.setup.language, "", 0, table).narrator
    told = [(event, str(narrator.event(event))) for event in events if event.kind != MOVED]
    public = {sentence for event, sentence in told if event.audience == "town"}
    # Where no vote's weight is a secret, the verdict also says how it came about.
    explained = ("tie", "penalty_votes") if narrator.mode.shows_count else ()
    public |= {sentence for event, sentence in told if event.kind in explained}
    secret = {sentence for _, sentence in told} - public
    read = defaultdict(set)
    for post in posts:
        read[post.to.chat if post.to.is_private else None].update(post.content.html.splitlines())
    require(not read[None] & secret, f"The group was told: {read[None] & secret}")
    # The last report leaves out what no longer matters, such as who is silenced.
    past = ((event, sentence) for event, sentence in told if event.phase != table.game.phase)
    # A statement is made in its speaker's own words. Only the story retells it.
    due = {sentence for event, sentence in past if not is_statement(event)} & public
    require(due <= read[None], f"The group was not told: {due - read[None]}")
    for seat, person in table.sitters():
        his = {sentence for event, sentence in told if event.reaches(seat)} & secret
        # What is about moves to come is kept from a player who will make no more.
        owed = his - {sentence for event, sentence in told if event.kind in narrator.mode.forecasts}
        got = read[person.id] & secret
        require(owed <= got <= his, f"Seat {seat} was told {got - his} and not {owed - got}.")


def _posts_arrived_in_order(telegram, journal, tables):
    """All that was written to a chat since Telegram last said that it cannot be reached."""
    refusals = filter(_shuts_out, telegram.calls)
    shut_at = {_successor(telegram.chats[call.chat]).id: call.at for call in refusals}
    replaced = {(table.id, person.id) for table in tables for person in table.former_sitters()}
    owed = defaultdict(list)
    for entry in journal:
        post = entry.post
        chat = _successor(telegram.chats[post.to.chat])
        # Replies may be merged or dropped, and lines overtaken. Each topic has its own order.
        is_ordered = post.game and post.priority == Priority.REPORT
        if post.to.is_private:
            is_ordered = post.relayed or post.priority <= Priority.PROMPT
        is_owed = entry.at > shut_at.get(chat.id, 0) and (post.game, chat.id) not in replaced
        if is_ordered and is_owed and (post.to.is_private or chat.member(telegram.bot).is_present):
            owed[chat, post.relayed].append(post)
    streams = defaultdict(str)
    for chat in telegram.chats.values():
        sent = (m.earlier[0][0] if m.earlier else m.body for m in chat.history if m.from_bot)
        streams[_successor(chat)] += _squeezed("".join(body.plain for body in sent))
    for (chat, _), posts in owed.items():
        at = 0
        for part in (part for html in _as_joined(posts) for part in _parts(html)):
            at = streams[chat].find(part, at)
            require(at >= 0, f"{chat} did not get, or not in order: {part[:200]}")
            at += len(part)
    return sum(map(len, owed.values()))


def _as_joined(posts):
    """Their texts. Two that share a message have a heading that is the same only once."""
    heading = ""
    for post in posts:
        yield post.content.html.removeprefix(heading)
        first, line_end, _ = post.content.html.partition("\n")
        heading = first + line_end if post.joins_next and line_end else ""


def _shuts_out(call):
    """Posts for a muted bot's group wait, but for a day at most."""
    muted = ("rights to send text", "TOPIC_CLOSED")
    return call.status == 403 or any(words in (call.error or "") for words in muted)


def _successor(chat):
    return getattr(chat, "migrated_to", None) or chat


def _parts(html):
    while html:
        head, html = split(html)
        yield _squeezed(plain(head))


def _squeezed(text):
    return "".join(text.split())


def _lines_were_passed_on_once(journal):
    relayed = (entry.post for entry in journal if entry.post.relayed)
    copies = Counter((p.to, line) for p in relayed for line in _LINE.findall(p.content.html))
    require(max(copies.values(), default=1) == 1, "A typed line was passed on twice.")
    typos = [entry.post for entry in journal if TYPO in entry.post.content.html]
    require(not typos, f"A mistyped command was taken for a line: {typos[:1]}")


def _all_formatting_was_kept(telegram):
    for chat in telegram.chats.values():
        for message in chat.history:
            bodies = (message.body, *(body for body, _ in message.earlier))
            require(not any(body.dropped for body in bodies), f"Nested entities in {message}")
