"""`/setup`: a game's own set-up as a file, and loading such a file in one of his groups."""

from dataclasses import replace

from bot.handlers import admission, next_game, opening, own_setup
from bot.handlers.arguments import MODE
from bot.handlers.declarations import Command, Feature, Route
from bot.handlers.handler import Reply, at_table, renderer_for
from bot.handlers.incoming import Attachment, Membership, Request
from bot.handlers.preferences import change_own_setup
from bot.messages import Address, Button, Content, Post, Priority
from bot.preferences import own_setup as own_values
from bot.preferences import setup_file
from bot.preferences.catalogue import PRESET
from bot.preferences.changes import GroupSettings
from bot.preferences.setup_file import BadFile, SetupFile
from bot.storage import games, groups, lines
from bot.table import topics
from bot.table.chats import Draft
from bot.table.own_setup import Casting, OwnSetup
from bot.table.phrases import Phrase, Refusal
from bot.table.setup import Pace
from bot.table.state import Place, Stage, Table
from bot.transactions import UnitOfWork
from bot.views import buttons, guide, themes
from bot.views.own_setup import files, pages
from bot.views.renderer import lines as text_lines
from bot.views.renderer import paragraphs
from engine import MODES

MOST_PLACES = 8


async def in_private(work: UnitOfWork, request: Request) -> Reply:
    """A file that was sent, or else the files and menus of his games, or else a blank file."""
    person = request.require_author().id
    if request.file:
        return await _receive(work, request, request.file)
    renderer = await renderer_for(work, request)
    if mode := request.value(MODE):
        work.send(own_setup.document(_blank(mode), person, renderer.text("setup.file")))
        return None
    tables = await own_setup.hosted_by(work, person, await work.tables_of(person))
    for table in tables:
        await own_setup.send_file(work, table, person)
        _send_menu(work, table, person)
    keyboard = guide.mode_buttons(renderer, "blank")
    return None if tables else Content(renderer.text("setup.no_game"), keyboard)


async def in_group(work: UnitOfWork, request: Request) -> Reply:
    """Loads the file that he has just sent to the bot. Without one, it shows the way there."""
    person = request.require_author().id
    if draft := await lines.draft(work.connection, person, lines.SETUP_DRAFT):
        return await _load(work, request, request.place, draft)
    renderer, table = await renderer_for(work, request), await work.table_at(request.place.address)
    url = renderer.link(pages.ACTION, table.id) if table else renderer.link("blank")
    return Content(
        renderer.text("setup.in_private"), ((Button(renderer.plain("button.to_bot"), url=url),),)
    )


@at_table
async def load_there(work: UnitOfWork, request: Request, known: Table) -> Reply:
    """The button for the group and topic of a game that he has had to do with."""
    person = request.require_author().id
    places = await _places_of(work, person)
    if not request.is_private or known.id not in places:
        raise Refusal("stale")
    draft = await lines.draft(work.connection, person, lines.SETUP_DRAFT)
    if not draft or draft.answers != request.word(1):
        raise Refusal("setup_file_gone")
    done = await _load(work, request, places[known.id], draft)
    return Content((await renderer_for(work, request)).say(done))


@at_table
async def real_name(work: UnitOfWork, request: Request, table: Table) -> Reply:
    """The link on a role that has a name of the host's."""
    role = "_".join(request.args[1:])
    if role not in MODES[table.setup.mode].roles:
        raise Refusal("stale")
    renderer = work.renderer_at(table, request.person)
    legend = files.legend(renderer, table.setup.mode, table.own)
    return Content(paragraphs(guide.role_entry(renderer, table.setup.mode, role), legend))


async def _receive(work: UnitOfWork, request: Request, sent: Attachment) -> Reply:
    person, renderer = request.require_author().id, await renderer_for(work, request)
    try:
        if sent.size > setup_file.MAX_BYTES:
            raise setup_file.too_large()
        if sent.content is None:
            return Phrase("setup.not_fetched")
        file = setup_file.read(sent.content)
    except BadFile as bad:
        faults = ("• " + fault for fault in files.faults(renderer, bad))
        return Content(text_lines(renderer.text("setup.refused"), *faults))
    # The message's number keeps an earlier file's buttons from loading this one.
    draft = Draft(setup_file.write(file), work.now, str(request.message))
    await lines.drop_draft(work.connection, person, lines.SETUP_DRAFT)
    await lines.keep_draft(work.connection, person, lines.SETUP_DRAFT, draft)
    places = await _places_of(work, person)
    keys = (
        Button(place.label_among(places.values()), buttons.pack("load", game, request.message))
        for game, place in places.items()
    )
    options = own_values.options_of(file.mode, file.own)
    text = paragraphs(
        text_lines(
            files.heading(renderer, file), files.table_sizes(renderer, file.mode, options, file.own)
        ),
        renderer.text("setup.where" if places else "setup.where_unknown"),
    )
    return Content(text, buttons.rows(keys, 1))


async def _places_of(work: UnitOfWork, person: int) -> dict[str, Place]:
    """Where he has lately hosted or played, each by its latest game."""
    await work.flush()
    found = {}
    for game, chat in await games.latest_places(work.connection, person, MOST_PLACES):
        if table := await games.read_if_whole(work.connection, game):
            found[game] = replace(table.place, address=replace(table.place.address, chat=chat))
    return found


async def _load(work: UnitOfWork, request: Request, place: Place, draft: Draft) -> Phrase:
    person, file = request.require_author().id, setup_file.read(draft.text.encode())
    if not request.is_member:
        raise Refusal("not_in_group")
    if request.membership is Membership.CHECK_FAILED:
        raise Refusal("check_failed")
    if table := await work.table_at(place.address):
        await work.run_timers(table)
    if table and table.stage != Stage.OVER:
        pace = await _pace_in_lobby(work, request, table, file)
        if file.mode != table.setup.mode:
            table.refereeing.casting = Casting()
        await change_own_setup(work, table, file.own, file.mode, pace)
        table.topics = {use: t for use, t in table.topics.items() if use in topics.uses(table)}
        done = Phrase("setup.loaded" if file.pace in (None, pace) else "setup.loaded_but_pace")
    else:
        table, done = await _open(work, replace(request, place=place), file), Phrase("setup.opened")
    await lines.drop_draft(work.connection, person, lines.SETUP_DRAFT)
    _send_menu(work, table, person)
    return done


async def _pace_in_lobby(work: UnitOfWork, request: Request, table: Table, file: SetupFile) -> Pace:
    """Refuses a file that this lobby cannot take. Those who have joined keep their pace."""
    if table.stage != Stage.LOBBY:
        raise Refusal("game_running")
    if not table.has_hosts_powers(request.person):
        raise Refusal("setup_is_for_hosts")
    if table.head_count > MODES[file.mode].max_players:
        raise Refusal("table_full", count=MODES[file.mode].max_players)
    paces = MODES[file.mode].defaults.paces
    wanted = file.pace or (table.setup.pace if table.setup.pace in paces else paces[0])
    pace = table.setup.pace if table.guests else wanted
    # Whoever opened the lobby was allowed to, so only a change of pace needs the right again.
    is_allowed = request.is_admin or pace == table.setup.pace
    await admission.require_may_host(work, table.place, request.person, is_allowed, file.mode, pace)
    if pace == "live" and not table.setup.is_live:
        await admission.require_not_draining(work)
    return pace


async def _open(work: UnitOfWork, request: Request, file: SetupFile) -> Table:
    place, mode = request.place, file.mode
    chosen = await groups.preferences(work.connection, place.address.chat)
    pace = file.pace or chosen.pace_of(mode)
    await admission.require_may_open(work, place, request.person, request.is_admin, mode, pace)
    await opening.settle_language(work, request, chosen)
    host = await opening.host_of(work, request)
    table = await opening.open_lobby(work, place, host, request.rights, mode, pace)
    await change_own_setup(work, table, file.own)
    await next_game.call(work, table)
    return table


def _blank(mode: str) -> SetupFile:
    """Every key, with the values that a group has until it changes them."""
    usual = GroupSettings()
    settings = {
        name: own_values.as_typed(setting, value)
        for name, setting in own_values.settings(mode).items()
        if name != PRESET and ((value := usual.value(setting)) is not None or setting.mode)
    }
    return SetupFile(mode, MODES[mode].defaults.paces[0], OwnSetup(settings=settings))


def _send_menu(work: UnitOfWork, table: Table, person: int) -> None:
    content = pages.home(work.renderer_at(table, person), person)
    work.send(Post(to=Address(person), content=content, priority=Priority.REPLY))


_IN_PRIVATE = Route(in_private, takes=(MODE,))
_MENU = {pages.ACTION: Route(own_setup.tapped)}

FEATURE = Feature(
    commands=(
        Command(
            pages.ACTION,
            Route(in_group, checks_author=True, checks_rights=True),
            _IN_PRIVATE,
            menus=("host", "private"),
        ),
    ),
    buttons={
        **_MENU,
        "blank": _IN_PRIVATE,
        "load": Route(load_there, checks_author=True, checks_rights=True),
    },
    links={
        **_MENU,
        "blank": _IN_PRIVATE,
        pages.PROMPT_LINK: Route(own_setup.prompt_link),
        themes.REAL_NAME_LINK: Route(real_name),
    },
)
