"""The stand-in with two people and their group, and a real client to call it."""

import pytest
from telegram import Bot

from bot.clock import VirtualClock
from bot.playground.stand_in.direct import DirectRequest
from bot.playground.stand_in.telegram import StandIn


@pytest.fixture
def clock():
    return VirtualClock()


@pytest.fixture
def telegram(clock):
    return StandIn(clock, limits=None)


@pytest.fixture
def bot(telegram):
    """python-telegram-bot's client, connected to the stand-in."""
    request = DirectRequest(telegram)
    return Bot(
        telegram.token,
        base_url="http://127.0.0.1/bot",
        base_file_url="http://127.0.0.1/file/bot",
        request=request,
        get_updates_request=request,
    )


@pytest.fixture
def ann(telegram):
    return telegram.person("Ann")


@pytest.fixture
def bob(telegram):
    return telegram.person("Bob")


@pytest.fixture
def group(telegram, ann, bob):
    return telegram.group("Friends", [ann, bob])
