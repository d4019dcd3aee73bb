"""The Civilian has only his vote."""

from engine.roles import Role

CIVILIAN = Role(id="civilian", side="town", optional=False, repeats=True)
