"""From the table's notices to outgoing messages."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from bot.messages import Deletion, Outgoing, Priority
from bot.table import notices
from bot.table.state import Stage
from bot.views import ballot, buttons, deal, envelopes, host, lobby, menu, relays, reports, stages
from bot.views.voice import Voice, lines, paragraphs


def render(voice: Voice, notice: notices.Notice) -> Iterable[Outgoing]:
    """`voice` is the group's. A panel whose stage ended within the same step is left out."""
    table = voice.table
    match notice:
        case notices.Say(phrase, reader, actions, leads_to_group):
            own = voice.to(reader)
            way_back = own.to_group() if leads_to_group else ()
            keyboard = (*buttons.rows(map(own.action, actions), 2), way_back)
            return [envelopes.post(table, reader, own.say(phrase), keyboard)]
        case notices.ShowLobby(to_foot, doubted):
            return [replace(lobby.panel(voice, to_foot), doubted=doubted)]
        case notices.Dealt(events):
            return deal.messages(voice, events)
        case notices.Happened():
            return reports.messages(voice, notice)
        case notices.Resumed(reason):
            if table.stage not in (Stage.TALK, Stage.NIGHT):
                return [envelopes.post(table, None, voice.say(reason))]
            call = lines(stages.heading(voice, table.game.phase), stages.call_to_act(voice))
            text = paragraphs(voice.say(reason), call)
            return [envelopes.post(table, None, text, stages.keyboard(voice))]
        case notices.ShowBallot():
            return [ballot.public(voice, notice)] if table.stage == Stage.BALLOT else []
        case notices.CloseBallot(town):
            return [ballot.closed(voice, town)]
        case notices.ShowOwnBallot():
            return ballot.own(voice, notice) if table.stage == Stage.BALLOT else []
        case notices.ShowMenu():
            return menu.panel(voice, notice)
        case notices.ShowOffer(seat):
            return [host.offer(voice, seat)]
        case notices.ShowMotion():
            return [host.motion(voice, notice)]
        case notices.Line():
            return relays.posts(voice, notice)
        case notices.Hush(message):
            return [Deletion(to=table.place.address, message=message, priority=Priority.CHAT)]
        case _:
            assert_never(notice)
