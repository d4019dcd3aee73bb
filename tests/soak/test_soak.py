"""A few seeds of what `make soak` runs at length."""

import pytest

from tests.soak.kills import survive
from tests.soak.simulation import simulate

pytestmark = pytest.mark.long


@pytest.mark.parametrize("seed", [1, 3])
async def test_games_outlive_every_fault(seed, tmp_path):
    totals = await simulate(seed, tmp_path, games=4)

    assert totals["finished"] and totals["restarts"] and totals["confirmed moves"]


async def test_games_outlive_sigkill(tmp_path):
    totals = await survive(1, tmp_path, kills=5, games_at_once=2)

    assert totals["kills"] == 5 and totals["confirmed moves"]
