"""The Girl, who blocks for the town (R14)."""

from engine.ranked.blocks import block_of
from engine.roles import Role

BLOCK = block_of("girl")

GIRL = Role(id="girl", side="town", powers=(BLOCK,))
