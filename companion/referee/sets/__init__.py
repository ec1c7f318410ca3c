"""Seeing sets: what Cinderella and Families share. A whole set before a seat is that seat's."""
