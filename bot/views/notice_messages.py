"""From the table's notices to outgoing messages."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from bot.messages import Deletion, Outgoing, Priority
from bot.table import notices
from bot.table.phrases import phase_name
from bot.table.state import Stage
from bot.views import (
    addressing,
    ballot,
    buttons,
    deal,
    host,
    lobby,
    menu,
    passages,
    relays,
    reports,
    stages,
    topics,
)
from bot.views.referee import story_panel
from bot.views.renderer import Renderer, lines, paragraphs


def render(renderer: Renderer, notice: notices.Notice) -> Iterable[Outgoing]:
    """`renderer` is the group's. A panel whose stage ended within the same step is left out."""
    table = renderer.table
    match notice:
        case notices.Say(phrase, reader, actions, leads_to_group, reply_to):
            own = renderer.to(reader)
            way_back = own.to_group() if leads_to_group else ()
            keyboard = (*buttons.rows(map(own.action, actions), 2), way_back)
            text = own.say(phrase)
            if reply_to is not None:
                text = lines(text, relays.reply_link(own, reply_to))
            return [addressing.post(table, reader, text, keyboard)]
        case notices.ShowLobby(to_foot, doubted):
            return [replace(lobby.panel(renderer, to_foot), doubted=doubted)]
        case notices.Dealt(events):
            return deal.messages(renderer, events)
        case notices.Happened():
            return reports.messages(renderer, notice)
        case notices.Resumed(reason):
            if table.stage not in (Stage.TALK, Stage.NIGHT):
                wait = stages.time_left(renderer) if table.stage == Stage.HELD else None
                return [addressing.post(table, None, lines(renderer.say(reason), wait))]
            call = lines(stages.heading(renderer, table.game.phase), stages.call_to_act(renderer))
            text = paragraphs(renderer.say(reason), call)
            return [addressing.post(table, None, text, stages.keyboard(renderer))]
        case notices.ShowBallot():
            if not table.has_ballot:
                return []
            panel = ballot.public(renderer, notice)
            return topics.with_ballot(renderer, panel, opening=notice.opening)
        case notices.CloseBallot():
            return topics.with_ballot(renderer, ballot.closed(renderer, notice))
        case notices.ShowOwnBallot():
            return ballot.own(renderer, notice) if table.has_ballot else []
        case notices.ShowMenu():
            return menu.panel(renderer, notice)
        case notices.ShowOffer(seat):
            return [host.offer(renderer, seat)]
        case notices.ShowMotion():
            return [host.motion(renderer, notice)]
        case notices.ChatLine():
            return relays.posts(renderer, notice)
        case notices.DeleteMessage(message):
            return [Deletion(to=table.place.address, message=message, priority=Priority.CHAT)]
        case notices.MovesClosed():
            closed = renderer.text("stage.held", phase=phase_name(table.game.phase))
            return [addressing.post(table, None, lines(closed, stages.time_left(renderer)))]
        case notices.ShowNarration():
            return [story_panel.panel(renderer, notice)]
        case notices.CloseNarration():
            return [story_panel.closed(renderer, notice)]
        case notices.PreviewStory():
            return story_panel.preview(renderer, notice)
        case notices.LastStory(story):
            return passages.story(table, None, story)
        case notices.FromReferee():
            return passages.from_referee(renderer, notice)
        case notices.BriefReferee(reader):
            return [deal.referee_sheet(renderer, reader)]
        case _:
            assert_never(notice)
