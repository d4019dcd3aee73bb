"""The one way to name a player: by reply, name, seat number, mention, text mention or button."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

import regex

from bot.handlers.arguments import Parameter
from bot.handlers.incoming import Request
from bot.messages import Button, Content
from bot.preferences.words import fold, letters
from bot.table.names import clean_text, distinct
from bot.table.phrases import Refusal
from bot.table.state import Person, Stage, Table
from bot.views import buttons, names
from bot.views.renderer import Renderer, lines

# The words that name a player. `player_named` reads them, since that takes the game.
PLAYER = Parameter(str, takes_rest=True)

_NUMBERED = regex.compile(r"(?:#|no ?)?(\d{1,3})(?:[.):]? (.+)|\)?)")
_TWIN_MARK = regex.compile(r" #\d+$")
# No name is as long, with a number and a mention besides.
_LONGEST_WORDS = 120


@dataclass(frozen=True)
class Player:
    """A seat; or in a lobby, which has none yet, a guest and his place in its list."""

    seat: int
    label: str
    # None under masks, so that no answer can depend on who it is.
    person: Person | None
    is_alive: bool = True


@dataclass(frozen=True)
class Unclear:
    """Whom it may be, and the text that says why the bot must ask."""

    reason: str | None
    candidates: Sequence[Player]


def player_named(request: Request, table: Table) -> Player | Unclear:
    """A player only if all that the request says points to him alone. He may be dead."""
    players = _players(table)
    if request.via == "tap" and not request.values:
        chosen = [player for player in players if _key(table, player) == request.word(1)]
        if not chosen:
            raise Refusal("target_gone" if table.stage == Stage.LOBBY else "stale")
        return chosen[0]
    words = request.value(PLAYER) or ""
    is_masked = table.setup.masked and table.stage != Stage.LOBBY
    people = [] if is_masked else [request.about] if request.about else []
    for text, person in () if is_masked else request.mentions:
        words = words.replace(clean_text(text), " ", 1).strip()
        people.append(person)
    ways = [[p for p in players if p.person and p.person.id == person] for person in people]
    if ways and not (words or any(ways)):
        raise Refusal("has_no_seat")
    if words:
        if not (called := _called(words, players, has_seats=table.stage != Stage.LOBBY)):
            reason = "naming.masks_only" if is_masked else "naming.nobody"
            like = _like(words, players)
            return Unclear(reason, _together([like, *ways]) if like else players)
        ways.append(called)
    if not ways:
        return Unclear("naming.masks_only" if is_masked and request.about else None, players)
    agreed = [player for player in ways[0] if all(player in way for way in ways)]
    if len(agreed) == 1:
        return agreed[0]
    return Unclear("naming.several" if agreed else "naming.disagree", agreed or _together(ways))


def ask_whom(renderer: Renderer, question: str, action: str, unclear: Unclear) -> Content:
    """A button for each living candidate. It runs `action`, which calls `player_named` again.

    What was typed is not quoted, or the dead could talk through the bot.
    """
    table = renderer.table
    keys = [
        Button(names.on_button(p.label, p.seat), buttons.pack(action, table.id, _key(table, p)))
        for p in unclear.candidates
        if p.is_alive
    ]
    if not keys:
        raise Refusal("target_gone" if unclear.candidates else "nobody_seated")
    why = renderer.text(unclear.reason) if unclear.reason else None
    return Content(lines(why, renderer.text(question)), buttons.seat_rows(keys))


def _players(table: Table) -> list[Player]:
    if table.stage == Stage.LOBBY:
        labels = distinct([guest.name for guest in table.guests])
        return [Player(place, labels[place], guest) for place, guest in enumerate(table.guests)]
    return [
        Player(
            seat, chair.label, None if table.setup.masked else chair.person, table.is_alive(seat)
        )
        for seat, chair in enumerate(table.chairs)
    ]


def _key(table: Table, player: Player) -> str:
    """A lobby's list shifts as people leave, so its buttons carry the person."""
    if table.stage == Stage.LOBBY and player.person:
        return f"p{player.person.id}"
    return str(player.seat)


def _called(words: str, players: Sequence[Player], has_seats: bool) -> list[Player]:
    """Everybody to whom the words fit: as a username, a name, part of one, or a seat's number."""
    if len(words) > _LONGEST_WORDS:
        return []
    typed = fold(words)
    numbered = _NUMBERED.fullmatch(typed) if has_seats else None

    def fits(player: Player) -> bool:
        if numbered and int(numbered[1]) == player.seat + 1:
            return not numbered[2] or _is_name_of(player, numbered[2]) or _is_name_of(player, typed)
        return _is_name_of(player, typed)

    return list(filter(fits, players))


def _is_name_of(player: Player, typed: str) -> bool:
    label, username = fold(player.label), player.person and player.person.username
    if typed == label or (username and typed.removeprefix("@") == username.lower()):
        return True
    # A mention is of an account, whatever somebody else may be called.
    if typed.startswith("@"):
        return False
    name, wanted = _TWIN_MARK.sub("", label), _words(typed)
    return typed == name or (bool(wanted) and wanted <= _words(name))


def _like(words: str, players: Sequence[Player]) -> list[Player]:
    """Those whom a misspelt or shortened name, or several names, may mean."""
    typed = _words(fold(words[:_LONGEST_WORDS]))

    def is_like(player: Player) -> bool:
        known = {*_words(fold(player.label)), letters(player.label)}
        return str(player.seat + 1) in typed or any(
            get_close_matches(word, known, cutoff=0.7) or any(k.startswith(word) for k in known)
            for word in typed
        )

    return list(filter(is_like, players))


def _words(folded: str) -> set[str]:
    return set(regex.findall(r"[\p{L}\p{N}]+", folded))


def _together(ways: Sequence[Sequence[Player]]) -> list[Player]:
    return list({player.seat: player for way in ways for player in way}.values())
