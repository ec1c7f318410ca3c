"""Finds cards, counters and arms in pictures. It knows no game and no device.

`cards` names the cards in one picture, `watching` follows a table from frame to frame, `counters` counts the
pool, and `outlines` finds cards that have not been taught yet.
"""
