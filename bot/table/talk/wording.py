"""Puts statements and reasons into sentences of `remarks.po`, avoiding those said lately."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

import engine
import locales
from bot.table.discussion import Remark, Sentence
from bot.table.state import Table
from engine import MODES, Seat, Statement, computer
from engine.computer import Reason, Speech
from engine.statements import FINDINGS

WORDINGS_REMEMBERED = 60
# The reasons that have other words when their third player is the speaker.
_OF_ONESELF = ("contested", "false_report", "cleared", "threat")
_TEMPERS = {temper.name for temper in computer.TEMPERS}


def split_wordings(text: str) -> list[tuple[str, str]]:
    """An entry's lines, each as the temper that it is for, or nothing, and its words."""
    parts = ((line, *line.partition(": ")) for line in text.splitlines())
    return [(tag, rest) if tag in _TEMPERS else ("", line) for line, tag, _, rest in parts]


def remark(
    table: Table, seat: Seat, sentences: Iterable[Sentence], *, is_important: bool = False
) -> Remark:
    """Chooses each sentence's wording. Under masks people have tempers too, as a cover."""
    has_temper = table.chairs[seat].computer or table.setup.masked
    temper = computer.temper(table.seed, seat).name if has_temper else ""
    return Remark(seat, tuple(_worded(table, each, temper) for each in sentences), is_important)


def of_statement(table: Table, statement: Statement) -> Sentence:
    kind, targets, term = statement
    if kind == "claim":
        is_plain = term == MODES[table.setup.mode].filler.id
        return Sentence("remark.claim_plain" if is_plain else "remark.claim", role=term)
    if kind != "report":
        return Sentence(f"remark.{kind}", player=targets[0])
    if term in FINDINGS:
        return Sentence(f"remark.report.{term}", player=targets[0], other=targets[-1])
    return Sentence("remark.report.role", player=targets[0], role=term)


def of_reason(stance: str, speaker: Seat, target: Seat, reason: Reason) -> Sentence:
    """`stance` is `against`, `for` or `victim`."""
    suffix = "_me" if reason.player == speaker and reason.kind in _OF_ONESELF else ""
    return Sentence(f"remark.{stance}.{reason.kind}{suffix}", 0, target, reason.player, reason.role)


def of_speech(table: Table, speaker: Seat, speech: Speech) -> list[Sentence]:
    first, reason = speech.statements[0], speech.reason
    if reason:
        stance = "for" if first.kind == "vouch" else "against"
        body = [of_reason(stance, speaker, first.targets[0], reason)]
    else:
        # The lead of a counter-claim is its accusation.
        body = [of_statement(table, each) for each in speech.statements if each.kind != "accuse"]
    lead = _lead(speech)
    return [Sentence(f"remark.lead.{lead}", other=speech.to), *body] if lead else body


def _lead(speech: Speech) -> str | None:
    """None of them names a player whom the reason names again."""
    named = (*speech.statements[0].targets, speech.reason and speech.reason.player)
    match speech.occasion:
        case "suspicion" | "question" | "support":
            return None
        case "agreement" if speech.to in named or (speech.reason or Reason("")).kind == "follow":
            return None
        case "denial" if speech.to is None or speech.to in named:
            return "denial_all"
        case occasion:
            return occasion


def _worded(table: Table, sentence: Sentence, temper: str) -> Sentence:
    """The wording that has rested longest. Among fresh ones, his temper's own are likelier."""
    key, recent = sentence.key, table.discussion.recent_wordings
    tempers = _tempers_of(table.setup.language, key)
    his = [number for number, tag in enumerate(tempers) if tag in ("", temper)]
    if fresh := [number for number in his if f"{key}/{number}" not in recent]:
        fresh += 2 * [number for number in fresh if tempers[number]]
        label = f"wording/{table.game.phase}/{key}/{sentence.player}/{recent[-1:]}"
        chosen = fresh[engine.draw(table.seed, label, len(fresh))]
    else:
        chosen = min(his, key=lambda number: recent.index(f"{key}/{number}"))
        recent.remove(f"{key}/{chosen}")
    recent[:] = [*recent, f"{key}/{chosen}"][-WORDINGS_REMEMBERED:]
    return replace(sentence, wording=chosen)


@lru_cache(maxsize=512)
def _tempers_of(language: str, key: str) -> tuple[str, ...]:
    text = locales.language(language).text(key, player="", other="", role="")
    return tuple(temper for temper, _ in split_wordings(text))
