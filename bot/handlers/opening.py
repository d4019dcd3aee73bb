"""`/newgame`, and everything else that opens a lobby or waits for one."""

from dataclasses import replace

from bot.handlers.handler import Reply, at_table, reachable_person, voice_for
from bot.handlers.incoming import Request
from bot.handlers.preferences import setup_for
from bot.messages import Address, Button, Content, Post
from bot.storage import games, groups, people
from bot.table import lobby
from bot.table.phrases import Name, Phrase, Refusal, mode_name
from bot.table.preferences.modes import mode_named, pace_named
from bot.table.setup import Pace
from bot.table.state import Person, Stage, Table
from bot.views import guide
from bot.work import Work

_ID_CHARACTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_ID_LENGTH = 9


async def new_game(work: Work, request: Request) -> Reply:
    if request.is_private:
        return guide.welcome(await voice_for(work, request))
    mode, pace = request.mode, next(filter(None, map(pace_named, request.args)), None)
    is_understood = all(mode_named(word) or pace_named(word) for word in request.args)
    if mode and is_understood:
        return await _open(work, request, mode, pace)
    if table := await work.table_at(request.place.address):
        return await _already_open(work, request, table)
    intro = "guide.choose_mode" if is_understood else "guide.unknown_mode"
    return guide.choose_mode(await voice_for(work, request), intro, pace)


@at_table
async def play_again(work: Work, request: Request, table: Table) -> Reply:
    if request.is_private:
        raise Refusal("stale")
    if request.place.address == table.place.address:
        request.place = replace(request.place, topic_name=table.place.topic_name)
    return await _open(work, request, table.setup.mode, table.setup.pace)


async def next_game(work: Work, request: Request) -> Reply:
    sender, chat = request.require_sender(), request.place.address.chat
    voice = await voice_for(work, request)
    await groups.join_waiting_list(work.connection, chat, sender.id, voice.language.code)
    if not (person := await reachable_person(work, request)):
        text = voice.text("next_game.start_first", name=Name(sender.name))
        return Content(text, (voice.to_bot("button.to_bot"),))
    own = work.voice(person.language or voice.language.code)
    text = own.text("next_game.noted", group=Name(request.place.title))
    work.send(Post(to=Address(person.id), content=Content(text)))
    return None


async def _open(work: Work, request: Request, mode: str, pace: Pace | None) -> Reply:
    place = request.place
    if not request.sender and not request.is_admin:
        raise Refusal("anonymous")
    if table := await work.table_at(place.address):
        await work.run_timers(table)
        if table.stage != Stage.OVER:
            return await _already_open(work, request, table)
    chosen = await groups.preferences(work.connection, place.address.chat)
    pace = pace or chosen.pace
    if pace == "forum" and not request.is_admin:
        raise Refusal("forum_is_for_admins", mode=mode)
    capacity = work.house.settings.live_game_capacity
    if pace == "live" and await games.count_live(work.connection) >= capacity:
        raise Refusal("at_capacity")
    if not chosen.language:
        chosen.language = (await voice_for(work, request)).language.code
        await groups.save(work.connection, place.address.chat, chosen)
    entropy = work.house.entropy
    table = Table(
        id="".join(entropy.choices(_ID_CHARACTERS, k=_ID_LENGTH)),
        seed=entropy.randbytes(16).hex(),
        place=place,
        setup=setup_for(work, chosen, mode, pace),
        host=await _host(work, request),
        rights=request.rights,
        opened_at=work.now,
    )
    await work.add(table)
    await work.run(table, lobby.open_doors)
    await _call_waiting(work, table)
    return Phrase("lobby.opened") if request.via == "tap" else None


async def _already_open(work: Work, request: Request, table: Table) -> Reply:
    if table.stage != Stage.LOBBY:
        return Phrase("refusal.game_running")
    if request.via == "command":
        await work.run(table, lobby.bring_back)
    return Phrase("refusal.lobby_open")


async def _host(work: Work, request: Request) -> Person | None:
    if not (sender := request.sender):
        return None
    return Person(
        sender.id, sender.name, (await people.profile(work.connection, sender.id)).language
    )


async def _call_waiting(work: Work, table: Table) -> None:
    for person, code in await groups.take_waiting_list(work.connection, table.place.address.chat):
        profile = await people.profile(work.connection, person)
        if profile.reachable:
            voice = work.voice(profile.language or code, table)
            mode = mode_name(table.setup.mode)
            text = voice.text("next_game.opened", group=Name(table.place.title), mode=mode)
            join = Button(voice.plain("button.join"), url=voice.link("join", table.id))
            keyboard = ((join,), voice.to_group())
            work.send(Post(to=Address(person), content=Content(text, keyboard)))
