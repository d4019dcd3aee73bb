"""Whatever a computer can say has wordings, in every language and for every temper."""

import pytest

from bot.table.talk.wording import split_wordings
from engine import computer
from engine.statements import FINDINGS
from engine.tactics import reasons
from locales import DEFAULT_LANGUAGE, LANGUAGES
from tests.locales.kit import placeholders, texts

NO_LEAD = {"suspicion", "question", "support"}


def remarks(code):
    return {key: forms[0] for key, forms in texts(code).items() if key.startswith("remark.")}


def test_every_reason_occasion_and_finding_has_an_entry():
    stances = {"against": reasons.AGAINST, "for": reasons.FOR, "victim": reasons.OF_A_VICTIM}
    wanted = {f"remark.{stance}.{kind}" for stance, kinds in stances.items() for kind in kinds}
    wanted |= {f"remark.lead.{occasion}" for occasion in set(computer.OCCASIONS) - NO_LEAD}
    wanted |= {f"remark.report.{finding}" for finding in FINDINGS}
    assert wanted - remarks(DEFAULT_LANGUAGE).keys() == set()


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_temper_has_three_short_wordings_that_name_the_player(code):
    for key, text in remarks(code).items():
        wordings = split_wordings(text)
        assert len({words for temper, words in wordings if not temper}) >= 3, key
        for _, words in wordings:
            assert len(words) <= 100, words
            assert ("player" in placeholders(words)) == ("player" in placeholders(text)), words
