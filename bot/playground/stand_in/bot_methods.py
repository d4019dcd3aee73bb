"""The Bot API methods about the bot itself: its updates, its commands and its profile."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from bot.playground.stand_in.groups import ADMIN_RIGHTS
from bot.playground.stand_in.updates import BATCH, Webhook
from bot.playground.stand_in.wire import Json, Parameters, bad_request
from bot.playground.stand_in.world import World

MAX_DESCRIPTION = 512
MAX_SHORT_DESCRIPTION = 120

_COMMAND = re.compile(r"[a-z0-9_]{1,32}")
_SECRET = re.compile(r"[A-Za-z0-9_-]{0,256}")
_LANGUAGE = re.compile(r"(?:[a-z]{2})?")


def get_me(world: World, _: Parameters) -> Json:
    return world.bot.json() | {
        "can_join_groups": world.can_join_groups,
        "can_read_all_group_messages": not world.privacy_mode,
    }


async def get_updates(world: World, given: Parameters) -> list[Json]:
    _choose_updates(world, given)
    return await world.updates.poll(
        given.number("offset"), given.number("limit") or BATCH, given.number("timeout")
    )


def set_webhook(world: World, given: Parameters) -> bool:
    url, secret = given.text("url"), given.text("secret_token")
    if not url:
        return delete_webhook(world, given)
    if not _is_loopback(url):
        raise bad_request("bad webhook: the stand-in delivers only to a loopback address")
    if not _SECRET.fullmatch(secret):
        raise bad_request("secret token contains unallowed characters")
    delete_webhook(world, given)
    _choose_updates(world, given)
    connections = min(max(given.number("max_connections") or 40, 1), 100)
    world.updates.set_webhook(Webhook(url, secret, connections))
    return True


def delete_webhook(world: World, given: Parameters) -> bool:
    world.updates.set_webhook(None)
    if given.flag("drop_pending_updates"):
        world.updates.clear()
    return True


def get_webhook_info(world: World, _: Parameters) -> Json:
    updates = world.updates
    pending = len(updates.waiting())
    info: Json = {"url": "", "has_custom_certificate": False, "pending_update_count": pending}
    if updates.webhook:
        info |= {"url": updates.webhook.url, "max_connections": updates.webhook.max_connections}
    if updates.last_error:
        at, message = updates.last_error
        info |= {"last_error_date": int(at - world.clock_lag), "last_error_message": message}
    return info | {"allowed_updates": updates.allowed} if updates.allowed else info


def set_my_commands(world: World, given: Parameters) -> bool:
    commands = given.nested("commands", list) or []
    if len(commands) > 100:
        raise bad_request("BOT_COMMANDS_TOO_MUCH")
    for each in commands:
        if not isinstance(each, dict) or not _COMMAND.fullmatch(str(each.get("command", ""))):
            raise bad_request("BOT_COMMAND_INVALID")
        if not 1 <= len(str(each.get("description", ""))) <= 256:
            raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
    scope = (given.nested("scope", dict) or {}).get("type", "default")
    menu = [(each["command"], each["description"]) for each in commands]
    world.command_menus[scope, _language(given)] = menu
    return True


def get_my_description(world: World, given: Parameters) -> Json:
    return {"description": world.profile.descriptions.get(_language(given), "")}


def set_my_description(world: World, given: Parameters) -> bool:
    text = given.text("description")
    if len(text) > MAX_DESCRIPTION:
        raise bad_request("BOT_DESC_INVALID")
    return _set_text(world.profile.descriptions, _language(given), text)


def get_my_short_description(world: World, given: Parameters) -> Json:
    return {"short_description": world.profile.short_descriptions.get(_language(given), "")}


def set_my_short_description(world: World, given: Parameters) -> bool:
    text = given.text("short_description")
    if len(text) > MAX_SHORT_DESCRIPTION:
        raise bad_request("BOT_SHARETEXT_INVALID")
    return _set_text(world.profile.short_descriptions, _language(given), text)


def get_my_default_administrator_rights(world: World, given: Parameters) -> Json:
    profile = world.profile
    rights = profile.channel_rights if given.flag("for_channels") else profile.group_rights
    # Any other right implies this one.
    return {right: right in rights for right in ADMIN_RIGHTS} | {"can_manage_chat": bool(rights)}


def set_my_default_administrator_rights(world: World, given: Parameters) -> bool:
    asked = given.nested("rights", dict) or {}
    rights = frozenset(right for right, is_asked in asked.items() if is_asked)
    if given.flag("for_channels"):
        world.profile.channel_rights = rights
    else:
        world.profile.group_rights = rights
    return True


def _set_text(texts: dict[str, str], language: str, text: str) -> bool:
    texts[language] = text
    if not text:
        del texts[language]
    return True


def _language(given: Parameters) -> str:
    if not _LANGUAGE.fullmatch(code := given.text("language_code")):
        raise bad_request("invalid language code specified")
    return code


def _choose_updates(world: World, given: Parameters) -> None:
    if (allowed := given.nested("allowed_updates", list)) is not None:
        world.updates.allowed = allowed


def _is_loopback(url: str) -> bool:
    try:
        parts = urlsplit(url)
        host = parts.hostname or ""
        return parts.scheme == "http" and (host == "localhost" or ip_address(host).is_loopback)
    except ValueError:
        return False
