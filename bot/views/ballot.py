"""The day's ballot: who voted how, and a button for each vote."""

from collections.abc import Iterator

from markupsafe import Markup

import engine
from bot.messages import Button, Keyboard, Panel, Priority, Style
from bot.table.notices import ShowBallot, ShowOwnBallot
from bot.table.phrases import Move, Who
from bot.views import buttons, envelopes, names, stages
from bot.views.voice import Voice, lines, paragraphs
from engine import MODES, Seat, TownView

# For a mode's vote verbs in their order: against, then in defence.
COLOURS: tuple[tuple[str, Style], ...] = (("🔴", "danger"), ("🔵", "primary"))
EARLY_MARK = "🔒"


def public(voice: Voice, notice: ShowBallot) -> Panel:
    table = voice.table
    town = engine.town_view(table.game)
    text = paragraphs(
        lines(_title(voice, town), _instructions(voice, town)),
        _tally(voice, town),
        lines(_turnout(voice, town), stages.time_left(voice)),
    )
    keyboard = (
        (voice.to_bot("button.vote_in_private"),) if table.setup.masked else _keys(voice, town)
    )
    return envelopes.panel(
        table,
        None,
        _key(town),
        text,
        keyboard,
        Priority.REPORT if notice.opening else Priority.COSMETIC,
        pinned=True,
        to_foot=notice.to_foot,
        doubted=notice.doubted,
        holds_clock=notice.opening,
    )


def closed(voice: Voice, town: TownView) -> Panel:
    text = paragraphs(
        voice.text("ballot.closed", number=town.phase.number),
        _tally(voice, town) or voice.text("ballot.no_votes"),
    )
    return envelopes.panel(voice.table, None, _key(town), text, (), Priority.COSMETIC, closing=True)


def own(voice: Voice, notice: ShowOwnBallot) -> Iterator[Panel]:
    table, seat = voice.table, notice.seat
    town = engine.town_view(table.game)
    person = table.chairs[seat].person
    if not person or seat in town.silenced:
        return
    voice = voice.to(person)
    vote = town.votes.get(seat)
    can_vote = MODES[town.mode].vote_verbs[0] in engine.choices(table.game, seat).next
    role = engine.seat_view(table.game, seat).role
    text = paragraphs(
        lines(_title(voice, town), _instructions(voice, town)),
        voice.text("ballot.yours", move=Move(role, vote)) if vote else None,
        stages.time_left(voice),
    )
    if can_vote or vote:
        yield envelopes.panel(
            table,
            person,
            _key(town),
            text,
            (*(_keys(voice, town, but=seat) if can_vote else ()), voice.to_group()),
            Priority.PROMPT if notice.opening else Priority.STEP,
            to_foot=notice.opening,
            holds_clock=notice.opening,
            awaited=not vote,
        )


def _key(town: TownView) -> str:
    return f"ballot:{town.phase.number}"


def _title(voice: Voice, town: TownView) -> Markup:
    return voice.text("ballot.title", number=town.phase.number)


def _instructions(voice: Voice, town: TownView) -> Markup:
    if MODES[town.mode].votes_are_final:
        return voice.text("ballot.final")
    return lines(
        voice.text("ballot.red_and_blue"),
        voice.text("ballot.early") if town.early_votes else None,
        voice.text("ballot.weights"),
    )


def _tally(voice: Voice, town: TownView) -> Markup:
    verbs = MODES[town.mode].vote_verbs
    voters: dict[tuple[Seat, int], list[str]] = {}
    for voter, (verb, target, *early) in town.votes.items():
        name = voice.name(voter) + (EARLY_MARK if early else "")
        voters.setdefault((int(target), verbs.index(str(verb))), []).append(name)
    against = {target: len(cast) for (target, colour), cast in voters.items() if colour == 0}
    order = sorted(voters, key=lambda row: (-against.get(row[0], 0), row))
    return lines(
        *(
            voice.text(
                "ballot.row",
                colour=f"{COLOURS[colour][0]} " if len(verbs) > 1 else "",
                player=voice.name(target),
                number=len(voters[target, colour]),
                voters=voice.listed(voters[target, colour]),
            )
            for target, colour in order
        )
    )


def _turnout(voice: Voice, town: TownView) -> Markup:
    return lines(
        voice.text("ballot.silenced", players=Who(tuple(town.silenced))) if town.silenced else None,
        voice.text(
            "ballot.turnout", votes=len(town.votes), voters=len(town.living) - len(town.silenced)
        ),
    )


def _keys(voice: Voice, town: TownView, but: Seat | None = None) -> Keyboard:
    table, mode = voice.table, MODES[town.mode]
    phase = buttons.pack_phase(town.phase)

    def key(verb: str, seat: Seat, mark: str = "", style: Style | None = None) -> Button:
        label = mark + names.on_button(table.chairs[seat].label, seat)
        data = buttons.pack("move", table.id, phase, buttons.pack_words((verb, seat)))
        return Button(label, data, style=style)

    targets = [seat for seat in town.living if seat != but]
    if mode.votes_are_final:
        return buttons.seat_rows(key(mode.vote_verbs[0], seat) for seat in targets)
    pairs = tuple(
        tuple(
            key(verb, seat, f"{mark} ", style)
            for verb, (mark, style) in zip(mode.vote_verbs, COLOURS, strict=True)
        )
        for seat in targets
    )
    if town.early_votes:
        return (*pairs, (voice.button("button.early", "early", phase),))
    return (*pairs, stages.finish_button(voice))
