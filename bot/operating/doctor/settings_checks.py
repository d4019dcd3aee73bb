"""The settings: whether they load, and whether they can work."""

import logging
import socket
from collections.abc import Iterator
from logging.handlers import BufferingHandler
from urllib.parse import urlsplit

from bot.operating.doctor.findings import Finding, fault, note, ok
from bot.settings import Settings, SetupError, load_settings

_LIMITS = ("messages_per_second", "chat_messages_per_second", "group_messages_per_minute")
_WEBHOOK_PORTS = (443, 80, 88, 8443)
_WHERE = "Correct it in .env or in the environment. .env.example explains every setting."


def load() -> tuple[Settings | None, list[Finding]]:
    """What the bot would only log at its start, such as a misspelt name, is a fault here."""
    log, warnings = logging.getLogger(Settings.__module__), BufferingHandler(1000)
    log.addHandler(warnings)
    try:
        settings = load_settings()
    except SetupError as error:
        return None, [fault("settings", str(error), f"{_WHERE} The other checks wait for that.")]
    finally:
        log.removeHandler(warnings)
    findings = [fault("settings", record.getMessage(), _WHERE) for record in warnings.buffer]
    if settings.telegram_api_url.rstrip("/") == Settings.isolated().telegram_api_url:
        findings += _against_telegrams_rules(settings)
    return settings, findings or [ok("settings", "They load.")]


def ports(settings: Settings, is_running: bool | None) -> Iterator[Finding]:
    """A running bot holds its ports itself."""
    wanted = {}
    if settings.webhook_url:
        wanted["WEBHOOK"] = settings.webhook_host, settings.webhook_port
    if settings.metrics_port:
        wanted["METRICS"] = settings.metrics_host, settings.metrics_port
    if len(set(wanted.values())) < len(wanted):
        yield fault("ports", "WEBHOOK_PORT and METRICS_PORT are the same.", "Change one of them.")
    for name, (host, port) in wanted.items():
        try:
            if is_running is False:
                family = socket.AF_INET6 if ":" in host else socket.AF_INET
                socket.create_server((host, port), family=family).close()
        except OSError as error:
            cause = (error.strerror or "").partition(" (")[0]
            remedy = f"Stop what uses it, or change {name}_HOST or {name}_PORT."
            yield fault("ports", f"The bot cannot listen on {host}:{port}: {cause}.", remedy)


def _against_telegrams_rules(settings: Settings) -> Iterator[Finding]:
    usual = Settings.isolated()
    for name in _LIMITS:
        is_paid_for = name == "messages_per_second" and settings.allow_paid_broadcast
        if getattr(settings, name) > (limit := getattr(usual, name)) and not is_paid_for:
            text = f"{name.upper()} is above Telegram's usual {limit:g}."
            yield note("settings", text, "Lower it if mafia_floods_total keeps rising.")
    if settings.webhook_url:
        parts = urlsplit(settings.webhook_url)
        if parts.scheme != "https" or (parts.port or 443) not in _WEBHOOK_PORTS:
            yield fault(
                "settings",
                "Telegram would refuse WEBHOOK_URL.",
                "Give it an https:// address on port 443, 80, 88 or 8443.",
            )
