"""`mafia-bot demo` and `mafia-bot playground`."""

import socket
import tempfile

import pytest

from tests.kit import mafia_bot


def run(line):
    return mafia_bot(*line.split())


def test_the_demo_repeats_itself_ignores_settings_and_leaves_nothing(tmp_path, monkeypatch):
    settings = tmp_path / ".env"
    settings.write_text("DATABASE_URL=sqlite:///mine.db\nTALK_SECONDS=never\n")
    monkeypatch.setenv("VOTE_SECONDS", "never")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)

    first, second = (run("demo Ranked --players 5 --seed 3 --language ru") for _ in range(2))

    assert first.exit_code == 0
    assert first.output == second.output
    assert first.output.count("Личный чат: ") == 5
    assert "Саша: /newgame ranked" in first.output
    assert list(tmp_path.iterdir()) == [settings]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("demo poker", "choose from classic, ranked"),
        ("demo ranked --players 4", "ranked takes 5 to 30 players"),
        ("demo --players 31", "classic takes 4 to 30 players"),
        ("demo --language fr", "choose from en, ru, az"),
        ("playground --port 70000", "65535"),
    ],
)
def test_bad_arguments_are_explained(line, reason):
    result = run(line)
    assert result.exit_code == 2
    assert reason in result.output


def test_a_taken_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run(f"playground --port {taken.getsockname()[1]}")
    assert result.exit_code == 1
    assert "Choose another with --port" in result.output
