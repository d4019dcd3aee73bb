"""How a computer player reasons, in terms that fit any mode.

A mode's `tactics.py` is written in these terms. Nothing here knows a mode, or has the game itself:
`engine.computer` hands it one seat's view.
"""
