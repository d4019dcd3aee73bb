"""Every rule on whether a game may open: who may host, the shares, and the bot's capacity."""

from bot.storage import access, flags, games, groups
from bot.storage.flags import Flag
from bot.table.phrases import Refusal, mode_name
from bot.table.setup import Pace
from bot.table.state import Place
from bot.transactions import UnitOfWork
from engine import MODES


async def require_may_open(
    work: UnitOfWork, place: Place, person: int | None, is_admin: bool, mode: str, pace: Pace
) -> None:
    """Raises the refusal if not. An anonymous admin has only the group's share."""
    settings, chat = work.bot_context.settings, place.address.chat
    await require_may_host(work, place, person, is_admin, mode, pace)
    if pace == "live":
        await require_not_draining(work)
    # The counts must include what this transaction has started and ended so far.
    await work.flush()
    most = settings.max_games_per_person
    if person and len(await games.opened_by(work.connection, person)) >= most:
        raise Refusal("own_share", number=most)
    if len(await games.open_in(work.connection, chat)) >= settings.max_games_per_group:
        raise Refusal("group_share", number=settings.max_games_per_group)
    if pace == "live":
        await require_capacity(work, chat)


async def require_may_host(
    work: UnitOfWork, place: Place, person: int | None, is_admin: bool, mode: str, pace: Pace
) -> None:
    """The rules that do not pass with the moment, and so hold for planning a game too."""
    chat = place.address.chat
    is_banned = await access.listed(work.connection, [chat, person] if person else [chat])
    if any(is_banned.values()):
        raise Refusal("group_banned" if is_banned.get(chat) else "banned")
    is_admitted = bool(is_banned)
    if not is_admitted and await flags.is_set(work.connection, Flag.ALLOW_LIST):
        raise Refusal("not_admitted", chat=chat)
    if not is_admin and await is_for_admins(work, chat):
        raise Refusal("hosting_is_for_admins")
    if pace not in MODES[mode].defaults.paces:
        raise Refusal(f"no_pace.{pace}", mode=mode_name(mode))
    if pace == "forum" and not is_admin:
        raise Refusal("forum_is_for_admins", mode=mode)


async def require_not_draining(work: UnitOfWork) -> None:
    if await flags.is_set(work.connection, Flag.DRAINING):
        raise Refusal("draining")


async def require_capacity(work: UnitOfWork, chat: int) -> None:
    """Refuses a live game that the sending limits, the group's or the bot's, cannot carry.

    An empty lobby takes none of either, so its first player is held to this again.
    """
    most = work.bot_context.settings.live_games_per_group
    tables = await work.tables_in(chat)
    if sum(table.setup.is_live and bool(table.guests or table.chairs) for table in tables) >= most:
        raise Refusal("group_budget", count=most)
    if await games.count_live(work.connection) >= work.bot_context.settings.live_game_capacity:
        raise Refusal("at_capacity")


async def is_for_admins(work: UnitOfWork, chat: int) -> bool:
    return (await groups.preferences(work.connection, chat)).hosts == "admins"
