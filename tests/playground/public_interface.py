"""Describes the Sandbox's public interface: import paths, names and arguments.

`released_interface.json` is this description of release 3b3914e, and is never changed.
"""

import inspect
from importlib import import_module

STAND_IN = "bot.playground.stand_in"
PUBLIC = {
    "bot.playground.sandbox": ("Sandbox", "Stuck"),
    "bot.playground.scripted": ("Party", "ScriptedUser", "buttons_for"),
    f"{STAND_IN}.telegram": ("StandIn",),
    f"{STAND_IN}.people": ("Person", "PrivateChat", "Tap"),
    f"{STAND_IN}.groups": ("Group", "Member"),
    f"{STAND_IN}.chats": ("Account", "Chat", "Message"),
    f"{STAND_IN}.faults": ("Fault", "Trouble"),
    f"{STAND_IN}.limits": ("Limits",),
    f"{STAND_IN}.updates": ("UpdateQueue",),
    f"{STAND_IN}.wire": ("Call", "Upload"),
    f"{STAND_IN}.server": ("serve",),
    "bot.table.state": ("Table", "Stage", "Chair", "Person", "Place"),
}


def public_objects():
    """Each public class and function by its import path, and then each class's own members."""
    for module, names in PUBLIC.items():
        for name in names:
            found = getattr(import_module(module), name)
            yield f"{module}.{name}", found
            for owner in getattr(found, "__mro__", ()):
                if owner.__module__.startswith("bot."):
                    for member in filter(_is_public, vars(owner)):
                        yield f"{module}.{name}.{member}", getattr(found, member)


def arguments(function):
    """The name, kind and default of each parameter."""
    return [
        [each.name, each.kind.name, None if each.default is each.empty else _short(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


async def describe(database_url):
    """The arguments of all that can be called, and the attributes of the objects in a game."""
    from bot.playground.sandbox import Sandbox
    from bot.playground.stand_in.faults import Trouble

    async with Sandbox.open(database_url) as box:
        telegram = box.telegram
        people = [telegram.person(f"Player {number}") for number in range(5)]
        group = telegram.group("Friends", people)
        party = await box.start_game(group, people, "classic")
        table = await box.table(group)
    examples = {
        "box": box,
        "telegram": telegram,
        "telegram.updates": telegram.updates,
        "party": party,
        "person": people[0],
        "person.chat": people[0].chat,
        "group": group,
        "message": group.last,
        "tap": people[0].taps[0],
        "call": telegram.calls[0],
        "fault": telegram.fail(Trouble.TIMEOUT),
        "table": table,
        "table.chairs[0]": table.chairs[0],
        "table.setup": table.setup,
        "table.timetable": table.timetable,
    }
    constructed = ("Sandbox", "Party", "ScriptedUser", "StandIn", "Limits", "Upload")
    return {
        "names": {
            path: arguments(found)
            if inspect.isroutine(found) or path.endswith(tuple(f".{n}" for n in constructed))
            else []
            for path, found in public_objects()
        },
        "attributes": {
            name: list(filter(_is_public, dir(example))) for name, example in examples.items()
        },
    }


def _is_public(name):
    return not name.startswith("_")


def _short(default):
    """A dataclass may gain fields, which would change its `repr`."""
    return repr(default).partition("(")[0] or repr(default)
