"""The example in docs/records.md stays true."""

import re
from pathlib import Path

from tests.kit import mafia_bot


def test_the_worked_night_is_what_replay_prints(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "records.md").read_text(encoding="utf-8")
    record, told = re.search(r"```toml\n(.*?)```.*?…\n(.*?)```", page, re.DOTALL).groups()
    file = tmp_path / "night.toml"
    file.write_text(record, encoding="utf-8")
    assert told in mafia_bot("replay", str(file)).stdout
