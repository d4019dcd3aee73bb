"""The panel of the day's ballot or of a later step: who voted how, and a button for each vote.

A later step's texts are its mode's `step.<id>.title` and `step.<id>.closed`. An option that
changes what the ballot decides may bring its own `ballot.title.<option>`.
"""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

import engine
from bot.messages import Button, Keyboard, Panel, Priority, Style
from bot.table import masks
from bot.table.notices import CloseBallot, ShowBallot, ShowOwnBallot
from bot.table.phrases import MoveDescription, Who
from bot.table.state import Stage
from bot.views import addressing, buttons, names, remarks, stages
from bot.views.renderer import Renderer, lines, paragraphs
from engine import EARLY, MODES, Event, Seat, TownView, Words

# For two verbs that are each other's opposites: against, then in defence.
COLOURS: tuple[tuple[str, Style], ...] = (("🔴", "danger"), ("🔵", "primary"))
EARLY_MARK = "🔒"


def public(renderer: Renderer, notice: ShowBallot) -> Panel:
    table = renderer.table
    town = engine.town_view(table.game)
    text = paragraphs(
        _news(renderer, table.step_news),
        lines(_title(renderer, town, "title"), _instructions(renderer, town)),
        remarks.on_ballot(renderer, table.discussion.on_ballot),
        _tally(renderer, town),
        lines(_turnout(renderer, town), stages.time_left(renderer)),
    )
    if not town.offers:
        keyboard: Keyboard = (renderer.to_bot("button.to_bot"),)
    elif table.setup.masked:
        # Those who are out have no ballot of their own, and are waited for all the same.
        is_for_all = masks.hides_who_is_out(table) and not town.early_votes
        done = is_for_all and not MODES[town.mode].votes_are_final
        keyboard = (
            renderer.to_bot("button.vote_in_private")
            + (stages.finish_button(renderer) if done else ()),
        )
    else:
        keyboard = _keys(renderer, town)
    return addressing.panel(
        table,
        None,
        _key(town),
        text,
        keyboard,
        Priority.REPORT if notice.opening else Priority.COSMETIC,
        pinned=table.stage == Stage.BALLOT,
        to_foot=notice.to_foot,
        doubted=notice.doubted,
        holds_clock=notice.opening,
    )


def closed(renderer: Renderer, notice: CloseBallot) -> Panel:
    town = notice.town
    text = paragraphs(
        _news(renderer, notice.news),
        _title(renderer, town, "closed"),
        remarks.on_ballot(renderer, notice.remarks),
        _tally(renderer, town) or (renderer.text("ballot.no_votes") if town.offers else None),
    )
    return addressing.panel(
        renderer.table, None, _key(town), text, (), Priority.COSMETIC, closing=not notice.is_held
    )


def own(renderer: Renderer, notice: ShowOwnBallot) -> Iterator[Panel]:
    """A masked player's private copy of the buttons."""
    table, seat = renderer.table, notice.seat
    town = engine.town_view(table.game)
    person = table.chairs[seat].person
    if not (person and town.offers and seat in town.voters):
        return
    renderer = renderer.to(person)
    vote = town.votes.get(seat)
    can_vote = town.offers[0].verb in engine.choices(table.game, seat).next
    role = engine.seat_view(table.game, seat).role
    text = paragraphs(
        lines(_title(renderer, town, "title"), _instructions(renderer, town)),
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
    return f"{town.step}:{town.phase.number}"


def _news(renderer: Renderer, events: Sequence[Event]) -> Markup:
    return lines(*map(renderer.narrator.event, events))


def _title(renderer: Renderer, town: TownView, state: str) -> Markup:
    number = town.phase.number
    if town.step == Stage.BALLOT:
        options = renderer.table.game.options
        on = (each.name for each in MODES[town.mode].options if each.of(options) is True)
        own = renderer.narrator.optional(*(f"ballot.{state}.{name}" for name in on), number=number)
        return own or renderer.text(f"ballot.{state}", number=number)
    subject = "" if town.subject is None else renderer.name(town.subject)
    return renderer.narrator.text(f"step.{town.step}.{state}", number=number, player=subject)


def _verbs(town: TownView, *, naming: bool) -> list[str]:
    """The step's public verbs that name a player, or those that do not."""
    return [offer.verb for offer in town.offers if offer.names_player == naming]


def _label(renderer: Renderer, verb: str) -> str:
    return renderer.narrator.label(renderer.narrator.mode.filler.id, (verb,))


def _instructions(renderer: Renderer, town: TownView) -> Markup | None:
    if not town.offers:
        return None
    if MODES[town.mode].votes_are_final:
        return renderer.text("ballot.final")
    has_colours = len(_verbs(town, naming=True)) > 1
    return lines(
        renderer.text("ballot.red_and_blue" if has_colours else "ballot.changeable"),
        renderer.text("ballot.early") if town.early_votes else None,
        renderer.narrator.optional("ballot.note"),
    )


def _tally(renderer: Renderer, town: TownView) -> Markup:
    """A row for each player and verb, the most accused first; then the verbs that name nobody."""
    voters: dict[Words, list[str]] = {}
    for voter, words in town.votes.items():
        mark = EARLY_MARK if words[-1] == EARLY else ""
        voters.setdefault(words[:2], []).append(renderer.name(voter) + mark)

    def row(words: Words, heading: str, colour: str = "") -> Markup | None:
        if not (cast := voters.get(words)):
            return None
        listed = renderer.listed(cast)
        return renderer.text(
            "ballot.row", colour=colour, player=heading, number=len(cast), voters=listed
        )

    naming = _verbs(town, naming=True)
    targets = {int(words[1]) for words in voters if words[1:]}
    order = sorted(targets, key=lambda seat: (-len(voters.get((naming[0], seat), ())), seat))
    return lines(
        *(
            row((verb, seat), renderer.name(seat), f"{mark} " if len(naming) > 1 else "")
            for seat in order
            for verb, (mark, _) in zip(naming, COLOURS, strict=False)
        ),
        *(row((verb,), _label(renderer, verb)) for verb in _verbs(town, naming=False)),
    )


def _turnout(renderer: Renderer, town: TownView) -> Markup | None:
    if not town.offers:
        return None
    return lines(
        renderer.text("ballot.silenced", players=Who(town.silenced)) if town.silenced else None,
        renderer.text("ballot.turnout", votes=len(town.votes), voters=len(town.voters)),
    )


def _keys(renderer: Renderer, town: TownView, but: Seat | None = None) -> Keyboard:
    table = renderer.table
    phase = buttons.pack_phase(town.phase)

    def key(label: str, *words: str | Seat, style: Style | None = None) -> Button:
        data = buttons.pack("move", table.id, phase, buttons.pack_words(words))
        return Button(label, data, style=style)

    naming, bare = _verbs(town, naming=True), _verbs(town, naming=False)
    targets = {s: names.on_button(table.chairs[s].label, s) for s in town.living if s != but}
    if len(naming) == 1:
        rows = buttons.seat_rows(key(name, naming[0], seat) for seat, name in targets.items())
    else:
        rows = tuple(
            tuple(
                key(f"{mark} {name}", verb, seat, style=style)
                for verb, (mark, style) in zip(naming, COLOURS, strict=False)
            )
            for seat, name in targets.items()
        )
    styles = {v: style for v, (_, style) in zip(bare, COLOURS, strict=False) if len(bare) == 2}
    last = [key(_label(renderer, verb), verb, style=styles.get(verb)) for verb in bare]
    if town.early_votes:
        last.append(renderer.button("button.early", "early", phase))
    elif not MODES[town.mode].votes_are_final:
        last += stages.finish_button(renderer)
    return (*rows, tuple(last))
