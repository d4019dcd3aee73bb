"""Inline keyboards. Where Telegram would silently cut one, the stand-in refuses it."""

import json
from typing import Any

from bot.messages import Button, Keyboard
from bot.playground.stand_in.markup import is_url
from bot.playground.stand_in.wire import Json, bad_request

MAX_IN_ROW = 8
MAX_BUTTONS = 100
MAX_MARKUP_BYTES = 10_000
MAX_DATA_BYTES = 64


def parse_keyboard(markup: Json | None) -> Keyboard:
    rows = (markup or {}).get("inline_keyboard", [])
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise bad_request('field "inline_keyboard" must be an Array of Arrays')
    keyboard = tuple(tuple(map(_parse_button, row)) for row in rows if row)
    if (
        any(len(row) > MAX_IN_ROW for row in keyboard)
        or sum(map(len, keyboard)) > MAX_BUTTONS
        or len(json.dumps(rows, ensure_ascii=False).encode()) > MAX_MARKUP_BYTES
    ):
        raise bad_request("reply markup is too long")
    return keyboard


def keyboard_json(keyboard: Keyboard) -> Json:
    return {"inline_keyboard": [[_button_json(button) for button in row] for row in keyboard]}


def _parse_button(fields: Any) -> Button:
    cannot_parse = "can't parse inline keyboard button"
    if not isinstance(fields, dict) or not fields.get("text"):
        raise bad_request(f'{cannot_parse}: Can\'t find field "text"')
    data, url, style = fields.get("callback_data"), fields.get("url"), fields.get("style")
    if style not in (None, "danger", "success", "primary"):
        raise bad_request(f"{cannot_parse}: invalid button style specified")
    if url:
        if not is_url(str(url)):
            raise bad_request(f"inline keyboard button URL '{url}' is invalid: Wrong HTTP URL")
        return Button(str(fields["text"]), url=str(url), style=style)
    if not data:
        raise bad_request(f"{cannot_parse}: Text buttons are unallowed in the inline keyboard")
    if len(str(data).encode()) > MAX_DATA_BYTES:
        raise bad_request("BUTTON_DATA_INVALID")
    return Button(str(fields["text"]), data=str(data), style=style)


def _button_json(button: Button) -> Json:
    fields = {"url": button.url} if button.url else {"callback_data": button.data}
    return {"text": button.text} | fields | ({"style": button.style} if button.style else {})
