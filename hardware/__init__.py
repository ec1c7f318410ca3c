"""Cameras, turn lights, seat buttons and sound. Knows no game."""
