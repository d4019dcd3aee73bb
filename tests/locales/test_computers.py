"""What computer players say with their votes."""

import pytest

from bot.table import computers
from locales import LANGUAGES, language


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_wording_names_the_player_and_is_short(code):
    keys = [
        f"computer.{r}.{n + 1}" for r, count in computers.WORDINGS.items() for n in range(count)
    ]
    said = {language(code).plain(key, player="Ann") for key in keys}
    assert len(said) == len(keys)
    assert all("Ann" in line and len(line) < 80 for line in said)
