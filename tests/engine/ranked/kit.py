"""What the tests of the ranked night share."""

from tests.engine.kit import ranked

NINE = "boss thug maniac sheriff doctor girl c1 c2 c3"
BOTH_SILENCE = {"thug_silences": True, "girl_silences": True}


def town_of(players):
    return ranked("boss " + " ".join(f"c{number}" for number in range(1, players)))
