"""The Lawyer, who wins with the mafia but is not one of them, and misleads a check (Q2, Q10)."""

from engine.roles import Power, Role

# The Commissar's check looks for it.
SHIELD = Power(name="shield", words=("shield",), rule="Q10", on_self=True)

LAWYER = Role(id="lawyer", side="lawyer", ally="mafia", powers=(SHIELD,))
