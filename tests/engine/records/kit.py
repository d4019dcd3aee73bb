"""Two small tables, and a short way to write a record."""

PLAYERS = {"Ann": "don", "Bob": "cop", "Cy": "lawyer", "Dan": "civilian", "Eve": "civilian"}
RANKS = {"Ann": "boss", "Bob": "thug", "Cy": "doctor"} | dict.fromkeys("DEFG", "civilian")


def record(*phases, **keys):
    phases = [{"moves": list(moves)} for moves in phases]
    basics = {"mode": "classic", "options": {"absence": "off"}, "players": PLAYERS}
    return basics | {"phases": phases} | keys
