"""The operator's settings, from `.env` and the environment."""

import re
from pathlib import Path

import pytest

from bot.settings import Settings, SetupError, load_settings

EXAMPLE = Path(__file__).parents[1] / ".env.example"
PLAIN = "BOT_TOKEN=12:ab-C\nTALK_SECONDS=90\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)

    def load(content):
        path = tmp_path / ".env"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(path)

    return load


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        *(PLAIN.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        *(f"# Токен\n{PLAIN}".encode(code) for code in ("cp1251", "cp866", "koi8-r")),
        f"# Gizli açar, şifre\n{PLAIN}".encode("cp1254"),
        "  bot_token = 12:ab-C  \n\n\tTalk_Seconds =\u00a090",
        "export BOT_TOKEN='12:ab-C'\nTALK_SECONDS=\"90\" # a short day",
        "BOT_TOKEN=“12:ab-C”\nTALK_SECONDS=90.0",
        PLAIN + "VOTE_SECONDS=\nNIGHT_SECONDS= # later\nMESSAGES_PER_SECOND=' '\nBOT_TOKEN=",
        PLAIN + "POSTGRES_PASSWORD=not-ours",
    ],
)
def test_a_file_is_read_however_it_was_saved(load, content):
    assert load(content) == Settings.isolated(bot_token="12:ab-C", talk_seconds=90)


def test_the_environment_wins_unless_it_is_empty(load, monkeypatch):
    monkeypatch.setenv("TALK_SECONDS", ' "5" ')
    monkeypatch.setenv("BOT_TOKEN", "")
    assert load(PLAIN) == Settings.isolated(bot_token="12:ab-C", talk_seconds=5)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("TALK_SECONDS=0", "TALK_SECONDS must be greater than or equal to 1."),
        ("VOTE_SECONDS=1 min", "VOTE_SECONDS must be a plain number, such as 30."),
        ("MESSAGES_PER_SECOND=nan", "MESSAGES_PER_SECOND must be a finite number."),
        ("BOT_TOKEN=my token is 12:secret", "BOT_TOKEN must be the token from @BotFather"),
        ("DATABASE_URL=mysql://me:secret@host/db", "DATABASE_URL must be sqlite:///"),
        ("TELEGRAM_API_URL=localhost:8081", "TELEGRAM_API_URL must be an address"),
        ("WEBHOOK_URL=https://example.org", "WEBHOOK_SECRET must be set when WEBHOOK_URL is."),
        ("WEBHOOK_SECRET=a secret", "WEBHOOK_SECRET must be 1 to 256"),
        ("# the token\n\n12:secret", "Line 3 of "),
        ("BOT_TOKEN='12:secret", "Line 1 of "),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(load, tmp_path, line, message):
    with pytest.raises(SetupError) as failure:
        load(line)
    assert str(failure.value).startswith(message)
    assert "secret" not in str(failure.value).replace(str(tmp_path), "")


def test_a_misspelt_name_draws_a_warning(load, caplog):
    load("TALK_SECOND=5")
    assert caplog.messages == ["TALK_SECOND is not a setting. Did you mean TALK_SECONDS?"]


def test_the_example_lists_every_setting_with_its_default(load):
    lines = re.findall(r"^#?([A-Z_]+)(=.*)", EXAMPLE.read_text(), re.MULTILINE)
    assert {name.lower() for name, _ in lines} == set(Settings.model_fields)
    assert load("\n".join(map("".join, lines))) == Settings.isolated()


def test_the_capacity_follows_from_the_limits_unless_it_is_set():
    assert Settings.isolated().live_game_capacity == 250
    assert Settings.isolated(messages_per_second=60).live_game_capacity == 500
    assert Settings.isolated(max_live_games=2).live_game_capacity == 2
