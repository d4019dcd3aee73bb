"""The referees' pages for who gets which role and the Bonus."""

from dataclasses import replace

from markupsafe import Markup

from bot.messages import Content, Keyboard
from bot.table import casting
from bot.table.names import distinct
from bot.table.phrases import Name
from bot.table.roster import COMPUTER_MARK
from bot.views import buttons, names
from bot.views.own_setup.pages import key, labelled, page
from bot.views.renderer import Renderer, lines, paragraphs

CHANCE = "-"


def overview(renderer: Renderer) -> Content:
    table = renderer.table
    chosen, guests = casting.in_force(table), _guests(renderer)
    chance = renderer.text("casting.chance")
    cast = (
        names.shown(name) + " — " + renderer.narrator.role(chosen.roles[guest])
        for guest, name in guests.items()
        if guest in chosen.roles
    )
    bonus = renderer.text(
        "casting.bonus",
        player=Name(guests[chosen.bonus_guest]) if chosen.bonus_guest else chance,
        number=chosen.bonus_round or chance,
    )
    has_bonus = casting.has_bonus(table)
    text = paragraphs(
        renderer.text("casting.page"),
        lines(*cast, bonus if has_bonus else None),
        renderer.text("casting.unfit") if casting.is_unfit(table) else None,
        renderer.text("casting.about"),
    )
    keyboard = (
        *_guest_rows(renderer, "guest"),
        (key(renderer, "bonus"), key(renderer, "round")) if has_bonus else (),
        (key(renderer, "uncast"),) if casting.is_hand_picked(table) else (),
    )
    return replace(page(renderer, text, keyboard), protected=True)


def role_of(renderer: Renderer, guest: int) -> Content:
    keys = (
        labelled(renderer, renderer.narrator.role(role), "give", guest, role)
        for role in casting.free_roles(renderer.table, guest)
    )
    text = renderer.text("casting.which_role", player=Name(_guests(renderer)[guest]))
    return _question(renderer, text, buttons.rows(keys, 2), "give", guest)


def bonus_holder(renderer: Renderer) -> Content:
    text = renderer.text("casting.whose_bonus")
    return _question(renderer, text, _guest_rows(renderer, "award"), "award")


def bonus_round(renderer: Renderer) -> Content:
    rounds = range(1, casting.table_size(renderer.table) + 1)
    keys = (labelled(renderer, str(number), "time", number) for number in rounds)
    return _question(renderer, renderer.text("casting.which_round"), buttons.rows(keys, 6), "time")


def _question(renderer: Renderer, text: Markup, keyboard: Keyboard, *action: object) -> Content:
    by_chance = labelled(renderer, renderer.text("button.setup.chance"), *action, CHANCE)
    return page(renderer, text, (*keyboard, (by_chance,)), "cast")


def _guest_rows(renderer: Renderer, action: str) -> Keyboard:
    return buttons.seat_rows(
        replace(labelled(renderer, "", action, guest), text=names.on_button(name, place))
        for place, (guest, name) in enumerate(_guests(renderer).items())
    )


def _guests(renderer: Renderer) -> dict[int, str]:
    table = renderer.table
    computers = (f"{COMPUTER_MARK} {number + 1}" for number in range(table.computer_guests))
    labels = distinct([*(guest.name for guest in table.guests), *computers])
    return dict(zip(casting.guests(table), labels, strict=True))
