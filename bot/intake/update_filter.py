"""Which updates are let in: not what is none of our business, nor what comes too fast."""

from dataclasses import dataclass, replace

from telegram import Bot, Update

from bot.bot_api.parsing import parse
from bot.clock import Clock
from bot.handlers import routes
from bot.handlers.incoming import Incoming, Request, Talk
from bot.intake.dispatch import toast
from bot.intake.throttle import Throttle
from bot.messages import Answer
from bot.settings import Settings
from locales import DEFAULT_LANGUAGE, language


@dataclass(frozen=True)
class Declined:
    """It is stored as handled all the same, so that it does not count if it comes again."""

    answer: Answer | None = None


Admitted = Incoming | Declined


class UpdateFilter:
    def __init__(self, telegram: Bot, settings: Settings, clock: Clock) -> None:
        self._telegram = telegram
        self._clock = clock
        self.throttle = Throttle(settings, clock)

    def admit(self, update: Update, now: float) -> Admitted | None:
        incoming = parse(update, self._telegram, routes.COMMANDS, now)
        if not isinstance(incoming, Request):
            return incoming
        if request := self._throttled(incoming):
            return replace(request, arrived_at=self._clock.monotonic())
        if incoming.via == "tap":
            return Declined(apology(incoming, "trouble.too_fast"))
        return _as_talk(incoming) or Declined()

    def _throttled(self, request: Request) -> Request | None:
        """The request as far as its sender's share allows: whole, without a reply, or not."""
        address = request.place.address
        if not self.throttle.admits(request.person or address.chat):
            return None
        route = routes.route_for(request)
        turns_page = route.is_page and not request.is_private
        is_free = request.via == "tap" and not turns_page
        if is_free or self.throttle.may_reply(request.person, address):
            return request
        return replace(request, may_reply=False) if route.is_essential else None


def apology(request: Request, key: str) -> Answer:
    """In his client's language, since the database may be out of reach."""
    code = request.author.language if request.author else DEFAULT_LANGUAGE
    return toast(language(code).text(key))


def _as_talk(command: Request) -> Talk | None:
    """The words after an ignored command as plain talk, so that the dead cannot talk that way."""
    if command.talk or command.is_private or not (command.says_more and command.message):
        return command.talk
    return Talk(
        author=command.author,
        place=command.place,
        message=command.message,
        text=command.tail,
        reply_links=(),
        is_reply=False,
        is_from_group=command.is_from_group,
        is_old=False,
    )
