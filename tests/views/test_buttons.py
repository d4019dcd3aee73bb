"""A button's data: what is packed into it, and what is refused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.views import buttons
from engine import Phase

words = st.lists(st.integers(0, 29) | st.sampled_from(["kill", "early", "4"]), min_size=1)


@settings(derandomize=True, max_examples=50)
@given(words.map(tuple))
def test_a_move_survives_its_button(move):
    assert buttons.unpack_words(buttons.pack_words(move)) == move


def test_the_longest_move_fits_a_button():
    move = buttons.pack_words(("ask", "among", *range(30)))
    data = buttons.pack("move", "x" * 9, buttons.pack_phase(Phase("night", 999)), move)

    assert len(data.encode()) <= 64


@pytest.mark.parametrize("forged", ["", " ", "kill @!", "kill @z"])
def test_forged_words_are_refused(forged):
    with pytest.raises(ValueError, match=r"no words|not found"):
        buttons.unpack_words(forged)
