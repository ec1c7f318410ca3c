"""Seeing sets: what all games of sets share. A whole set before a seat is that seat's."""
