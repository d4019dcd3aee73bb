"""Statements at the table: reading them in people's lines, and wording those of computers."""
