"""The day's ballot: who voted how, and a button for each vote."""

from collections.abc import Iterator

from markupsafe import Markup

import engine
from bot.messages import Button, Keyboard, Panel, Priority, Style
from bot.table.notices import ShowBallot, ShowOwnBallot
from bot.table.phrases import MoveDescription, Who
from bot.views import addressing, buttons, names, stages
from bot.views.renderer import Renderer, lines, paragraphs
from engine import MODES, Seat, TownView

# For a mode's vote verbs in their order: against, then in defence.
COLOURS: tuple[tuple[str, Style], ...] = (("🔴", "danger"), ("🔵", "primary"))
EARLY_MARK = "🔒"


def public(renderer: Renderer, notice: ShowBallot) -> Panel:
    table = renderer.table
    town = engine.town_view(table.game)
    text = paragraphs(
        lines(_title(renderer, town), _instructions(renderer, town)),
        _tally(renderer, town),
        lines(_turnout(renderer, town), stages.time_left(renderer)),
    )
    keyboard = (
        (renderer.to_bot("button.vote_in_private"),)
        if table.setup.masked
        else _keys(renderer, town)
    )
    return addressing.panel(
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


def closed(renderer: Renderer, town: TownView) -> Panel:
    text = paragraphs(
        renderer.text("ballot.closed", number=town.phase.number),
        _tally(renderer, town) or renderer.text("ballot.no_votes"),
    )
    return addressing.panel(
        renderer.table, None, _key(town), text, (), Priority.COSMETIC, closing=True
    )


def own(renderer: Renderer, notice: ShowOwnBallot) -> Iterator[Panel]:
    table, seat = renderer.table, notice.seat
    town = engine.town_view(table.game)
    person = table.chairs[seat].person
    if not person or seat in town.silenced:
        return
    renderer = renderer.to(person)
    vote = town.votes.get(seat)
    can_vote = MODES[town.mode].vote_verbs[0] in engine.choices(table.game, seat).next
    role = engine.seat_view(table.game, seat).role
    text = paragraphs(
        lines(_title(renderer, town), _instructions(renderer, town)),
        renderer.text("ballot.yours", move=MoveDescription(role, vote)) if vote else None,
        stages.time_left(renderer),
    )
    if can_vote or vote:
        yield addressing.panel(
            table,
            person,
            _key(town),
            text,
            (*(_keys(renderer, town, but=seat) if can_vote else ()), renderer.to_group()),
            Priority.PROMPT if notice.opening else Priority.REPLY,
            to_foot=notice.opening,
            holds_clock=notice.opening,
            awaited=not vote,
        )


def _key(town: TownView) -> str:
    return f"ballot:{town.phase.number}"


def _title(renderer: Renderer, town: TownView) -> Markup:
    return renderer.text("ballot.title", number=town.phase.number)


def _instructions(renderer: Renderer, town: TownView) -> Markup:
    if MODES[town.mode].votes_are_final:
        return renderer.text("ballot.final")
    return lines(
        renderer.text("ballot.red_and_blue"),
        renderer.text("ballot.early") if town.early_votes else None,
        renderer.text("ballot.weights"),
    )


def _tally(renderer: Renderer, town: TownView) -> Markup:
    verbs = MODES[town.mode].vote_verbs
    voters: dict[tuple[Seat, int], list[str]] = {}
    for voter, (verb, target, *early) in town.votes.items():
        name = renderer.name(voter) + (EARLY_MARK if early else "")
        voters.setdefault((int(target), verbs.index(str(verb))), []).append(name)
    against = {target: len(cast) for (target, colour), cast in voters.items() if colour == 0}
    order = sorted(voters, key=lambda row: (-against.get(row[0], 0), row))
    return lines(
        *(
            renderer.text(
                "ballot.row",
                colour=f"{COLOURS[colour][0]} " if len(verbs) > 1 else "",
                player=renderer.name(target),
                number=len(voters[target, colour]),
                voters=renderer.listed(voters[target, colour]),
            )
            for target, colour in order
        )
    )


def _turnout(renderer: Renderer, town: TownView) -> Markup:
    return lines(
        renderer.text("ballot.silenced", players=Who(tuple(town.silenced)))
        if town.silenced
        else None,
        renderer.text(
            "ballot.turnout", votes=len(town.votes), voters=len(town.living) - len(town.silenced)
        ),
    )


def _keys(renderer: Renderer, town: TownView, but: Seat | None = None) -> Keyboard:
    table, mode = renderer.table, MODES[town.mode]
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
        return (*pairs, (renderer.button("button.early", "early", phase),))
    return (*pairs, stages.finish_button(renderer))
