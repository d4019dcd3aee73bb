"""The scenario kit cannot pass a test for the wrong reason."""

import pytest

from tests.engine.kit import classic


@pytest.mark.parametrize("move", ["don kil c1", "don kill c99", "dno kill c1", "don kill 'c1"])
def test_a_misspelt_move_does_not_count_as_refused(move):
    with pytest.raises(AssertionError, match="misspelt"):
        classic().night(f"!{move}")
    with pytest.raises(AssertionError, match="misspelt"):
        classic().refuses(move)
