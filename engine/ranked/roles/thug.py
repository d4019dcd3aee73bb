"""The Thug, who blocks; as the Boss, either that or a Boss's move (R3, R14)."""

from dataclasses import replace

from engine.ranked.blocks import block_of
from engine.ranked.ranks import ORDER
from engine.ranked.roles.boss import BOSS, ORDERS

BLOCK = block_of("thug")

THUG = replace(
    BOSS,
    id="thug",
    powers=(BLOCK, *ORDERS),
    kept_powers=(replace(BLOCK, slot=ORDER),),
    optional=True,
)
